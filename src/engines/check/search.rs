//! Taking a solution of a built-in problem through the plan, until it fails or the time is up.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::confirm::confirm_and_shrink;
use super::plan::Plan;
use super::queue::Queue;
use super::slowness::{Slowness, is_large, time_allowed};
use super::verdict::{Pass, Timed, Verdict};
use crate::harness::{Checked, Clock, Finding, Session, Tally};
use crate::model::Input;
use crate::text::counted;

/// A round of the plan is made to fit this for ordinary Python. More time buys more rounds.
const ROUND: Duration = Duration::from_secs(30);
/// How far past the end of the time a large input may run.
const GRACE: Duration = Duration::from_secs(1);

/// `compared` is set even if there is an error.
pub(super) fn run(
    session: &mut Session,
    plan: Plan,
    time: Duration,
    progress: &dyn Fn(f64, String),
    compared: &mut u64,
) -> Result<Verdict> {
    let mut search = Search::new(session, plan.seed, time);
    let verdict = search.follow(plan, progress);
    *compared = search.tally.checked();
    verdict
}

struct Search<'a> {
    session: &'a mut Session,
    stopwatch: Clock,
    time: Duration,
    queue: Queue,
    slowness: Slowness,
    tally: Tally,
    /// The inputs that the live process has seen.
    history: Vec<Input>,
    pass: Pass,
}

impl<'a> Search<'a> {
    fn new(session: &'a mut Session, seed: u64, time: Duration) -> Self {
        Self {
            stopwatch: session.clock.stopwatch(),
            tally: Tally::new(&*session.rules),
            session,
            time,
            queue: Queue::new(seed),
            slowness: Slowness::default(),
            history: Vec::new(),
            pass: Pass::default(),
        }
    }

    fn follow(&mut self, mut plan: Plan, progress: &dyn Fn(f64, String)) -> Result<Verdict> {
        let rules = Arc::clone(&self.session.rules);
        let rounds =
            if rules.info().tiny_are_all { 1.0 } else { self.time.div_duration_f64(ROUND).ceil() };
        for round in 0..rounds as u64 {
            while let Some(input) = self.queue.next(&*rules, &mut plan) {
                let elapsed = self.stopwatch.now();
                if self.tally.checked() > 0 && elapsed >= self.time {
                    return Ok(self.pass(true));
                }
                let done = (round as f64 + plan.fraction_done()) / rounds;
                let done = done.max(elapsed.div_duration_f64(self.time));
                progress(done, counted(self.tally.checked(), "grid"));
                let Some(finding) = self.attempt(input)? else { continue };

                progress(done, "confirming and shrinking a failure".into());
                let history = std::mem::take(&mut self.history);
                let allowed = |input: &Input| time_allowed(&*rules, input);
                if let Some(confirmed) =
                    confirm_and_shrink(self.session, finding, history, &allowed)?
                {
                    return Ok(Verdict::Fail(Box::new(confirmed)));
                }
                self.session.solver().restart(false);
            }
            plan.start_next_round();
        }
        Ok(self.pass(false))
    }

    /// Runs one input. Gives what may show the solution to be wrong.
    fn attempt(&mut self, input: Input) -> Result<Option<Finding>> {
        let rules = Arc::clone(&self.session.rules);
        let cost = rules.naive_cost(&input);
        if !self.slowness.is_worth_trying(cost) {
            self.pass.unchecked += 1;
            return Ok(None);
        }
        if !self.session.solver().is_running() {
            self.history.clear();
        }
        let started = self.stopwatch.now();
        let left = self.time.saturating_sub(started) + GRACE;
        let allowed = time_allowed(&*rules, &input);
        let limit = if is_large(cost) { allowed.min(left) } else { allowed };
        let expected = self.session.reference.ask(&input)?;
        let checked = self.session.check(&input, &expected.answer, limit)?;
        self.queue.charge(cost, self.stopwatch.now() - started);

        match checked {
            Checked::Failed(finding) if finding.fault.was_stopped() && is_large(cost) => {
                self.pass.unchecked += 1;
                // Being cut short by the end of the time says nothing of the solution.
                if finding.fault.time < left {
                    self.pass.slow = Some(Timed::new(&input, finding.fault.time));
                    self.slowness.stopped(cost, *finding);
                }
                Ok(None)
            }
            checked => {
                self.tally.record(&input, &expected, &rules.edges_shown(&input, &expected.answer));
                let Checked::Passed { time } = checked else { return Ok(checked.finding()) };
                let was_warming_up = self.history.is_empty() && self.session.solver().is_running();
                self.pass.note_time(&input, time, was_warming_up);
                self.history.push(input);
                Ok(self.slowness.passed(cost, time))
            }
        }
    }

    fn pass(&mut self, out_of_time: bool) -> Verdict {
        let info = self.session.rules.info();
        let (mut edges_reached, mut edges_missed) = (Vec::new(), Vec::new());
        for (edge, &hits) in info.edges.iter().zip(&self.tally.edges) {
            if hits > 0 { edges_reached.push(edge.name) } else { edges_missed.push(edge.name) }
        }
        Verdict::Pass(Box::new(Pass {
            exhaustive: info.tiny_are_all && !out_of_time && self.pass.unchecked == 0,
            out_of_time,
            edges_reached,
            edges_missed,
            left_out: self.queue.left_out,
            dispute: info.dispute,
            ..std::mem::take(&mut self.pass)
        }))
    }
}
