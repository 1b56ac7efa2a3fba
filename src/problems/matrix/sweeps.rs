//! Distances by sweeps, eight cells at a time.
//!
//! Manhattan distance separates: find the nearest zero within each row, then let each row improve
//! on the next, once down and once up. The vertical passes are plain vector operations. Along a
//! row, eight cells make a byte, a table gives the distances within those eight, and the nearest
//! zeros to the left and right are carried in as ramps.

use std::array::from_fn;

use super::Matrix;
use crate::{Case, Grid};

type Lanes = [i16; 8];

/// Above every distance, with room to add one.
const FAR: i16 = 20_000;

/// For each byte of cells, lowest bit first, the distance to the nearest zero bit in it.
static WITHIN: [Lanes; 256] = {
    let mut table = [[FAR; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 * 8 {
        let (byte, lane, other) = (entry / 64, entry / 8 % 8, entry % 8);
        let distance = usize::abs_diff(lane, other) as i16;
        if byte >> other & 1 == 0 && distance < table[byte][lane] {
            table[byte][lane] = distance;
        }
        entry += 1;
    }
    table
};

pub(super) fn sweeps(case: &Case<Matrix>) -> Grid {
    // Laid out flat, a column is a row.
    let cols = if case.cols() == 1 { case.rows() } else { case.cols() };
    let width = cols.div_ceil(8);
    let mut lanes = Vec::with_capacity(case.area() / cols * width);
    for row in case.cells().chunks_exact(cols) {
        push_row(&mut lanes, row);
    }

    for at in width..lanes.len() {
        lanes[at] = improved(lanes[at], lanes[at - width]);
    }
    for at in (width..lanes.len()).rev() {
        lanes[at - width] = improved(lanes[at - width], lanes[at]);
    }

    let mut distances = Vec::with_capacity(case.area());
    for row in lanes.chunks_exact(width) {
        distances.extend(row.as_flattened()[..cols].iter().map(|&steps| i32::from(steps)));
    }
    Grid::from_cells(case.rows(), case.cols(), distances)
}

/// Appends each cell's distance to the nearest zero in its own row.
fn push_row(lanes: &mut Vec<Lanes>, row: &[i32]) {
    let start = lanes.len();
    let (whole, rest) = row.as_chunks::<8>();
    lanes.extend(whole.iter().map(|cells| WITHIN[byte(cells)]));
    if !rest.is_empty() {
        let padded = rest.iter().rfold(0xff, |bits: u8, &cell| bits << 1 | cell as u8);
        lanes.push(WITHIN[usize::from(padded)]);
    }

    let row = &mut lanes[start..];
    let mut left = FAR;
    for eight in row.iter_mut() {
        let next = eight[7].min(left + 8);
        *eight = from_fn(|lane| eight[lane].min(left + 1 + lane as i16));
        left = next;
    }
    let mut right = FAR;
    for eight in row.iter_mut().rev() {
        let next = eight[0].min(right + 8);
        *eight = from_fn(|lane| eight[lane].min(right + 8 - lane as i16));
        right = next;
    }
}

fn byte(cells: &[i32; 8]) -> usize {
    (0..8).fold(0, |bits, lane| bits + (cells[lane] << lane)) as u8 as usize
}

fn improved(own: Lanes, neighbour: Lanes) -> Lanes {
    from_fn(|lane| own[lane].min(neighbour[lane] + 1))
}
