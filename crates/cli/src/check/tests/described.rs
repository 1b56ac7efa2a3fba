//! Whole checks against scripted references, on a fake clock.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{FOR_EVER, OPTIONS, Options, Summary, report, run, summary};
use gridfuzz_core::harness::Setup;
use gridfuzz_core::model::{Answer, Code, Input, Kind, Outcome};
use gridfuzz_core::testing::{FakeTime, described, sum};
use gridfuzz_core::text::Style;

const RULES: &str =
    "Input: g = [[1,2]]\nOutput: 3\nConstraints:\n1 <= m, n <= 60\n0 <= g[i][j] <= 9\n";

/// What happens on an input, and after how many milliseconds.
pub(super) type Script = fn(&Input) -> (Outcome, u64);

pub(super) fn gives(answer: impl Into<Value>, milliseconds: u64) -> (Outcome, u64) {
    (Outcome::Answered(Answer::Json(Arc::new(answer.into()))), milliseconds)
}

fn right(input: &Input) -> (Outcome, u64) {
    gives(sum(input), 4)
}

fn crash() -> (Outcome, u64) {
    (Outcome::Failed(Kind::Crash, "it threw".into()), 2)
}

pub(super) fn filled(input: &Input) -> usize {
    input.grid().cells().iter().filter(|&&cell| cell > 0).count()
}

/// Exponential in the cells that are not 0.
fn brute(input: &Input) -> (Outcome, u64) {
    gives(sum(input), if filled(input) > 12 { FOR_EVER } else { 2 })
}

pub(super) fn setup(
    spec: &str,
    solution: Script,
    reference: Script,
    is_valid: Option<Script>,
) -> Setup {
    let time = FakeTime::default();
    let solver = |script: Script| time.solver(move |input, _| Ok(script(input)));
    let code = Code {
        reference: Some(solver(reference)),
        is_valid: is_valid.map(solver),
        ..Code::default()
    };
    let solution = solver(solution);
    time.setup(described(spec, code).unwrap(), solution)
}

fn check(more_rules: &str, solution: Script, reference: Script, is_valid: Option<Script>) -> Value {
    report(&setup(&format!("{RULES}{more_rules}"), solution, reference, is_valid))
}

#[track_caller]
fn assert_error(report: &Value, phrases: &[&str]) {
    assert_eq!(report["verdict"], "error", "{report}");
    for phrase in phrases {
        assert!(report["message"].as_str().unwrap().contains(phrase), "{report}");
    }
}

#[test]
fn large_inputs_that_a_brute_force_can_answer_are_still_compared() {
    let report = check("", right, brute, None);
    assert_eq!(
        (&report["verdict"], &report["largest_compared"]),
        (&json!("pass"), &json!([60, 60]))
    );
    // Waiting for the reference on every hard input would leave time for 150 of them.
    for count in ["cases", "only_run"] {
        assert!(report[count].as_u64().unwrap() > 500, "{report}");
    }

    let wrong_when_wide =
        |input: &Input| gives(sum(input) + i32::from(input.grid().cols() > 50), 2);
    assert_eq!(check("", wrong_when_wide, brute, None)["input"], json!([vec![0; 51]]));
}

#[test]
fn a_crash_beyond_the_reference_is_found_but_slowness_there_is_inconclusive() {
    let report =
        check("", |input| if filled(input) > 40 { crash() } else { right(input) }, brute, None);
    assert_eq!((&report["verdict"], &report["expected"]), (&json!("crash"), &Value::Null));
    assert_eq!(check("", brute, brute, None)["verdict"], "inconclusive");
}

#[test]
fn an_input_whose_validity_is_unknown_is_never_run() {
    let fragile: Script = |input| if filled(input) > 12 { crash() } else { right(input) };
    let bounded = check("answer <= 1000", fragile, brute, None);
    assert!(bounded["verdict"] == "pass" && bounded["unvetted"].as_u64().unwrap() > 0, "{bounded}");
    let slow_to_vet: Script = |input| gives(true, brute(input).1);
    assert_eq!(check("", fragile, right, Some(slow_to_vet))["verdict"], "pass");
}

#[test]
fn rejected_inputs_are_counted_and_never_reach_the_solution() {
    let fragile: Script = |input| if sum(input) > 20 { crash() } else { right(input) };
    let is_valid: Script = |input| gives(sum(input) <= 20, 4);
    for report in
        [check("answer <= 20", fragile, right, None), check("", fragile, right, Some(is_valid))]
    {
        assert!(
            report["verdict"] == "pass" && report["rejected"].as_u64().unwrap() > 100,
            "{report}"
        );
    }
}

