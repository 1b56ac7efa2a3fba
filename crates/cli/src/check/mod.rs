//! The engine behind `gridfuzz check`: a solution in a child process, which may be slow.
//!
//! First comes the `replay` of pasted inputs or stored cases, and then the timed search. Both go
//! through the `runner`, which limits each input by what `costs` know, and has `hang` tell slow from
//! hung. The `last_runs` settle what the search had no time for. What fails goes to `confirm` and
//! `diagnosis`, and `report` shows the `verdict`. A pass may go on to `time_limit`.

mod confirm;
mod costs;
mod diagnosis;
mod forecast;
mod hang;
mod last_runs;
mod replay;
mod report;
mod runner;
#[cfg(test)]
mod tests;
mod time_limit;
mod verdict;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Error, Result};

pub(crate) use self::replay::Replays;
pub(crate) use self::report::Summary;
pub(super) use self::runner::ChildRunner;
pub(crate) use self::time_limit::TimeLimit;
pub(crate) use self::verdict::Verdict;
use self::verdict::{Pass, Timed};
use gridfuzz_core::corpus::Corpus;
use gridfuzz_core::engines::search::search;
use gridfuzz_core::generate::bands::Bands;
use gridfuzz_core::generate::explorer::Explorer;
use gridfuzz_core::harness::{
    Inconclusive, Runner, Session, Setup, Tally, replay, with_smallest_input,
};
use gridfuzz_core::model::WarmRunsDiffer;
use gridfuzz_core::text::counted;

const AFTER_A_STOP: &str = "it may be hung or only slow; give the judge's limit with --time-limit, and \
    that decides";

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub seed: u64,
    pub time: Duration,
    pub time_limit: Option<Duration>,
    /// Whether to do no more than a plain stress script would: uniform inputs, and no shrinking.
    pub is_plain_stress: bool,
    pub has_warm_runs: bool,
}

/// Is told the fraction that is done, and what is going on.
pub(super) type OnStatus<'a> = &'a dyn Fn(f64, String);

/// Runs the summary's replays, searches, and fills in the verdict.
pub(crate) fn run(
    setup: &Setup,
    options: Options,
    summary: &mut Summary,
    progress: impl Fn(f64, String) + Send + 'static,
) {
    watched(setup, summary, move |session, Summary { replays, remarks, .. }, tally| {
        session.has_warm_runs = options.has_warm_runs;
        loop {
            let verdict = replay_and_search(session, options, replays, tally, &progress);
            session.run_warm(false);
            let Some(WarmRunsDiffer(how)) = verdict.as_ref().err().and_then(Error::downcast_ref)
            else {
                return verdict;
            };
            // The warm runs so far may have hidden a failure. Each program can end up here once.
            remarks.push(format!("{how}, so the check began again with a process for each input"));
            session.reference.forget();
            (session.has_warm_runs, *tally) = (false, Tally::new(&session.spec));
        }
    });
}

fn replay_and_search(
    session: &mut Session,
    options: Options,
    replays: &mut Replays,
    tally: &mut Tally,
    progress: OnStatus,
) -> Result<Verdict> {
    let mut runner = ChildRunner::new(session, options, progress);
    replays.run(session, &mut runner, tally)?;
    let mut has_finished = None;
    if runner.confirmed.is_none() && replays.skips_search {
        tally.stopped.extend(try_the_examples(session, &mut runner)?.stopped);
    }
    // One of the user's own inputs has had a generous allowance already.
    let mut stopped = tally.stopped.first().cloned();
    if runner.confirmed.is_none() && !replays.skips_search {
        has_finished = Some(search_for_failure(session, &mut runner, replays, tally)?);
        if runner.confirmed.is_none() && stopped.is_none() && !options.is_plain_stress {
            stopped = last_runs::run(session, &mut runner, tally)?;
        }
    }
    if let Some(confirmed) = runner.confirmed {
        return Ok(Verdict::Fail(Box::new(confirmed)));
    }
    let spec = &session.spec;
    let inconclusive = match (&stopped, options.time_limit) {
        (Some(stopped), None) => Some(Inconclusive::of_stop(stopped, AFTER_A_STOP)),
        _ if replays.skips_search => tally.unused_checker(spec),
        _ => tally.inconclusive(spec)?,
    };
    Ok(Verdict::Pass(Box::new(Pass {
        tally: tally.clone(),
        spec: Arc::clone(spec),
        inconclusive,
        has_finished,
        slowest: runner.slowest,
        stopped: stopped.map(|finding| Timed::new(&finding.input, finding.fault.time)),
        to_time: runner.slow,
        time_limit: None,
    })))
}

