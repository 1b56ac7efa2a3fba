//! The engine behind [`compare`](crate::compare): a replay and a search, in this process.

#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;

use super::reference_errors::with_smallest_input;
use super::report::Report;
use super::search::{replay, search};
use crate::corpus::Stored;
use crate::generate::bands::Bands;
use crate::generate::explorer::Explorer;
use crate::harness::{Failure, Finding, Limits, Session, Setup, Tally, as_finding};
use crate::model::{Info, Rules};
use crate::text::printable;

/// A call is cheap here, and a function that varies shows that only on an input that comes again.
/// So a problem of very few inputs still has this many runs.
const REPEATS: u32 = 1_000;

#[derive(Clone, Copy)]
pub struct Settings {
    pub seed: u64,
    pub time: Duration,
    /// Whether to draw only what a plain stress script would, for the benchmarks.
    pub is_plain_stress: bool,
}

pub fn run(setup: &Setup, mut settings: Settings) -> Result<Report> {
    let rules = &*setup.rules;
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
    Settings { seed, time, is_plain_stress }: Settings,
    tally: &mut Tally,
) -> Result<Option<(Finding, Option<String>)>> {
    let runner = &mut Limits::in_process();
    let explorer = &mut Explorer::new(match is_plain_stress {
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
    let goes_on = |elapsed, tally: &Tally| elapsed < time || !tally.has_enough_to_tell();
    Ok(search(session, runner, explorer, time, tally, goes_on)?.map(|it| (it, None)))
}

/// The error is for a pass that would show nothing.
fn warnings_of_pass(rules: &dyn Rules, tally: &Tally) -> Result<Vec<String>> {
    tally.ensure_worth(rules, None)?;
    let Info { name, remarks, .. } = rules.info();
    let weakness = tally.weakness(true).map(|weakness| weakness.to_string());
    let notes = weakness.into_iter().chain(tally.empty_note()).chain(remarks.clone());
    let mut warnings = Vec::from_iter(notes.map(|it| format!("{name}: {}", printable(it))));
    warnings.extend(tally.shortfall(rules));
    for case in &tally.unjudged {
        warnings.push(format!("{case} could not be judged, as the slow function does not finish"));
    }
    Ok(warnings)
}
