//! Every public item, used as another crate would use it.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe, catch_unwind};
use std::time::Duration;

use arbitrary::{Arbitrary, Unstructured};
use gridfuzz::{
    Campaign, Case, CorpusError, Dice, Drawing, Edge, Failure, FastSolver, Forest, Grid,
    InvalidGrid, Matrix, Mistake, Problem, Relation, Report, Snakes, Stones, forest, matrix,
    snakes, stones,
};
use serde::{Deserialize, Serialize};

/// An answer that is equal by its own rule, and not by its JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Total {
    sum: i32,
    method: String,
}

impl PartialEq for Total {
    fn eq(&self, other: &Self) -> bool {
        self.sum == other.sum
    }
}

impl From<i32> for Total {
    fn from(sum: i32) -> Self {
        Self { sum, method: "converted".into() }
    }
}

fn total(grid: &Grid, method: &str) -> Total {
    Total { sum: grid.cells().iter().sum(), method: method.into() }
}

/// A problem that sets every member of the trait. The type need not be `Send`, `Sync` or `Clone`.
struct Sum(std::marker::PhantomData<*const ()>);

const SUM: Sum = Sum(std::marker::PhantomData);

impl Problem for Sum {
    const NAME: &'static str = "sum";
    const BLANK: i32 = 1;
    const OTHER_SOLVERS: &'static [FastSolver<Self>] =
        &[FastSolver { name: "other", solve: |case| total(case, "other") }];
    const EDGES: &'static [Edge<Self>] = &[Edge {
        name: "over-twenty",
        about: "The sum is over twenty.",
        shown_by: |_, total| total.sum > 20,
    }];
    const MISTAKES: &'static [Mistake<Self>] = &[Mistake {
        name: "first-cell",
        about: "Stops after one cell.",
        solve: |case| Some(case.cells()[0].into()),
    }];
    const RELATIONS: &'static [Relation<Self>] = &[Relation {
        name: "not negative",
        check: |_, total| if total.sum < 0 { Err("it is negative".into()) } else { Ok(()) },
    }];
    type Answer = Total;

    fn validate(grid: &Grid) -> Result<(), String> {
        let digits = grid.cells().iter().all(|cell| (0..=9).contains(cell));
        if digits { Ok(()) } else { Err("not a digit".into()) }
    }

    fn generate(dice: &mut Dice) -> Grid {
        let (rows, cols) = if dice.chance(0.5) {
            dice.size(6, 6)
        } else {
            let side = dice.side(1..=6);
            (side, side)
        };
        let most = dice.pick(1..=5) as i32 + (dice.fraction() * 5.0) as i32;
        Grid::from_fn(rows, cols, |_, _| dice.value(0..=most))
    }

    fn solve(case: &Case<Self>) -> Total {
        total(case, "fast")
    }

    fn reference(case: &Case<Self>) -> Total {
        total(case, "slow")
    }

    fn certified(case: &Case<Self>) -> Option<Total> {
        (case.rows() > 4).then(|| total(case, "certified"))
    }

    fn work(case: &Case<Self>) -> u64 {
        2 * case.cells().len() as u64
    }

    fn tiny() -> impl Iterator<Item = Grid> {
        (0..=10).map(|cell| Grid::from_fn(1, 1, |_, _| cell))
    }

    fn mend(grid: &mut Grid) {
        grid.cells_mut().iter_mut().for_each(|cell| *cell = cell.rem_euclid(10));
    }

    fn simplify(case: &Case<Self>) -> Vec<Grid> {
        vec![Grid::from_fn(1, 1, |_, _| case[(0, 0)])]
    }

    fn disputed(case: &Case<Self>) -> bool {
        case[(0, 0)] == 0
    }

    fn draw(case: &Case<Self>, drawing: &mut Drawing) {
        drawing.line("Each cell, doubled:");
        drawing.table(case.rows(), case.cols(), |row, col| 2 * case[(row, col)]);
    }
}

#[test]
fn a_problem_with_every_member_runs_and_seeds_a_corpus() {
    let folder = tempfile::tempdir().unwrap();
    let campaign = Campaign::new(SUM).seed(4).cases(200).jobs(2).corpus(folder.path());
    let report: Report = campaign.time(Duration::from_secs(3_600)).run().unwrap();
    let Report { seed, checked, ref failure, .. } = report;
    assert_eq!((seed, checked, failure.is_none()), (4, 10 + 200, true), "{report}");
    assert!(
        format!("{report:#}").contains("over-twenty") && format!("{report:?}").contains("seed")
    );
    assert!(folder.path().join("sum/over-twenty.txt").exists());
    assert!(folder.path().join("sum/first-cell.txt").exists());
}

#[test]
fn a_function_is_judged_by_the_answers_own_equality_and_not_where_disputed() {
    gridfuzz::check(SUM, |rows| if rows[0][0] == 0 { -1 } else { rows.concat().iter().sum() });
    let wrong = |rows: Vec<Vec<i32>>| rows.concat().iter().sum::<i32>().min(6);
    let folder = tempfile::tempdir().unwrap();
    let campaign = || Campaign::new(SUM).solver(wrong).corpus(folder.path());
    let failure: Failure = campaign().run().unwrap().failure.unwrap();
    assert_eq!(failure.grid().to_rows(), [[7]]);
    assert!(failure.to_string().contains("Each cell, doubled:\n"), "{failure:?}");
    assert!(catch_unwind(|| campaign().assert_passes()).is_err());
}

