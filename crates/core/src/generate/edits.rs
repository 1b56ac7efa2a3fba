//! Random changes to an input.

use std::collections::BTreeSet;

use super::paths::neighbours_within;
use super::schedule::Size;
use crate::model::{Dice, Edit, Input, Rules, Slot, TURNS, Table};

/// More edits at once would leave little of the original.
const MOST_EDITS: usize = 4;
/// The longest run of cells that one edit fills: a wall across a typical grid.
const LONGEST_FILL: usize = 50;
/// How far a value is nudged: enough to pass its neighbours in an order, or the reach of a die.
const NUDGE: usize = 6;
/// The share of changes to one cell that are such a nudge.
const NUDGED: f64 = 0.4;
/// The most lines that one edit adds in each direction, so that a small grid stays small.
const MOST_NEW_LINES: usize = 4;
/// The share of edits that go to the other arguments, if there are any.
const TO_OTHERS: f64 = 0.25;
/// Of those, the share that make the argument anew, since a word may have to be spelt on the grid.
const ANEW: f64 = 0.2;
/// Of those, the share of values that are taken from the main argument.
const FROM_MAIN: f64 = 0.25;
/// The share of edits that put the tests in another order, and the share that go to any but the largest.
const TO_TESTS: f64 = 0.15;
/// The share that add a pair of labels: about as many as of any other kind.
const NEXT_LABELS: f64 = 0.06;
/// The share of further changes that go beside the last, since neighbours have their effects together.
const BESIDE_THE_LAST: f64 = 0.6;

/// For `cargo fuzz tmin`: a valid input that is likely to be simpler.
pub fn smaller(rules: &dyn Rules, base: &Input, dice: &mut Dice) -> Option<Input> {
    let mut candidates = rules.simplify(base, base.main().test);
    Size::Between(1..=base.area()).aim(dice);
    candidates.push(rules.generate(dice));
    for _ in 0..2 {
        let Some(slot) = any_slot(base, dice) else { continue };
        let edit = match &base.table(slot).cells[..] {
            [single] => Edit::set(0, single / 2),
            _ => crop(base.table(slot), dice),
        };
        candidates.extend(rules.edit(base, slot, &edit));
    }
    // Those at the end are the likeliest to be smaller by much.
    let last = candidates.len() - 1;
    rules.mended(candidates.swap_remove(last - dice.skewed(0..=last)))
}

/// A valid input that is a few random edits away, unless they have led to none.
pub(crate) fn edited(rules: &dyn Rules, mut input: Input, dice: &mut Dice) -> Option<Input> {
    let mut last_cell = None;
    for _ in 0..dice.skewed(1..=MOST_EDITS) {
        input = with_one_edit(rules, &input, &mut last_cell, dice).unwrap_or(input);
    }
    rules.mended(input)
}

/// The table to edit, which is mostly the main one. None if that has no cell to edit.
fn any_slot(input: &Input, dice: &mut Dice) -> Option<Slot> {
    let (mut slot, tests, arguments) = (input.main(), input.tests().len(), input.tables().len());
    if tests > 1 && dice.chance(TO_TESTS) {
        slot.test = dice.index(tests);
    }
    if input.signature().is_sized_by_numbers() {
        slot.argument = dice.index(arguments);
    } else if arguments > 1 && dice.chance(TO_OTHERS) {
        slot.argument = (slot.argument + dice.pick(1..=arguments - 1)) % arguments;
    }
    (!input.table(slot).cells.is_empty()).then_some(slot)
}

