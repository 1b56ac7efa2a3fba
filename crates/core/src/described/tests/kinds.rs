//! Kinds of input that luck does not make, and lists of words.

use std::collections::HashSet;

use super::{Code, assert_keeps_its_rules, read, spec};
use crate::generate::edits::edited;
use crate::generate::paths::{Terrain, diagonal_neighbours, neighbours};
use crate::generate::schedule::Size;
use crate::harness::{Budget, Clock, shrink};
use crate::model::{Dice, Grid, Input};
use crate::reader;
use crate::testing::described;

/// How many of 2,000 random inputs are of a kind.
fn count(text: &str, is_of_kind: impl Fn(&Input) -> bool) -> usize {
    let spec = spec(text);
    (0..2_000).filter(|&number| is_of_kind(&Size::Any.seeded(&spec, 1, number))).count()
}

#[test]
fn a_thin_corridor_joins_two_corners_with_diagonal_steps() {
    let is_corridor = |input: &Input| {
        let grid = input.grid();
        let is_open = |cell: &usize| grid.cells()[*cell] == 0;
        let ways = |cell| {
            neighbours(grid, cell).chain(diagonal_neighbours(grid, cell)).filter(is_open).count()
        };
        let open: Vec<_> = (0..grid.area()).filter(is_open).collect();
        let is_thin = open.iter().all(|&cell| ways(cell) == if cell % 99 == 0 { 1 } else { 2 });
        is_thin && open.len() > 15 && is_open(&0)
    };
    assert!(count("m == n == 10\n0 <= g[i][j] <= 1", is_corridor) >= 3);
}

#[test]
fn rows_or_columns_are_identical_and_not_plain() {
    let has_twin_rows = |grid: &Grid| {
        let first = &grid.cells()[..grid.cols()];
        grid.each_row().all(|row| row == first) && HashSet::<&i32>::from_iter(first).len() > 5
    };
    let text = "m == n == 8\n0 <= g[i][j] <= 999";
    assert!(count(text, |input| has_twin_rows(input.grid())) >= 10);
    assert!(count(text, |input| has_twin_rows(&input.grid().transposed())) >= 10);
}

#[test]
fn a_second_grid_is_a_small_edit_or_a_permutation_of_the_first() {
    let text =
        "m == n == 6\nb.length == b[i].length == 6\n0 <= a[i][j], b[i][j] <= 999\ndistinct(a)";
    let text = format!(
        "Input: a = {0}, b = {0}\nConstraints:\n{text}",
        Grid::from_fn(6, 6, |row, col| (6 * row + col) as i32)
    );
    let differing = |input: &Input, sorted: bool| {
        let [mut one, mut other] = [0, 1].map(|at| input.tables()[at].cells.clone());
        if sorted {
            one.sort_unstable();
            other.sort_unstable();
        }
        one.iter().zip(other).filter(|&(&one, other)| one != other).count()
    };
    assert!(count(&text, |it| differing(it, false) == 1) >= 10);
    assert!(count(&text, |it| differing(it, false) > 18 && differing(it, true) == 0) >= 10);
}

#[test]
fn markers_stand_at_the_ends_of_a_long_way_in_a_small_grid() {
    let text =
        "m == n == 7\ng[i][j] is '.', '#', 'A' or 'B'\ncount(g == 'A') == 1\ncount(g == 'B') == 1";
    let are_far_apart = |input: &Input| {
        let place =
            |marker| input.grid().cells().iter().position(|&it| it == i32::from(marker)).unwrap();
        let route =
            Terrain::new(input.grid(), |it| it != i32::from(b'#')).route(place(b'A'), place(b'B'));
        route.is_some_and(|route| route.len() > 20)
    };
    assert!(count(text, are_far_apart) >= 30);
}

const WORDS: &str = "1 <= m, n <= 4\nb[i][j] is 'a', 'b' or 'c'\n1 <= list.length <= 9\n2 <= list[i].length <= 5\nlist[i][j] is 'a', 'b' or 'c'";

fn lengths(input: &Input) -> Vec<usize> {
    let words = input.arguments().remove(1);
    let length = |word: &serde_json::Value| {
        word.as_str().map_or_else(|| word.as_array().unwrap().len(), str::len)
    };
    words.as_array().unwrap().iter().map(length).collect()
}

#[test]
fn a_table_of_text_is_words_or_a_grid_only_if_an_example_or_a_rule_says_so() {
    let uneven = |text: &str| count(text, |it| HashSet::<usize>::from_iter(lengths(it)).len() > 1);
    let example = |list| format!("Input: b = [\"a\"], list = {list}\nConstraints:\n{WORDS}");
    for text in [example(r#"["ab","abc"]"#), format!("{WORDS}\nlist[i].length varies")] {
        assert!(uneven(&text) > 500, "{text}");
    }
    for rule in ["width == list[i].length", "list[0][0] == 'a'"] {
        assert_eq!(uneven(&format!("{WORDS}\n{rule}")), 0, "{rule}");
    }
    for text in [WORDS.into(), WORDS.replace("list", "words"), example(r#"["ab","bc"]"#)] {
        let error = crate::testing::described(&text, Default::default()).err().unwrap();
        assert!(error.to_string().contains("may be a list of words or a grid"), "{text}");
    }
}

#[test]
fn each_word_keeps_the_rules_when_it_is_made_edited_pasted_or_shrunk() {
    let text = format!("{WORDS}\nAll the strings of list are unique.");
    assert_keeps_its_rules(&text);
    let spec = spec(&text);
    for number in 0..500 {
        let input = Size::Any.seeded(&spec, 1, number);
        for input in Dice::seeded(2, number, |dice| edited(&spec, input.clone(), dice))
            .iter()
            .chain([&input])
        {
            assert!(lengths(input).iter().all(|length| (2..=5).contains(length)), "{input}");
            let words = input.arguments().remove(1).as_array().unwrap().clone();
            assert_eq!(HashSet::<_>::from_iter(&words).len(), words.len(), "{input}");
            assert_eq!(&read(&spec, &input.to_string()), input);
        }
    }
    for (words, why) in
        [(r#"["abc","a"]"#, "at list[1]"), (r#"["ab","abc","ab"]"#, r#""ab" occurs twice"#)]
    {
        let error =
            reader::read(&spec, &format!(r#"b = ["a"], list = {words}"#), false).unwrap_err();
        assert!(error.to_string().ends_with(why), "{error}");
    }
    let start = read(&spec, r#"b = ["abc"], list = ["cbcb","ca","bbbcc","cab"]"#);
    let shrunk = shrink(&spec, start, Budget::FULL, &Clock::real(), &mut |input| {
        Ok(HashSet::<usize>::from_iter(lengths(input)).len() > 1)
    });
    let mut lengths = lengths(&shrunk.unwrap().smallest);
    lengths.sort_unstable();
    assert_eq!(lengths, [2, 3]);
}

#[test]
fn a_rule_that_does_not_suit_words_is_refused() {
    for (rule, why) in [
        ("list[i].length varies\nrows of list are sorted", "take rules only on"),
        ("b[i].length varies\nlist[i].length varies", "the name `m` is unknown"),
    ] {
        let error = described(&format!("{WORDS}\n{rule}"), Code::default()).err().unwrap();
        assert!(error.to_string().contains(why), "{error}");
    }
}
