//! Changing an input so that it keeps its rules, and as much of its meaning as can be guessed.

use super::formula::Interval;
use super::generator::Generator;
use super::variables::{COLS, ROWS};
use super::{arguments, boards};
use crate::generate::domain::Domain;
use crate::model::{Dice, Edit, Grid, Input, Table};

/// A long argument is cut into no more stretches than this, to bound the candidates and their memory.
const MOST_STRETCHES: usize = 32;
/// The values of an argument are lowered one by one only if it has no more cells than this.
const LOWERED_ONE_BY_ONE: usize = 64;

/// A second grid of the same size changes shape with the first, and coordinates follow their cells.
pub(super) fn edit(generator: &Generator, input: &Input, edit: &Edit) -> Option<Input> {
    let (mut tables, grid) = (input.tables(), generator.constraints.signature.grid);
    tables[grid].cells.first()?;
    let mut wishes = generator.variables.values_in(&tables);
    let (rows, cols) = (tables[grid].rows, tables[grid].cols);
    if let Edit::Fill { cells, value } = edit {
        tables[grid].cells[cells.clone()].fill((*value).into());
        // Callers go on to other cells by their numbers, so a list must not lose a repeated row here.
        return refit(generator, tables, &wishes).filter(|edited| edited.area() == input.area());
    }
    // The edit is made to a grid of the cells' numbers, which shows where each cell has gone.
    let numbers = Grid::from_fn(rows, cols, |row, col| (row * cols + col) as i32);
    let (sources, surroundings) = match edit {
        Edit::Place { within, top, left } => {
            let nowhere = Edit::Place { within: within.map(|_| -1), top: *top, left: *left };
            (nowhere.apply(&numbers)?, within)
        }
        _ => (edit.apply(&numbers)?, input.grid()),
    };
    let parameters = &generator.constraints.signature.parameters;
    let old_grid = tables[grid].clone();
    for (index, (table, parameter)) in tables.iter_mut().zip(parameters).enumerate() {
        let columns = generator
            .constraints
            .columns(index, &wishes)
            .filter(|_| index != grid && parameter.depth == 2);
        if let Some(columns) = columns {
            boards::follow(table, &columns, &old_grid, &sources);
        } else if parameter.depth == 2
            && !parameter.is_ragged
            && (table.rows, table.cols) == (rows, cols)
        {
            let moved = |row, col| match usize::try_from(sources[(row, col)]) {
                Ok(source) => table.cells[source],
                Err(_) => surroundings[(row, col)].into(),
            };
            *table = Table::from_fn(sources.rows(), sources.cols(), moved);
        }
    }
    let before = std::mem::replace(&mut wishes, generator.variables.values_in(&tables));
    for &(row, col) in &generator.coordinates {
        let cell = before[row].0 * cols as i128 + before[col].0;
        if let Some(now) = sources.cells().iter().position(|&source| i128::from(source) == cell) {
            let (new_row, new_col) = sources.position(now);
            (wishes[row].0, wishes[col].0) = (new_row as i128, new_col as i128);
        }
    }
    refit(generator, tables, &wishes)
}

/// Makes one of the other arguments anew, or changes a value or the length of it.
pub(super) fn edit_others(generator: &Generator, input: &Input, dice: &mut Dice) -> Option<Input> {
    let (constraints, mut tables) = (&generator.constraints, input.tables());
    tables[constraints.signature.grid].cells.first()?;
    let known = generator.variables.values_in(&tables);
    let other = dice.index(input.others().len());
    let index = other + usize::from(other >= constraints.signature.grid);
    let depth = constraints.signature.parameters[index].depth;
    let mut table = tables[index].clone();
    let cell = dice.index(table.cells.len().max(1));
    match dice.pick(0..=5) {
        0 if depth == 2 => table.rows += 1,
        0 if depth == 1 => table.cols += 1,
        _ if table.cells.is_empty() => return None,
        1 if depth > 0 => {
            let mut shorter = shortened(&table);
            table = shorter.swap_remove(dice.index(shorter.len()));
        }
        2 if depth > 0 => table = arguments::table(generator, index, &tables, &known, dice),
        3 => table.cells[cell] = dice.one_of(input.grid().cells()).into(),
        _ => {
            let nudge = dice.skewed(1..=input.grid().rows().max(input.grid().cols())) as i64;
            table.cells[cell] = table.cells[cell].saturating_add(nudge * dice.one_of(&[-1, 1]));
        }
    }
    table.cells.resize_with(table.rows * table.cols, || dice.one_of(input.grid().cells()).into());
    tables[index] = table;
    mended(generator, tables)
}

/// The nearest valid input whose grid has the same size, if one is found.
pub(super) fn mended(generator: &Generator, tables: Vec<Table>) -> Option<Input> {
    let wishes = generator.variables.values_in(&tables);
    refit(generator, tables, &wishes)
}

