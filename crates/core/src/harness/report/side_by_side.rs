//! Two answers that are tables, next to each other, with the cells that differ marked.

use serde_json::Value;
use textwrap::core::display_width;

use crate::harness::judge::Finding;
use crate::model::{Answer, Spec};
use crate::text::drawing::Drawing;
use crate::text::{FIELD_INDENT, Ink, Page, Style, clipped, padded, printable};

/// Even with no room on the screen, the first difference has a row above it and one below.
const FEWEST_ROWS: usize = 3;
/// More would only push the drawing and the prints off the screen.
const MOST_ROWS: usize = 10;
/// The titles, the column numbers, the whole size, and where the first difference is.
const OTHER_LINES: usize = 4;
/// Two cells of this many characters fit on a line.
const WIDEST_CELL: usize = 28;
/// It stands before a cell that differs, and outlives the colour.
const MARK: &str = "*";
const DIVIDER: &str = "  |";

type TextTable = Vec<Vec<String>>;

pub(super) struct SideBySide<'a> {
    spec: &'a Spec,
    /// The expected answer, and the actual one.
    tables: [TextTable; 2],
    /// The row and column of the first cell that differs.
    first: (usize, usize),
}

impl<'a> SideBySide<'a> {
    /// None if each answer fits on a line, or there is no cell to point at.
    pub fn of(spec: &'a Spec, Finding { expected, fault, .. }: &Finding) -> Option<Self> {
        let answers = [expected, fault.actual.as_ref()?];
        let parts = answers.map(Answer::parts);
        let mut tables = [rows_of(&parts[0])?, rows_of(&parts[1])?];
        let is_short = |answer: &&Answer| FIELD_INDENT + answer.text().len() <= Style::PLAIN.width;
        let fit_on_lines =
            tables.iter().all(|rows| rows.len() == 1) && answers.iter().all(is_short);
        if fit_on_lines || differ_in_type(&parts[0], &parts[1]) {
            return None;
        }
        if spec.rules.is_contest {
            break_lines_alike(&mut tables);
        }
        let mut this = Self { spec, tables, first: (0, 0) };
        this.first = this.first_difference()?;
        if this.differs_within_a_word() {
            for row in this.tables.iter_mut().flatten() {
                *row = row.join(" ").chars().map(String::from).collect();
            }
            this.first = this.first_difference()?;
        }
        Some(this)
    }

    fn first_difference(&self) -> Option<(usize, usize)> {
        let mut cells =
            (0..self.height()).flat_map(|row| (0..self.width(row)).map(move |col| (row, col)));
        cells.find(|&(row, col)| self.differs(row, col))
    }

    /// Whether the first cells that differ are rows of characters, or too long to show whole.
    fn differs_within_a_word(&self) -> bool {
        let (row, col) = self.first;
        let [Some(due), Some(given)] = self.cells(row, col) else { return false };
        // `007` is no number, but a row of a grid.
        let is_number = |word: &str| {
            word.parse::<i64>().is_ok_and(|it| it.to_string() == word)
                || word.contains('.') && word.parse::<f64>().is_ok()
        };
        let are_rows = self.width(row) == 1 && due.len() == given.len() && due.len() > 1;
        are_rows && !(is_number(due) && is_number(given))
            || due.len().max(given.len()) > WIDEST_CELL
    }

    fn height(&self) -> usize {
        self.tables[0].len().max(self.tables[1].len())
    }

    fn width(&self, row: usize) -> usize {
        self.tables.iter().filter_map(|rows| rows.get(row)).map(Vec::len).max().unwrap_or(0)
    }

    fn cells(&self, row: usize, col: usize) -> [Option<&str>; 2] {
        self.tables.each_ref().map(|rows| Some(rows.get(row)?.get(col)?.as_str()))
    }

