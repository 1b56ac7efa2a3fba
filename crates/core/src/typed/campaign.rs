//! Campaigns, and the one-line test.

use std::fmt::Display;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::adapter::{Typed, foreign};
use super::in_tests::{corpus_error, corpus_of_test, seed_of_test};
use super::problem::Problem;
use crate::corpus::{Corpus, CorpusError};
use crate::engines::campaign::{self, Settings};
use crate::engines::report::Report;
use crate::harness::{Budget, Setup};

/// A run through the corpus, every tiny grid and then generated grids, up to the first failure,
/// which is shrunk.
///
/// The same seed and number of cases give the same grids and the same failure, on any number of
/// threads. `gridfuzz::Snakes` has an example.
#[must_use]
pub struct Campaign<P: Problem> {
    setup: Setup,
    settings: Settings,
    problem: PhantomData<fn() -> P>,
}

impl<P: Problem> Campaign<P> {
    /// A campaign on the problem's own fast solvers: 3,000 generated grids from `GRIDFUZZ_SEED` or a
    /// random seed, on all cores, with the built-in corpus. It writes nothing.
    pub fn new(_problem: P) -> Self {
        let budget = if cfg!(debug_assertions) { Budget::BRIEF } else { Budget::FULL };
        let setup = Setup { budget, ..Setup::new(Arc::new(Typed::<P>::default())) };
        Self { setup, settings: Settings::new(seed_of_test()), problem: PhantomData }
    }

    /// Tests a function with LeetCode's signature in place of the problem's fast solvers.
    pub fn solver<A>(mut self, solve: impl Fn(Vec<Vec<i32>>) -> A + Send + Sync + 'static) -> Self
    where
        A: TryInto<P::Answer, Error: Display>,
    {
        self.setup.subject = foreign::<P, A>(solve);
        self
    }

    /// Sets the seed of the generated grids.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Stops after this many generated grids.
    pub fn cases(mut self, cases: u64) -> Self {
        self.settings.cases = Some(cases);
        self
    }

    /// Stops after this long, though never before the end of the corpus.
    pub fn time(mut self, time: Duration) -> Self {
        self.settings.time = Some(time);
        self
    }

    /// Sets the number of threads.
    pub fn jobs(mut self, jobs: usize) -> Self {
        self.settings.jobs = jobs.max(1);
        self
    }

    /// Also replays the cases in `folder/<problem>/`, and saves there a failure and any edge case
    /// or known mistake that no stored case covers.
    pub fn corpus(mut self, folder: impl Into<PathBuf>) -> Self {
        self.setup.corpus = Corpus::at(folder).with_built_in();
        self
    }

    /// Runs the campaign. The error is for a corpus that cannot be read. A failure is in the report,
    /// so a test ends with [`Report::assert_passed`].
    ///
    /// # Panics
    /// If the problem's reference panics or never returns, since nothing can be judged without it;
    /// and if the run is inconclusive, as it is when every grid had the same answer.
    pub fn run(self) -> Result<Report, CorpusError> {
        let report = campaign::run(self.setup, self.settings, &mut |_, _| {});
        report.map_err(corpus_error)
    }
}

/// Checks a function with LeetCode's signature, in one line of a test.
///
/// It runs a default [`Campaign`], and replays what fuzzing has saved in the `corpus` folder of
/// the crate under test. It writes nothing. `GRIDFUZZ_SEED` sets the seed. `gridfuzz::Stones` has an
/// example.
///
/// # Panics
/// If the function fails, with the shrunk grid, a drawing and the seed.
#[track_caller]
pub fn check<P: Problem, A>(problem: P, solve: impl Fn(Vec<Vec<i32>>) -> A + Send + Sync + 'static)
where
    A: TryInto<P::Answer, Error: Display>,
{
    let mut campaign = Campaign::new(problem).solver(solve);
    if let Some(folder) = corpus_of_test() {
        campaign.setup.corpus = Corpus::at(folder).with_built_in().read_only();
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
