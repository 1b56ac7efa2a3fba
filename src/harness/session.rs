//! One thread's solvers and reference, and the one way that an input is checked.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::clock::Clock;
use super::judge::{Fault, Finding, Kind, compare, judge};
use super::reference::{Expected, Reference, Reply};
use super::seeder::Seeder;
use super::shrink::{Budget, shrink};
use super::tally::Tally;
use super::watchdog::{Task, Watch};
use crate::corpus::Stored;
use crate::model::{Answer, Checker, Input, Rules, Solver, catch};
use crate::text::glimpse;

/// The time limit for solvers in this process, which the watchdog looks after instead.
pub(crate) const NO_LIMIT: Duration = Duration::MAX;

pub(crate) struct Session {
    pub rules: Arc<dyn Rules>,
    pub reference: Reference,
    pub clock: Clock,
    /// How many times the solvers have been run.
    pub checks: u64,
    /// What the last of them printed.
    pub printed: String,
    pub(super) checker: Option<Box<dyn Checker>>,
    /// A described problem has none of its own.
    pub(super) solvers: Vec<Box<dyn Solver>>,
    /// The problem's own solvers are also held to its relations, and judged on disputed inputs.
    pub(super) is_own: bool,
    pub(super) seeder: Option<Arc<Seeder>>,
    pub(super) watch: Watch,
}

/// How the solvers did on one input.
pub(crate) enum Checked {
    Passed { time: Duration },
    Failed(Box<Finding>),
}

impl Checked {
    pub fn finding(self) -> Option<Finding> {
        match self {
            Self::Passed { .. } => None,
            Self::Failed(finding) => Some(*finding),
        }
    }
}

impl Session {
    /// The first solver under test. Only a problem's own are ever more than one.
    pub fn solver(&mut self) -> &mut dyn Solver {
        &mut *self.solvers[0]
    }

    /// Whether it is fair to judge the solvers on this input.
    pub fn judges(&self, input: &Input) -> bool {
        self.is_own || !self.rules.disputed(input)
    }

    /// Runs the solvers, and judges them by an answer that the reference has given.
    pub fn check(&mut self, input: &Input, expected: &Answer, limit: Duration) -> Result<Checked> {
        self.checks += 1;
        if self.solvers.iter().all(|solver| solver.keeps_to_limits()) {
            return self.run_solvers(input, expected, limit);
        }
        let task = Task::Solver { input: input.clone(), expected: expected.clone() };
        self.watch.clone().during(task, || self.run_solvers(input, expected, limit))
    }

    fn run_solvers(&mut self, input: &Input, answer: &Answer, limit: Duration) -> Result<Checked> {
        let failed = |fault| {
            let finding = Finding { input: input.clone(), expected: answer.clone(), fault };
            Ok(Checked::Failed(Box::new(finding)))
        };
        let mut time = Duration::ZERO;
        for index in 0..self.solvers.len() {
            let run = self.solvers[index].run(input, limit)?;
            time += run.time;
            self.printed.clone_from(&run.printed);
            let fault = judge(&*self.rules, self.solvers[index].name(), run, input, answer);
            if let Some(fault) = self.unless_accepted(fault, input, answer)? {
                return failed(fault);
            }
        }
        for relation in self.rules.info().relations.iter().filter(|_| self.is_own) {
            let (kind, detail) = match catch(|| (relation.check)(input, answer)) {
                Ok(Ok(())) => continue,
                Ok(Err(how)) => (Kind::BrokenRelation, format!("{}: {how}", relation.name)),
                Err(panic) => (Kind::Crash, panic),
            };
            return failed(Fault::new(self.solvers[0].name(), kind, detail));
        }
        Ok(Checked::Passed { time })
    }

