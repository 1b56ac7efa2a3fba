//! The engine behind [`compare`](crate::compare): a replay and a search, in this process.

#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;

use super::reference_errors::with_smallest_input;
use super::report::Report;
use super::search::{replay, search};
use crate::generate::bands::Bands;
use crate::generate::explorer::Explorer;
use crate::harness::{Limits, Session, Setup, Tally, as_finding};
use crate::model::Info;
use crate::text::printable;

/// A call is cheap here, and a function that varies shows that only on an input that comes again.
/// So a problem of very few inputs still has this many runs.
const REPEATS: u32 = 1_000;

pub(crate) fn run(setup: &Setup, seed: u64, time: Duration) -> Result<Report> {
    let rules = &*setup.rules;
    let (stored, passed_over) = setup.corpus.load_and_sort_out(rules)?;
    // It gives the first failure, and where its input is from if it was not generated.
    let find = move |session: &mut Session, tally: &mut Tally| {
        let runner = &mut Limits::in_process();
        let explorer = &mut Explorer::new(Bands::for_one_run(&*session.rules, seed, Vec::new()));
        explorer.repeats_left = REPEATS;
        let replayed =
            replay(session, runner, &stored, tally, |it, answer| explorer.start_from(it, answer));
        if let Some((finding, origin)) = replayed? {
            return Ok(Some((finding, Some(origin))));
        }
        // A test must not fail because its machine is busy, so it may run over its time.
        let goes_on = |elapsed, tally: &Tally| elapsed < time || !tally.has_enough_to_tell();
        Ok(search(session, runner, explorer, time, tally, goes_on)?.map(|it| (it, None)))
    };
    let ended = setup.run(move |session| {
        let mut tally = Tally::new(&*session.rules);
        Ok((find(session, &mut tally).map_err(|error| with_smallest_input(session, error))?, tally))
    });
    let (found, tally) = match ended {
        Ok(done) => done,
        Err(error) => (Some((as_finding(error)?, None)), Tally::new(rules)),
    };
    let (mut failure, mut warnings) = (None, Vec::new());
    if let Some((finding, origin)) = found {
        failure = Some(setup.shrink_and_save(finding, origin.as_deref())?);
    } else {
        tally.ensure_worth(rules, None)?;
        let Info { name, remarks, .. } = rules.info();
        let weakness = tally.weakness(true).map(|weakness| weakness.to_string());
        warnings
            .extend(weakness.iter().chain(remarks).map(|it| format!("{name}: {}", printable(it))));
        warnings.extend(tally.shortfall(rules));
        warnings.extend(
            tally.unjudged.iter().map(|it| {
                format!("{it} could not be judged, as the slow function does not finish")
            }),
        );
    }
    Ok(Report {
        seed,
        checked: tally.compared,
        failure,
        generated: 0,
        summary: format!("{}: seed {seed}\n{}", rules.info().name, tally.table(rules)),
        notes: passed_over.iter().map(|case| format!("passed over {case}")).collect(),
        warnings,
    })
}
