//! What the search learns from answers, and where its time goes, on a fake clock.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::{Value, json};

use super::described::{Script, filled, gives, setup};
use super::{FOR_EVER, cells, report, summary};
use gridfuzz_core::model::{Code, Grid, Input, Kind, Outcome};
use gridfuzz_core::testing::{FakeTime, described, sum};
use gridfuzz_core::text::Style;

fn check(spec: &str, solution: Script, reference: Script) -> Value {
    report(&setup(spec, solution, reference, None))
}

/// Whether six certain digits stand along a row, or with `downwards` along a column too.
fn has_run(grid: &Grid, downwards: bool) -> bool {
    let in_a_row =
        |grid: &Grid| grid.each_row().any(|row| row.windows(6).any(|it| it == [3, 9, 1, 7, 2, 8]));
    in_a_row(grid) || downwards && in_a_row(&grid.transposed())
}

#[test]
fn an_example_with_a_rare_answer_is_turned_and_placed_in_larger_grids() {
    let spec = "Input: g = [[3,9,1,7,2,8]]\nOutput: true\nConstraints:\n1 <= m, n <= 12\n0 <= g[i][j] <= 9";
    let reference: Script = |input| gives(has_run(input.grid(), true), 1);
    let only_across = check(spec, |input| gives(has_run(input.grid(), false), 1), reference);
    assert_eq!(only_across["input"], json!([[3], [9], [1], [7], [2], [8]]));

    let only_at_the_edge: Script = |input| {
        let grid = input.grid();
        let is_inside = grid.rows() > 2
            && grid.cols() > 7
            && !has_run(&Grid::from_fn(1, grid.cols(), |_, col| grid[(0, col)]), false);
        gives(has_run(grid, true) && !is_inside, 1)
    };
    assert_eq!(cells(&check(spec, only_at_the_edge, reference)["input"]), 24);
}

/// Whether no two 1s touch, even at a corner.
fn are_apart(input: &Input) -> bool {
    let grid = input.grid();
    let ones: Vec<_> =
        (0..grid.area()).filter(|&at| grid.cells()[at] == 1).map(|at| grid.position(at)).collect();
    let touch = |a: &(usize, usize), b: &(usize, usize)| {
        a != b && a.0.abs_diff(b.0) < 2 && a.1.abs_diff(b.1) < 2
    };
    ones.iter().all(|one| ones.iter().all(|other| !touch(one, other)))
}

#[test]
fn a_walk_fills_a_grid_up_to_the_edge_of_its_answer() {
    // Twelve 1s that do not touch are nearly as many as fit, and these are in no regular pattern.
    let wrong_when_crowded: Script = |input| {
        let is_irregular = input.grid().each_row().all(|row| row.contains(&1));
        gives(are_apart(input) && !(filled(input) >= 12 && is_irregular), 1)
    };
    let report =
        check("m == n == 8\n0 <= g[i][j] <= 1", wrong_when_crowded, |it| gives(are_apart(it), 1));
    assert_eq!((&report["verdict"], &report["expected"]), (&json!("wrong-answer"), &json!(true)));
}

#[test]
fn valid_inputs_are_grown_to_sizes_at_which_fresh_ones_are_all_rejected() {
    let is_valid: Script = |input| {
        let count = |value| input.grid().cells().iter().filter(|&&cell| cell == value).count();
        gives(count(1) == 2 && count(2) == 3, 0)
    };
    let right: Script = |input| gives(sum(input), 1);
    let report = report(&setup("1 <= m, n <= 60\n0 <= g[i][j] <= 3", right, right, Some(is_valid)));
    assert_eq!(
        (&report["verdict"], &report["largest_compared"]),
        (&json!("pass"), &json!([60, 60]))
    );
    assert!(3 * report["cases"].as_u64().unwrap() > report["vetted"].as_u64().unwrap(), "{report}");
}

