//! The climb on the solution's time: the slowest inputs of each size are edited to make them slower.

use anyhow::Result;

use super::{OF_THE_SEARCH, Origin, TimingSearch};
use crate::check::verdict::Confirmed;
use gridfuzz_core::generate::bands::Turn;
use gridfuzz_core::generate::records::Measure;
use gridfuzz_core::model::{Answer, Input};

impl TimingSearch<'_> {
    /// Takes one step: on an input that the search found slow, an edit of one of the slowest, or a fresh one.
    pub(super) fn climb(
        &mut self,
        turn: Turn,
        slow: Option<(Input, Answer)>,
    ) -> Result<Option<Confirmed>> {
        let (stopwatch, timed) = (self.session.clock.stopwatch(), self.timing.timed);
        let shape = if slow.is_some() { OF_THE_SEARCH } else { "an input of the climb" };
        let drawn = slow.or_else(|| {
            let input = self.bands.draw(&self.session.spec)?;
            self.seen.insert(input.fingerprint()).then_some((input, Answer::Unknown))
        });
        let confirmed = drawn.map(|(input, answer)| self.time_and_rank(shape, &input, &answer));
        self.bands.note_use(turn, self.timing.timed > timed);
        self.bands.charge(turn, stopwatch.now());
        Ok(confirmed.transpose()?.flatten())
    }

    /// One stall of the machine must not make a leader, so an input that would be one runs twice.
    fn time_and_rank(
        &mut self,
        shape: &str,
        input: &Input,
        known: &Answer,
    ) -> Result<Option<Confirmed>> {
        let (timed, mut score) = (self.timing.timed, i128::MAX);
        for _ in 0..2 {
            self.timing.timed = timed;
            let confirmed = self.time(shape, Origin::Made, input, known)?;
            if confirmed.is_some() || self.timing.timed == timed {
                return Ok(confirmed);
            }
            self.quickest = self.quickest.min(self.last_run);
            // By the time alone, a climb would make for long numbers, which are only slow to read.
            let bytes = input.to_string().len() as i128;
            score = score.min((self.last_run - self.quickest).as_nanos() as i128 / bytes);
            if !self.bands.records.would_lead(Measure::Time, score, input) {
                return Ok(None);
            }
        }
        self.bands.records.add(Measure::Time, score, input, &Answer::Unknown);
        Ok(None)
    }
}
