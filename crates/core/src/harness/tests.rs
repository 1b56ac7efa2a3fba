//! The session and the shrinker, against scripted solvers.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, bail};

use super::*;
use crate::corpus::{Corpus, Stored};
use crate::model::{Answer, Function, Grid, Input, Kind, Outcome, Spec, lock};
use crate::testing::{
    answered, digits, digits_with_reference, input, never_returns, scripted, sum,
};

const START: &str = "[[3,1,4,1],[5,9,2,6],[5,3,5,8]]";

fn examine(setup: &Setup, grid: &str) -> Result<Option<Finding>> {
    let input = input(grid);
    setup.find(move |session| session.find_fault(&input, Limits::in_process()))
}

fn shrunk(setup: &Setup, grid: &str) -> Result<Failure> {
    setup.shrink_and_save(examine(setup, grid)?.expect("the grid fails"), None)
}

fn capped_at_twelve(spec: Spec) -> Setup {
    scripted(spec, |input, _| Ok((answered(sum(input).min(12)), 0)))
}

#[test]
fn an_outcome_is_a_pass_a_skip_or_a_fault_of_its_kind() {
    let kind = |outcome: fn() -> Outcome| {
        let setup = scripted(digits(), move |_, _| Ok((outcome(), 0)));
        examine(&setup, "[[1,2]]").unwrap().map(|finding| finding.fault.kind)
    };
    assert_eq!(kind(|| answered(3)), None);
    assert_eq!(kind(|| Outcome::NotRun(String::new())), None);
    assert_eq!(kind(|| answered(4)), Some(Kind::WrongAnswer));
    assert_eq!(kind(|| Outcome::Failed(Kind::OutOfTime, String::new())), Some(Kind::OutOfTime));
}

#[test]
fn a_stored_answer_counts_where_the_reference_is_too_slow() {
    let too_slow = digits_with_reference(|_| Outcome::Failed(Kind::OutOfTime, "slow".into()));
    let mut setup = Setup::new(Arc::new(too_slow));
    setup.subject = Subject::Foreign(Function::new("it", |_| answered(3)).into_factory());
    let mut session = setup.session(Watch::default());
    let mut replay = |answer| {
        let case = Stored::new(input("[[1,2]]"), answer, String::new());
        session.step(&mut Limits::in_process(), &case.input, Some(&case)).unwrap()
    };
    assert!(matches!(replay(Answer::typed(3)), Tried::Passed { .. }));
    assert_eq!(replay(Answer::typed(4)).finding().unwrap().fault.kind, Kind::WrongAnswer);
    assert!(matches!(replay(Answer::Unknown), Tried::Skipped(Skip::TooHard(_))));
}

#[test]
fn the_reference_is_asked_once_per_input_and_again_before_any_blame() {
    let asked = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&asked);
    let spec = digits_with_reference(move |input| {
        lock(&log).push(input.clone());
        answered(sum(input))
    });
    let folder = tempfile::tempdir().unwrap();
    let setup = Setup { corpus: Corpus::at(folder.path()), ..capped_at_twelve(spec) };
    let report = shrunk(&setup, START).unwrap().to_string();
    assert!(report.contains("[[4,9]]\n  expected  13\n  actual    12"), "{report}");
    assert_eq!(setup.corpus.load(&setup.spec).unwrap()[0].input, input("[[4,9]]"));
    let asked = lock(&asked);
    assert_eq!(asked.iter().collect::<HashSet<_>>().len() + 1, asked.len());
    assert_eq!(asked.last(), Some(&input("[[4,9]]")));
}

#[test]
fn a_reference_that_panics_or_hangs_is_an_error_and_no_finding() {
    let error = |reference: fn(&Input) -> Outcome| {
        let setup = capped_at_twelve(digits_with_reference(reference));
        let setup = Setup { tick: Duration::from_millis(1), ..setup };
        examine(&setup, "[[1]]").err().unwrap().to_string()
    };
    let panicked = error(|_| panic!("oh"));
    assert!(panicked.starts_with("the reference of digits fails on [[1]]: panicked"), "{panicked}");
    assert_eq!(error(never_returns), "the reference of digits fails on [[1]]: it does not finish");
}

