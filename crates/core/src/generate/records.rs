//! Climbing: keeping the few inputs that hold the record for a measure, and editing them to beat it.
//!
//! Each class of sizes has records of its own. So a climb starts where inputs are quick to run, and
//! what works there is enlarged into the next class.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use crate::model::{Answer, Dice, Input, Observed, lock};

/// A record has this many inputs to climb from. More would thin out the edits of the best.
const LEADERS: usize = 3;
/// A record gets turns in proportion to how often it has been beaten, up to this many times. One that
/// was at its limit at once, as a smallest answer of 0 is, gets few.
const MOST_WEIGHT: usize = 16;
/// Larger inputs would fill the memory, and get too few steps to gain anything. An observed number counts at any size.
const MOST_CELLS: usize = 300_000;
/// A table is long if one side is this many times the other.
const LONG: usize = 3;
/// A climb starts afresh after this many steps with no gain, and so many more for each cell. By then it is
/// stuck on a local peak.
const PATIENCE: usize = 100;
const PATIENCE_PER_CELL: usize = 2;

/// What is climbed. A higher score is always better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    LargestInAnswer,
    /// Its score is the number's negative.
    SmallestInAnswer,
    Observed(&'static str),
    Time,
}

#[derive(Clone)]
pub struct Holder {
    pub score: i128,
    pub input: Input,
    /// The right one, if that is known and the holder may be stored.
    pub answer: Answer,
}

impl Holder {
    /// Ties go to the smaller input, so that the order in which threads report makes no difference.
    fn beats(&self, other: &Self) -> bool {
        let (own, its) = (&self.input, &other.input);
        (self.score, its.cells(), its.tests()) > (other.score, own.cells(), own.tests())
    }
}

struct Record {
    best: Holder,
    /// The highest scores, and of equal ones the latest. So a climb drifts across a plateau.
    leaders: Vec<(i128, Input)>,
    weight: usize,
    /// The steps since a leader was last beaten.
    idle_steps: usize,
}

impl Record {
    fn place_of(&self, score: i128) -> usize {
        self.leaders.partition_point(|leader| leader.0 > score)
    }

    fn next_leader(&mut self, dice: &mut Dice) -> Option<Input> {
        self.idle_steps += 1;
        if self.idle_steps > PATIENCE + PATIENCE_PER_CELL * self.best.input.size() {
            self.leaders.clear();
        }
        let last = self.leaders.len().checked_sub(1)?;
        Some(self.leaders[dice.skewed(0..=last)].1.clone())
    }
}

/// Thin tables have the longest ways and the most rows for their cells, and would keep all others out. So each
/// aspect has its own records. Its number is its share of the turns: a strip has few arrangements, and needs fewest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Aspect {
    Strip = 1,
    Long = 2,
    Squarish = 4,
}

/// The power of two of an input's size, and the aspect of its main table.
type Class = (u32, Aspect);

fn class_of(input: &Input) -> Class {
    let (rows, cols) = input.main_table().shape();
    let aspect = match rows.min(cols) {
        ..=1 => Aspect::Strip,
        short if rows.max(cols) >= LONG * short => Aspect::Long,
        _ => Aspect::Squarish,
    };
    (input.size().ilog2(), aspect)
}

/// The records of a run. Its threads share them through clones.
#[derive(Clone, Default)]
pub struct Records(Arc<Mutex<BTreeMap<(Measure, Class), Record>>>);

impl Records {
    /// Takes an input that has passed, with the solver's answer and the `expected` one.
    pub fn add_pass(&self, input: &Input, actual: &Answer, expected: &Answer, observed: &Observed) {
        if let Some((least, most)) = actual.extremes().0 {
            self.add(Measure::LargestInAnswer, most, input, &Answer::Unknown);
            self.add(Measure::SmallestInAnswer, least.saturating_neg(), input, &Answer::Unknown);
        }
        for &(name, value) in observed {
            self.add(Measure::Observed(name), value, input, expected);
        }
    }

    pub fn add(&self, measure: Measure, score: i128, input: &Input, answer: &Answer) {
        if input.cells() > MOST_CELLS && !matches!(measure, Measure::Observed(_)) {
            return;
        }
        let holder = || Holder { score, input: input.clone(), answer: answer.clone() };
        let mut all = lock(&self.0);
        let first = || Record { best: holder(), leaders: Vec::new(), weight: 1, idle_steps: 0 };
        let record = all.entry((measure, class_of(input))).or_insert_with(first);
        let place = record.place_of(score);
        let is_this_again = |leader: &(i128, Input)| leader.0 >= score && leader.1 == *input;
        if place == LEADERS || record.leaders.iter().any(is_this_again) {
            return;
        }
        if record.leaders.first().is_none_or(|leader| score > leader.0) {
            record.idle_steps = 0;
        }
        record.leaders.retain(|leader| leader.1 != *input);
        record.leaders.insert(place, (score, input.clone()));
        record.leaders.truncate(LEADERS);
        record.weight = MOST_WEIGHT.min(record.weight + usize::from(score > record.best.score));
        if holder().beats(&record.best) {
            record.best = holder();
        }
    }

    /// Whether an input of this score would be climbed from.
    pub fn would_lead(&self, measure: Measure, score: i128, input: &Input) -> bool {
        lock(&self.0).get(&(measure, class_of(input))).is_none_or(|it| it.place_of(score) < LEADERS)
    }

    /// An input to climb from, for a record that is held at one of these sizes. None calls for a fresh input.
    pub fn leader(&self, sizes: RangeInclusive<usize>, dice: &mut Dice) -> Option<Input> {
        let (mut all, mut open) = (lock(&self.0), Vec::new());
        for (&(_, (_, aspect)), record) in all.iter_mut() {
            let leader = record.leaders.first().map_or(&record.best.input, |it| &it.1);
            if sizes.contains(&leader.size()) {
                open.push((record.weight * aspect as usize, record));
            }
        }
        let mut ticket = dice.index(open.iter().map(|it| it.0).sum::<usize>().max(1));
        for (weight, record) in open {
            if ticket < weight {
                return record.next_leader(dice);
            }
            ticket -= weight;
        }
        None
    }

    /// The holder of each number that has been observed, over all sizes.
    pub fn observed(&self) -> BTreeMap<String, Holder> {
        let mut holders = BTreeMap::new();
        for (&(measure, _), Record { best, .. }) in lock(&self.0).iter() {
            if let Measure::Observed(name) = measure
                && holders.get(name).is_none_or(|old| best.beats(old))
            {
                holders.insert(name.to_owned(), best.clone());
            }
        }
        holders
    }

    /// Leaves only the best holders of observed numbers, which do not depend on the order of the inputs so far.
    pub fn forget_history(&self) {
        lock(&self.0).retain(|(measure, _), record| {
            record.leaders = vec![(record.best.score, record.best.input.clone())];
            (record.weight, record.idle_steps) = (MOST_WEIGHT, 0);
            matches!(measure, Measure::Observed(_))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::input;

    /// libFuzzer suspects a leak wherever a second run of an input keeps memory.
    #[test]
    fn a_leader_that_comes_again_is_not_kept_again() {
        let records = Records::default();
        let first = input("[[7]]");
        for copy in [first.clone(), input("[[7]]")] {
            records.add(Measure::LargestInAnswer, 7, &copy, &Answer::Unknown);
        }
        let leader = Dice::seeded(0, 0, |dice| records.leader(1..=1, dice)).unwrap();
        assert!(std::ptr::eq(leader.tests(), first.tests()));
    }
}
