//! Fuzzing and differential testing for any grid problem, with four built in.
//!
//! A fast solver is compared with a slow reference on generated grids, and a disagreement is
//! shrunk to the smallest grid that shows it. Four problems come with the crate: [`Stones`],
//! [`Forest`], [`Matrix`] and [`Snakes`].
//!
//! - [`compare`] tests any function against a slow one, given the problem's constraints.
//! - [`test_alone`] needs no slow one: it looks for panics, hangs and broken symmetries.
//! - [`check`] tests your solver of one of the four.
//! - [`fuzz_target!`] puts any of these under `cargo fuzz run`.
//! - [`observe`] tells the search which number to push to its limit, such as the length of a queue.
//! - [`Comparison`] and [`Campaign`] are the runs behind them, with settings and a [`Report`].
//! - [`Problem`] adds a problem with a generator of your own, which [`shapes`] help to write.
//!
//! ```
//! fn update_matrix(mat: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
//!     let (rows, cols) = (mat.len(), mat[0].len());
//!     let mut steps: Vec<Vec<i32>> =
//!         mat.iter().map(|row| row.iter().map(|cell| cell * 10_000).collect()).collect();
//!     for _ in 0..2 {
//!         for (r, c) in (0..rows * cols).map(|at| (at / cols, at % cols)) {
//!             let before = steps[r.saturating_sub(1)][c].min(steps[r][c.saturating_sub(1)]);
//!             steps[r][c] = steps[r][c].min(before + 1);
//!         }
//!         steps.reverse();
//!         steps.iter_mut().for_each(|row| row.reverse());
//!     }
//!     steps
//! }
//!
//! gridfuzz::check(gridfuzz::Matrix, update_matrix);
//! ```
//!
//! The default feature `cli` builds the `gridfuzz` command. As a library, turn it off. The features
//! `ndarray` and `image` let functions take and return the grids of those crates.

#![warn(missing_docs)]

// This is the list of built-in problems: build.rs reads it for the command, the tests and the exports below.
// CONTRIBUTING.md says what a problem's folder holds.
pub mod forest;
pub mod matrix;
pub mod snakes;
pub mod stones;

mod common;

#[cfg(test)]
mod tests;

macro_rules! problems {
    ($($module:ident::$problem:ident,)*) => { $(pub use $module::$problem;)* };
}
include!(concat!(env!("OUT_DIR"), "/problems.rs"));

#[doc(inline)]
pub use gridfuzz_core::{
    Campaign, Case, Comparison, CorpusError, Dice, Drawing, Edge, Failure, FailureKind, FastSolver,
    Grid, GridFunction, InvalidGrid, Judgement, Mistake, Opaque, Problem, Relation, Report,
    Returned, check, compare, fuzz_target, observe, shapes, test_alone,
};
