//! Checking, shrinking and saving, written once for every problem, solver and engine.
//!
//! A `Setup` says what is tested, and runs a `Session` on each thread under the `watchdog`. Known inputs
//! come first, by `replay`, and new ones stay within `reach`.
//!
//! Every input takes one `step`: the `reference` is asked, the solvers run, and `judge` compares. The
//! result is a `Tried`, which the `tally` counts. What passes may be saved by the `seeder`, or join the
//! `holders` of records. What fails goes to `confirm`, which makes a `Failure` of it with `shrink_finding`
//! and `saving`. A run that could not tell is `inconclusive`. `report` puts each outcome into words.

mod answers;
mod clock;
mod confirm;
mod failure;
mod goal;
mod holders;
mod inconclusive;
mod judge;
mod reach;
mod reference;
mod reference_errors;
mod replay;
mod report;
mod saving;
mod seeder;
mod session;
mod setup;
mod shrink;
mod shrink_finding;
mod step;
mod symmetry;
mod tally;
#[cfg(test)]
mod tests;
mod threaded;
mod tried;
mod watchdog;

pub use clock::Clock;
pub use failure::{Failure, FailureKind};
pub use goal::{Goal, new_case};
pub use holders::FinalRecord;
pub use inconclusive::Inconclusive;
pub use judge::{Fault, Finding, judge_mistake};
pub use reference_errors::{expected_of_example, with_smallest_input};
pub use replay::replay;
pub use report::cannot_judge;
pub use seeder::SaveNote;
pub use session::Session;
pub use setup::{Setup, Subject, as_finding};
pub use shrink::{Budget, Shrunk, shrink};
pub use step::{Limits, Runner};
pub use tally::{FEWEST_INPUTS, Tally};
pub use tried::{AnswerSource, Expected, Reply, Skip, Tried};

pub(crate) use reach::Paced;
pub(crate) use threaded::ThreadedReference;
pub(crate) use watchdog::Watch;