#[test]
fn a_solver_that_hangs_is_reported_unshrunk_with_the_expected_answer() {
    let mut setup = Setup { tick: Duration::from_millis(1), ..Setup::new(Arc::new(digits())) };
    setup.subject = Subject::Foreign(Function::new("it", never_returns).into_factory());
    let report = shrunk(&setup, START).unwrap().to_string();
    assert!(report.contains("does not finish on this 3×4 grid") && report.contains("expected  52"));
}

#[test]
fn a_solver_that_cannot_be_run_ends_the_shrinking_with_its_error() {
    let setup = scripted(digits(), |input, _| match input.area() {
        12 => Ok((answered(0), 0)),
        _ => bail!("a module is missing"),
    });
    assert_eq!(shrunk(&setup, START).unwrap_err().to_string(), "a module is missing");
}

#[test]
fn a_stored_answer_that_is_wrong_is_blamed_on_its_file_and_not_shrunk() {
    let setup = capped_at_twelve(digits());
    let case = Stored::new(input(START), Answer::typed(7), String::new());
    let case = Stored { origin: "a.txt".into(), ..case };
    let finding = setup.find(move |session| {
        Ok(session.step(&mut Limits::in_process(), &case.input, Some(&case))?.finding())
    });
    let failure = setup.shrink_and_save(finding.unwrap().unwrap(), None).unwrap();
    assert_eq!(
        failure.headline(&failure.finding().fault.solver),
        "a.txt gives a wrong answer on this 3×4 grid"
    );
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    let setup = scripted(digits(), |input, _| match input.area() {
        ..3 => Ok((Outcome::Failed(Kind::Crash, String::new()), 0)),
        _ => Ok((answered(-1), 0)),
    });
    assert_eq!(shrunk(&setup, START).unwrap().grid().to_string(), "[[0,0,0]]");
}

#[test]
fn the_shrinker_offers_only_valid_inputs_and_ends_on_the_simplest() {
    let spec = digits();
    let start = Input::new(Grid::from_fn(30, 40, |row, col| (row * col % 10) as i32));
    let smallest = shrink(&spec, start, Budget::FULL, &Clock::real(), &mut |input| {
        assert_eq!(spec.inputs.validate(input), Ok(()));
        Ok(input.grid().rows() >= 2 && input.grid().cells().iter().any(|&cell| cell >= 7))
    });
    assert_eq!(smallest.unwrap().smallest, input("[[0],[7]]"));
}

#[test]
fn shrinking_stops_when_its_cost_or_its_time_is_spent() {
    let tries = |budget| {
        let original = input(START);
        let setup = scripted(digits(), move |input, _| {
            Ok((answered(sum(input) + i32::from(*input == original)), 100))
        });
        let finding = examine(&setup, START).unwrap().unwrap();
        let shrinking = move |session: &mut Session| {
            session.shrink(finding, budget, Limits::in_process())?;
            Ok(session.checks)
        };
        setup.run(shrinking).unwrap()
    };
    assert_eq!(tries(Budget::NONE), 0);
    assert_eq!(tries(Budget { time: Some(Duration::from_secs(2)), ..Budget::FULL }), 20);
    assert_eq!(tries(Budget { cost: 20_000_000, overhead: 1_000_000, ..Budget::FULL }), 20);
}

#[test]
fn the_inputs_that_leave_state_behind_join_a_failure_that_is_stored_already() {
    let folder = tempfile::tempdir().unwrap();
    let setup = Setup { corpus: Corpus::at(folder.path()), ..Setup::new(Arc::new(digits())) };
    let fault = Fault::new("it", Kind::Crash, "");
    let mut failure = Failure::new(
        &setup.spec,
        Finding { input: input("[[1]]"), expected: Answer::typed(1), fault },
    );
    setup.save(&failure, "it", None).unwrap();
    failure.after = vec![input("[[2]]")];
    setup.save(&failure, "it", None).unwrap();
    let stored = setup.corpus.load(&setup.spec).unwrap();
    assert_eq!(
        Vec::from_iter(stored.iter().map(|case| case.input.to_string())),
        ["[[2]]", "[[1]]"]
    );
}

#[test]
fn a_reference_with_declared_costs_answers_even_where_only_validity_is_asked() {
    let expected =
        Setup::new(Arc::new(digits())).run(|session| session.expect_if_valid(&input("[[1,2]]")));
    assert_eq!(expected.unwrap().unwrap().answer.to_json(), 3);
}
