//! From an input that went wrong to a failure: confirmed in a fresh process, and shrunk.

use std::time::Duration;

use anyhow::Result;

use super::diagnosis::diagnose;
use super::verdict::Confirmed;
use gridfuzz_core::generate::schedule::MODEST;
use gridfuzz_core::harness::{Budget, Expected, Failure, Finding, Limits, Session, Shrunk};
use gridfuzz_core::model::{Answer, Ask, How, Input, Kind, Outcome};
use gridfuzz_core::text::glimpse;
use gridfuzz_core::timeouts::{self, CONFIRMING};

/// A call to another process costs about as much as this many visits to cells.
const CALL: u64 = 2_000;
/// Enough for a bug with a small witness.
const FIRST_PASS: Budget =
    Budget { cost: 8_000_000, overhead: CALL, time: Some(Duration::from_secs(1)), ..Budget::FULL };
/// Only edits, until none helps. It takes this long only for a large input, or a slow program.
const TO_THE_END: Budget =
    Budget { overhead: CALL, overtime: Duration::from_secs(20), ..Budget::NONE };
const THOROUGH: Budget =
    Budget { cost: 200_000_000, time: Some(Duration::from_secs(6)), ..TO_THE_END };
/// Where grids reach a million cells, only time can bound the work.
const THOROUGH_BY_TIME: Budget =
    Budget { cost: 20 * THOROUGH.cost, time: Some(Duration::from_secs(10)), ..THOROUGH };
/// A hang has had seconds already, and must be confirmed yet.
const THOROUGH_FOR_HANGS: Budget =
    Budget { time: Some(Duration::from_secs(2)), overtime: Duration::from_secs(5), ..THOROUGH };
/// For the search among smaller sizes. Most of its gains come within this time.
const SEARCHING_SMALLER: Budget = Budget { time: Some(Duration::from_secs(2)), ..THOROUGH };
/// A grid of this many cells can be taken in at a glance, so no better shape is looked for.
const LEGIBLE_CELLS: usize = 25;
/// If `FIRST_PASS` made fewer tries than this, a grid is legible only up to `HARDLY_SHRUNK_CELLS`.
const FEW_TRIES: u64 = 40;
const HARDLY_SHRUNK_CELLS: usize = 9;

/// A failure must come this many times after the same inputs, or it may just come at random.
const REPLAYS: usize = 3;
/// How long to look for fewer inputs that leave the same state behind.
const HISTORY_TIME: Duration = Duration::from_secs(5);

/// There is no failure if the trouble was the machine's, such as a stall that does not come again.
pub(super) fn confirm_and_shrink(
    session: &mut Session,
    first: &Finding,
) -> Result<Option<Confirmed>> {
    session.reference.remember();
    session.run_warm(false);
    let confirmed = rerun_and_shrink(session, first)?;
    if let Some(Confirmed { failure, .. }) = &confirmed {
        session.ensure_reference_agrees(failure.finding())?;
    }
    Ok(confirmed)
}

fn rerun_and_shrink(session: &mut Session, first: &Finding) -> Result<Option<Confirmed>> {
    let usual = timeouts::reference_while_shrinking(first.fault.reference_time);
    let mut rerun = Rerun::new(session, first, usual);
    if let Some(again) = rerun.first_look(&[], first)? {
        rerun.session.run_warm(true);
        let mut shrunk = rerun.shrink(again)?;
        if !rerun.is_runaway
            && let Some(smaller) =
                rerun.session.search_smaller(&shrunk, SEARCHING_SMALLER, rerun.shrinking)?
        {
            shrunk = rerun.session.shrink(smaller, TO_THE_END, rerun.shrinking)?;
        }
        let Shrunk { smallest, mut is_finished } = shrunk;
        rerun.session.run_warm(false);
        let mut last = rerun.last_look(&[], &smallest)?;

        if last.is_none() && smallest.input != first.input {
            (last, is_finished) = (rerun.last_look(&[], first)?, false);
        }
        if let Some(mut finding) = last {
            // A crash may have been shrunk without the reference, which may well answer the result.
            if let Ok(expected) = rerun.session.reference.ask(&finding.input, usual)?
                && !expected.is_unknown()
            {
                finding.expected = expected.answer;
            }
            let mistake = diagnose(rerun.session, &finding, rerun.shrinking)?;
            let alone = rerun.other_answer_alone(&finding)?;
            is_finished &= alone.is_none();
            let mut failure = rerun.session.failure(Shrunk { smallest: finding, is_finished });
            if let Some(alone) = alone.as_ref().map(glimpse) {
                let note = "state survives between calls, or answers vary";
                failure.note("note", format_args!("{note}: alone, the moved grid gives {alone}"));
            }
            return Ok(Some(Confirmed { mistake, ..Confirmed::new(failure) }));
        }
    } else if first.fault.kind != Kind::OutOfMemory
        && let Some(after) = rerun.inputs_to_blame(first)?
        && let Some(finding) = rerun.last_look(&after, first)?
    {
        return Ok(Some(rerun.flaky_or_stateful(finding, after)));
    }
    let counts_without_repeat =
        !first.fault.may_be_caused_by_load() && first.fault.how != How::Warm;
    Ok(counts_without_repeat.then(|| rerun.flaky_or_stateful(first.clone(), Vec::new())))
}

struct Rerun<'a> {
    session: &'a mut Session,
    /// Whether it ran on until a limit stopped it. Waiting for that would make each try take seconds, so while it is
    /// shrunk, a run that is not soon over counts as the same failure.
    is_runaway: bool,
    fills_memory: bool,
    shrinking: Limits,
    /// For a run that is to confirm the failure.
    timeout: Duration,
}