#[test]
fn grids() {
    let mut grid = Grid::from_fn(2, 3, |row, col| (10 * row + col) as i32);
    grid[(0, 0)] = 7;
    grid.cells_mut()[1] = 8;
    assert_eq!((grid.rows(), grid.cols(), grid[(1, 2)]), (2, 3, 12));
    assert_eq!(grid.cells(), [7, 8, 2, 10, 11, 12]);
    let text = "[[7,8,2],[10,11,12]]";
    assert_eq!([grid.to_string(), format!("{grid:?}")], [text; 2]);
    assert_eq!(serde_json::to_string(&grid).unwrap(), text);
    assert_eq!(serde_json::from_str::<Grid>(text).unwrap(), grid);
    assert_eq!(HashSet::from([grid.clone(), grid.to_rows().try_into().unwrap()]).len(), 1);

    let ragged: InvalidGrid = Grid::try_from(vec![vec![1, 2], vec![3]]).unwrap_err();
    assert_eq!(ragged.to_string(), "row 1 has 1 cell where row 0 has 2");
    assert_eq!(ragged.clone(), ragged);
}

#[test]
fn cases() {
    let case = Case::<Forest>::try_from(vec![vec![1, 300], vec![0, 70_000]]).unwrap();
    assert_eq!(Case::new(case.grid().clone()), Ok(case.clone()));
    assert_eq!([case.to_string(), format!("{case:?}")], ["[[1,300],[0,70000]]"; 2]);
    let bytes = case.to_bytes();
    assert_eq!(Case::arbitrary(&mut Unstructured::new(&bytes)).unwrap(), case);
    assert_eq!(Case::arbitrary_take_rest(Unstructured::new(&bytes)).unwrap(), case);
    let any = Case::<Snakes>::arbitrary(&mut Unstructured::new(&[])).unwrap();
    assert_eq!(Snakes::validate(&any), Ok(()));
}

type Solve<P> = fn(&Case<P>) -> <P as Problem>::Answer;

/// Every solver of a built-in problem gives `answer`, and its lists have these names at least.
fn built_in<P: Problem + Copy + Debug>(
    _: P,
    solvers: [Solve<P>; 2],
    (grid, answer): (&str, &str),
    [name, edge, mistake]: [&str; 3],
) {
    let case = Case::<P>::new(serde_json::from_str(grid).unwrap()).unwrap();
    let answer: P::Answer = serde_json::from_str(answer).unwrap();
    let others = P::OTHER_SOLVERS.iter().map(|solver| solver.solve);
    for solve in solvers.into_iter().chain([P::solve, P::reference]).chain(others) {
        assert_eq!(solve(&case), answer);
    }
    assert!(P::RELATIONS.iter().all(|relation| (relation.check)(&case, &answer).is_ok()));
    assert_eq!(P::NAME, name);
    assert!(P::EDGES.iter().any(|known| known.name == edge && !known.about.is_empty()));
    assert!(P::MISTAKES.iter().any(|known| known.name == mistake && !known.about.is_empty()));
}

#[test]
fn the_four_problems() {
    built_in::<stones::Stones>(
        Stones,
        [stones::bitmask_dp, stones::textbook],
        ("[[1,1,0],[1,1,1],[1,2,1]]", "3"),
        ["stones", "already-spread", "greedy-nearest"],
    );
    built_in::<forest::Forest>(
        Forest,
        [forest::flat_bfs, forest::textbook],
        ("[[1,2,3],[0,0,4],[7,6,5]]", "6"),
        ["forest", "tree-at-origin", "no-zero-step-leg"],
    );
    built_in::<matrix::Matrix>(
        Matrix,
        [matrix::flat_bfs, matrix::textbook],
        ("[[0,1],[1,1]]", "[[0,1],[1,2]]"),
        ["matrix", "no-ones", "one-sweep"],
    );
    built_in::<snakes::Snakes>(
        Snakes,
        [snakes::flat_bfs, snakes::textbook],
        ("[[-1,9,-1],[-1,-1,-1],[-1,-1,8]]", "2"),
        ["snakes", "chained-ladders", "follows-chains"],
    );
}

/// Losing one of these traits would break a caller, with no change to any signature.
#[test]
fn types_cross_threads_and_caught_panics() {
    fn shared<T: Send + Sync + Unpin + 'static>(value: T) -> T {
        std::thread::spawn(move || value).join().unwrap()
    }
    fn shown<T: Display + Debug + UnwindSafe + RefUnwindSafe>(value: T) -> String {
        catch_unwind(|| value.to_string()).unwrap()
    }
    fn boxed(error: impl Error + Send + Sync + 'static) -> String {
        Box::<dyn Error + Send + Sync>::from(error).to_string()
    }
    let case = shared(Case::<Sum>::try_from(vec![vec![1]]).unwrap());
    assert_eq!(shown(shared(case.grid().clone())), shown(case));
    let corpus = tempfile::tempdir().unwrap();
    let run = || shared(Campaign::new(SUM).solver(|_| 0).corpus(corpus.path())).run().unwrap();
    assert!(shown(shared(run())).contains("[[1]]"));
    assert!(shown(shared(run().failure.unwrap())).contains("[[1]]"));
    assert_eq!(boxed(Case::<Sum>::try_from(vec![vec![10]]).unwrap_err()), "not a digit");

    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("sum")).unwrap();
    std::fs::write(folder.path().join("sum/bad.txt"), "bad").unwrap();
    let error: CorpusError = Campaign::new(SUM).corpus(folder.path()).run().unwrap_err();
    assert!(boxed(error).contains("bad.txt: line 1"));
}
