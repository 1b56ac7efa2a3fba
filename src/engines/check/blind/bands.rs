//! Sharing the time between bands of sizes, so that no size starves another whatever it costs.

use std::collections::HashSet;
use std::time::Duration;

use crate::generate::mutator::edited;
use crate::generate::schedule::{SMALL, Size};
use crate::model::{Dice, Input, Rules};

/// The most cells of each band but the last, which goes up to the largest grid. They lie closer
/// at the small end, where most bugs are.
const TOPS: [usize; 10] = [9, 25, SMALL, 160, 400, 1_600, 6_400, 25_600, 102_400, 409_600];
/// The last band gets this many times the time of another, as it has the sweep at full size.
const LAST_BAND_SHARE: u32 = 3;
/// A quick solution has had enough after this many inputs for each second that it was given.
const INPUTS_PER_SECOND: f64 = 5_000.0;

/// Of every so many inputs of a band, one is the next of the sweep, as long as that lasts.
const SWEEP_EVERY: u64 = 3;
/// The share of inputs that are edits of an earlier one. It is higher once inputs get rejected,
/// since a small change to a valid input is often valid too.
const EDITS: f64 = 0.15;
const EDITS_AFTER_REJECTION: f64 = 0.5;
/// How many earlier inputs a band keeps to edit.
const POOL: usize = 32;

struct Band {
    fewest: usize,
    most: usize,
    is_last: bool,
    spent: Duration,
    drawn: u64,
    swept: u64,
    has_rejected: bool,
    pool: Vec<Input>,
}

pub(super) struct Bands {
    bands: Vec<Band>,
    /// The band of the last input.
    current: usize,
    quota: u64,
    tiny: std::vec::IntoIter<Input>,
    seen: HashSet<u64>,
    seed: u64,
}

impl Bands {
    pub fn new(rules: &dyn Rules, seed: u64, time: Duration) -> Self {
        let largest = rules.info().largest_area;
        let mut bands = Vec::new();
        let mut fewest = 1;
        for most in TOPS.into_iter().filter(|top| 2 * top <= largest).chain([largest]) {
            let (spent, pool, is_last) = (Duration::ZERO, Vec::new(), most == largest);
            bands.push(Band {
                fewest,
                most,
                is_last,
                spent,
                drawn: 0,
                swept: 0,
                has_rejected: false,
                pool,
            });
            fewest = most + 1;
        }
        let quota = (INPUTS_PER_SECOND * time.as_secs_f64()) as u64 / bands.len() as u64 + 1;
        let seen =
            rules.info().examples.iter().map(|example| example.input.fingerprint()).collect();
        Self { bands, current: 0, quota, tiny: rules.valid_tiny().into_iter(), seen, seed }
    }

    /// Gives the turn to the band that has had the least time. False when all have had enough.
    pub fn choose(&mut self, prefer_small: bool) -> bool {
        let open = self.bands.iter().enumerate().filter(|(_, band)| band.drawn < self.quota);
        let due = open.min_by_key(|(_, band)| {
            let share = if band.is_last { LAST_BAND_SHARE } else { 1 };
            (prefer_small && band.fewest > SMALL, band.spent / share, band.drawn)
        });
        due.map(|(index, _)| self.current = index).is_some()
    }

    /// The band's next input, unless that has been tried already.
    pub fn draw(&mut self, rules: &dyn Rules) -> Option<Input> {
        let band = &mut self.bands[self.current];
        band.drawn += 1;
        // In the last band it is the other way round: all but one in so many are of the sweep.
        let is_sweep = band.drawn.is_multiple_of(SWEEP_EVERY) != band.is_last;
        let seed = self.seed.wrapping_add((self.current as u64) << u32::BITS);
        let input = if self.current == 0 && band.drawn % 2 == 1 && self.tiny.len() > 0 {
            self.tiny.next()
        } else if is_sweep && band.swept < rules.info().sweep_length as u64 {
            band.swept += 1;
            Some(Size::Near(band.most).swept(rules, seed, band.swept - 1))
        } else {
            Dice::seeded(seed, band.drawn, |dice| {
                let edits = if band.has_rejected { EDITS_AFTER_REJECTION } else { EDITS };
                if !band.pool.is_empty() && dice.chance(edits) {
                    return edited(rules, band.pool[dice.index(band.pool.len())].clone(), dice);
                }
                Some(Size::Between(band.fewest..=band.most).generate(rules, dice))
            })
        };
        input.filter(|input| self.seen.insert(input.fingerprint()))
    }

    pub fn charge(&mut self, time: Duration) {
        self.bands[self.current].spent += time;
    }

    pub fn note_rejection(&mut self) {
        self.bands[self.current].has_rejected = true;
    }

    /// Keeps a valid input to edit, if valid ones are scarce or its answer is no common one.
    pub fn offer(&mut self, input: &Input, has_commonest_answer: bool) {
        let band = &mut self.bands[self.current];
        if has_commonest_answer && !band.has_rejected || input.area() > 2 * band.most {
            return;
        }
        if band.pool.len() == POOL {
            band.pool.swap_remove(band.drawn as usize % POOL);
        }
        band.pool.push(input.clone());
    }

    pub fn has_finished_sweep(&self, rules: &dyn Rules) -> bool {
        let is_done = |last: &Band| {
            last.swept >= rules.info().sweep_length as u64 || last.drawn >= self.quota
        };
        self.bands.last().is_some_and(is_done)
    }
}
