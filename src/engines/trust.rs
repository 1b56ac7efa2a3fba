//! Making sure of the reference, since the solution must never be blamed for its faults.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Error, Result, anyhow, bail};

use crate::harness::{
    Budget, Finding, NO_LIMIT, ReferenceFailure, Reply, Session, add_rules, input_fields, shrink,
};
use crate::model::{Answer, Example, Input};
use crate::text::{Page, Style, glimpse};

/// An example is small, and worth waiting for.
const EXAMPLE_LIMIT: Duration = Duration::from_secs(10);
/// The time for shrinking an input on which the reference fails, and for each try.
const SHRINKING: Budget = Budget { time: Some(Duration::from_secs(3)), ..Budget::FULL };
const SHRINKING_LIMIT: Duration = Duration::from_millis(500);

/// The answer to hold the solution to on an example, once the reference has agreed with it.
pub(super) fn answer_of(session: &mut Session, example: &Example) -> Result<Option<Answer>> {
    let Example { line, input, answer: stated } = example;
    session.reference.limit = EXAMPLE_LIMIT;
    let expected = match session.reference.reply(input)? {
        Reply::Answered(expected) => expected.answer,
        Reply::Invalid(why) => {
            bail!("the example at line {line} of the description is not valid: {why}")
        }
        Reply::TooHard(_) | Reply::Unvetted(_) => return Ok(stated.clone()),
    };
    if let Some(stated) = stated
        && let Some(fault) = session.judge_stated(("the reference", &expected), input, stated)?
    {
        let (name, actual) = (session.reference.name.clone(), glimpse(expected.to_json()));
        let why = format!(
            "it gives {actual}, and the example {}\n{}",
            glimpse(stated.to_json()),
            fault.detail
        );
        return Err(blame(
            session,
            &format!("{name} contradicts the example at line {line}"),
            input,
            &why,
        ));
    }
    Ok(Some(expected))
}

/// Holds a solver in this process to the examples, once the reference has agreed with them.
pub(super) fn try_examples(session: &mut Session) -> Result<Option<Finding>> {
    for example in &Arc::clone(&session.rules).info().examples {
        if let Some(answer) = answer_of(session, example)?
            && let Some(finding) = session.check(&example.input, &answer, NO_LIMIT)?.finding()
        {
            return Ok(Some(finding));
        }
    }
    Ok(None)
}

/// If the error is that the reference threw, it now has the smallest input found that makes it.
pub(super) fn explained(session: &mut Session, error: Error) -> Error {
    let mut failure: ReferenceFailure = match error.downcast() {
        Ok(failure) => failure,
        Err(error) => return error,
    };
    let (rules, clock) = (Arc::clone(&session.rules), session.clock.clone());
    session.reference.limit = SHRINKING_LIMIT;
    let shrunk = shrink(&*rules, failure.input.clone(), SHRINKING, &clock, &mut |input| {
        let Err(error) = session.reference.reply(input) else { return Ok(false) };
        failure = error.downcast()?;
        Ok(true)
    });
    match shrunk {
        Ok(_) => {
            blame(session, &format!("{} fails", failure.reference), &failure.input, &failure.why)
        }
        Err(error) => error,
    }
}

/// For an answer that is stored in a file, and is not the reference's.
pub(super) fn contradiction(
    session: &Session,
    (file, stored): (&str, &Answer),
    input: &Input,
    answer: &Answer,
) -> Error {
    let (answer, stored) = (glimpse(answer.to_json()), glimpse(stored.to_json()));
    let headline = format!("{} contradicts {file}", session.reference.name);
    blame(session, &headline, input, &format!("it gives {answer}, and the file {stored}"))
}

pub(super) fn blame(session: &Session, headline: &str, input: &Input, why: &str) -> Error {
    let mut page = Page::new(Style::PLAIN);
    page.line(&format!("{headline}, so the solution cannot be judged:"));
    for (label, text) in input_fields(&*session.rules, input, page.style) {
        page.verbatim(&label, &text);
    }
    page.field("detail", why);
    add_rules(&mut page, &*session.rules);
    anyhow!("{}", page.finish().trim_end())
}
