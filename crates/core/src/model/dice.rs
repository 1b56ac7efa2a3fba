//! The choices that a generator makes, drawn from fuzzer bytes.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// The share of grids on which every choice goes to an extreme. They are the costliest to check.
const EXTREME: f64 = 0.005;
/// The same where a size is aimed at, which bounds the cost.
const EXTREME_WHEN_AIMED: f64 = 0.25;
/// The share of sizes that are moved to lie beside a power of two.
const BESIDE_A_POWER: f64 = 0.15;
/// A grid with no more rows or columns than this is thin.
const THIN: usize = 3;
/// The bytes that a seed gives to steer with: enough for a grid's size and shape.
const SEEDED_BYTES: usize = 32;
/// A fresh seed is below this, so that it is short enough to type again.
const FRESH_SEEDS: u64 = 1_000_000_000;

/// The source of a generator's choices.
///
/// The first choices come from an [`arbitrary::Unstructured`], so a fuzzer's bytes steer them.
/// When those run out, a random number generator seeded with the same bytes carries on, so that a
/// few bytes can still make a large, varied grid.
pub struct Dice<'a> {
    bytes: Unstructured<'a>,
    overflow: Xoshiro256PlusPlus,
    aim: Option<usize>,
    extreme: bool,
}

impl<'a> Dice<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        // FNV-1a, since the standard hasher may change between releases of Rust.
        let hash = bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash: u64, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        let mut dice = Self {
            bytes: Unstructured::new(bytes),
            overflow: Xoshiro256PlusPlus::seed_from_u64(hash),
            aim: None,
            extreme: false,
        };
        dice.extreme = dice.chance(EXTREME);
        dice
    }

    /// Lends `roll` the dice numbered `index` of the sequence that `seed` names.
    #[doc(hidden)]
    pub fn seeded<T>(seed: u64, index: u64, roll: impl FnOnce(&mut Dice) -> T) -> T {
        let stream = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        let mut bytes = [0; SEEDED_BYTES];
        Xoshiro256PlusPlus::seed_from_u64(stream.wrapping_add(index)).fill_bytes(&mut bytes);
        roll(&mut Dice::new(&bytes))
    }

    /// Asks for a grid of at most `cells` cells, and near that.
    pub(crate) fn aim_at(&mut self, cells: usize) {
        self.aim = Some(cells.max(1));
        self.extreme = self.chance(EXTREME_WHEN_AIMED);
    }

    /// The cells that have been asked for, if any.
    pub(crate) fn aim(&self) -> Option<usize> {
        self.aim
    }

    pub(crate) fn go_to_extremes(&mut self) {
        self.extreme = true;
    }

    fn word(&mut self) -> u32 {
        let steered = self.bytes.bytes(4).ok().and_then(|bytes| bytes.try_into().ok());
        steered.map_or_else(|| self.overflow.next_u32(), u32::from_le_bytes)
    }

    /// A size or an index in `range`, each as likely as the next.
    ///
    /// # Panics
    /// If the range is empty.
    pub fn pick(&mut self, range: RangeInclusive<usize>) -> usize {
        assert!(!range.is_empty(), "there is nothing to pick from {range:?}");
        let choices = (range.end() - range.start()) as u128 + 1;
        range.start() + ((u128::from(self.word()) * choices) >> 32) as usize
    }

    /// A cell's value in `range`, each as likely as the next.
    ///
    /// # Panics
    /// If the range is empty.
    pub fn value(&mut self, range: RangeInclusive<i32>) -> i32 {
        assert!(!range.is_empty(), "there is nothing to pick from {range:?}");
        let span = range.end().abs_diff(*range.start());
        range.start().wrapping_add_unsigned(self.pick(0..=span as usize) as u32)
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.word()) / 4_294_967_296.0
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// Rows and columns: mostly small, regularly a strip or the largest.
    pub fn size(&mut self, max_rows: usize, max_cols: usize) -> (usize, usize) {
        self.size_within(max_rows, max_cols, max_rows * max_cols)
    }

    /// The side of a square grid: mostly small, regularly the largest.
    pub fn side(&mut self, range: RangeInclusive<usize>) -> usize {
        let (&least, &most) = (range.start(), range.end());
        // Unless a size is asked for, lean away from the least side, which would be the commonest.
        let lean = if self.aim.is_some() { 0 } else { 2 * least };
        let area = self.area(most * most) + lean;
        let mut side = area.isqrt();
        // The sweep is extreme, and must have the size that it asks for.
        if !self.extreme && self.chance(BESIDE_A_POWER) {
            side = side.min((1usize << area.max(1).ilog2()).isqrt() + self.pick(0..=1));
        }
        side.clamp(least, most)
    }

    /// Like [`Self::size`], where the number of cells has a limit of its own.
    pub fn size_within(
        &mut self,
        max_rows: usize,
        max_cols: usize,
        max_cells: usize,
    ) -> (usize, usize) {
        let area = self.area(max_cells);
        // Code for a strip is often a special case, so extreme grids are also just too wide for it.
        let most_lines = if self.extreme { area.isqrt().min(THIN) } else { area.isqrt() };
        // In tenths: a row, a column, three squares, two wide, two tall, and one of any shape.
        let rows = match self.pick(0..=9) {
            _ if self.extreme && self.aim.is_none() => area.isqrt().max(area / max_cols),
            0 => 1,
            1 => area,
            2..=4 => area.isqrt(),
            5..=6 => self.pick(1..=most_lines),
            7..=8 => area / self.pick(1..=most_lines),
            _ => self.skewed(1..=area),
        };
        let rows = rows.min(max_rows);
        let size = (rows, (area / rows).min(max_cols));
        if area < max_cells && self.chance(BESIDE_A_POWER) {
            self.beside_a_power(size, max_rows, max_cols)
        } else {
            size
        }
    }

    /// A size that is no larger, and whose sum or product lies beside a power of two, if this finds one.
    /// Distances are bounded by the sum and indexes by the product, so narrow integers give out there.
    fn beside_a_power(
        &mut self,
        (rows, cols): (usize, usize),
        max_rows: usize,
        max_cols: usize,
    ) -> (usize, usize) {
        let (is_sum, offset) = (self.chance(0.5), self.pick(0..=3));
        let whole = if is_sum { rows + cols } else { rows * cols };
        // From one below the power to two above, since the farthest cell is two steps short of the sum.
        let target = (1 << whole.ilog2()) + offset - 1;
        if !(2..=whole).contains(&target) {
            return (rows, cols);
        } else if is_sum {
            let fewer = (rows * target / whole).max(1);
            return (fewer, target - fewer);
        }
        let fits = |side: &usize| target % side == 0 && target / side <= max_cols;
        let side = (1..=max_rows.min(target)).filter(fits).min_by_key(|side| side.abs_diff(rows));
        side.map_or((rows, cols), |side| (side, target / side))
    }

    pub(crate) fn area(&mut self, largest: usize) -> usize {
        // In percent: most bugs show within 64 cells, but some only at the largest size.
        let area = match (self.aim, self.pick(0..=99)) {
            (Some(aim), _) => aim,
            _ if self.extreme => largest,
            (_, 0..48) => self.pick(1..=20),
            (_, 48..78) => self.pick(16..=64),
            (_, 78..91) => self.skewed(64..=400),
            (_, 91..96) => self.pick(1..=largest),
            _ => largest,
        };
        area.min(largest)
    }

    /// Whether this is one of the rare grids on which every choice should go to an extreme at
    /// once, which independent choices would almost never do.
    pub fn extreme(&self) -> bool {
        self.extreme
    }

    /// An index below `length`.
    ///
    /// # Panics
    /// If `length` is 0.
    pub fn index(&mut self, length: usize) -> usize {
        assert!(length > 0, "there is nothing to pick from");
        self.pick(0..=length - 1)
    }

    /// A number from 0 up to, but not including, `count`, which may need more than 32 bits.
    pub(crate) fn below(&mut self, count: i128) -> i128 {
        if let Ok(count) = u16::try_from(count) {
            return self.index(count.into()) as i128;
        }
        (0..3).fold(0, |bits: i128, _| bits << 32 | i128::from(self.word())) % count
    }

    /// One of the choices, each as likely as the next.
    ///
    /// # Panics
    /// If there are none.
    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())]
    }

    /// A number in `range` whose order of magnitude above the start is evenly spread.
    ///
    /// # Panics
    /// If the range is empty.
    pub fn skewed(&mut self, range: RangeInclusive<usize>) -> usize {
        assert!(!range.is_empty(), "there is nothing to pick from {range:?}");
        let span = range.end() - range.start();
        let bits = self.pick(0..=span.saturating_add(1).ilog2() as usize);
        let least = (1 << bits) - 1;
        range.start() + self.pick(least..=span.min(2 * least))
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.pick(0..=last));
        }
    }
}

