//! The replay of known inputs, and the timed search for new ones.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::reference_errors::expected_of_example;
use crate::corpus::Stored;
use crate::generate::bands::Bands;
use crate::harness::{Finding, Runner, Session, Skip, Tally, Tried};

/// Small inputs have the start to themselves, since most bugs show on them: this long, and for a
/// program that is slow to start, until this many have been compared.
const HEAD_START: Duration = Duration::from_secs(1);
const HEAD_START_INPUTS: u64 = 150;
/// But never for more than one part in this many of the search.
const HEAD_START_SHARE: u32 = 4;

/// Runs the description's examples and then `cases`, up to the first failure. Gives that, and where
/// its input is from.
pub(super) fn replay(
    session: &mut Session,
    runner: &mut dyn Runner,
    cases: &[Stored],
    tally: &mut Tally,
) -> Result<Option<(Finding, String)>> {
    let rules = Arc::clone(&session.rules);
    for example in &rules.info().examples {
        let Some(expected) = expected_of_example(session, example)? else { continue };
        let tried = runner.run(session, &example.input, &expected)?;
        tally.record(&*rules, &example.input, &tried);
        if let Some(finding) = tried.finding() {
            return Ok(Some((finding, format!("the example at line {}", example.line))));
        }
    }
    for case in cases {
        match session.examine(runner, &case.input, Some(case), tally)? {
            Tried::Failed(finding) => return Ok(Some((*finding, case.origin.clone()))),
            Tried::Skipped(Skip::TooHard(_) | Skip::UnknownValidity(_)) => {
                tally.unjudged.push(case.origin.clone())
            }
            _ => {}
        }
    }
    Ok(None)
}

/// Tries what `bands` draw, until an input fails or they end. `time` is what the search is meant to
/// take, but `goes_on` decides, given the time so far.
pub(super) fn search(
    session: &mut Session,
    runner: &mut dyn Runner,
    bands: &mut Bands,
    time: Duration,
    tally: &mut Tally,
    goes_on: impl Fn(Duration, &Tally) -> bool,
) -> Result<Option<Finding>> {
    let (rules, stopwatch) = (Arc::clone(&session.rules), session.clock.stopwatch());
    let (mut elapsed, compared_before) = (Duration::ZERO, tally.compared);
    while goes_on(elapsed, tally) {
        let is_early = elapsed < HEAD_START || tally.compared - compared_before < HEAD_START_INPUTS;
        bands.reach = session.reference.reach();
        if !bands.choose(is_early && elapsed < time / HEAD_START_SHARE) {
            break;
        }
        if let Some(input) = bands.draw(&*rules) {
            match session.examine(runner, &input, None, tally)? {
                Tried::Failed(finding) => return Ok(Some(*finding)),
                Tried::Passed { expected, .. } if !expected.is_unknown() => {
                    bands.offer(&input, tally.answers.record(&input, &expected.answer));
                }
                Tried::Skipped(Skip::Invalid(_)) => bands.note_rejection(),
                _ => {}
            }
        }
        let now = stopwatch.now();
        bands.charge(now - elapsed);
        elapsed = now;
    }
    Ok(None)
}