    /// What is wrong with an answer that was given earlier, by a statement or a corpus file.
    pub fn judge_stated(
        &mut self,
        (source, stated): (&str, &Answer),
        input: &Input,
        expected: &Answer,
    ) -> Result<Option<Fault>> {
        if matches!(stated, Answer::Unknown) {
            return Ok(None);
        }
        let fault = compare(&*self.rules, source, stated, input, expected);
        self.unless_accepted(fault, input, expected)
    }

    /// Lets the problem's checker excuse an answer that differs.
    fn unless_accepted(
        &mut self,
        fault: Option<Fault>,
        input: &Input,
        expected: &Answer,
    ) -> Result<Option<Fault>> {
        let (Some(checker), Some(Fault { actual: Some(actual), kind, .. })) =
            (&mut self.checker, &fault)
        else {
            return Ok(fault);
        };
        let expected = expected.to_json();
        match checker.accepts(input, &expected, actual) {
            Ok(true) => return Ok(None),
            // A checker need not cope with an answer of the wrong type.
            Err(error) if *kind != Kind::Malformed => return Err(error),
            _ => {}
        }
        ensure!(
            checker.accepts(input, &expected, &expected)?,
            "`is_correct` rejects the reference's own answer, {}, on {}",
            glimpse(&expected),
            glimpse(input),
        );
        Ok(fault)
    }

    /// What the solvers are held to. None unless the input is fair, and known to be valid.
    pub fn expected(&mut self, input: &Input) -> Result<Option<Expected>> {
        Ok(if self.judges(input) { self.reference.reply(input)?.expected() } else { None })
    }

    /// Asks the reference and checks the solvers, if the input is a fair one.
    pub fn find_fault(&mut self, input: &Input, limit: Duration) -> Result<Option<Finding>> {
        let Some(expected) = self.expected(input)? else { return Ok(None) };
        let finding = self.check(input, &expected.answer, limit)?.finding();
        // What is too hard for the reference may be too hard for a right solution.
        let was_too_hard = matches!(expected.answer, Answer::Unknown);
        Ok(finding.filter(|finding| !(was_too_hard && finding.fault.was_stopped())))
    }

    /// Like [`Self::find_fault`], for an engine's new input or stored case. It also counts the
    /// input, checks a stored answer, and seeds the corpus with what passes. An input that the
    /// reference gives no answer for is passed over.
    pub fn examine(
        &mut self,
        input: &Input,
        stored: Option<&Stored>,
        tally: &mut Tally,
    ) -> Result<Option<Finding>> {
        let is_fair = self.judges(input);
        if !is_fair && stored.is_none() {
            return Ok(None);
        }
        let Reply::Answered(expected) = self.reference.reply(input)? else {
            tally.passed_over += 1;
            return Ok(None);
        };
        let edges = self.rules.edges_shown(input, &expected.answer);
        if is_fair {
            tally.record(input, &expected, &edges);
        }
        if let Some(stored) = stored
            && let Some(fault) =
                self.judge_stated((&stored.origin, &stored.answer), input, &expected.answer)?
        {
            let fault = Fault { kind: Kind::Misstated, ..fault };
            return Ok(Some(Finding { input: input.clone(), expected: expected.answer, fault }));
        }
        if !is_fair {
            return Ok(None);
        }
        let finding = self.check(input, &expected.answer, NO_LIMIT)?.finding();
        if let (None, Some(seeder)) = (&finding, &self.seeder) {
            seeder.offer(&mut self.reference, input, &expected.answer, &edges)?;
        }
        Ok(finding)
    }

    /// The simplest input found that fails in the same way, each try held to `limit`.
    pub fn shrink(
        &mut self,
        mut best: Finding,
        budget: Budget,
        limit: Duration,
    ) -> Result<Finding> {
        let (rules, clock) = (Arc::clone(&self.rules), self.clock.clone());
        shrink(&*rules, best.input.clone(), budget, &clock, &mut |input| {
            match self.find_fault(input, limit)? {
                Some(found) if found.fault.kind == best.fault.kind => best = found,
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        Ok(best)
    }
}
