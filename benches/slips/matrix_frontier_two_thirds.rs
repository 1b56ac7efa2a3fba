//! A breadth-first search starts from the ones that touch a zero and keeps each level in a fixed
//! buffer. The buffer is sized for stripes, where two thirds of the cells touch a zero, but evenly
//! scattered zeros can touch four fifths.

const LEVEL: usize = 6_700;

pub fn solve(mut grid: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
    let stride = grid[0].len() + 2;
    // The border is negative, and a one that has not been reached is `i32::MAX`.
    let mut dist = vec![-1; (grid.len() + 2) * stride];
    for (r, row) in grid.iter().enumerate() {
        for (c, &value) in row.iter().enumerate() {
            dist[(r + 1) * stride + c + 1] = value * i32::MAX;
        }
    }
    let around = |cell: usize| [cell - stride, cell - 1, cell + 1, cell + stride];

    let (mut level, mut next) = (&mut [0u16; LEVEL], &mut [0u16; LEVEL]);
    let mut len = 0;
    for cell in stride..dist.len() - stride {
        if dist[cell] == i32::MAX && around(cell).iter().any(|&near| dist[near] == 0) {
            dist[cell] = 1;
            level[len] = cell as u16;
            len += 1;
        }
    }
    while len > 0 {
        let mut found = 0;
        for cell in level[..len].iter().map(|&cell| usize::from(cell)) {
            for near in around(cell) {
                if dist[near] == i32::MAX {
                    dist[near] = dist[cell] + 1;
                    next[found] = near as u16;
                    found += 1;
                }
            }
        }
        std::mem::swap(&mut level, &mut next);
        len = found;
    }

    for (row, padded) in grid.iter_mut().zip(dist.chunks(stride).skip(1)) {
        row.copy_from_slice(&padded[1..stride - 1]);
    }
    grid
}

/// The zeros lie a knight's move apart, so that nearly every one touches exactly one of them.
pub fn witness() -> Vec<Vec<i32>> {
    (0..100).map(|r| (0..100).map(|c| i32::from((r + 2 * c) % 5 != 0)).collect()).collect()
}
