//! `--time-limit`: looking for an input on which a right solution is too slow.
//!
//! It goes through the sweep at full size, and does not climb on running times: that has never
//! beaten the sweep's slowest shape.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::confirm::confirm_and_shrink;
use super::verdict::{Confirmed, Pass, Timed, Timing, Verdict, WorstCase, ensure_enough};
use crate::generate::schedule::Size;
use crate::harness::{Checked, Failure, Fault, Finding, Kind, Reply, Session};
use crate::model::{Answer, Input};
use crate::text::counted;

/// To learn how long an input that is over the limit takes, it gets this many times the limit, but
/// no more than this on top.
const PATIENCE_RATIO: u32 = 10;
const MOST_PATIENCE: Duration = Duration::from_secs(20);
/// How often the range of sizes is halved. That comes within a few percent of the cells.
const BISECTIONS: usize = 7;
/// How long a reference gets to show that an answer is within its bound.
const VETTING: Duration = Duration::from_secs(1);

pub(crate) struct TimeLimit {
    pub limit: Duration,
    pub has_reference: bool,
    /// The start of the command that makes this problem's inputs.
    pub generating: String,
}

/// Adds to a pass, unless the solution fails.
pub(super) fn run(
    session: &mut Session,
    (seed, time): (u64, Duration),
    settings: &TimeLimit,
    pass: Pass,
    progress: &dyn Fn(f64, String),
) -> Result<Verdict> {
    let (rules, stopwatch) = (Arc::clone(&session.rules), session.clock.stopwatch());
    let (length, largest) = (rules.info().sweep_length as u64, rules.info().largest_area);
    let mut search = Search { session, settings, seed };
    let mut timing = Timing::new(settings.limit, settings.has_reference);
    let (mut seen, mut item) = (HashSet::new(), 0);
    while item < length && stopwatch.now() < time {
        progress(
            stopwatch.now().div_duration_f64(time),
            format!("{} timed", counted(timing.timed, "input")),
        );
        let input = search.swept(item, largest);
        if seen.insert(input.fingerprint())
            && let Some(expected) = search.expected(&input)?
            && let Some(confirmed) = search.time(item, (&input, &expected), &mut timing)?
        {
            return Ok(Verdict::Fail(Box::new(confirmed)));
        }
        item += 1;
    }
    timing.finished_sweep = item == length;
    if !timing.finished_sweep || timing.timed == 0 {
        ensure_enough(timing.timed, "known to be valid and timed", time)?;
    }
    Ok(Verdict::Pass(Box::new(Pass { time_limit: Some(timing), ..pass })))
}

struct Search<'a> {
    session: &'a mut Session,
    settings: &'a TimeLimit,
    seed: u64,
}

impl Search<'_> {
    fn swept(&self, item: u64, cells: usize) -> Input {
        Size::Near(cells).swept(&*self.session.rules, self.seed, item)
    }

    fn command(&self, item: u64, cells: usize) -> String {
        format!("{} --seed {} --sweep {item} --cells {cells}", self.settings.generating, self.seed)
    }

    fn worst_case(&self, item: u64, input: &Input, time: Duration) -> WorstCase {
        let rules = &*self.session.rules;
        WorstCase {
            timed: Timed::new(input, time),
            shape: rules.sweep_shape(item as usize),
            command: self.command(item, rules.info().largest_area),
            was_stopped: false,
        }
    }

    /// None unless the input is known to be valid. Another program is not asked for the answer.
    fn expected(&mut self, input: &Input) -> Result<Option<Answer>> {
        self.session.reference.limit = Duration::ZERO;
        let mut reply = self.session.reference.reply(input)?;
        if matches!(reply, Reply::Unvetted(_)) && self.settings.has_reference {
            self.session.reference.limit = VETTING;
            reply = self.session.reference.reply(input)?;
        }
        Ok(reply.expected().filter(|_| self.session.judges(input)).map(|expected| expected.answer))
    }

    fn time(
        &mut self,
        item: u64,
        (input, expected): (&Input, &Answer),
        timing: &mut Timing,
    ) -> Result<Option<Confirmed>> {
        let limit = self.settings.limit;
        let patience =
            limit.saturating_mul(PATIENCE_RATIO).min(limit.saturating_add(MOST_PATIENCE));
        let mut checked = self.session.check(input, expected, limit)?;
        // Only time and memory can be the machine's doing. A crash counts even if it comes once.
        let deserves_another_try = match &checked {
            Checked::Passed { time } => *time > limit,
            Checked::Failed(finding) => finding.fault.was_stopped(),
        };
        if deserves_another_try {
            self.session.solver().restart(false);
            checked = self.session.check(input, expected, patience)?;
        }
        let worst = match checked {
            Checked::Passed { time } => self.worst_case(item, input, time),
            Checked::Failed(finding) if finding.fault.kind == Kind::OutOfTime => {
                WorstCase { was_stopped: true, ..self.worst_case(item, input, patience) }
            }
            Checked::Failed(finding)
                if finding.fault.was_stopped() || finding.fault.kind == Kind::NotRun =>
            {
                timing.unfinished += 1;
                return Ok(None);
            }
            Checked::Failed(finding) => {
                return confirm_and_shrink(self.session, *finding, Vec::new(), patience);
            }
        };
        if worst.timed.seconds > limit.as_secs_f64() {
            return self.too_slow(item, worst, expected.clone()).map(Some);
        }
        timing.timed += 1;
        if timing.slowest.as_ref().is_none_or(|old| old.timed.seconds < worst.timed.seconds) {
            timing.slowest = Some(worst);
        }
        Ok(None)
    }

    /// The failure is on the same shape, at the smallest size found that is still over the limit.
    fn too_slow(&mut self, item: u64, worst: WorstCase, expected: Answer) -> Result<Confirmed> {
        let limit = self.settings.limit;
        let detail = format!("it takes more than the time limit of {} s", limit.as_secs_f64());
        let fault = Fault::new(self.session.solver().name(), Kind::TooSlow, detail);
        let mut smallest = Finding { input: worst.timed.input.clone(), expected, fault };
        let (mut within, mut over) = (0, self.session.rules.info().largest_area);
        for _ in 0..BISECTIONS {
            let cells = (within + over).div_ceil(2);
            let input = self.swept(item, cells);
            let Some(expected) = self.expected(&input)? else {
                within = cells;
                continue;
            };
            let time = match self.session.check(&input, &expected, limit)? {
                Checked::Passed { time } => time,
                Checked::Failed(finding) => finding.fault.time,
            };
            if time >= limit {
                (over, smallest.input, smallest.expected) = (cells, input, expected);
            } else {
                within = cells;
            }
        }
        let mut failure = Failure::new(&self.session.rules, smallest);
        failure.note("again", self.command(item, over));
        Ok(Confirmed { worst: Some(worst), ..Confirmed::new(failure) })
    }
}
