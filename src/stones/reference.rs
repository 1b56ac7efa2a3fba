//! Search over real single moves, with no notion of assignment or distance.

use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

use gridfuzz_core::Grid;

#[rustfmt::skip]
const NEIGHBOURS: [(usize, usize); 12] = [
    (0, 1), (1, 2), (3, 4), (4, 5), (6, 7), (7, 8),
    (0, 3), (1, 4), (2, 5), (3, 6), (4, 7), (5, 8),
];

/// A move can be undone by a move, so one search outwards from the goal serves every grid.
static MOVES_FROM_GOAL: LazyLock<HashMap<[u8; 9], i32>> = LazyLock::new(|| {
    let mut moves = HashMap::from([([1; 9], 0)]);
    let mut queue = VecDeque::from([([1; 9], 0)]);
    while let Some((stones, so_far)) = queue.pop_front() {
        for (from, to) in NEIGHBOURS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            if stones[from] > 0 {
                let mut next = stones;
                next[from] -= 1;
                next[to] += 1;
                moves.entry(next).or_insert_with(|| {
                    queue.push_back((next, so_far + 1));
                    so_far + 1
                });
            }
        }
    }
    moves
});

pub(super) fn fewest_moves(grid: &Grid) -> i32 {
    MOVES_FROM_GOAL[&std::array::from_fn(|cell| grid.cells()[cell] as u8)]
}
