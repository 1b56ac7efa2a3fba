//! Inputs as a fuzzer's bytes. The meaning of bytes may change, so the regression corpus never holds them.

use std::sync::Arc;

use serde_json::Value;

use super::schedule::Size;
use crate::model::{Dice, Input, Inputs, Signature, Spec, Table};

/// Bytes that start with this spell out a grid: rows, columns, bytes per cell, then the cells.
const SPELLED_OUT: u8 = 0xA5;
/// Where an input is more than a grid of numbers, this comes first, and then its arguments.
const AS_JSON: u8 = 0xA6;
/// The mark, the rows, the columns and the width.
const HEADER: usize = 10;
/// How many bytes steer the generator where others are waiting for the rest. The later choices are
/// seeded with them.
const STEERING: usize = 16;

/// The most bytes that a grid of this many cells of 32 bits takes.
pub fn longest(cells: usize) -> usize {
    cells.saturating_mul(size_of::<i32>()).saturating_add(HEADER)
}

/// How many of the bytes go to one grid, where more values are to be made from what follows.
pub(crate) fn length_of_first(bytes: &[u8]) -> usize {
    spelled_out(bytes).map_or(STEERING.min(bytes.len().div_ceil(2)), |(_, length)| length)
}

pub(crate) fn encode(input: &Input) -> Vec<u8> {
    if !input.is_one_grid() {
        return [&[AS_JSON], Value::from(input.arguments()).to_string().as_bytes()].concat();
    }
    let Table { rows, cols, cells } = input.main_table();
    // A negative number needs as many bits as its complement, and every number needs one for its sign.
    let bits = cells.iter().fold(0, |bits, cell| bits | cell ^ cell >> (i64::BITS - 1));
    let width =
        (i64::BITS + 1 - bits.leading_zeros()).div_ceil(u8::BITS).next_power_of_two() as usize;
    let mut bytes = vec![SPELLED_OUT];
    bytes.extend((*rows as u32).to_le_bytes());
    bytes.extend((*cols as u32).to_le_bytes());
    bytes.push(width as u8);
    for cell in cells {
        bytes.extend_from_slice(&cell.to_le_bytes()[..width]);
    }
    bytes
}

/// Any bytes, even none, make a valid input: those that spell none out steer the generator.
pub fn decode(spec: &Spec, bytes: &[u8]) -> Input {
    decode_with(&*spec.inputs, Some(&spec.rules.signature), bytes)
}

/// The same for a caller that has no `Spec` at hand. One grid of numbers needs no signature.
pub(crate) fn decode_with(
    inputs: &dyn Inputs,
    signature: Option<&Arc<Signature>>,
    bytes: &[u8],
) -> Input {
    let spelled = match (bytes, signature) {
        ([AS_JSON, json @ ..], Some(signature)) => serde_json::from_slice(json)
            .ok()
            .and_then(|values| Input::read(signature, &[values]).ok()),
        _ => spelled_out(bytes).map(|(table, _)| Input::of_table(table)),
    };
    spelled
        .and_then(|input| inputs.mended(input))
        .unwrap_or_else(|| Size::Any.generate(inputs, &mut Dice::new(bytes)))
}

/// The name and contents of the file that gives an input to libFuzzer.
pub fn seed_file(input: &Input) -> (String, Vec<u8>) {
    (format!("seed-{:016x}", input.fingerprint()), encode(input))
}

/// The grid, and how many bytes it took.
fn spelled_out(bytes: &[u8]) -> Option<(Table, usize)> {
    let bytes = bytes.strip_prefix(&[SPELLED_OUT])?;
    let (rows, bytes) = bytes.split_first_chunk()?;
    let (cols, bytes) = bytes.split_first_chunk()?;
    let (&width, bytes) = bytes.split_first()?;
    let [rows, cols] = [rows, cols].map(|side| u32::from_le_bytes(*side) as usize);
    let length = rows.checked_mul(cols)?.checked_mul(width.into())?;
    let bytes = bytes.get(..length).filter(|bytes| !bytes.is_empty())?;
    let cells = match width {
        1 => bytes.iter().map(|&cell| i64::from(cell as i8)).collect(),
        2 => bytes.as_chunks().0.iter().map(|&cell| i16::from_le_bytes(cell).into()).collect(),
        4 => bytes.as_chunks().0.iter().map(|&cell| i32::from_le_bytes(cell).into()).collect(),
        8 => bytes.as_chunks().0.iter().map(|&cell| i64::from_le_bytes(cell)).collect(),
        _ => return None,
    };
    Some((Table { rows, cols, cells }, HEADER + length))
}
