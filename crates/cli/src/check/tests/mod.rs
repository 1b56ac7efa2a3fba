//! Whole checks of scripted solvers, on a fake clock.

mod described;
mod search;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde_json::{Value, json};

use super::*;
use gridfuzz_core::model::{Grid, Input, Kind, Outcome, Spec};
use gridfuzz_core::testing::{Digits, answered, digits, scripted, sum};

const FOR_EVER: u64 = u64::MAX;
const OPTIONS: Options = Options {
    time_limit: None,
    seed: 1,
    time: Duration::from_secs(30),
    is_plain_stress: false,
    has_warm_runs: true,
};

/// The JSON report on a solver that follows a script.
fn check(script: impl Fn(&Input, &[Input]) -> (Outcome, u64) + Send + Sync + 'static) -> Value {
    report(&scripted(digits(), move |input, seen| Ok(script(input, seen))))
}

fn summary(setup: &Setup) -> Summary {
    let mut summary = Summary::default();
    run(setup, OPTIONS, &mut summary, |_, _| {});
    summary
}

fn report(setup: &Setup) -> Value {
    serde_json::from_str(&summary(setup).json()).unwrap()
}

/// The same for a solver that is right, and takes this many milliseconds.
fn timed(time: impl Fn(&Input) -> u64 + Send + Sync + 'static) -> Value {
    check(move |input, _| (answered(sum(input)), time(input)))
}

fn cells(grid: &Value) -> usize {
    grid.as_array().unwrap().len() * grid[0].as_array().unwrap().len()
}

fn once() -> impl Fn() -> bool {
    let done = AtomicBool::new(false);
    move || !done.swap(true, Relaxed)
}

#[test]
fn a_quick_solver_finishes_the_search_up_to_the_largest_size() {
    let report = timed(|input| input.area() as u64 / 100);
    assert_eq!((&report["verdict"], &report["out_of_time"]), (&json!("pass"), &json!(false)));
    assert!(report["cases"].as_u64() > Some(12_000) && report["unchecked"] == 0, "{report}");
    assert_eq!(cells(&report["slowest"]["input"]), 1_600);
}

#[test]
fn a_slow_solver_meets_large_inputs_before_the_time_is_up() {
    let mut spec = digits();
    spec.rules.sweep_length = 1_000;
    let slow =
        |input: &Input, _: &[Input]| Ok((answered(sum(input)), 20 + input.area() as u64 / 4));
    let report = report(&scripted(spec, slow));
    assert_eq!((&report["verdict"], &report["out_of_time"]), (&json!("pass"), &json!(true)));
    assert!(cells(&report["slowest"]["input"]) > 1_000, "{report}");
}

#[test]
fn a_hang_on_a_small_input_is_a_timeout_and_is_shrunk() {
    let report = timed(|input| if input.area() > 1 { FOR_EVER } else { 1 });
    assert_eq!(report["verdict"], "timeout");
    assert_eq!(report["input"], json!([[0, 0]]));
}

/// The machine kept it waiting until the wall clock stopped it.
fn stall() -> (Outcome, u64) {
    (Outcome::Failed(Kind::OutOfTime, "no answer".into()), 1)
}

#[test]
fn one_stall_is_the_machines_and_gives_no_size_up() {
    for fewest_cells in [1, 1_000] {
        let first = once();
        let report = check(move |input, _| match input.area() {
            cells if cells >= fewest_cells && first() => stall(),
            cells => (answered(sum(input) + i32::from(cells == 1_600)), 1),
        });
        assert_eq!((&report["verdict"], cells(&report["input"])), (&json!("wrong-answer"), 1_600));
    }
}

#[test]
fn a_crash_or_a_spin_counts_even_once_but_full_memory_does_not() {
    type Trouble = fn() -> (Outcome, u64);
    let troubles: [(Trouble, _); 4] = [
        (|| (Outcome::Failed(Kind::Crash, "it threw".into()), 1), "crash"),
        (|| (Outcome::Failed(Kind::OutOfStack, "a signal".into()), 1), "crash"),
        (|| (answered(0), FOR_EVER), "timeout"),
        (|| (Outcome::Failed(Kind::OutOfMemory, "its cache is full".into()), 1), "pass"),
    ];
    for (trouble, verdict) in troubles {
        let first = once();
        let report =
            check(move |input, _| if first() { trouble() } else { (answered(sum(input)), 1) });
        assert_eq!(report["verdict"], verdict);
        assert!(verdict == "pass" || report["repeats"] == false, "{report}");
    }
    let first = once();
    let report = timed(move |input| if input.area() > 1_000 && first() { FOR_EVER } else { 1 });
    assert_eq!((&report["verdict"], &report["repeats"]), (&json!("timeout"), &json!(false)));
}

