//! Distances by sweeps, eight cells at a time.
//!
//! Manhattan distance separates: find the nearest zero within each row, then let each row improve
//! on the next, once down and once up. The vertical passes are plain vector operations. Along a
//! row, eight cells make a byte, and a table gives the distances from that byte's zeros to its own
//! cells and to the eight on either side. Those are carried along the row, growing by eight.

use std::array::from_fn;

use super::{MOST_CELLS, Matrix};
use crate::common::observe_within;
use gridfuzz_core::{Case, Grid};

type RowLanes = [i16; 8];

/// Above every distance, which is below `MOST_CELLS`, with room to add to it.
const FAR: i16 = 20_000;

const BEFORE: usize = 0;
const WITHIN: usize = 1;
const AFTER: usize = 2;

/// For each byte of cells, lowest bit first, the distances from its nearest zero bit.
static NEAREST: [[RowLanes; 3]; 256] = {
    let mut table = [[[FAR; 8]; 3]; 256];
    let mut entry = 0;
    while entry < 256 * 24 * 8 {
        let (byte, cell, bit) = (entry / (24 * 8), entry / 8 % 24, entry % 8);
        let distance = usize::abs_diff(cell, 8 + bit) as i16;
        if byte >> bit & 1 == 0 && distance < table[byte][cell / 8][cell % 8] {
            table[byte][cell / 8][cell % 8] = distance;
        }
        entry += 1;
    }
    table
};

pub(super) fn sweeps(case: &Case<Matrix>) -> Grid {
    // Laid out flat, a column is a row.
    let cols = if case.cols() == 1 { case.rows() } else { case.cols() };
    let width = cols.div_ceil(8);
    // One more row than the grid has, to stand above the first.
    let mut lanes = vec![[FAR; 8]; case.area() / cols * width + width];
    let mut bytes = vec![0; width];
    let mut rows = lanes.chunks_exact_mut(width);
    let mut above = rows.next().unwrap_or_default();
    for (row, cells) in rows.zip(case.cells().chunks_exact(cols)) {
        sweep_row(row, above, cells, &mut bytes);
        above = row;
    }

    let mut rows = lanes[width..].rchunks_exact_mut(width);
    let mut below = rows.next().unwrap_or_default();
    for row in rows {
        row.iter_mut().zip(below).for_each(|(own, below)| *own = nearer(*own, *below, 1));
        below = row;
    }

    let mut distances = Vec::with_capacity(case.area());
    for row in lanes[width..].chunks_exact(width) {
        distances.extend(row.as_flattened()[..cols].iter().map(|&steps| i32::from(steps)));
    }
    observe_within("distance", MOST_CELLS, || distances.iter().copied().fold(0, i32::max) as usize);
    Grid::from_cells(case.rows(), case.cols(), distances)
}

/// Finds each cell's distance to the nearest zero in its own row or above it.
fn sweep_row(row: &mut [RowLanes], above: &[RowLanes], cells: &[i32], bytes: &mut [u8]) {
    let (whole, rest) = cells.as_chunks();
    let mut from_left = [FAR; 8];
    let mut rightwards = |own: &mut RowLanes, byte: u8| {
        *own = nearer(NEAREST[usize::from(byte)][WITHIN], from_left, 0);
        from_left = nearer(NEAREST[usize::from(byte)][AFTER], from_left, 8);
        byte
    };
    for ((own, byte), cells) in row.iter_mut().zip(&mut *bytes).zip(whole) {
        *byte = rightwards(own, byte_of(cells));
    }
    if let Some(own) = row.get_mut(whole.len()) {
        bytes[whole.len()] =
            rightwards(own, rest.iter().rfold(u8::MAX, |bits, &cell| (bits << 1) + cell as u8));
    }

    let mut from_right = [FAR; 8];
    for ((own, above), &byte) in row.iter_mut().zip(above).zip(&*bytes).rev() {
        *own = nearer(nearer(*own, from_right, 0), *above, 1);
        from_right = nearer(NEAREST[usize::from(byte)][BEFORE], from_right, 8);
    }
}

/// Works on two cells at a time, as the halves of a word.
fn byte_of(cells: &[i32; 8]) -> u8 {
    let pair = |at: usize| (cells[at] as u32 as u64 + ((cells[at + 1] as u64) << 32)) << at;
    let halves = pair(0) + pair(2) + pair(4) + pair(6);
    (halves + (halves >> 31)) as u8
}

/// The lesser of a distance and one that comes from `steps` away.
fn nearer(own: RowLanes, other: RowLanes, steps: i16) -> RowLanes {
    from_fn(|lane| own[lane].min(other[lane] + steps))
}
