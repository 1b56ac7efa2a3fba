//! A description and two Rust functions, as another crate uses them.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use gridfuzz::{Comparison, Grid, Report};

use crate::comparisons::*;

const DIGITS: &str = "1 <= m, n <= 6\n0 <= grid[i][j] <= 9";
const MAZES: &str = "1 <= m, n <= 50\ngrid[i][j] is 0 or 1\ngrid[0][0] == 0";

fn sum(grid: &[Vec<i32>]) -> i32 {
    grid.iter().flatten().sum()
}

fn steps_within(grid: &[Vec<i32>], most: i32) -> i32 {
    let (mut unseen, mut queue) = (grid.to_vec(), VecDeque::from([(0usize, 0usize, 0)]));
    while let Some((row, col, steps)) = queue.pop_front().filter(|next| next.2 <= most) {
        let Some(cell @ 0) = unseen.get_mut(row).and_then(|row| row.get_mut(col)) else { continue };
        *cell = 1;
        if (row + 1, col + 1) == (grid.len(), grid[0].len()) {
            return steps;
        }
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        let around = [(up, col), (row, left), (row + 1, col), (row, col + 1)];
        queue.extend(around.map(|(row, col)| (row, col, steps + 1)));
    }
    -1
}

#[test]
#[ignore = "slow"]
fn a_pathfinder_that_gives_up_after_255_steps_is_caught() {
    let fast = |grid: Vec<Vec<i32>>| steps_within(&grid, 255);
    let test = Comparison::new(MAZES, fast, |grid: &[Vec<i32>]| steps_within(grid, i32::MAX));
    let failure = run(test, UNTIL_FOUND).failure.unwrap();
    assert!(steps_within(&failure.grid().to_rows(), i32::MAX) > 255);
}

#[test]
fn characters_and_other_arguments_are_passed_in_the_functions_order_and_shrunk() {
    let rules = "1 <= m, n <= 8\nboard[i][j] is '.' or '#'\n\
                 1 <= costs.length <= 5\n1 <= costs[i] <= 10^9\n0 <= k <= 100";
    fn slow(k: usize, board: &[String], costs: &[i32]) -> i64 {
        let walls = board.concat().matches('#').count();
        costs.iter().map(|&cost| i64::from(cost)).sum::<i64>() * walls.min(k) as i64
    }
    let fast = |k: usize, board: Vec<String>, costs: Vec<i32>| slow(k, &board, &costs[..1]);
    let report = failure(Comparison::new(rules, fast, slow));
    assert_has(
        &report,
        &["k =       1\n  board =   [[\"#\"]]\n  costs =   [1,1]\n", "expected  2"],
    );

    let walls = |board: Vec<Vec<char>>, _: Vec<i64>, _: u8| board.concat().contains(&'#');
    passes(Comparison::new(rules, walls, walls));
}

#[test]
fn every_kind_of_parameter_gets_its_value() {
    let rules = "m == n == 2\ngrid[i][j] == 1\nother.length == other[i].length == 1\n\
                 other[i][j] == 7\nword.length == 3\nword[i] is 'a'\nletter is 'z'";
    let all = |grid: [[bool; 2]; 2], other: &Grid, word: &str, letter: char| {
        format!("{grid:?} {other} {word} {letter}")
    };
    let due = |_: [[bool; 2]; 2], _: Grid, _: String, _: char| {
        String::from("[[true, true], [true, true]] [[7]] aaa z")
    };
    passes(Comparison::new(rules, all, due));
}

#[test]
fn a_function_that_returns_nothing_answers_with_its_first_argument() {
    #[allow(clippy::ptr_arg)]
    fn flip(grid: &mut Vec<Vec<i32>>) {
        grid.reverse();
    }
    let flipped = |grid: Vec<Vec<i32>>| grid.into_iter().rev().collect::<Vec<_>>();
    passes(Comparison::new(DIGITS, flip, flipped));
    let report = failure(Comparison::new(DIGITS, |_: &mut [Vec<i32>]| {}, flip));
    assert_has(&report, &["[[0],[1]]", "first at (0,0): 0 instead of 1"]);
}

