//! What the arguments other than the main one hold.

use std::ops::RangeInclusive;

use super::boards;
use super::generator::Generator;
use crate::described::constraints::cell_lists;
use crate::described::constraints::formula::Interval;
use crate::described::constraints::variables::Variable;
use crate::generate::domain::Domain;
use crate::generate::palette::{Palette, Values};
use crate::generate::paths::neighbours_within;
use crate::generate::recipe::Recipe;
use crate::model::{Dice, Edit, NO_LETTER, TURNS, Table};

/// This many of the grid's values are favoured in another argument: enough to vary, and few enough
/// to recur.
const FAVOURED_OF_GRID: usize = 4;
/// The share of words with a letter changed, which are often just not on the grid.
const MISSPELT: f64 = 0.25;

/// An argument other than the grid. A list of cells may come out of another length than it has in `tables`.
pub(crate) fn table(
    generator: &Generator,
    parameter: usize,
    tables: &[Table],
    known: &[Interval],
    dice: &mut Dice,
) -> Table {
    let blank = &tables[parameter];
    list(generator, parameter, blank, known, dice).unwrap_or_else(|| Table {
        cells: cells(generator, parameter, tables, known, dice),
        ..*blank
    })
}

/// None unless its columns have rules of their own. Each then has its own palette, but for the two of a picture.
pub(crate) fn list(
    generator: &Generator,
    parameter: usize,
    blank: &Table,
    known: &[Interval],
    dice: &mut Dice,
) -> Option<Table> {
    let Generator { constraints, variables, .. } = generator;
    let columns = constraints
        .columns(parameter, known)
        .filter(|it| blank.rows > 0 && it.iter().all(is_bounded))?;
    let mut picture = Vec::new();
    if cell_lists::is_list_of_cells(constraints, parameter) {
        let may_repeat = !constraints.has_distinct_rows(parameter);
        let count = variables.range(Variable::Rows(parameter), known);
        picture = boards::picture(&columns, blank.rows, count, may_repeat, dice);
    }
    let palette = |domain: &Domain| match dice.chance(0.5) {
        true => Palette::Uniform(domain.clone()),
        false => generator.values(domain.clone()).palette(dice),
    };
    let palettes: Vec<Palette> = columns.iter().map(palette).collect();
    let cell = |row: usize, col: usize| match picture.get(row).and_then(|cell| cell.get(col)) {
        Some(&line) => line,
        None => palettes[col].draw(dice),
    };
    Some(Table::from_fn(
        if picture.is_empty() { blank.rows } else { picture.len() },
        blank.cols,
        cell,
    ))
}

fn is_bounded(domain: &Domain) -> bool {
    !domain.is_empty() && domain.size() <= 1 << u64::BITS
}

/// The cells of any other. Half of the time they are taken from the grid,
/// since a random word is never on a board, and two random grids are never alike.
fn cells(
    Generator { constraints, constants, .. }: &Generator,
    parameter: usize,
    tables: &[Table],
    known: &[Interval],
    dice: &mut Dice,
) -> Vec<i64> {
    let (grid, Table { rows, cols, cells }) =
        (&tables[constraints.signature.main], &tables[parameter]);
    let domain = constraints.domain(parameter, None, known);
    let mut values = Values { domain, favoured: constants.to_vec() };
    if cells.is_empty() {
        return Vec::new();
    }
    if constraints.signature.parameters[parameter].is_ragged {
        let shortest = constraints.variables.range(Variable::Cols(parameter), known).0 as usize;
        return words(grid, *rows, shortest..=*cols, &values, dice);
    }
    if !is_bounded(&values.domain) {
        // Its items have rules of their own, and are variables.
        return cells.clone();
    }
    values.favoured.extend((0..FAVOURED_OF_GRID).map(|_| dice.one_of(&grid.cells)));
    if dice.chance(0.5) {
        return Recipe::any(&values, dice).paint((*rows, *cols), &values.domain, dice).cells;
    }
    let mut cells = match constraints.signature.parameters[parameter].depth {
        1 => walk(grid, *cols, dice),
        _ => {
            let grid = rearranged(grid, dice);
            let top = dice.pick(0..=grid.rows.saturating_sub(*rows));
            let left = dice.pick(0..=grid.cols.saturating_sub(*cols));
            let cell = |row, col| grid.get((top + row) % grid.rows, (left + col) % grid.cols);
            Table::from_fn(*rows, *cols, cell).cells
        }
    };
    for _ in 0..dice.skewed(0..=cells.len().div_ceil(4)) {
        let cell = dice.index(cells.len());
        cells[cell] = values.notable(dice);
    }
    cells
}

/// Words that are spelt on the grid, or begin like an earlier one, or are random. Some have a letter changed.
fn words(
    grid: &Table,
    count: usize,
    lengths: RangeInclusive<usize>,
    values: &Values,
    dice: &mut Dice,
) -> Vec<i64> {
    let (width, palette, mut cells) = (*lengths.end(), values.palette(dice), Vec::new());
    for number in 0..count {
        let mut word = match dice.pick(0..=3) {
            0 if number > 0 => cells[dice.index(number) * width..][..width].to_vec(),
            1 => (0..width).map(|_| palette.draw(dice)).collect(),
            _ => walk(grid, width, dice),
        };
        if dice.chance(MISSPELT) {
            word[dice.index(width)] = dice.one_of(&grid.cells);
        }
        word[dice.pick(lengths.clone())..].fill(NO_LETTER);
        cells.extend(word);
    }
    cells
}

/// The grid as it is, or its cells in another order: turned, shifted round, or shuffled by rows or
/// altogether.
fn rearranged(grid: &Table, dice: &mut Dice) -> Table {
    let mut grid = grid.clone();
    match dice.pick(0..=7) {
        0 => return Edit::Turn(dice.index(TURNS)).apply(&grid),
        1 => {
            let shift = dice.index(grid.cells.len());
            grid.cells.rotate_left(shift);
        }
        2 => {
            let mut rows = Vec::from_iter(grid.cells.chunks(grid.cols));
            dice.shuffle(&mut rows);
            grid.cells = rows.concat();
        }
        3 => dice.shuffle(&mut grid.cells),
        _ => {}
    }
    grid
}

/// The values along a random walk, which comes back to a cell only when it must.
fn walk(grid: &Table, length: usize, dice: &mut Dice) -> Vec<i64> {
    let mut visits = vec![0; grid.cells.len()];
    let mut cell = dice.index(grid.cells.len());
    let mut values = Vec::new();
    for _ in 0..length {
        values.push(grid.cells[cell]);
        visits[cell] += 1;
        let mut ways: Vec<usize> = neighbours_within(grid.shape(), cell).collect();
        dice.shuffle(&mut ways);
        cell = ways.into_iter().min_by_key(|&next| visits[next]).unwrap_or(cell);
    }
    values
}
