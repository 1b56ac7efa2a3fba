//! The fastest forest solver, which chooses between two methods as it goes.
//!
//! Counting detours is quickest where routes are fairly straight, and relaxing many legs together
//! where they wind. Legs are walked by detours until those have cost more than lanes would have;
//! lanes then take the rest.

use super::detours::Rows;
use super::{Forest, GROUND, Spot, lanes};
use gridfuzz_core::Case;

/// Lanes cost about as much to set up as this many legs cost to relax.
const SETUP_IN_LEGS: usize = 48;

pub(super) fn fastest(case: &Case<Forest>) -> i32 {
    with_allowance(case, usual_allowance(case))
}

/// How many rows a search by detours can sweep in the time that lanes need for one leg.
fn usual_allowance(case: &Case<Forest>) -> usize {
    case.area() / 16 + 16
}

fn overspent(rows_swept: usize, legs: usize, allowance: usize) -> bool {
    rows_swept > allowance.saturating_mul(legs + SETUP_IN_LEGS)
}

/// Solves with an `allowance` of rows per leg. The extremes force one method, which is how both
/// are fuzzed on every grid.
pub(super) fn with_allowance(case: &Case<Forest>, allowance: usize) -> i32 {
    total(case, allowance).map_or(-1, |steps| steps as i32)
}

fn total(case: &Case<Forest>, allowance: usize) -> Option<usize> {
    let trees = trees_by_height(case);
    let mut rows = Rows::new(case);
    let mut steps = rows.steps_from_origin(trees[0])?;
    for (legs, pair) in trees.windows(2).enumerate() {
        if overspent(rows.swept(), legs, allowance) {
            return Some(steps + lanes::total(case, &trees[legs..])?);
        }
        steps += rows.steps(pair[0], pair[1])?;
    }
    Some(steps)
}

fn trees_by_height(case: &Case<Forest>) -> Vec<Spot> {
    // Sorting whole words is quicker than sorting tuples.
    let mut keys = Vec::with_capacity(case.area());
    for (row, cells) in (0u8..).zip(case.each_row()) {
        for (col, &height) in (0u8..).zip(cells) {
            if height > GROUND {
                keys.push(((height as u64) << 16) + u64::from(u16::from_be_bytes([row, col])));
            }
        }
    }
    keys.sort_unstable();
    keys.iter().map(|&key| (key as u16).to_be_bytes().into()).collect()
}
