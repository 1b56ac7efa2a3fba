//! Problems whose input has no grid, or has cells of 64 bits, from the command and from a test.

use std::time::Duration;

use gridfuzz::{Comparison, Failure, FailureKind, Returned};
use serde_json::json;

fn failure<Arguments: 'static, A: Returned>(comparison: Comparison<Arguments, A>) -> Failure {
    let folder = tempfile::tempdir().unwrap();
    let comparison = comparison.seed(1).time(Duration::from_secs(3_600)).corpus(folder.path());
    comparison.run().unwrap().failure.unwrap()
}

#[test]
fn a_failure_on_sizes_alone_gives_its_arguments_and_answers() {
    let fast = |n: u64, m: u64| (n / 2) * m + n % 2 * (m / 2) + u64::from(n > 20 && m > 20);
    let slow =
        |n: u64, m: u64| (0..n * m).filter(|cell| (cell / m + cell % m) % 2 == 1).count() as u64;
    let failure = failure(Comparison::new("1 <= n, m <= 10^9", fast, slow));
    assert_eq!(
        (failure.kind(), failure.arguments()),
        (FailureKind::WrongAnswer, vec![json!(21), json!(21)])
    );
    assert_eq!((failure.expected(), failure.actual()), (Some(json!(220)), Some(json!(221))));
    assert!(std::panic::catch_unwind(|| failure.grid().clone()).is_err());
}

#[test]
fn a_slow_function_gets_no_side_far_beyond_those_that_it_was_quick_on() {
    let slow = |n: u64, m: u64| {
        assert!(n.max(m) <= 1 << 12, "this would fill the memory");
        // It is no longer quick from here on, however fast the machine is.
        if n.max(m) > 1 << 9 {
            std::thread::sleep(Duration::from_millis(300));
        }
        n * m
    };
    let folder = tempfile::tempdir().unwrap();
    let comparison = Comparison::new("1 <= n, m <= 10^9", |n: u64, m: u64| n * m, slow);
    let report = comparison.time(Duration::from_secs(1)).corpus(folder.path()).run().unwrap();
    report.assert_passed();
    assert!(report.to_string().contains("the rules allow numbers of about 10^9"), "{report}");
}

#[test]
fn a_cell_may_need_all_the_bits_of_its_type() {
    let signed = |grid: Vec<Vec<u32>>| grid[0][0] as i32 >= 0;
    let rules = "1 <= m, n <= 3\n0 <= grid[i][j] <= 2^32 - 1";
    let failure = failure(Comparison::new(rules, signed, |_: Vec<Vec<u32>>| true));
    assert_eq!(failure.arguments(), [json!([[1u32 << 31]])]);
}

#[test]
#[cfg(all(feature = "cli", unix))]
fn a_string_of_moves_is_searched_shrunk_stored_and_replayed() {
    use crate::described::{check, folder};
    if !crate::common::has(&["python3"]) {
        return;
    }
    let rules = "1 <= h <= 10^9\nk == s.length\n1 <= k <= 10^5\ns[i] is 'U' or 'D'\nstdin: h k; s";
    let walk = "h = int(input().split()[0]); at = 0\nfor move in input(): at = STEP\nprint(at)";
    let right = walk.replace("STEP", "max(0, min(h - 1, at + (1 if move == 'D' else -1)))");
    let wrong = walk.replace("STEP", "max(0, at + (1 if move == 'D' else -1))");
    let here = folder(rules, &[("r.py", &right), ("a.py", &wrong)]);
    check(&here, "a.py --against r.py --corpus c").ends(1, &["on this input", "stdin\n1 1\nD\n"]);
    check(&here, "a.py --corpus c").ends(1, &["from      c/p/failure-", "expected  0"]);
}

#[test]
#[cfg(all(feature = "cli", unix))]
fn a_cell_that_its_type_cannot_hold_is_an_error_and_is_never_cut_short() {
    use crate::described::{check, folder};
    if !crate::common::has(&["g++", "clang++"]) {
        return;
    }
    let rules = "1 <= m, n <= 3\n10^10 <= grid[i][j] <= 10^18";
    let narrow = "int corner(vector<vector<int>>& grid) { return grid[0][0]; }";
    let here = folder(rules, &[("a.cpp", narrow)]);
    check(&here, "a.cpp").ends(2, &["has a parameter whose type cannot hold its argument\n"]);
}
