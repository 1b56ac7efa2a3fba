//! What the built-in problems share: their stored cases, checks on rules and bounds, and a way to declare mistakes.

use std::ops::RangeInclusive;

use gridfuzz_core::model::{BuiltInFiles, DeclaredWork, Input, Spec, is_in_own_solver};
use gridfuzz_core::typed::adapter::{case, spec_of};
use gridfuzz_core::{Case, Grid, Problem, observe};

/// What was in `corpus/` at build time, so that an installed gridfuzz carries it.
pub(crate) static CORPUS: BuiltInFiles = include!(concat!(env!("OUT_DIR"), "/corpus.rs"));

/// Many right solutions take time quadratic in the area. Charging this much for each cell makes a
/// grid count as large from 320 cells on, which is where that starts to tell.
const NAIVE_COST_PER_CELL: u64 = 125;

/// The problem as the command runs it. `check` sets its time allowances by what a right but `naive` solution spends.
pub(crate) fn with_naive_work<P: Problem>(naive: fn(&Input) -> u64) -> Spec {
    let spec = spec_of::<P>();
    Spec { costs: spec.costs.map(|costs| DeclaredWork { naive, ..costs }), ..spec }
}

pub(crate) fn nearly_quadratic<P: Problem>(input: &Input) -> u64 {
    P::work(case(input)).max(NAIVE_COST_PER_CELL * input.area() as u64)
}

/// Names the first cell outside `allowed`.
pub(crate) fn values_within(grid: &Grid, allowed: RangeInclusive<i32>) -> Result<(), String> {
    let Some(index) = grid.cells().iter().position(|value| !allowed.contains(value)) else {
        return Ok(());
    };
    Err(if grid.cells()[index] > *allowed.end() {
        format!("the value at {} is above {}", grid.place(index), allowed.end())
    } else {
        format!("the value at {} is below {}", grid.place(index), allowed.start())
    })
}

/// Reports a number that a solver's buffers or counters rest on, so that the search pushes it towards its
/// `bound`. Unless that solver is under test, it is not even worked out.
#[inline]
pub(crate) fn observe_within(name: &'static str, bound: usize, value: impl FnOnce() -> usize) {
    if is_in_own_solver() {
        let value = value();
        assert!(value <= bound, "{name} is {value}, and the solver relies on at most {bound}");
        observe(name, value);
    }
}

pub(crate) fn wrong_size(grid: &Grid, rule: &str) -> Result<(), String> {
    Err(format!("the grid is {}×{}, but {rule}", grid.rows(), grid.cols()))
}

/// The usual relation: a changed grid has an answer that is known without solving it.
pub(crate) fn solves_to<P: Problem>(changed: Grid, due: &P::Answer) -> Result<(), String> {
    let changed = Case::<P>::new(changed).map_err(|rule| rule.to_string())?;
    let answer = P::solve(&changed);
    if answer == *due {
        Ok(())
    } else {
        Err(format!("{changed} gives {answer:?}, where {due:?} is due"))
    }
}

/// Declares a problem's known mistakes as switches on its `switched` function. With `FLAWED`
/// off they compile away, so `textbook`, the baseline of the benchmarks, pays nothing for them.
macro_rules! mistakes {
    ($problem:ty; $($flaw:ident $name:literal $about:literal,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub(super) enum Flaw {
            $($flaw,)*
        }

        pub(super) const MISTAKES: &[gridfuzz_core::Mistake<$problem>] = &[$(gridfuzz_core::Mistake {
            name: $name,
            about: $about,
            solve: |case| flawed(case, Flaw::$flaw),
        },)*];

        pub(super) fn flawed(
            case: &gridfuzz_core::Case<$problem>,
            flaw: Flaw,
        ) -> Option<<$problem as gridfuzz_core::Problem>::Answer> {
            switched::<true>(case, Some(flaw))
        }

        /// The solver that most people write, with no mistake switched on.
        pub fn textbook(case: &gridfuzz_core::Case<$problem>) -> <$problem as gridfuzz_core::Problem>::Answer {
            switched::<false>(case, None).expect("only a mistake runs out of steps")
        }
    };
}
pub(crate) use mistakes;