#[test]
fn neither_function_sees_an_invalid_input_even_while_shrinking() {
    let slow = |grid: &[Vec<i32>]| {
        assert!(sum(grid) % 7 == 3);
        sum(grid)
    };
    let test = Comparison::new(DIGITS, move |grid: &[Vec<i32>]| slow(grid).min(5), slow);
    assert_has(&failure(test.is_valid(|grid| sum(grid) % 7 == 3)), &["1×2", "expected  10"]);
}

#[test]
fn a_rule_that_rejects_every_small_grid_does_not_keep_sizes_down() {
    let test = Comparison::new(MAZES, |_: &[Vec<i32>]| -1, sum).is_valid(|grid| grid.len() >= 30);
    assert_has(&failure(test), &["30×1"]);
}

#[test]
fn answers_must_be_equal_unless_a_closure_judges_them() {
    let tenths =
        |grid: &[Vec<i32>]| grid.concat().iter().map(|&it| f64::from(it) / 10.0).sum::<f64>();
    let test = |off: f64| {
        Comparison::new(DIGITS, tenths, move |grid: &[Vec<i32>]| f64::from(sum(grid)) / 10.0 + off)
    };
    let is_near = |_: &_, expected: &f64, actual: &f64| (expected - actual).abs() < 1e-9;
    assert_has(&failure(test(0.0)), &["wrong answer"]);
    passes(test(0.0).is_correct(is_near));
    assert_has(&failure(test(0.5).is_correct(is_near)), &["[[0]]"]);
    assert_has(
        &refusal(test(0.0).is_correct(|_, _, _| false)),
        &["rejects the slow function's own"],
    );
}

#[test]
fn is_correct_can_give_a_reason_and_judge_alone() {
    let first_row = |grid: &[Vec<i32>]| grid[0].iter().sum::<i32>();
    let test = Comparison::alone(DIGITS, first_row).is_correct(|grid, _, &actual| {
        if actual == sum(grid) { Ok(()) } else { Err("a row is missing") }
    });
    assert_has(&failure(test), &["[[0],[1]]", "a row is missing"]);
}

#[test]
fn any_order_is_a_rule_of_the_description() {
    let backwards = |grid: &[Vec<i32>]| grid.concat().into_iter().rev().collect::<Vec<_>>();
    let test = |rules: &str| Comparison::new(rules, backwards, |grid: &[Vec<i32>]| grid.concat());
    assert_has(&failure(test(DIGITS)), &["differ only in their order"]);
    passes(test(&format!("{DIGITS}\nanswer in any order")));
}

#[test]
fn what_cannot_be_judged_is_refused_with_its_cause() {
    let never = |_: &[Vec<i32>]| -> i32 { unreachable!("no input may run") };
    let refused = |rules: &str| refusal(Comparison::new(rules, never, never));
    assert_has(&refused("1 <= m, n <= 6\ngrid[i][j] is lovely"), &["line 2"]);
    assert_has(&refused(&format!("{DIGITS}\n0 <= k <= 3")), &["has 1 parameter", "`k` (a number)"]);
    assert_has(
        &refused("1 <= m, n <= 6\ngrid[i][j] is 'a'"),
        &["`&[Vec<i32>]`", "grid of characters"],
    );

    let bytes = |grid: Vec<Vec<u8>>| grid.len();
    let too_wide = Comparison::new("1 <= m, n <= 6\n0 <= grid[i][j] <= 999", bytes, bytes);
    assert_has(&refusal(too_wide), &["lets `grid` have 256, which is no `u8`"]);
    let throws = Comparison::new(DIGITS, sum, |grid: &[Vec<i32>]| {
        sum(&grid[..1]) + sum(&grid[1..2]) + sum(&grid[2..])
    });
    assert_has(&refusal(throws), &["the slow function fails", "[[0]]"]);
    let example = format!("Input: grid = [[1,2]]\nOutput: 4\nConstraints:\n{DIGITS}");
    assert_has(
        &refusal(Comparison::new(&example, sum, sum)),
        &["contradicts the example at line 1"],
    );
    assert_has(
        &refusal(Comparison::new(DIGITS, sum, sum).is_valid(|_| false)),
        &["only 0 inputs could be compared"],
    );
}

