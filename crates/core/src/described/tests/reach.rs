//! On descriptions small enough to enumerate, the generator makes every valid input and no other.

use std::collections::HashSet;

use super::super::{Code, Description};
use crate::generate::schedule::Size;
use crate::model::{Dice, Input, Signature, Table};

const SIZES: [&str; 5] = [
    "1 <= m, n <= 2",
    "m == n == 2",
    "m == 1\n1 <= n <= 4",
    "2 <= m * n <= 3",
    "1 <= n < m <= 3\nm * n <= 4",
];
const VALUES: [&str; 4] = [
    "0 <= g[i][j] <= 2",
    "g[i][j] is -1 or 1",
    "g[i][j] is -1, 0 or 2",
    "0 <= g[i][j] <= n - m + 1\ng[i][j] < 3",
];
const MORE: [&str; 22] = [
    "count(g == 2) <= 3",
    "count(g == 0) <= 1",
    "count(g != 0) == 1",
    "1 <= count(g > 0) <= 2",
    "count(g < 1) >= m",
    "count(g == 0), count(g == 2) == 1",
    "count(g > 0) is 0 or 2",
    "sum(g) == 2",
    "sum(g) < n",
    "distinct(g)",
    "distinct(g > 0)",
    "rows of g are sorted",
    "columns of g are sorted strictly descending",
    "cells of g are sorted",
    "g[0][0] == g[m - 1][n - 1] == 2",
    "g[i][i] >= 1",
    "g[0][j] <= 0",
    "n is even",
    "0 <= k < n\ng[0][k] != 2",
    "0 <= k <= 2\ncount(g > 0) <= k",
    "1 <= list.length <= 2\n0 <= list[i] < m",
    "list.length is 0 or 5\nlist[i] == 1",
];
/// Wider than any of those rules allow.
const ANY_VALUE: [i64; 4] = [-1, 0, 1, 2];
const ANY_SIZE: [(usize, usize); 9] =
    [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (1, 4), (4, 1), (1, 5)];
const DESCRIPTIONS: u64 = 60;
/// Far more than the rarest of a few hundred inputs takes.
const MOST_DRAWS: u64 = 300_000;

fn every_table(rows: usize, cols: usize) -> impl Iterator<Item = Table> {
    let base = ANY_VALUE.len();
    (0..base.pow((rows * cols) as u32)).map(move |number| {
        Table::from_fn(rows, cols, |row, col| {
            ANY_VALUE[number / base.pow((row * cols + col) as u32) % base]
        })
    })
}

fn every_input(signature: &Signature) -> Vec<Vec<Table>> {
    let mut inputs = vec![Vec::new()];
    for parameter in &signature.parameters {
        let tables: Vec<Table> = match parameter.depth {
            0 => (-1..=4).map(|value| Table::filled(1, 1, value)).collect(),
            1 => (0..=2)
                .flat_map(|length| every_table(1, length))
                .chain([Table::filled(1, 5, 1)])
                .collect(),
            _ => ANY_SIZE.iter().flat_map(|&(rows, cols)| every_table(rows, cols)).collect(),
        };
        let longer = |start: &Vec<Table>| {
            Vec::from_iter(tables.iter().map(|it| [&start[..], std::slice::from_ref(it)].concat()))
        };
        inputs = inputs.iter().flat_map(longer).collect();
    }
    inputs
}

#[test]
fn every_valid_input_is_made_and_no_other() {
    let mut with_inputs = 0;
    for number in 0..DESCRIPTIONS {
        let text = Dice::seeded(1, number, |dice| {
            // Each further rule comes up in turn, and the second names no other argument.
            let (first, second) = (MORE[number as usize % MORE.len()], dice.one_of(&MORE[..18]));
            let second = if number < MORE.len() as u64 { "" } else { second };
            [dice.one_of(&SIZES), dice.one_of(&VALUES), first, second].join("\n")
        });
        let description = Description::parse("test", None, &text).unwrap();
        let signature = description.signature(None).unwrap();
        let keeps_them = |tables: &[Table]| {
            crate::described::testing::broken(&description.statement.rules, &signature, tables)
                .is_none()
        };
        let all = every_input(&signature);
        let Ok(spec) = description.spec(signature.clone(), Code::default(), &[]) else {
            assert!(!all.iter().any(|tables| keeps_them(tables)), "it is refused:\n{text}");
            continue;
        };
        let mut unseen = HashSet::new();
        for tables in all {
            let is_valid = keeps_them(&tables);
            let input = Input::of(&spec.rules.signature, vec![signature.test(tables).unwrap()]);
            assert_eq!(spec.inputs.validate(&input).is_ok(), is_valid, "{input} of\n{text}");
            unseen.extend(is_valid.then_some(input));
        }
        let valid = unseen.clone();
        for draw in 0..MOST_DRAWS {
            let input = Size::Any.seeded(&spec, 1, draw);
            assert!(valid.contains(&input), "{input} is made for\n{text}");
            unseen.remove(&input);
            if unseen.is_empty() {
                break;
            }
        }
        assert!(unseen.is_empty(), "{unseen:?} are never made for\n{text}");
        with_inputs += 1;
    }
    assert!(with_inputs > DESCRIPTIONS / 2);
}

#[test]
fn a_marker_takes_each_of_its_values_among_many_cells() {
    let spec = super::spec("m == n == 15\n-100 <= g[i][j] <= 100\ncount(g < 0) == 1");
    let lowest = |draw| *Size::Any.seeded(&spec, 1, draw).grid().cells().iter().min().unwrap();
    let seen: HashSet<i32> = (0..300).map(lowest).collect();
    assert!(seen.len() > 20 && seen.contains(&-100) && seen.contains(&-1), "{seen:?}");
}

#[test]
fn counted_cells_come_in_one_block_and_odd_cells_near_the_corners() {
    let made = |rules: &str, is_sought: fn(&Table) -> bool| {
        let spec = crate::testing::described(rules, Code::default()).unwrap();
        (0..2_000).any(|number| is_sought(Size::Near(225).seeded(&spec, 1, number).main_table()))
    };
    assert!(made("m == n == 15\n0 <= g[i][j] <= 100\ncount(g > 0) <= 25", |grid| {
        let is_block =
            |at: usize| (0..25).all(|cell| grid.get(at / 11 + cell / 5, at % 11 + cell % 5) > 0);
        (0..11 * 11).any(is_block)
    }));
    assert!(made("m == n == 15\n-9 <= g[i][j] <= 9", |grid| {
        let odd = Vec::from_iter((0..225).filter(|&cell| grid.cells[cell] != grid.get(7, 7)));
        let is_near = |line: usize| !(3..12).contains(&line);
        odd.len() > 3
            && odd.contains(&0)
            && odd.iter().all(|cell| is_near(cell / 15) && is_near(cell % 15))
    }));
}
