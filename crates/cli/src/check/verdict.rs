//! What a check can come to.

use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, Serializer};

use gridfuzz_core::harness::{Failure, Inconclusive, Tally};
use gridfuzz_core::model::{Answer, Input, Signature, Spec};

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

#[derive(Default)]
pub(crate) struct Pass {
    pub(super) tally: Tally,
    pub(super) inconclusive: Option<Inconclusive>,
    /// Empty if only pasted inputs were run.
    pub(super) searched: Searched,
    /// If there is no reference, what was and was not checked.
    pub(super) without_reference: Option<String>,
    /// What marks the inputs whose answer the statement leaves open.
    pub(super) dispute: &'static str,
    pub(super) slowest: Option<Timed>,
    /// An input that it did not finish in a generous allowance.
    pub(super) stopped: Option<Timed>,
    /// The inputs that may be over `--time-limit`, each with its answer as far as that is known.
    pub(super) to_time: Vec<(Input, Answer)>,
    pub(super) time_limit: Option<Timing>,
}

impl Pass {
    /// Whether nothing heavier than the slowest input was left untried.
    pub(super) fn reached_the_heaviest(&self) -> bool {
        !self.searched.out_of_time && self.tally.unchecked() == 0
    }
}

/// How far a search came. Its fields are those of the JSON report.
#[derive(Default, Serialize)]
pub(super) struct Searched {
    pub exhaustive: bool,
    pub out_of_time: bool,
    pub edges_reached: Vec<&'static str>,
    pub edges_missed: Vec<&'static str>,
    /// The most cells that could have been made. None if the reference answers any size, so that
    /// there is nothing to say of how far it came.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_cells: Option<usize>,
    /// Whether the rules allow larger grids than that.
    #[serde(skip)]
    pub is_capped: bool,
    #[serde(skip)]
    pub signature: Arc<Signature>,
}

impl Searched {
    pub fn new(spec: &Spec, tally: &Tally, has_finished: bool) -> Self {
        let mut searched = Self {
            exhaustive: spec.rules.tiny_are_all
                && has_finished
                && tally.compared + tally.disputed >= spec.valid_tiny().len() as u64,
            out_of_time: !has_finished,
            most_cells: spec.is_described().then_some(spec.rules.most_cells()),
            is_capped: spec.rules.is_capped,
            signature: Arc::clone(&spec.rules.signature),
            ..Self::default()
        };
        for (edge, &hits) in spec.own.edges.iter().zip(&tally.edges) {
            if hits > 0 {
                searched.edges_reached.push(edge.name);
            } else if !spec.own.disputed_edges.contains(&edge.name) {
                searched.edges_missed.push(edge.name);
            }
        }
        searched
    }
}

/// How a solution kept to `--time-limit`.
#[derive(Default, Serialize)]
pub(super) struct Timing {
    pub seconds: f64,
    /// Whether there was a reference.
    pub answers_checked: bool,
    /// Inputs that were answered in time, and those that the solution's language cannot hold.
    pub timed: u64,
    pub unfinished: u64,
    /// The seconds that loading took, which are in no input's time.
    #[serde(skip)]
    pub loading: f64,
    pub finished_sweep: bool,
    pub slowest: Option<WorstCase>,
}

/// An input that was held to `--time-limit`.
#[derive(Serialize)]
pub(super) struct WorstCase {
    #[serde(flatten)]
    pub timed: Timed,
    #[serde(flatten, serialize_with = "its_arguments")]
    pub args: Input,
    /// For a pasted input or a stored case, its name.
    pub shape: String,
    /// Makes an input of the sweep again.
    pub command: String,
    /// Whether it would have taken longer still.
    pub was_stopped: bool,
}

#[derive(Serialize)]
pub(super) struct Timed {
    #[serde(serialize_with = "its_grid")]
    pub input: Input,
    pub seconds: f64,
}

fn its_grid<S: Serializer>(input: &Input, serializer: S) -> Result<S::Ok, S::Error> {
    input.main_json().serialize(serializer)
}

fn its_arguments<S: Serializer>(input: &Input, serializer: S) -> Result<S::Ok, S::Error> {
    let tests = (input.tests().len() > 1).then(|| input.arguments_of_tests());
    serde_json::json!({ "args": input.arguments(), "tests": tests }).serialize(serializer)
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
    /// Whether it was shrunk until no step helped.
    pub(super) is_smallest: bool,
    /// For a solution that is over `--time-limit`.
    pub(super) worst: Option<WorstCase>,
}

impl Confirmed {
    pub(super) fn new(failure: Failure) -> Self {
        Self {
            failure,
            mistake: None,
            after: Vec::new(),
            repeats: true,
            is_smallest: false,
            worst: None,
        }
    }
}

pub(super) struct Diagnosis {
    pub name: &'static str,
    pub about: &'static str,
    pub matches: usize,
    pub tried: usize,
}
