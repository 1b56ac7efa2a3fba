//! The engine behind `gridfuzz check`: a solver that may be slow, within a budget of time.
//!
//! For a built-in problem, whose costs are known, `search` takes the `plan` through a `queue` that
//! rations large inputs, and `slowness` tells slow from hung. For a described one, `blind` learns
//! the costs as it goes. What fails goes to `confirm` and `diagnosis`, and `report` shows the
//! `verdict`.

mod blind;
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

use std::time::Duration;

use self::plan::Plan;
pub(crate) use self::report::Summary;
pub(crate) use self::verdict::Verdict;
use crate::harness::Setup;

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
    let ended = setup.run(move |session| {
        // Starting up is no part of the time.
        session.reference.start()?;
        session.solver().start()?;
        let mut compared = 0;
        let verdict = if session.rules.info().is_described() {
            blind::run(session, seed, time, &progress, &mut compared)
        } else {
            let plan = Plan::new(&session.rules, &corpus.load(&*session.rules)?, seed);
            search::run(session, plan, time, &progress, &mut compared)
        };
        Ok((verdict, compared))
    });
    let (verdict, compared) =
        ended.and_then(|it| it.done()).unwrap_or_else(|error| (Err(error), 0));
    (verdict.unwrap_or_else(|error| Verdict::Error(format!("{error:#}"))), compared)
}
