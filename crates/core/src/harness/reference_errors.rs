//! Finding the reference's own faults, since the solution must never be blamed for them.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Error, Result, bail, ensure};

use super::judge::Finding;
use super::report::{advice_on_rules, cannot_judge};
use super::session::Session;
use super::shrink::{Budget, shrink};
use super::step::Limits;
use super::tried::{Expected, Skip};
use crate::model::{Answer, Ask, CodeFailure, Example, Input};
use crate::text::glimpse;
use crate::timeouts::{CONFIRMING, CRASHING_ANSWER, EXAMPLE_ANSWER};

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
        Ok(unknown) if !session.spec.has_reference() && stated.is_none() => {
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
        return Err(cannot_judge(&session.spec, &headline, input, &why, ""));
    }
    // An output says how its numbers must be written, and a Rust answer is best compared as that.
    Ok(Some(Expected::of(match (stated, &answer) {
        (Some(stated), Answer::Printed(_)) => stated,
        _ => &answer,
    })))
}

/// If the error is that the reference or a checker crashed, it now has the smallest input found that makes it.
pub fn with_smallest_input(session: &mut Session, error: Error) -> Error {
    let mut failure: CodeFailure = match error.downcast() {
        Ok(failure) => failure,
        Err(error) => return error,
    };
    let (spec, clock) = (Arc::clone(&session.spec), session.clock.clone());
    let CodeFailure { input: start, is_of_checker, is_at_limit, .. } = failure.clone();
    let mut crashes = |input: &Input| {
        let ended = match is_of_checker {
            true => session
                .find_fault(input, Limits { ask: CRASHING_ANSWER, timeout: CONFIRMING })
                .map(drop),
            false => session.reference.ask(input, CRASHING_ANSWER).map(drop),
        };
        let Err(error) = ended else { return Ok(false) };
        failure = error.downcast()?;
        Ok(true)
    };
    // Alone, it prints nothing that belongs to the rest of its batch.
    let shrunk = (!is_at_limit).then(|| {
        crashes(&start)?;
        shrink(&spec, start, SHRINKING_A_CRASH, &clock, &mut crashes)
    });
    let CodeFailure { name, input, why, .. } = failure;
    let next = if is_of_checker { String::new() } else { advice_on_rules(&spec) };
    shrunk
        .and_then(Result::err)
        .unwrap_or_else(|| cannot_judge(&spec, &format!("{name} fails"), &input, &why, &next))
}

impl Session {
    /// Comes before any blame. The error is for a reference that says something else when it has
    /// seen no other input.
    pub fn ensure_reference_agrees(
        &mut self,
        Finding { input, expected, fault }: &Finding,
    ) -> Result<()> {
        if let Some(turned) = &fault.turned {
            self.ensure_reference_is_symmetric(input, turned)?;
        }
        let ask = match expected {
            Answer::Unknown => Ask::ValidityOnly,
            _ => Ask::Answer { within: CONFIRMING },
        };
        let afresh = match self.reference.ask_afresh(input, ask)? {
            Err(Skip::Invalid(why)) => format!("on its own, {why}"),
            Ok(afresh) if self.judge_answer("", &afresh.answer, input, expected)?.is_some() => {
                let [earlier, now] = [expected, &afresh.answer].map(glimpse);
                ensure!(
                    earlier != now || !now.contains("NaN"),
                    "{} gives {now} on {}; NaN equals NaN only under a rule such as `answer within 1e-9`",
                    self.reference.name,
                    input.in_short(),
                );
                format!("it gave {earlier} after other inputs, and {now} on its own")
            }
            _ => return Ok(()),
        };
        let headline = format!("{} keeps state between calls, or varies", self.reference.name);
        Err(cannot_judge(&self.spec, &headline, input, &afresh, ""))
    }
}
