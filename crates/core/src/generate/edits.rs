//! Random changes to an input.

use std::collections::BTreeSet;

use super::paths::neighbours;
use super::schedule::Size;
use crate::model::{Dice, Edit, Grid, Input, Rules, TURNS};

/// More edits at once would leave little of the original.
const MOST_EDITS: usize = 4;
/// The longest run of cells that one edit fills: a wall across a typical grid.
const LONGEST_FILL: usize = 50;
/// How far a value is nudged: enough to pass its neighbours in an order, or the reach of a die.
const NUDGE: usize = 6;
/// The most lines that one edit adds in each direction, so that a small grid stays small.
const MOST_NEW_LINES: usize = 4;
/// The share of edits that go to the other arguments, if there are any.
const TO_OTHERS: f64 = 0.25;
/// The share that put the tests in another order, and so another in focus.
const TO_TESTS: f64 = 0.15;
/// The share that add a pair of labels: about as many as of any other kind.
const NEXT_LABELS: f64 = 0.06;
/// The share of further changes that go beside the last, since neighbours have their effects together.
const BESIDE_THE_LAST: f64 = 0.6;

/// For `cargo fuzz tmin`: a valid input that is likely to be simpler.
pub fn smaller(rules: &dyn Rules, base: &Input, dice: &mut Dice) -> Option<Input> {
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
    let mut focus = None;
    for _ in 0..dice.skewed(1..=MOST_EDITS) {
        input = with_one_edit(rules, &input, &mut focus, dice).unwrap_or(input);
    }
    rules.mended(input)
}

/// The result need not be valid.
fn with_one_edit(
    rules: &dyn Rules,
    input: &Input,
    focus: &mut Option<usize>,
    dice: &mut Dice,
) -> Option<Input> {
    if input.tests().len() > 1 && dice.chance(TO_TESTS) {
        let mut tests = input.tests().to_vec();
        dice.shuffle(&mut tests);
        Some(Input::of_tests(tests))
    } else if !input.others().is_empty() && dice.chance(TO_OTHERS) {
        rules.edit_others(input, dice)
    } else if dice.chance(NEXT_LABELS) {
        with_next_labels(rules, input, dice)
    } else {
        let cell = next_cell(input.grid(), focus, dice);
        rules.edit(input, &any_edit(rules, input, cell, dice))
    }
}

/// For where several edits would seldom get past `is_valid`.
pub(crate) fn edited_once(rules: &dyn Rules, input: &Input, dice: &mut Dice) -> Option<Input> {
    rules.mended(with_one_edit(rules, input, &mut None, dice)?)
}

/// A valid input with another value in one cell, or one change to another argument.
pub fn one_step_from(rules: &dyn Rules, input: &Input, dice: &mut Dice) -> Option<Input> {
    if !input.others().is_empty() && dice.chance(TO_OTHERS) {
        return rules.edit_others(input, dice);
    }
    let edit = Edit::set(dice.index(input.area()), paint(rules, input, dice));
    rules.mended(rules.edit(input, &edit)?)
}

/// A valid input with all that `base` has, on a grid at least as tall and as wide as `like`.
pub fn grown(rules: &dyn Rules, base: &Input, like: &Grid, dice: &mut Dice) -> Option<Input> {
    let grid = base.grid();
    let more = (like.rows().saturating_sub(grid.rows()), like.cols().saturating_sub(grid.cols()));
    // A long row that took on the height of a long column would fill the memory.
    if (grid.rows() + more.0).saturating_mul(grid.cols() + more.1) / 2 > like.area() {
        return None;
    }
    let edit =
        if dice.chance(0.5) { repeat(grid, more, dice) } else { place(rules, base, more, dice) };
    rules.mended(rules.edit(base, &edit)?)
}

/// A cell to change. It becomes the `focus`, which is the last such cell.
pub(super) fn next_cell(grid: &Grid, focus: &mut Option<usize>, dice: &mut Dice) -> usize {
    let last = focus.filter(|&last| last < grid.area() && dice.chance(BESIDE_THE_LAST));
    let beside: Vec<_> = last.into_iter().flat_map(|last| neighbours(grid, last)).collect();
    *focus.insert(if beside.is_empty() { dice.index(grid.area()) } else { dice.one_of(&beside) })
}

