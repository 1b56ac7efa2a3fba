//! For each cell, the minimum over every zero.

use gridfuzz_core::Grid;

pub(super) fn nearest_zeros(grid: &Grid) -> Grid {
    let cells = (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| (row, col)));
    let zeros: Vec<(usize, usize)> = cells.filter(|&cell| grid[cell] == 0).collect();
    Grid::from_fn(grid.rows(), grid.cols(), |row, col| {
        let distances = zeros.iter().map(|zero| row.abs_diff(zero.0) + col.abs_diff(zero.1));
        distances.min().expect("a valid matrix has a zero") as i32
    })
}
