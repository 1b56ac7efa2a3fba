//! A Rust function with no reference, and failures beyond the first.

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gridfuzz::Comparison;

use crate::comparisons::*;

const DIGITS: &str = "1 <= m, n <= 6\n0 <= grid[i][j] <= 9";

fn stored_cases(corpus: &Path) -> Vec<String> {
    let folder = fs::read_dir(corpus).unwrap().next().unwrap().unwrap().path();
    fs::read_dir(folder)
        .unwrap()
        .map(|it| fs::read_to_string(it.unwrap().path()).unwrap())
        .collect()
}

#[test]
fn a_failed_assertion_is_shrunk_and_a_pass_says_what_it_did_not_check() {
    let at_most = |most: i32| {
        Comparison::alone(DIGITS, move |grid: &[Vec<i32>]| {
            assert!(grid.concat().iter().sum::<i32>() <= most)
        })
    };
    let report = failure(at_most(9));
    assert_has(&report, &["the function crashes on this 1×2 grid", "[[1,9]]", "tests/alone.rs:"]);
    assert!(!report.contains("expected"), "{report}");
    let pass = run(at_most(9 * 36), Duration::ZERO);
    assert!(pass.failure.is_none() && pass.checked >= 10);
    assert_has(&pass.to_string(), &["tested only for crashes and hangs"]);
}

#[test]
#[ignore = "slow"]
fn a_hang_is_a_failure_and_ends_even_a_run_that_keeps_going() {
    let stuck = |grid: &[Vec<i32>]| {
        while grid.len() == 5 {
            std::thread::park();
        }
    };
    let report = run(Comparison::alone(DIGITS, stuck).keep_going(true), UNTIL_FOUND);
    assert_has(&report.failure.unwrap().to_string(), &["the function does not finish on this 5×"]);
}

#[test]
#[ignore = "slow"]
fn a_function_that_slows_by_degrees_is_not_taken_for_hung() {
    // It would take forty seconds on the largest grid.
    let linear = |grid: &[Vec<u8>]| {
        std::thread::sleep(Duration::from_millis(1) * grid.concat().len() as u32)
    };
    let test = Comparison::alone("1 <= m, n <= 200\n0 <= grid[i][j] <= 1", linear);
    assert_has(
        &refusal(test),
        &["inconclusive", "it was stopped on a grid of", "lower the bounds"],
    );
}

#[test]
fn an_example_is_held_to_its_output() {
    let rules = format!("Input: grid = [[1,2],[3,4]]\nOutput: 10\nConstraints:\n{DIGITS}");
    let first_row = |grid: &[Vec<i32>]| grid[0].iter().sum::<i32>();
    let report = failure(Comparison::alone(&rules, first_row));
    assert_has(&report, &["expected  10", "actual    3", "not shrunk", "the example at line 1"]);
    passes(Comparison::alone(&rules, |grid: &[Vec<i32>]| grid.concat().iter().sum::<i32>()));
}

#[test]
fn a_broken_symmetry_shows_both_inputs_and_is_replayed() {
    let rules = format!("{DIGITS}\np is a cell of grid\nanswer is the same when grid is turned");
    fn highest_around(grid: &[Vec<i32>], (row, col): (usize, usize), reach_down: usize) -> i32 {
        let rows = &grid[row.saturating_sub(1)..grid.len().min(row + 1 + reach_down)];
        let around = rows.iter().flat_map(|it| &it[col.saturating_sub(1)..it.len().min(col + 2)]);
        *around.max().unwrap()
    }
    let test = |reach_down| {
        Comparison::alone(&rules, move |grid: &[Vec<i32>], p| highest_around(grid, p, reach_down))
    };
    passes(test(1));
    let folder = tempfile::tempdir().unwrap();
    let wrong = || test(0).time(UNTIL_FOUND).corpus(folder.path()).run().unwrap().to_string();
    let due = [
        "another answer when this 1×2 grid is turned",
        "@ marks `p`",
        "actual    1",
        "it gives  0",
    ];
    assert_has(&wrong(), &due);
    assert_has(&wrong(), &["already in"]);
}

