//! The engine behind `gridfuzz check`: a solver that may be slow, within a budget of time.
//!
//! For a built-in problem, whose costs are known, `search` takes the `plan` through a `queue` that
//! rations large inputs, and `slowness` sets the limits. For a described one, `blind` learns the
//! costs as it goes. Both run the solution through `trials`, where `cliff` tells slow from hung.
//! What fails goes to `confirm` and `diagnosis`, and `report` shows the `verdict`. A pass may go on
//! to `time_limit`.

mod blind;
mod cliff;
mod confirm;
mod diagnosis;
mod plan;
mod queue;
mod report;
mod search;
mod slowness;
#[cfg(test)]
mod tests;
mod time_limit;
mod trials;
mod verdict;

use std::time::Duration;

use anyhow::Result;

use self::plan::Plan;
pub(crate) use self::report::Summary;
pub(crate) use self::time_limit::TimeLimit;
use self::verdict::Pass;
pub(crate) use self::verdict::Verdict;
use crate::harness::{Session, Setup};

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub seed: u64,
    pub time: Duration,
}

/// Gives the verdict, and how many inputs were compared. `progress` is told the fraction that is
/// done, and what is going on.
pub(crate) fn run(
    setup: &Setup,
    Options { seed, time }: Options,
    progress: impl Fn(f64, String) + Send + 'static,
) -> (Verdict, u64) {
    let corpus = setup.corpus.clone();
    watched(setup, move |session, compared| {
        if session.rules.info().is_described() {
            return blind::run(session, seed, time, &progress, compared);
        }
        let plan = Plan::new(&session.rules, &corpus.load(&*session.rules)?, seed);
        search::run(session, plan, time, &progress, compared)
    })
}

/// Holds a solution that has passed to a time limit.
pub(crate) fn time(
    setup: &Setup,
    Options { seed, time }: Options,
    (settings, pass): (TimeLimit, Pass),
    progress: impl Fn(f64, String) + Send + 'static,
) -> Verdict {
    watched(setup, move |session, _| {
        time_limit::run(session, (seed, time), &settings, pass, &progress)
    })
    .0
}

/// The search counts the inputs that it compares, which holds even if it ends in an error.
fn watched(
    setup: &Setup,
    search: impl FnOnce(&mut Session, &mut u64) -> Result<Verdict> + Send + 'static,
) -> (Verdict, u64) {
    let ended = setup.run(move |session| {
        // Starting up is no part of the time.
        session.reference.start()?;
        session.solver().start()?;
        let mut compared = 0;
        Ok((search(session, &mut compared), compared))
    });
    let (verdict, compared) =
        ended.and_then(|it| it.done()).unwrap_or_else(|error| (Err(error), 0));
    (verdict.unwrap_or_else(|error| Verdict::Error(format!("{error:#}"))), compared)
}