impl<'a> Rerun<'a> {
    fn new(session: &'a mut Session, first: &Finding, usual: Ask) -> Self {
        let (fault, is_hang) = (&first.fault, first.fault.kind == Kind::OutOfTime);
        let quick = timeouts::while_shrinking(Duration::ZERO);
        // A large input may rightly take longer than that, and then need too much memory.
        let fills_memory =
            fault.kind == Kind::OutOfMemory && fault.time > quick && first.input.size() <= MODEST;
        let is_runaway = is_hang || fills_memory;
        let ask = match first.expected {
            Answer::Unknown => Ask::ValidityOnly,
            _ if is_runaway => {
                Ask::Answer { within: timeouts::reference_beside_hang(fault.timeout) }
            }
            _ => usual,
        };
        let timeout = if is_hang { fault.timeout } else { fault.timeout.max(CONFIRMING) };
        let each_try = if is_runaway { quick } else { timeouts::while_shrinking(fault.time) };
        let shrinking = Limits { ask, timeout: each_try.min(fault.timeout) };
        Self { session, is_runaway, fills_memory, shrinking, timeout }
    }

    /// For a finding that comes only `after` other inputs or, with none, has not come again.
    fn flaky_or_stateful(&self, finding: Finding, after: Vec<Input>) -> Confirmed {
        let mut failure = Failure::new(&self.session.spec, finding);

        (failure.is_flaky, failure.after) = (after.is_empty(), after);
        Confirmed::new(failure)
    }

    /// A turned input runs second in its process, so surviving state looks like a broken symmetry.
    fn other_answer_alone(&mut self, finding: &Finding) -> Result<Option<Answer>> {
        let Some(turned) = &finding.fault.turned else { return Ok(None) };
        self.session.solver().restart(false);
        let run = self.session.solver().run(&turned.input, self.timeout)?;
        let Outcome::Answered(alone) = run.outcome else { return Ok(None) };
        Ok(self.session.judge_answer("", &alone, &turned.input, &turned.answer)?.map(|_| alone))
    }

    /// In a fresh process. A runaway is not waited for yet.
    fn first_look(&mut self, before: &[Input], finding: &Finding) -> Result<Option<Finding>> {
        self.session.solver().restart(false);
        self.run(
            before,
            finding,
            if self.is_runaway { self.shrinking.timeout } else { self.timeout },
        )
    }

    /// In a fresh process whose crashes name their lines.
    fn last_look(&mut self, before: &[Input], finding: &Finding) -> Result<Option<Finding>> {
        self.session.solver().restart(true);
        let last = self.run(before, finding, self.timeout)?;
        // Only a hang has been given a limit at which being stopped is a failure.
        Ok(last.filter(|it| it.fault.kind != Kind::OutOfTime || !self.fills_memory))
    }

    fn run(
        &mut self,
        before: &[Input],
        on: &Finding,
        timeout: Duration,
    ) -> Result<Option<Finding>> {
        for input in before {
            self.session.solver().run(input, self.timeout)?;
        }
        Ok(self.session.check(&on.input, &Expected::of(&on.expected), timeout)?.finding())
    }

    fn shrink(&mut self, finding: Finding) -> Result<Shrunk<Finding>> {
        let checks_before = self.session.checks;
        let quick = self.session.shrink(finding, FIRST_PASS, self.shrinking)?;
        let hardly_tried = self.session.checks - checks_before < FEW_TRIES;
        let is_legible = quick.smallest.input.size()
            <= if hardly_tried { HARDLY_SHRUNK_CELLS } else { LEGIBLE_CELLS };
        let budget = match is_legible {
            true if quick.is_finished => return Ok(quick),
            _ if self.is_runaway => THOROUGH_FOR_HANGS,
            true => TO_THE_END,
            false if self.session.spec.is_described() => THOROUGH_BY_TIME,
            false => THOROUGH,
        };
        self.session.shrink(quick.smallest, budget, self.shrinking)
    }

    fn always_fails(&mut self, before: &[Input], finding: &Finding) -> Result<bool> {
        for _ in 0..REPLAYS {
            if self.first_look(before, finding)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A few earlier inputs after which the finding comes again, if state survives between calls.
    fn inputs_to_blame(&mut self, finding: &Finding) -> Result<Option<Vec<Input>>> {
        let mut history = finding.fault.history.clone();
        for single in history.first().into_iter().chain(history.last()) {
            if self.always_fails(std::slice::from_ref(single), finding)? {
                return Ok(Some(vec![single.clone()]));
            }
        }
        // The culprit is often among the latest, and the whole history takes long to run.
        let mut latest = 2;
        while latest < history.len()
            && self.first_look(&history[history.len() - latest..], finding)?.is_none()
        {
            latest *= 4;
        }
        history.drain(..history.len().saturating_sub(latest));
        if history.len() < 2 || !self.always_fails(&history, finding)? {
            return Ok(None);
        }
        // Leave out ever shorter stretches of the history.
        let (stopwatch, mut fewest) = (self.session.clock.stopwatch(), history.clone());
        let (mut width, mut start) = (history.len() / 2, 0);
        while width > 0 && stopwatch.now() < HISTORY_TIME {
            let fewer = [&fewest[..start], &fewest[fewest.len().min(start + width)..]].concat();
            if !fewer.is_empty() && self.first_look(&fewer, finding)?.is_some() {
                fewest = fewer;
            } else {
                start += width;
            }
            if start >= fewest.len() {
                (width, start) = (width / 2, 0);
            }
        }
        Ok(Some(if self.always_fails(&fewest, finding)? { fewest } else { history }))
    }
}
