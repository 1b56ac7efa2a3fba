//! Checking, shrinking and saving, written once for every problem, solver and engine.
//!
//! A `Setup` says what is tested, and runs a `Session` on each thread under the `watchdog`. Every
//! input takes one `step`: the `reference` is asked, the solvers run, `judge` compares, and the
//! `tally` counts. What fails goes to `shrink` and becomes a `Failure`; what passes is offered to
//! the `seeder`.

mod answers;
mod clock;
mod failure;
mod goal;
mod judge;
mod pace;
mod reference;
mod repeats;
mod seeder;
mod session;
mod setup;
mod shrink;
mod step;
mod symmetry;
mod tally;
#[cfg(test)]
mod tests;
mod threaded;
mod watchdog;
mod weakness;

pub(crate) use clock::Clock;
pub use failure::Failure;
pub(crate) use failure::{add_rules, cannot_judge};
pub(crate) use goal::{Goal, failure_case, new_case};
pub(crate) use judge::{Fault, Finding, judge_mistake};
pub(crate) use pace::paced;
pub(crate) use reference::{Expected, ReferenceFailure, Reply, Skip, Source};
pub(crate) use session::{Session, Tried};
pub(crate) use setup::{Setup, Subject, as_finding};
pub(crate) use shrink::{Budget, Shrunk, shrink};
pub(crate) use step::{Limits, Runner};
pub(crate) use tally::{Tally, ensure_enough};
pub(crate) use threaded::ThreadedReference;
pub(crate) use watchdog::{Watch, lock};
pub(crate) use weakness::Weakness;
