//! One breadth-first search from all zeros at once, over a flat array with a border.

use super::Matrix;
use gridfuzz_core::{Case, Grid};

const UNSEEN: i32 = -1;

/// Searches outwards from all zeros at once.
pub fn flat_bfs(case: &Case<Matrix>) -> Grid {
    // The border counts as seen. One column of it lies both right of a row and left of the next.
    let stride = case.cols() + 1;
    let index = |row: usize, col: usize| (row + 1) * stride + col;
    let mut distance = vec![0; index(case.rows(), case.cols())];
    let mut queue = Vec::with_capacity(case.area());
    for (row, cells) in case.each_row().enumerate() {
        for (col, &cell) in cells.iter().enumerate() {
            if cell == 0 {
                queue.push(index(row, col));
            } else {
                distance[index(row, col)] = UNSEEN;
            }
        }
    }

    let mut head = 0;
    while let Some(&cell) = queue.get(head) {
        head += 1;
        for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
            if distance[next] == UNSEEN {
                distance[next] = distance[cell] + 1;
                queue.push(next);
            }
        }
    }
    Grid::from_fn(case.rows(), case.cols(), |row, col| distance[index(row, col)])
}