    fn differs(&self, row: usize, col: usize) -> bool {
        // A tolerance, or a rule on letter case, lets two cells be written differently.
        let has_leeway =
            self.spec.rules.has_other_answers || self.spec.is_described() && !self.spec.is_rust();
        match self.cells(row, col) {
            [Some(due), Some(given)] if due != given && has_leeway => {
                let [due, given] = [due, given].map(|cell| Answer::Printed(cell.into()));
                self.spec.inputs.compare(&given, &due).is_some()
            }
            [due, given] => due != given,
        }
    }

    /// Adds the part round the first difference that fits in `room` lines.
    pub fn add_to(&self, page: &mut Page, room: usize) {
        let style =
            Style { width: (page.style.width - DIVIDER.len()) / 2, full: false, ..page.style };
        let width = (0..self.height()).map(|row| self.width(row)).max().unwrap_or(0);
        // Where the whole answer is judged, a cell that differs may well be right.
        let has_marks = !self.spec.rules.judges_whole_answers;
        let [left, right] =
            [(0, "expected", Ink::Good), (1, "actual", Ink::Alert)].map(|(side, title, ink)| {
                let mut drawing = Drawing::new(style);
                drawing.most_rows = room.saturating_sub(OTHER_LINES).clamp(FEWEST_ROWS, MOST_ROWS);
                drawing.line(format_args!("  {title}"));
                drawing.map((self.height(), width), self.first, |row, col| {
                    let is_marked = has_marks && self.differs(row, col);
                    let (mark, ink) = if is_marked { (MARK, ink) } else { ("", Ink::Plain) };
                    let texts = self.cells(row, col).map(|text| {
                        format!("{mark}{}", clipped(text.unwrap_or_default(), WIDEST_CELL))
                    });
                    // A cell is as wide as its counterpart, so that both tables are cropped alike.
                    let widest = display_width(&texts[0]).max(display_width(&texts[1]));
                    (padded(&texts[side], widest), ink)
                });
                drawing.finish()
            });
        let half = left.lines().map(display_width).max().unwrap_or(0);
        for (left, right) in left.lines().zip(right.lines()) {
            page.block(&format!(
                "{left}{}{DIVIDER}{right}\n",
                " ".repeat(half - display_width(left))
            ));
        }
        let (row, col) = self.first;
        let [due, given] = self.cells(row, col).map(|cell| cell.unwrap_or("nothing"));
        if has_marks {
            page.field("differs", &format!("first at ({row},{col}): {given} instead of {due}"));
        }
    }
}

/// A list of lists or of words has a row for each, and any other list is one row. A text has a row for each line.
/// None for anything else.
fn rows_of(answer: &Value) -> Option<TextTable> {
    let text_of = |item: &Value| {
        printable(item.as_str().map_or(item.to_string(), String::from)).replace('\n', "\\n")
    };
    let row_of = |item: &Value| {
        item.as_array().map_or(vec![text_of(item)], |row| row.iter().map(text_of).collect())
    };
    let rows: TextTable = match answer {
        Value::String(text) => {
            let text = printable(text);
            let lines = text.lines().filter(|line| !line.trim().is_empty());
            lines.map(|line| line.split_whitespace().map(String::from).collect()).collect()
        }
        Value::Array(items) if items.iter().all(|it| it.is_array() || it.is_string()) => {
            items.iter().map(row_of).collect()
        }
        Value::Array(items) => vec![items.iter().map(text_of).collect()],
        _ => return None,
    };
    Some(rows).filter(|rows| !rows.is_empty())
}

/// Whether two lists are nested to different depths, or only one has strings. Their cells would not show that.
fn differ_in_type(one: &Value, other: &Value) -> bool {
    let opening = |list: &Value| {
        String::from_iter(list.to_string().chars().take_while(|it| matches!(it, '[' | '"')))
    };
    one.is_array() && other.is_array() && opening(one) != opening(other)
}

/// Outputs are compared word by word, so a line break in another place must not look like a difference.
fn break_lines_alike([expected, actual]: &mut [TextTable; 2]) {
    let mut words = actual.concat().into_iter();
    if words.len() == expected.iter().map(Vec::len).sum::<usize>() {
        *actual = expected.iter().map(|line| words.by_ref().take(line.len()).collect()).collect();
    }
}
