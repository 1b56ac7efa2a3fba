//! The loop that searches for a time, and learns on the way which sizes the slow function finishes.

use std::time::Duration;

use anyhow::Result;

use super::run::{Found, TestRun};
use super::search::search;
use crate::generate::bands::Bands;
use crate::generate::explorer::Explorer;
use crate::harness::{Limits, Tally, replay};
use crate::model::{Answer, Input};

/// A call is cheap here, and a function that varies shows that only on an input that comes again.
/// So a problem of very few inputs still has this many runs.
const REPEATS: u32 = 1_000;

/// A run that has seen only one answer looks for another this much longer, before it gives up.
const OVERTIME: Duration = Duration::from_secs(5);

impl TestRun {
    pub fn timed(&mut self) -> Result<Option<Found>> {
        let (stored, seed, time) = (self.stored.clone(), self.seed, self.time.unwrap_or_default());
        self.counting(move |session, tally| {
            let runner = &mut Limits::in_process();
            // Only benches/crates.sh builds it so, to compare the search with a plain stress script.
            let explorer = &mut Explorer::new(match cfg!(plain_stress) {
                true => Bands::uniform(&session.spec, seed),
                false => Bands::for_one_run(&session.spec, seed, Vec::new()),
            });
            explorer.repeats_left = REPEATS;
            let start_from = |input: &Input, answer: &Answer| explorer.start_from(input, answer);
            if let Some((finding, origin)) = replay(session, runner, &stored, tally, start_from)? {
                return Ok(Some((finding, Some(origin))));
            }
            // A test must not fail because its machine is busy, so it may run over its time.
            let must_vary = !session.spec.rules.has_one_answer;
            let goes_on = |elapsed, tally: &Tally| {
                let seeks_another = must_vary && tally.answers.commonest_share() == 1.0;
                elapsed < time
                    || !tally.has_enough_to_tell()
                    || seeks_another && elapsed < time.saturating_add(OVERTIME)
            };
            Ok(search(session, runner, explorer, time, tally, goes_on)?.map(|it| (it, None)))
        })
    }
}
