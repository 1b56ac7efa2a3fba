//! Edits that make more of what an input has already, for climbing.

use super::edits::Editor;
use crate::model::{Dice, Edit, Input, Spec, Table};

/// The share of rectangles that reach from one edge to the other, along each side.
const WHOLE_SIDE: f64 = 0.25;
/// The share of steps with a second edit, since some gains need two changes at once.
const TWO_EDITS: f64 = 0.3;

/// A valid input one step away, unless the step has led to none.
pub(crate) fn step_from(spec: &Spec, base: &Input, dice: &mut Dice) -> Option<Input> {
    let (mut input, mut last_cell) = (base.clone(), None);
    for _ in 0..1 + usize::from(dice.chance(TWO_EDITS)) {
        let editor = Editor::of_any(spec, &input, dice)?;
        // In tenths. Half are the usual edits, which change little and so find the last few gains.
        input = match dice.pick(0..=9) {
            _ if editor.depth() == 0 => editor.with_any_edit(&mut last_cell, dice),
            0 | 1 => editor.apply(fill(&editor, dice)),
            2 | 3 => editor.apply(tile(editor.table, dice)),
            4 => enlarged(spec, &editor, dice),
            _ => editor.with_any_edit(&mut last_cell, dice),
        }?;
    }
    // A `Problem` with no description may leave it to its generator to keep grids small.
    let most =
        if spec.rules.largest_area == usize::MAX { base.size() } else { spec.rules.largest_area };
    spec.inputs.mended(input).filter(|it| it.size() <= most)
}

/// The start and the length of a stretch of a side.
fn stretch(side: usize, dice: &mut Dice) -> (usize, usize) {
    let length = if dice.chance(WHOLE_SIDE) { side } else { dice.skewed(1..=side) };
    (dice.pick(0..=side - length), length)
}

/// Fills a rectangle or a line with one value.
fn fill(editor: &Editor, dice: &mut Dice) -> Edit {
    let Table { rows, cols, .. } = *editor.table;
    let ((top, height), (left, width)) = (stretch(rows, dice), stretch(cols, dice));
    let patch = Table::filled(height, width, editor.paint(top * cols + left, dice));
    Edit::Cover { patch, top, left }
}

/// Covers a rectangle with copies of a patch, in step with where that lies.
fn tile(table: &Table, dice: &mut Dice) -> Edit {
    let [(top, rows), (left, cols)] = [table.rows, table.cols].map(|side| {
        let ((start, length), (first, period)) = (stretch(side, dice), stretch(side, dice));
        let source = |line: usize| first + (line + period - first % period) % period;
        (start, (start..start + length).map(source).collect())
    });
    Edit::Cover { patch: Edit::Select { rows, cols }.apply(table), top, left }
}

/// Up to twice as long or as wide or both. Where the rules allow less, the gain is halved until they do.
fn enlarged(spec: &Spec, editor: &Editor, dice: &mut Dice) -> Option<Input> {
    let [rows, cols] = [editor.table.rows, editor.table.cols].map(|side| dice.skewed(1..=side));
    let ways = [(0, cols), (rows, 0), (rows.min(cols), rows.min(cols)), (rows, cols)];
    let mut more = if editor.depth() == 2 { dice.one_of(&ways) } else { ways[0] };
    while more != (0, 0) {
        let edit =
            if dice.chance(0.5) { editor.repeat(more, dice) } else { editor.place(more, dice) };
        if let Some(input) = editor.apply(edit).and_then(|it| spec.inputs.mended(it)) {
            return Some(input);
        }
        more = (more.0 / 2, more.1 / 2);
    }
    None
}
