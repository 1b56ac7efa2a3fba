//! The search among smaller sizes that follows the shrinker.
//!
//! Shrinking ends where no single step helps. A smaller input of another shape may still fail, such as a
//! winding way that is folded more tightly. So this starts from parts of the failure and from fresh
//! inputs, and climbs.

use std::collections::HashSet;

use anyhow::Result;

use super::{Budget, Finding, Limits, Session, Shrunk};
use crate::generate::edits::smaller;
use crate::generate::growth::step_from;
use crate::generate::records::Records;
use crate::generate::schedule::Size;
use crate::model::{Dice, Input};

/// Up to this size, the shrinker's own tiny and fresh inputs leave little to find.
const SMALL_ENOUGH: usize = 9;
/// The search ends after this many draws in a row that were of no help.
const MOST_MISSES: u64 = 10_000;

impl Session {
    /// The smallest failure of the same kind that is found within the budget, if there is a smaller one.
    pub fn search_smaller(
        &mut self,
        shrunk: &Shrunk<Finding>,
        budget: Budget,
        limits: Limits,
    ) -> Result<Option<Finding>> {
        let Shrunk { smallest: first, is_finished } = shrunk;
        if !is_finished || self.why_not_shrunk(first).is_some() {
            return Ok(None);
        }
        // The run's own records are held by inputs that are too large, and depend on its timing.
        let records_of_run = std::mem::take(&mut self.records);
        let (stopwatch, mut best, mut failing) =
            (self.clock.stopwatch(), None, first.input.clone());
        let (mut tried, mut spent, mut number, mut last_gain) = (HashSet::new(), 0, 0, 0);
        while failing.size() > SMALL_ENOUGH
            && number - last_gain < MOST_MISSES
            && spent < budget.cost
            && budget.time.is_none_or(|time| stopwatch.now() < time)
        {
            number += 1;
            spent += failing.handling_cost();
            let drawn = Dice::seeded(0, number, |dice| self.draw_below(&failing, dice));
            let is_smaller =
                |it: &Input| it.size() < failing.size() && it.cells() <= failing.cells();
            let Some(input) = drawn.filter(|it| is_smaller(it) && tried.insert(it.fingerprint()))
            else {
                continue;
            };
            spent += self.spec.work(&input) + budget.overhead;
            let found = self.find_fault(&input, limits)?;
            if let Some(found) = found.filter(|it| self.fail_alike(&it.fault, &first.fault)) {
                (best, failing, last_gain) = (Some(found), input, number);
                self.records = Records::default();
            }
        }
        self.records = records_of_run;
        Ok(best)
    }

    fn draw_below(&self, failing: &Input, dice: &mut Dice) -> Option<Input> {
        let (spec, sizes) = (&self.spec, failing.size() / 2..=failing.size() - 1);
        // In fifths: a part of the failure, a fresh input, and three steps of a climb.
        let base = match dice.pick(0..=4) {
            0 => None,
            1 => return Some(Size::Between(sizes).generate(&*spec.inputs, dice)),
            _ => self.records.leader(sizes, dice),
        };
        step_from(spec, &base.or_else(|| smaller(spec, failing, dice))?, dice)
    }
}
