//! Checking, shrinking and saving, written once for every problem, solver and engine.
//!
//! A `Setup` says what is tested, and runs a `Session` on each thread under the `watchdog`. Every
//! input takes one `step`: the `reference` is asked, the solvers run, `judge` compares, and the
//! `tally` counts. What fails goes to `shrink` and the search for a `smaller` one, and becomes a `Failure` for
//! `saving`. What passes is offered to the `seeder`, and may join the `holders` of records. Known inputs come
//! first, by `replay`, and new ones stay within `reach`. A run that could not tell is `inconclusive`.
//! `report` puts each of these outcomes into words.

mod answers;
mod clock;
mod failure;
mod goal;
mod holders;
mod inconclusive;
mod judge;
mod reach;
mod reference;
mod reference_errors;
mod repeats;
mod replay;
mod report;
mod saving;
mod seeder;
mod session;
mod setup;
mod shrink;
mod smaller;
mod step;
mod symmetry;
mod tally;
#[cfg(test)]
mod tests;
mod threaded;
mod watchdog;

pub use clock::Clock;
pub use failure::{Failure, FailureKind};
pub use goal::{Goal, new_case};
pub use holders::FinalRecord;
pub use inconclusive::Inconclusive;
pub use judge::{Fault, Finding, judge_mistake};
pub use reference::{AnswerSource, Expected, Reply, Skip};
pub use reference_errors::{expected_of_example, with_smallest_input};
pub use replay::replay;
pub use report::cannot_judge;
pub use seeder::Find;
pub use session::{Session, Tried};
pub use setup::{Setup, Subject, as_finding};
pub use shrink::{Budget, Shrunk, shrink};
pub use step::{Limits, Runner};
pub use tally::{FEWEST_INPUTS, Tally};
pub use watchdog::lock;

pub(crate) use reach::Paced;
pub(crate) use threaded::ThreadedReference;
pub(crate) use watchdog::Watch;
