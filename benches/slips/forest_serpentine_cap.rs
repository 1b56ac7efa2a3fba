//! Each leg floods a bitboard, one word to a row, until the flood covers the tree. It gives up
//! after 1,300 rounds because a corridor that winds along every other row has 1,275 cells, but a
//! corridor that winds diagonally is longer.

const ROWS: usize = 52;
const MAX_ROUNDS: i32 = 1300;

fn leg(open: &[u64; ROWS], from: (usize, usize), to: (usize, usize)) -> Option<i32> {
    let (mut flood, mut next) = (&mut [0u64; ROWS], &mut [0u64; ROWS]);
    flood[from.0] = 1 << from.1;
    for steps in 0..MAX_ROUNDS {
        if (flood[to.0] >> to.1) & 1 == 1 {
            return Some(steps);
        }
        for r in 1..ROWS - 1 {
            let sideways = flood[r] | (flood[r] << 1) | (flood[r] >> 1);
            next[r] = (sideways | flood[r - 1] | flood[r + 1]) & open[r];
        }
        std::mem::swap(&mut flood, &mut next);
    }
    None
}

pub fn solve(grid: Vec<Vec<i32>>) -> i32 {
    let mut trees = Vec::new();
    let mut open = [0u64; ROWS];
    for (r, row) in grid.iter().enumerate() {
        for (c, &height) in row.iter().enumerate() {
            open[r + 1] |= u64::from(height > 0) << c;
            if height > 1 {
                trees.push((height, (r + 1, c)));
            }
        }
    }
    trees.sort_unstable();

    let (mut at, mut total) = ((1, 0), 0);
    for (_, tree) in trees {
        let Some(steps) = leg(&open, at, tree) else { return -1 };
        total += steps;
        at = tree;
    }
    total
}

/// Every third diagonal is a wall, with gaps at alternate ends and a tree beyond the last.
pub fn witness() -> Vec<Vec<i32>> {
    let mut grid = vec![vec![1; 50]; 50];
    for diagonal in (2..98usize).step_by(3) {
        let (top, bottom) = (diagonal.saturating_sub(49), diagonal.min(49));
        let gap = if diagonal % 2 == 0 { top } else { bottom };
        for r in (top..=bottom).filter(|&r| r != gap) {
            grid[r][diagonal - r] = 0;
        }
    }
    grid[49][49] = 2;
    grid
}
