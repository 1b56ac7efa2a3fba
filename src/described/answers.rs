//! Comparing answers of which nothing is known but what the reference gave.

use std::cmp::Ordering;
use std::collections::VecDeque;

use serde_json::{Number, Value};

use crate::model::{Answer, Mismatch};

/// How far apart two fractions may be, absolutely or relatively, as on LeetCode.
const TOLERANCE: f64 = 1e-5;

/// Where one side is an integer, the usual tolerance would let a half pass, so only this is left.
const ROUNDING: f64 = 1e-12;

const ONLY_THE_ORDER: &str = "the two differ only in their order; if any order is right, add the \
    rule `answer in any order`";

pub(super) fn compare(actual: &Answer, expected: &Answer, any_order: bool) -> Option<Mismatch> {
    let shown = actual.to_json();
    let (actual, expected) = match (actual, expected) {
        (Answer::Printed(_), Answer::Printed(_)) => (lines(actual), lines(expected)),
        (Answer::Printed(_), _) | (_, Answer::Printed(_)) => {
            (bare_lines(actual), bare_lines(expected))
        }
        (Answer::Typed(one), Answer::Typed(other)) => {
            if one.equals(&**other) {
                return None;
            }
            let expected = expected.to_json();
            let is_reordered = shown != expected && is_reordering(&shown, &expected, Value::eq);
            return verdict(shown, is_reordered, any_order);
        }
        _ => {
            let expected = expected.to_json();
            if are_equal(&shown, &expected) {
                return None;
            }
            if kind(&shown) != kind(&expected) {
                return Some(Mismatch::malformed(shown, kind(&expected)));
            }
            let is_reordered = is_reordering(&shown, &expected, are_equal);
            return verdict(shown, is_reordered, any_order);
        }
    };
    if actual.concat() == expected.concat() {
        return None;
    }
    // The items of a printed list are its lines or, if it has only one, the words on that.
    let items = |mut lines: Vec<Vec<String>>| {
        if let [only] = &mut lines[..] {
            only.sort();
        }
        lines.sort();
        lines
    };
    verdict(shown, items(actual) == items(expected), any_order)
}

fn verdict(actual: Value, is_reordered: bool, any_order: bool) -> Option<Mismatch> {
    let detail = if is_reordered { ONLY_THE_ORDER } else { "" };
    (!is_reordered || !any_order).then(|| Mismatch::wrong(actual, detail))
}

fn are_equal(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len()
                && actual.iter().zip(expected).all(|(a, b)| are_equal(a, b))
        }
        (Value::Object(actual), Value::Object(expected)) => {
            actual.keys().eq(expected.keys())
                && actual.values().zip(expected.values()).all(|(a, b)| are_equal(a, b))
        }
        // Languages differ in whether they write 3.0 as a whole number.
        (Value::Number(one), Value::Number(other)) if one.is_f64() || other.is_f64() => {
            let whole = |number: &Number| {
                number
                    .as_i128()
                    .or(number.as_f64().filter(|it| it.fract() == 0.0).map(|it| it as i128))
            };
            let [actual, due] = [one, other].map(|number| number.as_f64().unwrap_or(f64::NAN));
            let is_near =
                |relative: f64| (actual - due).abs() <= TOLERANCE.max(relative * due.abs());
            match (whole(one), whole(other)) {
                _ if one.is_f64() && other.is_f64() => is_near(TOLERANCE),
                (Some(one), Some(other)) => one == other,
                _ => is_near(ROUNDING),
            }
        }
        _ => actual == expected,
    }
}

/// Whether two lists have equal items in any order.
fn is_reordering(actual: &Value, expected: &Value, equals: fn(&Value, &Value) -> bool) -> bool {
    /// Items that are equal within the tolerance lie near each other once they are sorted. Looking
    /// no further than this keeps two long lists from taking quadratic time.
    const NEAR: usize = 1_000;
    let (Value::Array(actual), Value::Array(expected)) = (actual, expected) else { return false };
    let [actual, mut unmatched] = [actual, expected].map(|items| {
        let mut items: VecDeque<&Value> = items.iter().collect();
        items.make_contiguous().sort_unstable_by(|one, other| order(one, other));
        items
    });
    for item in actual {
        let Some(at) = unmatched.iter().take(NEAR).position(|it| equals(item, it)) else {
            return false;
        };
        unmatched.remove(at);
    }
    unmatched.is_empty()
}

/// Numbers by their value, then lists by their items, then the rest by its text.
fn order(one: &Value, other: &Value) -> Ordering {
    match (one, other) {
        (Value::Array(one), Value::Array(other)) => {
            let first = one.iter().zip(other).map(|(a, b)| order(a, b)).find(|it| it.is_ne());
            first.unwrap_or(one.len().cmp(&other.len()))
        }
        (Value::Number(one), Value::Number(other)) => {
            let by_value = one.as_f64().partial_cmp(&other.as_f64()).unwrap_or(Ordering::Equal);
            // Large integers can share a float.
            let whole = |it: &Number| it.as_i128().or(it.as_f64().map(|it| it as i128));
            by_value.then(whole(one).cmp(&whole(other)))
        }
        (Value::String(one), Value::String(other)) => one.cmp(other),
        _ => {
            let key = |it: &Value| (!it.is_number(), !it.is_array(), it.to_string());
            key(one).cmp(&key(other))
        }
    }
}

fn kind(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "true or false",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) | Value::Object(_) => "a list",
    }
}

/// The words on each line that has any.
fn lines(answer: &Answer) -> Vec<Vec<String>> {
    split(answer.to_json().as_str().unwrap_or_default())
}

/// The same where only one side is printed, so that brackets, commas and quotes do not count.
fn bare_lines(answer: &Answer) -> Vec<Vec<String>> {
    let text = as_text(answer).replace("True", "true").replace("False", "false");
    split(&text.replace("],", "\n").replace(['[', ']', ',', '"'], " "))
}

fn as_text(answer: &Answer) -> String {
    match answer.to_json() {
        Value::String(text) => text,
        value => value.to_string(),
    }
}

fn split(text: &str) -> Vec<Vec<String>> {
    let lines = text.lines().map(|line| line.split_whitespace().map(String::from).collect());
    lines.filter(|words: &Vec<_>| !words.is_empty()).collect()
}

/// An answer as a number to hold to a bound. One of any size counts, however it was written.
pub(super) fn as_number(answer: &Answer) -> Option<i128> {
    let text = as_text(answer);
    let roughly = || text.parse::<f64>().ok().filter(|number| !number.is_nan());
    text.parse().ok().or_else(|| Some(roughly()?.ceil() as i128))
}
