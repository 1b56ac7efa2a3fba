//! What it comes to when a process ends, or is stopped, without an answer.

use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

use super::process::{BACKSTOP, End, Process, ProcessLimits};
use super::source::pattern;
use gridfuzz_core::model::{Kind, Outcome};

/// A hang's report mentions memory from this many MiB on, which is above any runtime's own needs.
const NOTABLE_MEMORY: u64 = 200;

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
fn limit_in_last_words(printed: &str) -> Option<Kind> {
    static LIMITS: LazyLock<[(Regex, Kind); 2]> = LazyLock::new(|| {
        let any_of = |lines: &[&str]| pattern(&format!("(?m)^(?:{})", lines.join("|")));
        [(any_of(&FULL_STACK), Kind::OutOfStack), (any_of(&FULL_HEAP), Kind::OutOfMemory)]
    });
    LIMITS.iter().find(|(lines, _)| lines.is_match(printed)).map(|(_, kind)| *kind)
}

/// Whether Python or Node has ended for want of a package.
pub(super) fn lacks_a_package(printed: &str) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?m)^(?:(?:ModuleNotFound|Import)Error: No module named .*\s*\z|Error.*: Cannot find (?:module|package) ')",
        )
    });
    WORDS.is_match(printed)
}

/// Java, Python and Rust exit as if all were well when it is not their main thread that has thrown.
pub(super) fn of_a_thread(process: &Process) -> Option<Outcome> {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"Exception (?:ignored )?in thread |thread '<unnamed>' (?:\(\d+\) )?panicked at ")
    });
    let printed = process.printed.text();
    let thrown = Outcome::Failed(Kind::Crash, "one of its threads threw an exception".into());
    WORDS.is_match(&printed).then(|| limit_in_last_words(&printed).map_or(thrown, at_limit))
}

pub(super) fn at_limit(kind: Kind) -> Outcome {
    let what = if kind == Kind::OutOfStack { "stack" } else { "memory" };
    Outcome::Failed(kind, format!("it ran out of {what}"))
}

pub(super) fn without_answer(end: End, process: &Process, limits: ProcessLimits) -> Outcome {
    let (kind, why) = match end {
        End::Exited(status) if !status.success() => {
            match limit_in_last_words(&process.printed.text()) {
                Some(kind) => return at_limit(kind),
                None => (Kind::Crash, format!("it ended with {status}")),
            }
        }
        End::Exited(_) | End::Replied => {
            (Kind::Crash, "it exited instead of returning an answer".into())
        }
        End::OutOfMemory => {
            let most = limits.memory >> 30;
            (Kind::OutOfMemory, format!("it was stopped on taking more than {most} GiB of memory"))
        }
        End::Flooded => {
            let most = limits.output >> 20;
            (Kind::OutOfMemory, format!("it was stopped on a flood of output, over {most} MiB"))
        }
        End::OutOfTime => (Kind::OutOfTime, overtime(process, limits.time)),
    };
    Outcome::Failed(kind, why)
}

fn overtime(process: &Process, time: Duration) -> String {
    let mut detail = match process.time >= time {
        true => format!("there was no answer within {:.1} s of CPU time", time.as_secs_f64()),
        false => format!(
            "there was no answer within {:.1} s, most of them off the CPU",
            (BACKSTOP * time).as_secs_f64()
        ),
    };
    let (memory, output) = (process.memory() >> 20, process.printed.bytes >> 20);
    if memory > NOTABLE_MEMORY {
        detail += &format!(", by when it had taken {memory} MiB of memory");
    }
    if output > 0 {
        detail += &format!(", only a flood of output ({output} MiB)");
    }
    detail
}

/// Whether a runtime has ended the process on an exception or a panic. Some then exit with 1 or 2,
/// as a checker does on a wrong answer.
pub(super) fn has_thrown(printed: &str) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?m)^(?:Traceback \(most recent|Exception in thread |goroutine \d+ \[|Node\.js v\d|.*: can't open file )",
        )
    });
    WORDS.is_match(printed)
}

/// Whether a script has ended on something that no input can be to blame for. Any other exception,
/// such as a failed `assert`, is how many validators reject.
pub(super) fn is_broken(printed: &str) -> bool {
    static WORDS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?m)^(?:Name|UnboundLocal|Syntax|Reference)Error: "));
    WORDS.is_match(printed) || lacks_a_package(printed)
}

#[cfg(test)]
mod tests {
    use super::*;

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
