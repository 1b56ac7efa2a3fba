//! The engine that needs nothing but Rust: the corpus, every tiny input, then generated ones.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::report::Report;
use crate::corpus::Stored;
use crate::generate::schedule::numbered;
use crate::harness::{Finding, Limits, Session, Setup, Tally, as_finding};
use crate::model::{Input, Rules};
use crate::text::grouped;

/// Enough for every known mistake but the few that need a full grid, in about a second.
const DEFAULT_CASES: u64 = 3_000;
/// Inputs handed to a thread at once, so that threads seldom meet at the counter.
const BATCH: u64 = 16;

#[derive(Clone, Copy)]
pub struct Settings {
    pub seed: u64,
    /// How many inputs to generate.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub jobs: usize,
}

impl Settings {
    pub fn new(seed: u64) -> Self {
        let jobs = std::thread::available_parallelism().map_or(1, usize::from);
        Self { seed, cases: None, time: None, jobs }
    }
}

/// Now and then, `progress` is told how many inputs have been handed out, and of how many.
pub fn run(
    mut setup: Setup,
    settings: Settings,
    progress: &mut dyn FnMut(u64, u64),
) -> Result<Report> {
    let sequence = Arc::new(Sequence::new(&setup, settings)?);
    setup.fill_gaps_in(&sequence.stored);
    let workers = (0..settings.jobs).map(|_| {
        let sequence = Arc::clone(&sequence);
        move |session: &mut Session| sequence.work(session).inspect_err(|_| sequence.stop())
    });
    let ended =
        setup.run_all(workers, &mut || progress(sequence.reached(), sequence.end.load(Relaxed)));
    let [stored, tiny, generated] = sequence.parts(sequence.reached());
    sequence.stop();

    let mut tally = Tally::new(&*setup.rules);
    let first = match ended {
        Err(error) => Some((None, as_finding(error)?)),
        Ok(shares) => {
            shares.iter().for_each(|share| tally.add(&share.tally));
            let found = shares.into_iter().filter_map(|share| share.found);
            let first = found.min_by_key(|(index, _)| *index);
            first.map(|(index, finding)| (sequence.stored_at(index), finding))
        }
    };
    tally.has_run_out_of_inputs = setup.rules.info().tiny_are_all && generated > 0;
    let mut failure = None;
    if let Some((stored, finding)) = first {
        failure = Some(setup.shrink_and_save(finding, stored.map(|case| &*case.origin))?);
    }
    // With no input to generate, only given ones are run.
    if failure.is_none() && settings.cases != Some(0) {
        tally.ensure_conclusive(&*setup.rules)?;
    }
    let seed = settings.seed;
    let summary = format!(
        "{}: seed {seed}, {} stored, {} tiny and {} generated grids\n{}",
        setup.rules.info().name,
        grouped(stored),
        grouped(tiny),
        grouped(generated),
        tally.table(&*setup.rules),
    );
    Ok(Report {
        seed,
        checked: tally.compared,
        failure,
        further_failures: Vec::new(),
        generated,
        summary,
        notes: setup.take_finds().into_iter().map(|find| find.note).collect(),
        warnings: Vec::new(),
    })
}

/// All the inputs of a campaign, numbered, and how far the threads have come.
struct Sequence {
    stored: Vec<Stored>,
    tiny: Vec<Input>,
    seed: u64,
    deadline: Option<Instant>,
    next: AtomicU64,
    /// Lowered to just after a failure, so that every earlier input is still checked.
    end: AtomicU64,
}

/// What one thread did.
struct Share {
    tally: Tally,
    /// Its failure, with the input's number.
    found: Option<(u64, Finding)>,
}

impl Sequence {
    fn new(setup: &Setup, Settings { seed, cases, time, .. }: Settings) -> Result<Self> {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let (stored, tiny) = (setup.corpus.load(&*setup.rules)?, setup.rules.valid_tiny());
        let cases = cases.unwrap_or(if time.is_some() { u64::MAX } else { DEFAULT_CASES });
        let end = cases.saturating_add((stored.len() + tiny.len()) as u64);
        Ok(Self { stored, tiny, seed, deadline, next: 0.into(), end: end.into() })
    }

    fn reached(&self) -> u64 {
        self.next.load(Relaxed).min(self.end.load(Relaxed))
    }

    fn stop(&self) {
        self.end.store(0, Relaxed);
    }

    /// How many of the first `count` inputs are stored, tiny and generated.
    fn parts(&self, count: u64) -> [u64; 3] {
        let stored = count.min(self.stored.len() as u64);
        let tiny = (count - stored).min(self.tiny.len() as u64);
        [stored, tiny, count - stored - tiny]
    }

    fn stored_at(&self, index: u64) -> Option<&Stored> {
        self.stored.get(usize::try_from(index).ok()?)
    }

    fn input(&self, rules: &dyn Rules, index: u64) -> Input {
        match self.parts(index + 1) {
            [stored, 0, 0] => self.stored[stored as usize - 1].input.clone(),
            [_, tiny, 0] => self.tiny[tiny as usize - 1].clone(),
            [_, _, generated] => numbered(rules, self.seed, generated - 1),
        }
    }

    fn has_time(&self) -> bool {
        self.next.load(Relaxed) < self.stored.len() as u64
            || self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    fn work(&self, session: &mut Session) -> Result<Share> {
        let mut tally = Tally::new(&*session.rules);
        while self.has_time() {
            let start = self.next.fetch_add(BATCH, Relaxed);
            for index in start..start + BATCH {
                if index >= self.end.load(Relaxed) {
                    return Ok(Share { tally, found: None });
                }
                let (input, stored) = (self.input(&*session.rules, index), self.stored_at(index));
                let tried =
                    session.examine(&mut Limits::in_process(), &input, stored, &mut tally)?;
                if let Some(finding) = tried.finding() {
                    self.end.fetch_min(index + 1, Relaxed);
                    return Ok(Share { tally, found: Some((index, finding)) });
                }
            }
        }
        Ok(Share { tally, found: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::Subject;
    use crate::model::Function;
    use crate::testing::{Digits, never_returns};

    #[test]
    fn a_solver_that_never_returns_is_reported() {
        let subject = Subject::Foreign(Function::new("it", never_returns).into_factory());
        let tick = Duration::from_millis(1);
        let setup = Setup { subject, tick, ..Setup::new(Arc::new(Digits::default())) };
        let failure = run(setup, Settings::new(1), &mut |_, _| {}).unwrap().failure.unwrap();
        assert!(failure.to_string().contains("does not finish"), "{failure}");
    }
}
