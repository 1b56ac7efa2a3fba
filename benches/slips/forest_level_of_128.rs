//! Each leg is a breadth-first search that swaps two fixed buffers, one level in each. The buffers
//! hold 128 cells because a level on open ground has at most 100, but branching corridors can put
//! more cells than that at one distance.

const STRIDE: usize = 52;
const CELLS: usize = STRIDE * STRIDE;
const LEVEL: usize = 128;

fn leg(mut fresh: [bool; CELLS], from: usize, to: usize) -> Option<i32> {
    let (mut level, mut next) = (&mut [0u16; LEVEL], &mut [0u16; LEVEL]);
    level[0] = from as u16;
    fresh[from] = false;
    let (mut len, mut steps) = (1, 0);
    while fresh[to] {
        let mut found = 0;
        for &cell in &level[..len] {
            let cell = usize::from(cell);
            for near in [cell - STRIDE, cell - 1, cell + 1, cell + STRIDE] {
                if fresh[near] {
                    fresh[near] = false;
                    next[found] = near as u16;
                    found += 1;
                }
            }
        }
        if found == 0 {
            return None;
        }
        std::mem::swap(&mut level, &mut next);
        len = found;
        steps += 1;
    }
    Some(steps)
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

/// An H-tree with 64 tips, each of which forks three ways, entered at its centre.
pub fn witness() -> Vec<Vec<i32>> {
    let mut grid = vec![vec![0; 50]; 50];
    grid[0][..=24].fill(1);
    grid[..=24].iter_mut().for_each(|row| row[24] = 1);
    let mut tips = vec![(24, 24)];
    for arm in [12, 6, 3, 1] {
        for (r, c) in std::mem::take(&mut tips) {
            grid[r][c - arm..=c + arm].fill(1);
            let posts = if arm == 1 { vec![c] } else { vec![c - arm, c + arm] };
            for post in posts {
                grid[r - arm..=r + arm].iter_mut().for_each(|row| row[post] = 1);
                tips.extend([(r - arm, post), (r + arm, post)]);
            }
        }
    }
    grid[46][45] = 2;
    grid
}
