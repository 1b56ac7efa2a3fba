//! `--time-limit`: looking for an input on which a right solution is too slow.
//!
//! It times the user's own inputs, the sweep at full size, the examples, and what the search found slow.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::confirm::confirm_and_shrink;
use super::replay::{ReplayStatus, Replays};
use super::verdict::{Confirmed, Pass, Timed, Timing, Verdict, WorstCase};
use super::{OnStatus, Options};
use gridfuzz_core::corpus::Stored;
use gridfuzz_core::generate::schedule::Size;
use gridfuzz_core::harness::{
    Expected, FEWEST_INPUTS, Failure, Fault, Finding, Inconclusive, Session, Tried,
};
use gridfuzz_core::model::{Answer, Ask, Example, Input, Kind};
use gridfuzz_core::text::counted;
use gridfuzz_core::timeouts::{self, BOUNDED_ANSWER};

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
    let spec = Arc::clone(&session.spec);
    let length = if replays.are_all { 0 } else { spec.rules.sweep_length as u64 };
    let mut search = Search { session, settings, seed };
    let (seconds, answers_checked) = (settings.limit.as_secs_f64(), spec.has_reference());
    let mut timing = Timing { seconds, answers_checked, ..Timing::default() };
    for replay in &mut replays.list {
        let (Stored { origin, input, answer, .. }, timed) = (&replay.case, timing.timed);
        if let Some(confirmed) = search.time(Origin::Named(origin), input, answer, &mut timing)? {
            replay.status =
                ReplayStatus::Failed(Box::new(confirmed.failure.finding().fault.clone()));
            return Ok(Verdict::Fail(Box::new(confirmed)));
        }
        if timing.timed > timed && matches!(replay.status, ReplayStatus::Stopped(_)) {
            replay.status = ReplayStatus::Passed;
        }
    }
    let (stopwatch, mut item) = (search.session.clock.stopwatch(), 0);
    let mut seen: HashSet<u64> =
        replays.list.iter().map(|it| it.case.input.fingerprint()).collect();
    while item < length && stopwatch.now() < time {
        let done = stopwatch.now().div_duration_f64(time);
        progress(done, format!("{} timed", counted(timing.timed, "input")));
        let input = search.swept(item, spec.rules.most_cells());
        if seen.insert(input.fingerprint())
            && let Some(confirmed) =
                search.time(Origin::Sweep(item), &input, &Answer::Unknown, &mut timing)?
        {
            return Ok(Verdict::Fail(Box::new(confirmed)));
        }
        item += 1;
    }
    timing.finished_sweep = item == length;

    let mut named = Vec::new();
    for Example { input, answer, .. } in spec.rules.examples.iter().filter(|_| !replays.are_all) {
        named.push(("an example", input.clone(), answer.clone().unwrap_or(Answer::Unknown)));
    }
    for (input, answer) in std::mem::take(&mut pass.to_time) {
        if seen.insert(input.fingerprint()) {
            named.push(("an input of the search", input, answer));
        }
    }
    for (name, input, answer) in named {
        if let Some(confirmed) = search.time(Origin::Named(name), &input, &answer, &mut timing)? {
            return Ok(Verdict::Fail(Box::new(confirmed)));
        }
    }
    timing.loading = search.session.solver().loading_time().as_secs_f64();
    let fewest = if timing.finished_sweep { 1 } else { FEWEST_INPUTS };
    if !replays.are_all && timing.timed < fewest {
        let cause = format!("only {} could be timed", counted(timing.timed, "valid input"));
        pass.inconclusive.get_or_insert(Inconclusive::new(cause, "give it more time"));
    }
    Ok(Verdict::Pass(Box::new(Pass { time_limit: Some(timing), ..pass })))
}

#[derive(Clone, Copy)]
enum Origin<'a> {
    Sweep(u64),
    /// Any other input, by what a report calls it.
    Named(&'a str),
}

struct Search<'a> {
    session: &'a mut Session,
    settings: &'a TimeLimit,
    seed: u64,
}

impl Search<'_> {
    fn swept(&self, item: u64, cells: usize) -> Input {
        Size::Near(cells).swept(&self.session.spec, self.seed, item)
    }

    fn command(&self, item: u64, cells: usize) -> String {
        format!("{} --seed {} --sweep {item} --cells {cells}", self.settings.generating, self.seed)
    }

    fn worst_case(&self, origin: Origin, input: &Input, time: Duration) -> WorstCase {
        let spec = &self.session.spec;
        let (shape, command) = match origin {
            Origin::Sweep(item) => (
                spec.inputs.sweep_shape(item as usize),
                self.command(item, spec.rules.most_cells()),
            ),
            Origin::Named(name) => (name.into(), String::new()),
        };
        WorstCase {
            timed: Timed::new(input, time),
            args: input.clone(),
            shape,
            command,
            was_stopped: false,
        }
    }

    /// The build is another than the search has tested, so it is held to a `known` answer again.
    fn time(
        &mut self,
        origin: Origin,
        input: &Input,
        known: &Answer,
        timing: &mut Timing,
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
        let worst = match tried {
            Tried::Passed { time, .. } => self.worst_case(origin, input, time),
            Tried::Failed(finding) if finding.fault.kind == Kind::OutOfTime => {
                WorstCase { was_stopped: true, ..self.worst_case(origin, input, beyond) }
            }
            Tried::Failed(mut finding) => {
                finding.fault.timeout = beyond;
                let ask = if expected.is_unknown() { Ask::ValidityOnly } else { BOUNDED_ANSWER };
                return confirm_and_shrink(self.session, &finding, Vec::new(), ask);
            }
            Tried::Skipped(_) => {
                timing.unfinished += 1;
                return Ok(None);
            }
        };
        if worst.timed.seconds > limit.as_secs_f64() {
            return self.too_slow(origin, worst, expected.answer).map(Some);
        }
        timing.timed += 1;
        if timing.slowest.as_ref().is_none_or(|old| old.timed.seconds < worst.timed.seconds) {
            timing.slowest = Some(worst);
        }
        Ok(None)
    }

    /// In the sweep, the failure is on the same shape, at the smallest size found that is still over the limit.
    fn too_slow(
        &mut self,
        origin: Origin,
        worst: WorstCase,
        expected: Answer,
    ) -> Result<Confirmed> {
        let limit = self.settings.limit;
        let detail = format!("it takes more than the time limit of {} s", limit.as_secs_f64());
        let fault = Fault::new(self.session.solver().name(), Kind::TooSlow, detail);
        let mut smallest = Finding { input: worst.timed.input.clone(), expected, fault };
        self.session.weigh_doubts(&mut smallest);
        let Origin::Sweep(item) = origin else {
            let failure = Failure::new(&self.session.spec, smallest);
            return Ok(Confirmed { worst: Some(worst), ..Confirmed::new(failure) });
        };
        let (mut within, mut over) = (0, self.session.spec.rules.most_cells());
        for _ in 0..BISECTIONS {
            let cells = (within + over).div_ceil(2);
            let input = self.swept(item, cells);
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
