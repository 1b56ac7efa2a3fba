//! A function's answer, as its driver writes it.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::source::pattern;

/// The whole of a driver's answer, or none if it is not JSON.
///
/// An integer beyond 64 bits becomes a string of its digits, as a float would lose the last of them.
/// An infinity or a NaN becomes one string, however its language spells it.
pub(super) fn answer(bytes: &[u8]) -> Option<Value> {
    static BEYOND_JSON: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#""(?:\\.|[^"\\])*"|-?[0-9.]{19}[0-9.eE+-]*|[-+]?(?i-u:inf(?:inity)?|nan)"#)
    });
    let exact = BEYOND_JSON.replace_all(str::from_utf8(bytes).ok()?, |found: &Captures| {
        let (word, digits) = (&found[0], found[0].trim_start_matches('-'));
        let fits = word.parse::<i64>().is_ok() || word.parse::<u64>().is_ok();
        match word.parse::<f64>() {
            _ if !fits && digits.bytes().all(|byte| byte.is_ascii_digit()) => format!("\"{word}\""),
            Ok(f64::INFINITY) => "\"Infinity\"".into(),
            Ok(f64::NEG_INFINITY) => "\"-Infinity\"".into(),
            Ok(number) if number.is_nan() => "\"NaN\"".into(),
            _ => word.into(),
        }
    });
    serde_json::from_str(&exact).ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_answer_is_whole_or_none() {
        let long =
            format!("[inf,-Infinity,+Inf,-nan,\"inf\",{}18446744073709551616]", "0,".repeat(3_000));
        let Some(Value::Array(items)) = answer(long.as_bytes()) else { panic!("it is a list") };
        assert_eq!(json!(items[..5]), json!(["Infinity", "-Infinity", "Infinity", "NaN", "inf"]));
        assert_eq!(items[3_005], "18446744073709551616");
        for lossy in [&b"a dict"[..], b"{1: 2}", b"Point { x: 1 }", b"\"\xff\"", b"[1] 2"] {
            assert_eq!(answer(lossy), None);
        }
    }
}