/// The result need not be valid.
fn with_one_edit(
    rules: &dyn Rules,
    input: &Input,
    last_cell: &mut Option<usize>,
    dice: &mut Dice,
) -> Option<Input> {
    if input.tests().len() > 1 && dice.chance(TO_TESTS) {
        let mut tests = input.tests().to_vec();
        dice.shuffle(&mut tests);
        return Some(input.with_tests(tests));
    }
    let slot = any_slot(input, dice)?;
    let depth = input.signature().parameters[slot.argument].depth;
    if depth == 0 {
        rules.edit(input, slot, &change_of_cell(rules, input, slot, 0, dice))
    } else if slot.argument != input.main().argument && dice.chance(ANEW) {
        rules.with_new_argument(input, slot, dice)
    } else if dice.chance(NEXT_LABELS) {
        with_next_labels(rules, input, slot, dice)
    } else {
        let cell = next_cell(input.table(slot), last_cell, dice);
        rules.edit(input, slot, &any_edit(rules, input, slot, cell, dice))
    }
}

/// For where several edits would seldom get past `is_valid`.
pub(crate) fn edited_once(rules: &dyn Rules, input: &Input, dice: &mut Dice) -> Option<Input> {
    rules.mended(with_one_edit(rules, input, &mut None, dice)?)
}

/// A valid input with another value in one cell of one argument.
pub fn one_step_from(rules: &dyn Rules, input: &Input, dice: &mut Dice) -> Option<Input> {
    let slot = any_slot(input, dice)?;
    let cell = dice.index(input.table(slot).cells.len());
    rules.mended(rules.edit(input, slot, &change_of_cell(rules, input, slot, cell, dice))?)
}

/// A valid input with all that `base` has, in a main table at least as tall and as wide as `like`.
pub fn grown(rules: &dyn Rules, base: &Input, like: &Table, dice: &mut Dice) -> Option<Input> {
    let (slot, table) = (base.main(), base.main_table());
    let more = (like.rows.saturating_sub(table.rows), like.cols.saturating_sub(table.cols));
    // A long row that took on the height of a long column would fill the memory.
    if table.cells.is_empty()
        || (table.rows + more.0).saturating_mul(table.cols + more.1) / 2 > like.cells.len()
    {
        return None;
    }
    let edit = if dice.chance(0.5) {
        repeat(table, more, dice)
    } else {
        place(rules, base, slot, more, dice)
    };
    rules.mended(rules.edit(base, slot, &edit)?)
}

/// A cell to change, which is often beside the `last` such cell, and takes its place.
pub(super) fn next_cell(table: &Table, last: &mut Option<usize>, dice: &mut Dice) -> usize {
    let near = last.filter(|&last| last < table.cells.len() && dice.chance(BESIDE_THE_LAST));
    let beside: Vec<_> =
        near.into_iter().flat_map(|it| neighbours_within(table.shape(), it)).collect();
    *last.insert(if beside.is_empty() {
        dice.index(table.cells.len())
    } else {
        dice.one_of(&beside)
    })
}

fn any_edit(rules: &dyn Rules, input: &Input, slot: Slot, cell: usize, dice: &mut Dice) -> Edit {
    let (table, area) = (input.table(slot), input.table(slot).cells.len());
    let (rows, cols) = (dice.skewed(1..=MOST_NEW_LINES), dice.skewed(1..=MOST_NEW_LINES));
    let more = match input.signature().parameters[slot.argument].depth {
        2 => dice.one_of(&[(rows, 0), (0, cols), (rows, rows), (rows, cols)]),
        _ => (0, cols),
    };
    // In twentieths. Half change one cell, which is likeliest to keep what is rare in an input.
    match dice.pick(0..=19) {
        0 | 1 => Edit::Turn(dice.pick(1..=TURNS - 1)),
        2 | 3 => crop(table, dice),
        4 => repeat(table, more, dice),
        5 => place(rules, input, slot, more, dice),
        6..=8 => Edit::Swap(cell, dice.index(area)),
        9 => {
            let end = area.min(cell + dice.skewed(2..=LONGEST_FILL));
            Edit::Fill { cells: cell..end, value: paint(rules, input, slot, cell, dice) }
        }
        _ => change_of_cell(rules, input, slot, cell, dice),
    }
}

