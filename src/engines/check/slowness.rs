//! How long a built-in problem's inputs may take, and sparing a slow solution the heaviest. A cost
//! here is a naive solution's.

use std::time::Duration;

use crate::harness::Finding;
use crate::model::{Edit, Input, Rules};

/// Above this cost, a right solution may be too slow to wait for.
const LARGE: u64 = 40_000;

/// Any input gets this long, for a runtime that is warming up.
const LEAST_TIME: Duration = Duration::from_secs(2);
/// Several times what ordinary Python takes to visit a cell.
const MICROSECONDS_PER_VISIT: u64 = 10;
/// A solution that is quadratic in the area is waited for up to this many cells.
const QUADRATIC_CELLS: usize = 400;

/// A small input gets this many times all that, since being stopped on it even once is a failure.
const SMALL_RATIO: u32 = 2;

/// With no more cells than this, size alone is no reason to be slow.
const FEW_CELLS: usize = 320;
/// An input's peers cost no less than its own cost divided by this.
const PEER_RATIO: u64 = 12;
/// It takes this many peers, all this many times quicker, to call a stopped run a hang.
const FEWEST_PEERS: usize = 20;
const HANG_RATIO: u32 = 50;
/// Comparing goes through all the timings, so it is done only once in this many inputs.
const COMPARE_EVERY: usize = 256;

pub(super) fn is_large(cost: u64) -> bool {
    cost > LARGE
}

pub(super) fn time_allowed(rules: &dyn Rules, input: &Input) -> Duration {
    let quadratic = input.area().min(QUADRATIC_CELLS).pow(2) as u64;
    let visits = rules.cost(input).saturating_add(quadratic);
    let time = LEAST_TIME + Duration::from_micros(visits.saturating_mul(MICROSECONDS_PER_VISIT));
    if is_large(rules.naive_cost(input)) { time } else { SMALL_RATIO * time }
}

/// The input with its last lines cut off until it is no longer large, if that stays valid and fair.
pub(super) fn largest_small_part(rules: &dyn Rules, input: &Input) -> Option<Input> {
    let (rows, cols) = (input.grid().rows(), input.grid().cols());
    let cropped = |side: usize| {
        let edit = Edit::Crop { rows: side.min(rows)..rows, cols: side.min(cols)..cols };
        rules.mended(rules.edit(input, &edit)?)
    };
    let mut parts = (1..rows.max(cols).min(FEW_CELLS)).rev().filter_map(cropped);
    parts.find(|part| !is_large(rules.naive_cost(part)) && !rules.disputed(part))
}

#[derive(Default)]
pub(super) struct Slowness {
    /// The cost and time of every input that passed.
    timings: Vec<(u64, Duration)>,
    /// Large inputs of this cost or more are not tried, since a similar one was too slow.
    ceiling: Option<u64>,
    /// An input of few cells but great cost that was stopped: slow, or a hang?
    doubtful: Option<(u64, Finding)>,
}

impl Slowness {
    pub fn is_worth_trying(&self, cost: u64) -> bool {
        !is_large(cost) || self.ceiling.is_none_or(|ceiling| cost < ceiling)
    }

    /// Notes a large input that was stopped at a limit.
    pub fn stopped(&mut self, cost: u64, finding: Finding) {
        self.ceiling = Some(cost / 2);
        self.doubtful = (finding.input.area() <= FEW_CELLS).then_some((cost, finding));
    }

    /// Notes an input that passed. Gives the doubtful one, if that now proves to be a hang.
    pub fn passed(&mut self, cost: u64, time: Duration) -> Option<Finding> {
        self.timings.push((cost, time));
        if !self.timings.len().is_multiple_of(COMPARE_EVERY) {
            return None;
        }
        let doubtful_cost = self.doubtful.as_ref()?.0;
        let peers = self.timings.iter().filter(|(cost, _)| *cost >= doubtful_cost / PEER_RATIO);
        let times: Vec<Duration> = peers.map(|&(_, time)| time).collect();
        if times.len() < FEWEST_PEERS {
            return None;
        }
        let (_, finding) = self.doubtful.take()?;
        times.iter().all(|&time| time * HANG_RATIO < finding.fault.time).then_some(finding)
    }
}
