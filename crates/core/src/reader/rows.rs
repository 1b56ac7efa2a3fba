//! Grids of numbers that are written a row to a line, with or without a size line or a title. A list is one row.
//!
//! Nothing marks where such a grid starts or ends. Where the layout allows two readings, the
//! problem's rules choose between them, and if both are valid the text is refused.

use serde_json::{Number, json};

use super::Reader;
use super::literal::number;
use crate::model::Input;
use crate::text::{counted, glimpse, pattern};

#[derive(Clone)]
struct Row {
    line: usize,
    cells: Vec<Number>,
}

impl Row {
    /// The rows and columns that it announces, if it can be a size line.
    fn size(&self) -> Option<(usize, usize)> {
        let side = |at: usize| usize::try_from(self.cells[at].as_u64()?).ok();
        (self.cells.len() <= 2).then_some((side(0)?, side(self.cells.len() - 1)?))
    }
}

type ReadInputs = Result<Vec<Input>, String>;

/// The grids of a text that starts on line `first_line`.
pub(super) fn read(reader: &Reader, text: &str, first_line: usize) -> ReadInputs {
    let blocks = blocks(text, first_line)?;
    if reader.is_plain {
        return sized(reader, &blocks.concat());
    }
    // People put a blank line after a size line, and some between all the rows.
    let may_continue = |before: &Vec<Row>, after: &Vec<Row>| {
        let ([first, ..], [next, ..]) = (&before[..], &after[..]) else { return false };
        first.cells.len() == next.cells.len() && before.len().min(after.len()) == 1
            || before.len() == 1 && first.size().is_some_and(|size| size.1 == next.cells.len())
    };
    let mut found = Vec::new();
    for group in blocks.chunk_by(may_continue) {
        let apart: Result<Vec<_>, _> =
            group.iter().map(|it| with_or_without_size(reader, it)).collect();
        let joined =
            group.get(1).map(|next| (next[0].line, with_or_without_size(reader, &group.concat())));
        found.extend(match (apart, joined) {
            (Ok(_), Some((line, Ok(_)))) => {
                return Err(format!(
                    "line {line}: this can start a new grid, or continue the one above; remove what \
                     stands between them, or give each grid brackets or a size line"
                ));
            }
            (Err(_), Some((_, Ok(joined)))) => joined,
            (apart, _) => apart?.concat(),
        });
    }
    match (blocks.iter().flatten().next(), &found[..]) {
        (Some(Row { line, cells }), [first, _, ..]) if cells.len() == 1 && first.area() == 1 => {
            Err(format!(
                "line {line}: this can be a count of the grids after it, or a grid of one cell; remove \
             it, or put it in brackets"
            ))
        }
        _ => Ok(found),
    }
}

/// None unless the only argument is a list of numbers, and the text is one row. Several rows could be a column.
pub(super) fn lone_list(reader: &Reader, text: &str, line: usize) -> Option<ReadInputs> {
    let [only] = &reader.signature.parameters[..] else { return None };
    let has_layout = reader.is_plain || reader.spec.rules.is_contest;
    if only.depth != 1 || only.is_text() || has_layout {
        return None;
    }
    let [row] = <[Row; 1]>::try_from(blocks(text, line).ok()?.concat()).ok()?;
    let may_be_length = row.cells.len() > 1 && row.cells[0] == (row.cells.len() - 1).into();
    if may_be_length && !text.contains(',') {
        let line = row.line;
        return Some(Err(format!(
            "line {line}: the first number can be a length or an item; use brackets"
        )));
    }
    Some(reader.input(&[json!(row.cells)]).map(|input| vec![input]))
}

