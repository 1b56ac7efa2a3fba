//! Sharing time between bands of sizes, so that no size starves another whatever it costs.
//!
//! Each band has a stream of random inputs, one of the sweep and one that climbs. The last band also has one of
//! extremes, and the small inputs have further streams. The next turn goes to the stream that is
//! furthest behind its share of the time.

use std::time::Duration;

use super::growth::step_from;
use super::records::Records;
use super::schedule::{MODEST, SMALL, Size};
use super::stream::{Stream, StreamKind};
use crate::model::{Dice, Input, Spec};
use crate::timeouts::is_costly;

/// The most cells of each band but the last, which goes up to the largest grid. They lie closer
/// at the small end, where most bugs are.
const TOPS: [usize; 10] = [9, 25, SMALL, 160, MODEST, 1_600, 6_400, 25_600, 102_400, 409_600];

/// The streams of a band, and their shares of the time.
const STREAMS: [(StreamKind, u32); 3] =
    [(StreamKind::Random, 2), (StreamKind::Sweep, 1), (StreamKind::Climb, 1)];
/// The last band gets several times as much, since what needs the full size can show nowhere else.
const LAST_STREAMS: [(StreamKind, u32); 4] = [
    (StreamKind::Sweep, 8),
    (StreamKind::Random, 2),
    (StreamKind::Extreme, 2),
    (StreamKind::Climb, 3),
];
/// A generator that was written for its problem knows that problem's extremes, so they get more.
const LAST_STREAMS_OF_OWN: [(StreamKind, u32); 4] = [
    (StreamKind::Sweep, 5),
    (StreamKind::Random, 2),
    (StreamKind::Extreme, 6),
    (StreamKind::Climb, 4),
];
/// Those of each band under `--time-limit`, which goes through the sweep apart.
const TIMING_STREAMS: [(StreamKind, u32); 2] = [(StreamKind::Random, 1), (StreamKind::Climb, 3)];

/// In a search, a band that starts above this size gets a few dozen turns. They are too few for a climb.
const LARGEST_CLIMB: usize = 25_600;

const NOISE: (StreamKind, u32) = (StreamKind::Noise, 2);
/// What a search learns from the answers gets three fifths of the time for small inputs.
const LEARNING_STREAMS: [(StreamKind, u32); 2] = [(StreamKind::Pool, 11), (StreamKind::Walk, 8)];

/// The user's own generator gets half as much as all the other small streams together.
const PROGRAM: (StreamKind, u32) = (StreamKind::Program, 16);
/// The longest side of plain noise: enough for a filter's window, and still quick.
const NOISE_SIDE: usize = 16;
/// What people choose for a stress script, so that a brute force finishes.
const STRESS_SIDE: usize = 8;

/// A random input of a single run may take this many visits for each cell of its band. Costlier
/// ones would leave time for few, and the sweep and the extremes have enough of those.
const VISITS_PER_CELL: u64 = 30;
/// Tiny inputs that are taken in order. The rest are shuffled, as time may not reach them all.
const TINIEST: usize = 100;

/// The streams that a turn is meant for. It goes to another if those have all ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Sizes {
    Small,
    /// The small ones, and those of the large that are still quick.
    UpToModest,
    Large,
    Any,
}

#[derive(Clone, Copy)]
pub struct Turn {
    pub stream: usize,
    pub source: StreamKind,
    pub band: usize,
    pub is_small: bool,
    /// Whether it was reserved for inputs of this size.
    was_reserved: bool,
}

struct Band {
    fewest: usize,
    most: usize,
}

#[derive(Default)]
pub struct Bands {
    bands: Vec<Band>,
    streams: Vec<Stream>,
    /// The stream whose turn it is.
    current: usize,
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
    /// What the climbs start from.
    pub records: Records,
}

