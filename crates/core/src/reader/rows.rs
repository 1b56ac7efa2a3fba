//! Grids written a row to a line, with or without a size line or a title.
//!
//! Nothing marks where such a grid starts or ends. Where the layout allows two readings, the
//! problem's rules choose between them, and if both are valid the text is refused.

use std::collections::VecDeque;
use std::ops::Range;

use super::block::{Row, read, read_block, read_either_way};
use super::fields::{fields, numbers};
use super::lines::Line;
use super::tables::{self, Title};
use super::{LEFT_OUT, ReadError, ensure_short};
use crate::model::{Input, Rules};
use crate::text::counted;

type Ready = VecDeque<Input>;

pub(super) struct Rows<'a> {
    rules: &'a dyn Rules,
    always_sized: bool,
    /// Whether the rows being read are known to start with a size line.
    sized: bool,
    /// The rows since the last blank line.
    block: Vec<Row>,
    /// Earlier blocks that may yet turn out to be part of the same grid.
    held: Vec<Vec<Row>>,
    bytes: usize,
    /// What is wrong with the line before, if it should turn out to be a row and not a title.
    suspect: Option<ReadError>,
    /// The text since the last row.
    title: Option<Title>,
    /// Whether this is a statement, whose prose has numbers in it.
    labelled: bool,
    pub has_read_a_size: bool,
}

impl<'a> Rows<'a> {
    pub fn new(rules: &'a dyn Rules, always_sized: bool) -> Self {
        Self {
            rules,
            always_sized,
            sized: always_sized,
            block: Vec::new(),
            held: Vec::new(),
            bytes: 0,
            suspect: None,
            title: None,
            has_read_a_size: false,
            labelled: false,
        }
    }

    pub fn line(&mut self, line: &Line, ready: &mut Ready) -> Result<(), ReadError> {
        let only = |set: &str| line.chars.iter().all(|&character| set.contains(character));
        let marks = line.chars.iter().filter(|character| !character.is_whitespace()).count();
        if tables::is_rule(line) {
            self.rule(line, ready)
        } else if only(" \t,;\"") {
            self.blank(ready)
        } else if only("-=`*_~ ") && marks >= 3 && fields(line).len() == 1 {
            self.finish(ready)
        } else if let Ok(cells) = numbers(line) {
            self.row(Row::plain(line, cells), ready)
        } else {
            self.text(line, ready)
        }
    }

    fn rule(&mut self, line: &Line, ready: &mut Ready) -> Result<(), ReadError> {
        match self.block.last_mut() {
            // The bottom of one table, and the top of the next.
            Some(Row { rule_below: Some(_), .. }) => return self.finish(ready),
            Some(row) => row.rule_below = Some(line.text()),
            None => {}
        }
        Ok(())
    }

    fn blank(&mut self, ready: &mut Ready) -> Result<(), ReadError> {
        self.suspect = None;
        if let Some(title) = &mut self.title {
            title.names = 0;
            if !title.is_comment {
                return self.finish(ready);
            }
        }
        if self.always_sized { Ok(()) } else { self.end_block(ready) }
    }

    /// Takes a line if it is a comment among rows.
    pub fn takes_comment(&mut self, line: &Line) -> bool {
        let Some(first) = self.block.first().filter(|_| tables::is_comment(line)) else {
            return false;
        };
        let comment = Title::of(line);
        if first.title.as_ref().is_some_and(|title| comment.is_next_after(title)) {
            return false;
        }
        self.title.get_or_insert(comment);
        true
    }

    pub fn label(&mut self, ready: &mut Ready) -> Result<(), ReadError> {
        self.labelled = true;
        self.finish(ready)
    }

    /// A title, or a row with a slip in it, which must not be passed over as if it were one.
    pub fn text(&mut self, line: &Line, ready: &mut Ready) -> Result<(), ReadError> {
        if tables::is_ellipsis(line) {
            self.suspect = Some(line.place(0).error(LEFT_OUT));
            let has_rows = !self.block.is_empty() || !self.held.is_empty();
            return self.suspect.take_if(|_| has_rows).map_or(Ok(()), Err);
        }
        let fields = fields(line);
        let is_numeric = |field: &&Range<usize>| {
            let field = &line.chars[(*field).clone()];
            field.iter().any(char::is_ascii_digit)
                && field.iter().filter(|letter| letter.is_alphabetic()).count() < 2
        };
        let numeric = fields.iter().filter(is_numeric).count();
        let terse = fields.iter().all(|field| field.len() < 2 || is_numeric(&field));
        let like_row = 2 * numeric > fields.len() || numeric > 0 && terse;
        let is_titled = self.block.iter().any(|row| row.title.is_some());
        let last = self.block.last().filter(|_| self.title.is_none());
        let fits_block = last.is_some_and(|row| !row.bracketed && row.cells.len() == fields.len());
        let alone = last.is_none() && self.labelled;
        let slip = numbers(line).err();
        let is_slip = like_row && !alone || fits_block && (terse || !is_titled && numeric > 0);
        if is_slip && !tables::is_comment(line) {
            return slip.map_or(Ok(()), Err);
        }
        // Where grids have no titles, the rows before it are not a grid yet, if more should follow.
        if is_titled || self.block.is_empty() {
            self.finish(ready)?;
        }
        self.suspect =
            slip.filter(|_| like_row && !tables::is_comment(line) || fits_block && !is_titled);
        self.title = Some(Title::of(line));
        Ok(())
    }

