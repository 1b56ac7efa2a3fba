//! Breadth-first search over a flat array of squares, on the stack.
//!
//! Of the six squares in reach, every jump is queued but only the farthest plain square: whatever a
//! nearer one could roll onto next, either this move could already, or the farthest can.

use super::{PLAIN, Snakes};
use crate::Case;

/// Room for every square, in a power of two that spares bounds checks.
const ROOM: usize = 512;

/// Searches breadth first over the squares in playing order.
pub fn flat_bfs(case: &Case<Snakes>) -> i32 {
    let (side, last) = (case.rows(), case.area());
    let mut jumps = [0i16; ROOM];
    let levels = jumps[1..].chunks_exact_mut(side).zip(case.each_row().rev());
    for (level, (squares, cells)) in levels.enumerate() {
        if level % 2 == 0 {
            squares.iter_mut().zip(cells).for_each(|(jump, &cell)| *jump = cell as i16);
        } else {
            squares
                .iter_mut()
                .zip(cells.iter().rev())
                .for_each(|(jump, &cell)| *jump = cell as i16);
        }
    }

    let mut seen = [false; ROOM];
    let mut queue = [1u16; ROOM];
    let (mut head, mut tail) = (0, 1);
    let mut moves = 0;
    while head < tail {
        moves += 1;
        let level = head..tail;
head = tail;
for at in level {
            let square = usize::from(queue[at % ROOM]);
            if square + 6 >= last {
                return moves;
            }
            let mut enqueue = |to: usize| {
                queue[tail % ROOM] = to as u16;
                tail += usize::from(!seen[to % ROOM]);
                seen[to % ROOM] = true;
            };
            let reach = &jumps[square + 1..][..6];
            if reach == [PLAIN as i16; 6] {
                enqueue(square + 6);
                continue;
            }
            let farthest_plain = reach.iter().rposition(|&jump| jump == PLAIN as i16);
            let instead = farthest_plain.map_or(0, |roll| square + 1 + roll);
            for &jump in reach {
                enqueue(if jump == PLAIN as i16 { instead } else { jump as usize });
            }
            if seen[last] {
                return moves;
            }
        }
    }
    -1
}
