//! Each leg is a breadth-first search that marks cells with a one-byte stamp, so the marks never
//! need clearing. The stamp wraps after 256 legs, and a cell that no search has touched in that
//! time passes for visited.

const STRIDE: usize = 52;
const CELLS: usize = STRIDE * STRIDE;

pub fn solve(grid: Vec<Vec<i32>>) -> i32 {
    let mut trees = Vec::new();
    let mut open = [false; CELLS];
    for (r, row) in grid.iter().enumerate() {
        for (c, &height) in row.iter().enumerate() {
            let cell = (r + 1) * STRIDE + c + 1;
            open[cell] = height > 0;
            if height > 1 {
                trees.push((height, cell));
            }
        }
    }
    trees.sort_unstable();

    let mut seen = [0u8; CELLS];
    let mut stamp = 0u8;
    let mut queue = [(0u16, 0u16); CELLS];
    let (mut at, mut total) = (STRIDE + 1, 0);
    'legs: for (_, tree) in trees {
        stamp = stamp.wrapping_add(1);
        seen[at] = stamp;
        queue[0] = (at as u16, 0);
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let (cell, steps) = (usize::from(queue[head].0), queue[head].1);
            head += 1;
            if cell == tree {
                total += i32::from(steps);
                at = tree;
                continue 'legs;
            }
            for near in [cell - STRIDE, cell - 1, cell + 1, cell + STRIDE] {
                if open[near] && seen[near] != stamp {
                    seen[near] = stamp;
                    queue[tail] = (near as u16, steps + 1);
                    tail += 1;
                }
            }
        }
        return -1;
    }
    total
}

/// The 255 shortest trees fill one corner, and the last stands in the opposite one.
pub fn witness() -> Vec<Vec<i32>> {
    let mut grid = vec![vec![1; 50]; 50];
    for i in 0..255 {
        grid[i / 16][i % 16] = i as i32 + 2;
    }
    grid[49][49] = 1000;
    grid
}
