//! Changing a test so that it keeps its rules, and as much of its meaning as its `roles` show.

use super::boards;
use super::generator::Generator;
use crate::described::constraints::variables::{COLS, ROWS};
use crate::generate::domain::Domain;
use crate::model::{Dice, Edit, Table, Test};

pub(crate) fn edit(
    generator: &Generator,
    test: &[Table],
    argument: usize,
    edit: &Edit,
) -> Option<Test> {
    let (constraints, is_fill) =
        (&generator.constraints, matches!(edit, Edit::Fill { .. } | Edit::Cover { .. }));
    let tables = if argument == constraints.signature.main && !is_fill {
        generator.roles.reshaped(constraints, test, edit)
    } else {
        replaced(test, argument, edit.apply(&test[argument]))
    };
    // After a fill, callers go on to other cells by their numbers, so a list must not lose a repeated row.
    mended(generator, tables, argument)
        .filter(|it| !is_fill || it[argument].shape() == test[argument].shape())
}

pub(crate) fn replaced(test: &[Table], argument: usize, table: Table) -> Vec<Table> {
    let (before, after) = (test[..argument].iter().cloned(), test[argument + 1..].iter().cloned());
    before.chain([table]).chain(after).collect()
}

/// The nearest valid test whose main table has the same size, if one is found. Where single numbers and
/// lengths must give way to each other, those of the argument that was `changed` do so last.
pub(crate) fn mended(generator: &Generator, tables: Vec<Table>, changed: usize) -> Option<Test> {
    let Generator { constraints, variables, .. } = generator;
    let test = constraints.signature.test(tables)?;
    // Most edits need no repair, which takes several times as long as this check.
    if constraints.breach(&test).is_none() {
        return Some(test);
    }
    let (wishes, mut order) = (variables.values_in(&test), Vec::from_iter(0..variables.all.len()));
    order
        .sort_by_cached_key(|&it| i32::from(it > COLS && variables.all[it].parameter() != changed));
    let known = variables.choose_in_order(order, |variable, _| wishes[variable].0)?;
    if (known[ROWS].0 as usize, known[COLS].0 as usize) != test[constraints.signature.main].shape()
    {
        return None;
    }
    Dice::seeded(0, 0, |dice| generator.finish(test.to_vec(), &known, dice)).ok()
}

/// The test with smaller values throughout and, for a board, with its wide gaps closed.
pub(crate) fn simplify(generator: &Generator, test: &[Table]) -> Vec<Test> {
    let main = generator.constraints.signature.main;
    let mut candidates = vec![ranked(generator, test)];
    if let Some(columns) = generator.board(test) {
        candidates.push(replaced(test, main, boards::compacted(&test[main], &columns)));
    }
    candidates.into_iter().filter_map(|tables| mended(generator, tables, main)).collect()
}

/// The values that the main table holds, wherever they occur, replaced by the smallest in the same order.
fn ranked(generator: &Generator, tables: &[Table]) -> Vec<Table> {
    let constraints = &generator.constraints;
    let (main, parameters) = (constraints.signature.main, &constraints.signature.parameters);
    let domain = constraints.domain(main, None, &generator.variables.values_in(tables));
    let small = domain.and(&Domain::range(0, i64::MAX.into())).or_if_empty(&domain);
    let mut values = tables[main].cells.clone();
    values.sort_unstable();
    values.dedup();
    let mut ranked = tables.to_vec();
    for (table, parameter) in ranked.iter_mut().zip(parameters) {
        if parameter.depth >= parameters[main].depth.max(1) || parameter.is_text() {
            for cell in &mut table.cells {
                *cell = values.binary_search(cell).map_or(*cell, |rank| small.nth(rank as i128));
            }
        }
    }
    ranked
}
