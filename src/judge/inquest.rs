//! From a grid that went wrong to a finding: confirmed in a fresh process, and shrunk.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::diagnosis::diagnose;
use super::report::Finding;
use super::runner::{Outcome, Runner};
use crate::harness::failure::shrink_fault;
use crate::harness::oracle::expected;
use crate::harness::shrink::Budget;
use crate::harness::solver::{Fault, Kind};
use crate::statement::Statement;
use crate::{Case, Failure};

/// While shrinking, a grid that takes longer than this, or than ten times the first, counts as hung.
const HURRY: Duration = Duration::from_millis(300);

const QUICK: Budget =
    Budget { work: 8_000_000, overhead: 2_000, time: Some(Duration::from_secs(1)) };
const THOROUGH: Budget =
    Budget { work: 200_000_000, overhead: 2_000, time: Some(Duration::from_secs(6)) };

pub(super) struct Inquest<'a, P> {
    runner: &'a mut Runner<P>,
    hung: bool,
}

impl<'a, P: Statement> Inquest<'a, P> {
    pub fn new(runner: &'a mut Runner<P>) -> Self {
        Self { runner, hung: false }
    }

    /// `history` is what the process had run before. There is no finding if the trouble was the
    /// machine's, such as a stall that does not come again.
    pub fn hold(
        &mut self,
        case: Case<P>,
        first: Outcome,
        history: Vec<Case<P>>,
    ) -> Result<Option<Finding>> {
        self.hung = first.fault.as_ref().is_some_and(|fault| fault.kind == Kind::Hang);
        self.runner.hurry = if self.hung { HURRY } else { HURRY.max(10 * first.time) };
        if let Some(fault) = self.afresh(&[], &case, false)?.fault {
            let smallest = self.shrink(case.clone(), fault)?;
            for case in [&smallest].into_iter().chain((smallest != case).then_some(&case)) {
                if let Some(mut finding) = finding(case, self.afresh(&[], case, true)?) {
                    finding.mistake = diagnose(self.runner, case, &finding.failure.fault)?;
                    return Ok(Some(finding));
                }
            }
        } else if (self.hung || !first.stopped)
            && let Some(before) = self.culprits(&case, history)?
        {
            let after = before.iter().map(|case| case.grid().clone()).collect();
            if let Some(finding) = finding(&case, self.afresh(&before, &case, true)?) {
                return Ok(Some(Finding { after, ..finding }));
            }
        }
        // A wrong answer is wrong even if it comes only at times.
        let answered = first.fault.as_ref().is_some_and(|fault| fault.actual.is_some());
        Ok(finding(&case, first)
            .filter(|_| answered)
            .map(|finding| Finding { repeats: false, ..finding }))
    }

    /// Runs `case` in a new process, after the grids `before`. It has twice the usual time, so
    /// that a busy machine is not taken for a hang, except for a first look at what did hang.
    fn afresh(&mut self, before: &[Case<P>], case: &Case<P>, is_final: bool) -> Result<Outcome> {
        self.runner.restart();
        self.runner.symbolise = is_final;
        for case in before {
            self.runner.run(case, &expected(case).answer, self.runner.time_allowed(case))?;
        }
        let time = if self.hung && !is_final { HURRY } else { 2 * self.runner.time_allowed(case) };
        self.runner.run(case, &expected(case).answer, time)
    }

    fn shrink(&mut self, case: Case<P>, fault: Fault) -> Result<Case<P>> {
        let runs = self.runner.runs;
        let (mut case, fault) = shrink_fault(self.runner, case, fault, QUICK);
        let hardly_tried = self.runner.runs - runs < 40;
        if case.area() > 25 || hardly_tried && case.area() > 9 {
            // A hang has had seconds already, and must be confirmed yet.
            let time =
                THOROUGH.time.map(|time| if fault.kind == Kind::Hang { time / 3 } else { time });
            case = shrink_fault(self.runner, case, fault, Budget { time, ..THOROUGH }).0;
        }
        self.runner.take_trouble()?;
        Ok(case)
    }

    /// A few earlier grids after which `case` fails, if state survives between calls.
    fn culprits(
        &mut self,
        case: &Case<P>,
        mut history: Vec<Case<P>>,
    ) -> Result<Option<Vec<Case<P>>>> {
        for single in history.first().into_iter().chain(history.last()) {
            if self.afresh(std::slice::from_ref(single), case, false)?.fault.is_some() {
                return Ok(Some(vec![single.clone()]));
            }
        }
        if history.len() < 2 || self.afresh(&history, case, false)?.fault.is_none() {
            return Ok(None);
        }
        let (started, mut width, mut start) = (Instant::now(), history.len() / 2, 0);
        while width > 0 && started.elapsed() < Duration::from_secs(5) {
            let fewer = [&history[..start], &history[history.len().min(start + width)..]].concat();
            if !fewer.is_empty() && self.afresh(&fewer, case, false)?.fault.is_some() {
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

fn finding<P: Statement>(case: &Case<P>, outcome: Outcome) -> Option<Finding> {
    let failure = Failure::new(case, outcome.fault?);
    Some(Finding {
        failure,
        printed: outcome.printed,
        mistake: None,
        after: Vec::new(),
        repeats: true,
    })
}
