//! Comparing answers where the right one has a Rust type.

use serde_json::Value;

use super::answer::{Answer, Mismatch};
use crate::text::clipped;

/// A report needs this many characters of output that cannot be read as an answer.
const QUOTED: usize = 2_000;

/// Two Rust answers are compared by their type's equality. Any other must be whole numbers, in the
/// shape of the expected one.
pub(super) fn compare(actual: &Answer, expected: &Answer) -> Option<Mismatch> {
    if let (Answer::Typed(one), Answer::Typed(other)) = (actual, expected) {
        return (!one.equals(&**other)).then(|| Mismatch::wrong(actual.to_json(), ""));
    }
    let expected = expected.to_json();
    let actual = match actual {
        Answer::Printed(text) => numbers_shaped_like(&expected, text)
            .unwrap_or_else(|| clipped(text.trim(), QUOTED).into()),
        _ => actual.to_json(),
    };
    if actual == expected {
        None
    } else if same_shape(&actual, &expected) {
        Some(Mismatch::wrong(actual, ""))
    } else {
        Some(Mismatch::malformed(actual, &shape(&expected)))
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
        (Some(cols @ 1..), _) => Some(numbers.chunks(cols).collect()),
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

    fn is_malformed(actual: Answer, expected: Value) -> Option<bool> {
        compare(&actual, &Answer::typed(expected)).map(|mismatch| mismatch.is_malformed)
    }

    #[test]
    fn any_expected_answer_can_be_judged_even_an_empty_one() {
        for (actual, expected, verdict) in [
            ("[[1,2]]", json!([[1, 2]]), None),
            ("[[1,3]]", json!([[1, 2]]), Some(false)),
            ("[[1]]", json!([[1, 2]]), Some(true)),
            ("7", json!(7), None),
            ("7.5", json!(7), Some(true)),
            ("[]", json!([]), None),
            ("[1]", json!([]), Some(true)),
            ("[[1]]", json!([[]]), Some(true)),
        ] {
            let returned = Answer::Json(serde_json::from_str::<Value>(actual).unwrap().into());
            assert_eq!(is_malformed(returned, expected.clone()), verdict, "{actual}");
            assert_eq!(is_malformed(Answer::Printed(actual.into()), expected), verdict, "{actual}");
        }
    }
}
