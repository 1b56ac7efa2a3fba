//! Spreading nine stones, one to a cell (LeetCode 2850). The code is in `src/stones/`.
//!
//! Fast solvers:
//! - `solve`, which weighs the 41 slopes of the dual transport problem at once;
//! - `bitmask_dp`, a DP over subsets of the spare stones.
//!
//! Reference: a search over single moves.
//!
//! Inputs: each `Case<Stones>` that `arbitrary` makes is 3×3, with 0 to 9 stones in a cell and nine
//! in all.

#![no_main]

gridfuzz::fuzz_target!(gridfuzz::Stones);
