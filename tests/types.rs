//! The types that a Rust function may take and return, and empty grids.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use gridfuzz::{Comparison, Grid, Opaque, Returned};

use crate::comparisons::*;

const BITS: &str = "1 <= m, n <= 4\ngrid[i][j] is 0 or 1";
const ANY_SIZE: &str = "0 <= m, n <= 4\ngrid[i][j] is 0 or 1";

fn ones(grid: &[Vec<u8>]) -> impl Iterator<Item = (usize, usize)> {
    let cells = (0..grid.len()).flat_map(|row| (0..grid[row].len()).map(move |col| (row, col)));
    cells.filter(|&(row, col)| grid[row][col] == 1)
}

/// The report of a wrong function. Its stored case must then fail it again, and pass the right one.
fn stored_and_mended<Arguments: 'static, A: Returned>(
    test: impl Fn(bool) -> Comparison<Arguments, A>,
) -> String {
    let folder = tempfile::tempdir().unwrap();
    let run = |is_right, time| test(is_right).time(time).corpus(folder.path()).run().unwrap();
    let report = run(false, UNTIL_FOUND).failure.unwrap().to_string();
    assert_has(&run(false, UNTIL_FOUND).to_string(), &["already in"]);
    run(true, Duration::ZERO).assert_passed();
    report
}

#[test]
fn points_are_tuples_and_floats_are_made_from_integers() {
    let rules = "m == 1\nn == 2\ngrid[i][j] == -3\np.length == 2\np[0] == 0\np[1] == 1\n\
                 q.length == 1\nq[i].length == 3\nq[i][j] == 2\nk == 5";
    let all = |grid: &[Vec<f32>], p: &(usize, usize), q: Vec<(i8, u64, i8)>, k: f64| {
        format!("{grid:?} {p:?} {q:?} {k:?}")
    };
    let due = |_: Vec<Vec<f32>>, _: (usize, usize), _: Vec<(i8, u64, i8)>, _: f64| {
        String::from("[[-3.0, -3.0]] (0, 1) [(2, 2, 2)] 5.0")
    };
    passes(Comparison::new(rules, all, due));
    let rounded = Comparison::alone("m == n == 1\ngrid[i][j] == 2^24 + 1", |_: Vec<Vec<f32>>| {});
    assert_has(&refusal(rounded), &["16777217, which is no `f32`"]);
}

#[test]
fn floats_are_equal_only_within_a_stated_tolerance_even_beside_an_infinite_one() {
    let test = |more: &str, far: f64| {
        let near = move |grid: &[Vec<f64>]| vec![grid[0][0] + 1e-9, far];
        Comparison::new(&format!("{BITS}\n{more}"), near, |grid: &[Vec<f64>]| {
            vec![grid[0][0], f64::INFINITY]
        })
    };
    assert_has(
        &failure(test("", f64::INFINITY)),
        &["expected  [0.0, inf]", "actual    [1e-9, inf]"],
    );
    passes(test("answer within 10^-6", f64::INFINITY));
    assert_has(&failure(test("answer within 10^-6", f64::NEG_INFINITY)), &["-inf"]);
}

#[test]
fn sets_and_maps_have_no_order_in_a_corpus_or_an_example() {
    let rules = format!(
        "name: sets\nInput: grid = [[1,1],[1,1]]\nOutput: [[1,1],[0,0],[1,0],[0,1]]\nConstraints:\n{BITS}"
    );
    let some = |most: usize| move |grid: &[Vec<u8>]| ones(grid).take(most).collect::<HashSet<_>>();
    let most = |is_right: bool| if is_right { usize::MAX } else { 5 };
    stored_and_mended(|is_right| Comparison::new(&rules, some(most(is_right)), some(usize::MAX)));
    let swapped =
        |grid: &[Vec<u8>]| ones(grid).map(|(row, col)| (col, row)).collect::<HashSet<_>>();
    let example = format!("Input: grid = [[0,1]]\nOutput: [[0,1]]\nConstraints:\n{BITS}");
    assert_has(&failure(Comparison::alone(&example, swapped)), &["actual    {(1, 0)}"]);

    let rules = format!("name: maps\n{BITS}");
    let by_cell =
        |most| move |grid: &[Vec<u8>]| ones(grid).take(most).zip(0..).collect::<HashMap<_, i32>>();
    stored_and_mended(|is_right| {
        Comparison::new(&rules, by_cell(most(is_right)), by_cell(usize::MAX))
    });
    let nested = |most| move |grid: &[Vec<u8>]| BTreeMap::from([(7, some(most)(grid))]);
    stored_and_mended(|is_right| {
        Comparison::new(&rules, nested(most(is_right)), nested(usize::MAX))
    });
}

#[test]
fn in_any_order_only_the_outer_list_and_sets_lose_their_order() {
    let rules = format!("{BITS}\nanswer in any order");
    let by_row = |grid: &[Vec<u8>]| {
        Vec::from_iter(
            (0..grid.len()).map(|row| ones(grid).filter(|it| it.0 == row).collect::<HashSet<_>>()),
        )
    };
    passes(Comparison::new(
        &rules,
        move |grid: &[Vec<u8>]| Vec::from_iter(by_row(grid).into_iter().rev()),
        by_row,
    ));
    let swapped = move |grid: &[Vec<u8>]| {
        let swap =
            |set: HashSet<(usize, usize)>| set.into_iter().map(|(row, col)| (col, row)).collect();
        by_row(grid).into_iter().map(swap).collect::<Vec<HashSet<_>>>()
    };
    assert_has(&failure(Comparison::new(&rules, swapped, by_row)), &["actual    [{(1, 0)}]"]);
}