#[test]
fn a_hang_counts_only_where_the_reference_was_quick() {
    let hangs_on_nines: Script =
        |input| gives(sum(input), if input.grid().cells().contains(&9) { FOR_EVER } else { 2 });
    assert_eq!(check("", hangs_on_nines, right, None)["verdict"], "timeout");
    let slow: Script =
        |input| gives(sum(input), if input.grid().cells().contains(&9) { 400 } else { 2 });
    assert_eq!(check("", hangs_on_nines, slow, None)["verdict"], "inconclusive");
    let far_slower: Script = |input| gives(sum(input), 1_000);
    assert_eq!(check("", far_slower, right, None)["verdict"], "pass");
}

#[test]
fn a_hang_on_large_inputs_is_found_beyond_the_reference_too() {
    let hangs: Script = |input| {
        gives(sum(input), if filled(input) > 0 && input.area() > 2_000 { FOR_EVER } else { 2 })
    };
    let small_only: Script =
        |input| gives(sum(input), if input.area() > 30 { FOR_EVER } else { 2 });
    assert_eq!(check("", hangs, small_only, None)["verdict"], "timeout");
    let by_degrees: Script = |input| gives(sum(input), 2 + (input.area() as u64).pow(2) / 1_000);
    assert_eq!(check("", by_degrees, small_only, None)["verdict"], "pass");
}

#[test]
fn the_faults_of_the_reference_are_errors_with_the_smallest_input() {
    let throws =
        check("", right, |input| if sum(input) > 11 { crash() } else { right(input) }, None);
    assert_error(&throws, &["the script fails", "[[3,9]]", "it threw", "add that rule"]);
    let off_by_one = check("", right, |input| gives(sum(input) + 1, 2), None);
    assert_error(
        &off_by_one,
        &["contradicts the example at line 1", "it gives 4, and the example 3"],
    );
    let hopeless = check(
        "",
        right,
        |input| gives(sum(input), if input.area() > 2 { FOR_EVER } else { 2 }),
        None,
    );
    assert_eq!(hopeless["inconclusive"]["remedy"], "make the reference quicker");
    let rejects_all = check("", right, right, Some(|_| gives(false, 1)));
    assert_error(&rejects_all, &["the example at line 1", "`is_valid` rejects it"]);
}

#[test]
fn a_slow_solution_is_inconclusive_and_one_line_says_why() {
    let slow: Script = |input| gives(sum(input), 2 + (input.area() as u64).pow(2) / 100_000);
    let spec = "1 <= m, n <= 400\n0 <= g[i][j] <= 9";
    let line = summary(&setup(spec, slow, right, None)).line(Style::PLAIN);
    for phrase in
        ["inconclusive", "stopped on a grid of 400×400", "next: ", "the largest size was not run"]
    {
        assert!(line.contains(phrase), "{line}");
    }
}

#[test]
fn two_functions_that_only_print_do_not_pass() {
    let unchanged: Script = |input| gives(input.main_json(), 20);
    let report = report(&setup("1 <= m, n <= 9\n0 <= g[i][j] <= 9", unchanged, unchanged, None));
    assert_error(&report, &["lack a `return`"]);
}

#[test]
fn a_plain_stress_script_has_small_uniform_inputs_and_shrinks_nothing() {
    let found = |solution: Script| {
        let mut summary = Summary::default();
        let options = Options { is_plain_stress: true, ..OPTIONS };
        run(&setup(RULES, solution, right, None), options, &mut summary, |_, _| {});
        serde_json::from_str::<Value>(&summary.json()).unwrap()
    };
    let wrong_when_wide = found(|input| gives(sum(input) + i32::from(input.grid().cols() > 8), 9));
    assert_eq!(wrong_when_wide["largest_compared"], json!([8, 8]));
    let capped = found(|input| gives(sum(input).min(100), 2));
    assert!(capped["expected"].as_u64() > Some(101), "{capped}");
}

#[test]
fn a_reference_that_keeps_state_gets_nobody_blamed() {
    let time = FakeTime::default();
    let stale = time.solver(|input, seen| {
        Ok(right(seen.iter().find(|it| it.area() == input.area()).unwrap_or(input)))
    });
    let spec = described(RULES, Code { reference: Some(stale), ..Code::default() }).unwrap();
    let solution = time.solver(|input, _| Ok(right(input)));
    assert_error(
        &report(&time.setup(spec, solution)),
        &["keeps state between calls", "on its own"],
    );
}

