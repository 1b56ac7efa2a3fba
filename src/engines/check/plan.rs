//! Which inputs a solution gets, in an order that fails early and small.
//!
//! After the corpus, tiny inputs, small generated ones, cheap extremes and inputs of growing size
//! take turns, so that a solution too slow to finish the plan has still met every kind.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::corpus::Stored;
use crate::generate::schedule::Size;
use crate::model::{Dice, Input, Rules};

/// Tiny inputs taken in order, before the rest are shuffled for variety.
const TINIEST: usize = 100;
/// The turns of a round: as many as ordinary Python gets through in the default time.
const TURNS: usize = 12_000;
/// Every turn has an input of this many cells: too many to be trivial, and few enough to be quick.
const SMALL: Size = Size::Small(6..=100);
/// The turns from one input of growing size to the next, and likewise of the largest size.
const GROWING_EVERY: usize = 20;
const LARGEST_EVERY: usize = 60;
/// One in this many of the growing inputs may be heavy.
const HEAVY_GROWTH_EVERY: usize = 5;
/// The heaviest inputs take seconds each, so there are only four, in the second half.
const HEAVIEST_EVERY: usize = TURNS / 8;
/// Each is the lightest of this many extremes that is still heavy.
const HEAVIEST_DRAWS: usize = 8;

/// What solving an input may cost: in Python, about a millisecond, ten, and a tenth of a second.
const LIGHT: u64 = 3_000;
const MEDIUM: u64 = 30_000;
const HEAVY: u64 = 400_000;
/// After this many inputs that cost too much, the cheapest of them has to do.
const MOST_DRAWS: usize = 50;

/// An iterator over one round.
pub(super) struct Plan {
    rules: Arc<dyn Rules>,
    ready: VecDeque<Input>,
    tiny: std::vec::IntoIter<Input>,
    tiny_each_turn: usize,
    turn: usize,
    pub seed: u64,
    drawn: u64,
}

impl Plan {
    pub fn new(rules: &Arc<dyn Rules>, stored: &[Stored], seed: u64) -> Self {
        let mut ready: Vec<Input> = stored.iter().map(|case| case.input.clone()).collect();
        ready.sort_by_key(|input| (rules.naive_cost(input), input.area()));
        let mut tiny = rules.valid_tiny();
        tiny.retain(|input| !ready.contains(input));
        ready.extend(tiny.drain(..TINIEST.min(tiny.len())));
        Dice::seeded(seed, u64::MAX, |dice| dice.shuffle(&mut tiny));
        Self {
            rules: Arc::clone(rules),
            ready: ready.into(),
            tiny_each_turn: tiny.len().div_ceil(TURNS),
            tiny: tiny.into_iter(),
            turn: 0,
            seed,
            drawn: 0,
        }
    }

    pub fn fraction_done(&self) -> f64 {
        self.turn as f64 / TURNS as f64
    }

    /// Later rounds have only new generated inputs.
    pub fn start_next_round(&mut self) {
        self.turn = 0;
    }

    fn take_turn(&mut self) {
        self.turn += 1;
        self.ready.extend(self.tiny.by_ref().take(self.tiny_each_turn));
        let (turn, largest) = (self.turn, self.rules.info().largest_area);
        if self.rules.info().tiny_are_all {
            return;
        }
        self.add(SMALL, LIGHT);
        if turn.is_multiple_of(LARGEST_EVERY) {
            self.add(Size::Near(largest), MEDIUM);
        }
        if turn.is_multiple_of(GROWING_EVERY) {
            let step = turn / GROWING_EVERY;
            let cost = if step.is_multiple_of(HEAVY_GROWTH_EVERY) { HEAVY } else { MEDIUM };
            self.add(Size::Growing { step, largest }, cost);
        }
        if turn.is_multiple_of(HEAVIEST_EVERY) && turn > TURNS / 2 {
            let extremes = (0..HEAVIEST_DRAWS).map(|_| self.draw(Size::Extreme(largest)));
            let heavy = extremes.filter(|(cost, _)| *cost > HEAVY);
            let lightest = heavy.min_by_key(|(cost, _)| *cost);
            self.ready.extend(lightest.map(|(_, input)| input));
        }
    }

    fn add(&mut self, size: Size, most_cost: u64) {
        let mut cheapest = self.draw(size.clone());
        for _ in 1..MOST_DRAWS {
            if cheapest.0 <= most_cost {
                break;
            }
            cheapest = std::cmp::min_by_key(cheapest, self.draw(size.clone()), |(cost, _)| *cost);
        }
        self.ready.push_back(cheapest.1);
    }

    /// The cost of solving a new input, and the input.
    fn draw(&mut self, size: Size) -> (u64, Input) {
        self.drawn += 1;
        let input = size.seeded(&*self.rules, self.seed, self.drawn);
        (self.rules.cost(&input).saturating_sub(input.handling_cost()), input)
    }
}

impl Iterator for Plan {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        while self.ready.is_empty() && self.turn < TURNS {
            self.take_turn();
        }
        self.ready.pop_front()
    }
}
