//! Holding large inputs and the sweep back, so that they take no more than their share of the time.

use std::collections::VecDeque;
use std::time::Duration;

use super::slowness::is_large;
use crate::generate::schedule::Size;
use crate::model::{Input, Rules};

/// Large inputs get up to this many times as long as small ones have had, less the head start.
const LARGE_SHARE: u32 = 2;
/// While the plan lasts, it gets this many times as long as the sweep.
const PLAN_SHARE: u32 = 2;
/// Most bugs show on small inputs, and within half of this.
const HEAD_START: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Queue {
    waiting: VecDeque<Input>,
    time_on_small: Duration,
    time_on_large: Duration,
    time_on_sweep: Duration,
    seed: u64,
    swept: usize,
    /// Whether the last input was of the sweep.
    was_sweep: bool,
    /// How many disputed inputs were passed over.
    pub left_out: u64,
}

impl Queue {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// None when both the plan and the sweep have ended.
    pub fn next(
        &mut self,
        rules: &dyn Rules,
        plan: &mut impl Iterator<Item = Input>,
    ) -> Option<Input> {
        let info = rules.info();
        let has_sweep = self.swept < info.sweep_length && !info.tiny_are_all;
        let sweep_is_due =
            PLAN_SHARE * self.time_on_sweep + HEAD_START < self.time_on_small + self.time_on_large;
        let planned = if has_sweep && sweep_is_due { None } else { self.next_planned(rules, plan) };
        self.was_sweep = planned.is_none() && has_sweep;
        if !self.was_sweep {
            return planned;
        }
        self.swept += 1;
        Some(Size::Near(info.largest_area).swept(rules, self.seed, self.swept as u64 - 1))
    }

    fn next_planned(
        &mut self,
        rules: &dyn Rules,
        plan: &mut impl Iterator<Item = Input>,
    ) -> Option<Input> {
        let large_is_due = self.time_on_large + HEAD_START < LARGE_SHARE * self.time_on_small;
        while (self.waiting.is_empty() || !large_is_due)
            && let Some(input) = plan.next()
        {
            if rules.disputed(&input) {
                self.left_out += 1;
            } else if is_large(rules.naive_cost(&input)) {
                self.waiting.push_back(input);
            } else {
                return Some(input);
            }
        }
        self.waiting.pop_front()
    }

    pub fn charge(&mut self, naive_cost: u64, time: Duration) {
        if self.was_sweep {
            self.time_on_sweep += time;
        } else if is_large(naive_cost) {
            self.time_on_large += time;
        } else {
            self.time_on_small += time;
        }
    }
}
