//! Asking for the right answer.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Error, Result, anyhow};

use super::watchdog::{Task, Watch};
use crate::model::{Answer, Input, Outcome, Rules, Solver};

#[derive(Clone)]
pub(crate) struct Expected {
    pub answer: Answer,
    /// Whether a certificate stood in for the reference.
    pub certified: bool,
}

/// A problem's reference: a solver that may be slow, fail or hang.
pub(crate) struct Reference {
    problem: String,
    solver: Box<dyn Solver>,
    watch: Watch,
    remembered: Option<HashMap<Input, Expected>>,
}

impl Reference {
    pub(super) fn new(rules: &dyn Rules, watch: Watch) -> Self {
        let info = rules.info();
        Self { problem: info.name.clone(), solver: (info.reference)(), watch, remembered: None }
    }

    /// Keeps the answers from now on, for a caller that will come to some inputs again.
    pub fn remember(&mut self) {
        self.remembered.get_or_insert_default();
    }

    /// Nothing can be judged without the reference, so its failure is an error.
    pub fn ask(&mut self, input: &Input) -> Result<Expected> {
        if let Some(expected) = self.remembered.as_ref().and_then(|known| known.get(input)) {
            return Ok(expected.clone());
        }
        let task = Task::Reference(input.clone());
        let outcome = self.watch.during(task, || self.solver.run(input, Duration::MAX))?.outcome;
        let certified = matches!(outcome, Outcome::Certified(_));
        let answer = outcome.into_answer().map_err(|why| failed(&self.problem, input, &why))?;
        let expected = Expected { answer, certified };
        if let Some(known) = &mut self.remembered {
            known.insert(input.clone(), expected.clone());
        }
        Ok(expected)
    }
}

pub(super) fn failed(problem: &str, input: &Input, why: &str) -> Error {
    anyhow!("the reference of {problem} fails on {input}: {why}")
}
