//! Taking a solution through the plan, until something fails or the time is up.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use super::confirm::confirm_and_shrink;
use super::plan::Plan;
use super::queue::Queue;
use super::slowness::{Slowness, is_large, time_allowed};
use super::verdict::{Confirmed, Pass, Timed, Verdict};
use crate::harness::{Checked, Clock, Ended, Failure, Finding, Session, Setup, Tally};
use crate::model::Input;
use crate::text::counted;

/// A round of the plan is made to fit this for ordinary Python. More time buys more rounds.
const ROUND: Duration = Duration::from_secs(30);
/// How far past the end of the time a large input may run.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub seed: u64,
    pub time: Duration,
}

/// Gives the verdict, and how many inputs were compared. `progress` is told the fraction that is
/// done, and what is going on.
pub(crate) fn run(
    setup: &Setup,
    options: Options,
    progress: impl Fn(f64, String) + Send + 'static,
) -> (Verdict, u64) {
    let compared = Arc::new(AtomicU64::new(0));
    let (corpus, count) = (setup.corpus.clone(), Arc::clone(&compared));
    let ended = setup.run(move |session| {
        // Starting up is no part of the time.
        let plan = Plan::new(&session.rules, &corpus.load(&*session.rules)?, options.seed);
        session.solver().start()?;
        let mut search = Search::new(session, options.time);
        let verdict = search.follow(plan, &progress);
        count.store(search.tally.checked(), Relaxed);
        verdict
    });
    let verdict = match ended {
        Ok(Ended::Done(verdict)) => verdict,
        Ok(Ended::Stalled(finding)) => {
            Verdict::Fail(Box::new(Confirmed::new(Failure::new(&setup.rules, *finding))))
        }
        Err(error) => Verdict::Error(format!("{error:#}")),
    };
    (verdict, compared.load(Relaxed))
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
    unchecked: u64,
    slowest: Option<Timed>,
    slow: Option<Timed>,
}

impl<'a> Search<'a> {
    fn new(session: &'a mut Session, time: Duration) -> Self {
        Self {
            stopwatch: session.clock.stopwatch(),
            tally: Tally::new(&*session.rules),
            session,
            time,
            queue: Queue::default(),
            slowness: Slowness::default(),
            history: Vec::new(),
            unchecked: 0,
            slowest: None,
            slow: None,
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
                if let Some(confirmed) = confirm_and_shrink(self.session, finding, history)? {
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
            self.unchecked += 1;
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
                self.unchecked += 1;
                // Being cut short by the end of the time says nothing of the solution.
                if finding.fault.time < left {
                    self.slow = Some(Timed::new(&input, finding.fault.time));
                    self.slowness.stopped(cost, *finding);
                }
                Ok(None)
            }
            checked => {
                self.tally.record(&expected, &rules.edges_shown(&input, &expected.answer));
                let Checked::Passed { time } = checked else { return Ok(checked.finding()) };
                self.note_pass(input, time);
                Ok(self.slowness.passed(cost, time))
            }
        }
    }

    fn note_pass(&mut self, input: Input, time: Duration) {
        // A lasting process's first input also pays for warming up.
        let was_warming_up = self.history.is_empty() && self.session.solver().is_running();
        let is_slowest = self.slowest.as_ref().is_none_or(|old| time.as_secs_f64() > old.seconds);
        if is_slowest && !was_warming_up {
            self.slowest = Some(Timed::new(&input, time));
        }
        self.history.push(input);
    }

    fn pass(&mut self, out_of_time: bool) -> Verdict {
        let info = self.session.rules.info();
        let (mut edges_reached, mut edges_missed) = (Vec::new(), Vec::new());
        for (edge, &hits) in info.edges.iter().zip(&self.tally.edges) {
            if hits > 0 { edges_reached.push(edge.name) } else { edges_missed.push(edge.name) }
        }
        Verdict::Pass(Box::new(Pass {
            exhaustive: info.tiny_are_all && !out_of_time && self.unchecked == 0,
            out_of_time,
            edges_reached,
            edges_missed,
            left_out: self.queue.left_out,
            dispute: info.dispute,
            unchecked: self.unchecked,
            slowest: self.slowest.take(),
            slow: self.slow.take(),
        }))
    }
}
