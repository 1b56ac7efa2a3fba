//! `compare`, `Comparison`, `shapes`, and the other items that came with them.

use std::panic::catch_unwind;
use std::time::Duration;

use gridfuzz::{
    Campaign, Case, Comparison, CorpusError, Dice, Grid, GridFunction, Problem, Report, Returned,
    shapes,
};
use serde::{Deserialize, Serialize};

/// It has two inputs, so a run on it ends long before its time does.
const RULES: &str = "name: pinned\nm == n == 1\n0 <= grid[i][j] <= 1\nk == 3";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Product(i64);

impl Returned for Product {}

fn product(grid: &[Vec<i32>], k: i64) -> Product {
    Product(i64::from(grid[0][0]) * k)
}

fn always_zero(_: Vec<Vec<i32>>, _: i64) -> Product {
    Product(0)
}

fn run(comparison: Comparison<(Vec<Vec<i32>>, i64), Product>) -> Result<Report, CorpusError> {
    comparison.seed(5).time(Duration::ZERO).corpus(tempfile::tempdir().unwrap().path()).run()
}

#[test]
fn compare_passes_a_right_function_and_panics_on_a_bad_description() {
    gridfuzz::compare(RULES, product, product);
    assert!(catch_unwind(|| gridfuzz::compare("grid is lovely", product, product)).is_err());
}

#[test]
fn a_comparison_has_every_setting() {
    let wrong = || Comparison::new(RULES, always_zero, product);
    let report = run(wrong()).unwrap();
    assert_eq!((report.seed, report.failure.unwrap().grid().to_rows()), (5, vec![vec![1]]));

    let report = run(wrong().is_valid(|(grid, _)| grid[0][0] == 0)).unwrap();
    assert!(report.checked >= 10, "{report}");
    report.assert_passed();
    let is_near = |(_, k): &(_, i64), due: &Product, given: &Product| due.0 - given.0 <= *k;
    run(wrong().is_correct(is_near)).unwrap().assert_passed();
}

#[test]
fn a_comparison_saves_under_the_name_in_format_2_and_refuses_a_damaged_file() {
    let folder = tempfile::tempdir().unwrap();
    let wrong = || Comparison::new(RULES, always_zero, product).corpus(folder.path());
    assert!(catch_unwind(std::panic::AssertUnwindSafe(|| wrong().assert_passes())).is_err());
    let file = std::fs::read_dir(folder.path().join("pinned")).unwrap().next().unwrap().unwrap();
    let text = std::fs::read_to_string(file.path()).unwrap();
    assert!(
        text.starts_with("format: 2\n") && text.ends_with("answer: 3\nargs:\n  [[[1]],\n   3]\n")
    );
    std::fs::write(file.path(), "bad").unwrap();
    assert!(wrong().run().is_err());
}

#[test]
fn functions_have_their_natural_signatures() {
    fn answer_type<F: GridFunction<S>, S>(_: F) -> &'static str {
        std::any::type_name::<(F::Arguments, F::Answer)>()
    }
    fn in_place(grid: &mut [Vec<char>]) {
        grid.reverse();
    }
    let six = |_: &Grid, _: &str, _: [[bool; 2]; 2], _: char, _: &[u8], _: Vec<String>| {
        (Some(0.5f64), Ok::<i128, String>(1), ["a"; 2])
    };
    assert!(answer_type(six).contains("f64"));
    assert_eq!(answer_type(in_place).matches("Vec<char>").count(), 2);
}

/// Counts the open cells of every kind of layout.
struct Layouts;

impl Problem for Layouts {
    const NAME: &'static str = "layouts";
    const DESCRIPTION: &'static str = "1 <= m, n <= 9\n0 <= grid[i][j] <= 1";
    type Answer = i32;

    fn validate(grid: &Grid) -> Result<(), String> {
        let is_known = |cell: &i32| [shapes::WALL, shapes::OPEN].contains(cell);
        grid.cells().iter().all(is_known).then_some(()).ok_or("not a layout".into())
    }

    fn generate(dice: &mut Dice) -> Grid {
        use shapes::*;
        let mut named: [Shape; 15] = [
            open,
            scattered,
            walls,
            corner,
            checkerboard,
            rings,
            blobs,
            rectangles,
            layers,
            serpentine,
            zigzag,
            barbell,
            tangle,
            tunnels,
            spiral,
        ];
        dice.shuffle(&mut named);
        let shape = if dice.extreme() { dice.one_of(ALL) } else { named[dice.index(2)] };
        let (rows, cols) = dice.size_within(9, 9, 40);
        let mut grid = shape(rows, cols.min(dice.skewed(1..=9)), dice);
        add_flaws(&mut grid, dice);
        grid[(0, 0)] = OPEN;
        join_corners(&mut grid);
        grid
    }

    fn solve(case: &Case<Self>) -> i32 {
        let flipped = case.transposed().mirrored().map(|cell| 1 - cell);
        flipped.cells().iter().filter(|&&cell| cell == 0).count() as i32 + 1
    }

    fn reference(case: &Case<Self>) -> i32 {
        case.cells().iter().sum()
    }

    fn is_correct(_: &Case<Self>, expected: &i32, actual: &i32) -> bool {
        *actual == expected + 1 || actual == expected
    }
}

#[test]
fn a_problem_has_shapes_a_description_and_a_judge() {
    let report = Campaign::new(Layouts).seed(1).cases(300).run().unwrap();
    assert_eq!(report.checked, 300);
    report.assert_passed();
}
