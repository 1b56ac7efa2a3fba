//! `--time-limit`: looking for an input on which a right solution is too slow.
//!
//! It times the user's own inputs first. Then the sweep at full size takes turns with a climb on the time, at
//! every size. Last come the examples, and what the search found slow.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::confirm::confirm_and_shrink;
use super::replay::Replays;
use super::verdict::{Confirmed, Pass, Timed, Timing, Verdict};
use super::{OnStatus, Options};
use crate::check::Bands;
use gridfuzz_core::corpus::Stored;
use gridfuzz_core::generate::bands::Sizes;
use gridfuzz_core::generate::records::{Measure, Records};
use gridfuzz_core::generate::schedule::{Size, generator_seed};
use gridfuzz_core::harness::{
    Budget, Expected, FEWEST_INPUTS, Failure, Fault, Finding, Inconclusive, Session, Skip, Tried,
    shrink,
};
use gridfuzz_core::model::{Answer, Input, Kind};
use gridfuzz_core::text::counted;
use gridfuzz_core::timeouts::{self};

/// How often the range of sizes is halved. That comes within a few percent of the cells.
const BISECTIONS: usize = 7;
/// Shrinking gets this many times the limit, since each step that helps takes as long as that.
const SHRINKING_IN_LIMITS: u32 = 12;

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
    let mut search = Search {
        session,
        settings,
        seed,
        timing,
        slowest: Records::default(),
        quickest: Duration::MAX,
    };
    for replay in &mut replays.list {
        let (Stored { origin, input, answer, .. }, timed) = (&replay.case, search.timing.timed);
        if let Some(confirmed) = search.time(origin, Source::Given, input, answer)? {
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
    for (input, _) in &pass.to_time {
        search.slowest.add(
            Measure::Time,
            per_byte(settings.limit / 2, input),
            input,
            &Answer::Unknown,
        );
    }
    let stopwatch = search.session.clock.stopwatch();
    let mut climb = (!replays.are_all && !spec.is_closed() && !spec.rules.tiny_are_all)
        .then(|| Bands::for_timing(&spec, seed));
    let mut time_on_climb = Duration::ZERO;
    let length = if replays.are_all { 0 } else { spec.rules.sweep_length as u64 };
    // With no sweep, the generator's inputs are timed until the time is up.
    let generator = spec.code.generator.as_ref().filter(|_| spec.is_closed() && !replays.are_all);
    let (mut generator, mut items) = (generator.map(|make| make()).transpose()?, 0);
    while stopwatch.now() < time && (items < length || generator.is_some() || climb.is_some()) {
        progress(
            stopwatch.now().div_duration_f64(time),
            format!("{} timed", counted(search.timing.timed, "input")),
        );
        let started = stopwatch.now();
        let is_its_turn = items >= length || items > 0 && 2 * time_on_climb < started;
        if let Some(bands) = climb.as_mut().filter(|_| is_its_turn) {
            if let Some(confirmed) = search.climb(bands, &mut seen)? {
                return Ok(Verdict::Fail(Box::new(confirmed)));
            }
            time_on_climb += stopwatch.now() - started;
            continue;
        }
        let (shape, source, input) = match &mut generator {
            Some(generator) => (
                "an input of the generator".into(),
                Source::Made,
                generator(generator_seed(seed, items))?,
            ),
            None => (
                spec.inputs.sweep_shape(items as usize),
                Source::Sweep(items),
                Size::Near(spec.rules.most_cells()).swept(&spec, seed, items),
            ),
        };
        items += 1;
        if seen.insert(input.fingerprint())
            && let Some(confirmed) = search.time(&shape, source, &input, &Answer::Unknown)?
        {
            return Ok(Verdict::Fail(Box::new(confirmed)));
        }
    }

    let mut others = Vec::new();
    for example in spec.rules.examples.iter().filter(|_| !replays.are_all) {
        others.push((
            "an example",
            Source::Given,
            example.input.clone(),
            example.answer.clone().unwrap_or(Answer::Unknown),
        ));
    }
    for (input, answer) in pass.to_time.drain(..) {
        others.push(("an input of the search", Source::Made, input, answer));
    }
    for (shape, source, input, answer) in others {
        if let Some(confirmed) = search.time(shape, source, &input, &answer)? {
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

/// The score of a time. By the time alone, a climb would make for long numbers, which are only slow to read.
fn per_byte(time: Duration, input: &Input) -> i128 {
    time.as_nanos() as i128 / input.to_string().len() as i128
}

/// Where an input is from, which decides how a smaller one is found.
#[derive(Clone, Copy)]
enum Source {
    /// The user's own stays as it is.
    Given,
    /// This item of the sweep is made again at smaller sizes, so that `gen` can make those too.
    Sweep(u64),
    /// Any other is shrunk.
    Made,
}

struct Search<'a> {
    session: &'a mut Session,
    settings: &'a TimeLimit,
    seed: u64,
    timing: Timing,
    slowest: Records,
    /// The least that any run has taken.
    quickest: Duration,
}

impl Search<'_> {
    fn command(&self, item: u64, cells: usize) -> String {
        format!("{} --seed {} --sweep {item} --cells {cells}", self.settings.generating, self.seed)
    }

    /// Times a fresh input, or an edit of one of the slowest of its size.
    fn climb(&mut self, bands: &mut Bands, seen: &mut HashSet<u64>) -> Result<Option<Confirmed>> {
        let Some(turn) = bands.choose(Sizes::Any) else { return Ok(None) };
        let stopwatch = self.session.clock.stopwatch();
        bands.records = self.slowest.clone();
        let input = bands.draw(&self.session.spec).filter(|it| seen.insert(it.fingerprint()));
        let timed =
            input.map(|it| self.time("an input of the climb", Source::Made, &it, &Answer::Unknown));
        bands.charge(turn, stopwatch.now());
        Ok(timed.transpose()?.flatten())
    }

    /// The build is another than the search has tested, so it is held to a `known` answer again.
    fn time(
        &mut self,
        shape: &str,
        source: Source,
        input: &Input,
        known: &Answer,
    ) -> Result<Option<Confirmed>> {
        let expected = match known {
            Answer::Unknown => self.session.expect_if_valid(input)?,
            _ => Some(Expected::of(known)),
        };
        let Some(expected) = expected else { return Ok(None) };
        let (limit, beyond) = (self.settings.limit, timeouts::beyond(self.settings.limit));
        let stopwatch = self.session.clock.stopwatch();
        let mut tried = self.session.check(input, &expected, limit)?;
        let elapsed = stopwatch.now();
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
        if let Source::Sweep(item) = source {
            worst.command = self.command(item, self.session.spec.rules.most_cells());
        }
        if worst.seconds > limit.as_secs_f64() {
            return self.too_slow(source, worst, expected.answer).map(Some);
        }
        if !matches!(source, Source::Given) {
            self.rank(input, &expected, elapsed)?;
        }
        self.timing.timed += 1;
        if self.timing.slowest.as_ref().is_none_or(|old| old.seconds < worst.seconds) {
            self.timing.slowest = Some(worst);
        }
        Ok(None)
    }

    /// Enters an input for the record of its size, with its time beyond what any run takes. It goes by the wall
    /// clock, since on a busy machine a quick run may be over before it is waited for.
    fn rank(&mut self, input: &Input, expected: &Expected, time: Duration) -> Result<()> {
        self.quickest = self.quickest.min(time);
        let overhead = self.quickest;
        let score = |time: Duration| per_byte(time.saturating_sub(overhead), input);
        // One stall of the machine must not make a leader, so the quicker of two runs counts.
        if self.slowest.would_lead(Measure::Time, score(time), input) {
            let stopwatch = self.session.clock.stopwatch();
            self.session.check(input, expected, self.settings.limit)?;
            let again = stopwatch.now();

            self.slowest.add(Measure::Time, score(time.min(again)), input, &Answer::Unknown);
        }
        Ok(())
    }

    /// The failure is on the smallest input found that is still over the limit.
    fn too_slow(&mut self, source: Source, worst: Timed, expected: Answer) -> Result<Confirmed> {
        let (spec, limit) = (Arc::clone(&self.session.spec), self.settings.limit);
        let detail = format!("it takes more than the time limit of {} s", limit.as_secs_f64());
        let fault = Fault::new(self.session.solver().name(), Kind::TooSlow, detail);
        let (mut smallest, mut again) =
            (Finding { input: worst.input.clone(), expected, fault }, None);
        self.session.weigh_doubts(&mut smallest);
        match source {
            Source::Given => {}
            Source::Sweep(item) => {
                let (mut within, mut over) = (0, spec.rules.most_cells());
                for _ in 0..BISECTIONS {
                    let cells = (within + over).div_ceil(2);
                    let input = Size::Near(cells).swept(&spec, self.seed, item);
                    if self.takes_its_place(&input, &mut smallest)? {
                        over = cells
                    } else {
                        within = cells
                    }
                }
                again = Some(self.command(item, over));
            }
            Source::Made => {
                let budget =
                    Budget { overtime: limit.saturating_mul(SHRINKING_IN_LIMITS), ..Budget::NONE };
                let clock = self.session.clock.clone();
                shrink(&spec, worst.input.clone(), budget, &clock, &mut |it| {
                    self.takes_its_place(it, &mut smallest)
                })?;
            }
        }
        let mut failure = Failure::new(&spec, smallest);
        if let Some(command) = again {
            failure.note("again", command);
        }
        Ok(Confirmed { worst: Some(worst), ..Confirmed::new(failure) })
    }

    /// Whether the input is valid and too slow as well. If so, it becomes the finding's.
    fn takes_its_place(&mut self, input: &Input, finding: &mut Finding) -> Result<bool> {
        let Some(expected) = self.session.expect_if_valid(input)? else { return Ok(false) };
        let time = match self.session.check(input, &expected, self.settings.limit)? {
            Tried::Passed { time, .. } => time,
            Tried::Failed(finding) => finding.fault.time,
            Tried::Skipped(_) => Duration::ZERO,
        };
        if time >= self.settings.limit {
            (finding.input, finding.expected) = (input.clone(), expected.answer);
        }
        Ok(time >= self.settings.limit)
    }
}
