//! Turning a whole input. Unlike an edit, this must keep its meaning exactly, so nothing is repaired,
//! and an argument that might have to turn in some unknown way is refused.

use anyhow::Result;

use super::boards;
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
    let mut set = |variable: usize, value: usize| {
        if let Variable::Item(parameter, at) = variables.all[variable] {
            tables[parameter].cells[at] = value as i64;
        }
    };
    for &(row, col) in &generator.coordinates {
        let cell = (known[row].0.try_into().ok()?, known[col].0.try_into().ok()?);
        let (new_row, new_col) = symmetry.moved(cell, input.shape());
        set(row, new_row);
        set(col, new_col);
    }
    for (side, length) in [(ROWS, sources.rows()), (COLS, sources.cols())] {
        let equals = (0..variables.all.len()).filter(|&it| equals_side(generator, it, side));
        equals.for_each(|variable| set(variable, length));
    }
    constraints.breach(&tables).is_none().then_some(())?;
    Input::of(&constraints.signature, tables).ok().filter(|turned| turned != input)
}

/// The first grid, or another whose rules tie it to that one or treat its rows and columns alike.
fn is_grid(Generator { constraints, variables, .. }: &Generator, parameter: usize) -> bool {
    let sides =
        [Variable::Rows(parameter), Variable::Cols(parameter)].map(|it| variables.index(it));
    let [Some(rows), Some(cols)] = sides else { return false };
    let (bounds, is_words) =
        (&variables.bounds, constraints.signature.parameters[parameter].is_ragged);
    let is_like_one = bounds[rows] == bounds[cols] || variables.sides_of(cols).contains(&true);
    rows == ROWS || is_like_one && !is_words && constraints.columns(parameter, bounds).is_none()
}

fn lists_cells(generator: &Generator, list: usize) -> bool {
    let sides = [0, 1].map(|column| sides_of_values(generator, list, column));
    boards::is_list_of_cells(&generator.constraints, list) && is_a_cell(generator, sides)
}

/// Whether two numbers that are bounded by these sides are a row and a column.
fn is_a_cell(generator: &Generator, [row, col]: [[bool; 2]; 2]) -> bool {
    row[ROWS] && col[COLS] || generator.is_square && row.contains(&true) && col.contains(&true)
}

/// The sides of the grid that bound the values in one column of a table, or in all of a list.
fn sides_of_values(generator: &Generator, parameter: usize, column: i128) -> [bool; 2] {
    let is_bounded_by = |side| {
        generator.constraints.contents_of(parameter).any(|content| match content {
            Content::Cells(Place::At(None, own), predicate) => {
                own.as_ref().is_none_or(|it| *it == Formula::Number(column)) && predicate.uses(side)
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

/// An argument that goes by one side of the grid, and so may name a row, a column or half of a cell.
fn doubtful_argument(generator: &Generator) -> Option<usize> {
    let (variables, mut doubtful) = (&generator.variables, Vec::new());
    let is_one_sided = |[rows, cols]: [bool; 2]| rows != cols;
    let is_coordinate = |variable: usize| {
        generator.coordinates.iter().any(|&(row, col)| {
            [row, col].contains(&variable)
                && [row, col].iter().all(|&it| variables.bounds[it].0 == 0)
                && is_a_cell(generator, [row, col].map(|it| variables.sides_of(it)))
        })
    };
    for (index, &variable) in variables.all.iter().enumerate() {
        let of = variable.parameter();
        let is_size = [ROWS, COLS].iter().any(|&side| equals_side(generator, index, side));
        let is_known = is_size || is_coordinate(index) || is_grid(generator, of);
        if !is_known && is_one_sided(variables.sides_of(index)) {
            doubtful.push(variable);
        }
        let has_lines = [0, 1].iter().any(|&it| is_one_sided(sides_of_values(generator, of, it)));
        if has_lines && of != generator.constraints.signature.grid && !lists_cells(generator, of) {
            return Some(of);
        }
    }
    match doubtful[..] {
        // As in `1 <= k <= n`.
        [Variable::Item(..)] if generator.is_square => None,
        _ => doubtful.first().map(|variable| variable.parameter()),
    }
}

/// Refuses a symmetry that could not be checked, or might blame a right solution.
pub(super) fn ensure_usable(generator: &Generator) -> Result<()> {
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
        let why = if generator.has_board {
            format!("`{grid}` is a list of cells, and only a grid can be {}", symmetry.name)
        } else if let Some(doubtful) = doubtful_argument(generator).map(name) {
            format!(
                "it is unclear what becomes of `{doubtful}`, which goes by one side of the grid; \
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
