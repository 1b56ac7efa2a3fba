//! Comparing answers of which nothing is known but what the reference gave.

use std::cmp::Ordering;
use std::collections::VecDeque;

use serde_json::{Number, Value};

use crate::described::rule::syntax::Motion;
use crate::model::{Answer, Mismatch, SET};
use crate::text::glimpse;

/// How far apart two fractions may be, if no rule says.
const TOLERANCE: f64 = 1e-5;
/// Numbers that are this near, absolutely or relatively, may differ only by rounding.
pub(crate) const ROUNDING: f64 = 1e-6;

pub(crate) const ONLY_ROUNDING: &str = "the two differ only by rounding, or in how a number is \
    written; if that is allowed, add the rule `answer within 1e-6`";
pub(crate) const ONLY_THE_ORDER: &str = "the two differ only in their order; if any order is \
    right, add the rule `answer in any order`";
const ONLY_THE_CASE: &str = "the two differ only in letter case; if any case is right, add the rule \
    `answer in any case`";
const MAY_BOTH_BE_RIGHT: &str = "if more than one answer is right, give a --checker";

/// How the rules let an answer differ from the reference's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leeway {
    pub any_order: bool,
    pub any_case: bool,
    pub within: Option<f64>,
    /// None if the answer must stay as it is under a symmetry.
    pub motion: Option<Motion>,
    pub numbers: Numbers,
}

/// Where the numbers of two answers come from, which decides how they compare without `within`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Numbers {
    /// From a function in another process. Languages differ in whether they write 3.0 as 3.
    #[default]
    Returned,
    /// From a program's output. An integer must be printed as it is.
    Printed,
    /// From Rust code, whose floats get no tolerance.
    Typed,
}

impl Leeway {
    pub fn allows_others(self) -> bool {
        self.any_order || self.any_case || self.within.is_some()
    }

    pub fn rounded(self) -> Self {
        Self { within: self.within.or(Some(ROUNDING)), ..self }
    }

    pub fn compare(self, actual: &Answer, expected: &Answer) -> Option<Mismatch> {
        if self.accepts(actual, expected) {
            return None;
        }
        let (shown, due) = (actual.to_json(), expected.to_json());
        let detail = match (actual, expected) {
            _ if (Self { any_order: true, ..self }).accepts(actual, expected) => ONLY_THE_ORDER,
            _ if (Self { any_case: true, ..self }).accepts(actual, expected) => ONLY_THE_CASE,
            _ if self.rounded().accepts(actual, expected) && has_fraction(actual, expected) => {
                ONLY_ROUNDING
            }
            _ if self.any_order && kind(&shown) == kind(&due) => {
                let [found, due] = [actual, expected].map(|answer| match answer {
                    Answer::Printed(text) => self.items(text),
                    _ => with_sets_sorted(&answer.parts()),
                });
                let odd = self.odd_item(&found, &due);
                &odd.map_or(String::new(), |(item, how)| format!("{} is {how}", glimpse(item)))
            }
            (Answer::Printed(one), Answer::Printed(other)) if are_constructions(one, other) => {
                MAY_BOTH_BE_RIGHT
            }
            (Answer::Printed(_), _) | (_, Answer::Printed(_)) | (Answer::Typed(_), _) => "",
            _ if kind(&shown) != kind(&due) => return Some(Mismatch::malformed(shown, kind(&due))),
            _ => "",
        };
        Some(Mismatch::wrong(shown, detail))
    }

    pub fn accepts(self, actual: &Answer, expected: &Answer) -> bool {
        match (actual, expected) {
            (Answer::Printed(one), Answer::Printed(other)) => {
                one == other || self.accepts_text(one, other)
            }
            // A row of characters may be printed with spaces or without.
            (Answer::Printed(text), other) | (other, Answer::Printed(text)) => {
                let forms = [other.text(), other.printed()].map(|it| bare(&it));
                let text = bare(text);
                let is_printed = matches!(actual, Answer::Printed(_));
                forms.iter().any(|form| {
                    if is_printed {
                        self.accepts_text(&text, form)
                    } else {
                        self.accepts_text(form, &text)
                    }
                })
            }
            (Answer::Typed(one), Answer::Typed(other)) if one.equals(&**other) => true,
            // The type's own equality has spoken, so parts can only show what a rule allows beyond that.
            (Answer::Typed(_), Answer::Typed(_)) => {
                let (parts, due) = (actual.parts(), expected.parts());
                let may_be_equal = self.within.is_some() || self.allows_others() && parts != due;
                may_be_equal && self.accepts_parts(actual, &parts, &due)
            }
            _ if self.accepts_json(&actual.to_json(), &expected.to_json()) => true,
            _ => self.accepts_json(
                &with_sets_sorted(&actual.parts()),
                &with_sets_sorted(&expected.parts()),
            ),
        }
    }

    /// For the parts of two answers `like` this one.
    pub fn accepts_parts(self, like: &Answer, actual: &Value, expected: &Value) -> bool {
        let numbers = match like {
            Answer::Typed(_) => Numbers::Typed,
            Answer::Printed(_) => Numbers::Printed,
            _ => Numbers::Returned,
        };
        let leeway = Self { numbers, ..self };
        leeway.accepts_json(&with_sets_sorted(actual), &with_sets_sorted(expected))
    }

    fn accepts_json(self, actual: &Value, expected: &Value) -> bool {
        self.are_equal(actual, expected) || self.any_order && self.is_reordering(actual, expected)
    }

    /// Word by word.
    fn accepts_text(self, actual: &str, expected: &str) -> bool {
        let leeway = Self { numbers: Numbers::Printed, ..self };
        leeway.are_equal(&self.words(actual), &self.words(expected))
            || self.any_order && leeway.is_reordering(&self.items(actual), &self.items(expected))
    }

