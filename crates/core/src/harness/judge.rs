//! Judging a run by the expected answer.

use std::fmt::Display;
use std::time::Duration;

use anyhow::{Result, bail};

use super::watchdog::{Task, Watch};
use crate::model::{
    Answer, Checker, CodeFailure, Doubt, Example, Function, How, Input, Kind, Mismatch, Outcome,
    Ruling, Spec, Symmetry,
};
use crate::text::glimpse;

/// An input on which something goes wrong.
#[derive(Clone, Debug)]
pub struct Finding {
    pub input: Input,
    pub expected: Answer,
    pub fault: Fault,
}

#[derive(Clone, Debug, Default)]
pub struct Fault {
    pub solver: String,
    pub kind: Kind,
    pub actual: Option<Answer>,
    /// For a broken symmetry.
    pub turned: Option<Box<Turned>>,
    pub detail: String,
    pub printed: String,
    /// How long the run took, and how long it was allowed.
    pub time: Duration,
    pub timeout: Duration,
    pub how: How,
    /// A sentence of the statement that could explain it.
    pub doubt: Option<Doubt>,
    /// To confirm it in a child process: what that had run before, and the time of the reference if it answered.
    pub history: Vec<Input>,
    pub reference_time: Option<Duration>,
}

/// The input under a symmetry, and what the solver answers then.
#[derive(Clone, Debug)]
pub struct Turned {
    pub symmetry: Symmetry,
    pub input: Input,
    pub answer: Answer,
}

impl Fault {
    pub fn new(solver: &str, kind: Kind, detail: impl Display) -> Self {
        Self { solver: solver.into(), kind, detail: detail.to_string(), ..Self::default() }
    }

    /// What tells one bug from another: the kind of failure, and where it panicked.
    pub fn identity(&self) -> String {
        let panic = self.detail.strip_prefix("panicked at ").and_then(|rest| rest.split_once(": "));
        format!("{:?} {}", self.kind, panic.unwrap_or_default().0)
    }

    /// Whether it ends even a run that keeps going. A function that hangs cannot be stopped, and a wrong
    /// corpus file must be mended first.
    pub fn is_final(&self) -> bool {
        matches!(self.kind, Kind::Stalled | Kind::WrongStoredAnswer)
    }

    /// Whether it may be no fault of the code: the machine kept it waiting until it was stopped, or
    /// a long-lived process had filled its memory. Anything else is a fault even if it comes once.
    pub fn may_be_caused_by_load(&self) -> bool {
        self.kind == Kind::OutOfMemory || self.kind == Kind::OutOfTime && self.time < self.timeout
    }
}

/// A problem's comparison of answers, with its `is_correct` if it has one.
pub(super) struct Judge {
    checker: Option<Checker>,
    /// Whether it has accepted the last answer without knowing the right one.
    pub has_accepted_alone: bool,
    /// The size of the smallest input on which it has run into a limit that way.
    too_large: usize,
    watch: Watch,
}

impl Judge {
    pub fn new(spec: &Spec, watch: Watch) -> Self {
        Self {
            checker: spec.code.is_correct.as_ref().map(|factory| factory()),
            has_accepted_alone: false,
            too_large: usize::MAX,
            watch,
        }
    }

    /// What is wrong with a solver's outcome, if anything.
    pub fn fault(
        &mut self,
        spec: &Spec,
        solver: &str,
        outcome: Outcome,
        input: &Input,
        expected: &Answer,
    ) -> Result<Option<Fault>> {
        self.has_accepted_alone = false;
        let actual = match outcome {
            Outcome::Failed(kind, why) => return Ok(Some(Fault::new(solver, kind, why))),
            Outcome::Answered(actual) | Outcome::Certified(actual) => actual,
            Outcome::NotRun(_) => Answer::Unknown,
        };
        if matches!(actual, Answer::Unknown) {
            return Ok(None);
        }
        let task = (self.checker.is_some() && is_in_process(expected, &actual))
            .then(|| Task::Checker(input.clone()));
        let mismatch =
            self.watch.clone().during(task, || self.mismatch(spec, input, expected, &actual))?;
        Ok(mismatch.map(|Mismatch { actual: as_read, is_malformed, detail }| {
            let is_typed = matches!(actual, Answer::Typed(_));
            let actual = if is_typed { actual } else { Answer::Json(as_read.into()) };
            let kind = if is_malformed { Kind::Malformed } else { Kind::WrongAnswer };
            Fault { actual: Some(actual), ..Fault::new(solver, kind, detail) }
        }))
    }

