//! The lines of a table that are no rows: rules, comments, titles, and marks for what is left out.

use super::fields::fields;
use super::lines::Line;

/// How a spreadsheet's errors start, which in a first cell would pass for a comment.
const FAILED_FORMULAS: [&str; 8] =
    ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];

/// The last is what pandas calls an index that it has read back.
const INDEX_NAMES: [&str; 6] = ["id", "idx", "index", "row", "no", "unnamed: 0"];

/// The text that stands above a row.
pub(super) struct Title {
    pub line: usize,
    pub is_comment: bool,
    /// How many columns it would name, and where its first name starts.
    pub names: usize,
    pub start: usize,
    /// Whether that is a name for the numbers of the rows.
    pub names_an_index: bool,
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
        let first: String = line.chars[names.first().cloned().unwrap_or_default()].iter().collect();
        let names_an_index = INDEX_NAMES.contains(&&*first.to_lowercase());
        let wording = line.text().to_lowercase().replace(|it: char| it.is_ascii_digit(), "");
        Self { line: line.number, is_comment, names: names.len(), start, names_an_index, wording }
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
