//! The public API, as another crate uses it.

use std::panic::catch_unwind;
use std::sync::{Arc, Mutex};

use arbitrary::Unstructured;
use gridfuzz::{
    Campaign, Case, Comparison, Dice, Edge, FailureKind, Forest, Grid, Matrix, Problem, Relation,
    shapes,
};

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
    for part in ["grid =    [[2]]", "expected  0", "actual    1", "leg 1", "GRIDFUZZ_SEED="] {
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
#[ignore = "slow"]
fn a_failure_is_the_same_on_any_number_of_threads_and_is_saved_once() {
    let folder = tempfile::tempdir().unwrap();
    let run = |jobs| Campaign::new(Forest).solver(wrong_from_side_seven).seed(3).jobs(jobs);
    let failure = run(1).corpus(folder.path()).run().unwrap().failure.unwrap();
    assert_eq!((failure.grid().rows(), failure.grid().cols()), (7, 7));
    assert_eq!(failure.grid().cells().iter().filter(|&&cell| cell != 1).count(), 1);
    let another = tempfile::tempdir().unwrap();
    assert_eq!(
        run(4).corpus(another.path()).run().unwrap().failure.unwrap().grid(),
        failure.grid()
    );

    let again = run(2).cases(0).corpus(folder.path()).run().unwrap().failure.unwrap();
    assert!(again.to_string().contains("already in"), "{again}");
    assert_eq!(std::fs::read_dir(folder.path().join("forest")).unwrap().count(), 1);
}

#[test]
fn a_failure_on_a_built_in_case_is_saved_in_the_callers_folder() {
    let folder = tempfile::tempdir().unwrap();
    let campaign = Campaign::new(Forest).solver(|forest| right(forest).max(1)).cases(0);
    assert!(campaign.corpus(folder.path()).run().unwrap().failure.is_some());
    let saved = std::fs::read_dir(folder.path().join("forest")).unwrap().next().unwrap().unwrap();
    assert!(std::fs::read_to_string(saved.path()).unwrap().ends_with("answer: 0\ngrid: [[2]]\n"));
}

/// Its generator never makes the cell that changes the answer.
struct Blind;

impl Problem for Blind {
    const NAME: &'static str = "blind";
    type Answer = bool;

    fn validate(_: &Grid) -> Result<(), String> {
        Ok(())
    }

    fn generate(dice: &mut Dice) -> Grid {
        Grid::filled(1, 1, dice.value(0..=9))
    }

    fn solve(_: &Case<Self>) -> bool {
        false
    }

    fn reference(case: &Case<Self>) -> bool {
        case.cells().contains(&10)
    }
}

#[test]
fn a_campaign_in_which_every_answer_is_the_same_is_inconclusive() {
    let panic = std::panic::catch_unwind(|| Campaign::new(Blind).cases(200).run()).unwrap_err();
    let message: String = *panic.downcast().unwrap();
    assert!(message.starts_with("blind: inconclusive") && message.contains("the same answer"));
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
    let folder = tempfile::tempdir().unwrap();
    let failure =
        Campaign::new(WrongTogether).corpus(folder.path()).seed(1).run().unwrap().failure.unwrap();
    assert_eq!(failure.grid().to_string(), "[[0],[1]]");
    assert!(failure.to_string().contains("turning upside down: the sum changes"));
}

#[test]
#[should_panic = "gives a wrong answer on this 1×1 grid"]
fn a_report_with_a_failure_does_not_pass() {
    Campaign::new(Forest).solver(|_| 7).run().unwrap().assert_passed();
}

#[test]
fn a_case_leaves_bytes_for_the_fields_after_it() {
    let case = Case::<Forest>::try_from(vec![vec![1, 300], vec![0, 70_000]]).unwrap();
    let bytes = [case.to_bytes(), case.to_bytes(), vec![7]].concat();
    let all = Unstructured::new(&bytes).arbitrary::<(Case<Forest>, Case<Forest>, u8)>();
    assert_eq!(all.unwrap(), (case.clone(), case, 7));
    for length in [2, 20, 200] {
        let bytes = vec![9; length];
        assert_eq!(Unstructured::new(&bytes).arbitrary::<(Case<Forest>, u8)>().unwrap().1, 9);
    }
}

/// One over each cell: floats, some of them infinite. The fast solver is off by `ERROR` billionths,
/// and wrong on a full grid of 30×30 that has one value throughout.
struct Inverses<const ERROR: u32>;

impl<const ERROR: u32> Problem for Inverses<ERROR> {
    const NAME: &'static str = "inverses";
    const DESCRIPTION: &'static str = "1 <= m, n <= 30\n0 <= grid[i][j] <= 99";
    const EDGES: &'static [Edge<Self>] = &[Edge {
        name: "infinite",
        about: "A cell is 0.",
        shown_by: |_, inverses| inverses.contains(&f64::INFINITY),
    }];
    type Answer = Vec<f64>;

    fn validate(grid: &Grid) -> Result<(), String> {
        grid.cells().iter().all(|cell| (0..=99).contains(cell)).then_some(()).ok_or("bad".into())
    }

    fn generate(dice: &mut Dice) -> Grid {
        let (rows, cols) = dice.size(5, 5);
        let mask = dice.one_of(shapes::ALL)(rows, cols, dice).transposed().mirrored();
        mask.map(|cell| cell * dice.skewed(1..=99) as i32)
    }

    fn solve(case: &Case<Self>) -> Vec<f64> {
        let error = if case.cells() == [99; 900] { 1.0 } else { f64::from(ERROR) * 1e-9 };
        Self::reference(case).iter().map(|inverse| inverse + error).collect()
    }

    fn reference(case: &Case<Self>) -> Vec<f64> {
        case.cells().iter().map(|&cell| 1.0 / f64::from(cell)).collect()
    }

    fn is_correct(_: &Case<Self>, expected: &Vec<f64>, actual: &Vec<f64>) -> bool {
        expected.iter().zip(actual).all(|(due, given)| due == given || (due - given).abs() < 1e-6)
    }
}

