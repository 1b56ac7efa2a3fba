//! Anything that can be run on an input. Judging its answer is the harness's job.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::Value;

use super::answer::Answer;
use super::input::Input;
use super::panics::catch;

/// A fast solver, a known mistake, someone's solution or a reference.
pub(crate) trait Solver {
    /// How reports name it.
    fn name(&self) -> &str;

    /// An error means that it could not be run at all, which is no fault of its logic.
    fn run(&mut self, input: &Input, limit: Duration) -> Result<Run>;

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

    /// Whether the next input will meet whatever the earlier ones left behind.
    fn is_running(&self) -> bool {
        false
    }

    /// The most cells that are worth trying it on, as far as it knows.
    fn reach(&self) -> usize {
        usize::MAX
    }
}

/// Makes a solver for each thread that needs one.
pub(crate) type SolverFactory = Arc<dyn Fn() -> Box<dyn Solver> + Send + Sync>;

/// Has the last word on an answer that differs from the reference's.
pub(crate) trait Checker {
    fn accepts(&mut self, input: &Input, expected: &Value, actual: &Value) -> Result<bool>;
}

pub(crate) type CheckerFactory = Arc<dyn Fn() -> Box<dyn Checker> + Send + Sync>;

pub(crate) struct Run {
    pub outcome: Outcome,
    /// CPU time, as far as that is known. Zero for code in this process, which is not timed.
    pub time: Duration,
    pub printed: String,
}

impl Run {
    pub fn of(outcome: Outcome) -> Self {
        Self { outcome, time: Duration::ZERO, printed: String::new() }
    }
}

/// How a run ended. Each text says what happened, for the report.
pub(crate) enum Outcome {
    Answered(Answer),
    /// An answer that was proved in some cheaper way than by solving.
    Certified(Answer),
    /// Something that is no answer at all, such as a ragged grid.
    Malformed(String),
    Crashed(String),
    OutOfTime(String),
    /// Stopped for its memory or its output.
    OutOfRoom(String),
    OutOfStack(String),
    /// From a reference: the input breaks a rule that only running code can check.
    Invalid(String),
    /// There was no time to find out whether it does, or the solver cannot be given the input.
    Unvetted(String),
}

impl Outcome {
    /// The answer, or what happened instead.
    pub fn into_answer(self) -> Result<Answer, String> {
        match self {
            Self::Answered(answer) | Self::Certified(answer) => Ok(answer),
            Self::Malformed(why)
            | Self::Crashed(why)
            | Self::OutOfTime(why)
            | Self::OutOfRoom(why)
            | Self::OutOfStack(why)
            | Self::Invalid(why)
            | Self::Unvetted(why) => Err(why),
        }
    }
}

/// A solver in this process.
#[derive(Clone)]
pub(crate) struct Function {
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
        Run::of(catch(|| (self.solve)(input)).unwrap_or_else(Outcome::Crashed))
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
