//! What becomes of one input: what is expected of it, why it may be skipped, and how its run went.

use std::time::Duration;

use super::judge::Finding;
use crate::model::Answer;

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
    /// It is unknown, and a checker has accepted the solver's without it.
    Checker,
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

/// Why an input was not judged.
#[derive(Debug, thiserror::Error)]
pub enum Skip {
    #[error("the statement leaves grids with {0} open")]
    Disputed(&'static str),
    /// `is_valid` or a bound on the answer rules it out.
    #[error("it is not valid: {0}")]
    Invalid(String),
    #[error("it is not known to be valid: {0}")]
    UnknownValidity(String),
    /// The reference did not finish, and the solver could not be stopped if it did not either.
    #[error("{0}")]
    TooHard(String),
    /// Inputs like it were not finished, or the run ended before it.
    #[error("it was not run")]
    Spared,
    /// The solver's language cannot hold it.
    #[error("{0}")]
    Unsupported(String),
    /// It is an empty grid, which the type of a Rust function's parameter cannot hold.
    #[error("{0}")]
    Empty(String),
    #[error("it fails in a way that has been reported")]
    AlreadyReported,
    /// The solver was stopped where a right one may be too.
    #[error("{}", .0.fault.detail)]
    Slow(Box<Finding>),
}

/// How one input went. Where the expected answer is unknown, a pass says only that nothing crashed.
pub enum Tried {
    Passed { expected: Expected, time: Duration },
    Skipped(Skip),
    Failed(Box<Finding>),
}

impl Tried {
    pub fn finding(self) -> Option<Finding> {
        match self {
            Self::Failed(finding) => Some(*finding),
            _ => None,
        }
    }
}
