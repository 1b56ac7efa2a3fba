//! Inputs as statements write them: `Input: grid = [[0,1]], k = 1`, and then the output.

use anyhow::{Result, bail};

use crate::reader::labels::{Label, Section, is_value, sections};
use crate::reader::literal::first_value;
use crate::reader::without_input;
use crate::text::pattern;

/// The text of one example.
#[derive(Default)]
pub(crate) struct Written {
    pub line: usize,
    pub input: String,
    pub output: Option<String>,
    /// Whether a label or a title such as `Example 1` says that the output is the right one.
    pub is_right: bool,
    /// Whether more follows the output, after a blank line.
    pub has_more: bool,
}

/// An answer that belongs to no input is an error, as nothing would be held to it.
pub(crate) fn find(text: &str) -> Result<Vec<Written>> {
    let (mut examples, mut has_title, mut titles_all) = (Vec::<Written>::new(), false, false);
    for Section { label, line, body, is_right } in sections(text) {
        // Prose may follow an answer, after a blank line.
        let answer = body.trim().split("\n\n").next().filter(|text| !text.is_empty());
        let has_more = answer != Some(body.trim());
        match (label, examples.last_mut()) {
            (Some(Label::Example), _) if pattern!(r"(?m)^\s*(?:\w+ *= *)?\[\[").is_match(&body) => {
                bail!("the example at line {line} has no `Input:` before its values")
            }
            (Some(Label::Example), _) => (has_title, titles_all) = (true, is_right),
            (Some(Label::Input), _) => {
                let is_right = std::mem::replace(&mut has_title, titles_all);
                let input = body.trim().into();
                examples.push(Written { line, input, is_right, ..Written::default() });
            }
            // On a wrong-answer page, the right answer follows the wrong one.
            (Some(Label::Output | Label::Expected), Some(example))
                if is_right
                    && answer.is_some()
                    && (is_value(&body) || label == Some(Label::Output)) =>
            {
                (example.output, example.is_right) = (answer.map(Into::into), true);
                example.has_more = has_more;
            }
            (Some(Label::Output), Some(example)) if example.output.is_none() => {
                (example.output, example.has_more) = (answer.map(Into::into), has_more);
            }
            (Some(Label::Output), _) | (Some(Label::Expected), None)
                if first_value(&body).is_ok() =>
            {
                bail!(without_input(line))
            }
            _ => {}
        }
    }
    Ok(examples)
}

/// The paragraphs that are no part of an example or of its explanation, each with its first line.
pub(crate) fn prose(text: &str) -> Vec<(usize, String)> {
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
