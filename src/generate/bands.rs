//! Sharing time between bands of sizes, so that no size starves another whatever it costs.
//!
//! Each band has a stream of random inputs and one of the sweep. The last band also has one of
//! extremes. The next turn goes to the stream that is furthest behind its share of the time.

use std::time::Duration;

use super::edits::edited;
use super::schedule::{SMALL, Size};
use crate::model::{Dice, Input, Rules};

/// The most cells of each band but the last, which goes up to the largest grid. They lie closer
/// at the small end, where most bugs are.
const TOPS: [usize; 10] = [9, 25, SMALL, 160, 400, 1_600, 6_400, 25_600, 102_400, 409_600];

/// Small inputs have the start to themselves, since most bugs show on them within this time.
pub(crate) const HEAD_START: Duration = Duration::from_millis(300);

/// The streams of a band, and their shares of the time.
const STREAMS: [(Source, u32); 2] = [(Source::Random, 2), (Source::Sweep, 1)];
/// The last band gets three times as much, since what needs the full size can show nowhere else.
const LAST_STREAMS: [(Source, u32); 3] =
    [(Source::Sweep, 5), (Source::Random, 2), (Source::Extreme, 2)];
/// A generator that was written for its problem knows that problem's extremes, so they get more.
const LAST_STREAMS_OF_OWN: [(Source, u32); 3] =
    [(Source::Sweep, 5), (Source::Random, 2), (Source::Extreme, 6)];

/// The share of random inputs that are edits of an earlier one. It is higher once inputs get
/// rejected, since a small change to a valid input is often valid too.
const EDITS: f64 = 0.15;
const EDITS_AFTER_REJECTION: f64 = 0.5;
/// How many earlier inputs a band keeps to edit.
const POOL: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Random,
    Sweep,
    Extreme,
}

#[derive(Default)]
struct Band {
    fewest: usize,
    most: usize,
    has_rejected: bool,
    pool: Vec<Input>,
}

struct Stream {
    band: usize,
    source: Source,
    share: u32,
    /// Its time divided by its share: in ordinary turns, and in those kept for small inputs.
    spent: [Duration; 2],
    drawn: u64,
    /// How many inputs it has in all.
    length: u64,
}

pub(crate) struct Bands {
    bands: Vec<Band>,
    streams: Vec<Stream>,
    /// The stream whose turn it is, and whether the turn was kept for small inputs.
    current: (usize, bool),
    seed: u64,
    /// No input is aimed above this many cells.
    pub reach: usize,
    /// The last band's shares count this many times.
    pub lean_to_largest: u32,
    /// The item that the sweep starts at.
    pub sweep_start: u64,
    /// Inputs that take every other turn of the first stream, as long as they last.
    tiny: std::vec::IntoIter<Input>,
}

impl Bands {
    pub fn new(rules: &dyn Rules, seed: u64) -> Self {
        let (largest, sweep_length) = (rules.info().largest_area, rules.info().sweep_length);
        let last = if rules.info().is_described() { &LAST_STREAMS } else { &LAST_STREAMS_OF_OWN };
        let (mut bands, mut streams, mut fewest) = (Vec::new(), Vec::new(), 1);
        for most in TOPS.into_iter().filter(|top| 2 * top <= largest).chain([largest]) {
            for &(source, share) in if most == largest { &last[..] } else { &STREAMS } {
                let length = if source == Source::Sweep { sweep_length as u64 } else { u64::MAX };
                let (band, spent) = (bands.len(), Default::default());
                streams.push(Stream { band, source, share, spent, drawn: 0, length });
            }
            bands.push(Band { fewest, most, ..Band::default() });
            fewest = most.saturating_add(1);
        }
        let (current, reach, tiny) = ((0, false), usize::MAX, Default::default());
        Self { bands, streams, current, seed, reach, lean_to_largest: 1, sweep_start: 0, tiny }
    }

    /// With the tiny inputs, and random streams that end after this many inputs in all. The sweep
    /// still goes to its end.
    pub fn for_one_run(rules: &dyn Rules, seed: u64, inputs: u64) -> Self {
        let mut this = Self { tiny: rules.valid_tiny().into_iter(), ..Self::new(rules, seed) };
        let each = inputs / this.bands.len() as u64 + 1;
        for stream in this.streams.iter_mut().filter(|stream| stream.source != Source::Sweep) {
            stream.length = each;
        }
        this
    }

