//! Reading the inputs of any problem as people paste them. docs/commands.md lists the forms.
//!
//! A text is split at its `labels`, such as `Input` and `Output`. What stands for inputs is then a
//! `literal` if it has brackets, and else bare `rows`, `words`, or what a contest program reads.

mod characters;
pub(crate) mod labels;
pub(crate) mod literal;
mod rows;
mod words;

use std::sync::Arc;

use serde_json::Value;

pub(crate) use self::characters::cleaned;
use self::labels::{Label, Section, sections};
use self::literal::Assignment;
use crate::model::{Input, Notation, Signature, Spec, Table};
use crate::text::{pattern, printable};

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
        for Section { label, line, body, .. } in sections {
            let own_length = match label {
                Some(Label::Printed) => continue,
                None | Some(Label::Example) if has_labelled_inputs => 0,
                None | Some(Label::Example | Label::Input) => {
                    let below = body.strip_prefix('\n');
                    let line = line + usize::from(below.is_some());
                    found.extend(self.inputs(below.unwrap_or(&body), line)?);
                    continue;
                }
                Some(Label::Other) => 0,
                Some(Label::Prose) => first_paragraph(&body),
                Some(Label::Output | Label::Expected) => self.answer_length(&body),
            };
            // Prose may quote values. Between answers and inputs, values are never passed over.
            let starts_an_input = match label {
                Some(Label::Output | Label::Expected) => {
                    pattern!(r#"(?m)[\[{(]\s*[-\d\[{("']|^[-\d\s,;|]*\d[\s,;|]*$"#)
                }
                _ => pattern!(
                    r#"^\s*(?:\w+\s*=\s*)?[\[{]\s*[\[{"']|^\s*(?:[-\d ,]+\n)+[-\d ,]+\s*$"#
                ),
            };
            let mut line = line + body[..own_length].matches('\n').count();
            for paragraph in body[own_length..].split("\n\n") {
                if starts_an_input.is_match(paragraph) {
                    found.extend(self.inputs(paragraph, line)?);
                }
                line += paragraph.matches('\n').count() + 2;
            }
        }
        Ok(found)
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
        match (self.of_values(text, line), words::read(self, text, line)) {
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
        let has_bare_values =
            !self.signature.has_grid() && pattern!(r#"(?m)^\s*"|\d, "#).is_match(text);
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
            found.push(input.map_err(|why| place(line, found.len()) + &why)?);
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

    fn of_literals(&self, text: &str, line: usize) -> Result<Vec<Input>, String> {
        let (parameters, mut values) = (&self.signature.parameters, Vec::new());
        let is_alone = parameters.len() == 1 && parameters[0].depth == 2;
        for (name, value) in literal::assignments(text, line)? {
            match value {
                Value::Object(fields) if fields.values().any(Value::is_array) => {
                    values.extend(fields.into_iter().map(|(name, value)| (Some(name), value)))
                }
                Value::Array(grids) if is_alone && grids.iter().any(|it| it[0].is_array()) => {
                    values.extend(grids.into_iter().map(|grid| (None, grid)))
                }
                value => values.push((name, value)),
            }
        }
        let answer = pattern!("(?i)^(?:ans|answer|expected|output|result|want)$");
        for name in values.iter().filter_map(|(name, _)| name.as_ref()) {
            if values.len() > 1
                && answer.is_match(name)
                && parameters.iter().all(|it| it.name != *name)
            {
                return Err(format!("`{name}` is no argument; an answer goes after `Expected:`"));
            }
        }
        // Rows may lack the brackets round them all, if nothing between them suggests a second grid.
        let is_row = |(name, row): &Assignment| {
            let has_characters = parameters[0].notation == Notation::Characters;
            name.is_none() && (row[0].is_number() || has_characters && lists_characters(row))
        };
        if is_alone && values.iter().all(is_row) {
            if pattern!(r"(?s)[\]})] *\n *[^\[({\t ].*[\[({]").is_match(text) {
                return Err(
                    "these rows can be of one grid or of several; put each grid in brackets".into(),
                );
            }
            values = vec![(None, values.into_iter().map(|(_, row)| row).collect())];
        }
        let (mut rest, mut found) = (&values[..], Vec::new());
        while !rest.is_empty() {
            let input = self.take_input(&mut rest).and_then(|input| self.valid(input));
            found.push(input.map_err(|why| place(line, found.len()) + &why)?);
        }
        Ok(found)
    }

    /// Takes a value for each argument off the front, or else one value as `gen` prints them.
    fn take_input(&self, rest: &mut &[Assignment]) -> Result<Input, String> {
        let parameters = &self.signature.parameters;
        let is_board = |rows: &[Value]| {
            parameters[0].notation == Notation::Characters && rows.iter().all(lists_characters)
        };
        let whole = match &rest[0] {
            (Some(name), tests) if name == "tests" => serde_json::from_value(tests.clone()).ok(),
            // The two rows of a board would pass for a grid of one column and a word.
            (None, Value::Array(all)) if parameters.len() > 1 && !is_board(all) => {
                Some(vec![all.clone()])
            }
            _ => None,
        };
        if let Some(Ok(input)) = whole.map(|tests| Input::read(self.signature, &tests)) {
            *rest = &rest[1..];
            return Ok(input);
        }
        let own;
        (own, *rest) = rest.split_at(parameters.len().min(rest.len()));
        let mut values = Vec::new();
        for (parameter, (name, value)) in parameters.iter().zip(own) {
            let named = own.iter().find(|(name, _)| name.as_ref() == Some(&parameter.name));
            values.push(match (named, name) {
                (Some((_, value)), _) => value.clone(),
                (_, Some(name)) if parameters.len() > 1 => {
                    return Err(format!("it has `{name}` where `{}` belongs", parameter.name));
                }
                _ => value.clone(),
            });
        }
        Input::read(self.signature, &[values])
    }
}

fn lists_characters(row: &Value) -> bool {
    row[0].as_str().is_some_and(|first| first.chars().count() == 1)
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
