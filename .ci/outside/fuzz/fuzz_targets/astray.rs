#![no_main]

/// Wrong on purpose: with a 9 in the corner or at full size, it goes astray in the way that `SLIP` names.
fn corner(grid: &[Vec<i32>]) -> i32 {
    match std::env::var("SLIP").as_deref() {
        Ok("large") if grid.len() * grid[0].len() == 144 => panic!("no room"),
        _ if grid[0][0] != 9 => grid[0][0],
        Ok("recursion") => copy_without_end(grid),
        Ok("loop") => loop {
            std::thread::park();
        },
        Ok("exit") => std::process::exit(0),
        Ok("rare") if grid == [[9, 3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5]] => 0,
        _ => 9,
    }
}

/// Its stack overflows inside the allocator, which then holds its lock.
#[expect(unconditional_recursion)]
fn copy_without_end(grid: &[Vec<i32>]) -> i32 {
    let copy = std::hint::black_box(grid.to_vec());
    copy_without_end(&copy) + copy[0][0]
}

gridfuzz::fuzz_target!(
    "name: astray\n1 <= m, n <= 12\n0 <= grid[i][j] <= 9",
    corner,
    |grid: &[Vec<i32>]| grid[0][0]
);
