//! A reference in this process, of which nobody knows what sizes it can finish.
//!
//! It runs on a thread of its own, which is left behind if it takes too long. Such a thread cannot
//! be stopped, so sizes are raised gradually, and never again as far as one that was too hard,
//! unless the problem has no smaller one. A tiny input is not too hard, so only its own size is given up.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::harness::reach::{FIRST_REACH, Reach};
use crate::model::{
    Function, Input, Kind, Outcome, Run, Solver, SolverFactory, lock, solver_thread,
};
use crate::timeouts::{QUICK_FUNCTION, TICK};

/// Each thread that is left behind may keep a core busy, so the smallest size gets only this many.
const MOST_STALLS: usize = 3;
/// Any brute force has room for a side of this many bits.
const SAFE_BITS: u32 = 6;

pub(crate) struct ThreadedReference {
    function: Function,
    timeout: Duration,
    /// Whether it is spared numbers that are far beyond those on which it has been quick.
    is_spared: bool,
    thread: Option<(SyncSender<Input>, Receiver<Run>)>,
    learnt: Arc<Mutex<Learnt>>,
}

/// What all the sessions of a run have found out about the function.
struct Learnt {
    reach: Reach,
    /// The fewest cells that it has been asked about, and the cells of each input on which it has stalled.
    fewest_cells: usize,
    stalls: Vec<usize>,
    /// For each input with no grid that it was quick on, the bits of its numbers.
    quick_bits: Vec<Vec<u32>>,
}

impl Learnt {
    /// By how many bits the numbers are beyond those of the nearest input that it was quick on.
    fn leap(&self, bits: &[u32]) -> Option<u32> {
        let beyond = |other: &Vec<u32>| {
            bits.iter().zip(other).map(|(own, its)| own.saturating_sub(*its)).max()
        };
        self.quick_bits.iter().chain([&vec![SAFE_BITS; bits.len()]]).filter_map(beyond).min()
    }
}

impl ThreadedReference {
    pub fn factory(function: Function, timeout: Duration, is_spared: bool) -> SolverFactory {
        let (stalls, quick_bits) = Default::default();
        let learnt = Arc::new(Mutex::new(Learnt {
            reach: Reach::FIRST,
            fewest_cells: usize::MAX,
            stalls,
            quick_bits,
        }));
        Arc::new(move || {
            Box::new(Self {
                function: function.clone(),
                timeout,
                is_spared,
                thread: None,
                learnt: learnt.clone(),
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
        let too_hard = |why: &str| Ok(Run::of(Outcome::Failed(Kind::OutOfTime, why.into())));
        let area = if input.main_table().cells.is_empty() { 0 } else { input.area() };
        // Where no grid is passed, any number may be the side of one, and a huge side would fill the memory.
        let numbers =
            input.signature().magnitudes(input.tables()).filter(|_| !input.signature().has_grid());
        let bits: Vec<u32> =
            numbers.map(|it| SAFE_BITS.max(u64::BITS - it.leading_zeros())).collect();
        let learnt = lock(&self.learnt);
        let leap = learnt.leap(&bits);
        if area > learnt.reach.ceiling || area < FIRST_REACH && learnt.stalls.contains(&area) {
            return too_hard("it does not finish an earlier input that is no larger");
        } else if self.is_spared && leap > Some(1) {
            return too_hard("it has not been quick on numbers half as large");
        }
        drop(learnt);
        let (limit, started) = (limit.min(self.timeout), Instant::now());
        let run = self.ask(input, limit)?;
        let Learnt { reach, fewest_cells, stalls, quick_bits } = &mut *lock(&self.learnt);
        *fewest_cells = area.min(*fewest_cells);
        let Some(run) = run else {
            stalls.push(area);
            let has_tries = stalls.iter().filter(|it| *it == fewest_cells).count() < MOST_STALLS;
            if area >= FIRST_REACH {
                reach.note_slow(
                    area,
                    (FIRST_REACH - 1).max(if has_tries { *fewest_cells } else { 0 }),
                );
            }
            return too_hard(&format!("it does not finish in {:.1} s", limit.as_secs_f64()));
        };
        reach.raise(area);
        if leap == Some(1) && started.elapsed() <= QUICK_FUNCTION {
            quick_bits.retain(|other| other.iter().zip(&bits).any(|(its, own)| its > own));
            quick_bits.push(bits);
        }
        Ok(run)
    }

    fn keeps_to_limits(&self) -> bool {
        true
    }

    fn restart(&mut self, _traced: bool) {
        self.thread = None;
    }

    fn reach(&self) -> usize {
        lock(&self.learnt).reach.cells()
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
        ThreadedReference::factory(function, timeout, true)()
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
