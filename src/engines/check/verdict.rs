//! What a check can come to.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::harness::{FEWEST_INPUTS, Failure};
use crate::model::Input;
use crate::text::counted;

/// More earlier inputs than this would bury the failing one, in a report or a corpus.
pub(super) const MOST_EARLIER_INPUTS: usize = 5;

pub(crate) enum Verdict {
    Pass(Box<Pass>),
    Fail(Box<Confirmed>),
    Error(String),
}

impl Default for Verdict {
    fn default() -> Self {
        Self::Error("it was not checked".into())
    }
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
    pub(super) time_limit: Option<Timing>,
    /// For a described problem.
    #[serde(flatten)]
    pub(super) coverage: Option<Coverage>,
}

impl Pass {
    /// Whether nothing heavier than the slowest input was left untried.
    pub(super) fn reached_the_heaviest(&self) -> bool {
        !self.out_of_time && self.unchecked == 0
    }
}

/// A pass on a handful of inputs would say nothing.
pub(super) fn ensure_enough(count: u64, what_was_done: &str, time: Duration) -> Result<()> {
    ensure!(
        count >= FEWEST_INPUTS,
        "only {} could be {what_was_done} in {} s, and a pass takes {FEWEST_INPUTS}; raise --time",
        counted(count, "input"),
        time.as_secs_f64(),
    );
    Ok(())
}

/// How a solution kept to `--time-limit`.
#[derive(Serialize)]
pub(super) struct Timing {
    pub seconds: f64,
    /// Without a reference, nothing else was checked.
    pub answers_checked: bool,
    /// Inputs that were answered in time, and on which it ran out of memory, stack or output.
    pub timed: u64,
    pub unfinished: u64,
    pub finished_sweep: bool,
    pub slowest: Option<WorstCase>,
}

impl Timing {
    pub fn new(limit: Duration, answers_checked: bool) -> Self {
        let seconds = limit.as_secs_f64();
        Self {
            seconds,
            answers_checked,
            timed: 0,
            unfinished: 0,
            finished_sweep: false,
            slowest: None,
        }
    }
}

/// An input that was held to `--time-limit`.
#[derive(Serialize)]
pub(super) struct WorstCase {
    #[serde(flatten)]
    pub timed: Timed,
    /// For a pasted input or a stored case, its name.
    pub shape: String,
    /// Makes an input of the sweep again.
    pub command: String,
    /// Whether it would have taken longer still.
    pub was_stopped: bool,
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

    pub fn keep_slower(slowest: &mut Option<Self>, input: &Input, time: Duration) {
        if slowest.as_ref().is_none_or(|old| time.as_secs_f64() > old.seconds) {
            *slowest = Some(Self::new(input, time));
        }
    }
}

pub(crate) struct Confirmed {
    pub(super) failure: Failure,
    pub(super) mistake: Option<Diagnosis>,
    /// The inputs that must run first, if state survives between calls.
    pub(super) after: Vec<Input>,
    pub(super) repeats: bool,
    /// For a solution that is over `--time-limit`.
    pub(super) worst: Option<WorstCase>,
}

impl Confirmed {
    pub(super) fn new(failure: Failure) -> Self {
        Self { failure, mistake: None, after: Vec::new(), repeats: true, worst: None }
    }
}

pub(super) struct Diagnosis {
    pub name: &'static str,
    pub about: &'static str,
    pub matches: usize,
    pub tried: usize,
}