fn change_of_cell(
    rules: &dyn Rules,
    input: &Input,
    slot: Slot,
    cell: usize,
    dice: &mut Dice,
) -> Edit {
    if dice.chance(NUDGED) {
        let nudge = dice.skewed(1..=NUDGE) as i64 * dice.one_of(&[-1, 1]);
        return Edit::set(cell, input.table(slot).cells[cell].saturating_add(nudge));
    }
    Edit::set(cell, paint(rules, input, slot, cell, dice))
}

/// Labels often count up in pairs, as the ends of portals do, and one alone is not valid. So two cells
/// get the successors of two values that the table has, and whose successors it lacks.
fn with_next_labels(
    rules: &dyn Rules,
    input: &Input,
    slot: Slot,
    dice: &mut Dice,
) -> Option<Input> {
    let cells = &input.table(slot).cells;
    let values: BTreeSet<i64> = cells.iter().copied().collect();
    let successors = values.iter().filter_map(|value| value.checked_add(1));
    let lacking: Vec<i64> = successors.filter(|next| !values.contains(next)).collect();
    let mut input = input.clone();
    for _ in 0..2 {
        let label = *lacking.get(dice.index(lacking.len().max(1)))?;
        input = rules.edit(&input, slot, &Edit::set(dice.index(cells.len()), label))?;
    }
    Some(input)
}

/// A value to paint a cell with: the blank, one that the input has, or any.
pub(super) fn paint(
    rules: &dyn Rules,
    input: &Input,
    slot: Slot,
    cell: usize,
    dice: &mut Dice,
) -> i64 {
    let (own, main) = (&input.table(slot).cells, &input.main_table().cells);
    match dice.pick(0..=5) {
        _ if slot != input.main() && !main.is_empty() && dice.chance(FROM_MAIN) => {
            dice.one_of(main)
        }
        0 => rules.info().blank,
        1 | 2 if own.len() > 1 => dice.one_of(own),
        _ => rules.any_value(input, slot, cell, dice),
    }
}

fn crop(table: &Table, dice: &mut Dice) -> Edit {
    let (rows, cols) =
        if table.rows == 1 { (0, 1) } else { dice.one_of(&[(1, 0), (0, 1), (1, 1)]) };
    let (row, col) = (dice.index(table.rows), dice.index(table.cols));
    Edit::Crop { rows: row..row + rows, cols: col..col + cols }
}

fn repeat(table: &Table, (more_rows, more_cols): (usize, usize), dice: &mut Dice) -> Edit {
    let (row, col) = (dice.index(table.rows), dice.index(table.cols));
    Edit::Repeat { rows: row..row + more_rows, cols: col..col + more_cols }
}

/// Surrounds a table with one value, or with a scatter of its own.
fn place(
    rules: &dyn Rules,
    input: &Input,
    slot: Slot,
    (more_rows, more_cols): (usize, usize),
    dice: &mut Dice,
) -> Edit {
    let (table, plain, is_plain) =
        (input.table(slot), paint(rules, input, slot, 0, dice), dice.chance(0.5));
    let cell = |_, _| if is_plain { plain } else { dice.one_of(&table.cells) };
    let within = Table::from_fn(table.rows + more_rows, table.cols + more_cols, cell);
    Edit::Place { within, top: dice.pick(0..=more_rows), left: dice.pick(0..=more_cols) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Digits, input};

    #[test]
    fn an_input_grows_to_about_the_size_asked_for_or_not_at_all() {
        let grow = |base, rows, cols| {
            let like = Table::filled(rows, cols, 0);
            let grown =
                Dice::seeded(1, 1, |dice| grown(&Digits::default(), &input(base), &like, dice));
            grown.map(|it| (it.grid().rows(), it.grid().cols()))
        };
        assert_eq!(grow("[[1,2],[3,4]]", 1, 30), Some((2, 30)));
        assert_eq!(grow("[[1],[2],[3]]", 1, 30), None);
    }
}
