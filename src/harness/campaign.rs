//! The engine that needs nothing but Rust: the corpus, every tiny grid, then generated grids.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::failure::{Failure, shrink_fault};
use super::oracle::expected;
use super::shrink::Budget;
use super::solver::{Fault, Solver, Subject};
use super::tally::{Tally, edges_shown};
use super::watchdog::{Watch, lock, supervise, supervise_one};
use crate::corpus::seeder::Seeder;
use crate::corpus::{Corpus, CorpusError, Stored};
use crate::dice::fresh_seed;
use crate::text::grouped;
use crate::{Case, Problem};

const DEFAULT_CASES: u64 = 3_000;
const BATCH: u64 = 16;

/// A run through the corpus, every tiny grid and then generated grids, up to the first failure,
/// which is shrunk.
///
/// The same seed and number of cases give the same grids and the same failure, on any number of
/// threads.
///
/// ```
/// use gridfuzz::{Campaign, Snakes};
///
/// let report = Campaign::new(Snakes).solver(|_board| 1).seed(7).run()?;
/// let failure = report.failure.expect("not every board is won in one move");
/// assert_eq!(failure.grid().to_string(), "[[-1,-1,-1],[-1,-1,-1],[-1,-1,-1]]");
/// # Ok::<(), gridfuzz::CorpusError>(())
/// ```
#[must_use]
pub struct Campaign<P: Problem> {
    subject: Subject<P>,
    seed: u64,
    cases: Option<u64>,
    time: Option<Duration>,
    jobs: usize,
    pub(crate) corpus: Corpus,
    pub(crate) budget: Budget,
}

/// How a [`Campaign`] went. It prints as a summary, with the edge cases reached and any failure.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// The seed that gives the same grids again.
    pub seed: u64,
    /// How many grids were checked.
    pub checked: u64,
    /// The first failure, shrunk.
    pub failure: Option<Failure>,
    /// How many generated grids it takes to come as far again.
    pub(crate) generated: u64,
    pub(crate) summary: String,
    /// What was saved in the corpus, or could not be.
    pub(crate) notes: Vec<String>,
}

impl<P: Problem> Campaign<P> {
    /// A campaign on the problem's own fast solvers: 3,000 generated grids from a random seed, on
    /// all cores, with the built-in corpus. It writes nothing.
    pub fn new(_problem: P) -> Self {
        Self {
            subject: Subject::Own,
            seed: fresh_seed(),
            cases: None,
            time: None,
            jobs: std::thread::available_parallelism().map_or(1, usize::from),
            corpus: Corpus::BUILT_IN,
            budget: if cfg!(debug_assertions) { Budget::BRIEF } else { Budget::FULL },
        }
    }

    /// Tests a function with LeetCode's signature in place of the problem's fast solvers.
    pub fn solver<A>(self, solve: impl Fn(Vec<Vec<i32>>) -> A + Send + Sync + 'static) -> Self
    where
        A: TryInto<P::Answer, Error: Display>,
    {
        Self { subject: Subject::foreign(solve), ..self }
    }

    /// Sets the seed of the generated grids.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops after this many generated grids.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// Stops after this long, though never before the end of the corpus.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Sets the number of threads.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: jobs.max(1), ..self }
    }

    /// Also replays the cases in `folder/<problem>/`, and saves there a failure and any edge case
    /// or known mistake that no stored case covers.
    pub fn corpus(self, folder: impl Into<PathBuf>) -> Self {
        Self { corpus: Corpus::at(folder).with_built_in(), ..self }
    }

    /// Runs the campaign. The error is for a corpus that cannot be read.
    pub fn run(self) -> Result<Report, CorpusError> {
        self.run_with(|_| {})
    }

    /// Like [`Self::run`], telling `progress` now and then how many grids have been handed out.
    pub(crate) fn run_with(self, mut progress: impl FnMut(u64)) -> Result<Report, CorpusError> {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let stored = self.corpus.load::<P>()?;
        let seeder = Seeder::new(&self.corpus, &stored, self.budget);
        let tiny: Vec<_> = Case::tiny().collect();
        let cases =
            self.cases.unwrap_or(if self.time.is_some() { u64::MAX } else { DEFAULT_CASES });
        let end = AtomicU64::new(cases.saturating_add((stored.len() + tiny.len()) as u64));
        let (next, notes) = Default::default();
        let plan =
            Arc::new(Plan { stored, tiny, seed: self.seed, deadline, next, end, seeder, notes });

        let workers = (0..self.jobs).map(|_| {
            let (plan, subject) = (Arc::clone(&plan), self.subject.clone());
            move |watch: Watch<P>| plan.work(subject.watched(watch))
        });
        let outcome = supervise(workers, || progress(plan.next.load(Relaxed)));
        let reached = plan.next.load(Relaxed).min(plan.end.swap(0, Relaxed));

        let mut tally = Tally::new::<P>();
        let failure = match outcome {
            Err(stalled) => Some(self.keep(&stalled, self.subject.stall())),
            Ok(shares) => {
                shares.iter().for_each(|(share, _)| tally.add(share));
                let first =
                    shares.into_iter().filter_map(|(_, found)| found).min_by_key(|found| found.0);
                first.map(|(index, fault)| self.pursue(&plan, index, fault))
            }
        };
        let [stored, tiny, generated] = plan.parts(reached);
        let summary = format!(
            "{}: seed {}, {} stored, {} tiny and {} generated grids\n{}",
            P::NAME,
            self.seed,
            grouped(stored),
            grouped(tiny),
            grouped(generated),
            tally.table::<P>(),
        );
        let notes = std::mem::take(&mut *lock(&plan.notes));
        Ok(Report { seed: self.seed, checked: tally.checked(), failure, generated, summary, notes })
    }

