//! Inputs that are kept to be edited. Each class of answer counts alike, however seldom it comes, so
//! the search spends as long near the one "yes" as near the thousands of "no".

use std::collections::{HashMap, HashSet};

use super::classes::AnswerClass;
use super::schedule::MODEST;
use crate::model::{Answer, Dice, Input};

/// A class keeps this many of its latest inputs, which drift as their edits take their places.
const KEPT: usize = 32;
/// Answers of yet another class are no longer kept. So many are rare.
const MOST_CLASSES: usize = 500;
/// Grids with more different values than this are not told apart by them.
const MOST_VALUES: usize = 12;
/// The share of a class's turns for the inputs that the user has brought, which never drift.
const GIVEN: f64 = 0.4;

#[derive(Default)]
struct Members {
    given: Vec<Input>,
    found: Vec<Input>,
    /// The place in `found` of the oldest, once that is full.
    oldest: usize,
}

#[derive(Default)]
pub(super) struct Pool {
    classes: Vec<Members>,
    places: HashMap<(AnswerClass, usize), usize>,
    /// Where inputs get rejected, a valid one with more different values is rare too, and is kept apart.
    pub counts_values: bool,
}

impl Pool {
    pub fn add_given(&mut self, input: &Input, answer: &Answer) {
        if let Some(members) = self.members(input, answer) {
            members.given.push(input.clone());
        }
    }

    pub fn add_found(&mut self, input: &Input, answer: &Answer) {
        let Some(Members { found, oldest, .. }) = self.members(input, answer) else { return };
        if found.len() < KEPT {
            found.push(input.clone());
        } else {
            found[*oldest] = input.clone();
            *oldest = (*oldest + 1) % KEPT;
        }
    }

    /// None if there is no room for such an input.
    fn members(&mut self, input: &Input, answer: &Answer) -> Option<&mut Members> {
        if input.cells() > MODEST {
            return None;
        }
        let values = || input.grid().cells().iter().collect::<HashSet<_>>().len().min(MOST_VALUES);
        let class = (AnswerClass::of(input, answer), if self.counts_values { values() } else { 0 });
        if self.classes.len() < MOST_CLASSES && !self.places.contains_key(&class) {
            self.places.insert(class.clone(), self.classes.len());
            self.classes.push(Members::default());
        }
        self.places.get(&class).map(|&place| &mut self.classes[place])
    }

    pub fn pick(&self, dice: &mut Dice) -> Option<&Input> {
        let Members { given, found, .. } =
            self.classes.get(dice.index(self.classes.len().max(1)))?;
        if found.is_empty() || !given.is_empty() && dice.chance(GIVEN) {
            return Some(&given[dice.index(given.len())]);
        }
        // The smaller of two, or inputs would drift to the largest size, where an edit means least.
        let [one, other] = [(); 2].map(|()| &found[dice.index(found.len())]);
        Some(if one.cells() <= other.cells() { one } else { other })
    }
}
