//! What a corpus should cover: each edge case shown, and each known mistake exposed.

use anyhow::Result;

use super::judge::judge_mistake;
use super::reference::Reference;
use crate::corpus::Stored;
use crate::model::{Answer, Input, Spec};
use crate::timeouts::NEEDED_ANSWER;

/// An index into the problem's edge cases or known mistakes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Edge(usize),
    Mistake(usize),
}

impl Goal {
    pub fn all(spec: &Spec) -> Vec<Self> {
        let edges = (0..spec.own.edges.len()).map(Self::Edge);
        edges.chain((0..spec.own.mistakes.len()).map(Self::Mistake)).collect()
    }

    /// Whether a case was saved for this goal. It may no longer cover it.
    pub fn is_claimed_by(self, spec: &Spec, case: &Stored) -> bool {
        case.kept_for.as_ref() == Some(&self.label(spec))
    }

    /// The goals that none of the cases covers.
    pub fn lacking(spec: &Spec, cases: &[Stored]) -> Vec<Self> {
        let mut goals = Self::all(spec);
        goals.retain(|goal| !goal.covered_by(spec, cases));
        goals
    }

    pub fn name(self, spec: &Spec) -> &'static str {
        match self {
            Self::Edge(edge) => spec.own.edges[edge].name,
            Self::Mistake(mistake) => spec.own.mistakes[mistake].solver.name,
        }
    }

    /// How a file's `kept-for` names it.
    pub fn label(self, spec: &Spec) -> String {
        match self {
            Self::Edge(_) => format!("edge {}", self.name(spec)),
            Self::Mistake(_) => format!("mistake {}", self.name(spec)),
        }
    }

    pub fn met_by(self, spec: &Spec, input: &Input, answer: &Answer) -> bool {
        match self {
            Self::Edge(edge) => (spec.own.edges[edge].shown_by)(input, answer),
            Self::Mistake(mistake) => {
                let solver = &spec.own.mistakes[mistake].solver;
                !spec.disputed(input) && judge_mistake(spec, solver, input, answer).is_some()
            }
        }
    }

    pub fn covered_by(self, spec: &Spec, cases: &[Stored]) -> bool {
        // The goal's own case usually settles it, or else a small one.
        let mut cases: Vec<_> = cases.iter().collect();
        cases.sort_by_cached_key(|case| {
            if self.is_claimed_by(spec, case) { 0 } else { case.input.area() as i64 }
        });
        cases.iter().any(|case| self.met_by(spec, &case.input, &case.answer))
    }

    /// The answer of `smaller`, if it can stand in for `original` for all of `goals`. It stays fit
    /// for other people's solvers, if the original was.
    pub fn kept_by(
        goals: &[Self],
        spec: &Spec,
        reference: &mut Reference,
        original: &Input,
        smaller: &Input,
    ) -> Result<Option<Answer>> {
        if spec.disputed(smaller) && !spec.disputed(original) {
            return Ok(None);
        }
        let answered = reference.ask(smaller, NEEDED_ANSWER)?.ok().filter(|it| !it.is_unknown());
        let answer = answered.map(|expected| expected.answer);
        Ok(answer.filter(|answer| goals.iter().all(|goal| goal.met_by(spec, smaller, answer))))
    }

    /// A case that is kept for this goal.
    pub fn new_case(self, spec: &Spec, input: &Input, answer: &Answer) -> Stored {
        let why = match self {
            Self::Edge(edge) => spec.own.edges[edge].about.into(),
            Self::Mistake(mistake) => {
                format!("Exposes a known mistake. {}", spec.own.mistakes[mistake].about)
            }
        };
        Stored { kept_for: Some(self.label(spec)), ..new_case(spec, input, answer, why) }
    }
}

/// A case to store, with the lists of what it covers worked out.
pub fn new_case(spec: &Spec, input: &Input, answer: &Answer, why: String) -> Stored {
    let mut case = Stored::new(input.clone(), answer.clone(), why);
    // A set, for one, would be written in another order each time.
    if spec.is_rust() && answer.beyond_json().is_some() {
        case.answer = Answer::Unknown;
    }
    for goal in Goal::all(spec).into_iter().filter(|goal| goal.met_by(spec, input, answer)) {
        match goal {
            Goal::Edge(_) => case.edges.push(goal.name(spec)),
            Goal::Mistake(_) => case.mistakes.push(goal.name(spec)),
        }
    }
    case
}
