//! The loop that a seed repeats exactly, on any number of threads: every tiny input, then numbered ones.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::available_parallelism;
use std::time::Instant;

use anyhow::Result;

use super::run::{Found, OnProgress, Settings, TestRun};
use crate::generate::schedule::numbered_within;
use crate::harness::{Finding, Limits, Session, Tally, replay};
use crate::model::Input;

/// Enough for every known mistake but the few that need a full grid, in about a second.
const DEFAULT_CASES: u64 = 3_000;
/// Inputs handed to a thread at once, so that threads seldom meet at the counter.
const BATCH: u64 = 16;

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
        let tiny = self.setup.spec.valid_tiny();
        let cases = settings.cases.unwrap_or(self.time.map_or(DEFAULT_CASES, |_| u64::MAX));
        let end = cases.saturating_add(tiny.len() as u64).into();
        let sequence = Arc::new(Sequence { tiny, seed: self.seed, deadline, next: 0.into(), end });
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
        Ok(findings.into_iter().min_by_key(|(number, _)| *number).map(|(_, it)| (it, None)))
    }
}

/// The new inputs of a run, numbered, and how far the threads have come.
struct Sequence {
    tiny: Vec<Input>,
    seed: u64,
    deadline: Option<Instant>,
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
        while self.deadline.is_none_or(|deadline| Instant::now() < deadline) {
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
                let tried = session.examine(&mut Limits::in_process(), &input, None, &mut tally)?;
                if let Some(finding) = tried.finding() {
                    self.end.fetch_min(number + 1, Relaxed);
                    return Ok((tally, Some((number, finding))));
                }
            }
        }
        Ok((tally, None))
    }
}
