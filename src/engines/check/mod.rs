//! The engine behind `gridfuzz check`: a solver that may be slow, within a budget of time.
//!
//! First comes the `replay` of pasted inputs or stored cases.
//! For a built-in problem, whose costs are known, `search` takes the `plan` through a `queue` that
//! rations large inputs, and `slowness` sets the limits. For a described one, `blind` learns the
//! costs as it goes. Both run the solution through `trials`, where `cliff` tells slow from hung.
//! What fails goes to `confirm` and `diagnosis`, and `report` shows the `verdict`. A pass may go on
//! to `time_limit`, and `keep` stores a failure.

mod blind;
mod cliff;
mod confirm;
mod diagnosis;
mod keep;
mod plan;
mod queue;
mod replay;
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

pub(crate) use self::keep::keep;
use self::plan::Plan;
pub(crate) use self::replay::Replays;
pub(crate) use self::report::Summary;
pub(crate) use self::time_limit::TimeLimit;
pub(crate) use self::verdict::Verdict;
use super::trust;
use crate::corpus::Corpus;
use crate::harness::{Session, Setup};

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub seed: u64,
    pub time: Duration,
}

/// Runs the summary's replays, searches, and fills in the verdict. `progress` is told the fraction
/// that is done, and what is going on.
pub(crate) fn run(
    setup: &Setup,
    Options { seed, time }: Options,
    summary: &mut Summary,
    progress: impl Fn(f64, String) + Send + 'static,
) {
    watched(setup, summary, move |session, replays, compared| {
        let verdict = replays.run(session, time, &progress);
        *compared = replays.compared();
        if let Some(verdict) = verdict? {
            return Ok(verdict);
        }
        if session.rules.info().is_described() {
            return blind::run(session, seed, time, &progress, compared);
        }
        let plan = Plan::new(&session.rules, &Corpus::BUILT_IN.load(&*session.rules)?, seed);
        let verdict = search::run(session, plan, time, &progress, compared)?;
        // A stored case is then one of the grids, and is not to be counted twice.
        if matches!(&verdict, Verdict::Pass(pass) if pass.exhaustive) {
            *compared -= replays.compared();
        }
        Ok(verdict)
    });
}

/// Holds a solution to a time limit, if it has passed so far.
pub(crate) fn time(
    setup: &Setup,
    Options { seed, time }: Options,
    (settings, summary): (TimeLimit, &mut Summary),
    progress: impl Fn(f64, String) + Send + 'static,
) {
    let Verdict::Pass(pass) = &mut summary.verdict else { return };
    let pass = std::mem::take(&mut **pass);
    watched(setup, summary, move |session, replays, _| {
        time_limit::run(session, (seed, time), (&settings, replays), pass, &progress)
    });
}

/// The job notes how the replays went and counts the inputs that it compares, which holds even if
/// it ends in an error.
fn watched(
    setup: &Setup,
    summary: &mut Summary,
    job: impl FnOnce(&mut Session, &mut Replays, &mut u64) -> Result<Verdict> + Send + 'static,
) {
    let (mut replays, mut compared) = (std::mem::take(&mut summary.replays), summary.cases);
    let ended = setup.run(move |session| {
        // Starting up is no part of the time.
        session.reference.start()?;
        session.solver().start()?;
        let verdict = job(session, &mut replays, &mut compared);
        Ok((verdict.map_err(|error| trust::explained(session, error)), replays, compared))
    });
    let verdict = ended.and_then(|ended| ended.done()).and_then(|(verdict, replays, compared)| {
        (summary.replays, summary.cases) = (replays, compared);
        verdict
    });
    summary.verdict = verdict.unwrap_or_else(|error| Verdict::Error(format!("{error:#}")));
}
