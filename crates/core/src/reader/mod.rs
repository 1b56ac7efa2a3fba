//! Reading the inputs of any problem as people paste them. docs/commands.md lists the forms.
//!
//! A text is split at its `labels`, such as `Input` and `Output`. What stands for inputs is then a
//! `literal` for each of the `arguments`, or else bare `rows`, `words`, or what a contest program reads.

mod arguments;
mod characters;
pub(crate) mod labels;
pub(crate) mod literal;
mod rows;
mod words;

use std::fmt::Display;
use std::mem::take;
use std::sync::Arc;

use serde_json::Value;

pub(crate) use self::characters::cleaned;
use self::labels::{Label, Section, is_value, sections};
use crate::model::{Input, Parameter, Signature, Spec, Table};
use crate::text::{glimpse, next_word_on_line, pattern, printable};

/// Every input in a text. With `is_plain`, text without brackets is what a contest program reads. The
/// error says where and why any part of it is no valid input.
pub fn read(spec: &Spec, text: &str, is_plain: bool) -> Result<Vec<Input>, String> {
    let reader = Reader { spec, signature: &spec.rules.signature, is_plain };
    if let Some(input) = as_a_program_reads(spec, text) {
        return Ok(vec![input]);
    }
    let found = reader.among_labels(&cleaned(text)).map_err(printable)?;
    if found.is_empty() {
        Err(format!(
            "there is no {} in the input",
            if reader.signature.has_grid() { "grid" } else { "value" }
        ))
    } else {
        Ok(found)
    }
}

/// The one input that a generator has printed.
pub fn one_as_printed(spec: &Spec, mut text: &str) -> Result<Input, String> {
    if spec.rules.signature.is_free_text() {
        return spec.inputs.read_contest_text(&mut text);
    }
    let found = <[Input; 1]>::try_from(read(spec, text, spec.rules.is_contest)?);
    let [input] = found.map_err(|all| format!("it is {} inputs", all.len()))?;
    Ok(input)
}

/// The input if a text is just one, in the layout of a `stdin:` rule. Its cells and words may well look like
/// brackets or labels.
pub(crate) fn as_a_program_reads(spec: &Spec, text: &str) -> Option<Input> {
    let text = spec.rules.is_contest.then(|| cleaned(text))?;
    // Any text would pass for free text, even a judge's page or nothing at all.
    let is_page = || sections(&text).iter().any(|it| it.label == Some(Label::Input));
    if spec.rules.signature.is_free_text() && (text.trim().is_empty() || is_page()) {
        return None;
    }
    let mut rest = &text[..];
    let input = spec.inputs.read_contest_text(&mut rest).ok()?;
    (rest.trim().is_empty() && spec.inputs.validate(&input).is_ok()).then_some(input)
}

struct Reader<'a> {
    spec: &'a Spec,
    signature: &'a Arc<Signature>,
    is_plain: bool,
}

