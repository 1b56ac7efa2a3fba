#![no_main]

/// Wrong on purpose: with a 9 in the corner, it recurses until the stack is full.
fn depth(grid: &[Vec<i32>]) -> usize {
    if grid[0][0] == 9 { std::hint::black_box(depth(grid)) + 1 } else { 0 }
}

gridfuzz::fuzz_target!(alone: "1 <= m, n <= 2\n0 <= grid[i][j] <= 9", depth);
