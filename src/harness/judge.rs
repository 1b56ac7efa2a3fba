//! Judging a run by the expected answer.

use std::fmt::Display;
use std::time::Duration;

use serde_json::Value;

use crate::model::{Answer, Input, Outcome, Run, to_json};
use crate::text::clipped;

/// The most characters kept of output that is no answer.
const LONGEST_NONSENSE: usize = 2_000;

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
    /// Stopped for its time.
    OutOfTime,
    /// Given up by the watchdog, and still running.
    Stalled,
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
        matches!(self.kind, Kind::OutOfTime | Kind::OutOfRoom)
    }
}

/// What is wrong with a run, if anything.
pub(crate) fn judge(solver: &str, run: Run, expected: &Answer) -> Option<Fault> {
    let fault = match run.outcome {
        Outcome::Answered(actual) | Outcome::Certified(actual) => {
            compare(solver, &actual, expected)?
        }
        Outcome::Malformed(why) => Fault::new(solver, Kind::Malformed, why),
        Outcome::Crashed(why) => Fault::new(solver, Kind::Crash, why),
        Outcome::OutOfTime(why) => Fault::new(solver, Kind::OutOfTime, why),
        Outcome::OutOfRoom(why) => Fault::new(solver, Kind::OutOfRoom, why),
    };
    Some(Fault { printed: run.printed, time: run.time, ..fault })
}

/// What is wrong with an answer, if anything.
pub(super) fn compare(solver: &str, actual: &Answer, expected: &Answer) -> Option<Fault> {
    let fault = |kind, detail: &str, actual| {
        Some(Fault { actual: Some(actual), ..Fault::new(solver, kind, detail) })
    };
    if let (Answer::Typed(actual), Answer::Typed(expected)) = (actual, expected) {
        let is_right = actual.equals(&**expected);
        return if is_right { None } else { fault(Kind::WrongAnswer, "", actual.to_json()) };
    }
    let expected = expected.to_json();
    let actual = match actual {
        Answer::Printed(text) => numbers_shaped_like(&expected, text)
            .unwrap_or_else(|| clipped(text.trim(), LONGEST_NONSENSE).into()),
        _ => actual.to_json(),
    };
    if actual == expected {
        None
    } else if same_shape(&actual, &expected) {
        fault(Kind::WrongAnswer, "", actual)
    } else {
        fault(Kind::Malformed, &format!("the answer must be {}", shape(&expected)), actual)
    }
}

/// Whole numbers with any spacing, in the shape of the expected answer if they are as many.
fn numbers_shaped_like(expected: &Value, printed: &str) -> Option<Value> {
    let separates = |mark: char| mark.is_whitespace() || "[],\u{feff}".contains(mark);
    let mut numbers: Vec<i64> = Vec::new();
    for word in printed.split(separates).filter(|word| !word.is_empty()) {
        numbers.push(word.parse().ok()?);
    }
    match (row_length(expected), &numbers[..]) {
        (Some(cols @ 1..), _) => Some(to_json(&numbers.chunks(cols).collect::<Vec<_>>())),
        _ if expected.is_array() => Some(numbers.into()),
        (_, &[number]) => Some(number.into()),
        _ => None,
    }
}

fn row_length(grid: &Value) -> Option<usize> {
    Some(grid.get(0)?.as_array()?.len())
}

fn shape(expected: &Value) -> String {
    match (expected.as_array(), row_length(expected)) {
        (Some(rows), Some(cols)) => format!("a {}×{cols} grid of integers", rows.len()),
        (Some(items), None) => format!("a list of length {}", items.len()),
        (None, _) => "one integer".into(),
    }
}

fn same_shape(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Array(actual), Value::Array(expected)) => {
            let mut pairs = actual.iter().zip(expected);
            actual.len() == expected.len() && pairs.all(|(item, due)| same_shape(item, due))
        }
        _ => expected.is_number() && (actual.is_i64() || actual.is_u64()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn kind(actual: Answer, expected: Value) -> Option<Kind> {
        compare("it", &actual, &Answer::typed(expected)).map(|fault| fault.kind)
    }

    #[test]
    fn any_expected_answer_can_be_judged_even_an_empty_one() {
        for (actual, expected, verdict) in [
            ("[[1,2]]", json!([[1, 2]]), None),
            ("[[1,3]]", json!([[1, 2]]), Some(Kind::WrongAnswer)),
            ("[[1]]", json!([[1, 2]]), Some(Kind::Malformed)),
            ("7", json!(7), None),
            ("7.5", json!(7), Some(Kind::Malformed)),
            ("[]", json!([]), None),
            ("[1]", json!([]), Some(Kind::Malformed)),
            ("[[1]]", json!([[]]), Some(Kind::Malformed)),
        ] {
            let returned = Answer::Json(serde_json::from_str::<Value>(actual).unwrap().into());
            assert_eq!(kind(returned, expected.clone()), verdict, "{actual}");
            assert_eq!(kind(Answer::Printed(actual.into()), expected), verdict, "{actual}");
        }
    }
}
