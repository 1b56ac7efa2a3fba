//! What a solver gives back, whatever its type.

use std::any::Any;
use std::fmt::{self, Debug};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use crate::text::clipped;

#[derive(Clone, Debug)]
pub(crate) enum Answer {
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
pub(crate) struct Mismatch {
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

pub(crate) trait TypedAnswer: Any + Debug + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    /// None if JSON cannot hold it, as with an infinite float or a map with pairs for keys.
    fn as_json(&self) -> Option<Value>;
    /// The same with such floats as null.
    fn as_lossy_json(&self) -> Option<Value>;
}

impl<T: PartialEq + Debug + Serialize + Send + Sync + 'static> TypedAnswer for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref().is_some_and(|other: &Self| self == other)
    }

    fn as_json(&self) -> Option<Value> {
        let has_such_a_float = || words_for_null(self).iter().any(|word| word != "None");
        self.as_lossy_json().filter(|json| !(has_null(json) && has_such_a_float()))
    }

    fn as_lossy_json(&self) -> Option<Value> {
        serde_json::to_value(self).ok()
    }
}

/// How Rust prints the parts of an answer that JSON writes as null, in their order.
fn words_for_null(answer: &dyn Debug) -> Vec<String> {
    let printed = format!("{answer:?}");
    let words = printed.split(|it: char| !it.is_alphanumeric() && it != '-');
    words.filter(|word| ["None", "inf", "-inf", "NaN"].contains(word)).map(String::from).collect()
}

fn name_nulls(json: &mut Value, words: &mut impl Iterator<Item = String>) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| name_nulls(item, words)),
        Value::Object(fields) => fields.values_mut().for_each(|field| name_nulls(field, words)),
        Value::Null => *json = words.next().filter(|word| word != "None").into(),
        _ => {}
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
        let mut hasher = DefaultHasher::new();
        match self {
            Self::Unknown => return None,
            Self::Json(answer) => answer.hash(&mut hasher),
            _ => self.to_json().hash(&mut hasher),
        }
        Some(hasher.finish())
    }

    /// As a contest program prints it, to the last byte if it was one that did.
    pub fn printed(&self) -> String {
        match self {
            Self::Printed(text) => text.to_string(),
            _ => as_printed(&self.to_json(), " ") + "\n",
        }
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

    /// For comparing part by part: one infinite float does not make a string of the whole answer.
    pub fn parts(&self) -> Value {
        let Self::Typed(answer) = self else { return self.to_json() };
        let Some(mut json) = answer.as_lossy_json() else {
            let printed = self.to_string();
            return serde_json::from_str(&printed).unwrap_or(printed.into());
        };
        if has_null(&json) {
            name_nulls(&mut json, &mut words_for_null(answer).into_iter());
        }
        json
    }

    /// Whether only `Debug` can write it, which may write two equal answers differently.
    pub fn is_opaque(&self) -> bool {
        matches!(self, Self::Typed(answer) if answer.as_lossy_json().is_none())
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

/// Output that cannot be read as an answer, as far as a report needs it.
pub(super) fn not_an_answer(text: &str) -> Value {
    const LONGEST: usize = 2_000;
    clipped(text, LONGEST).into()
}

pub(crate) fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("an answer can be written as JSON")
}
