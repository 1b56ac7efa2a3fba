//! What must become of an answer when the grid is turned.
//!
//! Nothing shows whether `[[0,1],[1,1]]` is a grid, two points or just numbers. So an answer must stay
//! as it is, unless a rule says how it moves.

use serde_json::{Value, json};

use super::answers::{Leeway, ONLY_ROUNDING, ONLY_THE_ORDER, has_fraction, with_each_part};
use crate::described::rule::syntax::Motion;
use crate::model::{Answer, Edit, Symmetry, Table};

/// Each way to move, with the rule that asks for it.
const MOTIONS: [(Motion, &str); 3] = [
    (Motion::AsGrid, "answer is a grid"),
    (Motion::AsPoints { origin: 0 }, "answer is a list of points"),
    (Motion::AsPoints { origin: 1 }, "answer is a list of points counted from 1"),
];

/// None if the answers agree, or else what the report should add. `shape` is the grid's before
/// it was turned.
pub(crate) fn disagreement(
    leeway: Leeway,
    shape: (usize, usize),
    symmetry: Symmetry,
    answers: [&Answer; 2],
) -> Option<String> {
    let agree = |leeway| agree(leeway, shape, symmetry, answers);
    if agree(leeway) {
        return None;
    }
    for (motion, rule) in MOTIONS.into_iter().filter(|_| leeway.motion.is_none()) {
        if agree(Leeway { motion: Some(motion), ..leeway }) {
            return Some(format!("if it should move along with the grid, add the rule `{rule}`"));
        }
    }
    if agree(Leeway { any_order: true, ..leeway }) {
        return Some(ONLY_THE_ORDER.into());
    }
    if has_fraction(answers[0], answers[1]) && agree(leeway.rounded()) {
        return Some(ONLY_ROUNDING.into());
    }
    let is_grid = leeway.motion == Some(Motion::AsGrid);
    let difference = is_grid.then(|| first_difference(leeway, shape, symmetry, answers));
    Some(difference.flatten().unwrap_or_default())
}

/// For answers that have the shape of their grids.
fn first_difference(
    leeway: Leeway,
    shape: (usize, usize),
    by: Symmetry,
    answers: [&Answer; 2],
) -> Option<String> {
    let [before, after] = answers.map(Answer::parts);
    if (before.as_array()?.len(), before[0].as_array()?.len()) != shape {
        return None;
    }
    for (row, col) in (0..shape.0).flat_map(|row| (0..shape.1).map(move |col| (row, col))) {
        let (new_row, new_col) = by.moved((row as i64, col as i64), shape);
        let (due, found) = (&before[row][col], after.get(new_row as usize)?.get(new_col as usize)?);
        if !leeway.accepts_parts(answers[0], found, due) {
            return Some(format!(
                "({row},{col}) has {due}, but moves to ({new_row},{new_col}), which has {found}"
            ));
        }
    }
    None
}

fn agree(
    leeway: Leeway,
    shape: (usize, usize),
    symmetry: Symmetry,
    [before, after]: [&Answer; 2],
) -> bool {
    let Some(motion) = leeway.motion else { return leeway.accepts(after, before) };
    readings(leeway, before).iter().zip(readings(leeway, after)).any(|(parts, found)| {
        let due = match motion {
            Motion::AsGrid => with_grids_turned(parts, symmetry),
            Motion::AsPoints { origin } => with_points_turned(parts, shape, symmetry, origin),
        };
        leeway.accepts_parts(before, &found, &due)
    })
}

/// A printed line is a row of words. A grid's may be one of characters, or a `YES` or a count above it.
fn readings(leeway: Leeway, answer: &Answer) -> Vec<Value> {
    let Answer::Printed(text) = answer else { return vec![answer.parts()] };
    let lines: Vec<&str> = text.trim().lines().map(str::trim).collect();
    let words = |line: &&str| leeway.words(line);
    let mut found = vec![lines.iter().map(words).collect()];
    if let (Some(Motion::AsGrid), [first, rest @ ..]) = (leeway.motion, &lines[..]) {
        found.push(json!(lines));
        found.push(json!({ "first": first, "rest": Value::from_iter(rest.iter().map(words)) }));
        found.push(json!({ "first": first, "rest": rest }));
    }
    found
}

fn with_grids_turned(value: &Value, symmetry: Symmetry) -> Value {
    let cells_of = |row: &Value| match row {
        Value::String(text) => Some(text.chars().map(|it| json!(it)).collect()),
        row => row.as_array().cloned(),
    };
    let rows = value.as_array().and_then(|rows| rows.iter().map(cells_of).collect());
    let is_grid = |rows: &Vec<Vec<Value>>| {
        !rows.is_empty() && rows.iter().all(|row| !row.is_empty() && row.len() == rows[0].len())
    };
    let Some(rows) = rows.filter(is_grid) else {
        return with_each_part(value, |part| with_grids_turned(part, symmetry));
    };
    let sources = Edit::Turn(symmetry.turn).apply(&Table::numbered((rows.len(), rows[0].len())));
    let cells = rows.concat();
    let turned_row = |sources: &[i64]| {
        let row = sources.iter().map(|&source| &cells[source as usize]);
        match value[0].is_string() {
            true => Value::String(row.filter_map(Value::as_str).collect()),
            false => row.cloned().collect(),
        }
    };
    sources.cells.chunks(sources.cols).map(turned_row).collect()
}

/// A point is a row and a column, which count from `origin` and may lie outside the grid. One more
/// value may follow them.
fn with_points_turned(value: &Value, shape: (usize, usize), by: Symmetry, origin: i64) -> Value {
    let line = |at: usize| Some(i64::from(i32::try_from(value[at].as_i64()?).ok()?) - origin);
    let (Some(2..=3), Some(row), Some(col)) = (value.as_array().map(Vec::len), line(0), line(1))
    else {
        return with_each_part(value, |part| with_points_turned(part, shape, by, origin));
    };
    // This is how statements write that there is no such point.
    if [&value[0], &value[1]] == [-1, -1] {
        return value.clone();
    }
    let ((row, col), mut point) = (by.moved((row, col), shape), value.clone());
    (point[0], point[1]) = (json!(row + origin), json!(col + origin));
    point
}