#[test]
fn a_pass_that_stays_far_below_the_largest_grids_says_so() {
    let test = Comparison::new(MAZES, sum, sum).is_valid(|grid| grid.concat().len() <= 60);
    let report = run(test, Duration::ZERO);
    assert_has(&report.to_string(), &["cells only, where the rules allow 2,500"]);
    assert!(report.failure.is_none());
}

#[test]
fn a_failure_is_saved_and_fails_the_next_run_first() {
    fn capped(grid: &[Vec<i32>]) -> i32 {
        sum(grid).min(8)
    }
    let folder = tempfile::tempdir().unwrap();
    let test = || Comparison::new(DIGITS, capped, sum).time(UNTIL_FOUND).corpus(folder.path());
    let panic = catch_unwind(AssertUnwindSafe(|| test().assert_passes())).unwrap_err();
    assert_has(
        panic.downcast_ref::<String>().unwrap(),
        &["[[9]]", "saved", "-capped/failure-", "GRIDFUZZ_SEED="],
    );
    let again = test().run().unwrap();
    assert_has(&again.to_string(), &["already in", "from"]);
    assert_eq!(again.checked, 1);
}

#[test]
fn closures_of_one_test_keep_their_cases_apart_and_replay_those_of_the_shared_folder() {
    let folder = tempfile::tempdir().unwrap();
    let height = |grid: &[Vec<i32>]| grid.len() as i32;
    let rows = |off: i32| {
        Comparison::new(DIGITS, move |grid: &[Vec<i32>]| height(grid) + off * grid[0][0], height)
    };
    let sums = |off: i32| Comparison::new(DIGITS, move |grid: &[Vec<i32>]| sum(grid) + off, sum);
    let run = |test: Comparison<_, _>, time| test.time(time).corpus(folder.path()).run().unwrap();
    let place = |report: Report| {
        let failure = report.failure.unwrap().to_string();
        let path = failure.lines().find_map(|line| line.strip_prefix("  saved")).unwrap();
        std::path::PathBuf::from(path.trim())
    };
    let (first, second) = (place(run(rows(1), UNTIL_FOUND)), place(run(sums(7), UNTIL_FOUND)));
    assert!(first.parent().unwrap().to_str().unwrap().ends_with("-closure"));
    assert!(second.parent().unwrap().to_str().unwrap().ends_with("-2"));

    // This is where a release stored the second one's case.
    let moved = first.with_file_name(second.file_name().unwrap());
    std::fs::rename(&second, &moved).unwrap();
    std::fs::remove_file(first).unwrap();
    assert_has(&run(sums(7), UNTIL_FOUND).to_string(), &[moved.to_str().unwrap()]);
    assert!(run(rows(0), Duration::ZERO).failure.is_none());
}

#[test]
fn one_answer_is_inconclusive_unless_a_rule_says_that_it_never_varies() {
    let never = |_: &[Vec<i32>]| false;
    assert_has(
        &refusal(Comparison::new(DIGITS, never, never)),
        &["inconclusive", "the same answer"],
    );
    passes(Comparison::new(&format!("{DIGITS}\nanswer never varies"), never, never));
}

#[test]
fn words_of_unequal_length_arrive_as_strings_or_as_bytes() {
    let rules = "1 <= m, n <= 3\nb[i][j] is 'a' or 'b'\n1 <= words.length <= 4\n1 <= words[i].length <= 3\nwords[i][j] is 'a' or 'b'\nwords[i].length varies\nanswer never varies";
    let as_if_equal = |_: Vec<String>, words: Vec<String>| words.len() * words[0].len();
    let letters = |_: Vec<String>, words: Vec<String>| words.concat().len();
    assert_has(&failure(Comparison::new(rules, as_if_equal, letters)), &["expected  3"]);
    let are_letters =
        |_: Vec<String>, words: Vec<Vec<u8>>| words.concat().iter().all(|&it| it >= b'a');
    passes(Comparison::new(rules, are_letters, |_: Vec<String>, _: Vec<Vec<u8>>| true));
}

