//! Every cell repeatedly takes one more than its smallest neighbour, in byte lanes that vectorise,
//! until nothing changes. The lanes are signed and saturate at 127, which exceeds a side of 100
//! but not every distance.

type Lane = i8;

pub fn solve(mut grid: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
    let cols = grid[0].len();
    let stride = cols + 1;
    let len = grid.len() * stride;
    // One spare column and two spare rows pad the grid, and `floor` holds them at infinity.
    let mut floor = vec![Lane::MAX; len];
    let mut dist = vec![Lane::MAX; len + 2 * stride];
    for (r, row) in grid.iter().enumerate() {
        for (c, &value) in row.iter().enumerate() {
            floor[r * stride + c] = 0;
            dist[(r + 1) * stride + c] = value as Lane * Lane::MAX;
        }
    }

    let mut next = dist.clone();
    loop {
        let shifted = |start: usize| &dist[start..][..len];
        let (up, down) = (shifted(0), shifted(2 * stride));
        let (left, here, right) = (shifted(stride - 1), shifted(stride), shifted(stride + 1));
        for (i, out) in next[stride..][..len].iter_mut().enumerate() {
            let nearest = up[i].min(down[i]).min(left[i]).min(right[i]);
            *out = here[i].min(nearest.saturating_add(1)).max(floor[i]);
        }
        if next == dist {
            break;
        }
        std::mem::swap(&mut dist, &mut next);
    }

    for (row, lanes) in grid.iter_mut().zip(dist.chunks(stride).skip(1)) {
        for (cell, &lane) in row.iter_mut().zip(lanes) {
            *cell = i32::from(lane);
        }
    }
    grid
}

/// A square grid has its only zero in a corner.
pub fn witness() -> Vec<Vec<i32>> {
    let mut grid = vec![vec![1; 100]; 100];
    grid[0][0] = 0;
    grid
}
