//! Inputs as statements write them: `Input: grid = [[0,1]], k = 1`, and then the output.

use regex_lite::Captures;
use serde_json::{Deserializer, Value};

use super::phrases::pattern;
use crate::reader::labels::{Label, Section, sections};
use crate::text::glimpse;

/// The text of one example.
#[derive(Default)]
pub(super) struct Written {
    pub line: usize,
    pub input: String,
    pub output: Option<String>,
    /// Whether a label or a title such as `Example 1` says that the output is the right one.
    pub is_right: bool,
    /// Whether more follows the output, after a blank line.
    pub has_more: bool,
}

/// A value, and the name before it if there is one.
pub(super) type Assignment = (Option<String>, Value);

pub(super) fn find(text: &str) -> Vec<Written> {
    let (mut examples, mut has_title) = (Vec::<Written>::new(), false);
    for Section { label, line, body, is_right } in sections(text) {
        // Prose may follow an answer, after a blank line.
        let answer = body.trim().split("\n\n").next().filter(|text| !text.is_empty());
        // `Expected: O(n) time` is prose too.
        let is_value = body.starts_with('\n') || self::answer(&body).is_ok();
        match (label, examples.last_mut()) {
            (Some(Label::Example), _) => has_title = true,
            (Some(Label::Input), _) => {
                let is_right = std::mem::take(&mut has_title);
                examples.push(Written {
                    line,
                    input: body.trim().into(),
                    output: None,
                    is_right,
                    has_more: false,
                });
            }
            // On a wrong-answer page, the right answer follows the wrong one.
            (Some(Label::Output | Label::Expected), Some(example))
                if is_right && answer.is_some() && (is_value || label == Some(Label::Output)) =>
            {
                (example.output, example.is_right) = (answer.map(Into::into), true);
                example.has_more = answer != Some(body.trim());
            }
            (Some(Label::Output), Some(example)) if example.output.is_none() => {
                (example.output, example.has_more) =
                    (answer.map(Into::into), answer != Some(body.trim()));
            }
            _ => {}
        }
    }
    examples
}

/// A remark on whatever looks like part of an example, and is not read as one.
pub(super) fn passed_over(text: &str) -> Vec<String> {
    let (mut remarks, mut awaits_output, mut has_input) = (Vec::new(), false, false);
    let grid = pattern!(r#"^[\s`*>]*(?:\w+\s*=\s*)?\\?[\[{]\s*\\?[\[{"]"#);
    for Section { label, line, body, is_right } in sections(text) {
        // What follows a label is its own up to a blank line, and after `Input` all of it is.
        let own = match label {
            None | Some(Label::Example) => 0,
            Some(Label::Input) => body.len(),
            _ => pattern!(r"\S\s*\n\s*\n").find(&body).map_or(body.len(), |blank| blank.end()),
        };
        if let Some(offset) = body[own..].lines().position(|it| grid.is_match(it)) {
            let line = line + body[..own].matches('\n').count() + offset;
            remarks.push(format!("line {line} is passed over; an example starts with `Input:`"));
        }
        match label {
            Some(Label::Input) => (awaits_output, has_input) = (true, true),
            _ if is_right && has_input => awaits_output = false,
            Some(Label::Output) if awaits_output => awaits_output = body.trim().is_empty(),
            Some(Label::Output | Label::Expected) if answer(&body).is_ok() => remarks.push(format!(
                "the answer at line {line} is passed over; an example has `Input:`, then `Output:`"
            )),
            _ => {}
        }
    }
    remarks
}

/// The paragraphs that are no part of an example or of its explanation, each with its first line.
pub(super) fn prose(text: &str) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    for Section { label, mut line, body, .. } in sections(text) {
        let mut is_labelled = label.is_some_and(|it| it != Label::Example);
        for paragraph in body.split("\n\n") {
            let is_a_note = pattern!(r"(?i)^[\s#*]*(?:notes?\b|注意)").is_match(paragraph);
            if !is_labelled || is_a_note {
                found.push((line, paragraph.into()));
            }
            // An explanation may go on for many paragraphs, but an answer has only one.
            is_labelled &= paragraph.trim().is_empty() || !matches!(label, Some(Label::Output));
            line += paragraph.matches('\n').count() + 2;
        }
    }
    found
}

/// The paragraphs that no label speaks for, which may be further inputs or prose.
pub(super) fn unlabelled(text: &str) -> Vec<Written> {
    let mut found = Vec::new();
    for Section { label, line, body, .. } in sections(text) {
        let body = body.trim_start();
        // What follows a label is its own, up to a blank line or to `name =`.
        let own_length = match label {
            None => 0,
            Some(Label::Input) => body.len(),
            _ => pattern!(r"\n\s*\n|\n\w+\s*=").find(body).map_or(body.len(), |end| end.start()),
        };
        let paragraphs = body[own_length..].split("\n\n").filter(|it| !it.trim().is_empty());
        found.extend(paragraphs.map(|it| Written { line, input: it.into(), ..Written::default() }));
    }
    found
}

/// JSON values, each with or without `name =` before it.
pub(super) fn assignments(text: &str) -> Result<Vec<Assignment>, String> {
    // No argument is an object, so any bracket opens a list, and a comma may come last in one.
    let other_lists = pattern!(r#""(?:\\.|[^"\\])*"|(vec!\[|[{(])|,?\s*([\]})])"#);
    let text = as_json(text);
    let text =
        other_lists.replace_all(&text, |found: &Captures| match (found.get(1), found.get(2)) {
            (Some(_), _) => "[".to_owned(),
            (_, Some(_)) => "]".to_owned(),
            _ => found[0].to_owned(),
        });
    let (mut rest, mut found) = (&*text, Vec::new());
    loop {
        rest = rest.trim_start_matches(|mark: char| mark.is_whitespace() || ",;`*".contains(mark));
        if rest.is_empty() {
            return Ok(found);
        }
        let name = pattern!(r"^(\w+)\s*=").captures(rest);
        let (value, after) = first_value(&rest[name.as_ref().map_or(0, |name| name[0].len())..])?;
        found.push((name.map(|name| name[1].into()), value));
        rest = after;
    }
}

/// The value at the start of an output, which a remark may follow.
pub(super) fn answer(text: &str) -> Result<Value, String> {
    Ok(first_value(as_json(text).trim_start_matches('`'))?.0)
}

fn first_value(text: &str) -> Result<(Value, &str), String> {
    let mut values = Deserializer::from_str(text).into_iter();
    match values.next() {
        Some(Ok(value)) => Ok((value, &text[values.byte_offset()..])),
        _ => Err(format!("`{}` is not a value in JSON", glimpse(text.trim().replace('\n', " ")))),
    }
}

/// Undoes Markdown's escapes, lines of comment, NumPy's scalars, and Python's quotes and capitals.
fn as_json(text: &str) -> String {
    let noise =
        pattern!(r"(?m)^[ \t]*(?:#|//).*|\b(?:np|numpy)\.u?int\d+\((-?\d+)\)|(\\\\)|\\([\[\]_*#])");
    let text = noise.replace_all(text, "$1$2$3").into_owned();
    if text.contains('"') {
        return text;
    }
    match text.contains('\'') {
        true => text.replace('\'', "\""),
        false => text.replace("True", "true").replace("False", "false"),
    }
}
