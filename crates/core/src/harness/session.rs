//! One thread's solvers and reference.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;

use super::answers::Evidence;
use super::clock::Clock;
use super::judge::{Fault, Finding, Judge};
use super::reference::Reference;
use super::seeder::Seeder;
use super::tried::{AnswerSource, Expected, Skip, Tried};
use super::watchdog::{Task, Watch};
use crate::generate::records::{Holder, Records};
use crate::model::{Answer, Input, Kind, Outcome, Run, Solver, Spec, catch};

pub struct Session {
    pub spec: Arc<Spec>,
    pub reference: Reference,
    pub clock: Clock,
    /// Whether [`Self::run_warm`] has any effect.
    pub has_warm_runs: bool,
    /// How many times the solvers have been run.
    pub checks: u64,
    /// What the last of them printed.
    pub printed: String,
    /// What it answered.
    pub(super) answer: Answer,
    /// If the run goes on after a failure, the identities of those so far.
    pub reported: Option<Vec<String>>,
    /// The user's own inputs that came with their right answer.
    pub known_inputs: Vec<Input>,
    pub(crate) evidence: Evidence,
    /// The best inputs so far for each measure, which climbs start from.
    pub(crate) records: Records,
    pub(super) stored_holders: Arc<Mutex<BTreeMap<String, Holder>>>,
    /// How often an input is tried before it passes. It is 1 unless a failure does not always repeat.
    pub(super) tries: u32,
    pub(super) judge: Judge,
    /// A described problem has none of its own.
    pub(super) solvers: Vec<Box<dyn Solver>>,
    /// The problem's own solvers are also held to its relations, and judged on disputed inputs.
    pub(super) is_own: bool,
    pub(super) seeder: Option<Arc<Seeder>>,
    pub(super) watch: Watch,
}

impl Session {
    /// The first solver under test. Only a problem's own are ever more than one.
    pub fn solver(&mut self) -> &mut dyn Solver {
        &mut *self.solvers[0]
    }

    /// Starts the programs, so that this is no part of a run's time.
    pub fn start(&mut self) -> Result<()> {
        self.reference.programs().chain(&mut self.solvers).try_for_each(|it| it.start())
    }

    /// The most cells that are worth trying, as far as anything knows.
    pub(crate) fn reach(&self) -> usize {
        self.reference.reach(self.solvers.iter().map(|it| it.reach()).min().unwrap_or(usize::MAX))
    }

    /// From now on, a failure of this identity is passed over.
    pub(crate) fn mark_reported(&mut self, identity: String) {
        self.reported.get_or_insert_default().push(identity);
    }

    /// Turns warm runs of whole programs on or off. Nothing may be blamed while they are on.
    pub fn run_warm(&mut self, is_on: bool) {
        for solver in self.solvers.iter_mut().chain(self.reference.programs()) {
            solver.allow_warm_runs(is_on && self.has_warm_runs);
        }
    }

    /// What a search learns from, for the input that has just passed. With no reference, the solver's
    /// own answer still tells a rare input from a common one.
    pub fn best_answer<'a>(&'a self, expected: &'a Expected) -> &'a Answer {
        if self.spec.has_reference() { &expected.answer } else { &self.answer }
    }

    pub(super) fn can_stop_solvers(&self) -> bool {
        self.solvers.iter().all(|solver| solver.keeps_to_limits())
    }

    /// Marks a finding that the statement's prose could explain. One on a known answer is beyond doubt.
    pub fn weigh_doubts(&self, Finding { input, fault, .. }: &mut Finding) {
        let spec = &self.spec;
        let is_known = self.known_inputs.contains(input)
            || spec.rules.examples.iter().any(|it| it.answer.is_some() && it.input == *input);
        let mut doubts = spec.rules.doubts.iter().filter(|_| !is_known);
        fault.doubt = doubts.find(|doubt| (doubt.explains)(fault.kind, &fault.detail)).cloned();
    }

    /// Whether it would be unfair to judge these solvers on the input.
    pub(super) fn is_disputed(&self, input: &Input) -> bool {
        !self.is_own && self.spec.disputed(input)
    }

    /// Runs the solvers, and judges them by what is expected.
    pub fn check(
        &mut self,
        input: &Input,
        expected: &Expected,
        timeout: Duration,
    ) -> Result<Tried> {
        self.checks += 1;
        let task = || Task::Solver { input: input.clone(), expected: expected.answer.clone() };
        let task = (!self.can_stop_solvers()).then(task);
        let mut tried =
            self.watch.clone().during(task, || self.run_solvers(input, expected, timeout))?;
        match &mut tried {
            Tried::Failed(finding) => self.weigh_doubts(finding),
            Tried::Passed { .. } => {
                let answer = self.best_answer(expected).clone();
                self.evidence.note_answer(&self.spec, &answer);
            }
            Tried::Skipped(_) => {}
        }
        Ok(match (&tried, &self.reported) {
            (Tried::Failed(it), Some(reported)) if reported.contains(&it.fault.identity()) => {
                Tried::Skipped(Skip::AlreadyReported)
            }
            _ => tried,
        })
    }

    fn run_solvers(
        &mut self,
        input: &Input,
        expected: &Expected,
        timeout: Duration,
    ) -> Result<Tried> {
        let answer = &expected.answer;
        let failed = |fault| {
            let finding = Finding { input: input.clone(), expected: answer.clone(), fault };
            Ok(Tried::Failed(Box::new(finding)))
        };
        let (mut total, mut all_observed) = (Duration::ZERO, Vec::new());
        for solver in &mut self.solvers {
            let Run { outcome, time, printed, how, observed } = solver.run(input, timeout)?;
            all_observed.extend(observed);
            total += time;
            self.printed.clone_from(&printed);
            match &outcome {
                Outcome::NotRun(why) => return Ok(Tried::Skipped(Skip::Unsupported(why.clone()))),
                Outcome::Answered(actual) => self.answer = actual.clone(),
                _ => self.answer = Answer::Unknown,
            }
            let fault = self.judge.fault(&self.spec, solver.name(), outcome, input, answer)?;
            if let Some(fault) = fault {
                return failed(Fault { printed, time, timeout, how, ..fault });
            }
        }
        for relation in self.spec.own.relations.iter().filter(|_| self.is_own) {
            let (kind, detail) = match catch(|| (relation.check)(input, answer)) {
                Ok(Ok(())) => continue,
                Ok(Err(how)) => (Kind::BrokenRelation, format!("{}: {how}", relation.name)),
                Err(panic) => (Kind::Crash, panic),
            };
            return failed(Fault::new(self.solvers[0].name(), kind, detail));
        }
        let mut expected = expected.clone();
        if self.judge.has_accepted_alone {
            expected.source = AnswerSource::Checker;
        }
        if let Some(finding) = self.broken_symmetry(input, timeout)? {
            return Ok(Tried::Failed(Box::new(finding)));
        }
        // A disputed holder would be no test for other people's solvers.
        if !self.spec.disputed(input) {
            self.records.add_pass(input, &self.answer, answer, &all_observed);
        }
        Ok(Tried::Passed { expected, time: total })
    }

    /// What is wrong with an answer that `source`, such as a corpus file, has given.
    pub fn judge_answer(
        &mut self,
        source: &str,
        given: &Answer,
        input: &Input,
        expected: &Answer,
    ) -> Result<Option<Fault>> {
        self.judge.fault(&self.spec, source, Outcome::Answered(given.clone()), input, expected)
    }
}
