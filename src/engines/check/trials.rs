//! Running the solution on one input after another, for either search.

use std::time::Duration;

use anyhow::Result;

use super::cliff::{self, Slope};
use super::confirm::confirm_and_shrink;
use super::verdict::{Confirmed, Pass, Timed};
use crate::harness::{Checked, Clock, Finding, Session};
use crate::model::{Answer, Input};

/// Looking into large inputs that were stopped may take one part in this many of the time.
const INQUIRY_SHARE: u32 = 3;

pub(super) enum Trial {
    Passed(Duration),
    /// It was stopped on an input where a right solution may be too.
    Slow(Box<Finding>),
    /// What may show it to be wrong, and the time limit to confirm that with.
    Suspect(Box<Finding>, Duration),
}

pub(super) struct Trials {
    pub pass: Pass,
    /// The inputs that the live process has seen.
    history: Vec<Input>,
    /// Its quickest run, which is all overhead, such as starting a contest program.
    quickest: Option<Duration>,
    stopwatch: Clock,
    time: Duration,
    left_for_inquiries: Duration,
}

impl Trials {
    pub fn new(stopwatch: Clock, time: Duration) -> Self {
        let left_for_inquiries = time / INQUIRY_SHARE;
        Self {
            pass: Pass::default(),
            history: Vec::new(),
            quickest: None,
            stopwatch,
            time,
            left_for_inquiries,
        }
    }

    /// Unless the input is one that any right solution `must_finish`, being stopped is looked into.
    pub fn run(
        &mut self,
        session: &mut Session,
        (input, expected): (&Input, &Answer),
        limit: Duration,
        must_finish: bool,
    ) -> Result<Trial> {
        let mut checked = self.check(session, input, expected, limit)?;
        // A stalled machine or what earlier inputs left in memory is no reason to give a size up.
        if let Checked::Failed(finding) = &checked
            && !must_finish
            && self.stopwatch.now() < self.time
            && finding.fault.may_be_circumstance(limit)
        {
            session.solver().restart(false);
            checked = self.check(session, input, expected, limit)?;
        }
        let stopped = match checked {
            Checked::Passed { time } => return Ok(Trial::Passed(time)),
            Checked::Failed(finding) if finding.fault.was_stopped() && !must_finish => finding,
            Checked::Failed(finding) => return Ok(Trial::Suspect(finding, limit)),
        };
        if self.stopwatch.now() >= self.time {
            return Ok(Trial::Slow(stopped));
        }

        let (stopwatch, overhead) = (session.clock.stopwatch(), self.quickest.unwrap_or_default());
        let slope = cliff::inquire(session, &stopped, overhead, self.left_for_inquiries)?;
        self.left_for_inquiries = self.left_for_inquiries.saturating_sub(stopwatch.now());
        session.solver().restart(false);
        Ok(match slope {
            Slope::Gradual => Trial::Slow(stopped),
            Slope::Absent(time) => Trial::Passed(time),
            Slope::Cliff(finding, limit) => Trial::Suspect(finding, limit),
        })
    }

    fn check(
        &mut self,
        session: &mut Session,
        input: &Input,
        expected: &Answer,
        limit: Duration,
    ) -> Result<Checked> {
        if !session.solver().is_running() {
            self.history.clear();
        }
        let checked = session.check(input, expected, limit)?;
        if let Checked::Passed { time } = checked {
            // A process's first input also pays for warming up, so it does not count as the slowest.
            let was_warming_up = self.history.is_empty() && session.solver().is_running();
            if !was_warming_up {
                Timed::keep_slower(&mut self.pass.slowest, input, time);
            }
            self.quickest = Some(self.quickest.map_or(time, |old| old.min(time)));
            self.history.push(input.clone());
        }
        Ok(checked)
    }

    /// There is no failure if the trouble was the machine's.
    pub fn confirm(
        &mut self,
        session: &mut Session,
        finding: Finding,
        limit: Duration,
    ) -> Result<Option<Confirmed>> {
        let confirmed =
            confirm_and_shrink(session, finding, std::mem::take(&mut self.history), limit)?;
        session.solver().restart(false);
        Ok(confirmed)
    }
}
