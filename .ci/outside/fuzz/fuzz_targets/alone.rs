#![no_main]

const RULES: &str = "
    1 <= m, n <= 6
    0 <= grid[i][j] <= 9
    answer is the same when grid is transposed";

/// Wrong on purpose, twice: it needs a second row, and reads no further.
fn sum(grid: &[Vec<i32>]) -> i32 {
    grid[0].iter().chain(&grid[1]).sum()
}

gridfuzz::fuzz_target!(alone: RULES, sum, keep_going = true);
