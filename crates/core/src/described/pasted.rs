//! The inputs and the right answers of examples, in a description or in what is pasted into a command.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use super::examples::{self, Written};
use crate::model::{Answer, Example, Input, Rules};
use crate::reader::{self, cleaned, literal};

pub(super) fn example(rules: &dyn Rules, written: &Written) -> Result<Example, String> {
    let [input] = <[Input; 1]>::try_from(reader::read(rules, &written.input, false)?)
        .map_err(|found| format!("it has {} inputs", found.len()))?;
    let is_printed = rules.info().is_contest;
    let answer = written.output.as_ref().map(|text| answer(is_printed, text)).transpose()?;
    Ok(Example { line: written.line, input, answer })
}

fn answer(is_printed: bool, text: &str) -> Result<Answer, String> {
    match is_printed {
        true => Ok(Answer::Printed(text.into())),
        false => Ok(Answer::Json(Arc::new(literal::first_value(text)?.0))),
    }
}

/// For each example in a text that has a right answer: its line, its input's text, and that answer.
pub fn read_answers(text: &str, are_printed: bool) -> Result<Vec<(usize, String, Answer)>> {
    let mut found = Vec::new();
    for Written { line, input, output, is_right, has_more } in examples::find(&cleaned(text))? {
        let Some(text) = output.filter(|_| is_right) else { continue };
        ensure!(
            !(has_more && are_printed),
            "the answer to the input at line {line} has a blank line; remove that, or the prose after it"
        );
        let answer = answer(are_printed, &text)
            .map_err(|why| anyhow!("the answer to the input at line {line}: {why}"))?;
        found.push((line, input, answer));
    }
    Ok(found)
}
