//! Sorting answers into classes: few enough to keep inputs for each, and fine enough that a rare
//! answer has one of its own.

use std::collections::HashSet;
use std::fmt;

use serde_json::Value;

use crate::model::{Answer, Input};

/// Each whole number up to this has its own class. Beyond it, one class is a power of two.
const EXACT: i128 = 16;
/// A word of up to this many letters, unless the grid has them all, is taken for a verdict such as
/// `IMPOSSIBLE`, and has its own class.
const LONGEST_VERDICT: usize = 12;
/// A flat list of no more values than this is no grid, even if the input has as many cells.
const LONGEST_TUPLE: usize = 4;

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum AnswerClass {
    /// The number, or the next power of two. A fraction is rounded.
    Number(i128),
    Verdict(String),
    /// A list, a grid or a text. Each count is the power of two that it comes to.
    Many {
        /// Whether it has a value for each cell, so that `values` counts only those that differ.
        is_grid: bool,
        values: usize,
        distinct: usize,
        has_negative: bool,
    },
}

impl AnswerClass {
    pub fn of(input: &Input, answer: &Answer) -> Self {
        let json = match answer {
            // With a line for each test, that of the largest is the one that edits mostly change.
            Answer::Printed(text) if text.lines().count() == input.tests().len() => text
                .lines()
                .nth(input.main().test)
                .unwrap_or_default()
                .split_whitespace()
                .map(word)
                .collect(),
            Answer::Printed(text) => text.split_whitespace().map(word).collect(),
            _ => answer.to_json(),
        };
        let cells = &input.main_table().cells;
        let only = match (&json, answer) {
            (Value::Array(words), Answer::Printed(_)) if words.len() == 1 => &words[0],
            _ => &json,
        };
        match only {
            Value::Number(number) => {
                let number = number.as_f64().unwrap_or_default().round() as i64 as i128;
                let rough = || number.signum() << ((number.abs() - 1).ilog2() + 1);
                return Self::Number(if number.abs() <= EXACT { number } else { rough() });
            }
            Value::Bool(_) | Value::Null => return Self::Verdict(only.to_string()),
            Value::String(text) if is_verdict(text, cells) => {
                return Self::Verdict(only.to_string());
            }
            _ => {}
        }
        let mut values = Vec::new();
        flatten(only, &mut values);
        let is_grid =
            values.len() == cells.len() && (json[0].is_array() || cells.len() > LONGEST_TUPLE);
        let changed = || values.iter().zip(cells).filter(|(it, cell)| it != cell).count();
        Self::Many {
            is_grid,
            values: roughly(if is_grid { changed() } else { values.len() }),
            distinct: roughly(values.iter().collect::<HashSet<_>>().len()),
            has_negative: values.iter().any(|&value| value < 0),
        }
    }
}

fn word(text: &str) -> Value {
    serde_json::from_str(text).map_or_else(|_| text.into(), Value::Number)
}

fn is_verdict(text: &str, cells: &[i64]) -> bool {
    let is_from_grid = text.bytes().all(|letter| cells.contains(&letter.into()));
    text.len() <= LONGEST_VERDICT
        && !is_from_grid
        && text.bytes().all(|it| it.is_ascii_alphabetic())
}

/// The numbers and the characters in an answer.
fn flatten(json: &Value, values: &mut Vec<i64>) {
    match json {
        Value::Array(items) => items.iter().for_each(|item| flatten(item, values)),
        Value::Object(fields) => fields.values().for_each(|field| flatten(field, values)),
        Value::String(text) => values.extend(text.bytes().map(i64::from)),
        Value::Number(number) => values.push(number.as_f64().unwrap_or_default() as i64),
        Value::Bool(truth) => values.push((*truth).into()),
        Value::Null => {}
    }
}

fn roughly(count: usize) -> usize {
    count.checked_ilog2().map_or(0, |bits| 1 << bits)
}

/// In words that can follow "the answer is".
impl fmt::Display for AnswerClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = |least: usize| match least {
            ..2 => least.to_string(),
            _ => format!("{least} to {}", 2 * least - 1),
        };
        match *self {
            Self::Number(number) if number.abs() <= EXACT => write!(f, "{number}"),
            Self::Number(number) => write!(f, "between {} and {number}", number / 2),
            Self::Verdict(ref verdict) => f.write_str(verdict),
            Self::Many { is_grid, values, distinct, has_negative } => {
                let what = if is_grid { "a grid (changed cells" } else { "a list (values" };
                let negative = if has_negative { ", some negative" } else { "" };
                write!(f, "{what}: {}, different: {}{negative})", range(values), range(distinct))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::input;

    fn class(answer: Answer) -> String {
        AnswerClass::of(&input("[[1,2,3],[4,5,6]]"), &answer).to_string()
    }

    #[test]
    fn small_answers_are_told_apart_and_large_ones_are_summed_up() {
        for (json, due) in [
            ("-1", "-1"),
            ("15", "15"),
            ("1000", "between 512 and 1024"),
            ("-2.6", "-3"),
            ("false", "false"),
            (r#""NO""#, r#""NO""#),
            ("[]", "a list (values: 0, different: 0)"),
            ("[[0,7],[7,-1]]", "a list (values: 4 to 7, different: 2 to 3, some negative)"),
            ("[[1,2,3],[4,5,5]]", "a grid (changed cells: 1, different: 4 to 7)"),
        ] {
            assert_eq!(
                class(Answer::Json(serde_json::from_str::<Value>(json).unwrap().into())),
                due
            );
        }
        assert_eq!(class(Answer::Printed("NO\n".into())), r#""NO""#);
        assert_eq!(class(Answer::Printed(" 15\n".into())), "15");
        assert_eq!(
            class(Answer::Printed("1 2 3\n4 5 5".into())),
            class(Answer::typed([1, 2, 3, 4, 5, 5]))
        );
    }
}
