//! Sharing time between bands of sizes, so that no size starves another whatever it costs.
//!
//! Each band has a stream of random inputs and one of the sweep. The last band also has one of
//! extremes, and a single run has lists of inputs too. The next turn goes to the stream that is
//! furthest behind its share of the time.

use std::time::Duration;

use super::edits::edited;
use super::schedule::{SMALL, Size};
use crate::model::{Dice, Input, Rules};
use crate::timeouts::is_costly;

/// The most cells of each band but the last, which goes up to the largest grid. They lie closer
/// at the small end, where most bugs are.
const TOPS: [usize; 10] = [9, 25, SMALL, 160, 400, 1_600, 6_400, 25_600, 102_400, 409_600];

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

/// A single run has had enough after this many random inputs for each second that it was given.
const INPUTS_PER_SECOND: f64 = 4_000.0;
/// A problem's own generator needs fewer: for each stream, this many cells. That leaves a quick
/// solution time for the whole sweep.
const OWN_CELLS_PER_SECOND: f64 = 5_000.0;
/// A random input of a single run may take this many visits for each cell of its band. Costlier
/// ones would leave time for few, and the sweep and the extremes have enough of those.
const VISITS_PER_CELL: u64 = 30;
/// Tiny inputs that are taken in order. The rest are shuffled, as time may not reach them all.
const TINIEST: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Random,
    Sweep,
    Extreme,
    Listed,
    Uniform,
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
    is_small: bool,
    /// Its time divided by its share: in ordinary turns, and in those kept for small inputs.
    spent: [Duration; 2],
    drawn: u64,
    /// How many inputs it has in all.
    length: u64,
    listed: Vec<Input>,
}

impl Stream {
    fn new(band: usize, source: Source, share: u32, is_small: bool) -> Self {
        let (spent, drawn, listed) = Default::default();
        Self { band, source, share, is_small, spent, drawn, length: u64::MAX, listed }
    }

    fn has_ended(&self) -> bool {
        self.drawn >= self.length
    }
}

#[derive(Default)]
pub(crate) struct Bands {
    bands: Vec<Band>,
    streams: Vec<Stream>,
    /// The stream whose turn it is, and whether the turn was kept for small inputs.
    current: (usize, bool),
    seed: u64,
    bounds_cost: bool,
    /// How many of the cheap listed inputs come before any other.
    first: u64,
    /// No input is aimed above this many cells.
    pub reach: usize,
    /// The last band's shares count this many times.
    pub lean_to_largest: u32,
    /// The item that the sweep starts at.
    pub sweep_start: u64,
}

impl Bands {
    /// For a fuzzer, with random streams that never end.
    pub fn new(rules: &dyn Rules, seed: u64) -> Self {
        let (info, largest) = (rules.info(), rules.info().largest_area);
        let last = if info.has_own_generator { &LAST_STREAMS_OF_OWN } else { &LAST_STREAMS };
        let (mut bands, mut streams, mut fewest) = (Vec::new(), Vec::new(), 1);
        for most in TOPS.into_iter().filter(|top| 2 * top <= largest).chain([largest]) {
            for &(source, share) in if most == largest { &last[..] } else { &STREAMS } {
                let mut stream = Stream::new(bands.len(), source, share, fewest <= SMALL);
                if source == Source::Sweep {
                    stream.length = info.sweep_length as u64;
                }
                streams.push(stream);
            }
            bands.push(Band { fewest, most, ..Band::default() });
            fewest = most.saturating_add(1);
        }
        Self { bands, streams, seed, reach: usize::MAX, lean_to_largest: 1, ..Self::default() }
    }

    /// For a search of this long, whose random streams end. It also has the `stored` inputs and the
    /// tiny ones, with the costly among them in a stream of their own so that they hold no others up.
    pub fn for_one_run(
        rules: &dyn Rules,
        seed: u64,
        time: Duration,
        mut stored: Vec<Input>,
    ) -> Self {
        let mut this = Self { bounds_cost: true, ..Self::new(rules, seed) };
        let seconds = time.as_secs_f64().max(1.0);
        for stream in this.streams.iter_mut().filter(|stream| stream.source != Source::Sweep) {
            let per_second = match rules.info().has_own_generator {
                true => OWN_CELLS_PER_SECOND / this.bands[stream.band].most as f64,
                false => INPUTS_PER_SECOND / this.bands.len() as f64,
            };
            stream.length = (per_second * seconds).ceil() as u64;
        }
        if rules.info().tiny_are_all {
            this.streams.clear();
        }
        let mut tiny = rules.valid_tiny();
        let in_order = TINIEST.min(tiny.len());
        Dice::seeded(seed, u64::MAX, |dice| dice.shuffle(&mut tiny[in_order..]));
        stored.sort_by_cached_key(|input| rules.naive_cost(input) as i64);
        this.first = stored.partition_point(|input| !is_costly(rules, input)) as u64;
        let (costly, cheap) = stored.into_iter().chain(tiny).partition(|it| is_costly(rules, it));
        for (listed, is_small) in [(cheap, true), (costly, false)] {
            let stream = Stream::new(0, Source::Listed, 1, is_small);
            this.streams.push(Stream { length: Vec::len(&listed) as u64, listed, ..stream });
        }
        this
    }