#[test]
fn a_problem_judges_answers_that_may_differ() {
    Campaign::new(Inverses::<1>).cases(20).run().unwrap().assert_passed();
    let folder = tempfile::tempdir().unwrap();
    assert!(
        Campaign::new(Inverses::<9_999>)
            .corpus(folder.path())
            .cases(20)
            .run()
            .unwrap()
            .failure
            .is_some()
    );
}

#[test]
fn a_description_gives_a_problem_the_sweep() {
    let corpus = tempfile::tempdir().unwrap();
    let failure =
        Campaign::new(Inverses::<0>).corpus(corpus.path()).seed(1).run().unwrap().failure.unwrap();
    assert_eq!(failure.grid().cells(), [99; 900]);
}

#[test]
fn an_infinite_answer_is_stored_and_read_back_as_is_the_null_of_earlier_releases() {
    let folder = tempfile::tempdir().unwrap();
    let run = |cases| Campaign::new(Inverses::<0>).seed(1).cases(cases).corpus(folder.path()).run();
    run(20).unwrap().assert_passed();
    let saved = std::fs::read_to_string(folder.path().join("inverses/infinite.txt")).unwrap();
    assert!(saved.ends_with("answer: \"[inf]\"\ngrid: [[0]]\n"), "{saved}");

    let store = |text| std::fs::write(folder.path().join("inverses/old.txt"), text).unwrap();
    store("why: old\nanswer: [null,0.5]\ngrid: [[0,2]]");
    let report = run(0).unwrap();
    assert!(report.checked == 2 && report.failure.is_none(), "{report}");
    store("why: damaged\nanswer: [null,0.5]\ngrid: [[1,2]]");
    assert!(run(0).is_err());
}

#[test]
fn a_campaign_takes_its_seed_from_the_variable() {
    if std::env::var("GRIDFUZZ_SEED").as_deref() == Ok("5") {
        return assert_eq!(Campaign::new(Forest).cases(0).run().unwrap().seed, 5);
    }
    // No test may set a variable for the others, so this one runs again in a process of its own.
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    again.arg("a_campaign_takes_its_seed_from_the_variable").env("GRIDFUZZ_SEED", "5");
    let said = String::from_utf8(again.output().unwrap().stdout).unwrap();
    assert!(said.contains("ok. 1 passed"), "{said}");
}

#[test]
fn a_campaign_keeps_going_as_a_comparison_does() {
    let two_bugs = |forest: Vec<Vec<i32>>| {
        assert!(forest.len() != 2, "two rows");
        right(forest).max(1)
    };
    let report = Campaign::new(Forest).solver(two_bugs).cases(50).keep_going(true).run().unwrap();
    let mut kinds =
        Vec::from_iter(report.failure.iter().chain(&report.further_failures).map(|it| it.kind()));
    kinds.sort_by_key(|kind| *kind == FailureKind::Crash);
    assert_eq!(kinds, [FailureKind::WrongAnswer, FailureKind::Crash]);
}

#[test]
fn a_comparison_with_a_count_repeats_exactly_and_keeps_its_examples() {
    let sum = |grid: &[Vec<i32>]| grid.concat().iter().sum::<i32>();
    let run = |output: i32| {
        let (seen, folder) = (Arc::new(Mutex::new(Vec::new())), tempfile::tempdir().unwrap());
        let noting = Arc::clone(&seen);
        let function = move |grid: &[Vec<i32>]| {
            noting.lock().unwrap().push(grid.to_vec());
            sum(grid)
        };
        let rules = format!(
            "Input: g = [[4]]\nOutput: {output}\nConstraints:\n1 <= m, n <= 30\n0 <= g[i][j] <= 9"
        );
        let comparison = Comparison::new(&rules, function, sum).seed(3).cases(300);
        comparison.corpus(folder.path()).assert_passes();
        seen.lock().unwrap().clone()
    };
    let seen = run(4);
    assert!(seen == run(4) && seen.iter().any(|grid| grid.len() * grid[0].len() > 400));
    assert!(catch_unwind(|| run(5)).is_err());
}

#[test]
fn a_campaign_saves_its_failure_in_the_crates_corpus_and_nothing_else() {
    // The variables are the process's, so this test runs itself in a crate of its own.
    if std::env::var_os("IS_IN_ITS_OWN_CRATE").is_some() {
        Campaign::new(Matrix).cases(50).assert_passes();
        return assert!(Campaign::new(WrongTogether).seed(1).run().unwrap().failure.is_some());
    }
    let root = tempfile::tempdir().unwrap();
    let mut test = std::process::Command::new(std::env::current_exe().unwrap());
    test.arg("a_campaign_saves_its_failure")
        .env("IS_IN_ITS_OWN_CRATE", "1")
        .env_remove("GRIDFUZZ_CORPUS");
    assert!(test.env("CARGO_MANIFEST_DIR", root.path()).output().unwrap().status.success());
    let count = |folder: &str| std::fs::read_dir(root.path().join(folder)).unwrap().count();
    assert_eq!([count("corpus"), count("corpus/sum")], [1, 1]);
}
