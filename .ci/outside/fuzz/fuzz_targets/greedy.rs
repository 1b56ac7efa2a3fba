#![no_main]

/// Wrong on purpose: it takes 200 MB for a grid of three rows.
fn rows(grid: Vec<Vec<i32>>) -> usize {
    std::hint::black_box(vec![1u8; if grid.len() == 3 { 200 << 20 } else { 0 }]);
    grid.len()
}

gridfuzz::fuzz_target!(
    "1 <= m, n <= 9\n0 <= grid[i][j] <= 9",
    rows,
    |grid: &[Vec<i32>]| grid.len(),
    is_valid = |grid| grid[0][0] > 0,
    is_correct = |_, expected, actual| expected == actual,
);