impl Bands {
    /// For a fuzzer.
    pub fn new(spec: &Spec, seed: u64) -> Self {
        let largest = spec.rules.largest_area;
        let last = if spec.is_described() { &LAST_STREAMS } else { &LAST_STREAMS_OF_OWN };
        let (mut bands, mut streams, mut fewest) = (Vec::new(), Vec::new(), 1);
        for most in TOPS.into_iter().filter(|top| 2 * top <= largest).chain([largest]) {
            for &kind in if most == largest { &last[..] } else { &STREAMS } {
                let mut stream = Stream::new(bands.len(), kind, fewest <= SMALL);
                if stream.source == StreamKind::Sweep {
                    stream.length = spec.rules.sweep_length as u64;
                }
                streams.push(stream);
            }
            bands.push(Band { fewest, most });
            fewest = most.saturating_add(1);
        }
        // Noise comes from a description, as the sweep does.
        streams.extend((spec.rules.sweep_length > 0).then(|| Stream::new(0, NOISE, true)));
        Self { bands, streams, seed, reach: usize::MAX, lean_to_largest: 1, ..Self::default() }
    }

    /// For a search. It also has the `stored` inputs and the tiny ones, with the costly among them in
    /// a stream of their own so that they hold no others up.
    pub fn for_one_run(spec: &Spec, seed: u64, mut stored: Vec<Input>) -> Self {
        let mut this = Self { bounds_cost: true, ..Self::new(spec, seed) };
        this.streams.retain(|it| {
            it.source != StreamKind::Climb || this.bands[it.band].fewest <= LARGEST_CLIMB
        });
        this.streams.extend(LEARNING_STREAMS.map(|kind| Stream::new(0, kind, true)));
        if spec.rules.tiny_are_all || spec.is_closed() {
            this.streams.clear();
        }
        this.streams.extend(spec.code.generator.as_ref().map(|_| Stream::new(0, PROGRAM, true)));
        if spec.is_closed() {
            return this;
        }
        let mut tiny = spec.valid_tiny();
        let in_order = TINIEST.min(tiny.len());
        Dice::seeded(seed, u64::MAX, |dice| dice.shuffle(&mut tiny[in_order..]));
        stored.sort_by_cached_key(|input| spec.naive_cost(input) as i64);
        this.first = stored.partition_point(|input| !is_costly(spec, input)) as u64;
        let (costly, cheap) = stored.into_iter().chain(tiny).partition(|it| is_costly(spec, it));
        for (listed, is_small) in [(cheap, true), (costly, false)] {
            let mut stream = Stream::new(0, (StreamKind::Listed, 1), is_small);
            (stream.length, stream.listed) = (Vec::len(&listed) as u64, listed);
            this.streams.push(stream);
        }
        this
    }

    /// For finding what a solution is slow on.
    pub fn for_timing(spec: &Spec, seed: u64) -> Self {
        let mut this = Self { streams: Vec::new(), ..Self::new(spec, seed) };
        for band in 0..this.bands.len() {
            this.streams.extend(TIMING_STREAMS.map(|kind| Stream::new(band, kind, false)));
        }
        this
    }

    pub fn without_large(mut self) -> Self {
        self.streams.retain(|stream| stream.is_small);
        self
    }

    /// Only what a plain stress script would make.
    pub fn uniform(spec: &Spec, seed: u64) -> Self {
        Self {
            streams: vec![Stream::new(0, (StreamKind::PlainStress, 1), true)],
            ..Self::new(spec, seed)
        }
    }

