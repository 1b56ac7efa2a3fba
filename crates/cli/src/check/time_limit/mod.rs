//! `--time-limit`: looking for an input on which a right solution is too slow.
//!
//! It times the user's own inputs first. Then the sweep at full size takes turns with a climb on the time, at
//! every size. That starts with what the search found slow. Last come the examples.

mod climb;
mod too_slow;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::confirm::confirm_and_shrink;
use super::replay::Replays;
use super::verdict::{Confirmed, Pass, Timed, Timing, Verdict};
use super::{OnStatus, Options};
use gridfuzz_core::corpus::Stored;
use gridfuzz_core::generate::bands::{Bands, Sizes};
use gridfuzz_core::generate::schedule::{Size, generator_seed};
use gridfuzz_core::harness::{Expected, FEWEST_INPUTS, Inconclusive, Session, Skip, Tried};
use gridfuzz_core::model::{Answer, Input, Kind};
use gridfuzz_core::text::counted;
use gridfuzz_core::timeouts;

const OF_THE_SEARCH: &str = "an input of the search";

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
    let spec = Arc::clone(&session.spec);
    let mut search = TimingSearch {
        session,
        settings,
        seed,
        timing: Timing { seconds: settings.limit.as_secs_f64(), ..Timing::default() },
        bands: Bands::for_timing(&spec, seed),
        seen: HashSet::new(),
        last_run: Duration::ZERO,
        quickest: Duration::MAX,
    };
    let mut untimed = replays.list.iter_mut();
    while let Some(replay) = untimed.next() {
        let (Stored { origin, input, answer, .. }, timed) = (&replay.case, search.timing.timed);
        if let Some(confirmed) = search.time(origin, Origin::Given, input, answer)? {
            replay.status = Tried::Failed(Box::new(confirmed.failure.finding().clone()));
            untimed.for_each(|it| it.status = Tried::Skipped(Skip::Spared));
            return Ok(Verdict::Fail(Box::new(confirmed)));
        }
        if search.timing.timed > timed && matches!(replay.status, Tried::Skipped(Skip::Slow(_))) {
            replay.status = Tried::Passed { expected: Expected::of(answer), time: Duration::ZERO };
        }
    }
    search.seen.extend(replays.list.iter().map(|it| it.case.input.fingerprint()));
    pass.to_time.retain(|(input, _)| !search.seen.contains(&input.fingerprint()));
    let stopwatch = search.session.clock.stopwatch();
    let mut can_climb = !replays.skips_search && !spec.is_closed();
    let (mut climbed, mut time_on_climb) = (0, Duration::ZERO);
    let length = if replays.skips_search { 0 } else { spec.rules.sweep_length as u64 };
    // With no sweep, the generator's inputs are timed until the time is up.
    let generator =
        spec.code.generator.as_ref().filter(|_| spec.is_closed() && !replays.skips_search);
    let (mut generator, mut items) = (generator.map(|make| make()).transpose()?, 0);
    while stopwatch.now() < time && (items < length || generator.is_some() || can_climb) {
        progress(
            stopwatch.now().div_duration_f64(time),
            format!("{} timed", counted(search.timing.timed, "input")),
        );
        let started = stopwatch.now();
        // The first shapes are the heaviest, and a pass needs them.
        let is_its_turn = items >= length
            || search.timing.timed - climbed >= FEWEST_INPUTS && 2 * time_on_climb < started;
        if can_climb && is_its_turn {
            let (turn, timed) = (search.bands.choose(Sizes::Any), search.timing.timed);
            can_climb = turn.is_some();
            if let Some(turn) = turn
                && let Some(confirmed) = search.climb(turn, pass.to_time.pop())?
            {
                return Ok(Verdict::Fail(Box::new(confirmed)));
            }
            climbed += search.timing.timed - timed;
            time_on_climb += stopwatch.now() - started;
            continue;
        }
        let (shape, origin, input) = match &mut generator {
            Some(generator) => (
                "an input of the generator".into(),
                Origin::Made,
                generator(generator_seed(seed, items))?,
            ),
            None => (
                spec.inputs.sweep_shape(items as usize),
                Origin::Sweep(items),
                Size::Near(spec.rules.most_cells()).swept(&spec, seed, items),
            ),
        };
        items += 1;
        if search.seen.insert(input.fingerprint())
            && let Some(confirmed) = search.time(&shape, origin, &input, &Answer::Unknown)?
        {
            return Ok(Verdict::Fail(Box::new(confirmed)));
        }
    }

    for example in spec.rules.examples.iter().filter(|_| !replays.skips_search) {
        let answer = example.answer.as_ref().unwrap_or(&Answer::Unknown);
        if let Some(confirmed) = search.time("an example", Origin::Given, &example.input, answer)? {
            return Ok(Verdict::Fail(Box::new(confirmed)));
        }
    }
    for (input, answer) in pass.to_time.drain(..) {
        if let Some(confirmed) = search.time(OF_THE_SEARCH, Origin::Made, &input, &answer)? {
            return Ok(Verdict::Fail(Box::new(confirmed)));
        }
    }
    let loading = search.session.solver().loading_time().as_secs_f64();
    let timing = Timing { finished_sweep: items >= length, loading, ..search.timing };
    let timed = timing.timed - climbed;
    if !replays.skips_search && timed < if timing.finished_sweep { 1 } else { FEWEST_INPUTS } {
        let cause = format!("only {} could be timed", counted(timed, "valid input"));
        pass.inconclusive.get_or_insert(Inconclusive::new(cause, "give it more time"));
    }
    Ok(Verdict::Pass(Box::new(Pass { time_limit: Some(timing), ..pass })))
}

/// Where an input is from, which decides how a smaller one is found.
#[derive(Clone, Copy)]
enum Origin {
    /// The user's own stays as it is.
    Given,
    /// This item of the sweep is made again at smaller sizes, so that `gen` can make those too.
    Sweep(u64),
    /// Any other is shrunk.
    Made,
}

struct TimingSearch<'a> {
    session: &'a mut Session,
    settings: &'a TimeLimit,
    seed: u64,
    timing: Timing,
    /// They draw the inputs of the climb, and have its records.
    bands: Bands,
    /// The fingerprints of the inputs so far.
    seen: HashSet<u64>,
    /// What the last run took, and the least that any has. They go by the wall clock, since on a busy machine a
    /// quick run may be over before it is waited for.
    last_run: Duration,
    quickest: Duration,
}

impl TimingSearch<'_> {
    fn command(&self, item: u64, cells: usize) -> String {
        format!("{} --seed {} --sweep {item} --cells {cells}", self.settings.generating, self.seed)
    }

    /// The build is another than the search has tested, so it is held to a `known` answer again.
    fn time(
        &mut self,
        shape: &str,
        origin: Origin,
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
        self.last_run = stopwatch.now();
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
        if let Origin::Sweep(item) = origin {
            worst.command = self.command(item, self.session.spec.rules.most_cells());
        }
        if worst.seconds > limit.as_secs_f64() {
            return self.too_slow(origin, worst, expected.answer).map(Some);
        }
        self.timing.timed += 1;
        if self.timing.slowest.as_ref().is_none_or(|old| old.seconds < worst.seconds) {
            self.timing.slowest = Some(worst);
        }
        Ok(None)
    }
}