    fn mismatch(
        &mut self,
        spec: &Spec,
        input: &Input,
        expected: &Answer,
        actual: &Answer,
    ) -> Result<Option<Mismatch>> {
        if let Answer::Unknown = expected {
            return self.mismatch_alone(spec, input, actual);
        }
        let Some(checker) = &mut self.checker else {
            return Ok(spec.inputs.compare(actual, expected));
        };
        let mut mismatch = None;
        if spec.code.has_checker_program {
            if actual.printed() == expected.printed() {
                return Ok(None);
            }
        } else if !is_in_process(expected, actual) {
            let Some(found) = spec.inputs.compare(actual, expected) else { return Ok(None) };
            mismatch = Some(found);
        }
        let detail = match checker(input, expected, actual) {
            Ok(Ruling::Accepted) => return Ok(None),
            Ok(Ruling::Undecided) => return Ok(spec.inputs.compare(actual, expected)),
            Ok(Ruling::Rejected(detail)) => detail,
            // A checker need not cope with an answer of the wrong type.
            Err(_) if mismatch.as_ref().is_some_and(|it| it.is_malformed) => String::new(),
            Err(error) => return Err(error),
        };
        ensure_accepts(checker, spec, spec.reference_name(), input, expected)?;
        // Advice on what else might be right is moot, now that the checker has spoken.
        Ok(mismatch
            .filter(|it| it.is_malformed)
            .or_else(|| Some(Mismatch::wrong(actual.to_json(), &detail))))
    }

    /// Where the right answer is unknown, only a checker can tell.
    fn mismatch_alone(
        &mut self,
        spec: &Spec,
        input: &Input,
        actual: &Answer,
    ) -> Result<Option<Mismatch>> {
        let Some(checker) = self.checker.as_mut().filter(|_| input.size() < self.too_large) else {
            return Ok(None);
        };
        match checker(input, &Answer::Unknown, actual) {
            Ok(Ruling::Accepted) => self.has_accepted_alone = true,
            Ok(Ruling::Undecided) => {}
            Ok(Ruling::Rejected(reason)) => {
                if let Some(Example { input, answer: Some(answer), .. }) =
                    spec.rules.examples.first()
                {
                    ensure_accepts(checker, spec, "the example", input, answer)?;
                }
                return Ok(Some(Mismatch::wrong(actual.to_json(), &reason)));
            }
            // It may be as slow as a brute force.
            Err(error) if error.downcast_ref().is_some_and(|it: &CodeFailure| it.is_at_limit) => {
                self.too_large = input.size()
            }
            Err(error) => return Err(error),
        }
        Ok(None)
    }
}

/// Comes before any blame, since a checker that rejects a right answer is at fault itself.
fn ensure_accepts(
    checker: &mut Checker,
    spec: &Spec,
    source: &str,
    input: &Input,
    right: &Answer,
) -> Result<()> {
    let Ruling::Rejected(reason) = checker(input, right, right)? else { return Ok(()) };
    let (name, right, input) = (spec.checker_name(), glimpse(right), glimpse(input));
    bail!(
        "{}",
        format!("{name} rejects {source}'s own answer, {right}, on {input}\n{reason}").trim_end()
    )
}

/// Whether the checker of these answers is Rust code. It then costs little, and is asked even about an answer that
/// equals the reference's.
fn is_in_process(expected: &Answer, actual: &Answer) -> bool {
    matches!(expected, Answer::Typed(_)) || matches!(actual, Answer::Typed(_))
}

/// What is wrong with a known mistake's answer, if anything.
pub fn judge_mistake(
    spec: &Spec,
    mistake: &Function,
    input: &Input,
    expected: &Answer,
) -> Option<Fault> {
    // A checker that is at fault itself exposes nothing, and is reported when the solvers run.
    Judge::new(spec, Watch::default())
        .fault(spec, mistake.name, mistake.call(input).outcome, input, expected)
        .ok()?
}
