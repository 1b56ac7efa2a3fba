//! Code that judges answers, where more than one can be right.

use std::sync::Arc;

use anyhow::Result;

use super::answer::Answer;
use super::input::Input;
use super::panics::catch;

/// A problem's `is_correct`, which has the last word on an answer.
pub trait Checker {
    fn judge(&mut self, input: &Input, expected: &Answer, actual: &Answer) -> Result<Ruling>;

    /// If so it costs little, and is asked even about an answer that equals the reference's.
    fn is_in_process(&self) -> bool {
        false
    }
}

pub enum Ruling {
    Accepted,
    /// With anything that a report should add.
    Rejected(String),
    /// The answers are not of the type that it takes.
    Undecided,
}

/// A checker in this process, from a function that gives `None` for answers not of its type.
pub(crate) fn in_process_checker(
    accepts: impl Fn(&Input, &Answer, &Answer) -> Option<bool> + Send + Sync + 'static,
) -> CheckerFactory {
    let accepts: Accepts = Arc::new(accepts);
    Arc::new(move || Box::new(Arc::clone(&accepts)))
}

type Accepts = Arc<dyn Fn(&Input, &Answer, &Answer) -> Option<bool> + Send + Sync>;

impl Checker for Accepts {
    fn judge(&mut self, input: &Input, expected: &Answer, actual: &Answer) -> Result<Ruling> {
        Ok(match catch(|| self(input, expected, actual)) {
            Ok(Some(true)) => Ruling::Accepted,
            Ok(Some(false)) => Ruling::Rejected(String::new()),
            Ok(None) => Ruling::Undecided,
            Err(panic) => Ruling::Rejected(format!("`is_correct` {panic}")),
        })
    }

    fn is_in_process(&self) -> bool {
        true
    }
}

pub type CheckerFactory = Arc<dyn Fn() -> Box<dyn Checker> + Send + Sync>;
