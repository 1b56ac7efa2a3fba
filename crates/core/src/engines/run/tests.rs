use std::sync::Arc;

use super::*;
use crate::corpus::Corpus;
use crate::harness::{Subject, ThreadedReference};
use crate::model::{Code, Function, Input, Kind, Outcome, in_process_checker};
use crate::testing::{answered, described, digits, never_returns, sum};

const RULES: &str = "1 <= m, n <= 3\n0 <= g[i][j] <= 9\n";

fn right(input: &Input) -> Outcome {
    answered(sum(input))
}

/// It is wrong on a sum of 17.
fn fast() -> Function {
    Function::new("fast", |input| answered(sum(input) + i32::from(sum(input) == 17)))
}

fn run(setup: &Setup) -> Result<Report> {
    let brief = Settings { seed: Some(1), time: Some(Duration::ZERO), ..Settings::default() };
    super::run(setup.clone(), &brief, &mut |_, _| {})
}

fn setup(spec: &str, slow: fn(&Input) -> Outcome, code: Code) -> Setup {
    let reference =
        ThreadedReference::factory(Function::new("slow", slow), Duration::MAX / 8, true);
    let spec = described(spec, Code { reference: Some(reference), ..code }).unwrap();
    Setup {
        subject: Subject::Foreign(fast().into_factory()),
        full_size_solver: Some(fast()),
        ..Setup::new(Arc::new(spec))
    }
}

#[test]
fn a_stored_answer_counts_where_the_slow_function_does_not_finish() {
    let too_slow = |input: &Input| match sum(input) {
        17 => Outcome::Failed(Kind::OutOfTime, "it does not finish".into()),
        _ => right(input),
    };
    let folder = tempfile::tempdir().unwrap();
    let report = |more_rules: &str, answer: &str| {
        std::fs::create_dir_all(folder.path().join("test")).unwrap();
        let case = format!("why: Found.\nanswer: {answer}\ngrid: [[8,9]]");
        std::fs::write(folder.path().join("test/a.txt"), case).unwrap();
        let setup = setup(&format!("{RULES}{more_rules}"), too_slow, Code::default());
        run(&Setup { corpus: Corpus::at(folder.path()), ..setup }).unwrap()
    };
    for more_rules in ["", "answer <= 50"] {
        assert_eq!(report(more_rules, "17").failure.unwrap().grid().to_string(), "[[8,9]]");
    }
    assert!(report("", "null").to_string().contains("a.txt was run but not compared"));
}

#[test]
fn a_rule_or_a_checker_that_loops_is_named() {
    let looping =
        ThreadedReference::factory(Function::new("it", never_returns), Duration::ZERO, true);
    let example = format!("Input: g = [[1]]\nConstraints:\n{RULES}");
    let is_valid = setup(&example, right, Code { is_valid: Some(looping), ..Code::default() });
    let error = run(&is_valid).unwrap_err().to_string();
    assert!(error.contains("in `is_valid`, it does not finish"), "{error}");

    let looping =
        in_process_checker(|input, _, _| never_returns(input).into_answer().ok().map(|_| Ok(())));
    let is_correct = setup(RULES, right, Code { is_correct: Some(looping), ..Code::default() });
    let is_correct = Setup { tick: Duration::from_millis(1), ..is_correct };
    let error = run(&is_correct).unwrap_err().to_string();
    assert!(error.starts_with("`is_correct` does not finish"), "{error}");
}

#[test]
fn a_slow_function_that_panics_while_shrinking_is_not_forgiven() {
    let fragile =
        |input: &Input| if input.area() == 1 { panic!("too small") } else { right(input) };
    let example = format!("Input: g = [[5,5,7]]\nConstraints:\n{RULES}");
    let error = run(&setup(&example, fragile, Code::default())).unwrap_err().to_string();
    assert!(error.contains("slow fails on [[") && error.contains("too small"), "{error}");
}

#[test]
fn a_solver_that_never_returns_is_reported() {
    let subject = Subject::Foreign(Function::new("it", never_returns).into_factory());
    let setup = Setup { subject, tick: Duration::from_millis(1), ..Setup::new(Arc::new(digits())) };
    let failure = super::run(setup, &Settings::default(), &mut |_, _| {}).unwrap().failure.unwrap();
    assert!(failure.to_string().contains("does not finish"), "{failure}");
}