    /// The items of a printed list are its lines or, if it has only one, the words on that.
    fn items(self, text: &str) -> Value {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        match text.trim().lines().count() {
            1 => self.words(text),
            _ => lines.map(|line| self.words(line)).collect(),
        }
    }

    /// Under `within`, whatever reads as a number is one, as `-0` and `.5` do.
    pub fn words(self, text: &str) -> Value {
        let number = |text: &str| Number::from_f64(self.within.and(text.parse().ok())?);
        text.split_whitespace().map(|it| number(it).map_or_else(|| word(it), Value::from)).collect()
    }

    fn are_equal(self, actual: &Value, expected: &Value) -> bool {
        // An example writes a set as a list.
        if let items @ ([Some(_), _] | [_, Some(_)]) = [actual.get(SET), expected.get(SET)] {
            return self.is_reordering(items[0].unwrap_or(actual), items[1].unwrap_or(expected));
        }
        match (actual, expected) {
            (Value::Array(actual), Value::Array(expected)) => {
                actual.len() == expected.len()
                    && actual.iter().zip(expected).all(|(a, b)| self.are_equal(a, b))
            }
            (Value::Object(actual), Value::Object(expected)) => {
                actual.keys().eq(expected.keys())
                    && actual.values().zip(expected.values()).all(|(a, b)| self.are_equal(a, b))
            }
            (Value::String(one), Value::String(other)) if self.any_case => {
                one.eq_ignore_ascii_case(other)
            }
            (Value::Number(one), Value::Number(other)) if one != other => self.are_near(one, other),
            _ => actual == expected,
        }
    }

    fn are_near(self, actual: &Number, expected: &Number) -> bool {
        let [found, due] = [actual, expected].map(|number| number.as_f64().unwrap_or(f64::NAN));
        let whole = |number: &Number| {
            number.as_i128().or(number.as_f64().filter(|it| it.fract() == 0.0).map(|it| it as i128))
        };
        match (self.within, self.numbers, whole(actual), whole(expected)) {
            (Some(tolerance), ..) => (found - due).abs() <= tolerance * due.abs().max(1.0),
            (_, Numbers::Typed, ..) => false,
            (_, Numbers::Printed, ..) if !expected.is_f64() => false,
            // A float cannot hold every large integer.
            (.., Some(one), Some(other)) => one == other && (found - due).abs() <= TOLERANCE,
            _ => (found - due).abs() <= TOLERANCE,
        }
    }

    /// Whether two lists have equal items in any order.
    fn is_reordering(self, actual: &Value, expected: &Value) -> bool {
        actual.is_array() && expected.is_array() && self.odd_item(actual, expected).is_none()
    }

    /// The first item that one of two lists has more often than the other, and what is wrong with it.
    fn odd_item<'a>(self, actual: &'a Value, expected: &'a Value) -> Option<(&'a Value, &'a str)> {
        /// Items that are equal within the tolerance lie near each other once they are sorted. Looking
        /// no further than this keeps two long lists from taking quadratic time.
        const NEAR: usize = 1_000;
        let [actual, mut unmatched] = [actual.as_array()?, expected.as_array()?].map(|items| {
            let mut items: VecDeque<&Value> = items.iter().collect();
            items.make_contiguous().sort_unstable_by(|one, other| order(one, other));
            items
        });
        for item in actual {
            let Some(at) = unmatched.iter().take(NEAR).position(|it| self.are_equal(item, it))
            else {
                return Some((item, "one too many"));
            };
            unmatched.remove(at);
        }
        Some((unmatched.front()?, "missing"))
    }
}

/// A number if it is an integer that fits or is written as a fraction. `007` and `1e5` may be rows of a grid.
fn word(text: &str) -> Value {
    let is_fraction = text.contains('.') || text.trim_start_matches('-').contains(['+', '-']);
    match text.parse::<Number>() {
        Ok(number) if is_fraction || !number.is_f64() => number.into(),
        _ => text.into(),
    }
}

pub(crate) fn has_fraction(one: &Answer, other: &Answer) -> bool {
    one.to_string().contains('.') || other.to_string().contains('.')
}

/// Whether both are more than a number or a verdict on each line: several words on one, or two ways of one length.
fn are_constructions(one: &str, other: &str) -> bool {
    let has_list = |text: &str| text.lines().any(|line| line.split_whitespace().count() > 1);
    let has_text = one.split_whitespace().any(|it| word(it).is_string());
    has_list(one) && has_list(other) || has_text && one.trim().len() == other.trim().len()
}

/// So that equal sets lie together, when a list of them is sorted.
fn with_sets_sorted(value: &Value) -> Value {
    let mut value = with_each_part(value, with_sets_sorted);
    if let Some(Value::Array(items)) = value.get_mut(SET) {
        items.sort_unstable_by(order);
    }
    value
}

pub(crate) fn with_each_part(value: &Value, change: impl Fn(&Value) -> Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(change).collect(),
        Value::Object(fields) => fields.iter().map(|(key, it)| (key, change(it))).collect(),
        single => single.clone(),
    }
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
        (Value::String(one), Value::String(other)) => {
            let [small, other_small] =
                [one, other].map(|it| it.bytes().map(|it| it.to_ascii_lowercase()));
            small.cmp(other_small).then(one.cmp(other))
        }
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

/// Where only one side is printed, brackets, commas and quotes do not count.
fn bare(text: &str) -> String {
    let text = text.replace("True", "true").replace("False", "false");
    text.replace("],", "\n").replace(['[', ']', ',', '"'], " ")
}