#[test]
fn a_reference_that_crashes_while_shrinking_is_not_forgiven() {
    let fragile: Script = |input| if sum(input) < 3 { crash() } else { right(input) };
    let line = summary(&setup(RULES, |_| gives(-1, 2), fragile, None)).outcome();
    assert!(line.starts_with("error: the script fails"), "{line}");
}

#[test]
fn a_full_stack_is_a_crash_at_any_size() {
    let deep: Script = |input| match input.area() {
        ..12_000 => gives(sum(input), 40),
        _ => (Outcome::Failed(Kind::OutOfStack, "it ran out of stack".into()), 90),
    };
    let summary = summary(&setup("1 <= m, n <= 120\n0 <= g[i][j] <= 9", deep, right, None));
    let line = summary.line(Style::PLAIN);
    assert!(line.contains(": crash") && line.contains("it ran out of stack"), "{line}");
}

#[test]
fn a_pass_says_how_many_inputs_had_one_answer_or_were_rejected() {
    let never: Script = |input| gives(input.area() == 2 && sum(input) == 0, 40);
    let picky: Script = |input| gives(sum(input) % 40 == 7, 9);
    let (spec, full) = ("1 <= m, n <= 9\n0 <= g[i][j] <= 9", Style { full: true, ..Style::PLAIN });
    let page = summary(&setup(spec, never, never, None)).page(full);
    assert!(page.contains(": pass") && page.contains("% had the commonest, false"), "{page}");
    let page = summary(&setup(spec, right, right, Some(picky))).page(full);
    assert!(page.contains(": pass") && page.contains("rejected as invalid"), "{page}");
}

#[test]
fn an_input_that_the_search_stopped_gets_a_generous_allowance_before_the_verdict() {
    fn quadratic(input: &Input, milliseconds: u64) -> (Outcome, u64) {
        gives(sum(input), 2 + milliseconds * input.area().pow(2) as u64 / 3_600u64.pow(2))
    }
    let hopeless: Script = |input| gives(sum(input), if input.area() > 20 { FOR_EVER } else { 2 });
    let patient = check("", |input| quadratic(input, 9_000), hopeless, None);
    assert_eq!((&patient["verdict"], &patient["largest_run"]), (&json!("pass"), &json!([60, 60])));
    let stopped = check("", |input| quadratic(input, 20_000), hopeless, None);
    assert_ne!(stopped["verdict"], "pass");
}

#[test]
fn the_largest_size_is_run_though_the_search_stays_below_it() {
    let quick: Script = |input| gives(sum(input), 100);
    let spec = "1 <= m, n <= 1100\n0 <= g[i][j] <= 1";
    let passed = report(&setup(spec, quick, quick, None));
    assert_eq!(
        (&passed["verdict"], &passed["largest_run"]),
        (&json!("pass"), &json!([1100, 1100]))
    );
}

#[test]
fn a_failure_that_the_prose_could_explain_is_inconclusive_unless_its_answer_is_known() {
    let sorted_only: Script =
        |input| gives(sum(input) + i32::from(!input.grid().cells().is_sorted()), 2);
    let checked = |prose: &str, example: &str, is_valid| {
        let spec = format!("{prose}\n\n{}", RULES.replace("[[1,2]]", example));
        report(&setup(&spec, sorted_only, right, is_valid))
    };
    let doubted = checked("Each row is sorted. Return the sum.", "[[1,2]]", None);
    assert_eq!(
        (&doubted["verdict"], &doubted["input"]),
        (&json!("inconclusive"), &json!([[1, 0]]))
    );
    assert!(doubted["inconclusive"]["cause"].as_str().unwrap().contains("\"Each row is sorted\""));
    for (prose, example, is_valid) in [
        ("Each row is sorted.", "[[2,1]]", None),
        ("Each row is sorted.", "[[1,2]]", Some((|_| gives(true, 1)) as Script)),
        ("Return the sum of the sorted cells.", "[[1,2]]", None),
        ("You may return the answer in any order.", "[[1,2]]", None),
    ] {
        assert_eq!(checked(prose, example, is_valid)["verdict"], "wrong-answer", "{prose}");
    }
}
