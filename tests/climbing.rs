//! Climbing on answers and observed numbers, and the search below a shrunk failure.

use std::fs;
use std::path::Path;

use gridfuzz::{Comparison, Report, observe};

use crate::comparisons::*;

const BITS: &str = "1 <= m, n <= 8\ngrid[i][j] is 0 or 1";

/// How many cells are as in one irregular picture, which no shape of the generator comes near.
fn matches(grid: &[Vec<i32>]) -> usize {
    let is_alike = |row: usize, col: usize| {
        grid[row][col] as u64 == 0x9e37_79b9_7f4a_7c15 >> (8 * row + col) & 1
    };
    (0..grid.len()).map(|row| (0..grid[0].len()).filter(|&col| is_alike(row, col)).count()).sum()
}

fn first(grid: &[Vec<i32>]) -> i32 {
    grid[0][0]
}

#[test]
fn a_search_climbs_to_the_largest_and_the_smallest_answer() {
    for sign in [1, -1] {
        let right = move |grid: &[Vec<i32>]| vec![0, sign * matches(grid) as i32];
        let narrow = move |grid: &[Vec<i32>]| vec![0, sign * (matches(grid) % 60) as i32];
        let failure = run(Comparison::new(BITS, narrow, right), UNTIL_FOUND).failure.unwrap();
        assert!(matches(&failure.grid().to_rows()) >= 60);
    }
}

#[test]
fn an_observed_number_is_climbed_for_a_time_or_for_a_count() {
    let test = |is_observed: bool| {
        let buffered = move |grid: &[Vec<i32>]| {
            if is_observed {
                observe("buffer", matches(grid));
            }
            assert!(matches(grid) < 56);
            first(grid)
        };
        Comparison::new(BITS, buffered, first)
    };
    assert!(run(test(true), UNTIL_FOUND).failure.is_some());
    let counted = |is_observed| {
        let corpus = tempfile::tempdir().unwrap();
        let report = test(is_observed).corpus(corpus.path()).seed(1).cases(40_000).run().unwrap();
        report.failure.map(|failure| (report.checked, failure.grid().clone()))
    };
    assert!(counted(false).is_none() && counted(true).is_some());
    assert_eq!(counted(true).unwrap().1, counted(true).unwrap().1);
}

/// A run that observes the sum and the cells, as far as `most`. It fails where the sum is `wrong`.
fn observing(corpus: &Path, most: i32, wrong: i32) -> Report {
    let fast = move |grid: &[Vec<i32>]| {
        let sum: i32 = grid.iter().flatten().sum();
        observe("sum", sum.min(most));
        observe("rows/\u{1b}\n", grid.len());
        first(grid) + i32::from(sum == wrong)
    };
    let rules = "name: bits\n1 <= m, n <= 3\ngrid[i][j] is 0 or 1";
    Comparison::new(rules, fast, first).corpus(corpus).seed(1).cases(500).run().unwrap()
}

fn files(corpus: &Path) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(corpus.join("bits")).unwrap().map(Result::unwrap) {
        let text = fs::read_to_string(entry.path()).unwrap();
        files.push((entry.file_name().into_string().unwrap(), text));
    }
    files.sort();
    files
}

#[test]
fn a_pass_prints_each_record_and_the_corpus_keeps_only_its_holder() {
    let corpus = tempfile::tempdir().unwrap();
    let report = observing(corpus.path(), 2, -1).to_string();
    assert!(report.contains("record of sum: 2, on [[1,1]]") || report.contains("2, on [[1],[1]]"));
    assert!(report.contains("saved ") && !report.contains('\u{1b}'), "{report}");
    let before = files(corpus.path());
    assert_eq!(before.len(), 2);
    assert_eq!(before[1].0, "record-sum.txt");

    assert!(!observing(corpus.path(), 1, -1).to_string().contains("saved "));
    assert_eq!(files(corpus.path()), before);

    let path = corpus.path().join("bits/record-sum.txt");
    fs::write(path, format!("# Mine.\n{}", before[1].1)).unwrap();
    assert!(observing(corpus.path(), 9, -1).to_string().contains("record of sum: 9"));
    let after = files(corpus.path());
    assert_eq!((after.len(), &after[0]), (2, &before[0]));
    assert!(after[1].1.starts_with("# Mine.\n") && after[1].1.matches("[1,1,1]").count() == 3);

    // What a pass has stored makes no difference to the inputs of a seed.
    let fresh = tempfile::tempdir().unwrap();
    assert_eq!(observing(corpus.path(), 9, -1).checked, observing(fresh.path(), 9, -1).checked + 2);

    // A failure gets a file of its own, since the record's may be replaced.
    assert!(observing(corpus.path(), 9, 9).failure.is_some());
    assert!(files(corpus.path())[0].0.starts_with("failure-"));
}

/// The minutes until all oranges are rotten, or -1 if that takes more than `most`.
fn minutes(mut grid: Vec<Vec<i32>>, most: usize) -> i32 {
    for minute in 0..=most {
        let before = grid.clone();
        if !before.iter().flatten().any(|&cell| cell == 1) {
            return minute as i32;
        }
        let is_rotten = |(row, col): (usize, usize)| {
            before.get(row).and_then(|cells| cells.get(col)) == Some(&2)
        };
        for (row, cells) in grid.iter_mut().enumerate() {
            for (col, cell) in cells.iter_mut().enumerate() {
                let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
                let around = [(up, col), (row, left), (row + 1, col), (row, col + 1)];
                if *cell == 1 && around.into_iter().any(is_rotten) {
                    *cell = 2;
                }
            }
        }
        if grid == before {
            break;
        }
    }
    -1
}

#[test]
fn a_failure_that_no_step_can_shrink_gives_way_to_a_smaller_one_of_another_shape() {
    let hasty = |grid: Vec<Vec<i32>>| {
        let most = grid.len() + grid[0].len();
        minutes(grid, most)
    };
    let corpus = tempfile::tempdir().unwrap();
    let case = "why: Long.\nanswer: 10\ngrid: [[1,0,1,1,1,0,2],[1,1,1,0,1,1,1]]";

    fs::create_dir(corpus.path().join("rot")).unwrap();
    fs::write(corpus.path().join("rot/long.txt"), case).unwrap();
    let rules = "name: rot\n1 <= m, n <= 10\ngrid[i][j] is 0, 1, or 2";
    let test = Comparison::new(rules, hasty, |grid: Vec<Vec<i32>>| minutes(grid, 100));
    let failure = test.corpus(corpus.path()).cases(0).run().unwrap().failure.unwrap();
    assert_eq!(failure.grid().cells().len(), 12);
}