    fn pursue(&self, plan: &Plan<P>, index: u64, fault: Fault) -> Failure {
        let (case, subject, budget) = (plan.case(index), self.subject.clone(), self.budget);
        let stored = plan.stored.get(index as usize);
        let mut failure = if stored
            .is_some_and(|stored| stored.misstated(&expected(&case).answer).is_some())
        {
            Failure::new(&case, fault)
        } else {
            let shrunk = supervise_one(move |watch| {
                shrink_fault(&mut subject.watched(watch), case, fault, budget)
            });
            let (case, fault) = shrunk.unwrap_or_else(|stalled| (stalled, self.subject.stall()));
            self.keep(&case, fault)
        };
        if let Some(stored) = stored {
            failure.note("from", &stored.origin);
        }
        failure
    }

    fn keep(&self, case: &Case<P>, fault: Fault) -> Failure {
        let mut failure = Failure::new(case, fault);
        self.corpus.save_failure(case, &self.subject, &mut failure);
        failure
    }
}

/// All the grids of a campaign, numbered, and how far the workers have come.
struct Plan<P: Problem> {
    stored: Vec<Stored<P>>,
    tiny: Vec<Case<P>>,
    seed: u64,
    deadline: Option<Instant>,
    next: AtomicU64,
    /// Lowered to just after a failure, so that every earlier grid is still checked.
    end: AtomicU64,
    seeder: Seeder<P>,
    notes: Mutex<Vec<String>>,
}

impl<P: Problem> Plan<P> {
    /// How many of the first `count` grids are stored, tiny and generated.
    fn parts(&self, count: u64) -> [u64; 3] {
        let stored = count.min(self.stored.len() as u64);
        let tiny = (count - stored).min(self.tiny.len() as u64);
        [stored, tiny, count - stored - tiny]
    }

    fn case(&self, index: u64) -> Case<P> {
        match self.parts(index + 1) {
            [stored, 0, 0] => self.stored[stored as usize - 1].case.clone(),
            [_, tiny, 0] => self.tiny[tiny as usize - 1].clone(),
            [_, _, generated] => Case::seeded(self.seed, generated - 1),
        }
    }

    fn has_time(&self) -> bool {
        self.next.load(Relaxed) < self.stored.len() as u64
            || self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    fn work(&self, mut solver: impl Solver<P>) -> (Tally, Option<(u64, Fault)>) {
        let mut tally = Tally::new::<P>();
        while self.has_time() {
            let start = self.next.fetch_add(BATCH, Relaxed);
            for index in start..start + BATCH {
                if index >= self.end.load(Relaxed) {
                    return (tally, None);
                }
                if let Some(fault) = self.check(index, &mut solver, &mut tally) {
                    self.end.fetch_min(index + 1, Relaxed);
                    return (tally, Some((index, fault)));
                }
            }
        }
        (tally, None)
    }

    fn check(&self, index: u64, solver: &mut impl Solver<P>, tally: &mut Tally) -> Option<Fault> {
        let case = self.case(index);
        if !solver.answers_for(&case) {
            return None;
        }
        let expected = expected(&case);
        let edges = edges_shown(&case, &expected.answer);
        tally.record(&expected, &edges);
        let misstated =
            self.stored.get(index as usize).and_then(|stored| stored.misstated(&expected.answer));
        let fault = misstated.or_else(|| solver.fault(&case, &expected.answer));
        if fault.is_none() {
            self.seeder.offer(&case, &expected.answer, &edges, |note| lock(&self.notes).push(note));
        }
        fault
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
        self.failure.iter().try_for_each(|failure| write!(f, "\n{failure}"))
    }
}

/// Checks a function with LeetCode's signature, in one line of a test.
///
/// It runs a default [`Campaign`], and replays what fuzzing has saved in the `corpus` folder of
/// the crate under test. It writes nothing. `GRIDFUZZ_SEED` sets the seed.
///
/// # Panics
/// If the function fails, with the shrunk grid, a drawing and the seed.
///
/// ```should_panic
/// fn minimum_moves(grid: Vec<Vec<i32>>) -> i32 {
///     grid.concat().iter().filter(|&&stones| stones == 0).count() as i32
/// }
///
/// gridfuzz::check(gridfuzz::Stones, minimum_moves);
/// ```
#[track_caller]
pub fn check<P: Problem, A>(problem: P, solve: impl Fn(Vec<Vec<i32>>) -> A + Send + Sync + 'static)
where
    A: TryInto<P::Answer, Error: Display>,
{
    let mut campaign = Campaign::new(problem).solver(solve);
    if let Some(seed) = std::env::var_os("GRIDFUZZ_SEED") {
        let number = seed.to_str().and_then(|seed| seed.parse().ok());
        campaign.seed =
            number.unwrap_or_else(|| panic!("GRIDFUZZ_SEED is {seed:?}, not a whole number"));
    }
    let own = std::env::var_os("CARGO_MANIFEST_DIR").map(|root| PathBuf::from(root).join("corpus"));
    if let Some(folder) = Corpus::chosen_folder().or(own) {
        campaign.corpus = Corpus::at(folder).with_built_in().read_only();
    }
    match campaign.run() {
        Ok(Report { failure: None, .. }) => {}
        Ok(Report { failure: Some(mut failure), seed, .. }) => {
            failure.note("seed", format_args!("{seed} (GRIDFUZZ_SEED={seed} repeats this run)"));
            panic!("{failure}");
        }
        Err(error) => panic!("{error}"),
    }
}
