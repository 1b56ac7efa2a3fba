//! Running a `Comparison` to a pass, a failure or a refusal.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use gridfuzz::{Comparison, Report, Returned};

/// Long enough that a busy machine still comes to the bug. A failure ends the run at once.
pub const UNTIL_FOUND: Duration = Duration::from_secs(600);

pub fn run<Arguments: 'static, A: Returned>(
    test: Comparison<Arguments, A>,
    time: Duration,
) -> Report {
    test.seed(1).time(time).corpus(tempfile::tempdir().unwrap().path()).run().unwrap()
}

pub fn passes<Arguments: 'static, A: Returned>(test: Comparison<Arguments, A>) {
    let report = run(test, Duration::from_millis(200));
    report.assert_passed();
    assert!(report.checked >= 10);
}

pub fn failure<Arguments: 'static, A: Returned>(test: Comparison<Arguments, A>) -> String {
    run(test, UNTIL_FOUND).failure.expect("the fast function is wrong").to_string()
}

pub fn refusal<Arguments: 'static, A: Returned>(test: Comparison<Arguments, A>) -> String {
    let panic = catch_unwind(AssertUnwindSafe(|| run(test, Duration::from_millis(200))));
    *panic.expect_err("nothing can be judged").downcast().unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