#[test]
fn slow_large_inputs_and_quick_small_ones_leave_each_other_half_of_the_time() {
    let by_size: Script = |input| gives(sum(input), if input.area() > 1_000 { 100 } else { 1 });
    let report = check("1 <= m, n <= 150\n0 <= g[i][j] <= 9", by_size, by_size);
    // An input takes 2 ms or 200, so half of the time is enough for 7,500 or for 75.
    assert!((7_000..10_000).contains(&report["cases"].as_u64().unwrap()), "{}", report["cases"]);
    assert_eq!(report["largest_compared"], json!([150, 150]));
}

#[test]
fn a_search_ends_when_it_finds_no_new_input() {
    let right: Script = |input| gives(sum(input), 1);
    let report = check("1 <= m, n <= 2\n0 <= g[i][j] <= 2", right, right);
    assert_eq!((&report["cases"], &report["out_of_time"]), (&json!(3 + 9 + 9 + 81), &json!(false)));
}

#[test]
fn a_large_failure_gives_way_to_a_small_one_that_no_crop_leads_to() {
    // The program is so slow to start that large inputs come early, and shrinking gets few tries.
    let wrong: Script = |input| {
        let (grid, right) = (input.grid(), sum(input));
        let is_plain = filled(input) == 0 && grid.rows() > 4 && grid.cols() > 4;
        gives(right + i32::from(is_plain && (grid.area() > 5_000 || grid.area() < 60)), 150)
    };
    let report = check("1 <= m, n <= 100\n0 <= g[i][j] <= 9", wrong, |input| gives(sum(input), 1));
    assert_eq!((cells(&report["input"]), &report["fully_shrunk"]), (25, &json!(true)));
}

#[test]
fn shrinking_goes_on_until_no_step_helps_or_else_says_so() {
    let spec = "m == n == 5\n0 <= g[i][j] <= 1000000";
    let reference: Script = |input| gives(sum(input), 1);
    let slowish = check(spec, |input| gives(sum(input).min(999_998), 20), reference);
    assert_eq!((&slowish["expected"], &slowish["fully_shrunk"]), (&json!(999_999), &json!(true)));

    let slow =
        summary(&setup(spec, |input| gives(sum(input).min(999_998), 5_000), reference, None));
    assert!(slow.page(Style::PLAIN).contains("shrinking was cut short"));
    assert!(slow.json().contains(r#""fully_shrunk":false"#));
}

#[test]
fn large_inputs_go_on_when_the_small_ones_are_used_up_at_once() {
    let right: Script = |input| gives(sum(input), 20);
    let report = check("m == 1\nn is 1 or in the range [500, 520]\ng[i][j] == 0", right, right);
    assert_eq!((&report["verdict"], &report["cases"]), (&json!("pass"), &json!(22)));
}

#[test]
fn a_reference_that_crashes_while_looking_afresh_is_not_forgiven() {
    let time = FakeTime::default();
    let has_failed = Arc::new(AtomicBool::new(false));
    let noted = Arc::clone(&has_failed);
    let solution = time.solver(move |input, _| {
        noted.fetch_or(input.area() > 2_000, Relaxed);
        Ok(gives(sum(input) + i32::from(input.area() > 2_000), 2))
    });
    let fragile =
        time.solver(move |input, _| match has_failed.load(Relaxed) && input.area() < 30 {
            true => Ok((Outcome::Failed(Kind::Crash, "it threw".into()), 2)),
            false => Ok(gives(sum(input), 2)),
        });
    let code = Code { reference: Some(fragile), ..Code::default() };
    let spec = described("1 <= m, n <= 50\n0 <= g[i][j] <= 9", code).unwrap();
    assert_eq!(report(&time.setup(spec, solution))["verdict"], "error");
}

#[test]
fn a_slow_solution_has_hung_as_soon_as_a_quick_one() {
    let hangs: Script = |input| gives(0, if input.area() == 6 { FOR_EVER } else { 300 });
    let report = check("1 <= m, n <= 3\n0 <= g[i][j] <= 9", hangs, |_| gives(0, 1));
    assert_eq!(report["verdict"], "timeout");
}
