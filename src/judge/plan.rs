//! Which grids a solution gets, in an order that fails early and small.
//!
//! After the corpus, tiny grids, small generated ones, cheap extremes and grids of growing size
//! take turns, so that a solution too slow to finish the plan has still met every kind.

use crate::corpus::{Corpus, CorpusError};
use crate::statement::Statement;
use crate::{Case, Dice};

/// Tiny grids taken in order, before the rest are shuffled for variety.
const TINIEST: usize = 100;
const TURNS: usize = 12_000;

pub(super) struct Plan<P> {
    stored: Vec<Case<P>>,
    tiny: Vec<Case<P>>,
    seed: u64,
    drawn: u64,
}

impl<P: Statement> Plan<P> {
    pub fn new(seed: u64) -> Result<Self, CorpusError> {
        let mut stored: Vec<_> =
            Corpus::BUILT_IN.load::<P>()?.into_iter().map(|stored| stored.case).collect();
        stored.sort_by_key(|case| (P::effort(case), case.area()));
        let mut tiny: Vec<_> = Case::tiny().filter(|case| !stored.contains(case)).collect();
        Dice::seeded(seed, u64::MAX, |dice| dice.shuffle(&mut tiny[TINIEST..]));
        Ok(Self { stored, tiny, seed, drawn: 0 })
    }

    /// About how many grids the next round has.
    pub fn length(&self) -> usize {
        self.stored.len() + self.tiny.len() + if P::EXHAUSTIVE { 0 } else { TURNS }
    }

    /// The whole plan. Later rounds have only new generated grids.
    pub fn round(&mut self) -> impl Iterator<Item = Case<P>> {
        let (stored, mut tiny) =
            (std::mem::take(&mut self.stored), std::mem::take(&mut self.tiny).into_iter());
        let tiniest: Vec<_> = tiny.by_ref().take(TINIEST).collect();
        let tiny_each_turn = tiny.len().div_ceil(TURNS);
        let turns = (1..=TURNS).flat_map(move |turn| {
            let mut grids: Vec<_> = tiny.by_ref().take(tiny_each_turn).collect();
            if !P::EXHAUSTIVE {
                self.generate(turn, &mut grids);
            }
            grids
        });
        stored.into_iter().chain(tiniest).chain(turns)
    }

    fn generate(&mut self, turn: usize, grids: &mut Vec<Case<P>>) {
        grids.push(self.draw(3_000, |dice| {
            let cells = dice.skewed(6..=100).max(dice.pick(6..=30));
            dice.aim_at(cells);
        }));
        if turn.is_multiple_of(60) {
            grids.push(self.draw(30_000, |dice| {
                dice.aim_at(P::MOST_CELLS);
            }));
        }
        if turn.is_multiple_of(20) {
            let step = turn / 20;
            let growth = (P::MOST_CELLS as f64 / 64.0).powf((step % 12) as f64 / 12.0);
            let most_work = if step.is_multiple_of(5) { 400_000 } else { 30_000 };
            grids.push(self.draw(most_work, |dice| {
                let cells = 64.0 * growth * (1.0 + dice.fraction() / 2.0);
                dice.aim_at(cells as usize);
            }));
        }
        // The heaviest come late, since each can take seconds.
        if turn.is_multiple_of(TURNS / 8) && turn > TURNS / 2 {
            let heavy = (0..8).map(|_| self.draw(u64::MAX, |dice| dice.go_to_extremes()));
            grids.extend(heavy.filter(|case| P::work(case) > 400_000).min_by_key(P::work));
        }
    }

    fn draw(&mut self, most_work: u64, load: impl Fn(&mut Dice)) -> Case<P> {
        loop {
            self.drawn += 1;
            let case = Dice::seeded(self.seed, self.drawn, |dice| {
                load(dice);
                Case::generate(dice)
            });
            if P::work(&case) <= most_work {
                return case;
            }
        }
    }
}