fn refit(generator: &Generator, tables: Vec<Table>, wishes: &[Interval]) -> Option<Input> {
    // Most edits need no repair, which takes several times as long as this check.
    let is_as_wished = wishes == generator.variables.values_in(&tables);
    if is_as_wished && generator.constraints.breach(&tables).is_none() {
        return Input::of(&generator.constraints.signature, tables).ok();
    }
    let known = generator.variables.choose(|variable, _| wishes[variable].0)?;
    let grid = &tables[generator.constraints.signature.grid];
    if (known[ROWS].0, known[COLS].0) != (grid.rows as i128, grid.cols as i128) {
        return None;
    }
    Dice::seeded(0, 0, |dice| generator.finish(tables, &known, dice)).ok()
}

/// Simpler forms of the other arguments, and smaller values throughout.
pub(super) fn simplify(generator: &Generator, input: &Input) -> Vec<Input> {
    let (tables, signature) = (input.tables(), &generator.constraints.signature);
    let mut candidates = vec![ranked(generator, &tables)];
    if let Some(columns) = generator.board(&tables) {
        let list = &tables[signature.grid];
        for simpler in [Table::filled(0, 0, 0), boards::compacted(list, &columns)] {
            let mut changed = tables.clone();
            changed[signature.grid] = simpler;
            candidates.push(changed);
        }
    }
    for (index, parameter) in signature.parameters.iter().enumerate() {
        if index == signature.grid {
            continue;
        }
        let table = &tables[index];
        let mut simpler = if parameter.depth > 0 { shortened(table) } else { Vec::new() };
        simpler.extend(lowered(table));
        for table in simpler {
            let mut changed = tables.clone();
            changed[index] = table;
            candidates.push(changed);
        }
    }
    // The shrinker checks them, which is cheaper than repairing each.
    let mut inputs = Vec::new();
    for tables in candidates {
        match tables[signature.grid].cells.len() {
            ..=LOWERED_ONE_BY_ONE => inputs.extend(mended(generator, tables)),
            _ => inputs.extend(Input::of(signature, tables)),
        }
    }
    inputs
}

/// The values that the grid holds, wherever they occur, replaced by the smallest in the same order.
fn ranked(generator: &Generator, tables: &[Table]) -> Vec<Table> {
    let constraints = &generator.constraints;
    let (grid, parameters) = (constraints.signature.grid, &constraints.signature.parameters);
    let domain = constraints.domain(grid, None, &generator.variables.values_in(tables));
    let small = domain.and(&Domain::range(0, i64::MAX.into())).or(&domain);
    let mut values = tables[grid].cells.clone();
    values.sort_unstable();
    values.dedup();
    let mut ranked = tables.to_vec();
    for (table, parameter) in ranked.iter_mut().zip(parameters) {
        if parameter.depth == 2 || parameter.is_text() {
            for cell in &mut table.cells {
                *cell = values.binary_search(cell).map_or(*cell, |rank| small.nth(rank as i128));
            }
        }
    }
    ranked
}

/// Ever shorter stretches of `0..length`.
fn stretches(length: usize) -> Vec<std::ops::Range<usize>> {
    let (mut found, mut width) = (Vec::new(), length);
    while width > 0 && length / width <= MOST_STRETCHES {
        found.extend((0..length).step_by(width).map(|start| start..length.min(start + width)));
        width /= 2;
    }
    found
}

fn shortened(table: &Table) -> Vec<Table> {
    let skip =
        |at: usize, gap: &std::ops::Range<usize>| if at < gap.start { at } else { at + gap.len() };
    let mut shorter = Vec::new();
    for gap in stretches(table.rows).into_iter().filter(|_| table.rows > 1) {
        let rows = table.rows - gap.len();
        shorter.push(Table::from_fn(rows, table.cols, |row, col| table.get(skip(row, &gap), col)));
    }
    for gap in stretches(table.cols) {
        let cols = table.cols - gap.len();
        shorter.push(Table::from_fn(table.rows, cols, |row, col| table.get(row, skip(col, &gap))));
    }
    shorter
}

fn lowered(table: &Table) -> Vec<Table> {
    let mut lower = Vec::new();
    let mut fill = |cells: std::ops::Range<usize>, value: i64| {
        if table.cells[cells.clone()].iter().any(|&cell| cell != value) {
            let mut changed = table.clone();
            changed.cells[cells].fill(value);
            lower.push(changed);
        }
    };
    let least = table.cells.iter().copied().min_by_key(|cell| cell.unsigned_abs()).unwrap_or(0);
    for stretch in stretches(table.cells.len()) {
        fill(stretch, least);
    }
    for (at, &value) in
        table.cells.iter().enumerate().filter(|_| table.cells.len() <= LOWERED_ONE_BY_ONE)
    {
        // To 0, halfway there, a quarter of the way, and so on.
        let mut step = value;
        while step != 0 {
            fill(at..at + 1, value - step);
            step /= 2;
        }
    }
    lower
}
