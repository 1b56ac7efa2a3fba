//! A mutator that edits grids rather than bytes, and often starts afresh.
//!
//! A search's coverage is complete almost at once, so libFuzzer's corpus says little about which
//! grids are worth trying, and new shapes find more than edits do.

use super::bytes::{decode, encode};
use super::ration::Ration;
use super::schedule::{SMALL, Size};
use crate::model::{Dice, Edit, Grid, Input, Rules};

/// How often to look for an input that is due and fits, before changing bytes blindly.
const ATTEMPTS: u64 = 16;
/// The share of inputs that owe nothing to the one that libFuzzer offers.
const FRESH: f64 = 0.5;
/// Large inputs have few turns, so this share of the fresh ones goes to extremes.
const EXTREME: f64 = 0.3;
/// The share of edits left to libFuzzer, which brings in the constants that the solver compares.
const BY_BYTES: f64 = 0.2;
/// More edits at once would leave little of the original.
const MOST_EDITS: usize = 4;
/// The longest run of cells that one edit fills: a wall across a typical grid.
const LONGEST_RUN: usize = 50;
/// How far a value is nudged: enough to pass its neighbours in an order, or the reach of a die.
const NUDGE: i32 = 6;

/// libFuzzer's own mutator: given a buffer, the length in use and the most allowed, it gives the
/// new length.
pub(crate) type MutateBytes = fn(&mut [u8], usize, usize) -> usize;

pub(crate) struct Mutator {
    ration: Ration,
    /// For `cargo fuzz tmin`: only offer smaller grids.
    minimising: bool,
}

impl Mutator {
    pub fn new(minimising: bool) -> Self {
        Self { ration: Ration::new(), minimising }
    }

    /// Replaces `data[..size]` with the next input to try, and gives its length.
    pub fn mutate(
        &mut self,
        rules: &dyn Rules,
        data: &mut [u8],
        (size, max_size): (usize, usize),
        seed: u32,
        mutate_bytes: MutateBytes,
    ) -> usize {
        let base = data[..size].to_vec();
        let by_libfuzzer = |data: &mut [u8]| {
            data[..size].copy_from_slice(&base);
            mutate_bytes(data, size.min(max_size), max_size)
        };
        for attempt in 0..ATTEMPTS {
            let input = Dice::seeded(seed.into(), attempt, |dice| {
                if self.minimising {
                    smaller(rules, &decode(rules, &base), dice)
                } else if let Some(size) = self.fresh_size(&base, dice) {
                    Some(size.generate(rules, dice))
                } else if dice.chance(BY_BYTES) {
                    let length = by_libfuzzer(data);
                    Some(decode(rules, &data[..length]))
                } else {
                    edited(rules, decode(rules, &base), dice)
                }
            });
            let Some(input) = input else { continue };
            if !self.minimising && !self.ration.admits(&input, rules.cost(&input)) {
                continue;
            }
            let bytes = encode(&input);
            if bytes.len() <= max_size {
                data[..bytes.len()].copy_from_slice(&bytes);
                return bytes.len();
            }
        }
        // No spelled-out grid fits, but any bytes steer the generator.
        by_libfuzzer(data)
    }

    /// The size of a fresh input, unless `base` is to be edited.
    fn fresh_size(&self, base: &[u8], dice: &mut Dice) -> Option<Size> {
        let is_fresh = dice.chance(FRESH);
        if !self.ration.allows_large() {
            let base_is_large = base.len() > SMALL * size_of::<i32>();
            return (is_fresh || base_is_large).then_some(Size::Small(1..=SMALL));
        }
        is_fresh.then(|| if dice.chance(EXTREME) { Size::AnyExtreme } else { Size::Any })
    }
}

fn smaller(rules: &dyn Rules, base: &Input, dice: &mut Dice) -> Option<Input> {
    let mut candidates = rules.simplify(base);
    Size::Between(1..=base.area()).aim(dice);
    candidates.push(rules.generate(dice));
    for _ in 0..2 {
        candidates.extend(rules.edit(base, &crop(base.grid(), dice)));
    }
    // Those at the end are the likeliest to be smaller by much.
    let last = candidates.len() - 1;
    rules.mended(candidates.swap_remove(last - dice.skewed(0..=last)))
}

