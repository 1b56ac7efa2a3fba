//! What a solver gives back, whatever its type.

use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::extremes::Extremes;
use super::{hash_of, printed};

#[derive(Clone, Debug)]
pub enum Answer {
    /// From Rust code. It keeps its type, so that the type's own equality holds.
    Typed(Arc<dyn TypedAnswer>),
    /// From a function in another process.
    Json(Arc<Value>),
    /// The output of a contest program.
    Printed(Arc<str>),
    /// The reference was too slow to say. Any answer will do, but a crash is still a crash.
    Unknown,
}

/// How an answer differs from the right one.
pub struct Mismatch {
    pub actual: Value,
    /// Whether it is not even of the right type or shape.
    pub is_malformed: bool,
    pub detail: String,
}

impl Mismatch {
    pub fn wrong(actual: Value, detail: &str) -> Self {
        Self { actual, is_malformed: false, detail: detail.into() }
    }

    pub fn malformed(actual: Value, due: &str) -> Self {
        Self { actual, is_malformed: true, detail: format!("the answer must be {due}") }
    }
}

pub trait TypedAnswer: Any + Debug + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    /// None if JSON cannot hold it, as with an infinite float or a map with pairs for keys.
    fn as_json(&self) -> Option<Value>;
    fn extremes(&self) -> Extremes;
}

impl<T: PartialEq + Debug + Serialize + Send + Sync + 'static> TypedAnswer for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref().is_some_and(|other: &Self| self == other)
    }

    fn as_json(&self) -> Option<Value> {
        // Such a float is written as null, without an error.
        let is_not_finite = |word: &str| word == "inf" || word == "NaN";
        let has_such_a_float =
            || format!("{self:?}").split(|it: char| !it.is_alphanumeric()).any(is_not_finite);
        serde_json::to_value(self).ok().filter(|json| !(has_null(json) && has_such_a_float()))
    }

    fn extremes(&self) -> Extremes {
        Extremes::of(self)
    }
}

pub(crate) fn has_null(json: &Value) -> bool {
    match json {
        Value::Array(items) => items.iter().any(has_null),
        Value::Object(fields) => fields.values().any(has_null),
        other => other.is_null(),
    }
}

impl Answer {
    pub fn typed(answer: impl TypedAnswer) -> Self {
        Self::Typed(Arc::new(answer))
    }

    pub fn downcast<T: 'static>(&self) -> Option<&T> {
        let Self::Typed(answer) = self else { return None };
        (&**answer as &dyn Any).downcast_ref()
    }

    /// For knowing an answer again without keeping it. None if it is unknown.
    pub fn hashed(&self) -> Option<u64> {
        match self {
            Self::Unknown => None,
            Self::Json(answer) => Some(hash_of(answer)),
            _ => Some(hash_of(self.to_json())),
        }
    }

    pub(crate) fn extremes(&self) -> Extremes {
        match self {
            Self::Typed(answer) => answer.extremes(),
            Self::Json(answer) => Extremes::of(&**answer),
            Self::Printed(text) => Extremes::of_words(text),
            Self::Unknown => Extremes(None),
        }
    }

    /// As a contest program prints it, to the last byte if it was one that did.
    pub fn printed(&self) -> String {
        match self {
            Self::Printed(text) => text.to_string(),
            _ => as_printed(&self.to_json(), " ") + "\n",
        }
    }

    /// As JSON, but a string has no quotes.
    pub fn text(&self) -> String {
        match self.to_json() {
            Value::String(text) => text,
            value => value.to_string(),
        }
    }

    /// As a number to hold to a bound. One of any size counts, however it was written.
    pub fn as_number(&self) -> Option<i128> {
        let text = self.text();
        let roughly = || text.parse::<f64>().ok().filter(|number| !number.is_nan());
        text.parse().ok().or_else(|| Some(roughly()?.ceil() as i128))
    }

    /// What JSON cannot hold becomes a string, as Rust would print it.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Typed(answer) => answer.as_json().unwrap_or_else(|| format!("{answer:?}").into()),
            Self::Json(answer) => Value::clone(answer),
            Self::Printed(text) => text.trim().into(),
            Self::Unknown => Value::Null,
        }
    }

    /// For comparing part by part. Unlike JSON, it keeps a Rust answer's sets and infinite floats.
    pub fn parts(&self) -> Value {
        self.beyond_json().unwrap_or_else(|| self.to_json())
    }

    /// The parts of a Rust answer for which JSON will not do, if it is one.
    pub fn beyond_json(&self) -> Option<Value> {
        let Self::Typed(answer) = self else { return None };
        let text = self.to_string();
        match answer.as_json() {
            Some(_) => text.contains('{').then(|| printed::parse(&text))?.filter(printed::has_set),
            None => Some(printed::parse(&text).unwrap_or(text.into())),
        }
    }
}

/// As Rust prints it, if it is from Rust.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Typed(answer) => write!(f, "{answer:?}"),
            other => write!(f, "{}", other.to_json()),
        }
    }
}

/// No brackets or quotes, and a line for each row or word of a list. A row of characters is one word.
fn as_printed(answer: &Value, between_characters: &str) -> String {
    let Value::Array(items) = answer else {
        return answer.as_str().map_or_else(|| answer.to_string(), String::from);
    };
    let is_long = |item: &Value| item.is_array() || item.as_str().is_some_and(|it| it.len() > 1);
    let separator = match items.iter().any(is_long) {
        true => "\n",
        false if items.iter().all(Value::is_string) => between_characters,
        false => " ",
    };
    items.iter().map(|item| as_printed(item, "")).collect::<Vec<_>>().join(separator)
}
