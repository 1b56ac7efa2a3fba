//! What can be put to the test, and the ways it can fail.

use std::fmt::Display;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::panics::catch;
use super::watchdog::Watch;
use crate::{Case, FastSolver, Mistake, Problem};

/// Anything whose answers are compared with the reference's.
pub(crate) trait Solver<P: Problem> {
    /// What goes wrong on `case`, if anything.
    fn fault(&mut self, case: &Case<P>, expected: &P::Answer) -> Option<Fault>;

    /// Whether it is fair to judge this solver on `case`.
    fn answers_for(&self, case: &Case<P>) -> bool {
        !P::disputed(case)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    WrongAnswer,
    /// Something that is not an answer at all, such as a ragged grid.
    Malformed,
    BrokenRelation,
    Crash,
    Hang,
}

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub solver: String,
    pub kind: Kind,
    pub actual: Option<Value>,
    pub detail: String,
}

impl Fault {
    pub fn new(solver: &str, kind: Kind, detail: impl Display) -> Self {
        Self { solver: solver.into(), kind, actual: None, detail: detail.to_string() }
    }

    pub fn unless_equal<A: PartialEq + Serialize>(
        solver: &str,
        actual: &A,
        expected: &A,
    ) -> Option<Self> {
        (actual != expected).then(|| Self {
            actual: Some(to_json(actual)),
            ..Self::new(solver, Kind::WrongAnswer, "")
        })
    }
}

pub(crate) fn to_json(answer: &impl Serialize) -> Value {
    serde_json::to_value(answer).expect("an answer can be written as JSON")
}

type Function<P> = dyn Fn(&Case<P>) -> Result<<P as Problem>::Answer, String> + Send + Sync;

/// A solver in this process.
pub(crate) enum Subject<P: Problem> {
    /// All the problem's fast solvers, and its relations.
    Own,
    Mistake(&'static Mistake<P>),
    Foreign(Arc<Function<P>>),
}

impl<P: Problem> Subject<P> {
    /// A function with LeetCode's signature.
    pub fn foreign<A>(solve: impl Fn(Vec<Vec<i32>>) -> A + Send + Sync + 'static) -> Self
    where
        A: TryInto<P::Answer, Error: Display>,
    {
        Self::Foreign(Arc::new(move |case| {
            solve(case.to_rows()).try_into().map_err(|why| why.to_string())
        }))
    }

    pub fn watched(&self, watch: Watch<P>) -> Watched<P> {
        Watched { subject: self.clone(), watch }
    }

    /// The fault of never coming back, which only a watchdog can see.
    pub fn stall(&self) -> Fault {
        let name = if matches!(self, Self::Own) { "a fast solver" } else { FOREIGN };
        Fault::new(name, Kind::Hang, "it is still running, so this grid is not shrunk any further")
    }
}

const FOREIGN: &str = "the solver";

impl<P: Problem> Clone for Subject<P> {
    fn clone(&self) -> Self {
        match self {
            Self::Own => Self::Own,
            Self::Mistake(mistake) => Self::Mistake(mistake),
            Self::Foreign(solve) => Self::Foreign(Arc::clone(solve)),
        }
    }
}

impl<P: Problem> Solver<P> for Subject<P> {
    fn fault(&mut self, case: &Case<P>, expected: &P::Answer) -> Option<Fault> {
        match self {
            Self::Own => own_fault(case, expected),
            Self::Mistake(Mistake { name, solve, .. }) => guarded(name, || match solve(case) {
                Some(actual) => Fault::unless_equal(name, &actual, expected),
                None => Some(Fault::new(name, Kind::Hang, "it ran out of steps")),
            }),
            Self::Foreign(solve) => guarded(FOREIGN, || match solve(case) {
                Ok(actual) => Fault::unless_equal(FOREIGN, &actual, expected),
                Err(why) => Some(Fault::new(FOREIGN, Kind::Malformed, why)),
            }),
        }
    }

    fn answers_for(&self, case: &Case<P>) -> bool {
        matches!(self, Self::Own) || !P::disputed(case)
    }
}

fn own_fault<P: Problem>(case: &Case<P>, expected: &P::Answer) -> Option<Fault> {
    let main = FastSolver::<P> { name: "the fast solver", solve: P::solve };
    let wrong =
        [&main].into_iter().chain(P::OTHER_SOLVERS).find_map(|FastSolver { name, solve }| {
            guarded(name, || Fault::unless_equal(name, &solve(case), expected))
        });
    wrong.or_else(|| {
        P::RELATIONS.iter().find_map(|relation| {
            guarded(main.name, || {
                let broken = (relation.check)(case, expected).err()?;
                Some(Fault::new(
                    main.name,
                    Kind::BrokenRelation,
                    format!("{}: {broken}", relation.name),
                ))
            })
        })
    })
}

fn guarded(solver: &str, attempt: impl FnOnce() -> Option<Fault>) -> Option<Fault> {
    catch(attempt).unwrap_or_else(|panic| Some(Fault::new(solver, Kind::Crash, panic)))
}

/// A subject that tells a watchdog which grid it is on.
pub(crate) struct Watched<P: Problem> {
    subject: Subject<P>,
    watch: Watch<P>,
}

impl<P: Problem> Solver<P> for Watched<P> {
    fn fault(&mut self, case: &Case<P>, expected: &P::Answer) -> Option<Fault> {
        self.watch.during(case, || self.subject.fault(case, expected))
    }

    fn answers_for(&self, case: &Case<P>) -> bool {
        self.subject.answers_for(case)
    }
}
