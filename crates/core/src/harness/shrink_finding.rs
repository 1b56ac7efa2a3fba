//! Making a finding smaller while it fails in the same way.
//!
//! Shrinking ends where no single step helps. A smaller input of another shape may still fail, such as a
//! winding way that is folded more tightly. So a search follows, which starts from parts of the failure
//! and from fresh inputs, and climbs.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;

use super::failure::Failure;
use super::judge::{Fault, Finding};
use super::session::Session;
use super::shrink::{Budget, Shrunk, shrink};
use super::step::Limits;
use crate::generate::edits::smaller;
use crate::generate::growth::step_from;
use crate::generate::records::Records;
use crate::generate::schedule::Size;
use crate::model::{Dice, Input, Kind};

/// Up to this size, the shrinker's own tiny and fresh inputs leave little to find.
const SMALL_ENOUGH: usize = 9;
/// The search ends after this many draws in a row that were of no help.
const MOST_MISSES: u64 = 10_000;

impl Session {
    /// The simplest input found that fails in the same way.
    pub fn shrink(
        &mut self,
        mut best: Finding,
        budget: Budget,
        limits: Limits,
    ) -> Result<Shrunk<Finding>> {
        if self.why_not_shrunk(&best).is_some() {
            return Ok(Shrunk { smallest: best, is_finished: false });
        }
        let (spec, clock) = (Arc::clone(&self.spec), self.clock.clone());
        let Shrunk { is_finished, .. } =
            shrink(&spec, best.input.clone(), budget, &clock, &mut |input| {
                let found = self.find_fault(input, limits)?;
                let alike = found.filter(|found| self.fail_alike(&found.fault, &best.fault));
                Ok(alike.map(|found| best = found).is_some())
            })?;
        Ok(Shrunk { smallest: best, is_finished })
    }

    /// A sure failure must not become a doubtful one, and a run that is to report each bug must not slip
    /// from one panic to another.
    fn fail_alike(&self, new: &Fault, old: &Fault) -> bool {
        new.kind == old.kind
            && (new.doubt.is_none() || old.doubt.is_some())
            && (self.reported.is_none() || new.identity() == old.identity())
    }

    /// Why no other input can take the place of a finding's, if none can.
    fn why_not_shrunk(&self, finding: &Finding) -> Option<&'static str> {
        let is_wrong = matches!(finding.fault.kind, Kind::WrongAnswer | Kind::Malformed);
        if self.spec.is_closed() {
            Some("it is not shrunk, as that takes a description and a --validator")
        } else if is_wrong && !self.spec.has_reference() && self.spec.code.is_correct.is_none() {
            Some("it is not shrunk, as no other input has a known answer")
        } else {
            None
        }
    }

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

    /// The report of a finding that has been shrunk.
    pub fn failure(&mut self, shrunk: Shrunk<Finding>) -> Failure {
        let mut failure = Failure::new(&self.spec, shrunk.smallest);
        failure.is_smallest = shrunk.is_finished;
        if let Some(why) = self.why_not_shrunk(failure.finding()) {
            failure.note("note", why);
        } else if !shrunk.is_finished {
            failure.note("note", "shrinking was cut short, so a smaller input may fail too");
        }
        failure
    }
}