#[test]
fn a_symmetry_that_the_slow_function_breaks_too_blames_nobody() {
    let corner = |grid: &[Vec<i32>]| grid[0][0];
    let rules = format!("{DIGITS}\nanswer is the same when grid is mirrored");
    assert_has(
        &refusal(Comparison::new(&rules, corner, corner)),
        &["the slow function breaks a stated symmetry"],
    );
    let never_mirrored = Comparison::new(&rules, corner, corner).is_valid(|grid| {
        grid[0].len() == 1 || grid[0][0] < grid[0][grid[0].len() - 1] && grid[0][0] == 0
    });
    assert_has(&refusal(never_mirrored), &["inconclusive", "another valid one when mirrored"]);
}

#[test]
fn what_cannot_be_judged_is_refused_in_the_words_of_rust() {
    let silent = |_: &[Vec<u8>]| {};
    let refused =
        |more: &str| refusal(Comparison::alone(&format!("1 <= m, n <= 6\n{more}"), silent));
    assert_has(&refused("0 <= grid[i][j] <= 999"), &["lets `grid` have 256, which is no `u8`"]);
    assert_has(&refused("grid[i][j] is very lovely"), &["line 2", "`Comparison::is_valid`"]);
    assert_has(&refused("grid[i][j] is 0 or 1\nanswer <= 5"), &["only a reference can tell"]);
    assert_has(
        &refused("grid[i][j] is 0 or 1\nanswer is the same when grid is turned"),
        &["returns nothing"],
    );
    assert_has(
        &refusal(Comparison::new(DIGITS, silent, silent)),
        &["the fast function returns nothing"],
    );
    assert!(!refused("grid[i][j] is very lovely").contains("file"));
}

#[test]
fn a_run_that_keeps_going_reports_each_distinct_failure_shrunk() {
    fn three_bugs(grid: &[Vec<i32>]) -> usize {
        assert!(grid.len() > 1, "shallow");
        assert!(grid[0].len() < 3 || grid[1][2] < 7, "deep");
        grid.len().min(3)
    }
    // The inputs are few, so the search ends by itself.
    let rules = "1 <= m, n <= 4\nm * n <= 6\ngrid[i][j] is 0 or 7";
    let folder = tempfile::tempdir().unwrap();
    for _ in ["found", "replayed"] {
        let test = Comparison::new(rules, three_bugs, |grid: &[Vec<i32>]| grid.len());
        let report = test.keep_going(true).time(UNTIL_FOUND).corpus(folder.path()).run().unwrap();
        let failures = report.failure.iter().chain(&report.further_failures);
        let mut grids = Vec::from_iter(failures.map(|it| it.grid().to_string()));
        grids.sort();
        assert_eq!(grids, ["[[0,0,0],[0,0,7]]", "[[0],[0],[0],[0]]", "[[0]]"]);
        assert_has(&report.to_string(), &["shallow", "deep", "wrong answer", "failure 3 of 3"]);
        assert_eq!(stored_cases(folder.path()).len(), 3);
    }
    assert!(run(Comparison::alone(rules, three_bugs), UNTIL_FOUND).further_failures.is_empty());
}

#[test]
fn trouble_with_the_slow_function_does_not_cost_the_failures_before_it() {
    let rules = format!("Input: grid = [[1]]\nConstraints:\n{DIGITS}");
    let slow = |grid: &[Vec<i32>]| [0; 4][grid.len()];
    let test =
        Comparison::new(&rules, |grid: &[Vec<i32>]| grid[1][0].min(0), slow).keep_going(true);
    assert_has(
        &failure(test),
        &["the fast function crashes", "the run ended early: the slow function fails"],
    );
}

#[test]
fn a_failure_that_does_not_always_repeat_says_so_and_its_case_is_tried_many_times() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    fn every_fifth(grid: &[Vec<i32>]) {
        assert!(grid[0][0] < 8 || CALLS.fetch_add(1, Relaxed) % 5 < 4);
    }
    let folder = tempfile::tempdir().unwrap();
    let run = || {
        Comparison::alone(DIGITS, every_fifth)
            .time(UNTIL_FOUND)
            .corpus(folder.path())
            .run()
            .unwrap()
    };
    assert_has(&run().to_string(), &["[[8]]", "it does not always repeat"]);
    assert_has(&stored_cases(folder.path())[0], &["kept-for: flaky failure"]);
    CALLS.store(0, Relaxed);
    let again = run();
    assert_eq!(again.checked, 1);
    assert_has(&again.to_string(), &["already in"]);
    assert!(!failure(Comparison::alone(DIGITS, |grid: &[Vec<i32>]| grid[1][0])).contains("flaky"));
}
