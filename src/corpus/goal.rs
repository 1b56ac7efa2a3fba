//! What a corpus should cover: each edge case shown, and each known mistake exposed.

use super::Stored;
use crate::harness::oracle::expected;
use crate::harness::solver::{Solver, Subject};
use crate::{Case, Mistake, Problem};

pub(crate) enum Goal<P: Problem> {
    /// An index into [`Problem::EDGES`].
    Edge(usize),
    Mistake(&'static Mistake<P>),
}

impl<P: Problem> Goal<P> {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..P::EDGES.len()).map(Self::Edge).chain(P::MISTAKES.iter().map(Self::Mistake))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Edge(edge) => P::EDGES[edge].name,
            Self::Mistake(mistake) => mistake.name,
        }
    }

    /// How a file's `kept-for` names it.
    pub fn label(self) -> String {
        format!(
            "{} {}",
            if matches!(self, Self::Edge(_)) { "edge" } else { "mistake" },
            self.name()
        )
    }

    pub fn met_by(self, case: &Case<P>, answer: &P::Answer) -> bool {
        match self {
            Self::Edge(edge) => (P::EDGES[edge].shown_by)(case, answer),
            Self::Mistake(mistake) => {
                let mut subject = Subject::Mistake(mistake);
                subject.answers_for(case) && subject.fault(case, answer).is_some()
            }
        }
    }

    pub fn covered_by(self, cases: &[Stored<P>]) -> bool {
        // Small grids first, since one of them usually settles it.
        let mut cases: Vec<_> = cases.iter().collect();
        cases.sort_by_key(|stored| stored.case.area());
        cases.iter().any(|stored| self.met_by(&stored.case, &stored.answer))
    }

    /// Whether `smaller` can stand in for `case` for all of `goals`. It stays fit for other
    /// people's solvers, if `case` was.
    pub fn kept_by(goals: &[Self], case: &Case<P>, smaller: &Case<P>) -> bool {
        (P::disputed(case) || !P::disputed(smaller)) && {
            let answer = expected(smaller).answer;
            goals.iter().all(|goal| goal.met_by(smaller, &answer))
        }
    }

    /// The names of the edge cases that a stored grid shows, and of the mistakes that it exposes.
    pub fn names_covered(stored: &Stored<P>) -> [Vec<&'static str>; 2] {
        let met = Self::all().filter(|goal| goal.met_by(&stored.case, &stored.answer));
        let (edges, mistakes): (Vec<_>, _) = met.partition(|goal| matches!(goal, Self::Edge(_)));
        [edges, mistakes].map(|goals| goals.into_iter().map(Self::name).collect())
    }

    pub fn stored(self, case: Case<P>) -> Stored<P> {
        let why = match self {
            Self::Edge(edge) => P::EDGES[edge].about.into(),
            Self::Mistake(mistake) => format!("Exposes a known mistake. {}", mistake.about),
        };
        Stored { kept_for: Some(self.label()), ..Stored::new(case, why) }
    }
}

impl<P: Problem> Clone for Goal<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for Goal<P> {}
