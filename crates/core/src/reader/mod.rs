//! Reading grids as people have them. docs/commands.md lists the forms and the limits.
//!
//! Input is taken a line at a time. A line with brackets goes to `literal`, any other to `rows`,
//! and labels such as `Output` decide whether what follows is a grid at all. `code` and `tables` know
//! what may stand round those two; anything else that could change a grid is refused.

mod block;
mod code;
mod fields;
pub(crate) mod labels;
mod lines;
mod literal;
mod rows;
mod tables;
mod tokens;

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::BufRead;

use self::block::Row;
use self::labels::Label;
pub(crate) use self::lines::plain_character;
use self::lines::{Line, Lines};
use self::literal::{Found, Literal};
use self::rows::Rows;
use crate::model::{Grid, Input, Rules};
use crate::text::printable;

/// A larger number is not taken for a count of tests, which holds that many grids back.
const MOST_TESTS: usize = 10_000;

const LEFT_OUT: &str = "rows are left out here; paste the whole grid";

/// Input that is not a valid grid. The message says where, and why.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

#[derive(Clone, Copy)]
struct Place {
    line: usize,
    column: usize,
}

impl Place {
    fn error(self, why: impl Display) -> ReadError {
        ReadError(format!("line {}, column {}: {}", self.line, self.column, printable(why)))
    }
}

/// One grid or one line may take a mebibyte, and one more for each so many cells of the largest
/// grid. That leaves a cell 16 bytes, for a sign, ten digits and what parts it from the next.
fn ensure_short(rules: &dyn Rules, bytes: usize, line: usize) -> Result<(), ReadError> {
    const CELLS_PER_MEBIBYTE: usize = 1 << 16;
    const MOST_MEBIBYTES: usize = 16;
    // A problem's facts are worked out on first use, which a short text need not wait for.
    let most = || (1 + rules.info().largest_area / CELLS_PER_MEBIBYTE).min(MOST_MEBIBYTES);
    if bytes <= 1 << 20 || bytes <= most() << 20 {
        return Ok(());
    }
    Err(ReadError(format!("line {line}: one grid's text may be at most {} MiB", most())))
}

fn would_change(code: &str) -> String {
    format!("`{code}` would change this grid; write it out in full")
}

/// Checks rows that start on `line` against the problem's rules.
fn validated(rules: &dyn Rules, line: usize, rows: Vec<Vec<i64>>) -> Result<Input, ReadError> {
    let refusal = |rule: String| ReadError(format!("the grid at line {line}: {rule}"));
    let mut narrow: Vec<Vec<i32>> = Vec::new();
    for (index, row) in rows.into_iter().enumerate() {
        let cells: Result<_, _> = row.into_iter().map(i32::try_from).collect();
        narrow.push(cells.map_err(|_| refusal(format!("row {index} has a cell beyond 32 bits")))?);
    }
    let input = Input::new(Grid::try_from(narrow).map_err(|ragged| refusal(ragged.0))?);
    rules.validate(&input).map_err(refusal)?;
    Ok(input)
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Grids,
    /// The next value is someone's answer.
    Answer,
    /// The rest of an answer that is laid out in rows.
    AnswerRows,
    /// Up to the next blank line.
    Prose,
    /// Up to the next label.
    Printed,
}

/// The valid grids of a text, in order and in bounded memory. It ends at the first error.
pub struct Reader<'a, R> {
    rules: &'a dyn Rules,
    lines: Lines<R>,
    literal: Literal,
    rows: Rows<'a>,
    section: Section,
    ready: VecDeque<Input>,
    has_read: bool,
    /// The line and the value of a number that opens the text, and may count the grids after it.
    count: Option<(usize, usize)>,
    has_text: bool,
    ended: bool,
    error: Option<ReadError>,
}

impl<'a, R: BufRead> Reader<'a, R> {
    /// With `sized`, every grid of plain rows starts with a line that gives its size.
    pub fn new(rules: &'a dyn Rules, input: R, sized: bool) -> Self {
        Self {
            rules,
            lines: Lines::new(input),
            literal: Literal::default(),
            rows: Rows::new(rules, sized),
            section: Section::Grids,
            ready: VecDeque::new(),
            has_read: false,
            count: None,
            has_text: false,
            ended: false,
            error: None,
        }
    }

    fn advance(&mut self) -> Result<(), ReadError> {
        let Some(line) = self.lines.next_line(self.rules)? else {
            self.ended = true;
            self.literal.finish()?;
            self.rows.finish(&mut self.ready)?;
            return if self.has_grids() {
                Ok(())
            } else {
                Err(ReadError("there is no grid in the input".into()))
            };
        };
        self.take(line)
    }

