//! What a check can come to.

use std::time::Duration;

use serde::Serialize;

use crate::harness::Failure;
use crate::model::{Grid, Input};

pub(crate) enum Verdict {
    Pass(Box<Pass>),
    Fail(Box<Confirmed>),
    Error(String),
}

/// Its fields are those of the JSON report.
#[derive(Serialize)]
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
}

#[derive(Serialize)]
pub(super) struct Timed {
    pub input: Grid,
    pub seconds: f64,
}

impl Timed {
    pub fn new(input: &Input, time: Duration) -> Self {
        Self { input: input.grid().clone(), seconds: time.as_secs_f64() }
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