    /// Only what a plain stress script would make.
    pub fn uniform(rules: &dyn Rules, seed: u64) -> Self {
        Self { streams: vec![Stream::new(0, Source::Uniform, 1, true)], ..Self::new(rules, seed) }
    }

    /// Gives the turn to a stream. False when all those within reach have ended.
    pub fn choose(&mut self, prefer_small: bool) -> bool {
        let is_open = |stream: &Stream| {
            let Band { fewest, most, .. } = self.bands[stream.band];
            let is_full_size = matches!(stream.source, Source::Sweep | Source::Extreme);
            !stream.has_ended() && self.reach >= if is_full_size { most } else { fewest }
        };
        let open = self.streams.iter().enumerate().filter(|(_, stream)| is_open(stream));
        let is_kept = |stream: &Stream| prefer_small && stream.is_small;
        let due = open.min_by_key(|(_, stream)| {
            let is_first =
                stream.source == Source::Listed && stream.is_small && stream.drawn < self.first;
            (!is_first, !is_kept(stream), stream.spent[usize::from(is_kept(stream))], stream.drawn)
        });
        due.map(|(index, stream)| (index, is_kept(stream))).map(|due| self.current = due).is_some()
    }

    /// The most cells of an input that the caller may put in place of the next, if it is a random one.
    pub fn room_for_another(&self) -> Option<usize> {
        let stream = &self.streams[self.current.0];
        (stream.source == Source::Random).then(|| self.bands[stream.band].most.min(self.reach))
    }

    /// The stream's next input, unless it has come out invalid or too costly.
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
            Source::Listed => stream.listed.get(number as usize).cloned(),
            Source::Uniform => Dice::seeded(seed, number, |dice| rules.uniform(dice)),
            Source::Random => {
                let input = Dice::seeded(seed, number, |dice| {
                    let edits = if band.has_rejected { EDITS_AFTER_REJECTION } else { EDITS };
                    if !band.pool.is_empty() && dice.chance(edits) {
                        return edited(rules, band.pool[dice.index(band.pool.len())].clone(), dice);
                    }
                    let size = Size::Between(band.fewest..=band.most.min(self.reach));
                    Some(size.generate(rules, dice))
                })?;
                let most_cost = VISITS_PER_CELL.saturating_mul(band.most as u64);
                let is_cheap = || rules.cost(&input) - input.handling_cost() <= most_cost;
                (!self.bounds_cost || is_cheap()).then_some(input)
            }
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

    /// Whether the whole sweep has been drawn at full size or, without one, all the inputs.
    pub fn has_finished(&self) -> bool {
        match self.streams.iter().rfind(|stream| stream.source == Source::Sweep) {
            Some(sweep) => sweep.has_ended(),
            None => self.streams.iter().all(Stream::has_ended),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Grid;
    use crate::testing::{Digits, sum};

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
    fn a_run_starts_with_the_cheap_stored_inputs_and_bounds_the_cost_of_random_ones() {
        let rules = Digits {
            cost: |input| input.handling_cost() + 100 * sum(input) as u64,
            ..Digits::new()
        };
        let stored = [20, 3, 1, 2].map(|side| Input::new(Grid::filled(side, side, 0)));
        let mut bands = Bands::for_one_run(&rules, 1, Duration::ZERO, stored.to_vec());
        let mut inputs = Vec::new();
        while bands.choose(true) {
            let room = bands.room_for_another().unwrap_or(usize::MAX);
            inputs.extend(bands.draw(&rules).inspect(|input| {
                assert!(100 * sum(input) as usize / VISITS_PER_CELL as usize <= room, "{input}");
            }));
            bands.charge(Duration::from_micros(1));
        }
        assert_eq!(inputs[..3].iter().map(Input::area).collect::<Vec<_>>(), [1, 4, 9]);
        assert!(inputs[4..].contains(&stored[0]));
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
