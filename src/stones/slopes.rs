//! Stones through the dual of its transport problem.
//!
//! Give the cells heights that differ by at most 1 between neighbours. One move changes the total
//! height of the stones by at most 1, so `Σ height × (stones − 1)` is a lower bound on the moves,
//! and by linear programming duality the best such bound is the answer. The grid is bipartite, so
//! the best is found among the slopes whose neighbours differ by exactly 1. Up to a constant and a
//! sign there are 41 of those, and all are weighed at once in vector lanes.

use super::Stones;
use gridfuzz_core::Case;

/// 41 slopes, then flat ones up to a whole number of vectors.
const LANES: usize = 48;

/// `HEIGHTS[cell][slope]`, with cell 0 at height 0 and cell 1 above it.
const HEIGHTS: [[i16; LANES]; 9] = {
    let mut heights = [[0; LANES]; 9];
    let (mut slopes, mut rises) = (0, 0);
    while rises < 1 << 7 {
        let mut slope = [0i16, 1, 0, 0, 0, 0, 0, 0, 0];
        let mut fits = true;
        let mut cell = 2;
        while cell < 9 {
            let before = if cell % 3 == 0 { cell - 3 } else { cell - 1 };
            slope[cell] = slope[before] + if rises >> (cell - 2) & 1 == 1 { 1 } else { -1 };
            fits &= cell < 3 || (slope[cell] - slope[cell - 3]).abs() == 1;
            cell += 1;
        }
        if fits {
            while cell > 0 {
                cell -= 1;
                heights[cell][slopes] = slope[cell];
            }
            slopes += 1;
        }
        rises += 1;
    }
    assert!(slopes == 41);
    heights
};

pub(super) fn steepest_slope(case: &Case<Stones>) -> i32 {
    let mut bounds = [0i16; LANES];
    for (heights, &stones) in HEIGHTS.iter().zip(&case.cells()[..9]) {
        let surplus = stones as i16 - 1;
        for (bound, height) in bounds.iter_mut().zip(heights) {
            *bound += height * surplus;
        }
    }
    bounds.into_iter().map(i16::abs).fold(0, i16::max).into()
}
