//! Asking for the right answer.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Result, bail};

use super::judge::Finding;
use super::watchdog::{Task, Watch};
use crate::model::{Answer, Ask, Input, Outcome, Rules, Solver};
use crate::text::glimpse;
use crate::timeouts::NEEDED_ANSWER;

/// What the solvers are held to on a valid input, or why they are not run.
pub type Reply = Result<Expected, Skip>;

#[derive(Clone)]
pub struct Expected {
    pub answer: Answer,
    pub source: AnswerSource,
    /// What the reference took.
    pub time: Duration,
}

#[derive(Clone, PartialEq)]
pub enum AnswerSource {
    Reference,
    /// A proof that is cheaper than the reference.
    Certificate,
    /// Why the reference gave no answer. It is then a stored one, or unknown.
    Unanswered(String),
    /// It was only asked whether the input is valid, or there is no reference.
    Unasked,
}

impl Expected {
    /// For an answer that is known from earlier.
    pub fn of(answer: &Answer) -> Self {
        Self { answer: answer.clone(), source: AnswerSource::Reference, time: Duration::ZERO }
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.answer, Answer::Unknown)
    }

    /// None if the reference did not answer.
    pub fn reference_time(&self) -> Option<Duration> {
        matches!(self.source, AnswerSource::Reference | AnswerSource::Certificate)
            .then_some(self.time)
    }
}

/// Why an input was not judged. Each text says what happened.
pub enum Skip {
    /// The statement leaves its answer open.
    Disputed,
    /// `is_valid` or a bound on the answer rules it out.
    Invalid(String),
    UnknownValidity(String),
    /// The reference did not finish, and the solver could not be stopped if it did not either.
    TooHard(String),
    /// It was not tried, as inputs like it were not finished.
    Spared,
    /// The solver's language cannot hold it.
    Unsupported(String),
    /// It is an empty grid, which the type of a Rust function's parameter cannot hold.
    Empty(String),
    /// It fails in a way that has been reported, and the run goes on.
    Known,
    /// The solver was stopped where a right one may be too.
    Slow(Box<Finding>),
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
pub struct Reference {
    pub name: String,
    pub solver: Box<dyn Solver>,
    watch: Watch,
    remembered: Option<HashMap<Input, Expected>>,
}

impl Reference {
    pub(super) fn new(rules: &dyn Rules, watch: Watch) -> Self {
        let solver = rules.reference();
        let name = match solver.keeps_to_limits() {
            true => solver.name().into(),
            false => format!("the reference of {}", rules.info().name),
        };
        Self { name, solver, watch, remembered: None }
    }

    /// Keeps the answers from now on, for a caller that will come to some inputs again.
    pub fn remember(&mut self) {
        self.remembered.get_or_insert_default();
    }

    pub fn forget(&mut self) {
        self.remembered = None;
    }

    pub fn ask(&mut self, input: &Input, ask: Ask) -> Result<Reply> {
        if let Some(expected) = self.remembered.as_ref().and_then(|known| known.get(input)) {
            return Ok(Ok(expected.clone()));
        }
        let task = (!self.solver.keeps_to_limits()).then(|| Task::Reference(input.clone()));
        let run = self.watch.during(task, || match ask {
            Ask::ValidityOnly => self.solver.check_validity(input),
            Ask::Answer { within } => self.solver.run(input, within),
        })?;
        let (answer, source) = match run.outcome {
            Outcome::Answered(Answer::Unknown) => (Answer::Unknown, AnswerSource::Unasked),
            Outcome::Answered(answer) => (answer, AnswerSource::Reference),
            Outcome::Certified(answer) => (answer, AnswerSource::Certificate),
            Outcome::Failed(kind, why) if kind.is_limit() => match ask {
                Ask::ValidityOnly => (Answer::Unknown, AnswerSource::Unasked),
                Ask::Answer { .. } => (Answer::Unknown, AnswerSource::Unanswered(why)),
            },
            Outcome::Failed(_, why) => {
                let why = format!("{why}\n{}", run.printed).trim_end().into();
                bail!(ReferenceFailure { reference: self.name.clone(), input: input.clone(), why })
            }
            Outcome::Invalid(why) => return Ok(Err(Skip::Invalid(why))),
            Outcome::NotRun(why) if input.has_empty_table() => return Ok(Err(Skip::Empty(why))),
            Outcome::NotRun(why) => return Ok(Err(Skip::UnknownValidity(why))),
        };
        let expected = Expected { answer, source, time: run.time };
        if let Some(known) = self.remembered.as_mut().filter(|_| !expected.is_unknown()) {
            known.insert(input.clone(), expected.clone());
        }
        Ok(Ok(expected))
    }

    /// Asks it in a fresh process or thread, where nothing is left of earlier inputs.
    pub(super) fn ask_afresh(&mut self, input: &Input, ask: Ask) -> Result<Reply> {
        self.solver.restart(false);
        self.remembered.iter_mut().for_each(|known| drop(known.remove(input)));
        self.ask(input, ask)
    }

    /// For callers that cannot do without the answer.
    pub fn answer(&mut self, input: &Input) -> Result<Answer> {
        match self.ask(input, NEEDED_ANSWER)? {
            Err(Skip::Invalid(why)) => bail!("the input {} is not valid: {why}", glimpse(input)),
            Ok(Expected { source: AnswerSource::Unanswered(why), .. })
            | Err(Skip::UnknownValidity(why) | Skip::Empty(why)) => {
                bail!("{} gives no answer on {}: {why}", self.name, glimpse(input))
            }
            reply => Ok(reply.map_or(Answer::Unknown, |expected| expected.answer)),
        }
    }
}