    /// Gives the turn to a stream. None when all those within reach have ended.
    pub fn choose(&mut self, sizes: Sizes) -> Option<Turn> {
        let is_open = |stream: &Stream| {
            let Band { fewest, most } = self.bands[stream.band];
            let is_full_size = matches!(stream.source, StreamKind::Sweep | StreamKind::Extreme);
            !stream.has_ended() && self.reach >= if is_full_size { most } else { fewest }
        };
        let open = self.streams.iter().enumerate().filter(|(_, stream)| is_open(stream));
        let is_reserved = |stream: &Stream| match sizes {
            Sizes::Small => stream.is_small,
            Sizes::UpToModest => {
                stream.is_small || (SMALL..=MODEST).contains(&self.bands[stream.band].most)
            }
            Sizes::Large => !stream.is_small,
            Sizes::Any => false,
        };
        let (index, stream) = open.min_by_key(|(_, stream)| {
            let is_first =
                stream.source == StreamKind::Listed && stream.is_small && stream.drawn < self.first;
            (!is_first, !is_reserved(stream), stream.progress(is_reserved(stream)))
        })?;
        let &Stream { source, band, is_small, .. } = stream;
        self.current = index;
        Some(Turn { stream: index, source, band, is_small, was_reserved: is_reserved(stream) })
    }

    /// How many inputs the turn is for.
    pub fn batch_size(&self) -> u64 {
        self.streams[self.current].batch_size()
    }

    /// The most cells of an input that the caller may put in place of the next, if it is a random one.
    pub fn room_for_another(&self) -> Option<usize> {
        let stream = &self.streams[self.current];
        (stream.source == StreamKind::Random).then(|| self.bands[stream.band].most.min(self.reach))
    }

    /// The seed and the number of the dice for an input that the caller may put in place of the next.
    pub fn next_dice(&mut self) -> (u64, u64) {
        self.streams[self.current].dealt += 1;
        (!self.seed_of_stream(), self.streams[self.current].dealt)
    }

    fn seed_of_stream(&self) -> u64 {
        self.seed.wrapping_add((self.current as u64) << u32::BITS)
    }

    /// The size that the stream's own inputs are aimed at.
    pub fn size(&self) -> Size {
        let stream = &self.streams[self.current];
        let Band { fewest, most } = self.bands[stream.band];
        match stream.source {
            StreamKind::Sweep => Size::Near(most),
            StreamKind::Extreme => Size::Extreme(most),
            _ => Size::Between(fewest..=most.min(self.reach)),
        }
    }

    pub fn band_of(&self, input: &Input) -> usize {
        self.bands.partition_point(|band| band.most < input.size()).min(self.bands.len() - 1)
    }

    /// The stream's next input, unless it has come out invalid or too costly.
    pub fn draw(&mut self, spec: &Spec) -> Option<Input> {
        let stream = &mut self.streams[self.current];
        let (source, number) = (stream.source, stream.drawn);
        stream.drawn += 1;
        let input = match source {
            StreamKind::Listed => return stream.listed.get(number as usize).cloned(),
            StreamKind::Noise | StreamKind::PlainStress => {
                Dice::seeded(self.seed_of_stream(), number, |dice| {
                    let side = if source == StreamKind::Noise { NOISE_SIDE } else { STRESS_SIDE };
                    spec.inputs.uniform(side.min(self.reach.isqrt()), dice)
                })?
            }
            StreamKind::Climb => {
                Dice::seeded(!self.seed_of_stream(), !number, |dice| self.climb(spec, dice))?
            }
            _ => self.current_input_at(spec, self.size()),
        };
        let is_random = !matches!(source, StreamKind::Sweep | StreamKind::Extreme);
        (!is_random || self.is_cheap(spec, &input)).then_some(input)
    }

    fn climb(&self, spec: &Spec, dice: &mut Dice) -> Option<Input> {
        let Band { fewest, most } = self.bands[self.streams[self.current].band];
        match self.records.leader(fewest..=most, dice) {
            Some(leader) => step_from(spec, &leader, dice).filter(|it| self.admits(spec, it)),
            None => Some(self.current_input_at(spec, self.size())),
        }
    }

    /// Makes the stream's current input. Its choices are the same at any size.
    pub fn current_input_at(&self, spec: &Spec, size: Size) -> Input {
        let (stream, seed) = (&self.streams[self.current], self.seed_of_stream());
        let number = stream.drawn.saturating_sub(1);
        match stream.source {
            StreamKind::Sweep => size.swept(spec, seed, self.sweep_start + number),
            _ => size.seeded(spec, seed, number),
        }
    }

