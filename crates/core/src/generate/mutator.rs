//! A mutator that edits grids rather than bytes, and often starts afresh.
//!
//! A search's coverage is complete almost at once, so libFuzzer's corpus says little about which
//! grids are worth trying, and new shapes find more than edits do.

use std::collections::HashSet;
use std::time::Duration;

use super::bands::{Bands, Sizes, Turn};
use super::bytes::{self, decode};
use super::edits::edited;
use super::schedule::SMALL;
use crate::model::{Dice, Input, Spec};

/// Small inputs have this long to themselves, since most bugs show on them within it.
const FIRST_REWARD: Duration = Duration::from_millis(100);
/// They earn this much more with each one that libFuzzer keeps for showing something new.
const REWARD: Duration = Duration::from_millis(1);
/// With each stretch this long that they have not earned, the largest inputs get their first share
/// again, up to so many times. By then they have about four fifths of the time.
const LEAN_EVERY: Duration = Duration::from_secs(2);
const MOST_LEAN: u32 = 5;

/// The share of random inputs that owe nothing to the one that libFuzzer offers.
const FRESH: f64 = 0.5;
/// The share of edits left to libFuzzer. Where comparisons are traced, it brings in their constants.
const BY_BYTES: f64 = 0.2;
/// The room that it gets to make an input longer: enough for a constant or two.
const BYTES_GAINED: usize = 16;

/// libFuzzer's own mutator: given a buffer, the length in use and the most allowed, it gives the
/// new length.
pub(crate) type MutateBytes = fn(&mut [u8], usize, usize) -> usize;

pub(crate) struct Mutator {
    pub bands: Bands,
    turn: Option<Turn>,
    owed_to_small: Duration,
    /// The time in which nothing was owed to them.
    quiet: Duration,
    /// The small inputs that libFuzzer is known to keep.
    kept: HashSet<Vec<u8>>,
}

impl Mutator {
    pub fn new(bands: Bands) -> Self {
        let (turn, quiet, kept) = Default::default();
        Self { bands, turn, owed_to_small: FIRST_REWARD, quiet, kept }
    }

    /// Notes an input of libFuzzer's corpus. Says whether it is small, and was not known.
    pub fn note_kept(&mut self, bytes: &[u8]) -> bool {
        bytes.len() <= bytes::longest(SMALL)
            && !self.kept.contains(bytes)
            && self.kept.insert(bytes.into())
    }

    pub fn reward_small(&mut self) {
        self.owed_to_small += REWARD;
    }

    /// Counts the time since the last turn began, and begins the next.
    pub fn next_turn(&mut self, time: Duration) {
        if let Some(turn) = self.turn {
            self.bands.charge(turn, time);
        }
        self.quiet += time.saturating_sub(self.owed_to_small);
        self.owed_to_small = self.owed_to_small.saturating_sub(time);
        self.bands.lean_to_largest =
            MOST_LEAN.min(1 + self.quiet.div_duration_f64(LEAN_EVERY) as u32);
        self.turn =
            self.bands.choose(if self.owed_to_small.is_zero() { Sizes::Any } else { Sizes::Small });
    }

    /// An input for this turn: a fresh one, or a change to the one that libFuzzer offers.
    pub fn mutant(
        &mut self,
        spec: &Spec,
        base: &[u8],
        mutate_bytes: MutateBytes,
        dice: &mut Dice,
    ) -> Option<Input> {
        let room = self.bands.room_for_another().filter(|&room| base.len() <= bytes::longest(room));
        let Some(room) = room.filter(|_| !dice.chance(FRESH)) else {
            return self.bands.draw(spec);
        };
        let mutant = if dice.chance(BY_BYTES) {
            let mut data = [base, &[0; BYTES_GAINED]].concat();
            let length = mutate_bytes(&mut data, base.len(), base.len() + BYTES_GAINED);
            Some(decode(spec, &data[..length]))
        } else {
            edited(spec, decode(spec, base), dice)
        };
        // Any bytes make an input, even a large one in a small one's turn.
        mutant.filter(|mutant| mutant.area() / 2 <= room)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::bytes::encode;
    use crate::model::Grid;
    use crate::testing::{digits, input};

    /// What a mutator makes of one input in this many seconds, where an input takes ten
    /// microseconds for each cell. With `news`, every tenth small one is kept.
    fn mutants(base: &Input, seconds: u64, news: bool) -> Vec<Input> {
        let spec = digits();
        let mut mutator = Mutator::new(Bands::new(&spec, 1));
        let flip_last: MutateBytes = |data, size, _| {
            data[size - 1] ^= 1;
            size
        };
        let (mut mutants, mut now, mut time) = (Vec::new(), Duration::ZERO, Duration::ZERO);
        while now < Duration::from_secs(seconds) {
            mutator.next_turn(time);
            let mutant = Dice::seeded(1, mutants.len() as u64, |dice| {
                (0..).find_map(|_| mutator.mutant(&spec, &encode(base), flip_last, dice)).unwrap()
            });
            if news && mutant.area() <= SMALL && mutants.len() % 10 == 0 {
                mutator.reward_small();
            }
            time = Duration::from_micros(10) * mutant.area() as u32;
            now += time;
            mutants.push(mutant);
        }
        mutants
    }

    /// The percentage of the time that went to the last band's inputs.
    fn on_the_largest(mutants: &[Input]) -> usize {
        let areas = mutants.iter().map(Input::area);
        100 * areas.clone().filter(|&area| area > 400).sum::<usize>() / areas.sum::<usize>()
    }

    #[test]
    fn mutants_are_valid_and_come_from_edits_and_from_the_generator() {
        let mutants = mutants(&input("[[1,2,3],[4,5,6]]"), 1, false);
        assert!(mutants.iter().all(|mutant| digits().inputs.validate(mutant).is_ok()));
        for edited in ["[[1,4],[2,5],[3,6]]", "[[3,2,1],[6,5,4]]", "[[1,3],[4,6]]"] {
            assert!(mutants.contains(&input(edited)), "{edited}");
        }
        let first_large = mutants.iter().position(|it| it.area() > 2 * SMALL).unwrap();
        let cells_before: usize = mutants[..first_large].iter().map(Input::area).sum();
        assert!(Duration::from_micros(10) * cells_before as u32 >= FIRST_REWARD);
        assert!(mutants.iter().any(|mutant| mutant.area() == 1_600));
    }

    #[test]
    fn large_inputs_get_more_of_the_time_once_small_ones_show_nothing_new() {
        let share = |seconds, news| on_the_largest(&mutants(&input("[[1]]"), seconds, news));
        let (early, late, with_news) = (share(2, false), share(20, false), share(20, true));
        assert!(with_news < early && early + 20 < late, "{early} {late} {with_news}");
    }

    #[test]
    fn only_a_small_input_that_was_not_known_is_news() {
        let mut mutator = Mutator::new(Bands::new(&digits(), 1));
        let [small, large] = [2, 40].map(|side| encode(&Input::new(Grid::filled(side, side, 1))));
        assert_eq!([&small, &small, &large].map(|it| mutator.note_kept(it)), [true, false, false]);
    }
}