impl Reader<'_> {
    /// A judge's page or a statement has prose and answers between its inputs.
    fn among_labels(&self, text: &str) -> Result<Vec<Input>, String> {
        let (sections, mut found) = (sections(text), Vec::new());
        if sections.len() == 1 {
            // Unlike a section, this keeps the spaces at the ends of lines, which may be cells.
            return self.inputs(text, 1);
        }
        if let Some(Ok(_)) = words::read(self, text, 1) {
            // A label such as `output` is a valid word too.
            return Err(words::two_ways(sections[1].line));
        }
        let has_labelled_inputs = sections.iter().any(|it| it.label == Some(Label::Input));
        // Whether a right answer here would belong to the last input that has been found.
        let mut awaits_answer = false;
        for Section { label, line, body, is_right } in sections {
            let is_answer = matches!(label, Some(Label::Output | Label::Expected));
            if is_answer && is_right && is_value(&body) && !take(&mut awaits_answer) {
                return Err(without_input(line));
            }
            let own_length = match label {
                Some(Label::Printed) => continue,
                None | Some(Label::Example) if has_labelled_inputs => 0,
                None | Some(Label::Example | Label::Input) => {
                    let below = body.strip_prefix('\n');
                    let line = line + usize::from(below.is_some());
                    found.extend(self.inputs(below.unwrap_or(&body), line)?);
                    awaits_answer = true;
                    continue;
                }
                Some(Label::Other) => 0,
                Some(Label::Prose) => first_paragraph(&body),
                Some(Label::Output | Label::Expected) => self.answer_length(&body),
            };
            let mut line = line + body[..own_length].matches('\n').count();
            for paragraph in body[own_length..].split("\n\n") {
                let unlabelled = self.unlabelled(paragraph, line, label)?;
                if !unlabelled.is_empty() {
                    awaits_answer = !has_labelled_inputs;
                    found.extend(unlabelled);
                }
                line += paragraph.matches('\n').count() + 2;
            }
        }
        Ok(found)
    }

    /// The inputs in a paragraph that no label claims. Prose has none, and an explanation may show its steps as
    /// values. After an answer, nothing that could be an input is passed over.
    fn unlabelled(
        &self,
        paragraph: &str,
        line: usize,
        follows: Option<Label>,
    ) -> Result<Vec<Input>, String> {
        let is_after_answer = matches!(follows, Some(Label::Output | Label::Expected));
        let values = match is_after_answer {
            true => pattern!(r#"(?m)[\[{(]\s*[-\d\[{("']|^[-\d\s,;|]*\d[\s,;|]*$"#),
            false => {
                pattern!(r#"^\s*(?:\w+\s*=\s*)?[\[{]\s*[\[{"']|^\s*(?:[-\d ,]+\n)+[-\d ,]+\s*$"#)
            }
        };
        if values.is_match(paragraph) {
            return self.inputs(paragraph, line);
        } else if follows == Some(Label::Prose) {
            return Ok(Vec::new());
        }
        let assignments = literal::assignments(paragraph, line).unwrap_or_default();
        let is_named =
            |it: &Parameter| assignments.iter().any(|(name, _)| name.as_ref() == Some(&it.name));
        if self.signature.parameters.iter().all(is_named) {
            return self.inputs(paragraph, line);
        }
        let is_words =
            || matches!(words::read(self, paragraph, line), Some(Ok(words)) if !words.is_empty());
        if is_after_answer && (!assignments.is_empty() || is_words()) {
            return Err(format!(
                "`{}` is left over after an answer; remove it, or write `Input:` before it",
                glimpse(paragraph.trim())
            ));
        }
        Ok(Vec::new())
    }

    /// An answer is one value, to the end of its last line, or else rows. A printed one is a paragraph.
    fn answer_length(&self, body: &str) -> usize {
        let rows = pattern!(r"^(?:\n\s*|\s*(?:\[|-?\d+ +))(?:\[?-?\d[^\[\n]*\n)+").find(body);
        let rest = match literal::first_value(body) {
            Ok((_, rest)) if !self.spec.rules.is_contest => {
                rest.trim_start_matches(|it| it != '\n')
            }
            _ => return first_paragraph(body),
        };
        (body.len() - rest.len()).max(rows.map_or(0, |rows| rows.end()))
    }

    /// For a text that has nothing but inputs, and starts on line `line`.
    fn inputs(&self, text: &str, line: usize) -> Result<Vec<Input>, String> {
        let bare = words::read(self, text, line).or_else(|| rows::lone_list(self, text, line));
        match (self.of_values(text, line), bare) {
            (Ok(values), Some(Ok(bare))) if values != bare => Err(words::two_ways(line)),
            (Err(_), Some(bare)) if bare.is_ok() || !text.contains(['[', '{']) => bare,
            (values, _) => values,
        }
    }

    /// Literals, rows of numbers, or what a contest program reads.
    fn of_values(&self, text: &str, line: usize) -> Result<Vec<Input>, String> {
        let is_contest = self.spec.rules.is_contest;
        let is_one_grid = self.signature.is_one_grid() && !is_contest;
        // A contest's grid may have brackets for cells, and a comment may have them too.
        let is_literal = match is_contest {
            true => pattern!(r#"^\s*(?:\w+ *= *-?\d|(?:\w+ *= *)?\[)|[\[{][-\d"']"#).is_match(text),
            false => {
                pattern!(r#"(?m)^(?:[^#/\n]|</)*(?:[\[{]|\w *=|\((?:-?\d+,|["']))"#).is_match(text)
            }
        };
        let is_number = |it: &Parameter| it.depth == 0 && !it.is_text();
        let has_bare_values = !is_contest && self.signature.parameters.iter().all(is_number)
            || !self.signature.has_grid() && pattern!(r#"(?m)^\s*"|\d, "#).is_match(text);
        if self.signature.is_free_text() {
            return match text.trim_end() {
                "" => Ok(Vec::new()),
                text => Ok(vec![one_as_printed(self.spec, text)?]),
            };
        } else if (is_literal || has_bare_values) && (is_one_grid || !self.is_plain) {
            let blank_lines = text.len() - text.trim_start_matches('\n').len();
            return self.of_literals(&text[blank_lines..], line + blank_lines);
        } else if is_one_grid {
            return rows::read(self, text, line);
        }

        let (mut rest, mut found) = (text, Vec::new());
        while !rest.trim().is_empty() {
            let input =
                self.spec.inputs.read_contest_text(&mut rest).and_then(|input| self.valid(input));
            let input = input.map_err(|why| place(line, found.len()) + &why)?;
            if !text[..text.len() - rest.len()].ends_with('\n')
                && let Some(word) = next_word_on_line(rest)
            {
                return Err(place(line, found.len()) + &left_over(word));
            }
            found.push(input);
        }
        Ok(found)
    }

    fn valid(&self, input: Input) -> Result<Input, String> {
        self.spec.inputs.validate(&input).map(|()| input)
    }

    fn input(&self, arguments: &[Value]) -> Result<Input, String> {
        self.valid(Input::read(self.signature, &[arguments.into()])?)
    }

    fn empty_grid(&self, rows: usize, cols: usize) -> Result<Input, String> {
        self.valid(Input::of(
            self.signature,
            Vec::from_iter(self.signature.test(vec![Table::filled(rows, cols, 0)])),
        ))
    }
}

/// The length of a text up to its first blank line after any words.
fn first_paragraph(text: &str) -> usize {
    let start = text.len() - text.trim_start().len();
    text[start..].find("\n\n").map_or(text.len(), |length| start + length)
}

/// The start of an error about an input that so many `earlier` ones come before.
fn place(line: usize, earlier: usize) -> String {
    match (line, earlier) {
        (1, 0) => String::new(),
        (_, 0) => format!("the input at line {line}: "),
        (1, _) => format!("input {}: ", earlier + 1),
        _ => format!("input {} from line {line} on: ", earlier + 1),
    }
}

fn left_over(value: impl Display) -> String {
    format!(
        "`{}` is left over; start each input on a new line, and write them all alike",
        glimpse(value)
    )
}

pub(crate) fn without_input(line: usize) -> String {
    format!("the answer at line {line} has no input; write `Input:` before that")
}
