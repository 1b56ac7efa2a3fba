//! The right answer for a grid, and what it costs to check one.

use super::panics::catch;
use crate::{Case, Problem};

pub(crate) struct Expected<P: Problem> {
    pub answer: P::Answer,
    /// Whether a certificate stood in for the reference.
    pub certified: bool,
}

/// # Panics
/// If the reference does, since nothing can be judged without it.
pub(crate) fn expected<P: Problem>(case: &Case<P>) -> Expected<P> {
    let solve = || match P::certified(case) {
        Some(answer) => Expected { answer, certified: true },
        None => Expected { answer: P::reference(case), certified: false },
    };
    catch(solve)
        .unwrap_or_else(|panic| panic!("the reference of {} fails on {case}: {panic}", P::NAME))
}

/// The unit of every budget: the solvers' work, plus handling the grid.
pub(crate) fn cost<P: Problem>(case: &Case<P>) -> u64 {
    P::work(case).saturating_add(8 * case.area() as u64 + 50)
}
