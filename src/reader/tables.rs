//! The lines of a table that are no rows: rules, comments, titles, and the numbering of its lines.

use super::ReadError;
use super::fields::fields;
use super::lines::Line;
use super::rows::Row;

/// Counting up this far from 0 is unlikely to be chance.
const FEWEST_NUMBERED_ROWS: usize = 3;

/// How a spreadsheet's errors start, which in a first cell would pass for a comment.
const FAILED_FORMULAS: [&str; 8] =
    ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];

/// The text that stands above a row.
pub(super) struct Title {
    pub line: usize,
    pub is_comment: bool,
    /// How many columns it would name, and where its first name starts.
    pub names: usize,
    start: usize,
    /// Its text without the digits.
    wording: String,
}

impl Title {
    pub fn of(line: &Line) -> Self {
        let mut names = fields(line);
        names.retain(|name| !name.is_empty());
        let is_comment = is_comment(line);
        if is_comment || !names.iter().all(|name| line.chars[name.start].is_alphabetic()) {
            names.clear();
        }
        let start = names.first().map_or(0, |name| name.start);
        let wording = line.text().to_lowercase().replace(|it: char| it.is_ascii_digit(), "");
        Self { line: line.number, is_comment, names: names.len(), start, wording }
    }

    /// As `# case 2` follows `# case 1`, unless it is the rows that they count.
    pub fn is_next_after(&self, earlier: &Self) -> bool {
        self.wording == earlier.wording
            && !["row", "line", "行"].iter().any(|it| self.wording.contains(it))
    }
}

/// With digits and no word, or as in `# # #`, it could be a row with a slip in it.
pub(super) fn is_comment(line: &Line) -> bool {
    let text = line.text();
    let has_word = line.chars.windows(2).any(|two| two.iter().all(|it| it.is_alphabetic()));
    let is_closed = text.starts_with("/*") && text.ends_with("*/");
    let is_failed_formula = FAILED_FORMULAS.iter().any(|error| text.starts_with(error));
    (text.starts_with('#') && !is_failed_formula || text.starts_with("//") || is_closed)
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
