//! `--time-limit`: looking for an input on which a right solution is too slow.
//!
//! It times the user's own inputs, the sweep at full size, the examples, and what the search found slow.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::confirm::confirm_and_shrink;
use super::replay::Replays;
use super::verdict::{Confirmed, Pass, Timed, Timing, Verdict};
use super::{OnStatus, Options};
use gridfuzz_core::corpus::Stored;
use gridfuzz_core::generate::schedule::{Size, generator_seed};
use gridfuzz_core::harness::{
    Expected, FEWEST_INPUTS, Failure, Fault, Finding, Inconclusive, Session, Skip, Tried,
};
use gridfuzz_core::model::{Answer, Input, Kind};
use gridfuzz_core::text::counted;
use gridfuzz_core::timeouts::{self};

/// How often the range of sizes is halved. That comes within a few percent of the cells.
const BISECTIONS: usize = 7;

pub(crate) struct TimeLimit {
    pub limit: Duration,
    /// The start of the command that makes this problem's inputs.
    pub generating: String,
}

/// Adds to a pass, unless the solution fails.
pub(super) fn run(
    session: &mut Session,
    Options { seed, time, .. }: Options,
    settings: &TimeLimit,
    replays: &mut Replays,
    mut pass: Pass,
    progress: OnStatus,
) -> Result<Verdict> {
    let (spec, timing) = (
        Arc::clone(&session.spec),
        Timing { seconds: settings.limit.as_secs_f64(), ..Timing::default() },
    );
    let mut search = Search { session, settings, seed, timing };
    for replay in &mut replays.list {
        let (Stored { origin, input, answer, .. }, timed) = (&replay.case, search.timing.timed);
        if let Some(confirmed) = search.time(origin, None, input, answer)? {
            replay.status = Tried::Failed(Box::new(confirmed.failure.finding().clone()));
            return Ok(Verdict::Fail(Box::new(confirmed)));
        }
        if search.timing.timed > timed && matches!(replay.status, Tried::Skipped(Skip::Slow(_))) {
            replay.status = Tried::Passed { expected: Expected::of(answer), time: Duration::ZERO };
        }
    }
    let mut seen =
        HashSet::<u64>::from_iter(replays.list.iter().map(|it| it.case.input.fingerprint()));
    pass.to_time.retain(|(input, _)| !seen.contains(&input.fingerprint()));
    let stopwatch = search.session.clock.stopwatch();
    let length = if replays.are_all { 0 } else { spec.rules.sweep_length as u64 };
    // With no sweep, the generator's inputs are timed until the time is up.
    let generator = spec.code.generator.as_ref().filter(|_| spec.is_closed() && !replays.are_all);
    let (mut generator, mut items) = (generator.map(|make| make()).transpose()?, 0);
    while stopwatch.now() < time && (items < length || generator.is_some()) {
        progress(
            stopwatch.now().div_duration_f64(time),
            format!("{} timed", counted(search.timing.timed, "input")),
        );
        let (shape, item, input) = match &mut generator {
            Some(generator) => {
                ("an input of the generator".into(), None, generator(generator_seed(seed, items))?)
            }
            None => (
                spec.inputs.sweep_shape(items as usize),
                Some(items),
                Size::Near(spec.rules.most_cells()).swept(&spec, seed, items),
            ),
        };
        items += 1;
        if seen.insert(input.fingerprint())
            && let Some(confirmed) = search.time(&shape, item, &input, &Answer::Unknown)?
        {
            return Ok(Verdict::Fail(Box::new(confirmed)));
        }
    }

    let mut others = Vec::new();
    for example in spec.rules.examples.iter().filter(|_| !replays.are_all) {
        others.push((
            "an example",
            example.input.clone(),
            example.answer.clone().unwrap_or(Answer::Unknown),
        ));
    }
    for (input, answer) in pass.to_time.drain(..) {
        others.push(("an input of the search", input, answer));
    }
    for (shape, input, answer) in others {
        if let Some(confirmed) = search.time(shape, None, &input, &answer)? {
            return Ok(Verdict::Fail(Box::new(confirmed)));
        }
    }
    let loading = search.session.solver().loading_time().as_secs_f64();
    let timing = Timing { finished_sweep: items >= length, loading, ..search.timing };
    if !replays.are_all && timing.timed < if timing.finished_sweep { 1 } else { FEWEST_INPUTS } {
        let cause = format!("only {} could be timed", counted(timing.timed, "valid input"));
        pass.inconclusive.get_or_insert(Inconclusive::new(cause, "give it more time"));
    }
    Ok(Verdict::Pass(Box::new(Pass { time_limit: Some(timing), ..pass })))
}

