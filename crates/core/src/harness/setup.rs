//! What is put to the test, and running jobs on it under the watchdog.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Error, Result, anyhow};

use super::clock::Clock;
use super::judge::{Fault, Finding, Judge};
use super::reference::Reference;
use super::seeder::{SaveNote, Seeder};
use super::session::Session;
use super::shrink::Budget;
use super::watchdog::{Job, Task, Watch, supervise};
use crate::corpus::{Corpus, Stored};
use crate::generate::records::{Holder, Records};
use crate::model::{Answer, CodeFailure, Function, Kind, Solver, SolverFactory, Spec, lock};
use crate::timeouts::TICK;

#[derive(Clone)]
pub enum Subject {
    /// All the problem's fast solvers, and its relations.
    Own,
    /// An index into the problem's known mistakes.
    Mistake(usize),
    /// A user's solver, in place of the problem's own.
    Foreign(SolverFactory),
    /// No solver, so that only stored answers are judged.
    Nothing,
}

/// All that it takes to start a [`Session`], on any thread.
#[derive(Clone)]
pub struct Setup {
    pub spec: Arc<Spec>,
    pub subject: Subject,
    /// A described problem's Rust function as it was given, to be run on what a search does not reach.
    pub full_size_solver: Option<Function>,
    pub corpus: Corpus,
    /// For each shrinking.
    pub budget: Budget,
    /// If the run goes on after a failure, the identities of those so far.
    pub reported: Option<Vec<String>>,
    pub seeder: Option<Arc<Seeder>>,
    pub records: Records,
    /// For each observed number, the best of the examples and stored cases that have passed.
    pub stored_holders: Arc<Mutex<BTreeMap<String, Holder>>>,
    pub clock: Clock,
    /// The watchdog's beat.
    pub tick: Duration,
}

/// The error for a solver that never came back, and whose thread was abandoned.
#[derive(Debug, thiserror::Error)]
#[error("{} does not finish on {}", .0.fault.solver, .0.input)]
struct Stalled(Finding);

/// For a job to which a stall is a finding like any other.
pub fn as_finding(error: Error) -> Result<Finding> {
    Ok(error.downcast::<Stalled>()?.0)
}

impl Setup {
    /// The problem's own solvers and the built-in cases, with nothing saved.
    pub fn new(spec: Arc<Spec>) -> Self {
        Self {
            spec,
            subject: Subject::Own,
            full_size_solver: None,
            corpus: Corpus::BUILT_IN,
            budget: Budget::FULL,
            reported: None,
            seeder: None,
            records: Records::default(),
            stored_holders: Arc::default(),
            clock: Clock::real(),
            tick: TICK,
        }
    }

    /// Has sessions save what passes and covers a goal that none of the stored `cases` does.
    pub fn fill_gaps_in(&mut self, cases: &[Stored]) {
        self.seeder = Some(Arc::new(Seeder::new(&self.spec, &self.corpus, self.budget, cases)));
    }

    /// What the seeder has saved, or could not, since the last call.
    pub fn take_save_notes(&self) -> Vec<SaveNote> {
        self.seeder.as_deref().map(Seeder::take_save_notes).unwrap_or_default()
    }

    /// The solvers under test, newly made.
    pub(crate) fn solvers(&self) -> Vec<Box<dyn Solver>> {
        let spec = &self.spec;
        let boxed = |function: &Function| Box::new(function.clone()) as Box<dyn Solver>;
        match &self.subject {
            Subject::Own => spec.own.fast_solvers.iter().map(boxed).collect(),
            Subject::Mistake(mistake) => vec![boxed(&spec.own.mistakes[*mistake].solver)],
            Subject::Foreign(factory) => vec![factory()],
            Subject::Nothing => Vec::new(),
        }
    }

    /// The caller must keep ticking `watch`, as [`Self::run`] does.
    pub fn session(&self, watch: Watch) -> Session {
        Session {
            spec: Arc::clone(&self.spec),
            reference: Reference::new(&self.spec, watch.clone()),
            clock: self.clock.clone(),
            judge: Judge::new(&self.spec, watch.clone()),
            has_warm_runs: false,
            checks: 0,
            printed: String::new(),
            answer: Answer::Unknown,
            reported: self.reported.clone(),
            known_inputs: Vec::new(),
            evidence: Default::default(),
            records: self.records.clone(),
            stored_holders: Arc::clone(&self.stored_holders),
            tries: 1,
            solvers: self.solvers(),
            is_own: matches!(self.subject, Subject::Own),
            seeder: self.seeder.clone(),
            watch,
        }
    }

    /// Runs each job on a watched thread with a session of its own, calling `on_tick` meanwhile.
    /// The results come in no particular order.
    pub fn run_all<T: Send + 'static>(
        &self,
        jobs: impl IntoIterator<Item = impl FnOnce(&mut Session) -> Result<T> + Send + 'static>,
        on_tick: &mut dyn FnMut(),
    ) -> Result<Vec<T>> {
        let (results, mut boxed) = (Arc::new(Mutex::new(Vec::new())), Vec::<Job>::new());
        for job in jobs {
            let (setup, results) = (self.clone(), Arc::clone(&results));
            boxed.push(Box::new(move |watch| {
                let result = job(&mut setup.session(watch));
                lock(&results).push(result);
            }));
        }
        supervise(&self.spec, self.tick, boxed, on_tick).map_err(|task| self.stalled(task))?;
        std::mem::take(&mut *lock(&results)).into_iter().collect()
    }

    /// [`Self::run_all`] for one job.
    pub fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Session) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        Ok(self.run_all([job], &mut || {})?.remove(0))
    }

    /// [`Self::run`] for a job that looks for a finding.
    pub fn find(
        &self,
        job: impl FnOnce(&mut Session) -> Result<Option<Finding>> + Send + 'static,
    ) -> Result<Option<Finding>> {
        self.run(job).or_else(|error| as_finding(error).map(Some))
    }

    pub fn stalled(&self, task: Task) -> Error {
        match task {
            Task::Reference(input) => {
                let name = Reference::new(&self.spec, Watch::default()).name;
                CodeFailure::new(&name, &input, "it does not finish", "").into()
            }
            Task::Checker(input) => anyhow!("`is_correct` does not finish on {}", input.in_short()),
            Task::Solver { input, expected } => {
                let session = self.session(Watch::default());
                let solver =
                    if session.is_own { "a fast solver" } else { session.solvers[0].name() };
                let detail = "it is still running, so this input is not shrunk any further";
                let fault = Fault::new(solver, Kind::Stalled, detail);
                let mut finding = Finding { input, expected, fault };
                session.weigh_doubts(&mut finding);
                Stalled(finding).into()
            }
        }
    }
}
