//! The public API, as another crate uses it.

use std::panic::catch_unwind;

use gridfuzz::{Campaign, Case, Dice, Forest, Grid, Matrix, Problem, Relation};

fn right(forest: Vec<Vec<i32>>) -> i32 {
    Forest::solve(&forest.try_into().unwrap())
}

fn wrong_from_side_seven(forest: Vec<Vec<i32>>) -> i32 {
    right(forest.clone()) + i32::from(forest.len().min(forest[0].len()) == 7)
}

#[test]
fn a_solver_is_not_judged_on_a_blocked_origin() {
    gridfuzz::check(Forest, |forest| if forest[0][0] == 0 { -1 } else { right(forest) });
}

#[test]
fn a_failure_panics_with_the_grid_the_drawing_and_the_seed() {
    let panic =
        catch_unwind(|| gridfuzz::check(Forest, |forest| right(forest).max(1))).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    for part in ["grid      [[2]]", "expected  0", "actual    1", "leg 1", "GRIDFUZZ_SEED="] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn panics_and_ragged_answers_are_failures() {
    let report = Campaign::new(Forest).solver(|forest| forest[50][0]).run().unwrap().to_string();
    assert!(
        report.contains("crashes on this 1×1 grid") && report.contains("index out of bounds"),
        "{report}"
    );
    let report = Campaign::new(Matrix).solver(|_| vec![vec![0], vec![]]).run().unwrap().to_string();
    assert!(report.contains("row 1 has 0 cells"), "{report}");
}

#[test]
fn a_solver_that_never_returns_is_reported() {
    let stuck = |_| -> i32 {
        loop {
            std::thread::park();
        }
    };
    let failure =
        Campaign::new(gridfuzz::Stones).solver(stuck).jobs(1).run().unwrap().failure.unwrap();
    assert!(failure.to_string().contains("does not finish"), "{failure}");
}

#[test]
fn a_failure_is_the_same_on_any_number_of_threads_and_is_saved_once() {
    let folder = tempfile::tempdir().unwrap();
    let run = |jobs| Campaign::new(Forest).solver(wrong_from_side_seven).seed(3).jobs(jobs);
    let failure = run(1).corpus(folder.path()).run().unwrap().failure.unwrap();
    assert_eq!((failure.grid().rows(), failure.grid().cols()), (7, 7));
    assert_eq!(failure.grid().cells().iter().filter(|&&cell| cell != 1).count(), 1);
    assert_eq!(run(4).run().unwrap().failure.unwrap().grid(), failure.grid());

    let again = run(2).cases(0).corpus(folder.path()).run().unwrap().failure.unwrap();
    assert!(again.to_string().contains("already in"), "{again}");
    assert_eq!(std::fs::read_dir(folder.path().join("forest")).unwrap().count(), 1);
}

#[test]
fn a_failure_on_a_built_in_case_is_saved_in_the_callers_folder() {
    let folder = tempfile::tempdir().unwrap();
    let campaign = Campaign::new(Forest).solver(|forest| right(forest).max(1)).cases(0);
    campaign.corpus(folder.path()).run().unwrap();
    let saved = std::fs::read_dir(folder.path().join("forest")).unwrap().next().unwrap().unwrap();
    assert!(std::fs::read_to_string(saved.path()).unwrap().ends_with("answer: 0\ngrid: [[2]]\n"));
}

/// Both solvers add up only the first row.
struct WrongTogether;

impl Problem for WrongTogether {
    const NAME: &'static str = "sum";
    const RELATIONS: &'static [Relation<Self>] = &[Relation {
        name: "turning upside down",
        check: |case, &sum| {
            let turned: Vec<_> = case.to_rows().into_iter().rev().collect();
            (Self::solve(&turned.try_into().unwrap()) == sum)
                .then_some(())
                .ok_or("the sum changes".into())
        },
    }];
    type Answer = i32;

    fn validate(_: &Grid) -> Result<(), String> {
        Ok(())
    }

    fn generate(dice: &mut Dice) -> Grid {
        let (rows, cols) = dice.size(9, 9);
        Grid::from_fn(rows, cols, |_, _| dice.value(0..=99))
    }

    fn solve(case: &Case<Self>) -> i32 {
        case.to_rows()[0].iter().sum()
    }

    fn reference(case: &Case<Self>) -> i32 {
        Self::solve(case)
    }
}

#[test]
fn a_relation_catches_two_solvers_that_are_wrong_together() {
    let failure = Campaign::new(WrongTogether).seed(1).run().unwrap().failure.unwrap();
    assert_eq!(failure.grid().to_string(), "[[0],[1]]");
    assert!(failure.to_string().contains("turning upside down: the sum changes"));
}
