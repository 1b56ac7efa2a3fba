//! The engine behind [`compare`](crate::compare): a replay and a search, in this process.

#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;

use super::reference_errors::with_smallest_input;
use super::report::Report;
use super::search::{full_size_input, replay, search};
use crate::corpus::Stored;
use crate::generate::bands::Bands;
use crate::generate::explorer::Explorer;
use crate::harness::{
    Expected, Failure, Finding, Inconclusive, Limits, Session, Setup, Subject, Tally,
    ThreadedReference, as_finding,
};
use crate::model::{Answer, Info, Input, Kind, Rules};
use crate::text::printable;
use crate::timeouts;

/// A call is cheap here, and a function that varies shows that only on an input that comes again.
/// So a problem of very few inputs still has this many runs.
const REPEATS: u32 = 1_000;

/// A run that has seen only one answer looks for another this much longer, before it gives up.
const OVERTIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub struct Settings {
    pub seed: u64,
    pub time: Duration,
}

pub fn run(setup: &Setup, whole: Settings) -> Result<Report> {
    let (rules, mut settings) = (&*setup.rules, whole);
    let (stored, passed_over) = setup.corpus.load_and_sort_out(rules)?;
    let (mut searching, mut failures) = (setup.clone(), Vec::<Failure>::new());
    let mut tally = Tally::new(rules);
    loop {
        let failure = match (
            next_failure(&searching, &stored, &mut settings, &mut tally),
            failures.last_mut(),
        ) {
            (Ok(Some(failure)), _) => failure,
            (Ok(None), _) => break,
            (Err(error), None) => return Err(error),
            (Err(error), Some(last)) => {
                break last.note("warning", format_args!("the run ended early: {error:#}"));
            }
        };
        let fault = failure.finding().fault.clone();
        failures.push(failure);
        match &mut searching.known {
            Some(known) if !fault.is_final() => known.push(fault.identity()),
            _ => break,
        }
    }
    if failures.is_empty() && !cfg!(plain_stress) {
        let counted = tally.clone();
        let largest = setup.run(move |session| full_size_input(session, whole.seed, &counted))?;
        let inputs = tally.unjudged.iter().map(|case| case.input.clone()).chain(largest);
        let mut found =
            inputs.filter_map(|it| run_beyond_reach(setup, it, whole.time, &tally).transpose());
        failures.extend(found.next().transpose()?);
    }
    let warnings = if failures.is_empty() { warnings_of_pass(rules, &tally)? } else { Vec::new() };
    let (seed, mut failures) = (settings.seed, failures.into_iter());
    Ok(Report {
        seed,
        checked: tally.compared,
        failure: failures.next(),
        further_failures: failures.collect(),
        generated: 0,
        summary: format!("{}: seed {seed}\n{}", rules.info().name, tally.table(rules)),
        notes: passed_over.iter().map(|case| format!("passed over {case}")).collect(),
        warnings,
    })
}

/// One that is not known yet, shrunk and saved. The time for finding it is taken off the settings.
fn next_failure(
    setup: &Setup,
    stored: &[Stored],
    settings: &mut Settings,
    tally: &mut Tally,
) -> Result<Option<Failure>> {
    let (stopwatch, stored, now) = (setup.clock.stopwatch(), stored.to_vec(), *settings);
    let mut counting = tally.clone();
    let ended = setup.run(move |session| {
        let found = find(session, &stored, now, &mut counting);
        Ok((found.map_err(|error| with_smallest_input(session, error))?, counting))
    });
    settings.time = settings.time.saturating_sub(stopwatch.now());
    let found;
    (found, *tally) = match ended {
        Ok(done) => done,
        Err(error) => (Some((as_finding(error)?, None)), tally.clone()),
    };
    found.map(|(finding, origin)| setup.shrink_and_save(finding, origin.as_deref())).transpose()
}

/// The first failure, and where its input is from if it was not generated.
fn find(
    session: &mut Session,
    stored: &[Stored],
    Settings { seed, time }: Settings,
    tally: &mut Tally,
) -> Result<Option<(Finding, Option<String>)>> {
    let runner = &mut Limits::in_process();
    // Only benches/crates.sh builds it so, to compare the search with a plain stress script.
    let explorer = &mut Explorer::new(match cfg!(plain_stress) {
        true => Bands::uniform(&*session.rules, seed),
        false => Bands::for_one_run(&*session.rules, seed, Vec::new()),
    });
    explorer.repeats_left = REPEATS;
    let replayed =
        replay(session, runner, stored, tally, |it, answer| explorer.start_from(it, answer));
    if let Some((finding, origin)) = replayed? {
        return Ok(Some((finding, Some(origin))));
    }
    // A test must not fail because its machine is busy, so it may run over its time.
    let must_vary = !session.rules.has_one_answer();
    let goes_on = |elapsed, tally: &Tally| {
        let seeks_another = must_vary && tally.answers.commonest_share() == 1.0;
        elapsed < time
            || !tally.has_enough_to_tell()
            || seeks_another && elapsed < time.saturating_add(OVERTIME)
    };
    Ok(search(session, runner, explorer, time, tally, goes_on)?.map(|it| (it, None)))
}

/// Runs the function alone on an input that is too hard for the slow one. It gets a thread of its own, as
/// it may well be too slow for that too.
pub(super) fn run_beyond_reach(
    setup: &Setup,
    input: Input,
    time: Duration,
    tally: &Tally,
) -> Result<Option<Failure>> {
    let Some(function) = setup.unpaced.clone() else { return Ok(None) };
    let limit = timeouts::generous(&*setup.rules, &input, time.max(timeouts::CONFIRMING));
    let subject = Subject::Foreign(ThreadedReference::factory(function, limit));
    let (alone, expected) = (Setup { subject, ..setup.clone() }, Expected::of(&Answer::Unknown));
    match alone.find(move |session| Ok(session.check(&input, &expected, limit)?.finding()))? {
        Some(stopped) if stopped.fault.kind == Kind::OutOfTime => {
            let remedy = "lower the bounds to what it must finish, or give a test more time";
            Err(Inconclusive::of_stop(&stopped, remedy).into_error(&*setup.rules, tally))
        }
        found => found.map(|finding| alone.shrink_and_save(finding, None)).transpose(),
    }
}

/// The error is for a run that is inconclusive.
fn warnings_of_pass(rules: &dyn Rules, tally: &Tally) -> Result<Vec<String>> {
    tally.ensure_conclusive(rules)?;
    let Info { name, remarks, .. } = rules.info();
    let notes = tally.empty_note().into_iter().chain(remarks.clone());
    let mut warnings = Vec::from_iter(notes.map(|it| format!("{name}: {}", printable(it))));
    warnings.extend(tally.shortfall(rules));
    for Stored { origin, .. } in &tally.unjudged {
        warnings.push(format!(
            "{origin} was run but not compared, as the slow function does not finish"
        ));
    }
    Ok(warnings)
}
