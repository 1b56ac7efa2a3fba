//! What may become of an answer when the grid is turned.
//!
//! Nothing says whether `[[0,1],[1,1]]` is a grid, two points or just numbers. So that no right
//! solution is blamed, an answer may stay as it is, turn as a grid, or turn as points.

use serde_json::{Value, json};

use super::answers::{Leeway, with_each_part, word};
use super::symmetry::sources;
use crate::model::{Answer, Symmetry};

/// `shape` is that of the grid before it was turned.
pub(super) fn agree(
    leeway: Leeway,
    shape: (usize, usize),
    symmetry: Symmetry,
    [before, after]: [&Answer; 2],
) -> bool {
    if leeway.accepts(after, before) {
        return true;
    }
    // Contest programs count rows and columns from 0 or from 1.
    let origins = if matches!(before, Answer::Printed(_)) { 0..=1 } else { 0..=0 };
    readings(before).into_iter().zip(readings(after)).any(|(parts, other_parts)| {
        let mut allowed = vec![with_grids_turned(&parts, symmetry)];
        allowed.extend(origins.clone().map(|it| with_points_turned(&parts, shape, symmetry, it)));
        allowed.push(parts);
        allowed.iter().any(|due| leeway.accepts_parts(before, &other_parts, due))
    })
}

/// A printed line may be a row of words, or of characters.
fn readings(answer: &Answer) -> Vec<Value> {
    let Answer::Printed(text) = answer else { return vec![answer.parts()] };
    let lines = text.trim().lines().map(str::trim);
    let words = |line: &str| Value::from_iter(line.split_whitespace().map(word));
    vec![lines.clone().map(words).collect(), lines.collect()]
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
    let (cells, sources) = (rows.concat(), sources((rows.len(), rows[0].len()), symmetry));
    let turned_row = |sources: &[i32]| {
        let row = sources.iter().map(|&source| &cells[source as usize]);
        match value[0].is_string() {
            true => Value::String(row.filter_map(Value::as_str).collect()),
            false => row.cloned().collect(),
        }
    };
    sources.each_row().map(turned_row).collect()
}

/// A point is a row and a column, which count from `origin`.
fn with_points_turned(value: &Value, shape: (usize, usize), by: Symmetry, origin: u64) -> Value {
    let line = |at: usize, count: usize| {
        value[at].as_u64()?.checked_sub(origin).filter(|&line| line < count as u64)
    };
    match (value.as_array().map(Vec::len), line(0, shape.0), line(1, shape.1)) {
        (Some(2), Some(row), Some(col)) => {
            let (row, col) = by.moved((row as usize, col as usize), shape);
            json!([row as u64 + origin, col as u64 + origin])
        }
        _ => with_each_part(value, |part| with_points_turned(part, shape, by, origin)),
    }
}
