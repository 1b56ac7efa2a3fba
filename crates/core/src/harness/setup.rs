//! What is put to the test, and how a finding in this process is shrunk and saved.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Error, Result, anyhow};

use super::clock::Clock;
use super::failure::Failure;
use super::judge::{Fault, Finding, Judge};
use super::reference::Reference;
use super::repeats::Repeats;
use super::seeder::Seeder;
use super::session::Session;
use super::shrink::Budget;
use super::step::Limits;
use super::watchdog::{Job, Task, Watch, lock, supervise};
use crate::corpus::{Corpus, KEPT_FOR_FLAKY, Stored};
use crate::generate::records::{Holder, Records};
use crate::harness::Tried;
use crate::model::{Answer, CodeFailure, Function, Kind, Solver, SolverFactory, Spec};
use crate::timeouts::TICK;

/// The most that the search among smaller sizes may cost: some ten thousand tries of a small input.
const SEARCHING_SMALLER: u64 = 2_000_000;

#[derive(Clone)]
pub enum Subject {
    /// All the problem's fast solvers, and its relations.
    Own,
    /// An index into the problem's known mistakes.
    Mistake(usize),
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
    pub unpaced: Option<Function>,
    pub corpus: Corpus,
    /// For each shrinking.
    pub budget: Budget,
    /// If the run goes on after a failure, the identities of those so far.
    pub known: Option<Vec<String>>,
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
            unpaced: None,
            corpus: Corpus::BUILT_IN,
            budget: Budget::FULL,
            known: None,
            seeder: None,
            records: Records::default(),
            stored_holders: Arc::default(),
            clock: Clock::real(),
            tick: TICK,
        }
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
            known: self.known.clone(),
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

    /// The report of a finding, shrunk and in the corpus as far as either can be done.
    /// `origin` is the file that its input came from.
    pub fn shrink_and_save(&self, finding: Finding, origin: Option<&str>) -> Result<Failure> {
        let kind = finding.fault.kind;
        let mut failure = match kind {
            Kind::WrongStoredAnswer | Kind::Stalled => Failure::new(&self.spec, finding),
            _ => self.shrink(finding)?,
        };
        if let Some(origin) = origin {
            failure.note("from", origin);
        }
        if kind == Kind::WrongStoredAnswer && self.spec.is_described() {
            let name = &self.spec.name;
            let advice = "give each description a line `name: ...` of its own";
            failure.note("note", format_args!("if two problems share the name {name}, {advice}"));
        }
        if kind == Kind::WrongStoredAnswer || failure.inconclusive.is_some() {
            return Ok(failure);
        }
        if failure.is_flaky && self.passes_when_replayed(failure.finding()) {
            let cause = "it passes on its own, so it may need what earlier calls leave behind";
            failure.note("warning", format_args!("{cause}; nothing saved will catch it"));
        }
        match self.save(&failure, &failure.finding().fault.solver, None) {
            Ok(Some((path, true))) => failure.note("saved", path),
            Ok(Some((path, false))) => failure.note("saved", format_args!("already in {path}")),
            Ok(None) => {}
            Err(error) => failure.note("warning", format_args!("not saved: {error}")),
        }
        Ok(failure)
    }

    /// Runs a flaky failure on a new thread, as the replay of its stored case will.
    fn passes_when_replayed(&self, Finding { input, expected, .. }: &Finding) -> bool {
        let case = Stored::with_origin("", input.clone(), expected.clone());
        let tried = self.replay_all(&[Stored { kept_for: Some(KEPT_FOR_FLAKY.into()), ..case }]);
        tried.is_ok_and(|tried| !matches!(tried[0], Tried::Failed(_)))
    }

    pub fn shrink(&self, finding: Finding) -> Result<Failure> {
        let budget = self.budget;
        let shrunk = self.run(move |session| {
            session.tries = Repeats::of(session, &finding)?.tries_needed();
            let share = Budget { cost: budget.cost / u64::from(session.tries), ..budget };
            let limits = Limits::in_process();
            let mut shrunk = session.shrink(finding, share, limits)?;
            let further = Budget { cost: share.cost.min(SEARCHING_SMALLER), ..share };
            if let Some(smaller) = session.search_smaller(&shrunk, further, limits)? {
                shrunk = session.shrink(smaller, share, limits)?;
            }
            // With no budget, no shrinking was wanted.
            shrunk.is_finished |= budget.cost == 0;
            session.ensure_reference_agrees(&shrunk.smallest)?;
            let repeats = Repeats::of(session, &shrunk.smallest)?;
            let mut failure = session.failure(shrunk);
            repeats.add_to(&mut failure);
            Ok(failure)
        });
        shrunk.or_else(|error| Ok(Failure::new(&self.spec, as_finding(error)?)))
    }
}
