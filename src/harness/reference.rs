//! Asking for the right answer.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Result, bail};

use super::watchdog::{Task, Watch};
use crate::model::{Answer, Input, Outcome, Rules, Solver};
use crate::text::glimpse;

/// How long a reference that keeps to limits gets, unless an engine knows better.
const USUAL_LIMIT: Duration = Duration::from_secs(60);
/// How long it gets to show that an answer is within its bound.
pub(crate) const VETTING: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Expected {
    pub answer: Answer,
    /// Whether a certificate stood in for the reference.
    pub certified: bool,
    pub time: Duration,
}

/// Each text says what happened.
pub(crate) enum Reply {
    Answered(Expected),
    /// The input is valid, but the reference ran out of time, memory or stack.
    TooHard(String),
    Invalid(String),
    /// It is not known whether the input is valid.
    Unvetted(String),
}

impl Reply {
    /// What a solver is to be held to, if it may be run at all.
    pub fn expected(self) -> Option<Expected> {
        match self {
            Self::Answered(expected) => Some(expected),
            Self::TooHard(_) => {
                Some(Expected { answer: Answer::Unknown, certified: false, time: Duration::ZERO })
            }
            Self::Invalid(_) | Self::Unvetted(_) => None,
        }
    }
}

/// Nothing can be judged without the reference, so its failure is an error and no finding.
#[derive(Debug, thiserror::Error)]
#[error("{reference} fails on {input}: {why}")]
pub(crate) struct ReferenceFailure {
    pub reference: String,
    pub input: Input,
    pub why: String,
}

/// A problem's reference: a solver that may be slow, fail or hang.
pub(crate) struct Reference {
    pub name: String,
    /// For each input, if it keeps to limits. With none at all, it only vets the input.
    pub limit: Duration,
    solver: Box<dyn Solver>,
    watch: Watch,
    remembered: Option<HashMap<Input, Expected>>,
}

impl Reference {
    pub(super) fn new(rules: &dyn Rules, watch: Watch) -> Self {
        let solver = (rules.info().reference)();
        let name = match solver.keeps_to_limits() {
            true => solver.name().into(),
            false => format!("the reference of {}", rules.info().name),
        };
        Self { name, limit: USUAL_LIMIT, solver, watch, remembered: None }
    }

    pub fn start(&mut self) -> Result<()> {
        self.solver.start()
    }

    pub fn reach(&self) -> usize {
        self.solver.reach()
    }

    /// Keeps the answers from now on, for a caller that will come to some inputs again.
    pub fn remember(&mut self) {
        self.remembered.get_or_insert_default();
    }

    pub fn reply(&mut self, input: &Input) -> Result<Reply> {
        if let Some(expected) = self.remembered.as_ref().and_then(|known| known.get(input)) {
            return Ok(Reply::Answered(expected.clone()));
        }
        let run = if self.solver.keeps_to_limits() {
            self.solver.run(input, self.limit)?
        } else {
            let task = Task::Reference(input.clone());
            self.watch.during(task, || self.solver.run(input, self.limit))?
        };
        let (answer, certified) = match run.outcome {
            Outcome::Answered(answer) => (answer, false),
            Outcome::Certified(answer) => (answer, true),
            Outcome::OutOfTime(why) | Outcome::OutOfRoom(why) | Outcome::OutOfStack(why) => {
                return Ok(Reply::TooHard(why));
            }
            Outcome::Invalid(why) => return Ok(Reply::Invalid(why)),
            Outcome::Unvetted(why) => return Ok(Reply::Unvetted(why)),
            Outcome::Crashed(why) | Outcome::Malformed(why) => {
                let why = format!("{why}\n{}", run.printed).trim_end().into();
                bail!(ReferenceFailure { reference: self.name.clone(), input: input.clone(), why })
            }
        };
        let expected = Expected { answer, certified, time: run.time };
        if let Some(known) = &mut self.remembered {
            known.insert(input.clone(), expected.clone());
        }
        Ok(Reply::Answered(expected))
    }

    /// For callers that cannot do without an answer.
    pub fn ask(&mut self, input: &Input) -> Result<Expected> {
        match self.reply(input)? {
            Reply::Answered(expected) => Ok(expected),
            Reply::Invalid(why) => bail!("the input {} is not valid: {why}", glimpse(input)),
            Reply::TooHard(why) | Reply::Unvetted(why) => {
                bail!("{} gives no answer on {}: {why}", self.name, glimpse(input))
            }
        }
    }
}
