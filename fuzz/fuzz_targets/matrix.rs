//! Each cell's distance to the nearest zero (LeetCode 542). The code is in `src/matrix/`.
//!
//! Fast solvers:
//! - `solve`, which sweeps along the rows and then down and up, eight cells at a time;
//! - `flat_bfs`, one breadth-first search from all the zeros, on a flat array.
//!
//! Reference: for each cell the minimum over every zero, or a certified search where that is too slow.
//!
//! Inputs: each `Case<Matrix>` that `arbitrary` makes has 1 to 10,000 cells of 0 or 1, with at least
//! one 0.

#![no_main]

gridfuzz::fuzz_target!(gridfuzz::Matrix);
