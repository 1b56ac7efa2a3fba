//! Holding stored answers to the reference, before a command relies on them.

use anyhow::Result;

use crate::cli::Status;
use crate::cli::problem::Problem;
use crate::cli::terminal::{say, warn};
use crate::corpus::Stored;
use crate::harness::{Reply, Setup};
use crate::text::{glimpse, printable};

pub(super) struct Audited {
    /// Those that the reference does not contradict.
    pub cases: Vec<Stored>,
    pub status: Status,
}

/// Names each case whose answer is wrong. Its file stays as it is, since it is a failing test.
pub(super) fn audit(setup: &Setup, problem: &Problem, stored: Vec<Stored>) -> Result<Audited> {
    if !problem.has_reference() {
        if !stored.is_empty() {
            warn("warning: without --against, the stored answers are not checked");
        }
        return Ok(Audited { cases: stored, status: Status::Well });
    }
    let audited = setup.run(move |session| {
        let mut audited = Audited { cases: Vec::new(), status: Status::Well };
        for case in stored {
            let answer = match session.reference.reply(&case.input)? {
                Reply::Answered(expected) => expected.answer,
                Reply::TooHard(_) | Reply::Unvetted(_) => case.answer.clone(),
                Reply::Invalid(why) => {
                    warn(format_args!("warning: kept, but passed over: {}: {why}", case.origin));
                    continue;
                }
            };
            if session.judge_stated((&case.origin, &case.answer), &case.input, &answer)?.is_none() {
                audited.cases.push(Stored { answer, ..case });
                continue;
            }
            let [stated, answer] = [&case.answer, &answer].map(|it| glimpse(it.to_json()));
            let why = format!("its answer is {stated}, and the reference's {answer}");
            say(format_args!(
                "{} is wrong, and is passed over: {}\n",
                case.origin,
                printable(why)
            ))?;
            audited.status = Status::Wrong;
        }
        Ok(audited)
    });
    audited?.done()
}
