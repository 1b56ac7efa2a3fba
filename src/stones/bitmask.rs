//! Stones as an assignment, solved by a DP over subsets.
//!
//! Each spare stone goes to one empty cell, at the cost of their Manhattan distance. `cheapest[set]`
//! is the least cost of filling the first `set.count_ones()` empty cells with the spare stones in
//! `set`.

use super::Stones;
use crate::common::observe_within;
use gridfuzz_core::Case;

/// Eight stones, each carried from one corner to the opposite one, so a cost fits in a byte.
const MOST_COST: usize = 32;

/// Assigns spare stones to empty cells by a DP over bitmasks.
pub fn bitmask_dp(case: &Case<Stones>) -> i32 {
    let (mut spare, mut empty) = ([(0, 0); 8], [(0, 0); 8]);
    let (mut spare_count, mut empty_count) = (0, 0);
    for (cell, &stones) in (0u8..).zip(case.cells()) {
        let position = (cell / 3, cell % 3);
        if stones == 0 {
            empty[empty_count] = position;
            empty_count += 1;
        }
        for _ in 1..stones {
            spare[spare_count] = position;
            spare_count += 1;
        }
    }

    observe_within("spare stones", spare.len(), || spare_count);
    let mut cheapest = [0u8; 256];
    let all = (1usize << spare_count) - 1;
    for set in 1..=all {
        let (row, col) = empty[set.count_ones() as usize - 1];
        let mut least = u8::MAX;
        for (stone, &(from_row, from_col)) in spare[..spare_count].iter().enumerate() {
            if set >> stone & 1 == 1 {
                let carry = row.abs_diff(from_row) + col.abs_diff(from_col);
                least = least.min(cheapest[set - (1 << stone)] + carry);
            }
        }
        cheapest[set] = least;
    }
    observe_within("cost", MOST_COST, || cheapest.into_iter().fold(0, u8::max).into());
    cheapest[all].into()
}
