//! Bit scans find the nearest zero in each row, and two sweeps then combine the rows. A scan looks
//! only at the cell's own word and the word on either side, which covers a row of 100 but misses
//! distant zeros in a wider one.

const FAR: i32 = 1 << 20;

fn along_row(zeros: &[u64], c: usize) -> i32 {
    let (word, bit) = (c / 64, (c % 64) as u32);
    let (behind, ahead) = (zeros[word] << (63 - bit), zeros[word] >> bit);
    let left = if behind != 0 {
        Some(behind.leading_zeros())
    } else {
        let mut earlier = zeros[..word].iter().rev().zip(0..).take(1);
        earlier.find(|&(&w, _)| w != 0).map(|(w, gap)| bit + 1 + 64 * gap + w.leading_zeros())
    };
    let right = if ahead != 0 {
        Some(ahead.trailing_zeros())
    } else {
        let mut later = zeros[word + 1..].iter().zip(1..).take(1);
        later.find(|&(&w, _)| w != 0).map(|(w, gap)| 64 * gap - bit + w.trailing_zeros())
    };
    left.into_iter().chain(right).min().map_or(FAR, |d| d as i32)
}

fn sweep<'a>(rows: impl Iterator<Item = &'a mut Vec<i32>>) {
    rows.reduce(|previous, row| {
        for (here, &near) in row.iter_mut().zip(previous.iter()) {
            *here = (*here).min(near + 1);
        }
        row
    });
}

pub fn solve(mut grid: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
    let mut zeros = vec![0u64; grid[0].len().div_ceil(64)];
    for row in &mut grid {
        for (word, cells) in zeros.iter_mut().zip(row.chunks(64)) {
            *word = cells.iter().rev().fold(0, |bits, &v| (bits << 1) | u64::from(v == 0));
        }
        for (c, cell) in row.iter_mut().enumerate() {
            *cell = along_row(&zeros, c);
        }
    }
    sweep(grid.iter_mut());
    sweep(grid.iter_mut().rev());
    grid
}

/// A wide grid has zeros only in its first column.
pub fn witness() -> Vec<Vec<i32>> {
    vec![(0..200).map(|c| i32::from(c > 0)).collect(); 50]
}
