//! Each leg uses Hadlock's algorithm: its length is the Manhattan distance plus two for every step
//! away from the tree. Those steps are counted in a byte, which is ample for walking round
//! obstacles on a side of 50 but overflows in a long maze.

const STRIDE: usize = 64;
const CELLS: usize = STRIDE * 52;

fn manhattan(a: usize, b: usize) -> usize {
    (a / STRIDE).abs_diff(b / STRIDE) + (a % STRIDE).abs_diff(b % STRIDE)
}

fn leg(mut fresh: [bool; CELLS], from: usize, to: usize) -> Option<i32> {
    let (mut now, mut later) = (vec![from], Vec::new());
    let mut detours = 0u8;
    fresh[from] = true;
    loop {
        while let Some(cell) = now.pop() {
            if cell == to {
                return Some(manhattan(from, to) as i32 + 2 * i32::from(detours));
            }
            if !std::mem::take(&mut fresh[cell]) {
                continue;
            }
            let left = manhattan(cell, to);
            for near in [cell - STRIDE, cell - 1, cell + 1, cell + STRIDE] {
                if fresh[near] {
                    let stack = if manhattan(near, to) < left { &mut now } else { &mut later };
                    stack.push(near);
                }
            }
        }
        if later.is_empty() {
            return None;
        }
        std::mem::swap(&mut now, &mut later);
        detours += 1;
    }
}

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

    let (mut at, mut total) = (STRIDE + 1, 0);
    for (_, tree) in trees {
        let Some(steps) = leg(open, at, tree) else { return -1 };
        total += steps;
        at = tree;
    }
    total
}

/// One corridor winds along every other row and ends at the only tree.
pub fn witness() -> Vec<Vec<i32>> {
    let mut grid = vec![vec![1; 50]; 49];
    for r in (1..49).step_by(2) {
        grid[r].fill(0);
        grid[r][if r % 4 == 1 { 49 } else { 0 }] = 1;
    }
    grid[48][49] = 2;
    grid
}