/// The runs of rows that blank lines part. A title leaves an empty one, so that none continues past it.
fn blocks(text: &str, first_line: usize) -> Result<Vec<Vec<Row>>, String> {
    let (mut blocks, mut block) = (Vec::new(), Vec::<Row>::new());
    let (mut title, mut is_titled_by_comment, mut previous) = (None, false, "");
    let lines: Vec<&str> = text.lines().collect();
    for (index, &text) in lines.iter().enumerate() {
        let (line, above) = (first_line + index, std::mem::replace(&mut previous, text));
        let ends_block = if is_comment(text) {
            // If one grid has a comment for its title, so may the next.
            is_titled_by_comment |= block.is_empty();
            is_titled_by_comment
        } else if is_rule(text) {
            is_rule(above)
        } else if pattern!(r#"^(?:[\s,;"]*|\s*(?:[-=*_~]{3,}|```\w*)\s*)$"#).is_match(text) {
            is_titled_by_comment &= block.is_empty();
            true
        } else if is_title(text) && (block.is_empty() || title.is_some()) {
            blocks.extend([std::mem::take(&mut block), Vec::new()]);
            title = Some(line);
            false
        } else {
            block.push(Row {
                line,
                cells: cells(text).map_err(|why| format!("line {line}: {why}"))?,
            });
            if block.len() == 1 {
                refuse_numbering(&block[0], &lines[..index], &lines[index + 1..])?;
            }
            false
        };
        if ends_block && !block.is_empty() {
            blocks.push(std::mem::take(&mut block));
        }
    }
    blocks.push(block);
    match title.filter(|&title| blocks.iter().flatten().all(|row| row.line < title)) {
        Some(line) => Err(format!("line {line}: this text is left over, as no grid follows it")),
        None => Ok(blocks),
    }
}

/// A line has one kind of separator, so `1,000` among tabs is one field.
fn fields(line: &str) -> Vec<&str> {
    let comment = line.find("//").or(line.find(" #")).filter(|&at| has_a_word(&line[at..]));
    let line = line[..comment.unwrap_or(line.len())].trim_start_matches([' ', '|']);
    let line = line.trim_end_matches([' ', '\t', '|', ',', ';']);
    match [';', '|', '\t', ','].into_iter().find(|&separator| line.trim().contains(separator)) {
        Some(separator) => {
            line.split(separator).map(|it| it.trim_matches([' ', '"', ','])).collect()
        }
        None => line.split_whitespace().collect(),
    }
}

fn cells(line: &str) -> Result<Vec<Number>, String> {
    let cell = |field: &str| match field {
        "" => Err("a cell is empty".to_owned()),
        _ => number(field).map_err(|why| format!("`{}` {why}", glimpse(field))),
    };
    let fields = fields(line);
    if fields.is_empty() {
        Err("a row has no cells".into())
    } else {
        fields.into_iter().map(cell).collect()
    }
}

fn has_a_word(text: &str) -> bool {
    text.split(|it: char| !it.is_alphabetic()).any(|word| word.chars().count() > 1)
}

/// `# 9 4` is a row with a slip in it, and so is a spreadsheet's `#REF!,9,4`.
fn is_comment(line: &str) -> bool {
    let line = line.trim();
    let is_remark = has_a_word(line) || pattern!("^#+$|^# *(?:[a-zA-Z]$|[-=]{3})").is_match(line);
    line.starts_with("//")
        || line.starts_with("/*") && line.ends_with("*/")
        || line.starts_with('#') && is_remark && !pattern!("^#[A-Z][A-Z/]+[0!?,;\t]").is_match(line)
}

/// As in `+---+---+` or `|---|--:|`, and unlike `| - | - |`.
fn is_rule(line: &str) -> bool {
    pattern!(r"^[-+=|: ]*(?:[+|]:?[-=]|[-=]:?[+|]|\| :?--)[-+=|: ]*$").is_match(line)
}

/// A title, or the names of the columns. With as many numbers as `NaN 1 3`, it is a row with a slip.
fn is_title(line: &str) -> bool {
    let fields = fields(line);
    let numbers = fields.iter().filter(|field| number(field).is_ok()).count();
    let is_prose = has_a_word(line) && !line.contains(['\t', ',', ';', '|']);
    line.contains(char::is_alphabetic)
        && !fields.first().is_some_and(|first| first.starts_with(char::is_numeric))
        && (numbers == 0 || is_prose && 2 * numbers <= fields.len())
}

