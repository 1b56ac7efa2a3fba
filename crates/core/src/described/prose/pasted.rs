//! The inputs and the right answers of examples, in a description or in what is pasted into a command.

use anyhow::{Context, Error, Result, anyhow, bail};

use super::examples::{self, Written};
use crate::model::{Answer, Example, Input, Spec};
use crate::reader::{self, cleaned, literal};

pub(crate) fn example(spec: &Spec, written: &Written, is_plain: bool) -> Result<Example> {
    let in_example = |why| anyhow!("the example at line {}: {why}", written.line);
    let inputs = reader::read(spec, &written.input, is_plain).map_err(in_example)?;
    let [input] = <[Input; 1]>::try_from(inputs)
        .map_err(|found| in_example(format!("it has {} inputs", found.len())))?;
    let in_answer = |why| anyhow!("the answer to the input at line {}: {why}", written.line);
    let answer = match written.output.as_deref() {
        Some(text) if spec.rules.is_contest => Some(Answer::Printed(text.into())),
        Some(text) => Some(Answer::Json(literal::first_value(text).map_err(in_answer)?.0.into())),
        None => None,
    };
    Ok(Example { line: written.line, input, answer })
}

/// Each input of a paste, with its right answer if the text gives one: a wrong-answer page's `Expected`,
/// or an example's `Output`.
pub fn read_with_answers(spec: &Spec, text: &str, is_plain: bool) -> Result<Vec<(Input, Answer)>> {
    if let Some(input) = reader::as_a_program_reads(spec, text) {
        return Ok(vec![(input, Answer::Unknown)]);
    }
    let mut examples = examples::find(&cleaned(text))?;
    examples.retain(|it| it.is_right && it.output.is_some());
    if let Some(Written { line, .. }) =
        examples.iter().find(|it| it.has_more && spec.rules.is_contest)
    {
        bail!(
            "the answer to the input at line {line} has a blank line; remove that, or the prose after it"
        );
    }
    let inputs = reader::read(spec, text, is_plain).map_err(Error::msg)?;
    let mut found = Vec::from_iter(inputs.into_iter().map(|it| (it, Answer::Unknown)));
    for written in &examples {
        let Example { line, input, answer } = example(spec, written, is_plain)?;
        let own = found.iter_mut().find(|it| it.0 == input && matches!(it.1, Answer::Unknown));
        own.with_context(|| format!("the example at line {line} is unclear"))?.1 =
            answer.unwrap_or(Answer::Unknown);
    }
    Ok(found)
}
