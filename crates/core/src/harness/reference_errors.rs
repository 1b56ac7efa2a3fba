//! Finding the reference's own faults, since the solution must never be blamed for them.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Error, Result, bail};

use super::failure::cannot_judge;
use super::reference::{Expected, ReferenceFailure, Skip};
use super::session::Session;
use super::shrink::{Budget, shrink};
use crate::model::{Answer, Example};
use crate::text::glimpse;
use crate::timeouts::{CRASHING_ANSWER, EXAMPLE_ANSWER};

/// The run has failed already, so a smaller input is worth only a short wait.
const SHRINKING_A_CRASH: Budget = Budget { time: Some(Duration::from_secs(3)), ..Budget::FULL };

/// What to hold the solution to on an example, once the reference has agreed with it. The answer
/// counts as a quick one, since any solution is meant to finish an example.
pub fn expected_of_example(session: &mut Session, example: &Example) -> Result<Option<Expected>> {
    let Example { line, input, answer: stated } = example;
    let answer = match session.reference.ask(input, EXAMPLE_ANSWER)? {
        Ok(expected) if !expected.is_unknown() => expected.answer,
        Err(Skip::Invalid(why)) => {
            bail!("the example at line {line} of the description is not valid: {why}")
        }
        Ok(unknown) if !session.rules.info().has_reference && stated.is_none() => {
            return Ok(Some(unknown));
        }
        _ => return Ok(stated.as_ref().map(Expected::of)),
    };
    if let Some(stated) = stated
        && let Some(fault) = session.judge_answer("the reference", &answer, input, stated)?
    {
        let headline = format!("{} contradicts the example at line {line}", session.reference.name);
        let [answer, stated] = [&answer, stated].map(glimpse);
        let why = format!("it gives {answer}, and the example {stated}\n{}", fault.detail);
        return Err(cannot_judge(&*session.rules, &headline, input, &why));
    }
    // An output says how its numbers must be written, and a Rust answer is best compared as that.
    Ok(Some(Expected::of(match (stated, &answer) {
        (Some(stated), Answer::Printed(_)) => stated,
        _ => &answer,
    })))
}

/// If the error is that the reference crashed, it now has the smallest input found that makes it.
pub fn with_smallest_input(session: &mut Session, error: Error) -> Error {
    let mut failure: ReferenceFailure = match error.downcast() {
        Ok(failure) => failure,
        Err(error) => return error,
    };
    let (rules, clock) = (Arc::clone(&session.rules), session.clock.clone());
    // Alone, it prints nothing that belongs to the rest of its batch.
    if let Err(Ok(alone)) =
        session.reference.ask(&failure.input, CRASHING_ANSWER).map_err(Error::downcast)
    {
        failure = alone;
    }
    let shrunk = shrink(&*rules, failure.input.clone(), SHRINKING_A_CRASH, &clock, &mut |input| {
        let Err(error) = session.reference.ask(input, CRASHING_ANSWER) else { return Ok(false) };
        failure = error.downcast()?;
        Ok(true)
    });
    let ReferenceFailure { reference, input, why } = failure;
    shrunk
        .err()
        .unwrap_or_else(|| cannot_judge(&*rules, &format!("{reference} fails"), &input, &why))
}
