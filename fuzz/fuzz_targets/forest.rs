//! Cutting trees, shortest first (LeetCode 675). The code is in `src/forest/`.
//!
//! Fast solvers:
//! - `solve`, which chooses between the next two as it goes;
//! - `detours_only`, which counts the steps away from a tree, with a row as a word of bits;
//! - `lanes_only`, which relaxes many legs at once, in vector lanes;
//! - `flat_bfs`, a breadth-first search for each tree, on a flat array.
//!
//! Reference: relaxing every cell until nothing changes, or a plain flood where that is too slow.
//!
//! Inputs: each `Case<Forest>` that `arbitrary` makes has 1 to 50 rows and columns. A cell is 0 for
//! an obstacle, 1 for ground, or a tree of height 2 to 1,000,000,000. There is at least one tree,
//! and no two are equally tall.

#![no_main]

gridfuzz::fuzz_target!(gridfuzz::Forest);