/// Numbers that label the rows or the columns of a table would pass for cells.
fn refuse_numbering(first: &Row, above: &[&str], below: &[&str]) -> Result<(), String> {
    let (line, width) = (first.line, first.cells.len());
    let counts_from = |start: u64| (start..).zip(&first.cells).all(|(it, cell)| *cell == it.into());
    if let [rule, next, others @ ..] = below
        && (counts_from(0) || counts_from(1))
        && is_rule(rule)
        && cells(next).is_ok()
        && others.first() != Some(rule)
    {
        return Err(format!(
            "line {line}: this can be the numbers of the columns, or a row; remove it, or the rule below it"
        ));
    }
    let Some(header) =
        above.iter().rfind(|it| !is_rule(it)).filter(|it| is_title(it) && !is_comment(it))
    else {
        return Ok(());
    };
    let names = fields(header).iter().filter(|name| !name.is_empty()).count();
    let is_unnamed = names + 1 == width && header.starts_with([' ', '\t', ',', ';', '|', '"']);
    let is_named = pattern!(r"(?i)^\W*(?:id|idx|index|row|no|unnamed)\b").is_match(header);
    if is_unnamed || is_named && names == width {
        return Err(format!(
            "line {line}: under these names, the first column can be an index of the rows; remove it, \
             or else the names"
        ));
    }
    Ok(())
}

fn grid(reader: &Reader, rows: &[Row]) -> Result<Input, String> {
    let cells = Vec::from_iter(rows.iter().map(|row| &row.cells));
    reader.input(&[json!(cells)]).map_err(|why| format!("the grid at line {}: {why}", rows[0].line))
}

fn with_or_without_size(reader: &Reader, rows: &[Row]) -> ReadInputs {
    let [first, body @ ..] = rows else { return Ok(Vec::new()) };
    let whole = grid(reader, rows).map(|input| vec![input]);
    let Some((height, width)) = first.size().filter(|size| size.0.min(size.1) > 0) else {
        return whole;
    };
    let looks_sized = body.first().is_some_and(|next| {
        next.cells.len() == width && (body.len() == height || width != first.cells.len())
    });
    let is_rectangle = body.iter().all(|row| row.cells.len() == first.cells.len());
    match (whole, sized(reader, rows)) {
        (whole, Ok(sized)) if whole.is_ok() || sized.len() > 1 && is_rectangle => Err(format!(
            "line {}: this line can be a size or a row of the grid; pass `--format plain` if it is a \
             size, or put the grid in brackets",
            first.line
        )),
        (Err(_), sized) if sized.is_ok() || looks_sized => sized,
        (whole, _) => whole,
    }
}

/// Grids that each start with a size line.
fn sized(reader: &Reader, mut rows: &[Row]) -> ReadInputs {
    let mut found = Vec::new();
    while let [first @ Row { line, .. }, rest @ ..] = rows {
        let size = first.size();
        let (height, width) =
            size.ok_or(format!("line {line}: a size, `ROWS COLUMNS`, should come here"))?;
        let promise = format!("the size at line {line} is {height}×{width}");
        let body;
        (body, rows) = rest
            .split_at_checked(if width == 0 { 0 } else { height })
            .ok_or(format!("{promise}, but the text has {}", counted(rest.len(), "row")))?;
        if let Some(Row { line, cells }) = body.iter().find(|row| row.cells.len() != width) {
            return Err(format!(
                "line {line}: this row has {}, but {promise}",
                counted(cells.len(), "cell")
            ));
        }
        found.push(if body.is_empty() {
            reader.empty_grid(height, width)?
        } else {
            grid(reader, body)?
        });
    }
    Ok(found)
}
