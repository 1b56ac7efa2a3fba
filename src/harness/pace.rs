//! Raising sizes for a function in this process that has no reference to set the pace.
//!
//! It cannot be stopped, and not finishing is a failure. So that a function that is only slow is not
//! blamed, sizes grow in small steps, and only as long as it is quick.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::threaded::FIRST_REACH;
use crate::model::{Function, Input, Run, Solver, SolverFactory};
use crate::timeouts::QUICK_FUNCTION;

/// A quick answer near the reach raises it by this part of its cells. It then takes sixty to come to
/// six times the size, so one that is hard for its size will hardly be missed on the way.
const REACH_GROWTH: usize = 32;

/// It stands in for the reference, which is what a search asks how far to go.
#[derive(Clone)]
struct Pace {
    stand_in: Function,
    reach: Arc<AtomicUsize>,
    /// Half the cells of the smallest input on which the function was not quick.
    ceiling: Arc<AtomicUsize>,
}

/// The function with a stopwatch, and a `stand_in` whose reach follows that.
pub(crate) fn paced(function: Function, stand_in: Function) -> (Function, SolverFactory) {
    let [reach, ceiling] = [FIRST_REACH, usize::MAX].map(|cells| Arc::new(AtomicUsize::new(cells)));
    let pace = Pace { stand_in, reach: Arc::clone(&reach), ceiling: Arc::clone(&ceiling) };
    let timed = Function::new(function.name, move |input| {
        let (started, area) = (Instant::now(), input.area());
        let outcome = function.call(input).outcome;
        if started.elapsed() > QUICK_FUNCTION {
            ceiling.fetch_min(FIRST_REACH.max(area / 2), Relaxed);
        } else if 2 * area > reach.load(Relaxed) {
            reach.fetch_add(area.div_ceil(REACH_GROWTH), Relaxed);
        }
        outcome
    });
    (timed, Arc::new(move || Box::new(pace.clone())))
}

impl Solver for Pace {
    fn name(&self) -> &str {
        self.stand_in.name
    }

    fn run(&mut self, input: &Input, _limit: Duration) -> Result<Run> {
        Ok(self.stand_in.call(input))
    }

    fn keeps_to_limits(&self) -> bool {
        true
    }

    fn reach(&self) -> usize {
        self.reach.load(Relaxed).min(self.ceiling.load(Relaxed))
    }
}
