//! A finding that has been shrunk, with what there is to say of it.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use serde_json::Value;

use super::inconclusive::Inconclusive;
use super::judge::Finding;
use crate::model::{Answer, Grid, How, Input, Kind, Spec};
use crate::text::{Style, printable};

/// An input on which a solver fails. It prints as a report that fits one screen. With `{:#}`, the report
/// leaves nothing out.
pub struct Failure {
    // Neither is ever changed, so a caller may carry a failure through `catch_unwind`.
    spec: AssertUnwindSafe<Arc<Spec>>,
    finding: AssertUnwindSafe<Finding>,
    /// Labelled lines for the report.
    pub(super) notes: Vec<(&'static str, String)>,
    /// The same for what is to be copied into a shell.
    #[doc(hidden)]
    pub commands: Vec<(&'static str, String)>,
    #[doc(hidden)]
    pub is_flaky: bool,
    /// Whether it was shrunk until no step helped.
    #[doc(hidden)]
    pub is_smallest: bool,
    /// The inputs that must run first, if state survives between calls.
    #[doc(hidden)]
    pub after: Vec<Input>,
    /// Why the solver may be right after all.
    #[doc(hidden)]
    pub inconclusive: Option<Inconclusive>,
}

/// What kind of thing has gone wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FailureKind {
    /// An answer has a wrong value, type or shape, or breaks a relation or a symmetry.
    WrongAnswer,
    /// A panic, or the end of the stack or the memory.
    Crash,
    /// It does not finish, or not in time.
    Timeout,
}

impl From<Kind> for FailureKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Crash | Kind::OutOfMemory | Kind::OutOfStack => Self::Crash,
            Kind::OutOfTime | Kind::TooSlow | Kind::Stalled => Self::Timeout,
            _ => Self::WrongAnswer,
        }
    }
}

impl Failure {
    /// What has gone wrong.
    pub fn kind(&self) -> FailureKind {
        self.finding.fault.kind.into()
    }

    /// Each argument, in the function's order, as a corpus file has it.
    pub fn arguments(&self) -> Vec<Value> {
        self.finding.input.arguments()
    }

    /// The right answer, if it is known. One that JSON cannot hold is a string, as Rust prints it.
    pub fn expected(&self) -> Option<Value> {
        let answer = &self.finding.expected;
        (!matches!(answer, Answer::Unknown)).then(|| answer.to_json())
    }

    /// The solver's answer in the same form, if it gave one.
    pub fn actual(&self) -> Option<Value> {
        self.finding.fault.actual.as_ref().map(Answer::to_json)
    }

    /// The first grid among the arguments.
    ///
    /// # Panics
    /// If there is none, or a [`Grid`] cannot hold it: it is empty, or has a cell beyond 32 bits.
    #[track_caller]
    pub fn grid(&self) -> &Grid {
        self.finding
            .input
            .as_grid()
            .expect("no argument fits a `Grid`; `Failure::arguments` has them all")
    }

    /// The rows and columns of that grid, either of which may be 0. A list is one row.
    pub fn shape(&self) -> (usize, usize) {
        self.finding.input.main_table().shape()
    }
}

/// These are public only for the command.
#[doc(hidden)]
impl Failure {
    pub fn new(spec: &Arc<Spec>, finding: Finding) -> Self {
        let spec = AssertUnwindSafe(Arc::clone(spec));
        let inconclusive = finding.fault.doubt.clone().map(Inconclusive::from);
        let finding = AssertUnwindSafe(finding);
        let (notes, commands, is_flaky, is_smallest, after) = Default::default();
        Self { spec, finding, notes, commands, is_flaky, is_smallest, after, inconclusive }
    }

    pub fn spec(&self) -> &Arc<Spec> {
        &self.spec
    }

    pub fn finding(&self) -> &Finding {
        &self.finding
    }

    pub fn note(&mut self, label: &'static str, text: impl fmt::Display) {
        self.notes.push((label, text.to_string()));
    }

    /// The input as a whole program reads it. None for a function.
    pub fn stdin(&self) -> Option<String> {
        let is_whole = self.spec.rules.is_contest || self.finding.fault.how != How::Called;
        is_whole.then(|| self.spec.inputs.contest_text(&self.finding.input))
    }

    /// What `solver` does wrong, as a sentence without its full stop.
    pub fn headline(&self, solver: &str) -> String {
        let doubt = if self.inconclusive.is_some() { "it may only seem that " } else { "" };
        let solver = format!("{doubt}{}", printable(solver));
        let input = self.spec.inputs.name_input(&self.finding.input);
        if let Some(turned) = &self.finding.fault.turned {
            let moved = turned.symmetry.name;
            return format!("{solver} gives another answer when {input} is {moved}");
        }
        let failing = match self.finding.fault.kind {
            Kind::WrongAnswer | Kind::WrongStoredAnswer => "gives a wrong answer",
            Kind::Malformed => "gives an answer of the wrong type or shape",
            Kind::BrokenRelation => "breaks a relation",
            Kind::Crash | Kind::OutOfMemory | Kind::OutOfStack => "crashes",
            Kind::TooSlow => "is too slow",
            Kind::OutOfTime | Kind::Stalled => "does not finish",
        };
        format!("{solver} {failing} on {input}")
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Style { full: f.alternate(), ..Style::PLAIN }))
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
