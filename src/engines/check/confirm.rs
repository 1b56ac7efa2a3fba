//! From an input that went wrong to a failure: confirmed in a fresh process, and shrunk.

use std::time::Duration;

use anyhow::Result;

use super::diagnosis::diagnose;
use super::verdict::Confirmed;
use crate::harness::{Budget, Failure, Finding, Kind, Session};
use crate::model::Input;

/// While shrinking, an input counts as hung after this long, or after this many times as long as
/// the first failure took.
const HURRY: Duration = Duration::from_millis(300);
const HURRY_RATIO: u32 = 10;
/// Confirming anything but a hang gets at least this long, since a fresh process is a cold one.
const LEAST_PATIENCE: Duration = Duration::from_secs(8);

/// A call to another process costs about as much as this many visits to cells.
const CALL: u64 = 2_000;
/// Enough for a bug with a small witness.
const QUICK: Budget =
    Budget { cost: 8_000_000, overhead: CALL, time: Some(Duration::from_secs(1)) };
const THOROUGH: Budget =
    Budget { cost: 200_000_000, overhead: CALL, time: Some(Duration::from_secs(6)) };
/// Where grids reach a million cells, only time can bound the work.
const THOROUGH_BY_TIME: Budget =
    Budget { cost: 20 * THOROUGH.cost, time: Some(Duration::from_secs(10)), ..THOROUGH };
/// A hang has had seconds already, and must be confirmed yet.
const THOROUGH_FOR_HANGS: Budget = Budget { time: Some(Duration::from_secs(2)), ..THOROUGH };
/// A grid of this many cells can be taken in at a glance, so the quick pass is enough.
const LEGIBLE_CELLS: usize = 25;
/// But if that pass had time for fewer tries than this, the grid must be smaller still.
const FEW_TRIES: u64 = 40;
const TINY_CELLS: usize = 9;

/// A failure must come this many times after the same inputs, or it may just come at random.
const REPLAYS: usize = 3;
/// How long to look for fewer inputs that leave the same state behind.
const HISTORY_TIME: Duration = Duration::from_secs(5);

/// `history` is what the process had run before, and `limit` the time that the input had. There is
/// no failure if the trouble was the machine's, such as a stall that does not come again.
pub(super) fn confirm_and_shrink(
    session: &mut Session,
    first: Finding,
    history: Vec<Input>,
    limit: Duration,
) -> Result<Option<Confirmed>> {
    session.reference.remember();
    let hung = first.fault.kind == Kind::OutOfTime;
    let hurry = if hung { HURRY } else { HURRY.max(HURRY_RATIO * first.fault.time) };
    let (hurry, patience) =
        (hurry.min(limit), if hung { limit } else { limit.max(LEAST_PATIENCE) });
    let mut rerun = Rerun { session, hung, hurry, patience };

    if let Some(again) = rerun.first_look(&[], &first)? {
        let smallest = rerun.shrink(again)?;
        let mut last = rerun.last_look(&[], &smallest)?;
        if last.is_none() && smallest.input != first.input {
            last = rerun.last_look(&[], &first)?;
        }
        if let Some(finding) = last {
            let mistake = diagnose(rerun.session, &finding, hurry)?;
            return Ok(Some(Confirmed { mistake, ..rerun.confirmed(finding) }));
        }
    } else if first.fault.kind != Kind::OutOfRoom
        && let Some(after) = rerun.inputs_to_blame(&first, history)?
        && let Some(finding) = rerun.last_look(&after, &first)?
    {
        return Ok(Some(Confirmed { after, ..rerun.confirmed(finding) }));
    }
    let counts_once = !first.fault.may_be_circumstance(limit);
    Ok(counts_once.then(|| Confirmed { repeats: false, ..rerun.confirmed(first) }))
}

struct Rerun<'a> {
    session: &'a mut Session,
    hung: bool,
    /// The time limit while shrinking.
    hurry: Duration,
    patience: Duration,
}

impl Rerun<'_> {
    fn confirmed(&self, finding: Finding) -> Confirmed {
        Confirmed::new(Failure::new(&self.session.rules, finding))
    }

    fn first_look(&mut self, before: &[Input], finding: &Finding) -> Result<Option<Finding>> {
        self.session.solver().restart(false);
        let limit = if self.hung { HURRY } else { self.patience };
        self.run(before, finding, limit)
    }

    fn last_look(&mut self, before: &[Input], finding: &Finding) -> Result<Option<Finding>> {
        self.session.solver().restart(true);
        self.run(before, finding, self.patience)
    }

    fn run(&mut self, before: &[Input], on: &Finding, limit: Duration) -> Result<Option<Finding>> {
        for input in before {
            self.session.solver().run(input, self.patience)?;
        }
        Ok(self.session.check(&on.input, &on.expected, limit)?.finding())
    }

    fn shrink(&mut self, finding: Finding) -> Result<Finding> {
        let checks_before = self.session.checks;
        let finding = self.session.shrink(finding, QUICK, self.hurry)?;
        let hardly_tried = self.session.checks - checks_before < FEW_TRIES;
        if finding.input.area() <= if hardly_tried { TINY_CELLS } else { LEGIBLE_CELLS } {
            return Ok(finding);
        }
        let is_hang = finding.fault.kind == Kind::OutOfTime;
        let budget = match (is_hang, self.session.rules.info().is_described()) {
            (true, _) => THOROUGH_FOR_HANGS,
            (false, true) => THOROUGH_BY_TIME,
            (false, false) => THOROUGH,
        };
        self.session.shrink(finding, budget, self.hurry)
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
    fn inputs_to_blame(
        &mut self,
        finding: &Finding,
        mut history: Vec<Input>,
    ) -> Result<Option<Vec<Input>>> {
        for single in history.first().into_iter().chain(history.last()) {
            if self.always_fails(std::slice::from_ref(single), finding)? {
                return Ok(Some(vec![single.clone()]));
            }
        }
        if history.len() < 2 || !self.always_fails(&history, finding)? {
            return Ok(None);
        }
        // Leave out ever shorter stretches of the history.
        let (stopwatch, mut width, mut start) =
            (self.session.clock.stopwatch(), history.len() / 2, 0);
        while width > 0 && stopwatch.now() < HISTORY_TIME {
            let fewer = [&history[..start], &history[history.len().min(start + width)..]].concat();
            if !fewer.is_empty() && self.always_fails(&fewer, finding)? {
                history = fewer;
            } else {
                start += width;
            }
            if start >= history.len() {
                (width, start) = (width / 2, 0);
            }
        }
        Ok(Some(history))
    }
}
