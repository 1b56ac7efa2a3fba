//! The loop that a seed repeats exactly, on any number of threads: every tiny input, then numbered ones.
//! If the solver observes a number, a climb on one thread follows.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::available_parallelism;
use std::time::Instant;

use anyhow::Result;

use super::run::{Found, OnProgress, Settings, TestRun};

use crate::generate::growth::step_from;
use crate::generate::records::Records;
use crate::generate::schedule::{Size, numbered_within};
use crate::harness::{Finding, Limits, Session, Tally, replay};
use crate::model::{Dice, Input};

/// Enough for every known mistake but the few that need a full grid, in about a second.
const DEFAULT_CASES: u64 = 3_000;
/// Inputs handed to a thread at once, so that threads seldom meet at the counter.
const BATCH: u64 = 16;
/// A climb gets one part in this many. It has only one thread, so more would leave the others idle for long.
const CLIMB_SHARE: u32 = 4;

impl TestRun {
    pub fn counted(&mut self, settings: &Settings, progress: OnProgress) -> Result<Option<Found>> {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let (stored, replayed) = (self.stored.clone(), self.stored.len() as u64);
        self.counts = Some([replayed, 0, 0]);
        if let Some((finding, origin)) = self.counting(move |session, tally| {
            replay(session, &mut Limits::in_process(), &stored, tally, |_, _| {})
        })? {
            return Ok(Some((finding, Some(origin))));
        }
        // The climb must not start from the corpus, which a pass may change.
        self.setup.records = Records::default();
        let tiny = self.setup.spec.valid_tiny();
        let cases = settings.cases.unwrap_or(self.time.map_or(DEFAULT_CASES, |_| u64::MAX));
        let end = cases.saturating_add(tiny.len() as u64).into();
        let climb_from = deadline.zip(self.time).map(|(end, time)| end - time / CLIMB_SHARE);
        let (seed, next, cost) = (self.seed, 0.into(), 0.into());
        let sequence = Arc::new(Sequence { tiny, seed, deadline, climb_from, next, end, cost });
        let jobs = settings.jobs.unwrap_or_else(|| available_parallelism().map_or(1, usize::from));
        let workers = (0..jobs).map(|_| {
            let sequence = Arc::clone(&sequence);
            move |session: &mut Session| sequence.work(session).inspect_err(|_| sequence.stop())
        });
        let on_tick = &mut || progress(sequence.reached(), sequence.end.load(Relaxed));
        let shares = self.setup.run_all(workers, on_tick);
        let generated = sequence.reached().saturating_sub(sequence.tiny.len() as u64);
        self.counts = Some([replayed, sequence.reached() - generated, generated]);
        sequence.stop();

        let mut findings = Vec::new();
        for (tally, found) in shares? {
            self.tally.add(&tally);
            findings.extend(found);
        }
        self.tally.has_run_out_of_inputs = self.setup.spec.rules.tiny_are_all && generated > 0;
        let mut finding = findings.into_iter().min_by_key(|(number, _)| *number).map(|(_, it)| it);
        if finding.is_none() && !self.setup.spec.rules.tiny_are_all {
            let steps = generated / u64::from(CLIMB_SHARE);
            finding = self.counting(move |session, tally| sequence.climb(steps, session, tally))?;
        }
        Ok(finding.map(|it| (it, None)))
    }
}

/// The new inputs of a run, numbered, and how far the threads have come.
struct Sequence {
    tiny: Vec<Input>,
    seed: u64,
    deadline: Option<Instant>,
    /// When they give way, if there is anything to climb.
    climb_from: Option<Instant>,
    /// What they have cost so far.
    cost: AtomicU64,
    next: AtomicU64,
    /// Lowered to just after a failure, so that every earlier input is still checked.
    end: AtomicU64,
}

impl Sequence {
    fn reached(&self) -> u64 {
        self.next.load(Relaxed).min(self.end.load(Relaxed))
    }

    fn stop(&self) {
        self.end.store(0, Relaxed);
    }

    /// Gives the counts of one thread, and its failure with the number of that input.
    fn work(&self, session: &mut Session) -> Result<(Tally, Option<(u64, Finding)>)> {
        let mut tally = Tally::new(&session.spec);
        while !is_past(self.deadline)
            && (!is_past(self.climb_from) || session.records.observed().is_empty())
        {
            let start = self.next.fetch_add(BATCH, Relaxed);
            for number in start..start + BATCH {
                if number >= self.end.load(Relaxed) {
                    return Ok((tally, None));
                }
                let reach = session.reach();
                let input = match number.checked_sub(self.tiny.len() as u64) {
                    Some(index) => numbered_within(&session.spec, self.seed, index, reach),
                    None => self.tiny[number as usize].clone(),
                };
                self.cost.fetch_add(session.spec.cost(&input), Relaxed);
                let tried = session.examine(&mut Limits::in_process(), &input, None, &mut tally)?;
                if let Some(finding) = tried.finding() {
                    self.end.fetch_min(number + 1, Relaxed);
                    return Ok((tally, Some((number, finding))));
                }
            }
        }
        Ok((tally, None))
    }

    /// Edits the holders of records, for a share of the count and of the cost so far.
    fn climb(
        &self,
        steps: u64,
        session: &mut Session,
        tally: &mut Tally,
    ) -> Result<Option<Finding>> {
        if session.records.observed().is_empty() {
            return Ok(None);
        }
        session.records.forget_history();
        let mut budget = self.cost.load(Relaxed) / u64::from(CLIMB_SHARE);
        for step in (0..steps).take_while(|_| !is_past(self.deadline)) {
            let (spec, most) =
                (&session.spec, session.reach().min(session.spec.rules.largest_area));
            let climbed = Dice::seeded(!self.seed, !step, |dice| {
                match session.records.leader(1..=most, dice) {
                    Some(leader) => step_from(spec, &leader, dice),
                    None => Some(Size::Below(most).generate(&*spec.inputs, dice)),
                }
            });
            let Some(input) = climbed.filter(|it| it.size() <= most) else { continue };
            let Some(left) = budget.checked_sub(session.spec.cost(&input)) else { continue };
            budget = left;
            let tried = session.examine(&mut Limits::in_process(), &input, None, tally)?;
            if let Some(finding) = tried.finding() {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }
}

fn is_past(time: Option<Instant>) -> bool {
    time.is_some_and(|time| Instant::now() >= time)
}