/// A seed for a run that was given none.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % FRESH_SEEDS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_and_products_of_sides_often_lie_beside_a_power_of_two() {
        let size = |number| {
            Dice::seeded(1, number, |dice| {
                dice.aim_at(20_000);
                (dice.size(300, 300), dice.side(1..=300))
            })
        };
        let sizes = Vec::from_iter((0..2_000).map(size));
        assert!(
            sizes.iter().all(|&((rows, cols), _)| rows.max(cols) <= 300 && rows * cols <= 20_000)
        );
        for sum in 255..=258 {
            assert!(sizes.iter().any(|&((rows, cols), _)| rows + cols == sum), "{sum}");
        }
        for product in 16_383..=16_385 {
            assert!(sizes.iter().any(|&((rows, cols), _)| rows * cols == product), "{product}");
        }
        assert!([128, 129].iter().all(|&side| sizes.iter().any(|it| it.1 == side)));
    }

    #[test]
    fn the_largest_size_is_never_moved() {
        for number in 0..200 {
            Dice::seeded(1, number, |dice| {
                dice.aim_at(1_000_000);
                dice.go_to_extremes();
                assert_eq!((dice.side(1..=1_000), dice.size(1, 1_000)), (1_000, (1, 1_000)));
            });
        }
    }
}
