//! A reference in this process, of which nobody knows what sizes it can finish.
//!
//! It runs on a thread of its own, which is left behind if it takes too long. Such a thread cannot
//! be stopped, so sizes are raised gradually, and never again as far as one that was too hard,
//! unless the problem has no smaller one. A tiny input is not too hard, so only its own size is given up.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use anyhow::Result;

use crate::model::{Function, Input, Kind, Outcome, Run, Solver, SolverFactory, solver_thread};
use crate::timeouts::TICK;

/// Any brute force is worth trying on this many cells.
pub(super) const FIRST_REACH: usize = 9;
/// An answer near the reach raises it by this part of its cells: ten thousand in some sixty steps.
const REACH_GROWTH: usize = 8;
/// Each thread that is left behind may keep a core busy, so the smallest size gets only this many.
const MOST_STALLS: usize = 3;

pub(crate) struct ThreadedReference {
    function: Function,
    timeout: Duration,
    thread: Option<(SyncSender<Input>, Receiver<Run>)>,
    reach: usize,
    /// The fewest cells that it has been asked about, and how often it has stalled on so few.
    fewest_cells: usize,
    stalls: usize,
    /// It is not asked about more cells than this. All the sessions share it.
    ceiling: Arc<AtomicUsize>,
    /// A bit for each tiny number of cells on which it has stalled. They share this too.
    tiny_stalls: Arc<AtomicUsize>,
}

impl ThreadedReference {
    pub fn factory(function: Function, timeout: Duration) -> SolverFactory {
        let ceiling = Arc::new(AtomicUsize::new(usize::MAX));
        let tiny_stalls = Arc::default();
        Arc::new(move || {
            Box::new(Self {
                function: function.clone(),
                timeout,
                thread: None,
                reach: FIRST_REACH,
                fewest_cells: usize::MAX,
                stalls: 0,
                ceiling: Arc::clone(&ceiling),
                tiny_stalls: Arc::clone(&tiny_stalls),
            })
        })
    }

    fn spawn(&self) -> Result<(SyncSender<Input>, Receiver<Run>)> {
        let ((inputs, waiting), (done, runs)) = (sync_channel::<Input>(1), sync_channel(1));
        let function = self.function.clone();
        solver_thread().spawn(move || {
            for run in waiting.iter().map(|input| function.call(&input)) {
                // Nobody listens once this thread has been left behind.
                let _ = done.send(run);
            }
        })?;
        Ok((inputs, runs))
    }

    fn ask(&mut self, input: &Input, limit: Duration) -> Result<Option<Run>> {
        let (inputs, runs) = self.thread.take().map_or_else(|| self.spawn(), Ok)?;
        inputs.send(input.clone())?;
        let ticks = limit.div_duration_f64(TICK).ceil() as u64;
        let run = (0..ticks).find_map(|_| runs.recv_timeout(TICK).ok());
        self.thread = run.is_some().then_some((inputs, runs));
        Ok(run)
    }
}

impl Solver for ThreadedReference {
    fn name(&self) -> &str {
        self.function.name
    }

    fn run(&mut self, input: &Input, limit: Duration) -> Result<Run> {
        let area = if input.main_table().cells.is_empty() { 0 } else { input.area() };
        let bit = if area < FIRST_REACH { 1 << area } else { 0 };
        if area > self.ceiling.load(Relaxed) || self.tiny_stalls.load(Relaxed) & bit != 0 {
            let why = "it does not finish an earlier input that is no larger";
            return Ok(Run::of(Outcome::Failed(Kind::OutOfTime, why.into())));
        }
        self.fewest_cells = self.fewest_cells.min(area);
        let limit = limit.min(self.timeout);
        if let Some(run) = self.ask(input, limit)? {
            if 4 * area > self.reach {
                self.reach += area.div_ceil(REACH_GROWTH);
            }
            return Ok(run);
        }
        let why = format!("it does not finish in {:.1} s", limit.as_secs_f64());
        self.tiny_stalls.fetch_or(bit, Relaxed);
        if area >= FIRST_REACH {
            self.stalls += usize::from(area == self.fewest_cells);
            let floor = if self.stalls < MOST_STALLS { self.fewest_cells } else { 0 };
            self.ceiling.fetch_min((area / 2).max(floor).max(FIRST_REACH - 1), Relaxed);
        }
        Ok(Run::of(Outcome::Failed(Kind::OutOfTime, why)))
    }

    fn keeps_to_limits(&self) -> bool {
        true
    }

    fn restart(&mut self, _traced: bool) {
        self.thread = None;
    }

    fn reach(&self) -> usize {
        self.reach.min(self.ceiling.load(Relaxed))
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;
    use crate::model::Grid;
    use crate::testing::answered;

    /// It never returns if the first cell is 1.
    fn stuck_on_ones(timeout: Duration) -> Box<dyn Solver> {
        let function = Function::new("slow", |input| {
            while input.grid().cells()[0] == 1 {
                thread::park();
            }
            answered(0)
        });
        ThreadedReference::factory(function, timeout)()
    }

    fn outcome(solver: &mut dyn Solver, cells: usize, value: i32) -> Outcome {
        let limit = if value == 1 { TICK } else { Duration::MAX };
        solver.run(&Input::new(Grid::filled(1, cells, value)), limit).unwrap().outcome
    }

    #[test]
    fn the_reach_grows_with_answers_near_it_and_halves_with_a_stall() {
        let mut solver = stuck_on_ones(Duration::from_secs(60));
        for _ in 0..100 {
            outcome(&mut *solver, 1, 0);
        }
        assert_eq!(solver.reach(), FIRST_REACH);
        while let reach @ ..1_000 = solver.reach() {
            outcome(&mut *solver, reach, 0);
        }
        assert!(matches!(outcome(&mut *solver, 200, 1), Outcome::Failed(Kind::OutOfTime, _)));
        assert_eq!(solver.reach(), 100);
        assert!(matches!(outcome(&mut *solver, 101, 0), Outcome::Failed(Kind::OutOfTime, _)));
        assert!(matches!(outcome(&mut *solver, 100, 0), Outcome::Answered(_)));
    }

    #[test]
    fn the_only_size_is_given_up_after_several_stalls_and_not_after_one() {
        let mut solver = stuck_on_ones(Duration::from_secs(60));
        for _ in 0..MOST_STALLS {
            assert!(matches!(outcome(&mut *solver, 81, 0), Outcome::Answered(_)));
            assert!(matches!(outcome(&mut *solver, 81, 1), Outcome::Failed(Kind::OutOfTime, _)));
        }
        assert!(matches!(outcome(&mut *solver, 81, 0), Outcome::Failed(Kind::OutOfTime, _)));
    }

    #[test]
    fn a_stall_on_a_tiny_input_costs_only_that_size() {
        let mut solver = stuck_on_ones(Duration::from_secs(60));
        for value in [1, 0] {
            assert!(matches!(outcome(&mut *solver, 4, value), Outcome::Failed(Kind::OutOfTime, _)));
        }
        for cells in [3, 5, 100] {
            assert!(matches!(outcome(&mut *solver, cells, 0), Outcome::Answered(_)));
        }
    }
}
