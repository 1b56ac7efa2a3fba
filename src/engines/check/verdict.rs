//! What a check can come to.

use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::harness::Failure;
use crate::model::Input;

pub(crate) enum Verdict {
    Pass(Box<Pass>),
    Fail(Box<Confirmed>),
    Error(String),
}

/// Its fields are those of the JSON report.
#[derive(Default, Serialize)]
pub(crate) struct Pass {
    pub(super) exhaustive: bool,
    pub(super) out_of_time: bool,
    pub(super) edges_reached: Vec<&'static str>,
    pub(super) edges_missed: Vec<&'static str>,
    /// Inputs whose answer the statement leaves open, and what marks them.
    pub(super) left_out: u64,
    #[serde(skip)]
    pub(super) dispute: &'static str,
    /// Large inputs that it did not finish, or was not given after that.
    pub(super) unchecked: u64,
    pub(super) slowest: Option<Timed>,
    /// The easiest input on which it was stopped.
    pub(super) slow: Option<Timed>,
    /// For a described problem.
    #[serde(flatten)]
    pub(super) coverage: Option<Coverage>,
}

impl Pass {
    /// A process's first input also pays for warming up, so it does not count as the slowest.
    pub(super) fn note_time(&mut self, input: &Input, time: Duration, was_warming_up: bool) {
        let is_slowest = self.slowest.as_ref().is_none_or(|old| time.as_secs_f64() > old.seconds);
        if is_slowest && !was_warming_up {
            self.slowest = Some(Timed::new(input, time));
        }
    }
}

/// How much a pass is worth. A size is a grid's rows and columns.
#[derive(Default, Serialize)]
pub(super) struct Coverage {
    /// Inputs that the reference could not answer, on which the solution did not crash.
    pub only_run: u64,
    /// Inputs that `is_valid` or a bound on the answer ruled out, of those that were vetted.
    pub rejected: u64,
    pub vetted: u64,
    /// Inputs that were not run, as there was no time to tell whether they are valid.
    pub unvetted: u64,
    pub largest_compared: (usize, usize),
    pub largest_run: (usize, usize),
    /// The most cells that the rules allow, or that are made.
    pub most_cells: usize,
    pub commonest_answer: Value,
    pub commonest_share: f64,
}

#[derive(Serialize)]
pub(super) struct Timed {
    #[serde(serialize_with = "its_grid")]
    pub input: Input,
    pub seconds: f64,
}

fn its_grid<S: Serializer>(input: &Input, serializer: S) -> Result<S::Ok, S::Error> {
    input.grid_json().serialize(serializer)
}

impl Timed {
    pub fn new(input: &Input, time: Duration) -> Self {
        Self { input: input.clone(), seconds: time.as_secs_f64() }
    }
}

pub(crate) struct Confirmed {
    pub(super) failure: Failure,
    pub(super) mistake: Option<Diagnosis>,
    /// The inputs that must run first, if state survives between calls.
    pub(super) after: Vec<Input>,
    pub(super) repeats: bool,
}

impl Confirmed {
    pub(super) fn new(failure: Failure) -> Self {
        Self { failure, mistake: None, after: Vec::new(), repeats: true }
    }
}

pub(super) struct Diagnosis {
    pub name: &'static str,
    pub about: &'static str,
    pub matches: usize,
    pub tried: usize,
}
