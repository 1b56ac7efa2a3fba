//! Raising sizes for code in this process, of which nobody knows what it can finish.
//!
//! It cannot be stopped. So sizes grow in small steps, as long as it is quick, and never again as far as one that
//! was too hard.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::model::{Function, Input, Run, Solver, SolverFactory, lock};
use crate::timeouts::QUICK_FUNCTION;

/// Any brute force is worth trying on this many cells.
pub(super) const FIRST_REACH: usize = 9;
/// The rules may leave a gap between sizes, as from 3×3 to 5×5, so the reach may get this far ahead.
const MOST_AHEAD: usize = 4;
/// A reference's answer raises the reach by this part of its cells: ten thousand in some sixty steps.
const STEP: usize = 8;
/// With no reference, a quick answer raises the reach by this part of its cells. It takes sixty to come to six times
/// the size, so an input that is hard for its size will be met on the way.
const CAREFUL_STEP: usize = 32;

/// In cells. All the sessions of a run share it.
pub(super) struct Reach {
    largest_quick: usize,
    reach: usize,
    /// Nothing larger is worth trying.
    pub ceiling: usize,
}

impl Reach {
    pub const FIRST: Self = Self { largest_quick: 0, reach: FIRST_REACH, ceiling: usize::MAX };

    pub fn cells(&self) -> usize {
        self.reach.min(self.ceiling)
    }

    /// For code that can be left behind. An answer near the reach raises it.
    pub fn raise(&mut self, area: usize) {
        if 4 * area > self.reach {
            self.reach += area.div_ceil(STEP);
        }
    }

    /// For code that must finish. Only an input that is about the largest so far counts.
    fn raise_carefully(&mut self, area: usize) {
        if 8 * area >= 7 * self.largest_quick {
            // An example or a stored case may be far beyond what is drawn, and must not become the measure.
            if area <= self.reach {
                self.largest_quick = self.largest_quick.max(area);
            }
            let most = self.reach.max(MOST_AHEAD * area);
            self.reach = most.min(self.reach + area.div_ceil(CAREFUL_STEP));
        }
    }

    /// The ceiling comes down to half of the input's cells, but not below `floor`.
    pub fn note_slow(&mut self, area: usize, floor: usize) {
        self.ceiling = self.ceiling.min(floor.max(area / 2));
    }
}

/// A function with no reference. Not finishing is a failure, so it sets the pace itself.
pub(crate) struct Paced {
    function: Function,
    reach: Arc<Mutex<Reach>>,
}

impl Paced {
    pub fn factory(function: Function) -> SolverFactory {
        let reach = Arc::new(Mutex::new(Reach::FIRST));
        Arc::new(move || Box::new(Self { function: function.clone(), reach: Arc::clone(&reach) }))
    }
}

impl Solver for Paced {
    fn name(&self) -> &str {
        self.function.name
    }

    fn run(&mut self, input: &Input, _limit: Duration) -> Result<Run> {
        let call = || {
            let started = Instant::now();
            (self.function.call(input), started.elapsed() <= QUICK_FUNCTION)
        };
        let (run, is_quick) = call();
        // One slow call may be the machine's doing, or a table that is built once.
        if is_quick || call().1 {
            lock(&self.reach).raise_carefully(input.area());
        } else {
            lock(&self.reach).note_slow(input.area(), FIRST_REACH);
        }
        Ok(run)
    }

    fn reach(&self) -> usize {
        lock(&self.reach).cells()
    }
}
