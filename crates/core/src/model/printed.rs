//! Reading a Rust answer as `Debug` prints it. Serde cannot tell a set from a list, and has no JSON for
//! an infinite float, for a map with points as keys, or for another crate's type.

use serde_json::{Value, json};
use winnow::ascii::multispace0;
use winnow::combinator::{alt, delimited, opt, preceded, repeat, separated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, none_of, take_till};

type ParseResult<T> = Result<T, EmptyError>;

/// A set is an object with only this key, whose value lists its items.
pub(crate) const SET: &str = "{}";

/// None if a type has a way of its own to print itself.
pub(super) fn parse(text: &str) -> Option<Value> {
    value.parse(text).ok()
}

pub(super) fn has_set(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_set),
        Value::Object(fields) => fields.contains_key(SET) || fields.values().any(has_set),
        _ => false,
    }
}

fn value(text: &mut &str) -> ParseResult<Value> {
    let list = delimited('[', values, ']');
    let lists = alt((list, tuple)).map(Value::Array);
    delimited(multispace0, alt((quoted('"'), quoted('\''), lists, braces, named)), multispace0)
        .parse_next(text)
}

fn values(text: &mut &str) -> ParseResult<Vec<Value>> {
    separated(0.., value, ',').parse_next(text)
}

fn tuple(text: &mut &str) -> ParseResult<Vec<Value>> {
    delimited('(', values, ')').parse_next(text)
}

fn quoted<'a>(quote: char) -> impl Parser<&'a str, Value, EmptyError> {
    let character = alt((preceded('\\', any), none_of(quote)));
    delimited(quote, repeat(0.., character), quote).map(Value::String)
}

/// A set, a map, or the fields of a struct. A map whose keys JSON cannot hold is a set of pairs.
fn braces(text: &mut &str) -> ParseResult<Value> {
    let entry = (value, opt(preceded(':', value)));
    let entries: Vec<_> = delimited('{', separated(0.., entry, ','), '}').parse_next(text)?;
    let field = |(key, value): &(Value, Option<Value>)| match key {
        Value::Array(_) | Value::Object(_) => None,
        _ => Some((key.as_str().map_or(key.to_string(), String::from), value.clone()?)),
    };
    if let Some(fields) =
        entries.iter().map(field).collect::<Option<_>>().filter(|_| !entries.is_empty())
    {
        return Ok(Value::Object(fields));
    }
    let item =
        |(key, value): (Value, Option<Value>)| value.map_or(key.clone(), |it| json!([key, it]));
    Ok(json!({ SET: Value::from_iter(entries.into_iter().map(item)) }))
}

/// A number, a word such as `None` or `inf`, or a struct or a variant with its fields.
fn named(text: &mut &str) -> ParseResult<Value> {
    let name = take_till(1.., |it: char| it.is_whitespace() || ",:()[]{}".contains(it))
        .parse_next(text)?;
    let in_order =
        tuple.map(|mut items| if items.len() == 1 { items.remove(0) } else { items.into() });
    Ok(match (name, opt(alt((in_order, preceded(' ', braces)))).parse_next(text)?) {
        ("None", None) => Value::Null,
        ("Some", Some(inner)) => inner,
        (_, Some(fields)) => json!({ name: fields }),
        (_, None) => serde_json::from_str(name).unwrap_or(name.into()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_derived_debug_prints_is_read_and_nothing_else() {
        for (printed, due) in [
            ("[Some(-inf), None, Some(1e-9)]", Some(json!(["-inf", null, 1e-9]))),
            (r#"("a, \"b\"", '}', true)"#, Some(json!(["a, \"b\"", "}", true]))),
            (
                "Ok(At { cells: {(0, 1)}, none: {} })",
                Some(json!({"Ok": {"At": {"cells": {SET: [[0, 1]]}, "none": {SET: []}}}})),
            ),
            ("{(0, 1): {7: Less}}", Some(json!({SET: [[[0, 1], {"7": "Less"}]]}))),
            ("[[1]], shape=[1, 1]", None),
        ] {
            assert_eq!(parse(printed), due, "{printed}");
        }
    }
}
