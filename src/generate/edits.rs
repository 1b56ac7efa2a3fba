//! Random changes to an input.

use super::schedule::Size;
use crate::model::{Dice, Edit, Grid, Input, Rules};

/// More edits at once would leave little of the original.
const MOST_EDITS: usize = 4;
/// The longest run of cells that one edit fills: a wall across a typical grid.
const LONGEST_FILL: usize = 50;
/// How far a value is nudged: enough to pass its neighbours in an order, or the reach of a die.
const NUDGE: i32 = 6;

/// For `cargo fuzz tmin`: a valid input that is likely to be simpler.
pub(crate) fn smaller(rules: &dyn Rules, base: &Input, dice: &mut Dice) -> Option<Input> {
    let mut candidates = rules.simplify(base);
    Size::Between(1..=base.area()).aim(dice);
    candidates.push(rules.generate(dice));
    for _ in 0..2 {
        candidates.extend(rules.edit(base, &crop(base.grid(), dice)));
    }
    // Those at the end are the likeliest to be smaller by much.
    let last = candidates.len() - 1;
    rules.mended(candidates.swap_remove(last - dice.skewed(0..=last)))
}

/// A valid input that is a few random edits away, unless they have led to none.
pub(crate) fn edited(rules: &dyn Rules, mut input: Input, dice: &mut Dice) -> Option<Input> {
    for _ in 0..dice.skewed(1..=MOST_EDITS) {
        let edit = any_edit(input.grid(), rules.info().blank, dice);
        input = rules.edit(&input, &edit).unwrap_or(input);
    }
    rules.mended(input)
}

fn any_edit(grid: &Grid, blank: i32, dice: &mut Dice) -> Edit {
    let (cell, other) = (dice.index(grid.area()), dice.index(grid.area()));
    let nearby = grid.cells()[cell].saturating_add(dice.value(-NUDGE..=NUDGE));
    let any = dice.value(0..=grid.area() as i32);
    let value = dice.one_of(&[blank, 0, grid.cells()[other], nearby, any, any]);
    match dice.pick(0..=11) {
        0 => Edit::Transpose,
        1 => Edit::Mirror,
        2 => crop(grid, dice),
        3 => {
            let (row, col) = row_or_column_or_both(grid, dice);
            Edit::Double { row, col }
        }
        4 | 5 => Edit::Swap(cell, other),
        6 | 7 => {
            let end = grid.area().min(cell + dice.skewed(2..=LONGEST_FILL));
            Edit::Fill { cells: cell..end, value }
        }
        _ => Edit::set(cell, value),
    }
}

fn crop(grid: &Grid, dice: &mut Dice) -> Edit {
    let only = |line: Option<usize>| line.map_or(0..0, |line| line..line + 1);
    let (row, col) = row_or_column_or_both(grid, dice);
    Edit::Crop { rows: only(row), cols: only(col) }
}

fn row_or_column_or_both(grid: &Grid, dice: &mut Dice) -> (Option<usize>, Option<usize>) {
    let (row, col) = (Some(dice.index(grid.rows())), Some(dice.index(grid.cols())));
    dice.one_of(&[(row, None), (None, col), (row, col)])
}
