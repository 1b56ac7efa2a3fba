//! Raising sizes for a function in this process, where no reference sets the pace or no grid is passed.
//!
//! It cannot be stopped, and not finishing is a failure. So that a function that is only slow is not
//! blamed, sizes grow in small steps, and only as long as it is quick.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::threaded::FIRST_REACH;
use super::watchdog::lock;
use crate::model::{Function, Input, Kind, Outcome, Run, Solver, SolverFactory};
use crate::timeouts::QUICK_FUNCTION;

/// A quick answer on about the largest input so far raises the reach by this part of its cells. It takes
/// sixty to come to six times the size, so an input that is hard for its size will be met on the way.
const STEP: usize = 32;
/// The rules may leave a gap between sizes, as from 3×3 to 5×5, so the reach may get this far ahead.
const MOST_AHEAD: usize = 4;

/// Any brute force has room for a side of this many bits.
const SAFE_BITS: u32 = 6;

/// Where no grid is passed, any single number may be a side of one, and a brute force that is given a huge
/// side would fill the memory. So it gets only numbers of up to twice those of an input that it was quick on.
pub(crate) fn without_leaps(slow: Function) -> Function {
    // For each such input, the bits of its numbers.
    let quick_ones = Mutex::new(Vec::<Vec<u32>>::new());
    Function::new(slow.name, move |input| {
        if input.signature().has_grid() {
            return slow.call(input).outcome;
        }
        let magnitudes = input.signature().magnitudes(input.tables());
        let bits: Vec<u32> =
            magnitudes.map(|it| SAFE_BITS.max(u64::BITS - it.leading_zeros())).collect();
        let exceeds = |other: &Vec<u32>| {
            bits.iter().zip(other).map(|(own, its)| own.saturating_sub(*its)).max()
        };
        let leap = lock(&quick_ones)
            .iter()
            .chain([&vec![SAFE_BITS; bits.len()]])
            .filter_map(exceeds)
            .min();
        if leap > Some(1) {
            return Outcome::Failed(
                Kind::OutOfTime,
                "it has not been quick on numbers half as large".into(),
            );
        }
        let (started, outcome) = (Instant::now(), slow.call(input).outcome);
        if leap == Some(1) && started.elapsed() <= QUICK_FUNCTION {
            let mut quick_ones = lock(&quick_ones);
            quick_ones.retain(|other| other.iter().zip(&bits).any(|(its, own)| its > own));
            quick_ones.push(bits);
        }
        outcome
    })
}

/// In cells.
#[derive(Clone, Copy)]
struct Reached {
    largest_quick: usize,
    reach: usize,
    /// Half of the smallest input on which the function was not quick.
    ceiling: usize,
}

/// It stands in for the reference, which is what a search asks how far to go.
#[derive(Clone)]
struct Pace {
    stand_in: Function,
    sizes: Arc<Mutex<Reached>>,
}

/// The function with a stopwatch, and a `stand_in` whose reach follows that.
pub(crate) fn paced(function: Function, stand_in: Function) -> (Function, SolverFactory) {
    let sizes =
        Arc::new(Mutex::new(Reached { largest_quick: 0, reach: FIRST_REACH, ceiling: usize::MAX }));
    let pace = Pace { stand_in, sizes: Arc::clone(&sizes) };
    let timed = Function::new(function.name, move |input| {
        let call = || {
            let started = Instant::now();
            (function.call(input).outcome, started.elapsed() <= QUICK_FUNCTION)
        };
        let ((outcome, is_quick), area) = (call(), input.area());
        // One slow call may be the machine's doing, or a table that is built once.
        let is_quick = is_quick || call().1;
        let mut sizes = lock(&sizes);
        if !is_quick {
            sizes.ceiling = sizes.ceiling.min(FIRST_REACH.max(area / 2));
        } else if 8 * area >= 7 * sizes.largest_quick {
            sizes.largest_quick = sizes.largest_quick.max(area);
            let most = FIRST_REACH.max(MOST_AHEAD * sizes.largest_quick);
            sizes.reach = most.min(sizes.reach + area.div_ceil(STEP));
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
        let Reached { reach, ceiling, .. } = *lock(&self.sizes);
        reach.min(ceiling)
    }
}
