//! Anything that can be run on an input. Judging its answer is the harness's job.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::Value;

use super::answer::Answer;
use super::input::Input;
use super::observed::{Observed, observing};
use super::panics::catch;
use crate::text::glimpse;

/// A fast solver, a known mistake, someone's solution or a reference.
pub trait Solver {
    /// How reports name it.
    fn name(&self) -> &str;

    /// An error means that it could not be run at all, which is no fault of its logic.
    fn run(&mut self, input: &Input, limit: Duration) -> Result<Run>;

    /// Says which inputs are to be run next, in this order, so that a program in another process can
    /// start on them at once. Each still has a run of its own, with its own limit and outcome.
    fn send_ahead(&mut self, _inputs: &[Input]) -> Result<()> {
        Ok(())
    }

    /// Code in this process cannot be held to a limit, so a watchdog must look after it.
    fn keeps_to_limits(&self) -> bool {
        false
    }

    /// Gets ready ahead of the first input.
    fn start(&mut self) -> Result<()> {
        Ok(())
    }

    /// Forgets the inputs so far. With `traced`, crashes name their source lines, which is slow.
    fn restart(&mut self, _traced: bool) {}

    /// Lets a whole program be started once, with a copy of its state for each input. A run may then
    /// end in the error [`WarmRunsDiffer`].
    fn allow_warm_runs(&mut self, _allowed: bool) {}

    /// Whether the next input will meet whatever the earlier ones left behind.
    fn is_running(&self) -> bool {
        false
    }

    /// What it last took to start, which is no part of any run's time.
    fn loading_time(&self) -> Duration {
        Duration::ZERO
    }

    /// The most cells that are worth trying it on, as far as it knows.
    fn reach(&self) -> usize {
        usize::MAX
    }
}

/// Makes a solver for each thread that needs one.
pub type SolverFactory = Arc<dyn Fn() -> Box<dyn Solver> + Send + Sync>;

/// What is wanted of a reference.
#[derive(Clone, Copy)]
pub enum Ask {
    ValidityOnly,
    Answer { within: Duration },
}

pub struct Run {
    pub outcome: Outcome,
    /// CPU time, as far as that is known. Zero for code in this process, which is not timed.
    pub time: Duration,
    pub printed: String,
    pub how: How,
    /// What code in this process has reported.
    pub observed: Observed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum How {
    #[default]
    Called,
    /// A whole program, in a process of its own.
    Fresh,
    Warm,
}

/// A program does not act in a warm run as it does in a fresh process, so no such run can be trusted.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WarmRunsDiffer(pub String);

/// Nothing can be judged without the reference, `is_valid` or `is_correct`, so the failure of one is an error and
/// no finding.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{name} fails on {input}: {why}")]
pub struct CodeFailure {
    pub name: String,
    pub input: Input,
    pub why: String,
    /// Whether it takes a solver's answer to bring it about again.
    pub is_of_checker: bool,
    /// Whether it has used up its time or its memory, which is too costly to repeat.
    pub is_at_limit: bool,
}

impl CodeFailure {
    pub fn new(name: &str, input: &Input, why: impl Display, printed: &str) -> Self {
        let why = format!("{why}\n{printed}").trim_end().into();
        Self {
            name: name.into(),
            input: input.clone(),
            why,
            is_of_checker: false,
            is_at_limit: false,
        }
    }
}

impl Run {
    /// Why the `is_valid` or `is_correct` of this name has said no, which may be empty. None if it
    /// has said yes, as it may with an empty string if `is_typed`.
    pub fn objection(
        self,
        name: &str,
        input: &Input,
        is_typed: bool,
    ) -> Result<Option<String>, CodeFailure> {
        let is_at_limit = matches!(self.outcome, Outcome::Failed(kind, _) if kind.is_limit());
        let why = match self.outcome.into_answer().map(|answer| answer.to_json()) {
            Ok(Value::Bool(truth)) => return Ok((!truth).then(String::new)),
            Ok(Value::String(reason)) if !reason.is_empty() => return Ok(Some(reason)),
            Ok(Value::String(_)) if is_typed => return Ok(None),
            Ok(other) => format!("it gives {}, not true, false or a reason", glimpse(other)),
            Err(why) => why,
        };
        Err(CodeFailure { is_at_limit, ..CodeFailure::new(name, input, why, &self.printed) })
    }

    pub fn of(outcome: Outcome) -> Self {
        let (time, printed, observed) = Default::default();
        Self { outcome, time, printed, how: How::Called, observed }
    }
}

/// How a run ended. Each text says what happened, for the report.
pub enum Outcome {
    Answered(Answer),
    /// An answer that was proved in some cheaper way than by solving.
    Certified(Answer),
    Failed(Kind, String),

    /// The solver's language, or the type of its parameter, cannot hold the input.
    NotRun(String),
}

impl Outcome {
    /// The answer, or what happened instead.
    pub fn into_answer(self) -> Result<Answer, String> {
        match self {
            Self::Answered(answer) | Self::Certified(answer) => Ok(answer),
            Self::Failed(_, why) | Self::NotRun(why) => Err(why),
        }
    }
}

/// The ways to fail.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    WrongAnswer,
    /// The wrong answer is a corpus file's, and no solver's.
    WrongStoredAnswer,
    /// Something that is not an answer at all, such as a ragged grid.
    Malformed,
    BrokenRelation,
    Crash,
    /// Stopped for its memory, or for a flood of output.
    OutOfMemory,
    OutOfStack,
    OutOfTime,
    /// It answers, but not within a limit that the user has set.
    TooSlow,
    /// Given up by the watchdog, and still running.
    Stalled,
}

impl Kind {
    /// Whether it ended at a limit. A reference that does so only leaves its input uncompared.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::OutOfTime | Self::OutOfMemory | Self::OutOfStack)
    }
}

/// A solver in this process.
#[derive(Clone)]
pub struct Function {
    pub name: &'static str,
    solve: Arc<dyn Fn(&Input) -> Outcome + Send + Sync>,
}

impl Function {
    pub fn new(
        name: &'static str,
        solve: impl Fn(&Input) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        Self { name, solve: Arc::new(solve) }
    }

    /// Runs it, with a panic taken as a crash.
    pub fn call(&self, input: &Input) -> Run {
        let (outcome, observed) = observing(|| catch(|| (self.solve)(input)));
        let outcome = outcome.unwrap_or_else(|panic| Outcome::Failed(Kind::Crash, panic));
        Run { observed, ..Run::of(outcome) }
    }

    /// For callers that rely on the function, and do not test it.
    pub fn answer(&self, input: &Input) -> Result<Answer> {
        match self.call(input).outcome.into_answer() {
            Ok(answer) => Ok(answer),
            Err(why) => bail!("{} fails on {input}: {why}", self.name),
        }
    }

    pub fn into_factory(self) -> SolverFactory {
        Arc::new(move || Box::new(self.clone()))
    }
}

impl Solver for Function {
    fn name(&self) -> &str {
        self.name
    }

    fn run(&mut self, input: &Input, _limit: Duration) -> Result<Run> {
        Ok(self.call(input))
    }
}
