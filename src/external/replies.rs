//! What a program says: a driver's answer, and a runtime's last words.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::source::pattern;
use crate::model::Kind;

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

/// The lines with which runtimes end a process whose stack is full.
const FULL_STACK: [&str; 8] = [
    r"==\d+==ERROR: AddressSanitizer: stack-overflow ",
    // From stack_guard.c, where there is no sanitizer.
    r"gridfuzz: the stack is full$",
    // Rust and Go, and then .NET.
    r"fatal (?:runtime )?error: stack overflow",
    r"Stack overflow\.(?:\n|Repeat)",
    r#"Exception in thread ".*" java\.lang\.StackOverflowError"#,
    r"RangeError: Maximum call stack size exceeded$",
    r"(?:RecursionError|RuntimeError): maximum recursion depth exceeded.*\s*\z",
    // Python's trace of a segfault ends so if it is over a hundred calls deep.
    r"Fatal Python error: Segmentation fault(?s:.*)\n  \.\.\.$",
];
/// The same where an allocation has failed.
const FULL_HEAP: [&str; 7] = [
    r"==\d+==ERROR: AddressSanitizer: (?:allocator is )?out of memory",
    r"(?:terminate called|libc\+\+abi: terminating) .*std::bad_alloc",
    r"memory allocation of \d+ bytes failed$",
    r"(?i:fatal error): .*out of memory$",
    r"Out of memory\.$|Unhandled exception\. System\.OutOfMemoryException",
    r#"Exception in thread ".*" java\.lang\.OutOfMemoryError"#,
    r"MemoryError\s*\z",
];

/// The limit that a process has died at, if its runtime says so. Where there is a driver to catch
/// an exception, the process lives on and the driver says.
pub(super) fn limit_in_last_words(printed: &str) -> Option<Kind> {
    static LIMITS: LazyLock<[(Regex, Kind); 2]> = LazyLock::new(|| {
        let any_of = |lines: &[&str]| pattern(&format!("(?m)^(?:{})", lines.join("|")));
        [(any_of(&FULL_STACK), Kind::OutOfStack), (any_of(&FULL_HEAP), Kind::OutOfMemory)]
    });
    LIMITS.iter().find(|(lines, _)| lines.is_match(printed)).map(|(_, kind)| *kind)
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

    #[test]
    fn only_a_runtimes_own_words_tell_of_a_limit() {
        let recursion = "RecursionError: maximum recursion depth exceeded in comparison\n";
        assert_eq!(limit_in_last_words(&format!("Traceback\n{recursion}")), Some(Kind::OutOfStack));
        assert_eq!(limit_in_last_words("x\nMemoryError\n"), Some(Kind::OutOfMemory));
        for prints in [recursion, "to avoid a stack overflow\n", "not out of memory\n"] {
            assert_eq!(limit_in_last_words(&format!("{prints}Traceback\nIndexError: 3\n")), None);
        }
    }
}