#[test]
fn a_crash_that_comes_once_counts_while_timing_too() {
    let (first, mut spec) = (once(), digits());
    spec.rules.sweep_length = 20;
    let setup = scripted(spec, move |input, _| {
        Ok((
            if first() {
                Outcome::Failed(Kind::Crash, "it threw".into())
            } else {
                answered(sum(input))
            },
            1,
        ))
    });
    let limit = Duration::from_secs(1);
    let settings = TimeLimit { limit, generating: String::new() };
    let mut summary = Summary {
        verdict: Verdict::Pass(Box::new(super::verdict::Pass {
            spec: setup.spec.clone(),
            tally: Tally::new(&setup.spec),
            inconclusive: None,
            has_finished: None,
            slowest: None,
            stopped: None,
            to_time: Vec::new(),
            time_limit: None,
        })),
        ..Summary::default()
    };
    time(&setup, OPTIONS, settings, &mut summary, |_, _| {});
    assert!(matches!(summary.verdict, Verdict::Fail(confirmed) if confirmed.failure.is_flaky));
}

#[test]
fn a_hang_or_runaway_memory_on_large_inputs_only_is_a_failure_at_the_edge() {
    let report = timed(|input| if input.area() > 1_000 { FOR_EVER } else { 1 });
    assert_eq!(report["verdict"], "timeout");
    assert!((1_001..1_100).contains(&cells(&report["input"])), "{report}");

    let report = check(|input, _| match input.grid().rows().min(input.grid().cols()) {
        30.. => (Outcome::Failed(Kind::OutOfMemory, "too much memory".into()), 2_000),
        _ => (answered(sum(input)), 1),
    });
    assert_eq!((&report["verdict"], cells(&report["input"])), (&json!("crash"), 900));
}

#[test]
fn slowness_that_grows_by_degrees_is_no_hang_and_no_pass() {
    for power in [3, 4, 6] {
        let time =
            move |input: &Input| 1 + (1e4 * (input.area() as f64 / 1_200.0).powi(power)) as u64;
        // As in every real problem, a sweep leads to the largest size.
        let mut spec = digits();
        spec.rules.sweep_length = 7;
        let report =
            report(&scripted(spec, move |input, _| Ok((answered(sum(input)), time(input)))));
        assert_eq!(
            (&report["verdict"], &report["heaviest_reached"]),
            (&json!("inconclusive"), &json!(false))
        );
        assert!(report["slow"].is_object() && report["unchecked"].as_u64() > Some(0), "{report}");
    }
}

#[test]
fn memory_that_runs_away_on_a_small_input_is_waited_for_only_twice() {
    let setup = scripted(digits(), |input, _| {
        Ok(match input.area() > 4 && sum(input) > 20 {
            true => (Outcome::Failed(Kind::OutOfMemory, "too much memory".into()), 3_900),
            false => (answered(sum(input)), 1),
        })
    });
    let report = report(&setup);
    assert_eq!((&report["verdict"], cells(&report["input"])), (&json!("crash"), 5));
    assert!(report["fully_shrunk"] == true && setup.clock.now() < Duration::from_secs(16));
}

#[test]
fn a_time_limit_climbs_to_an_input_that_no_shape_has_and_shrinks_it() {
    // The time grows with each of the first 32 cells that is odd or even as in an irregular pattern.
    let time = |input: &Input| {
        let cells = input.grid().cells().iter().zip(0..32);
        10 + cells.filter(|&(&cell, bit)| cell as u32 % 2 == 0x9e37_79b9 >> bit & 1).count() as u64
    };
    let setup = scripted(digits(), move |input, _| Ok((answered(sum(input)), time(input))));
    let (mut summary, options) = (summary(&setup), Options { time: 30 * OPTIONS.time, ..OPTIONS });
    let limit = TimeLimit { limit: Duration::from_millis(40), generating: String::new() };
    super::time(&setup, options, limit, &mut summary, |_, _| {});
    let report: Value = serde_json::from_str(&summary.json()).unwrap();
    assert_eq!(report["worst"]["shape"], "an input of the climb", "{report}");
    assert!(report["input"] != report["worst"]["input"] && report["verdict"] == "timeout");
}