/// A valid input that is a few random edits away, unless they have led to none.
pub(crate) fn edited(rules: &dyn Rules, mut input: Input, dice: &mut Dice) -> Option<Input> {
    for _ in 0..dice.skewed(1..=MOST_EDITS) {
        let edit = any_edit(input.grid(), rules.info().blank, dice);
        input = rules.edit(&input, &edit).unwrap_or(input);
    }
    rules.mended(input)
}

fn any_edit(grid: &Grid, blank: i32, dice: &mut Dice) -> Edit {
    let (cell, other) = (dice.index(grid.area()), dice.index(grid.area()));
    let nearby = grid.cells()[cell].saturating_add(dice.value(-NUDGE..=NUDGE));
    let any = dice.value(0..=grid.area() as i32);
    let value = dice.one_of(&[blank, 0, grid.cells()[other], nearby, any, any]);
    match dice.pick(0..=11) {
        0 => Edit::Transpose,
        1 => Edit::Mirror,
        2 => crop(grid, dice),
        3 => {
            let (row, col) = row_or_column_or_both(grid, dice);
            Edit::Double { row, col }
        }
        4 | 5 => Edit::Swap(cell, other),
        6 | 7 => {
            let end = grid.area().min(cell + dice.skewed(2..=LONGEST_RUN));
            Edit::Fill { cells: cell..end, value }
        }
        _ => Edit::set(cell, value),
    }
}

fn crop(grid: &Grid, dice: &mut Dice) -> Edit {
    let only = |line: Option<usize>| line.map_or(0..0, |line| line..line + 1);
    let (row, col) = row_or_column_or_both(grid, dice);
    Edit::Crop { rows: only(row), cols: only(col) }
}

fn row_or_column_or_both(grid: &Grid, dice: &mut Dice) -> (Option<usize>, Option<usize>) {
    let (row, col) = (Some(dice.index(grid.rows())), Some(dice.index(grid.cols())));
    dice.one_of(&[(row, None), (None, col), (row, col)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Digits, input};

    /// What a mutator makes of one input, on each of `count` seeds.
    fn mutants(minimising: bool, base: &Input, max_size: usize, count: u32) -> Vec<Input> {
        let (rules, mut mutator) = (Digits::new(), Mutator::new(minimising));
        let flip_last: MutateBytes = |data, size, _| {
            data[size - 1] ^= 1;
            size
        };
        let mutant = |seed| {
            let mut data = encode(base);
            let sizes = (data.len(), max_size);
            data.resize(max_size, 0);
            let length = mutator.mutate(&rules, &mut data, sizes, seed, flip_last);
            assert!(length <= max_size);
            decode(&rules, &data[..length])
        };
        (0..count).map(mutant).collect()
    }

    #[test]
    fn mutants_are_valid_and_come_from_edits_and_from_the_generator() {
        let base = input("[[1,2,3],[4,5,6]]");
        let mutants = mutants(false, &base, 10_000, 3_000);
        assert!(mutants.iter().all(|mutant| Digits::new().validate(mutant).is_ok()));
        for edited in ["[[1,4],[2,5],[3,6]]", "[[3,2,1],[6,5,4]]", "[[1,3],[4,6]]"] {
            assert!(mutants.contains(&input(edited)), "{edited}");
        }
        assert!(mutants.iter().any(|mutant| mutant.area() > 1_000));
    }

    #[test]
    fn small_inputs_come_first_and_stay_the_most() {
        let mutants = mutants(false, &input("[[1]]"), 10_000, 3_000);
        assert!(mutants[..30].iter().all(|mutant| mutant.area() <= SMALL));
        assert!(mutants.iter().filter(|mutant| mutant.area() <= SMALL).count() > 2_500);
    }

    #[test]
    fn a_mutant_is_made_even_where_hardly_any_fits() {
        assert_eq!(mutants(false, &input("[[1]]"), 11, 100).len(), 100);
    }

    #[test]
    fn minimising_never_adds_cells() {
        let mutants = mutants(true, &input("[[1,2,3],[4,5,6]]"), 10_000, 300);
        assert!(mutants.iter().all(|mutant| mutant.area() <= 6));
        assert!(mutants.iter().any(|mutant| mutant.area() == 1));
    }
}
