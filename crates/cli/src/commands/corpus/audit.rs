//! Holding stored answers to the reference, before a command relies on them.

use anyhow::Result;

use crate::commands::Status;
use crate::commands::terminal::{say, warn};
use gridfuzz_core::corpus::Stored;
use gridfuzz_core::harness::{Setup, Skip, Subject, Tried};
use gridfuzz_core::text::{glimpse, printable};

/// Names each case whose answer is wrong. Its file stays as it is, since it is a failing test.
/// Gives those that the reference does not contradict.
pub(super) fn audit(setup: &Setup, stored: Vec<Stored>) -> Result<(Vec<Stored>, Status)> {
    if !setup.spec.has_reference() {
        if !stored.is_empty() {
            warn("warning: without --against, the stored answers are not checked");
        }
        return Ok((stored, Status::Well));
    }
    let tried = Setup { subject: Subject::Nothing, ..setup.clone() }.replay_all(&stored)?;
    let (mut cases, mut status) = (Vec::new(), Status::Well);
    for (case, tried) in stored.into_iter().zip(tried) {
        match tried {
            Tried::Passed { expected, .. } => {
                cases.push(Stored { answer: expected.answer, ..case })
            }
            Tried::Skipped(Skip::Invalid(why)) => {
                warn(format_args!("warning: kept, but passed over: {}: {why}", case.origin));
            }
            Tried::Skipped(_) => cases.push(case),
            Tried::Failed(finding) => {
                let [stated, answer] =
                    [&case.answer, &finding.expected].map(|it| glimpse(it.to_json()));
                let why =
                    printable(format!("its answer is {stated}, and the reference's {answer}"));
                say(format_args!("{} is wrong, and is passed over: {why}\n", case.origin))?;
                status = Status::Wrong;
            }
        }
    }
    Ok((cases, status))
}
