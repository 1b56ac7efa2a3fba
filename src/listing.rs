//! What the command knows of a built-in problem, beyond the problem itself.

use gridfuzz_core::model::{DeclaredWork, Spec};
use gridfuzz_core::typed::adapter::{case, spec_of};
use gridfuzz_core::{Case, Problem};

/// Many right solutions take time quadratic in the area. Charging this much for each cell makes a
/// grid count as large from 320 cells on, which is where that starts to tell.
const NAIVE_COST_PER_CELL: u64 = 125;

/// A problem with what its LeetCode statement says of it.
pub trait Listing: Problem {
    /// Its number on LeetCode, which serves as a name too.
    const NUMBER: &'static str;
    /// What it asks for.
    const TITLE: &'static str;
    /// Its constraints, in words.
    const CONSTRAINTS: &'static str;
    /// The function that solutions define, in snake case.
    const FUNCTION: &'static str;

    /// What a right but naive solution spends on a grid. `check` sets its time allowances by this.
    fn naive_work(case: &Case<Self>) -> u64 {
        Self::work(case).max(NAIVE_COST_PER_CELL * case.area() as u64)
    }

    /// Sets whatever else is particular to the problem.
    fn adjust(_spec: &mut Spec) {}

    /// The problem as the command runs it.
    fn spec() -> Spec {
        let mut spec = spec_of::<Self>();
        spec.costs = spec
            .costs
            .map(|costs| DeclaredWork { naive: |input| Self::naive_work(case(input)), ..costs });
        Self::adjust(&mut spec);
        spec
    }
}
