//! Taking a solution through the plan, and telling slow from wrong.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::inquest::Inquest;
use super::plan::Plan;
use super::report::{Finding, Pass, Timed, Verdict};
use super::runner::{Outcome, Runner};
use super::{Progress, Settings};
use crate::Case;
use crate::harness::oracle::expected;
use crate::harness::tally::{Tally, edges_shown};
use crate::statement::Statement;
use crate::text::counted;

/// Above this effort, a right solution may be too slow to wait for.
const LARGE: u64 = 40_000;

/// A round of the plan is made to fit this for ordinary Python. More time buys more rounds.
const ROUND: Duration = Duration::from_secs(30);

pub(super) fn is_large<P: Statement>(case: &Case<P>) -> bool {
    P::effort(case) > LARGE
}

struct Trial<P> {
    runner: Runner<P>,
    deadline: Instant,
    tally: Tally,
    pass: Pass,
    /// The grids that the live process has seen.
    history: Vec<Case<P>>,
    /// The effort and time of every grid that passed.
    timings: Vec<(u64, Duration)>,
    /// Large grids wait here, so that they take no more than their share of the time.
    waiting: VecDeque<Case<P>>,
    time_on_small: Duration,
    time_on_large: Duration,
    /// Grids of this effort or more are not tried, since a similar one was too slow.
    ceiling: u64,
    /// A grid of few cells but great effort that was stopped: slow, or a hang?
    doubtful: Option<(Case<P>, Outcome)>,
}

pub(super) fn run<P: Statement>(
    mut runner: Runner<P>,
    settings: &Settings,
    cases: &mut u64,
    progress: Progress,
) -> Result<Verdict> {
    // Starting up is no part of the time.
    let plan = Plan::new(settings.seed)?;
    runner.start()?;
    let mut trial = Trial {
        runner,
        deadline: Instant::now() + settings.time,
        tally: Tally::new::<P>(),
        pass: Pass::default(),
        history: Vec::new(),
        timings: Vec::new(),
        waiting: VecDeque::new(),
        time_on_small: Duration::ZERO,
        time_on_large: Duration::ZERO,
        ceiling: u64::MAX,
        doubtful: None,
    };
    let finding = trial.follow(plan, settings, progress);
    *cases = trial.tally.checked();
    Ok(finding?.map_or_else(
        || Verdict::Pass(trial.into_pass()),
        |finding| Verdict::Fail(Box::new(finding)),
    ))
}

impl<P: Statement> Trial<P> {
    fn follow(
        &mut self,
        mut plan: Plan<P>,
        settings: &Settings,
        progress: Progress,
    ) -> Result<Option<Finding>> {
        let started = Instant::now();
        let rounds = if P::EXHAUSTIVE { 1.0 } else { settings.time.div_duration_f64(ROUND).ceil() };
        for round in 0..rounds as u64 {
            let (length, before) =
                (plan.length() as f64, self.tally.checked() + self.pass.left_out);
            let mut grids = plan.round().fuse();
            while let Some(case) = self.next(&mut grids) {
                if self.tally.checked() > 0 && Instant::now() >= self.deadline {
                    self.pass.out_of_time = true;
                    return Ok(None);
                }
                let done = (self.tally.checked() + self.pass.left_out - before) as f64 / length;
                let done = ((round as f64 + done) / rounds)
                    .max(started.elapsed().div_duration_f64(settings.time));
                progress(done, counted(self.tally.checked(), "grid"));
                if let Some((case, outcome)) = self.attempt(case)? {
                    progress(done, "confirming and shrinking a failure".into());
                    let history = std::mem::take(&mut self.history);
                    let finding = Inquest::new(&mut self.runner).hold(case, outcome, history)?;
                    if finding.is_some() {
                        return Ok(finding);
                    }
                    self.runner.restart();
                }
            }
        }
        Ok(None)
    }

    fn next(&mut self, grids: &mut impl Iterator<Item = Case<P>>) -> Option<Case<P>> {
        loop {
            let large_is_due = self.time_on_large + Duration::from_secs(1) < 2 * self.time_on_small;
            let planned =
                if large_is_due && !self.waiting.is_empty() { None } else { grids.next() };
            match planned {
                Some(case) if P::disputed(&case) => self.pass.left_out += 1,
                Some(case) if is_large(&case) => self.waiting.push_back(case),
                Some(case) => return Some(case),
                None => match self.waiting.pop_front()? {
                    case if P::effort(&case) < self.ceiling => return Some(case),
                    _ => self.pass.unchecked += 1,
                },
            }
        }
    }

    /// Runs one grid. Gives a grid that may show the solution to be wrong.
    fn attempt(&mut self, case: Case<P>) -> Result<Option<(Case<P>, Outcome)>> {
        if !self.runner.is_warm() {
            self.history.clear();
        }
        let (started, large, expected) = (Instant::now(), is_large(&case), expected(&case));
        let allowed = self.runner.time_allowed(&case);
        let left = self.deadline.saturating_duration_since(started) + Duration::from_secs(1);
        let outcome = self.runner.run(
            &case,
            &expected.answer,
            if large { allowed.min(left) } else { allowed },
        )?;
        *if large { &mut self.time_on_large } else { &mut self.time_on_small } += started.elapsed();

        if outcome.stopped && large {
            self.pass.unchecked += 1;
            if outcome.time < left {
                self.ceiling = P::effort(&case) / 2;
                self.pass.slow = Some(Timed::new(&case, outcome.time));
                self.doubtful = (case.area() as u64 * 125 <= LARGE).then_some((case, outcome));
            }
            return Ok(None);
        }
        self.tally.record(&expected, &edges_shown(&case, &expected.answer));
        if outcome.fault.is_some() {
            return Ok(Some((case, outcome)));
        }
        // A process's first grid also pays for warming up.
        let warm = !self.history.is_empty() || !self.runner.is_warm();
        if warm
            && self
                .pass
                .slowest
                .as_ref()
                .is_none_or(|slowest| outcome.time.as_secs_f64() > slowest.seconds)
        {
            self.pass.slowest = Some(Timed::new(&case, outcome.time));
        }
        self.timings.push((P::effort(&case), outcome.time));
        self.history.push(case);
        Ok(self.settle_doubt())
    }

    /// It was a hang if many grids of nearly that effort all took next to no time.
    fn settle_doubt(&mut self) -> Option<(Case<P>, Outcome)> {
        if !self.timings.len().is_multiple_of(256) {
            return None;
        }
        let effort = P::effort(&self.doubtful.as_ref()?.0);
        let peers =
            self.timings.iter().filter(|(other, _)| other * 12 >= effort).map(|&(_, time)| time);
        let slowest = peers.clone().max().filter(|_| peers.count() >= 20)?;
        self.doubtful.take().filter(|(_, outcome)| slowest * 50 < outcome.time)
    }

    fn into_pass(self) -> Pass {
        let edges = P::EDGES.iter().zip(&self.tally.edges);
        let named = |reached: bool| {
            edges
                .clone()
                .filter(|(_, hits)| (**hits > 0) == reached)
                .map(|(edge, _)| edge.name)
                .collect()
        };
        Pass {
            exhaustive: P::EXHAUSTIVE && !self.pass.out_of_time && self.pass.unchecked == 0,
            edges_reached: named(true),
            edges_missed: named(false),
            ..self.pass
        }
    }
}
