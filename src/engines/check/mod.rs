//! The engine behind `gridfuzz check`: a solver that may be slow, within a budget of time.
//!
//! `search` takes the `plan` through a `queue` that rations large inputs, and `slowness` tells slow
//! from hung. What fails goes to `confirm` and `diagnosis`, and `report` shows the `verdict`.

mod confirm;
mod diagnosis;
mod plan;
mod queue;
mod report;
mod search;
mod slowness;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use report::Summary;
pub(crate) use search::{Options, run};
pub(crate) use verdict::Verdict;
