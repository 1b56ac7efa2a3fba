//! A lone string, list of words or grid of characters, written a word or a row to a line with no quotes.

use serde_json::Value;

use super::{Reader, place};
use crate::model::Input;
use crate::text::pattern;

/// None where a text is never read so. Spaces that are cells would be lost unseen, and a size line means a layout.
pub(super) fn read(reader: &Reader, text: &str, line: usize) -> Option<Result<Vec<Input>, String>> {
    let ([only], rules) = (&reader.signature.parameters[..], &reader.spec.rules) else {
        return None;
    };
    let size_line = match only.depth {
        2 => pattern!(r"^\s*\d+ +\d+\s*\n\s*\S"),
        _ => pattern!(r"^\s*\d+\s*\n\s*\S"),
    };
    let has_layout = reader.is_plain || rules.is_contest || size_line.is_match(text);
    if !only.is_text()
        || only.depth == 0
        || has_layout
        || rules.allows_spaces
        || text.contains(['"', '\''])
    {
        return None;
    }
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let blocks =
        Vec::from_iter(lines.split(|line| line.is_empty()).filter(|block| !block.is_empty()));
    let mut values = Vec::new();
    for (number, block) in blocks.iter().enumerate() {
        let is_spaced =
            only.is_grid() && block.iter().all(|row| pattern!(r"^\S(?:\s+\S)+$").is_match(row));
        let rows = block
            .iter()
            .map(|&row| if is_spaced { row.split_whitespace().collect() } else { row.to_owned() });
        if only.depth == 1 {
            values.extend(rows.map(Value::from));
            continue;
        }
        // Some people put a blank line between all the rows.
        let may_go_on = |next: &&[&str]| {
            block.len().min(next.len()) == 1 && (only.is_ragged || block[0].len() == next[0].len())
        };
        if blocks.get(number + 1).is_some_and(may_go_on) {
            return Some(Err("these rows can be of one input or of several; put each input in brackets and quotes".into()));
        }
        values.push(rows.collect());
    }
    let input =
        |(earlier, value)| reader.input(&[value]).map_err(|why| place(line, earlier) + &why);
    Some(values.into_iter().enumerate().map(input).collect())
}

pub(super) fn two_ways(line: usize) -> String {
    format!(
        "line {line}: this can be the text of an input, or stand for something else; put each string in quotes, and each list in brackets"
    )
}
