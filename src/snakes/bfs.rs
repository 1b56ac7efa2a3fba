//! Breadth-first search on the stack, over the flat array of cells.
//!
//! Of the six squares in reach, every jump is queued but only the farthest plain square: whatever a
//! nearer one could roll onto next, either this move could already, or the farthest can. The search
//! ends as soon as a move comes within a roll of the last square, which spares its widest level.

use std::hint::select_unpredictable;

use super::{MOST_SIDE, PLAIN, Snakes};
use crate::common::observe_within;
use gridfuzz_core::Case;

/// Room for every square, in a power of two that spares bounds checks.
const ROOM: usize = 512;

/// `CELLS[side][square - 1]` is where a square lies in the flat array.
pub(super) static CELLS: [[u16; ROOM]; MOST_SIDE + 1] = {
    let mut cells = [[0; ROOM]; MOST_SIDE + 1];
    let mut side = 2;
    while side <= MOST_SIDE {
        let mut before = 0;
        while before < side * side {
            let (level, along) = (before / side, before % side);
            let col = if level % 2 == 0 { along } else { side - 1 - along };
            cells[side][before] = ((side - 1 - level) * side + col) as u16;
            before += 1;
        }
        side += 1;
    }
    cells
};

/// Searches breadth first over the squares in playing order.
pub fn flat_bfs(case: &Case<Snakes>) -> i32 {
    let (board, cells, last) = (case.cells(), &CELLS[case.rows()], case.area());
    let mut seen = [false; ROOM];
    let mut queue = [1u16; ROOM];
    let (mut head, mut tail) = (0, 1);
    let (mut moves, mut farthest) = (0, 1);
    while farthest + 6 < last {
        if head == tail {
            return -1;
        }
        let level = head..tail;
        // Each square is queued once, and the first may be again.
        observe_within("squares queued", last, || tail);
        observe_within("frontier", last, || level.len());
        head = tail;
        moves += 1;
        for at in level {
            let square = usize::from(queue[at % ROOM]);
            let reach: [i32; 6] =
                std::array::from_fn(|roll| board[usize::from(cells[square + roll])]);
            let mut enqueue = |to: usize| {
                queue[tail % ROOM] = to as u16;
                tail += usize::from(!seen[to % ROOM]);
                seen[to % ROOM] = true;
                farthest = farthest.max(to);
            };
            if reach.iter().fold(PLAIN, |all, jump| all & jump) == PLAIN {
                enqueue(square + 6);
                continue;
            }
            // Selecting, not branching: which squares are plain cannot be predicted.
            let plain = (0..6).fold(0, |plain, roll| {
                select_unpredictable(reach[roll] == PLAIN, square + 1 + roll, plain)
            });
            for jump in reach {
                enqueue(select_unpredictable(jump == PLAIN, plain, jump as usize));
            }
        }
    }
    moves + i32::from(farthest != last)
}
