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

// What only the command line uses is checked for use when that is built.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// `problems` knows this crate by name. fuzz/harness/Cargo.toml says why, and sets `harness-only`.
extern crate self as gridfuzz;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod corpus;
mod described;
mod engines;
#[cfg(all(feature = "cli", unix))]
mod external;
mod generate;
mod harness;
mod model;
#[cfg(not(feature = "harness-only"))]
mod problems;
mod reader;
#[cfg(test)]
mod testing;
mod text;
mod timeouts;
mod typed;

pub use corpus::CorpusError;
pub use generate::shapes;
pub use harness::Failure;
pub use model::{Dice, Grid, InvalidGrid};
pub use text::drawing::Drawing;
pub use typed::case::Case;
pub use typed::problem::{Edge, FastSolver, Mistake, Problem, Relation};
// What this crate's own fuzz targets bring along, or have no use for.
#[cfg(not(feature = "harness-only"))]
pub use {
    engines::report::Report,
    problems::forest::{self, Forest},
    problems::matrix::{self, Matrix},
    problems::snakes::{self, Snakes},
    problems::stones::{self, Stones},
    typed::campaign::{Campaign, check},
    typed::compare::{Comparison, compare, test_alone},
    typed::function::GridFunction,
    typed::returned::{Opaque, Returned},
};
// Public only for the macro and the fuzz targets of text, as `cli` is for the binary.
#[doc(hidden)]
pub use described::assert_keeps_its_rules;
#[doc(hidden)]
pub use typed::{adapter::assert_reads_back, fuzzing};

/// What the built-in problems and the benchmarks use beyond the API.
#[doc(hidden)]
pub mod support {
    pub use crate::generate::paths::*;
    pub use crate::model::catch;
    pub use crate::text::{Ink, clipped, counted, drawing::Cell};
}
