//! Reading inputs of a described problem: its examples, and what is pasted into a command.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use serde_json::Value;

use super::constraints::Constraints;
use super::examples::{self, Assignment, Written};
use super::rules::Described;
use super::statement::cleaned;
use super::{contest, many_tests};
use crate::model::{Answer, Example, Input, Signature};

pub(super) fn example(constraints: &Constraints, written: &Written) -> Result<Example, String> {
    let [input] = <[Input; 1]>::try_from(inputs(constraints, &written.input, false)?)
        .map_err(|found| format!("it has {} inputs", found.len()))?;
    let is_printed = constraints.stdin.is_some();
    let answer = written.output.as_ref().map(|text| answer(is_printed, text)).transpose()?;
    Ok(Example { line: written.line, input, answer })
}

fn answer(is_printed: bool, text: &str) -> Result<Answer, String> {
    match is_printed {
        true => Ok(Answer::Printed(text.into())),
        false => Ok(Answer::Json(Arc::new(examples::answer(text)?))),
    }
}

/// For each example in a text that has a right answer: its line, its input's text, and that answer.
pub fn read_answers(text: &str, are_printed: bool) -> Result<Vec<(usize, String, Answer)>> {
    let mut found = Vec::new();
    for Written { line, input, output, is_right, has_more } in examples::find(&cleaned(text)) {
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

impl Described {
    /// The inputs in a text: a statement's examples, `name = value` pairs, JSON, or with `is_plain`
    /// what a contest program reads.
    pub fn read_inputs(&self, text: &str, is_plain: bool) -> Result<Vec<Input>> {
        let (text, constraints) = (cleaned(text), &self.generator.constraints);
        let mut written = examples::find(&text);
        let mut found = Vec::new();
        if written.is_empty() {
            found = inputs(constraints, &text, is_plain).map_err(anyhow::Error::msg)?;
        } else {
            let further = examples::unlabelled(&text).into_iter();
            written.extend(further.filter(|it| is_meant_as_input(constraints, &it.input)));
            written.sort_by_cached_key(|it| it.line as i64);
        }
        for Written { line, input, .. } in written {
            let read = inputs(constraints, &input, is_plain);
            found.extend(read.map_err(|why| anyhow!("the example at line {line}: {why}"))?);
        }
        ensure!(!found.is_empty(), "there is no input in the text");
        Ok(found)
    }
}

/// For text among examples that has no label. It is prose, unless it has values enough for an input.
fn is_meant_as_input(constraints: &Constraints, text: &str) -> bool {
    let count = constraints.signature.parameters.len();
    inputs(constraints, text, false).is_ok()
        || examples::assignments(text).is_ok_and(|values| {
            values.len() >= count && values.iter().any(|(_, value)| value.is_array())
        })
}

fn inputs(constraints: &Constraints, text: &str, is_plain: bool) -> Result<Vec<Input>, String> {
    let looks_plain = constraints.stdin.is_some() && !text.contains('[');
    let mut found = Vec::new();
    let mut keep = |input: Result<Input, String>| {
        let which =
            if found.is_empty() { String::new() } else { format!("input {}: ", found.len() + 1) };
        let input = input.map_err(|why| format!("{which}{why}"))?;
        if let Some(breach) = many_tests::breach(constraints, &input) {
            return Err(format!("{which}{}", constraints.explain(&breach)));
        }
        found.push(input);
        Ok(())
    };
    if is_plain || looks_plain {
        let mut rest = text;
        while !rest.trim().is_empty() {
            keep(contest::read(constraints, &constraints.layout(), &mut rest))?;
        }
    } else if constraints.tests.is_some() && text.contains("\"tests\"") {
        // As `gen` writes them. An input of one test is only its arguments.
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            keep(
                match serde_json::from_str::<HashMap<String, Vec<Vec<Value>>>>(line)
                    .ok()
                    .and_then(|mut it| it.remove("tests"))
                {
                    Some(tests) => Input::read_tests(&constraints.signature, &tests),
                    None => {
                        take_input(&constraints.signature, &mut &examples::assignments(line)?[..])
                    }
                },
            )?;
        }
    } else {
        let assignments = examples::assignments(text)?;
        let mut rest = &assignments[..];
        while !rest.is_empty() {
            keep(take_input(&constraints.signature, &mut rest))?;
        }
    }
    Ok(found)
}

/// Takes one array of all the arguments, or a value for each, off the front.
fn take_input(signature: &Arc<Signature>, rest: &mut &[Assignment]) -> Result<Input, String> {
    let parameters = &signature.parameters;
    if let [(None, Value::Array(all)), later @ ..] = rest
        && parameters.len() > 1
        && let Ok(input) = Input::read(signature, all)
    {
        *rest = later;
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
    Input::read(signature, &values)
}