    /// Whether a row that has text above it can belong with the rows before that.
    fn may_continue_with(&self, row: &Row) -> bool {
        let (Some(first), Some(title)) = (self.block.first(), &row.title) else { return true };
        let width = row.cells.len();
        match first.size() {
            Some((rows, _)) if self.sized => title.is_comment && self.block.len() <= rows,
            Some((_, cols)) if self.block.len() == 1 && cols == width => title.is_comment,
            _ => first.cells.len() == width,
        }
    }

    /// Comments are titles after all, once one stands above a whole grid and the next above two rows.
    fn take_titled(&mut self, ready: &mut Ready) -> Result<(), ReadError> {
        let has_comment = |row: &Row| row.title.as_ref().is_some_and(|title| title.is_comment);
        if let [grid @ .., next, _] = &self.block[..]
            && let [first, others @ ..] = grid
            && has_comment(first)
            && has_comment(next)
            && !others.is_empty()
            && self.block[self.block.len() - 1].title.is_none()
            && others.iter().all(|row| row.title.is_none())
            && read_either_way(self.rules, grid).is_ok()
        {
            let next = self.block.split_off(grid.len());
            self.finish(ready)?;
            (self.bytes, self.block) = (next.iter().map(|row| row.bytes).sum(), next);
        }
        Ok(())
    }

    pub fn row(&mut self, mut row: Row, ready: &mut Ready) -> Result<(), ReadError> {
        if let Some(slip) = self.suspect.take() {
            return Err(slip);
        }
        row.title = self.title.take();
        if !self.may_continue_with(&row) {
            self.finish(ready)?;
        }
        self.bytes =
            row.bytes + if self.block.is_empty() && self.held.is_empty() { 0 } else { self.bytes };
        if let Some(first) = self.block.first() {
            // The widths differ, so the rows are no grid unless the first is a size.
            let ragged = row.cells.len() != first.cells.len();
            let width = self.block.get(1).unwrap_or(&row).cells.len();
            self.sized |= ragged && first.size().is_some_and(|size| size.1 == width);
        }
        ensure_short(self.rules, self.bytes, self.block.first().unwrap_or(&row).line)?;
        self.block.push(row);
        if self.sized { self.take_sized(false, ready) } else { self.take_titled(ready) }
    }

    /// Reads off the grids that start with a size line. The last waits for what follows it.
    fn take_sized(&mut self, at_end: bool, ready: &mut Ready) -> Result<(), ReadError> {
        while let Some(first) = self.block.first().filter(|first| self.sized && !first.bracketed) {
            let line = first.line;
            let Some((rows, cols)) = first.size() else {
                return Err(ReadError(format!(
                    "line {line}: a size, `ROWS COLUMNS`, should come here"
                )));
            };
            if self.block.len() <= rows + 1 && !at_end {
                break;
            }
            let body = &self.block[1..self.block.len().min(rows + 1)];
            let promise = format!("the size at line {line} is {rows}×{cols}");
            if let Some(odd) = body.iter().find(|row| row.cells.len() != cols) {
                let cells = counted(odd.cells.len(), "cell");
                return Err(ReadError(format!(
                    "line {}: this row has {cells}, but {promise}",
                    odd.line
                )));
            }
            if body.len() < rows {
                return Err(ReadError(format!(
                    "{promise}, but the text has {}",
                    counted(body.len(), "row")
                )));
            }
            if let Some(extra) = self.block.get(rows + 1).filter(|next| next.size().is_none()) {
                return Err(ReadError(format!(
                    "line {}: this is a row too many, as {promise}",
                    extra.line
                )));
            }
            let case = read(self.rules, body);
            self.release(ready)?;
            ready.push_back(case?);
            self.block.drain(..=rows);
            self.has_read_a_size = true;
            self.bytes = self.block.iter().map(|row| row.bytes).sum();
        }
        Ok(())
    }

    fn end_block(&mut self, ready: &mut Ready) -> Result<(), ReadError> {
        self.take_sized(true, ready)?;
        self.sized = self.always_sized;
        let block = std::mem::take(&mut self.block);
        let Some(first) = block.first() else { return Ok(()) };
        let may_continue = self.held.last().is_some_and(|before| {
            let spaced_out =
                before[0].cells.len() == first.cells.len() && before.len().min(block.len()) == 1;
            spaced_out
                || before.len() == 1
                    && before[0].size().is_some_and(|size| size.1 == first.cells.len())
        });
        if !may_continue {
            self.release(ready)?;
            self.bytes = block.iter().map(|row| row.bytes).sum();
        }
        self.held.push(block);
        Ok(())
    }

    /// Reads the held blocks, as one grid or as a grid each.
    fn release(&mut self, ready: &mut Ready) -> Result<(), ReadError> {
        let held = std::mem::take(&mut self.held);
        let apart: Vec<_> = held.iter().flat_map(|block| read_block(self.rules, block)).collect();
        if let [_, second, ..] = &held[..] {
            let line = second[0].line;
            if let Ok(joined) =
                read_either_way(self.rules, &held.into_iter().flatten().collect::<Vec<_>>())
            {
                if apart.iter().all(Result::is_ok) {
                    return Err(ReadError(format!(
                        "line {line}: this can start a new grid, or continue the one before the blank line; \
                         remove the blank line, or give each grid brackets or a size line"
                    )));
                }
                ready.push_back(joined);
                return Ok(());
            }
        }
        apart.into_iter().try_for_each(|case| case.map(|case| ready.push_back(case)))
    }

    pub fn finish(&mut self, ready: &mut Ready) -> Result<(), ReadError> {
        self.suspect = None;
        self.end_block(ready)?;
        self.release(ready)
    }
}
