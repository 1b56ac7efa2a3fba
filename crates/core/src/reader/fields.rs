//! Splitting a plain line into cells.

use std::ops::Range;

use super::ReadError;
use super::lines::Line;
use super::tokens::integer;

/// Where a line's fields lie. It has one kind of separator, so `1,000` among tabs is one field.
pub(super) fn fields(line: &Line) -> Vec<Range<usize>> {
    let chars = &line.chars;
    let comment = (1..chars.len())
        .find(|&at| matches!(chars[at - 1..], [' ' | '\t', '#', ..] | [_, '/', '/', ..]));
    let is_remark = |&at: &usize| chars[at..].iter().any(|letter| letter.is_alphabetic());
    let trim = |range: Range<usize>, before: &str, after: &str| {
        let start = range.clone().find(|&at| !before.contains(chars[at])).unwrap_or(range.end);
        start
            ..(start..range.end)
                .rfind(|&at| !after.contains(chars[at]))
                .map_or(start, |last| last + 1)
    };
    let line = 0..comment.filter(is_remark).unwrap_or(chars.len());
    let mut all = trim(line.clone(), " \t|", " \t|,;");
    let separator =
        [';', '|', '\t', ','].into_iter().find(|separator| chars[all.clone()].contains(separator));
    // Where tabs separate cells, one at the start is an empty cell and not an indent.
    if separator == Some('\t') {
        all.start = trim(line, " ", "").start;
    }
    let mut start = all.start;
    let pieces =
        chars[all].split(|&character| character == separator.unwrap_or(' ')).map(|piece| {
            let field = start..start + piece.len();
            start = field.end + 1;
            trim(field, " \t\"'", " \t\"',")
        });
    pieces.filter(|field| separator.is_some() || !field.is_empty()).collect()
}

pub(super) fn numbers(line: &Line) -> Result<Vec<i64>, ReadError> {
    let number = |field: Range<usize>| {
        let text: String = line.chars[field.clone()].iter().collect();
        let value = if text.is_empty() { Err("a cell is empty".into()) } else { integer(&text) };
        value.map_err(|why| line.place(field.start).error(why))
    };
    let fields = fields(line);
    if fields.is_empty() {
        Err(line.place(0).error("a row has no cells"))
    } else {
        fields.into_iter().map(number).collect()
    }
}
