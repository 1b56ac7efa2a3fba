//! Inputs as statements write them: `Input: grid = [[0,1]], k = 1`, and then the output.

use crate::reader::labels::{Label, Section, sections};
use crate::reader::literal::first_value;
use crate::text::pattern;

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

pub(super) fn find(text: &str) -> Vec<Written> {
    let (mut examples, mut has_title) = (Vec::<Written>::new(), false);
    for Section { label, line, body, is_right } in sections(text) {
        // Prose may follow an answer, after a blank line.
        let answer = body.trim().split("\n\n").next().filter(|text| !text.is_empty());
        // `Expected: O(n) time` is prose too.
        let is_value = body.starts_with('\n') || first_value(&body).is_ok();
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
            Some(Label::Output | Label::Expected) if first_value(&body).is_ok() => remarks.push(format!(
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