    /// Gives the turn to a stream. False when all those within reach have ended.
    pub fn choose(&mut self, prefer_small: bool) -> bool {
        let is_open = |stream: &Stream| {
            let Band { fewest, most, .. } = self.bands[stream.band];
            let needed = if stream.source == Source::Random { fewest } else { most };
            stream.drawn < stream.length && needed <= self.reach
        };
        let open = self.streams.iter().enumerate().filter(|(_, stream)| is_open(stream));
        let is_kept = |stream: &Stream| prefer_small && self.bands[stream.band].fewest <= SMALL;
        let due = open.min_by_key(|(_, stream)| {
            (!is_kept(stream), stream.spent[usize::from(is_kept(stream))], stream.drawn)
        });
        due.map(|(index, stream)| (index, is_kept(stream))).map(|due| self.current = due).is_some()
    }

    /// The most cells of an input that the caller may put in place of the next, if it is a random one.
    pub fn room_for_another(&self) -> Option<usize> {
        let stream = &self.streams[self.current.0];
        (stream.source == Source::Random).then(|| self.bands[stream.band].most.min(self.reach))
    }

    /// The stream's next input, unless an edit has led to none.
    pub fn draw(&mut self, rules: &dyn Rules) -> Option<Input> {
        let stream = &mut self.streams[self.current.0];
        let (band, number) = (&self.bands[stream.band], stream.drawn);
        let seed = self.seed.wrapping_add((self.current.0 as u64) << u32::BITS);
        stream.drawn += 1;
        match stream.source {
            Source::Sweep => {
                Some(Size::Near(band.most).swept(rules, seed, self.sweep_start + number))
            }
            Source::Extreme => Some(Size::Extreme(band.most).seeded(rules, seed, number)),
            Source::Random if stream.band == 0 && number % 2 == 0 && self.tiny.len() > 0 => {
                self.tiny.next()
            }
            Source::Random => Dice::seeded(seed, number, |dice| {
                let edits = if band.has_rejected { EDITS_AFTER_REJECTION } else { EDITS };
                if !band.pool.is_empty() && dice.chance(edits) {
                    return edited(rules, band.pool[dice.index(band.pool.len())].clone(), dice);
                }
                Some(Size::Between(band.fewest..=band.most.min(self.reach)).generate(rules, dice))
            }),
        }
    }

    /// Counts the time that the turn took.
    pub fn charge(&mut self, time: Duration) {
        let (stream, was_kept) = (&mut self.streams[self.current.0], self.current.1);
        let lean = if stream.band + 1 == self.bands.len() { self.lean_to_largest } else { 1 };
        stream.spent[usize::from(was_kept)] += time / (stream.share * lean);
    }

    pub fn note_rejection(&mut self) {
        self.bands[self.streams[self.current.0].band].has_rejected = true;
    }

    /// Keeps a valid input to edit, if valid ones are scarce or its answer is no common one.
    pub fn offer(&mut self, input: &Input, has_common_answer: bool) {
        let stream = &self.streams[self.current.0];
        let band = &mut self.bands[stream.band];
        if has_common_answer && !band.has_rejected || input.area() / 2 > band.most {
            return;
        }
        if band.pool.len() == POOL {
            band.pool.swap_remove(stream.drawn as usize % POOL);
        }
        band.pool.push(input.clone());
    }

    /// Whether the whole sweep has been drawn at full size.
    pub fn has_finished_sweep(&self) -> bool {
        let last = self.streams.iter().rfind(|stream| stream.source == Source::Sweep);
        last.is_some_and(|sweep| sweep.drawn >= sweep.length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Digits;

    /// The cells of the first inputs, where each takes as many microseconds as it has cells.
    fn areas(rules: &Digits, reach: usize) -> Vec<usize> {
        let mut bands = Bands { reach, ..Bands::new(rules, 1) };
        let mut areas = Vec::new();
        while areas.len() < 2_000 && bands.choose(false) {
            let area = bands.draw(rules).unwrap().area();
            bands.charge(Duration::from_micros(area as u64));
            areas.push(area);
        }
        areas
    }

    #[test]
    fn no_input_is_aimed_beyond_the_reach() {
        let largest = areas(&Digits::new(), 100).into_iter().max().unwrap();
        assert!((65..=100).contains(&largest), "{largest}");
    }

    #[test]
    fn a_problem_that_does_not_know_its_largest_size_gets_small_and_large_inputs() {
        let mut rules = Digits::new();
        rules.info.largest_area = usize::MAX;
        let areas = areas(&rules, usize::MAX);
        assert!(areas.contains(&1_600));
        assert!(areas.iter().filter(|&&area| area <= SMALL).count() > 1_500);
    }
}
