//! Shortest legs by counting detours (Hadlock's method), a whole row of cells at a time.
//!
//! A step goes either towards the target or away from it, so a route with `k` steps away is `2k`
//! longer than the Manhattan distance. Round `k` finds every cell that can be reached with `k`
//! steps away: one such step from the cells of the round before, then any number towards.
//!
//! A row is a `u64`, folded at the target's column so that "towards" is always towards the higher
//! bits: the columns up to the target's, a gap, then the other columns in reverse, ending with the
//! target's again. One addition then floods every run of open cells, as its carry ripples along.

use super::{MOST_SIDE, OBSTACLE, Spot};
use gridfuzz_core::Grid;

/// Rows count from 1 here, between two closed ones. A power of two spares bounds checks.
const HEIGHT: usize = (MOST_SIDE + 2).next_power_of_two();

pub(super) struct Rows {
    /// The open cells of each row: column 0 in the lowest bit, and column 0 in the highest.
    open: [(u64, u64); HEIGHT],
    count: usize,
    swept: usize,
}

impl Rows {
    pub fn new(grid: &Grid) -> Self {
        let mut open = [(0, 0); HEIGHT];
        for (row, cells) in open[1..].iter_mut().zip(grid.each_row()) {
            let bits = cells.iter().rfold(0, |bits, &cell| 2 * bits + u64::from(cell != OBSTACLE));
            *row = (bits, bits.reverse_bits());
        }
        Self { open, count: grid.rows(), swept: 0 }
    }

    /// The work done so far.
    pub fn swept(&self) -> usize {
        self.swept
    }

    /// A shortest route never returns to its start, so a blocked origin can be open for this leg.
    pub fn steps_from_origin(&mut self, to: Spot) -> Option<usize> {
        let first_row = self.open[1];
        self.open[1] = (first_row.0 | 1, first_row.1 | 1u64.reverse_bits());
        let steps = self.steps((0, 0), to);
        self.open[1] = first_row;
        steps
    }

    pub fn steps(&mut self, from: Spot, to: Spot) -> Option<usize> {
        let left_half = (2u64 << to.1) - 1;
        let fold = |(bits, reversed): (u64, u64)| (bits & left_half) + (reversed << to.1);
        let spot = |col: u8| fold((1 << col, (1 << 63) >> col));
        let target = spot(to.1);
        let (start, goal) = (usize::from(from.0) + 1, usize::from(to.0) + 1);

        // `entering` holds the cells where a round starts; the sweep replaces it for the next.
        let mut reached = [0u64; HEIGHT];
        let mut entering = [0u64; HEIGHT];
        entering[start] = spot(from.1);
        let (mut top, mut bottom) = (start.min(goal), start.max(goal));
        let mut steps = usize::from(from.0.abs_diff(to.0) + from.1.abs_diff(to.1));
        loop {
            let mut news = 0;
            let mut flood = |row: usize, arriving: u64, entering: &mut [u64; HEIGHT]| {
                let row = row % HEIGHT;
                let open = fold(self.open[row]);
                let seeds = (entering[row] | arriving) & open;
                let cells = (open.wrapping_add(seeds) ^ open) & open | seeds;
                news |= cells ^ reached[row];
                reached[row] = cells;
                // From the target's column, a step away leads into both halves.
                let both = if cells & target == 0 { cells } else { cells | target };
                entering[row] = cells | both >> 1;
                cells
            };
            let mut above = 0;
            for row in top..goal {
                above = flood(row, above, &mut entering);
                entering[(row - 1) % HEIGHT] |= above;
            }
            let mut below = 0;
            for row in (goal + 1..bottom + 1).rev() {
                below = flood(row, below, &mut entering);
                entering[(row + 1) % HEIGHT] |= below;
            }
            let level = flood(goal, above | below, &mut entering);
            entering[goal - 1] |= level;
            entering[goal + 1] |= level;

            self.swept += (top..=bottom).count();
            if level & target != 0 {
                return Some(steps);
            }
            if news == 0 {
                return None;
            }
            steps += 2;
            (top, bottom) = ((top - 1).max(1), (bottom + 1).min(self.count));
        }
    }
}
