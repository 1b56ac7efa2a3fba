//! Reading grids as people have them. docs/commands.md lists the forms and the limits.
//!
//! Input is taken a line at a time. A line with brackets goes to `literal`, any other to `rows`,
//! and labels such as `Output` decide whether what follows is a grid at all.

mod fields;
mod labels;
mod lines;
mod literal;
mod rows;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::BufRead;

use self::labels::Label;
use self::lines::{Line, Lines};
use self::literal::{Found, Literal};
use self::rows::{Row, Rows};
use crate::model::{Grid, Input, Rules};
use crate::text::printable;

/// The most text that one grid, or one line, may take.
const MOST_BYTES: usize = 1 << 20;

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

fn too_long(line: usize) -> ReadError {
    ReadError(format!("line {line}: one grid's text may be at most 1 MiB"))
}

/// Checks rows that start on `line` against the problem's rules.
fn validated(rules: &dyn Rules, line: usize, rows: Vec<Vec<i32>>) -> Result<Input, ReadError> {
    let refusal = |rule: String| ReadError(format!("the grid at line {line}: {rule}"));
    let input = Input::new(Grid::try_from(rows).map_err(|ragged| refusal(ragged.0))?);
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
pub(crate) struct Reader<'a, R> {
    rules: &'a dyn Rules,
    lines: Lines<R>,
    literal: Literal,
    rows: Rows<'a>,
    section: Section,
    ready: VecDeque<Input>,
    has_read: bool,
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
            ended: false,
            error: None,
        }
    }

    fn advance(&mut self) -> Result<(), ReadError> {
        let Some(line) = self.lines.next_line()? else {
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

    fn has_grids(&self) -> bool {
        self.has_read || !self.ready.is_empty()
    }

    fn take(&mut self, mut line: Line) -> Result<(), ReadError> {
        if let Some(label) = labels::take_leading(&mut line) {
            self.literal.finish()?;
            self.enter(label)?;
        }
        match self.section {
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
            Label::Input => Section::Grids,
            Label::Answer => Section::Answer,
            Label::Prose => Section::Prose,
            Label::Printed => Section::Printed,
        };
        Ok(())
    }

    fn take_brackets(&mut self, line: &Line) -> Result<(), ReadError> {
        let found = self.literal.line(line)?;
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
        while self.ready.is_empty() && !self.ended {
            self.error = self.advance().err();
            self.ended |= self.error.is_some();
        }
        self.has_read = true;
        self.ready.pop_front().map(Ok).or_else(|| self.error.take().map(Err))
    }
}

/// The property that the reader's fuzz target checks: any text is read or refused without a panic,
/// and whatever is read prints, in both notations, as text that reads back the same.
pub(crate) fn assert_reads_back(rules: &dyn Rules, text: &[u8]) {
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
