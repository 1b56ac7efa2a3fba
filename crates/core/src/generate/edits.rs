//! Random changes to an input.

use std::collections::BTreeSet;

use super::paths::neighbours_within;
use super::schedule::Size;
use crate::model::{Dice, Edit, Input, Slot, Spec, TURNS, Table};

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
/// The share of repeats that magnify. They turn no thin wall into a maze of more turns, so they are few.
const MAGNIFIED: f64 = 0.2;
/// The share of edits that go to the other arguments, if there are any.
const TO_OTHERS: f64 = 0.25;
/// Of those, the share that make the argument anew, since a word may have to be spelt on the grid.
const ANEW: f64 = 0.2;
/// The share of edits that put the tests in another order, and the share that go to any but the largest.
const TO_TESTS: f64 = 0.15;
/// The share that add a pair of labels: about as many as of any other kind.
const NEXT_LABELS: f64 = 0.06;
/// The share of further changes that go beside the last, since neighbours have their effects together.
const BESIDE_THE_LAST: f64 = 0.6;

/// For `cargo fuzz tmin`: a valid input that is likely to be simpler.
pub fn smaller(spec: &Spec, base: &Input, dice: &mut Dice) -> Option<Input> {
    let mut candidates = spec.inputs.simplify(base, base.main().test);
    Size::Between(1..=base.area()).aim(dice);
    candidates.push(spec.inputs.generate(dice));
    for _ in 0..2 {
        let Some(editor) = Editor::of_any(spec, base, dice) else { continue };
        candidates.extend(match editor.table.cells[..] {
            [single] => editor.apply(Edit::set(0, single / 2)),
            _ => editor.apply(editor.crop(dice)),
        });
    }
    // Those at the end are the likeliest to be smaller by much.
    let last = candidates.len() - 1;
    spec.inputs.mended(candidates.swap_remove(last - dice.skewed(0..=last)))
}

/// A valid input that is a few random edits away, unless they have led to none.
pub(crate) fn edited(spec: &Spec, mut input: Input, dice: &mut Dice) -> Option<Input> {
    let mut last_cell = None;
    for _ in 0..dice.skewed(1..=MOST_EDITS) {
        let editor = Editor::of_any(spec, &input, dice);
        input = editor.and_then(|it| it.with_any_edit(&mut last_cell, dice)).unwrap_or(input);
    }
    spec.inputs.mended(input)
}

/// For where several edits would seldom get past `is_valid`.
pub(crate) fn edited_once(spec: &Spec, input: &Input, dice: &mut Dice) -> Option<Input> {
    spec.inputs.mended(Editor::of_any(spec, input, dice)?.with_any_edit(&mut None, dice)?)
}

/// A valid input with another value in one cell of one argument.
pub fn one_step_from(spec: &Spec, input: &Input, dice: &mut Dice) -> Option<Input> {
    let editor = Editor::of_any(spec, input, dice)?;
    spec.inputs.mended(editor.apply(editor.change(dice.index(editor.table.cells.len()), dice))?)
}

/// A valid input with all that `base` has, in a main table at least as tall and as wide as `like`.
pub fn grown(spec: &Spec, base: &Input, like: &Table, dice: &mut Dice) -> Option<Input> {
    let editor = Editor::new(spec, base, base.main())?;
    let (rows, cols) = editor.table.shape();
    let more = (like.rows.saturating_sub(rows), like.cols.saturating_sub(cols));
    // A long row that took on the height of a long column would fill the memory.
    if (rows + more.0).saturating_mul(cols + more.1) / 2 > like.cells.len() {
        return None;
    }
    let edit = if dice.chance(0.5) { editor.repeat(more, dice) } else { editor.place(more, dice) };
    spec.inputs.mended(editor.apply(edit)?)
}