    /// The opening number, while it is or may become a grid of its own with no more grids after it
    /// than it counts.
    fn possible_count(&self) -> Option<(usize, usize)> {
        let is_a_grid = self.ready.front().is_none_or(|first| first.area() == 1);
        self.count.filter(|(_, count)| !self.has_read && is_a_grid && self.ready.len() <= count + 1)
    }

    fn refuse_count(&mut self) {
        if let Some((line, count)) = self.possible_count()
            && (self.ready.len() == count + 1 || self.ready.len() > 1 && self.rows.has_read_a_size)
        {
            self.ready.clear();
            self.error = Some(ReadError(format!(
                "line {line}: this can be a count of the grids after it, or a grid of one cell; \
                 remove it, or put it in brackets"
            )));
        }
    }

    fn has_grids(&self) -> bool {
        self.has_read || !self.ready.is_empty()
    }

    fn take(&mut self, mut line: Line) -> Result<(), ReadError> {
        if let Some((label, length)) = labels::leading(&line.chars) {
            let end = labels::past_markup(&line.chars, length);
            line.chars[..end].fill(' ');
            self.literal.finish()?;
            self.enter(label)?;
        }
        if !self.has_text && !line.is_blank() {
            self.has_text = true;
            let count = line.text().parse().ok().filter(|count| (1..=MOST_TESTS).contains(count));
            self.count = count.map(|count| (line.number, count));
        }
        match self.section {
            Section::Grids if !self.literal.is_open() && self.rows.takes_comment(&line) => {}
            Section::Grids if self.has_grids() && code::sets_a_cell(&line.text()) => {
                return Err(line.place(0).error(would_change(&line.text())));
            }
            Section::Prose if line.is_blank() => self.section = Section::Grids,
            Section::Prose | Section::Printed => {}
            _ if self.literal.is_open() || line.has_brackets() => self.take_brackets(&line)?,
            Section::Grids => self.rows.line(&line, &mut self.ready)?,
            Section::Answer if line.is_blank() => {}
            Section::Answer | Section::AnswerRows => {
                let is_wide = fields::numbers(&line).is_ok_and(|cells| cells.len() > 1);
                self.section = if is_wide { Section::AnswerRows } else { Section::Grids };
            }
        }
        Ok(())
    }

    fn enter(&mut self, label: Label) -> Result<(), ReadError> {
        self.rows.label(&mut self.ready)?;
        self.section = match label {
            // An answer comes after its grid, so before any grid these words are just a title.
            _ if !self.has_grids() => Section::Grids,
            Label::Example | Label::Input => Section::Grids,
            Label::Output | Label::Expected | Label::Answer => Section::Answer,
            Label::Other => self.section,
            Label::Prose => Section::Prose,
            Label::Printed => Section::Printed,
        };
        Ok(())
    }

    fn take_brackets(&mut self, line: &Line) -> Result<(), ReadError> {
        let found = self.literal.line(line, self.rules)?;
        if found.is_empty() && !self.literal.is_open() {
            self.section = Section::Grids;
            return self.rows.text(line, &mut self.ready);
        }
        for found in found {
            match (found, self.section) {
                (Found::Label(label), _) => self.enter(label)?,
                (_, Section::Prose | Section::Printed) => {}
                (Found::Grid { line, rows }, Section::Grids | Section::AnswerRows) => {
                    self.section = Section::Grids;
                    self.rows.finish(&mut self.ready)?;
                    self.ready.push_back(validated(self.rules, line, rows)?);
                }
                (Found::Row(cells), Section::Grids) => {
                    self.rows.row(Row::bracketed(line, cells), &mut self.ready)?
                }
                (Found::Row(_), _) => self.section = Section::AnswerRows,
                (Found::Grid { .. } | Found::Number, _) => self.section = Section::Grids,
            }
        }
        Ok(())
    }
}

impl<R: BufRead> Iterator for Reader<'_, R> {
    type Item = Result<Input, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while (self.ready.is_empty() || self.possible_count().is_some()) && !self.ended {
            self.error = self.advance().err();
            self.ended |= self.error.is_some();
        }
        self.refuse_count();
        self.has_read = true;
        self.ready.pop_front().map(Ok).or_else(|| self.error.take().map(Err))
    }
}

/// The property that the reader's fuzz target checks: any text is read or refused without a panic,
/// and whatever is read prints, in both notations, as text that reads back the same.
pub fn assert_reads_back(rules: &dyn Rules, text: &[u8]) {
    for sized in [false, true] {
        for case in Reader::new(rules, text, sized).flatten() {
            for (printed, sized) in [(case.to_string(), false), (case.grid().plain(), true)] {
                let again: Result<Vec<_>, _> =
                    Reader::new(rules, printed.as_bytes(), sized).collect();
                assert_eq!(again.map_err(|error| error.0), Ok(vec![case.clone()]));
            }
        }
    }
}
