//! Climbing: keeping the few inputs that hold the record for a measure, and editing them to beat it.
//!
//! Each class of sizes has records of its own. So a climb starts where inputs are quick to run, and
//! what works there is enlarged into the next class.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::schedule::MODEST;
use crate::model::{Answer, Dice, Input, Observed};

/// A record has this many inputs to climb from. More would thin out the edits of the best.
const LEADERS: usize = 3;
/// A record gets turns in proportion to how often it has been beaten, up to this many times. One that
/// was at its limit at once, as a smallest answer of 0 is, gets few.
const MOST_WEIGHT: usize = 16;
/// Modest inputs of one or two lines are classes of their own. They have the longest ways for their cells,
/// and would keep every other shape out.
const WIDEST_CLASS: usize = 3;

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
    /// The right one, if that is known.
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
}

impl Record {
    fn place_of(&self, score: i128) -> usize {
        self.leaders.partition_point(|leader| leader.0 > score)
    }
}

/// The power of two of an input's size, and its shorter side as far as that counts.
type Class = (u32, usize);

fn class_of(input: &Input) -> Class {
    let (rows, cols) = input.main_table().shape();
    let width = if input.size() <= MODEST { rows.min(cols).min(WIDEST_CLASS) } else { 0 };
    (input.size().ilog2(), width)
}

/// The records of a run. Its threads share them through clones.
#[derive(Clone, Default)]
pub struct Records(Arc<Mutex<BTreeMap<(Measure, Class), Record>>>);

impl Records {
    fn all(&self) -> MutexGuard<'_, BTreeMap<(Measure, Class), Record>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes an input that has passed, with the solver's answer and the `expected` one.
    pub fn add_pass(&self, input: &Input, actual: &Answer, expected: &Answer, observed: &Observed) {
        if let Some((least, most)) = actual.extremes().0 {
            self.add(Measure::LargestInAnswer, most, input, expected);
            self.add(Measure::SmallestInAnswer, least.saturating_neg(), input, expected);
        }
        for &(name, value) in observed {
            self.add(Measure::Observed(name), value, input, expected);
        }
    }

    pub fn add(&self, measure: Measure, score: i128, input: &Input, answer: &Answer) {
        let holder = || Holder { score, input: input.clone(), answer: answer.clone() };
        let mut all = self.all();
        let first = || Record { best: holder(), leaders: Vec::new(), weight: 1 };
        let record = all.entry((measure, class_of(input))).or_insert_with(first);
        let place = record.place_of(score);
        if place == LEADERS || record.leaders.iter().any(|leader| leader.1 == *input) {
            return;
        }
        record.leaders.insert(place, (score, input.clone()));
        record.leaders.truncate(LEADERS);
        record.weight = MOST_WEIGHT.min(record.weight + usize::from(score > record.best.score));
        if holder().beats(&record.best) {
            record.best = holder();
        }
    }

    /// Whether an input of this score would be climbed from.
    pub fn would_lead(&self, measure: Measure, score: i128, input: &Input) -> bool {
        self.all().get(&(measure, class_of(input))).is_none_or(|it| it.place_of(score) < LEADERS)
    }

    /// An input to climb from, for a record that is held at one of these sizes.
    pub fn leader(&self, sizes: RangeInclusive<usize>, dice: &mut Dice) -> Option<Input> {
        let all = self.all();
        let open =
            Vec::from_iter(all.values().filter(|it| sizes.contains(&it.leaders[0].1.size())));
        let mut ticket = dice.index(open.iter().map(|it| it.weight).sum::<usize>().max(1));
        for Record { leaders, weight, .. } in open {
            if ticket < *weight {
                return Some(leaders[dice.skewed(0..=leaders.len() - 1)].1.clone());
            }
            ticket -= weight;
        }
        None
    }

    /// The holder of each number that has been observed, over all sizes.
    pub fn observed(&self) -> BTreeMap<&'static str, Holder> {
        let mut holders = BTreeMap::new();
        for (&(measure, _), Record { best, .. }) in self.all().iter() {
            if let Measure::Observed(name) = measure
                && holders.get(name).is_none_or(|old| best.beats(old))
            {
                holders.insert(name, best.clone());
            }
        }
        holders
    }

    /// Leaves only the best holders of observed numbers, which do not depend on the order of the inputs so far.
    pub fn forget_history(&self) {
        self.all().retain(|(measure, _), record| {
            record.leaders = vec![(record.best.score, record.best.input.clone())];
            record.weight = MOST_WEIGHT;
            matches!(measure, Measure::Observed(_))
        });
    }
}
