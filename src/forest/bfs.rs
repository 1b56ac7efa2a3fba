//! One breadth-first search per tree, over a flat array with a border of obstacles.

use super::{Forest, GROUND, OBSTACLE};
use crate::common::observe_within;
use gridfuzz_core::Case;

/// Searches breadth first from each tree to the next.
pub fn flat_bfs(case: &Case<Forest>) -> i32 {
    // One column of border lies both right of a row and left of the next.
    let stride = case.cols() + 1;
    let index = |row: usize, col: usize| (row + 1) * stride + col;
    // The last leg to have seen each cell, so nothing is cleared between legs. Obstacles are
    // always seen.
    let mut seen_in = vec![u16::MAX; index(case.rows(), case.cols())];
    let mut trees = Vec::new();
    for (row, cells) in case.each_row().enumerate() {
        for (col, &cell) in cells.iter().enumerate() {
            if cell != OBSTACLE {
                seen_in[index(row, col)] = 0;
            }
            if cell > GROUND {
                trees.push((cell, index(row, col)));
            }
        }
    }
    trees.sort_unstable();
    // Each leg has its own stamp, below that of the obstacles.
    observe_within("trees", usize::from(u16::MAX) - 1, || trees.len());

    let mut queue = Vec::with_capacity(case.area());
    let (mut start, mut total, mut fullest) = (index(0, 0), 0, 0);
    for (leg, (_, tree)) in (1..).zip(trees) {
        seen_in[start] = seen_in[start].max(leg);
        queue.clear();
        queue.push((start, total));
        let mut head = 0;
        (start, total) = loop {
            let Some(&(cell, steps)) = queue.get(head) else { return -1 };
            if cell == tree {
                break (cell, steps);
            }
            fullest = fullest.max(queue.len() - head);
            head += 1;
            for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                if seen_in[next] < leg {
                    seen_in[next] = leg;
                    queue.push((next, steps + 1));
                }
            }
        };
    }
    observe_within("queue", case.area(), || fullest);
    total
}
