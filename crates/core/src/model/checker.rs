//! Code that judges answers, where more than one can be right.

use std::sync::Arc;

use anyhow::Result;

use super::answer::Answer;
use super::input::Input;
use super::panics::catch;

/// A problem's `is_correct` or checker program, which has the last word on an answer. It is given the
/// input, the expected answer, which may be unknown, and the actual one.
pub type Checker = Box<dyn FnMut(&Input, &Answer, &Answer) -> Result<Ruling>>;

pub enum Ruling {
    Accepted,
    /// With anything that a report should add.
    Rejected(String),
    /// It needs the expected answer, or the answers are not of the type that it takes.
    Undecided,
}

/// A checker in this process, from a function that gives `None` for answers not of its type.
pub(crate) fn in_process_checker(
    accepts: impl Fn(&Input, &Answer, &Answer) -> Option<Result<(), String>> + Send + Sync + 'static,
) -> CheckerFactory {
    let accepts = Arc::new(accepts);
    Arc::new(move || {
        let accepts = Arc::clone(&accepts);
        Box::new(move |input, expected, actual| {
            Ok(match catch(|| accepts(input, expected, actual)) {
                Ok(Some(Ok(()))) => Ruling::Accepted,
                Ok(Some(Err(reason))) => Ruling::Rejected(reason),
                Ok(None) => Ruling::Undecided,
                Err(panic) => Ruling::Rejected(format!("`is_correct` {panic}")),
            })
        })
    })
}

pub type CheckerFactory = Arc<dyn Fn() -> Checker + Send + Sync>;
