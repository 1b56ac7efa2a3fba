//! The fewest moves in snakes and ladders (LeetCode 909). The code is in `src/snakes/`.
//!
//! Fast solvers:
//! - `solve`, which chooses between the next two;
//! - `flat_bfs`, a breadth-first search on the flat array of cells;
//! - `bitsets_only`, a breadth-first search on sets of squares, 64 to a word.
//!
//! Reference: the squares that exactly k moves can reach, for growing k.
//!
//! Inputs: each `Case<Snakes>` that `arbitrary` makes is n×n, with n from 2 to 20. A cell holds -1 or
//! a square from 1 to n², and squares 1 and n² hold -1.

#![no_main]

gridfuzz::fuzz_target!(gridfuzz::Snakes);