    /// Whether an input that was made from another is still fit for this turn.
    pub fn admits(&self, spec: &Spec, input: &Input) -> bool {
        let most = self.bands[self.streams[self.current].band].most.max(MODEST);
        input.size() / 2 <= most && input.size() <= self.reach && self.is_cheap(spec, input)
    }

    fn is_cheap(&self, spec: &Spec, input: &Input) -> bool {
        let stream = &self.streams[self.current];
        let cells = if stream.source == StreamKind::Random { 0 } else { input.size() };
        let most_cost =
            VISITS_PER_CELL.saturating_mul(self.bands[stream.band].most.max(cells) as u64);
        !self.bounds_cost || spec.work(input) <= most_cost
    }

    /// Counts time that a turn took.
    pub fn charge(&mut self, turn: Turn, time: Duration) {
        let stream = &mut self.streams[turn.stream];
        let lean = if stream.band + 1 == self.bands.len() { self.lean_to_largest } else { 1 };
        stream.charge(turn.was_reserved, time / lean);
    }

    /// Counts whether an input was new, and was tried.
    pub fn note_use(&mut self, turn: Turn, was_of_use: bool) {
        self.streams[turn.stream].note_use(turn.was_reserved, was_of_use);
    }

    /// Whether the whole sweep has been drawn at full size or, without one, all the inputs.
    pub fn has_finished(&self) -> bool {
        match self.streams.iter().rfind(|stream| stream.source == StreamKind::Sweep) {
            Some(sweep) => sweep.has_ended(),
            None => self.streams.iter().all(Stream::has_ended),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Grid;
    use crate::testing::{digits, sum};

    /// The cells of the first inputs, where each takes as many microseconds as it has cells.
    fn areas(spec: &Spec, reach: usize) -> Vec<usize> {
        let mut bands = Bands { reach, ..Bands::new(spec, 1) };
        let mut areas = Vec::new();
        while areas.len() < 2_000
            && let Some(turn) = bands.choose(Sizes::Any)
        {
            let area = bands.draw(spec).unwrap().area();
            bands.charge(turn, Duration::from_micros(area as u64));
            areas.push(area);
        }
        areas
    }

    #[test]
    fn no_input_is_aimed_beyond_the_reach() {
        let largest = areas(&digits(), 100).into_iter().max().unwrap();
        assert!((65..=100).contains(&largest), "{largest}");
    }

    #[test]
    fn a_run_starts_with_the_cheap_stored_inputs_and_bounds_the_cost_of_random_ones() {
        let spec = Spec {
            costs: digits().costs.map(|costs| crate::model::DeclaredWork {
                plain: |input| 100 * sum(input) as u64,
                ..costs
            }),
            ..digits()
        };
        let stored = [20, 3, 1, 2].map(|side| Input::new(Grid::filled(side, side, 0)));
        let mut bands = Bands::for_one_run(&spec, 1, stored.to_vec());
        let mut inputs = Vec::new();
        while inputs.len() < 2_000
            && let Some(turn) = bands.choose(Sizes::Any)
        {
            let room = bands.room_for_another().unwrap_or(usize::MAX);
            inputs.extend(bands.draw(&spec).inspect(|input| {
                assert!(100 * sum(input) as usize / VISITS_PER_CELL as usize <= room, "{input}");
            }));
            bands.charge(turn, Duration::from_micros(1));
        }
        assert_eq!(inputs[..3].iter().map(Input::area).collect::<Vec<_>>(), [1, 4, 9]);
        assert!(inputs[4..].contains(&stored[0]));
    }

    #[test]
    fn a_problem_that_does_not_know_its_largest_size_gets_small_and_large_inputs() {
        let mut spec = digits();
        spec.rules.largest_area = usize::MAX;
        let areas = areas(&spec, usize::MAX);
        assert!(areas.contains(&1_600));
        assert!(areas.iter().filter(|&&area| area <= SMALL).count() > 1_500);
    }
}
