//! Campaigns, and the one-line test.

use std::fmt::Display;
use std::marker::PhantomData;
use std::sync::Arc;

use super::adapter::spec_of;
use super::problem::Problem;
use super::settings::{Plan, shared_methods};
use crate::engines::run::Settings;
use crate::harness::{Budget, Setup, Subject};
use crate::model::{Answer, Function, Input, Kind, Outcome};

/// A run through the corpus, every tiny grid and then generated grids, up to the first failure,
/// which is shrunk.
///
/// The same seed and number of cases give the same grids and the same failure, on any number of
/// threads. `gridfuzz::Snakes` has an example.
#[must_use]
pub struct Campaign<P: Problem> {
    subject: Subject,
    settings: Settings,
    problem: PhantomData<fn() -> P>,
}

impl<P: Problem> Default for Campaign<P> {
    fn default() -> Self {
        Self { subject: Subject::Own, settings: Settings::default(), problem: PhantomData }
    }
}

impl<P: Problem> Campaign<P> {
    /// A campaign on the problem's own fast solvers: 3,000 generated grids on all cores, after the
    /// built-in corpus and that of the crate under test. A failure is saved in the crate's.
    pub fn new(_problem: P) -> Self {
        Self::default()
    }

    /// Tests a function with LeetCode's signature in place of the problem's fast solvers.
    pub fn solver<A>(mut self, solve: impl Fn(Vec<Vec<i32>>) -> A + Send + Sync + 'static) -> Self
    where
        A: TryInto<P::Answer, Error: Display>,
    {
        let call = move |input: &Input| match solve(input.grid().to_rows()).try_into() {
            Ok(answer) => Outcome::Answered(Answer::typed(answer)),
            Err(why) => Outcome::Failed(Kind::Malformed, why.to_string()),
        };
        self.subject = Subject::Foreign(Function::new("the solver", call).into_factory());
        self
    }

    /// Sets the number of threads.
    pub fn jobs(mut self, jobs: usize) -> Self {
        self.settings.jobs = Some(jobs.max(1));
        self
    }

    shared_methods!();

    #[doc(hidden)]
    pub fn plan(self, is_fuzzing: bool) -> Plan {
        let budget =
            if is_fuzzing || cfg!(debug_assertions) { Budget::BRIEF } else { Budget::FULL };
        let spec = Arc::new(spec_of::<P>());
        Plan::new(Ok(Setup { budget, subject: self.subject, ..Setup::new(spec) }), self.settings)
    }
}

/// Checks a function with LeetCode's signature, in one line of a test.
///
/// It runs a default [`Campaign`]. `gridfuzz::Stones` has an example.
///
/// # Panics
/// If the function fails, with the shrunk grid, both answers, and the command that runs the test again.
#[track_caller]
pub fn check<P: Problem, A>(problem: P, solve: impl Fn(Vec<Vec<i32>>) -> A + Send + Sync + 'static)
where
    A: TryInto<P::Answer, Error: Display>,
{
    Campaign::new(problem).solver(solve).assert_passes();
}
