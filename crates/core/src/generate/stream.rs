//! One source of inputs in one band of sizes, and the account of its time.

use std::time::Duration;

use crate::model::Input;

/// A random stream ends after this many draws in a row that were repeats, or of no use.
const MOST_MISSES: u32 = 2_000;
/// Each counts as this long, about what a run takes, so a stream that is nearly used up gets few turns.
const TIME_OF_A_MISS: Duration = Duration::from_micros(100);
/// A batch of small inputs is to take about this long: far longer than it takes to hand it over,
/// and too short to hold another stream up.
const BATCH_TIME: Duration = Duration::from_millis(20);
const LARGEST_BATCH: u64 = 256;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum StreamKind {
    #[default]
    Random,
    Sweep,
    Extreme,
    Listed,
    /// Uniform values on short sides.
    Noise,
    /// The same as a stress script makes them, which learns nothing.
    PlainStress,
    /// What the user's own generator prints.
    Program,
    /// Edits of the inputs that hold records. Until there is one of its size, it is random.
    Climb,
    /// These two are the explorer's. Until it has anything for them, they are random.
    Pool,
    Walk,
}

#[derive(Default)]
pub(super) struct Stream {
    pub band: usize,
    pub source: StreamKind,
    pub is_small: bool,
    /// How many inputs it has made itself, and how many it has had in all.
    pub drawn: u64,
    pub dealt: u64,
    /// How many it can make.
    pub length: u64,
    pub listed: Vec<Input>,
    share: u32,
    /// Its time: in turns for any size, and in those that were reserved for its own.
    spent: [Duration; 2],
    misses: u32,
}

impl Stream {
    pub fn new(band: usize, (source, share): (StreamKind, u32), is_small: bool) -> Self {
        Self { band, source, is_small, length: u64::MAX, share, ..Self::default() }
    }

    pub fn has_ended(&self) -> bool {
        self.drawn >= self.length || self.length == u64::MAX && self.misses >= MOST_MISSES
    }

    /// The stream for which this is least is furthest behind its share.
    pub fn progress(&self, is_reserved: bool) -> (Duration, u64) {
        (self.spent[usize::from(is_reserved)] / self.share, self.dealt.max(self.drawn))
    }

    /// It starts at one, and no more than doubles.
    pub fn batch_size(&self) -> u64 {
        let time = self.spent[0] + self.spent[1];
        let in_time = BATCH_TIME.as_nanos() * u128::from(self.dealt) / time.as_nanos().max(1);
        let most = if self.is_small { LARGEST_BATCH } else { 1 };
        (in_time as u64).min(self.dealt).min(self.length - self.drawn).clamp(1, most)
    }

    pub fn charge(&mut self, was_reserved: bool, time: Duration) {
        self.spent[usize::from(was_reserved)] += time;
    }

    pub fn note_use(&mut self, was_reserved: bool, was_of_use: bool) {
        self.misses = if was_of_use { 0 } else { self.misses + 1 };
        if !was_of_use {
            self.charge(was_reserved, TIME_OF_A_MISS);
        }
    }
}
