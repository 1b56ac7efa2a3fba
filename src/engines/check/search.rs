//! Taking a solution of a built-in problem through the plan, until it fails or the time is up.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::plan::Plan;
use super::queue::Queue;
use super::slowness::{Slowness, is_large, largest_small_part, time_allowed};
use super::trials::{Trial, Trials};
use super::verdict::{Pass, Timed, Verdict, ensure_enough};
use crate::harness::{Clock, Finding, Session};
use crate::model::{EdgeCase, Input};
use crate::text::counted;

/// A round of the plan is made to fit this for ordinary Python. More time buys more rounds.
const ROUND: Duration = Duration::from_secs(30);
/// How far past the end of the time a large input may run.
const GRACE: Duration = Duration::from_secs(1);
/// No large input gets more than one part in this many of the time, and the grace.
const SHARE_OF_TIME: u32 = 3;

/// `compared` is added to even if there is an error.
pub(super) fn run(
    session: &mut Session,
    plan: Plan,
    time: Duration,
    progress: &dyn Fn(f64, String),
    compared: &mut u64,
) -> Result<Verdict> {
    let mut search = Search::new(session, plan.seed, time);
    let verdict = search.follow(plan, progress);
    *compared += search.compared;
    verdict
}

/// The most that one large input gets of the time for a whole check.
pub(super) fn patience(time: Duration) -> Duration {
    time / SHARE_OF_TIME + GRACE
}

struct Search<'a> {
    session: &'a mut Session,
    stopwatch: Clock,
    time: Duration,
    queue: Queue,
    slowness: Slowness,
    trials: Trials,
    compared: u64,
    /// For each edge case, whether an input has shown it.
    reached: Vec<bool>,
}

impl<'a> Search<'a> {
    fn new(session: &'a mut Session, seed: u64, time: Duration) -> Self {
        Self {
            stopwatch: session.clock.stopwatch(),
            reached: vec![false; session.rules.info().edges.len()],
            trials: Trials::new(session.clock.stopwatch(), time),
            session,
            time,
            queue: Queue::new(seed),
            slowness: Slowness::default(),
            compared: 0,
        }
    }

    fn follow(&mut self, mut plan: Plan, progress: &dyn Fn(f64, String)) -> Result<Verdict> {
        let rules = Arc::clone(&self.session.rules);
        let rounds =
            if rules.info().tiny_are_all { 1.0 } else { self.time.div_duration_f64(ROUND).ceil() };
        for round in 0..rounds as u64 {
            while let Some(input) = self.queue.next(&*rules, &mut plan) {
                let elapsed = self.stopwatch.now();
                if self.compared > 0 && elapsed >= self.time {
                    ensure_enough(self.compared, "compared", self.time)?;
                    return Ok(self.pass(true));
                }
                let done = (round as f64 + plan.fraction_done()) / rounds;
                let done = done.max(elapsed.div_duration_f64(self.time));
                progress(done, counted(self.compared, "grid"));
                let Some((finding, limit)) = self.attempt(input)? else { continue };

                progress(done, "confirming and shrinking a failure".into());
                if let Some(confirmed) = self.trials.confirm(self.session, finding, limit)? {
                    return Ok(Verdict::Fail(Box::new(confirmed)));
                }
            }
            plan.start_next_round();
        }
        Ok(self.pass(false))
    }

    /// Runs one input. Gives what may show the solution to be wrong, with its time limit.
    fn attempt(&mut self, input: Input) -> Result<Option<(Finding, Duration)>> {
        let rules = Arc::clone(&self.session.rules);
        let cost = rules.naive_cost(&input);
        if !self.slowness.is_worth_trying(cost) {
            self.trials.pass.unchecked += 1;
            return Ok(None);
        }
        let started = self.stopwatch.now();
        let left = self.time.saturating_sub(started) + GRACE;
        let mut limit = time_allowed(&*rules, &input);
        if is_large(cost) {
            limit = limit.min(left).min(patience(self.time));
        }
        let expected = self.session.reference.ask(&input)?.answer;
        let trial = self.trials.run(self.session, (&input, &expected), limit, !is_large(cost))?;
        self.queue.charge(cost, self.stopwatch.now() - started);

        match trial {
            Trial::Passed(time) => {
                self.compared += 1;
                for (EdgeCase { shown_by, .. }, is_reached) in
                    rules.info().edges.iter().zip(&mut self.reached)
                {
                    *is_reached = *is_reached || shown_by(&input, &expected);
                }
                let Some(hang) = self.slowness.passed(cost, time) else { return Ok(None) };
                // It was stopped sooner than a hang must be, so it has yet to be shown one.
                let limit = 2 * time_allowed(&*rules, &hang.input);
                Ok(Some((hang, limit)))
            }
            Trial::Slow(finding) => {
                self.trials.pass.unchecked += 1;
                // Being cut short by the end of the time says nothing of the solution.
                if limit < left {
                    self.trials.pass.slow = Some(Timed::new(&input, finding.fault.time));
                    self.slowness.stopped(cost, *finding);
                    // What is exponential is too slow on a part of the input as well.
                    if let Some(part) = largest_small_part(&*rules, &input) {
                        return self.attempt(part);
                    }
                }
                Ok(None)
            }
            Trial::Suspect(finding, limit) => {
                self.compared += 1;
                Ok(Some((*finding, limit)))
            }
        }
    }

    fn pass(&mut self, out_of_time: bool) -> Verdict {
        let info = self.session.rules.info();
        let (mut edges_reached, mut edges_missed) = (Vec::new(), Vec::new());
        for (edge, &is_reached) in info.edges.iter().zip(&self.reached) {
            if is_reached {
                edges_reached.push(edge.name);
            } else if !info.disputed_edges.contains(&edge.name) {
                edges_missed.push(edge.name);
            }
        }
        Verdict::Pass(Box::new(Pass {
            exhaustive: info.tiny_are_all && !out_of_time && self.trials.pass.unchecked == 0,
            out_of_time,
            edges_reached,
            edges_missed,
            left_out: self.queue.left_out,
            dispute: info.dispute,
            ..std::mem::take(&mut self.trials.pass)
        }))
    }
}
