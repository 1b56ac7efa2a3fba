//! Turning a whole input. Unlike an edit, this must keep its meaning exactly, so nothing is repaired,
//! and an argument that might have to turn in some unknown way is refused.

use anyhow::Result;

use super::generator::Generator;
use crate::described::constraints::cell_lists::origin_on_grid;
use crate::described::constraints::checking::FEW_COLUMNS;
use crate::described::constraints::roles::{Role, is_a_cell, sides_of_values};
use crate::described::constraints::variables::{COLS, ROWS, Variable};
use crate::model::{Dice, Edit, Symmetry, Table, Test};

/// If none of this many inputs, of up to as many cells, keeps the rules when turned, hardly any does.
const SAMPLES: usize = 100;

/// None if that is the same test, or breaks a rule.
pub(crate) fn turned(generator: &Generator, test: &[Table], symmetry: Symmetry) -> Option<Test> {
    let Generator { constraints, variables, roles, .. } = generator;
    let grid = &test[constraints.signature.main];
    grid.cells.first()?;
    // A list of cells moves exactly only if its bounds are those of the grid.
    for (list, _) in roles.of_arguments.iter().enumerate().filter(|(_, it)| **it == Role::Cells) {
        if !test[list].cells.is_empty() {
            origin_on_grid(&constraints.columns(list, &variables.values_in(test))?, 0, grid)?;
        }
    }
    let turned = constraints.signature.test(roles.reshaped(
        constraints,
        test,
        &Edit::Turn(symmetry.turn),
    ))?;
    (*turned != *test && constraints.breach(&turned).is_none()).then_some(turned)
}

/// Whether `count` values that these sides bound might number the rows or the columns.
fn may_be_lines(generator: &Generator, [by_rows, by_cols]: [bool; 2], count: i128) -> bool {
    let is_fixed_side = |side: usize| generator.variables.bounds[side] == (count, count);
    by_rows != by_cols || count > 2 && (is_fixed_side(ROWS) || is_fixed_side(COLS))
}

/// An argument that may name a row, a column or half of a cell, and is not known to turn along.
fn doubtful_argument(generator: &Generator) -> Option<usize> {
    let Generator { constraints, variables, roles, is_square, .. } = generator;
    let is_grid = |argument: usize| roles.of_arguments[argument] == Role::Grid;
    for list in
        (0..constraints.signature.parameters.len()).filter(|&it| it != constraints.signature.main)
    {
        // A list of cells may have a second one in each row, as a rectangle has two corners.
        let has_corner =
            is_a_cell([2, 3].map(|it| sides_of_values(constraints, list, it)), *is_square);
        let cells =
            if roles.of_arguments[list] == Role::Cells { 1 + usize::from(has_corner) } else { 0 };
        let has_lines = (2 * cells..FEW_COLUMNS).any(|column| {
            let count = constraints.domain(list, Some(column), &variables.bounds).size();
            let count = if is_grid(list) { 0 } else { count };
            may_be_lines(generator, sides_of_values(constraints, list, column), count)
        });
        if has_lines {
            return Some(list);
        }
    }
    let is_coordinate = |variable: usize| {
        roles.points.iter().any(|&(row, col)| {
            [row, col].contains(&variable)
                && [row, col].iter().all(|&it| variables.bounds[it].0 == 0)
                && is_a_cell([row, col].map(|it| variables.sides_of(it)), *is_square)
        })
    };
    let is_of_grid = |variable: usize| is_grid(variables.all[variable].parameter());
    let goes_by_second_grid = |variable: usize| {
        let mut sides = (COLS + 1..variables.all.len()).filter(|&it| is_of_grid(it));
        sides.any(|side| variables.conditions.iter().any(|it| it.uses(variable) && it.uses(side)))
    };
    let mut doubtful = Vec::new();
    for (index, &(low, high)) in variables.bounds.iter().enumerate() {
        let is_size = roles.sides.iter().any(|&(variable, _)| variable == index);
        let may_be_a_line = may_be_lines(generator, variables.sides_of(index), high - low + 1)
            || goes_by_second_grid(index);
        if may_be_a_line && !(is_size || is_coordinate(index) || is_of_grid(index)) {
            doubtful.push(index);
        }
    }
    // As in `1 <= k <= n`, a lone number that can be a square's side is taken for a length.
    let is_length = |&it: &usize| {
        matches!(variables.all[it], Variable::Item(..))
            && variables.bounds[it].1 >= variables.bounds[ROWS].1
    };
    let is_harmless = generator.is_square && doubtful.len() == 1 && doubtful.iter().all(is_length);
    doubtful.first().filter(|_| !is_harmless).map(|&it| variables.all[it].parameter())
}

/// Refuses a symmetry that could not be checked, or might blame a right solution.
pub(crate) fn ensure_usable(generator: &Generator, has_checker: bool) -> Result<()> {
    let constraints = &generator.constraints;
    let name = |parameter: usize| &constraints.signature.parameters[parameter].name;
    for &(symmetry, rule) in &constraints.symmetries {
        let can_be_turned = |cells: usize| {
            let input = Dice::seeded(0, cells as u64, |dice| generator.build_near(cells, dice));
            input.is_some_and(|test| turned(generator, &test, symmetry).is_some())
        };
        let grid = name(constraints.signature.main);
        let why = if has_checker {
            "where `is_correct` allows several answers, those to two inputs need not agree".into()
        } else if generator.has_board || !constraints.signature.has_grid() {
            format!("`{grid}` is a list, and only a grid can be {}", symmetry.name)
        } else if let Some(doubtful) = doubtful_argument(generator).map(name) {
            format!(
                "it is unclear what becomes of `{doubtful}`, which may name a row or a column; \
                 a point that turns along is written `start is a cell of {grid}`"
            )
        } else if constraints.tests.as_ref().is_some_and(|tests| !tests.count.contains(&1)) {
            "a symmetry is checked on inputs of one test, and the rules allow none".into()
        } else if !(1..=SAMPLES).any(can_be_turned) {
            format!("no input was found that keeps the other rules when it is {}", symmetry.name)
        } else {
            continue;
        };
        return Err(constraints.stated[rule].error(why));
    }
    Ok(())
}