#[test]
fn the_function_is_run_at_full_size_though_the_slow_one_never_gets_there() {
    let fixed = |grid: &[Vec<u8>]| [7; 1_000_000][grid.len() * grid[0].len() - 1];
    let rules = "m == n\n1 <= n <= 1001\n0 <= grid[i][j] <= 1\nanswer never varies";
    let report = run(Comparison::new(rules, fixed, |_: &[Vec<u8>]| 7), Duration::ZERO);
    assert_eq!(report.failure.unwrap().shape(), (1_001, 1_001));
}

#[test]
#[cfg(target_os = "linux")]
fn a_panic_on_a_thread_of_the_functions_own_is_in_the_report_even_if_it_is_dropped() {
    let scoped = |grid: &[Vec<i32>]| {
        std::thread::scope(|scope| drop(scope.spawn(|| assert!(sum(grid) < 5, "too much"))))
    };
    assert_has(&failure(Comparison::alone(DIGITS, scoped)), &["too much", "[[5]]"]);
    let dropped = |grid: Vec<Vec<i32>>| {
        drop(std::thread::spawn(move || assert!(sum(&grid) < 5, "too much")).join())
    };
    assert_has(&failure(Comparison::alone(DIGITS, dropped)), &["too much", "[[5]]"]);
}

#[test]
fn a_panic_that_a_pool_hands_to_someone_else_is_not_the_functions() {
    let in_a_pool = |grid: &[Vec<i32>]| {
        static POOL: std::sync::Once = std::sync::Once::new();
        POOL.call_once(|| {
            let (done, waiting) = std::sync::mpsc::channel();
            std::thread::spawn(move || {
                done.send(std::panic::catch_unwind(|| panic!("another test's job"))).unwrap();
                loop {
                    std::thread::park();
                }
            });
            assert!(waiting.recv().unwrap().is_err());
        });
        sum(grid)
    };
    let rules = "m == 1\nn == 1\n0 <= grid[i][j] <= 9";
    run(Comparison::alone(rules, in_a_pool), Duration::ZERO).assert_passed();
}

#[test]
fn a_failure_that_needs_earlier_calls_says_that_its_stored_case_will_pass() {
    thread_local!(static LARGEST: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });
    let stale = |grid: &[Vec<i32>]| assert!(LARGEST.replace(grid.len()) <= grid.len());
    assert_has(&failure(Comparison::alone(DIGITS, stale)), &["nothing saved will catch it"]);
}

#[test]
fn two_problems_that_share_a_name_are_told_so() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), format!("name: scaled\n{DIGITS}"));
    let scaled = |by: i32| move |grid: &[Vec<i32>]| by * sum(grid);
    let report = |fast, slow| {
        Comparison::new(&rules, scaled(fast), scaled(slow)).corpus(folder.path()).run().unwrap()
    };
    assert!(report(3, 2).failure.is_some());
    assert_has(&report(1, 1).to_string(), &["if two problems share the name scaled"]);
}

#[test]
fn sizes_grow_past_a_large_example_and_past_rejected_small_inputs() {
    let corpus = tempfile::tempdir().unwrap();
    let rules = "Input: grid = [[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]\nOutput: 4\nConstraints:\n1 <= m <= 12\nn == m\n0 <= grid[i][j] <= 1";
    let capped = |grid: &[Vec<i32>]| grid.len().min(8);
    let compared = gridfuzz::Comparison::new(rules, capped, |grid: &[Vec<i32>]| grid.len());
    assert_eq!(
        compared.corpus(corpus.path()).cases(5_000).run().unwrap().failure.unwrap().shape(),
        (9, 9)
    );

    // At the largest size it is right, so that only the search can find this.
    let fragile = |grid: &[Vec<i32>]| {
        assert_ne!(grid.len(), 7);
        grid.len()
    };
    for rules in [rules, "1 <= m <= 12\nn == m\n0 <= grid[i][j] <= 1"] {
        let (corpus, has_example) = (tempfile::tempdir().unwrap(), rules.contains("Input"));
        let alone = gridfuzz::Comparison::alone(rules, fragile)
            .is_valid(move |grid| has_example || grid.len() > 5);
        assert_eq!(
            alone.corpus(corpus.path()).cases(20_000).run().unwrap().failure.unwrap().shape(),
            (7, 7)
        );
    }
}
