//! Turning a whole input. Unlike an edit, this must keep its meaning exactly, so nothing is repaired,
//! and an argument that might have to turn in some unknown way is refused.

use anyhow::Result;

use super::boards;
use super::bounds::FEW_COLUMNS;
use super::constraints::{Content, Place};
use super::formula::{Formula, Predicate};
use super::generator::Generator;
use super::syntax::Comparison;
use super::variables::{COLS, Condition, ROWS, Variable};
use crate::model::{Dice, Grid, Input, Symmetry, Table, turned};

/// If none of this many inputs, of up to as many cells, keeps the rules when turned, hardly any does.
const SAMPLES: usize = 100;

/// For each cell of a turned grid, its number before.
pub(super) fn sources((rows, cols): (usize, usize), symmetry: Symmetry) -> Grid {
    turned(&Grid::from_fn(rows, cols, |row, col| (row * cols + col) as i32), symmetry.turn)
}

pub(super) fn turned_input(
    generator: &Generator,
    input: &Input,
    symmetry: Symmetry,
) -> Option<Input> {
    // The output for several tests cannot be cut up, to turn each part.
    if input.tests().len() > 1 || input.has_empty_grid() {
        return None;
    }
    let Generator { constraints, variables, .. } = generator;
    let mut tables = input.tables();
    let (known, grid) = (variables.values_in(&tables), tables[constraints.signature.grid].clone());
    let sources = sources(input.shape(), symmetry);
    for (index, table) in tables.iter_mut().enumerate().filter(|(_, it)| !it.cells.is_empty()) {
        if is_grid(generator, index) {
            let own = self::sources((table.rows, table.cols), symmetry);
            let cell = |row, col| table.cells[own[(row, col)] as usize];
            *table = Table::from_fn(own.rows(), own.cols(), cell);
        } else if lists_cells(generator, index) {
            let columns = constraints.columns(index, &known)?;
            boards::origin_on_grid(&columns, 0, &grid)?;
            boards::follow(table, &columns, &grid, &sources);
        }
    }
    let mut set = |variable: usize, value: i64| {
        if let Variable::Item(parameter, at) = variables.all[variable] {
            tables[parameter].cells[at] = value;
        }
    };
    for &(row, col) in &generator.coordinates {
        let cell = (known[row].0 as i64, known[col].0 as i64);
        let (new_row, new_col) = symmetry.moved(cell, input.shape());
        set(row, new_row);
        set(col, new_col);
    }
    for (side, length) in [(ROWS, sources.rows()), (COLS, sources.cols())] {
        let equals = (0..variables.all.len()).filter(|&it| equals_side(generator, it, side));
        equals.for_each(|variable| set(variable, length as i64));
    }
    constraints.breach(&tables).is_none().then_some(())?;
    Input::of(&constraints.signature, tables).ok().filter(|turned| turned != input)
}

/// The first grid, or any other table but a list of words, of pairs or of records.
fn is_grid(Generator { constraints, variables, .. }: &Generator, parameter: usize) -> bool {
    let sides =
        [Variable::Rows(parameter), Variable::Cols(parameter)].map(|it| variables.index(it));
    let [Some(rows), Some(cols)] = sides else { return false };
    let varies = |side: usize| variables.bounds[side].0 < variables.bounds[side].1;
    let is_list = varies(rows) && !varies(cols) && !variables.sides_of(cols).contains(&true)
        || constraints.signature.parameters[parameter].is_ragged
        || constraints.columns(parameter, &variables.bounds).is_some();
    rows == ROWS || !is_list
}

fn lists_cells(generator: &Generator, list: usize) -> bool {
    boards::is_list_of_cells(&generator.constraints, list) && has_cell_at(generator, list, 0)
}

fn has_cell_at(generator: &Generator, list: usize, first: usize) -> bool {
    is_a_cell(generator, [first, first + 1].map(|column| sides_of_values(generator, list, column)))
}

/// Whether two numbers that are bounded by these sides are a row and a column.
fn is_a_cell(generator: &Generator, [row, col]: [[bool; 2]; 2]) -> bool {
    row[ROWS] && col[COLS] || generator.is_square && row.contains(&true) && col.contains(&true)
}