#[test]
fn not_a_number_equals_itself_only_within_a_tolerance() {
    let nothing = |_: &[Vec<u8>]| f64::NAN;
    assert_has(&refusal(Comparison::new(BITS, nothing, nothing)), &["NaN equals NaN only under"]);
    passes(Comparison::new(
        &format!("{BITS}\nanswer within 10^-9\nanswer never varies"),
        nothing,
        nothing,
    ));
}

#[test]
fn an_opaque_answer_is_compared_by_its_own_equality_and_printed_as_rust_prints_it() {
    #[derive(Debug, PartialEq)]
    struct Found {
        cells: HashSet<(usize, usize)>,
    }
    let some = |most| {
        move |grid: &[Vec<u8>]| Some(Opaque(Found { cells: ones(grid).take(most).collect() }))
    };
    let rules = format!("name: opaque\n{BITS}");
    let report = stored_and_mended(|is_right| {
        Comparison::new(&rules, some(if is_right { 16 } else { 3 }), some(16))
    });
    assert_has(&report, &["[[1,1,1,1]]", "actual    Some(Found { cells: {(0, "]);
}

#[test]
fn an_empty_grid_is_tried_stored_and_told_by_its_shape() {
    let rules = format!("name: empty\n{ANY_SIZE}");
    let width = |is_right: bool| {
        move |grid: &[Vec<u8>]| if is_right && grid.is_empty() { 0 } else { grid[0].len() }
    };
    let report =
        stored_and_mended(|is_right| Comparison::new(&rules, width(is_right), width(true)));
    assert_has(&report, &["crashes on this 0×0 grid", "grid =    []\n"]);
    let first_column = |grid: &[Vec<u8>]| grid.iter().map(|row| row[0]).max();
    assert_eq!(
        run(Comparison::alone(ANY_SIZE, first_column), UNTIL_FOUND).failure.unwrap().shape(),
        (1, 0)
    );
}

#[test]
fn an_empty_grid_is_left_out_only_if_the_type_cannot_hold_it() {
    let width = |grid: &[Vec<u8>]| grid[0].len();
    let refused = refusal(Comparison::new(ANY_SIZE, width, width));
    assert_has(&refused, &["the slow function fails", "grid =    []"]);
    let pass =
        run(Comparison::alone(ANY_SIZE, |grid: &Grid| grid[(0, 0)]), Duration::from_millis(200));
    assert!(pass.failure.is_none());
    assert_has(&pass.to_string(), &["a `Grid` needs one"]);
}

#[cfg(feature = "ndarray")]
#[test]
fn arrays_are_passed_and_returned_and_may_have_columns_but_no_rows() {
    use ndarray::{Array2, ArrayView2};
    let rules = format!("{BITS}\nanswer is a grid\nanswer is the same when grid is turned");
    let doubled = |grid: ArrayView2<f64>| &grid * 2.0;
    passes(Comparison::new(&rules, doubled, |grid: &mut Array2<f64>| *grid *= 2.0));
    let transposed = |grid: &Array2<u8>| Some(grid.t().to_owned());
    let report = failure(Comparison::new(BITS, transposed, |grid: Array2<u8>| Some(grid)));
    assert_has(&report, &["[[0,0]]", "  0   0 *0  |  0   0  *\n  1   *     |  1  *0\n"]);

    let rules = format!("name: wide\n{ANY_SIZE}");
    let tops = |is_right: bool| {
        move |grid: &Array2<u8>| {
            (0..grid.ncols()).filter(|&col| is_right || grid[(0, col)] == 1).count()
        }
    };
    let report = stored_and_mended(|is_right| Comparison::alone(&rules, tops(is_right)));
    assert_has(&report, &["this 0×1 grid", r#"{"columns":1}"#]);
    let has_columns = |grid: Array2<u8>| assert!(grid.ncols() >= 2);
    passes(Comparison::alone("0 <= m <= 3\n2 <= n <= 3\ngrid[i][j] is 0 or 1", has_columns));
}

#[cfg(feature = "image")]
#[test]
fn an_image_is_as_wide_as_the_grid_has_columns() {
    use image::{GrayImage, imageops};
    let rules = "m == 2\nn == 3\n0 <= image[i][j] <= 255";
    let flipped = |image: &GrayImage| imageops::flip_horizontal(image);
    let by_rows =
        |image: GrayImage| Vec::from_iter(image.chunks(3).map(|row| vec![row[2], row[1], row[0]]));
    passes(Comparison::new(rules, flipped, by_rows));
    passes(Comparison::new(rules, imageops::flip_horizontal_in_place::<GrayImage>, flipped));
    assert_has(
        &failure(Comparison::new(rules, |image: GrayImage| image, flipped)),
        &["differs   first at (1,0)"],
    );
}
