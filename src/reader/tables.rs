//! The lines of a table that are no rows: rules, comments, titles, and the numbering of its lines.

use super::ReadError;
use super::fields::fields;
use super::lines::Line;
use super::rows::Row;

/// Counting up this far from 0 is unlikely to be chance.
const FEWEST_NUMBERED_ROWS: usize = 3;

/// The text that stands above a row.
pub(super) struct Title {
    pub line: usize,
    pub is_comment: bool,
    /// How many columns it would name, and where its first name starts.
    pub names: usize,
    start: usize,
}

impl Title {
    pub fn of(line: &Line) -> Self {
        let mut names = fields(line);
        names.retain(|name| !name.is_empty());
        let (is_comment, start) = (is_comment(line), names.first().map_or(0, |name| name.start));
        Self {
            line: line.number,
            is_comment,
            names: if is_comment { 0 } else { names.len() },
            start,
        }
    }
}

/// With digits and no word, or as in `# # #`, it could be a row with a slip in it.
pub(super) fn is_comment(line: &Line) -> bool {
    let text = line.text();
    let has_word = line.chars.windows(2).any(|two| two.iter().all(|it| it.is_alphabetic()));
    let is_closed = text.starts_with("/*") && text.ends_with("*/");
    (text.starts_with('#') || text.starts_with("//") || is_closed)
        && (has_word || !text.contains(|mark: char| mark.is_ascii_digit()) && !text.ends_with(" #"))
}

/// As in `+---+---+` or `|---|--:|`, and unlike `| - | - |`.
pub(super) fn is_rule(line: &Line) -> bool {
    let text = line.text();
    text.chars().all(|mark| "+-=|: ".contains(mark))
        && text.contains(['+', '|'])
        && (text.contains("--") || text.contains(['-', '=']) && !text.contains(' '))
}

pub(super) fn is_ellipsis(line: &Line) -> bool {
    let text = line.text().replace([' ', '\t', '|', ',', ';'], "");
    text.starts_with("..") || text.starts_with(['…', '⋮', '⋯'])
}

/// Numbers that label the rows or the columns would pass for cells.
pub(super) fn refuse_numbering(rows: &[Row]) -> Result<(), ReadError> {
    let first = &rows[0];
    let counts = |cells: &[i32]| (0..).zip(cells).all(|(number, &cell)| cell == number);
    if let [_, second, ..] = rows
        && first.rule_below.is_some()
        && first.rule_below != second.rule_below
        && counts(&first.cells)
    {
        return Err(ReadError(format!(
            "line {}: this can be the numbers of the columns, or a row; remove it, or the rule below it",
            first.line
        )));
    }
    let Some(title) = &first.title else { return Ok(()) };
    let first_column: Vec<i32> = rows.iter().filter_map(|row| row.cells.first().copied()).collect();
    let is_unnamed =
        title.names + 1 == first.cells.len() && title.names > 0 && title.start > first.start;
    let is_index = title.names == first.cells.len()
        && rows.len() >= FEWEST_NUMBERED_ROWS
        && counts(&first_column);
    if is_unnamed || is_index {
        return Err(ReadError(format!(
            "line {}: under these names, the first column can be an index of the rows; \
             remove it, or else this line",
            title.line
        )));
    }
    Ok(())
}