fn any_edit(rules: &dyn Rules, input: &Input, cell: usize, dice: &mut Dice) -> Edit {
    let grid = input.grid();
    let other = dice.index(grid.area());
    let (rows, cols) = (dice.skewed(1..=MOST_NEW_LINES), dice.skewed(1..=MOST_NEW_LINES));
    let more = dice.one_of(&[(rows, 0), (0, cols), (rows, rows), (rows, cols)]);
    // In twentieths. Half change one cell, which is likeliest to keep what is rare in an input.
    match dice.pick(0..=19) {
        0 | 1 => Edit::Turn(dice.pick(1..=TURNS - 1)),
        2 | 3 => crop(grid, dice),
        4 => repeat(grid, more, dice),
        5 => place(rules, input, more, dice),
        6..=8 => Edit::Swap(cell, other),
        9 => {
            let end = grid.area().min(cell + dice.skewed(2..=LONGEST_FILL));
            Edit::Fill { cells: cell..end, value: paint(rules, input, dice) }
        }
        10..=13 => {
            let nudge = dice.skewed(1..=NUDGE) as i32 * dice.one_of(&[-1, 1]);
            Edit::set(cell, grid.cells()[cell].saturating_add(nudge))
        }
        _ => Edit::set(cell, paint(rules, input, dice)),
    }
}

/// Labels often count up in pairs, as the ends of portals do, and one alone is not valid. So two cells
/// get the successors of two values that the grid has, and whose successors it lacks.
fn with_next_labels(rules: &dyn Rules, input: &Input, dice: &mut Dice) -> Option<Input> {
    let values: BTreeSet<i32> = input.grid().cells().iter().copied().collect();
    let successors = values.iter().filter_map(|value| value.checked_add(1));
    let lacking: Vec<i32> = successors.filter(|next| !values.contains(next)).collect();
    let mut input = input.clone();
    for _ in 0..2 {
        let label = *lacking.get(dice.index(lacking.len().max(1)))?;
        input = rules.edit(&input, &Edit::set(dice.index(input.area()), label))?;
    }
    Some(input)
}

/// A value to paint with: the blank, one that the grid has, or any.
pub(super) fn paint(rules: &dyn Rules, input: &Input, dice: &mut Dice) -> i32 {
    match dice.pick(0..=5) {
        0 => rules.info().blank,
        1 | 2 => dice.one_of(input.grid().cells()),
        _ => rules.any_value(input, dice),
    }
}

fn crop(grid: &Grid, dice: &mut Dice) -> Edit {
    let (rows, cols) = dice.one_of(&[(1, 0), (0, 1), (1, 1)]);
    let (row, col) = (dice.index(grid.rows()), dice.index(grid.cols()));
    Edit::Crop { rows: row..row + rows, cols: col..col + cols }
}

fn repeat(grid: &Grid, (more_rows, more_cols): (usize, usize), dice: &mut Dice) -> Edit {
    let (row, col) = (dice.index(grid.rows()), dice.index(grid.cols()));
    Edit::Repeat { rows: row..row + more_rows, cols: col..col + more_cols }
}

/// Surrounds the grid with one value, or with a scatter of its own.
fn place(
    rules: &dyn Rules,
    input: &Input,
    (more_rows, more_cols): (usize, usize),
    dice: &mut Dice,
) -> Edit {
    let (grid, plain, is_plain) = (input.grid(), paint(rules, input, dice), dice.chance(0.5));
    let cell = |_, _| if is_plain { plain } else { dice.one_of(grid.cells()) };
    let within = Grid::from_fn(grid.rows() + more_rows, grid.cols() + more_cols, cell);
    Edit::Place { within, top: dice.pick(0..=more_rows), left: dice.pick(0..=more_cols) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Digits, input};

    #[test]
    fn an_input_grows_to_about_the_size_asked_for_or_not_at_all() {
        let grow = |base, rows, cols| {
            let like = Grid::filled(rows, cols, 0);
            let grown =
                Dice::seeded(1, 1, |dice| grown(&Digits::default(), &input(base), &like, dice));
            grown.map(|it| (it.grid().rows(), it.grid().cols()))
        };
        assert_eq!(grow("[[1,2],[3,4]]", 1, 30), Some((2, 30)));
        assert_eq!(grow("[[1],[2],[3]]", 1, 30), None);
    }
}