/// Tries the examples, and then searches. Says whether it has drawn all that it meant to. The runner keeps any
/// failure.
fn search_for_failure(
    session: &mut Session,
    runner: &mut ChildRunner,
    replays: &Replays,
    tally: &mut Tally,
) -> Result<bool> {
    let (spec, progress) = (Arc::clone(&session.spec), runner.progress);
    let Options { seed, time, is_plain_stress, .. } = runner.options;
    let stored = Corpus::BUILT_IN.load(&spec)?.into_iter().map(|case| case.input).collect();
    let explorer = &mut Explorer::new(match is_plain_stress {
        true => Bands::uniform(&spec, seed),
        false => Bands::for_one_run(&spec, seed, stored),
    });
    explorer.generator = spec.code.generator.as_ref().map(|make| make()).transpose()?;
    replays.passed().for_each(|case| explorer.start_from(&case.input, &case.answer));
    let goes_on = |elapsed: Duration, tally: &Tally| {
        progress(elapsed.div_duration_f64(time), counted(tally.compared, "input"));
        elapsed < time
    };
    if is_plain_stress
        || replay(session, runner, &[], tally, |it, answer| explorer.start_from(it, answer))?
            .is_none()
    {
        runner.start_searching(session);
        let finding = search(session, runner, explorer, time, tally, goes_on)?;
        // With no reference, only a known answer can show that the search has left state behind.
        if finding.is_none() && !spec.has_reference() {
            try_the_examples(session, runner)?;
        }
    }
    Ok(explorer.bands.has_finished())
}

/// They are counted apart from the inputs of the run. The runner keeps any failure.
fn try_the_examples(session: &mut Session, runner: &mut ChildRunner) -> Result<Tally> {
    let mut tally = Tally::new(&session.spec);
    if let Some((finding, origin)) = replay(session, runner, &[], &mut tally, |_, _| {})? {
        runner.confirm(session, &finding)?;
        runner.confirmed.iter_mut().for_each(|it| it.failure.note("from", &origin));
    }
    Ok(tally)
}

/// Holds a solution to a time limit, if it has passed so far.
pub(crate) fn time(
    setup: &Setup,
    options: Options,
    limit: TimeLimit,
    summary: &mut Summary,
    progress: impl Fn(f64, String) + Send + 'static,
) {
    let Verdict::Pass(pass) = &summary.verdict else { return };
    let pass = Pass::clone(pass);
    watched(setup, summary, move |session, Summary { replays, .. }, _| {
        time_limit::run(session, options, &limit, replays, pass, &progress)
    });
}

/// The job notes how the replays went, makes remarks and counts its inputs, which holds even if it ends
/// in an error.
fn watched(
    setup: &Setup,
    summary: &mut Summary,
    job: impl FnOnce(&mut Session, &mut Summary, &mut Tally) -> Result<Verdict> + Send + 'static,
) {
    let mut noted = Summary { replays: std::mem::take(&mut summary.replays), ..Summary::default() };
    let mut tally = Tally::new(&setup.spec);
    let ended = setup.run(move |session| {
        session.start()?;
        session.known_inputs = noted.replays.known_inputs();
        let verdict = job(session, &mut noted, &mut tally);
        Ok((verdict.map_err(|error| with_smallest_input(session, error)), noted, tally.compared))
    });
    let verdict = ended.and_then(|(verdict, noted, compared)| {
        summary.replays = noted.replays;
        summary.remarks.extend(noted.remarks);
        summary.cases += compared;
        verdict
    });
    summary.verdict = verdict.unwrap_or_else(|error| Verdict::Error(format!("{error:#}")));
}
