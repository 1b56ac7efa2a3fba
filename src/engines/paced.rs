//! The engine behind [`compare`](crate::compare): Rust functions whose costs nobody knows, so that
//! inputs are timed and not counted. The examples and the corpus come first, then `Bands` of sizes.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use super::report::Report;
use super::trust;
use crate::corpus::Stored;
use crate::generate::bands::{Bands, HEAD_START};
use crate::harness::{Ended, Finding, Session, Setup, Tally};

/// Where functions are quick and grids small, the run ends after this many random inputs for each
/// second that it was given.
const INPUTS_PER_SECOND: f64 = 4_000.0;

/// A finding, and the corpus file that it came from.
type Found = Option<(Finding, Option<String>)>;

pub(crate) fn run(setup: &Setup, seed: u64, time: Duration) -> Result<Report> {
    let (stored, passed_over) = setup.corpus.load_and_sort_out(&*setup.rules)?;
    let ended = setup.run(move |session| {
        let mut tally = Tally::new(&*session.rules);
        let found = search(session, &stored, (seed, time), &mut tally);
        Ok((found.map_err(|error| trust::explained(session, error))?, Some(tally)))
    })?;
    let (found, tally) = match ended {
        Ended::Done(done) => done,
        Ended::Stalled(finding) => (Some((*finding, None)), None),
    };

    let mut failure = None;
    if let Some((finding, origin)) = found {
        failure = Some(setup.shrink_and_save(finding, origin.as_deref())?);
    } else if let Some(why) = tally.as_ref().and_then(Tally::why_worthless) {
        bail!("{why}");
    }
    let table = tally.as_ref().map(|tally| tally.table(&*setup.rules)).unwrap_or_default();
    Ok(Report {
        seed,
        checked: tally.as_ref().map_or(0, Tally::checked),
        failure,
        generated: 0,
        summary: format!("{}: seed {seed}\n{table}", setup.rules.info().name),
        notes: passed_over.iter().map(|case| format!("passed over {case}")).collect(),
        warning: tally.and_then(|tally| tally.shortfall(&*setup.rules)),
    })
}

fn search(
    session: &mut Session,
    stored: &[Stored],
    (seed, time): (u64, Duration),
    tally: &mut Tally,
) -> Result<Found> {
    if let Some(finding) = trust::try_examples(session)? {
        return Ok(Some((finding, None)));
    }
    for case in stored {
        if let Some(finding) = session.examine(&case.input, Some(case), tally)? {
            return Ok(Some((finding, Some(case.origin.clone()))));
        }
    }

    let rules = Arc::clone(&session.rules);
    let most = (INPUTS_PER_SECOND * time.as_secs_f64().max(1.0)) as u64;
    let mut bands = Bands::for_one_run(&*rules, seed, most);
    let (stopwatch, mut started) = (session.clock.stopwatch(), Duration::ZERO);
    loop {
        bands.reach = session.reference.reach();
        if started >= time && tally.has_enough_to_tell() || !bands.choose(started < HEAD_START) {
            return Ok(None);
        }
        if let Some(input) = bands.draw(&*rules) {
            let passed_over = tally.passed_over;
            if let Some(finding) = session.examine(&input, None, tally)? {
                return Ok(Some((finding, None)));
            }
            if tally.passed_over > passed_over {
                bands.note_rejection();
            } else {
                bands.offer(&input, true);
            }
        }
        let now = stopwatch.now();
        bands.charge(now - std::mem::replace(&mut started, now));
    }
}