struct Search<'a> {
    session: &'a mut Session,
    settings: &'a TimeLimit,
    seed: u64,
    timing: Timing,
}

impl Search<'_> {
    fn command(&self, item: u64, cells: usize) -> String {
        format!("{} --seed {} --sweep {item} --cells {cells}", self.settings.generating, self.seed)
    }

    /// The build is another than the search has tested, so it is held to a `known` answer again. `item` is
    /// the place of the input in the sweep.
    fn time(
        &mut self,
        shape: &str,
        item: Option<u64>,
        input: &Input,
        known: &Answer,
    ) -> Result<Option<Confirmed>> {
        let expected = match known {
            Answer::Unknown => self.session.expect_if_valid(input)?,
            _ => Some(Expected::of(known)),
        };
        let Some(expected) = expected else { return Ok(None) };
        let (limit, beyond) = (self.settings.limit, timeouts::beyond(self.settings.limit));
        let mut tried = self.session.check(input, &expected, limit)?;
        // Only time and memory can be the machine's doing. A crash counts even if it comes once.
        let deserves_another_try = match &tried {
            Tried::Passed { time, .. } => *time > limit,
            Tried::Failed(finding) => finding.fault.kind.is_limit(),
            Tried::Skipped(_) => false,
        };
        if deserves_another_try {
            self.session.solver().restart(false);
            tried = self.session.check(input, &expected, beyond)?;
        }
        let mut worst = match tried {
            Tried::Passed { time, .. } => Timed::new(input, time),
            Tried::Failed(finding) if finding.fault.kind == Kind::OutOfTime => {
                Timed { was_stopped: true, ..Timed::new(input, beyond) }
            }
            Tried::Failed(mut finding) => {
                finding.fault.timeout = beyond;
                return confirm_and_shrink(self.session, &finding);
            }
            Tried::Skipped(_) => {
                self.timing.unfinished += 1;
                return Ok(None);
            }
        };
        worst.shape = shape.into();
        worst.command = item
            .map(|it| self.command(it, self.session.spec.rules.most_cells()))
            .unwrap_or_default();
        if worst.seconds > limit.as_secs_f64() {
            return self.too_slow(item, worst, expected.answer).map(Some);
        }
        self.timing.timed += 1;
        if self.timing.slowest.as_ref().is_none_or(|old| old.seconds < worst.seconds) {
            self.timing.slowest = Some(worst);
        }
        Ok(None)
    }

    /// In the sweep, the failure is on the same shape, at the smallest size found that is still over the limit.
    fn too_slow(&mut self, item: Option<u64>, worst: Timed, expected: Answer) -> Result<Confirmed> {
        let limit = self.settings.limit;
        let detail = format!("it takes more than the time limit of {} s", limit.as_secs_f64());
        let fault = Fault::new(self.session.solver().name(), Kind::TooSlow, detail);
        let mut smallest = Finding { input: worst.input.clone(), expected, fault };
        self.session.weigh_doubts(&mut smallest);
        let Some(item) = item else {
            let failure = Failure::new(&self.session.spec, smallest);
            return Ok(Confirmed { worst: Some(worst), ..Confirmed::new(failure) });
        };
        let (mut within, mut over) = (0, self.session.spec.rules.most_cells());
        for _ in 0..BISECTIONS {
            let cells = (within + over).div_ceil(2);
            let input = Size::Near(cells).swept(&self.session.spec, self.seed, item);
            let expected = self.session.expect_if_valid(&input)?;
            let tried = expected.map(|it| self.session.check(&input, &it, limit));
            let (time, expected) = match tried.transpose()? {
                Some(Tried::Passed { time, expected }) => (time, expected.answer),
                Some(Tried::Failed(finding)) => (finding.fault.time, finding.expected),
                _ => (Duration::ZERO, Answer::Unknown),
            };
            if time >= limit {
                (over, smallest.input, smallest.expected) = (cells, input, expected);
            } else {
                within = cells;
            }
        }
        let mut failure = Failure::new(&self.session.spec, smallest);
        failure.note("again", self.command(item, over));
        Ok(Confirmed { worst: Some(worst), ..Confirmed::new(failure) })
    }
}
