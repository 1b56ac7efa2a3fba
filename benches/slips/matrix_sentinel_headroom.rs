//! The distance is found one axis at a time, by sweeps down, up, right and left in 16-bit lanes.
//! Infinity is 30,000, which leaves room to add one, but the downward sweep keeps adding to it and
//! overflows in a column that starts with thousands of ones.

const FAR: i16 = 30_000;

pub fn solve(grid: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
    let cols = grid[0].len();
    let mut dist = Vec::with_capacity(grid.len() * cols);

    let mut run = vec![FAR; cols];
    for row in &grid {
        for (above, &value) in run.iter_mut().zip(row) {
            *above = (*above + 1) * value as i16;
        }
        dist.extend_from_slice(&run);
    }

    run.fill(FAR);
    for row in dist.chunks_mut(cols).rev() {
        for (below, here) in run.iter_mut().zip(row) {
            *here = (*here).min(*below + 1);
            *below = *here;
        }
    }

    for row in dist.chunks_mut(cols) {
        for c in 1..cols {
            row[c] = row[c].min(row[c - 1] + 1);
        }
        for c in (1..cols).rev() {
            row[c - 1] = row[c - 1].min(row[c] + 1);
        }
    }
    dist.chunks(cols).map(|row| row.iter().map(|&d| i32::from(d)).collect()).collect()
}

/// A tall grid has its only zero in the last row.
pub fn witness() -> Vec<Vec<i32>> {
    let mut grid = vec![vec![1; 2]; 5000];
    grid[4999][0] = 0;
    grid
}
