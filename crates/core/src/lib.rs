//! The harness behind `gridfuzz`, which knows no particular problem.
//!
//! Depend on `gridfuzz`, not on this crate. It exports the items listed at the top level here. The
//! modules are public only for the other crates of the workspace, and may change in any release.

pub mod corpus;
pub mod described;
pub mod engines;
pub mod generate;
pub mod harness;
pub mod model;
pub mod reader;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod text;
pub mod timeouts;
#[warn(missing_docs)]
pub mod typed;

pub use corpus::CorpusError;
pub use engines::report::Report;
pub use generate::shapes;
pub use harness::{Failure, FailureKind};
pub use model::{Dice, Grid, InvalidGrid, observe};
pub use text::drawing::Drawing;
pub use typed::campaign::{Campaign, check};
pub use typed::case::Case;
pub use typed::compare::{Comparison, compare, test_alone};
pub use typed::function::GridFunction;
pub use typed::problem::{Edge, FastSolver, Mistake, Problem, Relation};
pub use typed::returned::{Judgement, Opaque, Returned};
