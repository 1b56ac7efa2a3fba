//! What a check can come to.

use std::sync::Arc;
use std::time::Duration;

use gridfuzz_core::harness::{Failure, Inconclusive, Tally};
use gridfuzz_core::model::{Answer, Input, Spec};

/// A pass and a failure each stand unless they are [`Self::inconclusive`].
pub(crate) enum Verdict {
    Pass(Box<Pass>),
    Fail(Box<Confirmed>),
    Error(String),
}

impl Verdict {
    pub fn inconclusive(&self) -> Option<&Inconclusive> {
        match self {
            Self::Pass(pass) => pass.inconclusive.as_ref(),
            Self::Fail(confirmed) => confirmed.failure.inconclusive.as_ref(),
            Self::Error(_) => None,
        }
    }

    /// The first cause counts.
    pub fn cast_doubt(&mut self, cause: Inconclusive) {
        match self {
            Self::Pass(pass) => _ = pass.inconclusive.get_or_insert(cause),
            Self::Fail(confirmed) => _ = confirmed.failure.inconclusive.get_or_insert(cause),
            Self::Error(_) => {}
        }
    }
}

impl Default for Verdict {
    fn default() -> Self {
        Self::Error("it was not checked".into())
    }
}

#[derive(Clone)]
pub(crate) struct Pass {
    pub(super) spec: Arc<Spec>,
    pub(super) tally: Tally,
    pub(super) inconclusive: Option<Inconclusive>,
    /// Whether the search has drawn all that it meant to. None if only pasted inputs were run.
    pub(super) has_finished: Option<bool>,
    pub(super) slowest: Option<Timed>,
    /// An input that it did not finish in a generous allowance.
    pub(super) stopped: Option<Timed>,
    /// The inputs that may be over `--time-limit`, each with its answer as far as that is known.
    pub(super) to_time: Vec<(Input, Answer)>,
    pub(super) time_limit: Option<Timing>,
}

impl Pass {
    pub(super) fn is_out_of_time(&self) -> bool {
        self.has_finished == Some(false) && !self.spec.is_closed()
    }

    /// Whether nothing heavier than the slowest input was left untried.
    pub(super) fn reached_the_heaviest(&self) -> bool {
        self.has_finished != Some(false) && self.tally.unchecked() == 0
    }

    pub(super) fn is_exhaustive(&self) -> bool {
        self.spec.rules.tiny_are_all
            && self.has_finished == Some(true)
            && self.tally.compared >= self.spec.valid_tiny().len() as u64
    }

    /// The most cells that a search could have made. None if the reference answers any size, so that there is nothing
    /// to say of how far it came.
    pub(super) fn most_cells(&self) -> Option<usize> {
        self.has_finished.filter(|_| self.spec.is_described()).map(|_| self.spec.rules.most_cells())
    }

    /// The edge cases that a search has reached, and those that it has missed.
    pub(super) fn edges(&self) -> (Vec<&'static str>, Vec<&'static str>) {
        let (own, mut reached, mut missed) = (&self.spec.own, Vec::new(), Vec::new());
        if self.has_finished.is_some() {
            for (edge, &hits) in own.edges.iter().zip(&self.tally.edges) {
                if hits > 0 {
                    reached.push(edge.name);
                } else if !own.disputed_edges.contains(&edge.name) {
                    missed.push(edge.name);
                }
            }
        }
        (reached, missed)
    }
}

/// How a solution kept to `--time-limit`.
#[derive(Clone, Default)]
pub(super) struct Timing {
    pub seconds: f64,
    /// Inputs that were answered in time, and those that the solution's language cannot hold.
    pub timed: u64,
    pub unfinished: u64,
    /// The seconds that loading took, which are in no input's time.
    pub loading: f64,
    pub finished_sweep: bool,
    pub slowest: Option<Timed>,
}

#[derive(Clone)]
pub(super) struct Timed {
    pub input: Input,
    pub seconds: f64,
    /// Whether it would have taken longer still.
    pub was_stopped: bool,
    /// Under `--time-limit`: its shape or its name, and for an input of the sweep, the command that makes it again.
    pub shape: String,
    pub command: String,
}

impl Timed {
    pub fn new(input: &Input, time: Duration) -> Self {
        let (was_stopped, shape, command) = Default::default();
        Self { input: input.clone(), seconds: time.as_secs_f64(), was_stopped, shape, command }
    }
}

pub(crate) struct Confirmed {
    pub(super) failure: Failure,
    /// An index into the problem's known mistakes.
    pub(super) mistake: Option<usize>,
    /// For a solution that is over `--time-limit`.
    pub(super) worst: Option<Timed>,
}

impl Confirmed {
    pub(super) fn new(failure: Failure) -> Self {
        Self { failure, mistake: None, worst: None }
    }
}
