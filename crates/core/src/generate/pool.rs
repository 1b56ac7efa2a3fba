//! Inputs that are kept to be edited. Each class of answer counts alike, however seldom it comes, so
//! the search spends as long near the one "yes" as near the thousands of "no".

use std::collections::{HashMap, HashSet, VecDeque};

use super::classes::AnswerClass;
use super::schedule::{MODEST, SMALL};
use crate::model::{Answer, Dice, Input};

/// A class keeps this many of its latest inputs, which drift as their edits take their places.
const KEPT: usize = 32;
/// Answers of yet another class are no longer kept. So many are rare.
const MOST_CLASSES: usize = 500;
/// Grids with more different values than this are not told apart by them.
const MOST_VALUES: usize = 12;
/// An input of more cells than this is picked less often, so that it takes no more of the time.
const CHEAP_CELLS: f64 = 32.0;
/// The share of a class's turns for the inputs that the user has brought, which never drift.
const GIVEN: f64 = 0.4;

#[derive(Default)]
pub(super) struct Pool {
    classes: Vec<Members>,
    places: HashMap<(AnswerClass, usize), usize>,
    /// Where inputs get rejected, a valid one with more different values is rare too, and is kept apart.
    pub counts_values: bool,
}

struct Members {
    given: Vec<Input>,
    found: VecDeque<Input>,
    fewest_cells: usize,
}

impl Pool {
    pub fn add_given(&mut self, input: &Input, answer: &Answer) {
        if let Some(members) = self.members(input, answer) {
            members.given.push(input.clone());
        }
    }

    pub fn add_found(&mut self, input: &Input, answer: &Answer) {
        let Some(Members { found, fewest_cells, .. }) = self.members(input, answer) else { return };
        // Otherwise inputs drift to the largest size, where an edit means least.
        *fewest_cells = input.cells().min(*fewest_cells);
        if input.cells() <= SMALL.max(*fewest_cells * 3 / 2) {
            found.truncate(KEPT - 1);
            found.push_front(input.clone());
        }
    }

    /// None if there is no room for such an input.
    fn members(&mut self, input: &Input, answer: &Answer) -> Option<&mut Members> {
        if input.cells() > MODEST {
            return None;
        }
        let values =
            || HashSet::<&i64>::from_iter(&input.main_table().cells).len().min(MOST_VALUES);
        let class = (AnswerClass::of(input, answer), if self.counts_values { values() } else { 0 });
        if self.classes.len() < MOST_CLASSES && !self.places.contains_key(&class) {
            self.places.insert(class.clone(), self.classes.len());
            let (given, found) = Default::default();
            self.classes.push(Members { given, found, fewest_cells: input.cells() });
        }
        self.places.get(&class).map(|&place| &mut self.classes[place])
    }

    pub fn pick(&self, dice: &mut Dice) -> Option<&Input> {
        loop {
            let input = self.classes.get(dice.index(self.classes.len().max(1)))?.pick(dice);
            if dice.chance(CHEAP_CELLS / input.cells() as f64) {
                return Some(input);
            }
        }
    }
}

impl Members {
    fn pick(&self, dice: &mut Dice) -> &Input {
        let Self { given, found, .. } = self;
        if found.is_empty() || !given.is_empty() && dice.chance(GIVEN) {
            return &given[dice.index(given.len())];
        }
        let [one, other] = [(); 2].map(|()| &found[dice.index(found.len())]);
        if one.cells() <= other.cells() { one } else { other }
    }
}
