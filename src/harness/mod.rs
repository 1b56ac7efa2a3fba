//! Checking, shrinking and saving, written once for every problem, solver and engine.
//!
//! A `Setup` says what is tested, and runs a `Session` on each thread under the `watchdog`. The
//! session asks the `reference`, runs the solvers and has `judge` compare them. What fails goes to
//! `shrink` and becomes a `Failure`; what passes is offered to the `seeder`.

mod abandonable;
mod clock;
mod failure;
mod goal;
mod judge;
mod reference;
mod seeder;
mod session;
mod setup;
mod shrink;
mod tally;
#[cfg(test)]
mod tests;
mod watchdog;

pub(crate) use abandonable::Abandonable;
pub(crate) use clock::Clock;
pub use failure::Failure;
pub(crate) use failure::{add_rules, input_fields};
pub(crate) use goal::{Goal, KEPT_FOR_FAILURE, failure_case, new_case};
pub(crate) use judge::{Fault, Finding, Kind, judge};
pub(crate) use reference::{Expected, ReferenceFailure, Reply, VETTING};
pub(crate) use session::{Checked, NO_LIMIT, Session};
pub(crate) use setup::{Ended, Setup, Subject};
pub(crate) use shrink::{Budget, shrink};
pub(crate) use tally::{FEWEST_INPUTS, Tally};
pub(crate) use watchdog::{TICK, Watch, lock};