/// The sides of the grid that bound the values in one column of a table, or in all of a list.
fn sides_of_values(generator: &Generator, parameter: usize, column: usize) -> [bool; 2] {
    let is_bounded_by = |side| {
        generator.constraints.contents_of(parameter).any(|content| match content {
            Content::Cells(Place::At(None, own), predicate) => {
                own.as_ref().is_none_or(|it| *it == Formula::Number(column as i128))
                    && predicate.uses(side)
            }
            _ => false,
        })
    };
    [ROWS, COLS].map(is_bounded_by)
}

fn equals_side(generator: &Generator, variable: usize, side: usize) -> bool {
    let is_equation = |it: &&Condition| {
        matches!(it.subject, Formula::Variable(_))
            && matches!(it.predicate, Predicate::Compare(Comparison::Equal, Formula::Variable(_)))
    };
    let mut equations = generator.variables.conditions.iter().filter(is_equation);
    matches!(generator.variables.all[variable], Variable::Item(..))
        && equations.any(|it| it.uses(variable) && it.uses(side))
}

/// Whether `count` values that these sides bound might number the rows or the columns.
fn may_be_lines(generator: &Generator, [by_rows, by_cols]: [bool; 2], count: i128) -> bool {
    let is_fixed_side = |side: usize| generator.variables.bounds[side] == (count, count);
    by_rows != by_cols || count > 2 && (is_fixed_side(ROWS) || is_fixed_side(COLS))
}

/// An argument that may name a row, a column or half of a cell, and is not known to turn along.
fn doubtful_argument(generator: &Generator) -> Option<usize> {
    let Generator { constraints, variables, coordinates, .. } = generator;
    for list in
        (0..constraints.signature.parameters.len()).filter(|&it| it != constraints.signature.grid)
    {
        // A list of cells may have a second one in each row, as a rectangle has two corners.
        let cells = if lists_cells(generator, list) {
            1 + usize::from(has_cell_at(generator, list, 2))
        } else {
            0
        };
        let has_lines = (2 * cells..FEW_COLUMNS).any(|column| {
            let count = constraints.domain(list, Some(column), &variables.bounds).size();
            let count = if is_grid(generator, list) { 0 } else { count };
            may_be_lines(generator, sides_of_values(generator, list, column), count)
        });
        if has_lines {
            return Some(list);
        }
    }
    let is_coordinate = |variable: usize| {
        coordinates.iter().any(|&(row, col)| {
            [row, col].contains(&variable)
                && [row, col].iter().all(|&it| variables.bounds[it].0 == 0)
                && is_a_cell(generator, [row, col].map(|it| variables.sides_of(it)))
        })
    };
    let is_of_grid = |variable: usize| is_grid(generator, variables.all[variable].parameter());
    let goes_by_second_grid = |variable: usize| {
        let mut sides = (COLS + 1..variables.all.len()).filter(|&it| is_of_grid(it));
        sides.any(|side| variables.conditions.iter().any(|it| it.uses(variable) && it.uses(side)))
    };
    let mut doubtful = Vec::new();
    for (index, &(low, high)) in variables.bounds.iter().enumerate() {
        let is_size = [ROWS, COLS].iter().any(|&side| equals_side(generator, index, side));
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
pub(super) fn ensure_usable(generator: &Generator, has_checker: bool) -> Result<()> {
    let constraints = &generator.constraints;
    let name = |parameter: usize| &constraints.signature.parameters[parameter].name;
    for &(symmetry, rule) in &constraints.symmetries {
        let can_be_turned = |cells: usize| {
            let input = Dice::seeded(0, cells as u64, |dice| {
                dice.aim_at(cells);
                generator.build(None, dice)
            });
            input.is_some_and(|input| turned_input(generator, &input, symmetry).is_some())
        };
        let grid = name(constraints.signature.grid);
        let why = if has_checker {
            "where `is_correct` allows several answers, those to two inputs need not agree".into()
        } else if generator.has_board {
            format!("`{grid}` is a list of cells, and only a grid can be {}", symmetry.name)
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