/// The lines of a side, with `more` of them. Either one stretch of lines comes again and again, which
/// lengthens a field or a maze, or all are spread evenly, which magnifies a picture.
fn repeated(length: usize, more: usize, dice: &mut Dice) -> Vec<usize> {
    if dice.chance(MAGNIFIED) {
        return (0..length + more).map(|line| line * length / (length + more)).collect();
    }
    let period = dice.skewed(1..=length.min(more.max(1)));
    let start = dice.pick(0..=length - period);
    let again = (start..start + period).cycle().take(more);
    (0..start).chain(again).chain(start..length).collect()
}

/// Draws random edits for one table of an input.
pub(super) struct Editor<'a> {
    spec: &'a Spec,
    input: &'a Input,
    slot: Slot,
    pub table: &'a Table,
}

impl<'a> Editor<'a> {
    /// None if the table has no cell to edit.
    pub fn new(spec: &'a Spec, input: &'a Input, slot: Slot) -> Option<Self> {
        let table = input.table(slot);
        (!table.cells.is_empty()).then_some(Self { spec, input, slot, table })
    }

    /// For any table, but mostly for the main one.
    pub fn of_any(spec: &'a Spec, input: &'a Input, dice: &mut Dice) -> Option<Self> {
        let (mut slot, arguments) = (input.main(), input.tables().len());
        if input.tests().len() > 1 && dice.chance(TO_TESTS) {
            slot.test = dice.index(input.tests().len());
        }
        if input.signature().is_sized_by_numbers() {
            slot.argument = dice.index(arguments);
        } else if arguments > 1 && dice.chance(TO_OTHERS) {
            slot.argument = (slot.argument + dice.pick(1..=arguments - 1)) % arguments;
        }
        Self::new(spec, input, slot)
    }

    /// 0 for a single value, 1 for a list and 2 for a grid.
    pub fn depth(&self) -> usize {
        self.input.signature().parameters[self.slot.argument].depth
    }

    /// The result need not be valid.
    pub fn apply(&self, edit: Edit) -> Option<Input> {
        self.spec.inputs.edit(self.input, self.slot, &edit)
    }

    pub fn with_any_edit(&self, last_cell: &mut Option<usize>, dice: &mut Dice) -> Option<Input> {
        let Self { input, slot, table, .. } = *self;
        let depth = self.depth();
        if input.tests().len() > 1 && dice.chance(TO_TESTS) {
            let mut tests = input.tests().to_vec();
            dice.shuffle(&mut tests);
            return Some(input.with_tests(tests));
        } else if depth == 0 {
            return self.apply(self.change(0, dice));
        } else if slot.argument != input.main().argument && dice.chance(ANEW) {
            return self.spec.inputs.with_new_argument(input, slot, dice);
        } else if dice.chance(NEXT_LABELS) {
            return self.with_next_labels(dice);
        }
        let cell = self.next_cell(last_cell, dice);
        let (rows, cols) = (dice.skewed(1..=MOST_NEW_LINES), dice.skewed(1..=MOST_NEW_LINES));
        let ways = [(0, cols), (rows, 0), (rows, rows), (rows, cols)];
        let more = if depth == 2 { dice.one_of(&ways) } else { ways[0] };
        // In twentieths. Half change one cell, which is likeliest to keep what is rare in an input.
        self.apply(match dice.pick(0..=19) {
            0 | 1 => Edit::Turn(dice.pick(1..=TURNS - 1)),
            2 | 3 => self.crop(dice),
            4 => self.repeat(more, dice),
            5 => self.place(more, dice),
            6..=8 => Edit::Swap(cell, dice.index(table.cells.len())),
            9 => {
                let end = table.cells.len().min(cell + dice.skewed(2..=LONGEST_FILL));
                Edit::Fill { cells: cell..end, value: self.paint(cell, dice) }
            }
            _ => self.change(cell, dice),
        })
    }