#[test]
fn a_limit_on_memory_or_output_is_a_crash_at_any_size() {
    let report = check(|input, _| match input.area() as u64 {
        1_000.. => (Outcome::Failed(Kind::OutOfMemory, "a flood".into()), 20),
        cells => (answered(sum(input)), cells / 50),
    });
    assert_eq!(report["verdict"], "crash");
}

#[test]
fn a_handful_of_inputs_is_no_pass() {
    let report = check(|input, _| (answered(sum(input)), 3_500));
    assert_eq!((&report["verdict"], &report["cases"]), (&json!("inconclusive"), &json!(8)));
    assert_eq!(report["inconclusive"]["remedy"], "give it more time");
}

/// Such an input has few cells, but is large by its cost.
fn is_costly(input: &Input) -> bool {
    (81..=320).contains(&input.area()) && input.grid().cells()[0] == 9
}

#[test]
fn being_stopped_on_few_cells_is_a_hang_only_if_its_peers_are_quick() {
    let report = timed(|input| if is_costly(input) { FOR_EVER } else { 1 });
    assert_eq!(report["verdict"], "timeout");
    let slowish = |input: &Input| if (60..=80).contains(&input.area()) { 200 } else { 1 };
    let report = timed(move |input| if is_costly(input) { FOR_EVER } else { slowish(input) });
    assert!(report["verdict"] == "inconclusive" && report["slow"].is_object(), "{report}");
}

#[test]
fn a_wrong_answer_counts_even_if_it_never_comes_again() {
    let first = once();
    let report = check(move |input, _| (answered(sum(input) + i32::from(first())), 1));
    assert_eq!((&report["verdict"], &report["repeats"]), (&json!("wrong-answer"), &json!(false)));
}

#[test]
fn state_that_survives_is_traced_to_the_input_that_left_it() {
    let is_spoiler = |input: &Input| input.area() > 150;
    let report = check(move |input, seen| {
        let spoiled = seen.iter().any(is_spoiler) && input.area() < 8;
        (answered(sum(input) + i32::from(spoiled)), 1)
    });
    assert_eq!(report["after"].as_array().unwrap().len(), 1);
    assert!(cells(&report["after"][0]) > 150);
}

/// A problem whose only inputs are 2,000 rows of four digits.
fn exhaustible() -> Spec {
    let tiny = (0..2_000)
        .map(|it| Input::new(Grid::from_fn(1, 4, |_, col| it / 10i32.pow(col as u32) % 10)))
        .collect();
    let mut spec = Spec { inputs: Box::new(Digits { tiny }), ..digits() };
    spec.rules.tiny_are_all = true;
    spec
}

#[test]
fn a_pass_is_exhaustive_only_if_every_input_was_compared() {
    let pass =
        |time| report(&scripted(exhaustible(), move |input, _| Ok((answered(sum(input)), time))));
    let (quick, slow) = (pass(1), pass(100));
    assert!(quick["exhaustive"] == true && quick["cases"] == 2_000, "{quick}");
    assert!(slow["exhaustive"] == false && slow["out_of_time"] == true, "{slow}");
}

#[test]
fn a_stopped_input_is_cropped_to_a_small_one_that_must_be_answered() {
    let spec = Spec {
        inputs: Box::new(Digits { tiny: vec![Input::new(Grid::filled(20, 20, 7))] }),
        ..digits()
    };
    // Its time doubles with every 20 cells of 7, which random digits never are.
    let doubling = |input: &Input, _: &[Input]| {
        let is_plain = input.grid().cells().iter().all(|&cell| cell == 7);
        let time =
            if is_plain && input.area() > 200 { 1 << (input.area() / 20).min(40) } else { 1 };
        Ok((answered(sum(input)), time))
    };
    let report = report(&scripted(spec, doubling));
    assert!(report["verdict"] == "timeout" && cells(&report["input"]) <= 320, "{report}");
}
