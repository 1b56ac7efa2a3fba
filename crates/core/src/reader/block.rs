//! Choosing between the readings of rows that have no blank line among them.

use super::fields::fields;
use super::lines::Line;
use super::tables::Title;
use super::{ReadError, validated};
use crate::model::{Input, Rules};

#[derive(Default)]
pub(super) struct Row {
    pub line: usize,
    /// The index at which its first cell starts.
    start: usize,
    pub bytes: usize,
    pub cells: Vec<i64>,
    pub bracketed: bool,
    pub title: Option<Title>,
    pub rule_below: Option<String>,
}

impl Row {
    pub fn bracketed(line: &Line, cells: Vec<i64>) -> Self {
        let bytes = 2 * cells.len() + 2;
        Self { line: line.number, bytes, cells, bracketed: true, ..Self::default() }
    }

    pub fn plain(line: &Line, cells: Vec<i64>) -> Self {
        let start = fields(line)[0].start;
        Self { line: line.number, start, bytes: line.bytes, cells, ..Self::default() }
    }

    /// The rows and columns that this row announces, if it can be a size line.
    pub fn size(&self) -> Option<(usize, usize)> {
        match self.cells[..] {
            _ if self.bracketed => None,
            [side @ 1..=10_000] => Some((side as usize, side as usize)),
            [rows @ 1..=10_000, cols @ 1..=10_000] => Some((rows as usize, cols as usize)),
            _ => None,
        }
    }

    fn announces(&self, rows: &[Row]) -> bool {
        self.size().is_some_and(|size| {
            size.0 == rows.len() && rows.iter().all(|row| row.cells.len() == size.1)
        })
    }
}

pub(super) fn read(rules: &dyn Rules, rows: &[Row]) -> Result<Input, ReadError> {
    refuse_numbering(rows)?;
    validated(rules, rows[0].line, rows.iter().map(|row| row.cells.clone()).collect())
}

/// Rows with text among them are one grid if they can be, and otherwise the texts are titles.
pub(super) fn read_block(rules: &dyn Rules, rows: &[Row]) -> Vec<Result<Input, ReadError>> {
    let whole = read_either_way(rules, rows);
    let mut titles = rows[1..].iter().filter_map(|row| row.title.as_ref());
    if whole.is_ok() {
        return vec![titles.find(|title| !title.is_comment).map_or(whole, |title| {
            Err(ReadError(format!(
                "line {}: this text stands among the rows of a grid; make it a `#` comment, \
                 or put a blank line before it if it starts another",
                title.line
            )))
        })];
    }
    let pieces = rows.chunk_by(|_, next| next.title.is_none());
    let apart: Vec<_> = pieces.map(|piece| read_either_way(rules, piece)).collect();
    // A single row is likelier to be part of a grid that breaks a rule.
    let are_grids = apart.iter().all(|it| it.as_ref().is_ok_and(|input| input.grid().rows() > 1));
    if are_grids { apart } else { vec![whole] }
}

pub(super) fn read_either_way(rules: &dyn Rules, rows: &[Row]) -> Result<Input, ReadError> {
    let (first, body) = (&rows[0], &rows[1..]);
    let starts_more_grids =
        first.size().and_then(|size| body.split_at_checked(size.0)).is_some_and(|(own, rest)| {
            first.announces(own)
                && rest.first().and_then(Row::size).is_some_and(|next| {
                    rest.get(1..=next.0).is_some_and(|own| rest[0].announces(own))
                })
        });
    let ambiguous = || {
        ReadError(format!(
            "line {}: this line can be a size or a row of the grid; \
             pass `--format plain` if it is a size, or put the grid in brackets",
            first.line
        ))
    };
    match (read(rules, rows), first.announces(body).then(|| read(rules, body))) {
        (Ok(_), Some(Ok(_))) => Err(ambiguous()),
        _ if starts_more_grids => Err(ambiguous()),
        (Err(_), Some(sized)) => sized,
        (whole, _) => whole,
    }
}

/// Numbers that label the rows or the columns would pass for cells.
fn refuse_numbering(rows: &[Row]) -> Result<(), ReadError> {
    let first = &rows[0];
    let counts = (0..).zip(&first.cells).all(|(number, &cell)| cell == number);
    // `0 1` is too common a row to doubt, unless the rule aligns the columns as a program does.
    let is_header = |rule: &String| first.cells.len() > 2 || rule.contains(':');
    if let [_, second, ..] = rows
        && first.rule_below.as_ref().is_some_and(is_header)
        && first.rule_below != second.rule_below
        && counts
    {
        return Err(ReadError(format!(
            "line {}: this can be the numbers of the columns, or a row; remove it, or the rule below it",
            first.line
        )));
    }
    let Some(title) = &first.title else { return Ok(()) };
    let is_unnamed =
        title.names + 1 == first.cells.len() && title.names > 0 && title.start > first.start;
    let is_index = title.names == first.cells.len() && title.names_an_index;
    if is_unnamed || is_index {
        return Err(ReadError(format!(
            "line {}: under these names, the first column can be an index of the rows; \
             remove it, or else this line",
            title.line
        )));
    }
    Ok(())
}