    /// A cell to change, which is often beside the `last` such cell, and takes its place.
    pub fn next_cell(&self, last: &mut Option<usize>, dice: &mut Dice) -> usize {
        let (shape, area) = (self.table.shape(), self.table.cells.len());
        let near = last.filter(|&last| last < area && dice.chance(BESIDE_THE_LAST));
        let beside = Vec::from_iter(near.into_iter().flat_map(|it| neighbours_within(shape, it)));
        *last.insert(if beside.is_empty() { dice.index(area) } else { dice.one_of(&beside) })
    }

    fn change(&self, cell: usize, dice: &mut Dice) -> Edit {
        if dice.chance(NUDGED) {
            let nudge = dice.skewed(1..=NUDGE) as i64 * dice.one_of(&[-1, 1]);
            return Edit::set(cell, self.table.cells[cell].saturating_add(nudge));
        }
        Edit::set(cell, self.paint(cell, dice))
    }

    /// Labels often count up in pairs, as the ends of portals do, and one alone is not valid. So two cells
    /// get the successors of two values that the table has, and whose successors it lacks.
    fn with_next_labels(&self, dice: &mut Dice) -> Option<Input> {
        let values: BTreeSet<i64> = self.table.cells.iter().copied().collect();
        let successors = values.iter().filter_map(|value| value.checked_add(1));
        let lacking: Vec<i64> = successors.filter(|next| !values.contains(next)).collect();
        let mut input = self.input.clone();
        for _ in 0..2 {
            let label = *lacking.get(dice.index(lacking.len().max(1)))?;
            let edit = Edit::set(dice.index(self.table.cells.len()), label);
            input = self.spec.inputs.edit(&input, self.slot, &edit)?;
        }
        Some(input)
    }

    /// A value to paint a cell with: the blank, one that the input has, or any.
    pub fn paint(&self, cell: usize, dice: &mut Dice) -> i64 {
        let main = &self.input.main_table().cells;
        match dice.pick(0..=5) {
            0 => self.spec.rules.blank,
            1 if !main.is_empty() => dice.one_of(main),
            2 if self.table.cells.len() > 1 => dice.one_of(&self.table.cells),
            _ => self.spec.inputs.any_value(self.input, self.slot, cell, dice),
        }
    }

    fn crop(&self, dice: &mut Dice) -> Edit {
        let ways = [(0, 1), (1, 0), (1, 1)];
        let (rows, cols) = if self.table.rows > 1 { dice.one_of(&ways) } else { ways[0] };
        let (row, col) = (dice.index(self.table.rows), dice.index(self.table.cols));
        Edit::Crop { rows: row..row + rows, cols: col..col + cols }
    }

    /// Adds so many more lines, by repeating some.
    pub fn repeat(&self, (rows, cols): (usize, usize), dice: &mut Dice) -> Edit {
        Edit::Select {
            rows: repeated(self.table.rows, rows, dice),
            cols: repeated(self.table.cols, cols, dice),
        }
    }

    /// Surrounds the table with so many more lines: of one value, or of a scatter of its own.
    pub fn place(&self, (rows, cols): (usize, usize), dice: &mut Dice) -> Edit {
        let (plain, is_plain) = (self.paint(0, dice), dice.chance(0.5));
        let cell = |_, _| if is_plain { plain } else { dice.one_of(&self.table.cells) };
        let within = Table::from_fn(self.table.rows + rows, self.table.cols + cols, cell);
        Edit::Place { within, top: dice.pick(0..=rows), left: dice.pick(0..=cols) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{digits, input};

    #[test]
    fn an_input_grows_to_about_the_size_asked_for_or_not_at_all() {
        let grow = |base, rows, cols| {
            let like = Table::filled(rows, cols, 0);
            let grown = Dice::seeded(1, 1, |dice| grown(&digits(), &input(base), &like, dice));
            grown.map(|it| (it.grid().rows(), it.grid().cols()))
        };
        assert_eq!(grow("[[1,2],[3,4]]", 1, 30), Some((2, 30)));
        assert_eq!(grow("[[1],[2],[3]]", 1, 30), None);
    }
}
