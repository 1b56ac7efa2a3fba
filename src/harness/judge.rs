//! Judging a run by the expected answer.

use std::fmt::Display;
use std::time::Duration;

use serde_json::Value;

use crate::model::{Answer, Input, Mismatch, Outcome, Rules, Run, catch};

/// An input on which something goes wrong.
#[derive(Clone)]
pub(crate) struct Finding {
    pub input: Input,
    pub expected: Answer,
    pub fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    WrongAnswer,
    /// The wrong answer is a corpus file's, and no solver's.
    Misstated,
    /// Something that is not an answer at all, such as a ragged grid.
    Malformed,
    BrokenRelation,
    Crash,
    /// Stopped for its memory or its output.
    OutOfRoom,
    OutOfStack,
    /// Stopped for its time.
    OutOfTime,
    /// It answers, but not within a limit that the user has set.
    TooSlow,
    /// Given up by the watchdog, and still running.
    Stalled,
    /// It could not be given the input, which is nothing to blame it for.
    NotRun,
}

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub solver: String,
    pub kind: Kind,
    pub actual: Option<Value>,
    pub detail: String,
    pub printed: String,
    pub time: Duration,
}

impl Fault {
    pub fn new(solver: &str, kind: Kind, detail: impl Display) -> Self {
        let (solver, detail) = (solver.into(), detail.to_string());
        Self { solver, kind, actual: None, detail, printed: String::new(), time: Duration::ZERO }
    }

    /// Whether it ended at a limit, which on a large input a right solution can reach.
    pub fn was_stopped(&self) -> bool {
        matches!(self.kind, Kind::OutOfTime | Kind::OutOfRoom | Kind::OutOfStack)
    }

    /// Whether it may be no fault of the code: the machine kept it waiting until it was stopped, or
    /// a long-lived process had filled its memory. Anything else is a fault even if it comes once.
    pub fn may_be_circumstance(&self, limit: Duration) -> bool {
        self.kind == Kind::OutOfRoom || self.kind == Kind::OutOfTime && self.time < limit
    }
}

/// What is wrong with a run, if anything.
pub(crate) fn judge(
    rules: &dyn Rules,
    solver: &str,
    run: Run,
    input: &Input,
    expected: &Answer,
) -> Option<Fault> {
    let fault = match run.outcome {
        Outcome::Answered(actual) | Outcome::Certified(actual) => {
            compare(rules, solver, &actual, input, expected)?
        }
        Outcome::Invalid(why) | Outcome::Unvetted(why) => Fault::new(solver, Kind::NotRun, why),
        Outcome::Malformed(why) => Fault::new(solver, Kind::Malformed, why),
        Outcome::Crashed(why) => Fault::new(solver, Kind::Crash, why),
        Outcome::OutOfTime(why) => Fault::new(solver, Kind::OutOfTime, why),
        Outcome::OutOfRoom(why) => Fault::new(solver, Kind::OutOfRoom, why),
        Outcome::OutOfStack(why) => Fault::new(solver, Kind::OutOfStack, why),
    };
    Some(Fault { printed: run.printed, time: run.time, ..fault })
}

pub(super) fn compare(
    rules: &dyn Rules,
    solver: &str,
    actual: &Answer,
    input: &Input,
    expected: &Answer,
) -> Option<Fault> {
    if matches!(expected, Answer::Unknown) {
        return None;
    }
    let Mismatch { actual, is_malformed, detail } = mismatch(rules, actual, input, expected)?;
    let kind = if is_malformed { Kind::Malformed } else { Kind::WrongAnswer };
    Some(Fault { actual: Some(actual), ..Fault::new(solver, kind, detail) })
}

fn mismatch(
    rules: &dyn Rules,
    actual: &Answer,
    input: &Input,
    expected: &Answer,
) -> Option<Mismatch> {
    let Some(judge) = &rules.info().judge else { return rules.compare(actual, expected) };
    let ask = |answer| catch(|| judge(input, expected, answer));
    let detail = match ask(actual) {
        Ok(None) => return rules.compare(actual, expected),
        Ok(Some(true)) => return None,
        _ if ask(expected) != Ok(Some(true)) => {
            "the expected answer is not accepted either, so mend `is_correct` or the reference"
                .into()
        }
        Ok(Some(false)) => String::new(),
        Err(panic) => format!("`is_correct` {panic}"),
    };
    Some(Mismatch::wrong(actual.to_json(), &detail))
}
