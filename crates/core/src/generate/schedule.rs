//! The sizes that engines and the shrinker ask a generator for.

use std::ops::RangeInclusive;

use crate::model::{Dice, Input, Inputs, Spec};

/// The most cells of a small input. Most bugs show on those, so they get the first turns.
pub const SMALL: usize = 64;
/// An input of no more cells than this is still quick to run, and to shrink.
pub const MODEST: usize = 400;

/// A numbered sequence starts with inputs of these sizes, since one large input costs more than
/// most bugs take to find.
const WARM_UP: RangeInclusive<u64> = 12..=35;

/// After that, one input in this many is the next of the sweep, if the problem has one.
const SWEEP_EVERY: u64 = 16;

#[derive(Clone)]
pub enum Size {
    /// The generator's own spread: mostly small, regularly the largest.
    Any,
    /// At most this many cells, and near that.
    Near(usize),
    /// The same as `Near`, with every choice at an extreme.
    Extreme(usize),
    /// Far below, somewhat below or just below this many cells.
    Below(usize),
    /// Cells in this range, each count as likely as the next.
    Between(RangeInclusive<usize>),
}

impl Size {
    pub fn aim(self, dice: &mut Dice) {
        let cells = match self.clone() {
            Self::Any => return,
            Self::Near(cells) | Self::Extreme(cells) => cells,
            Self::Below(cells) => match dice.pick(0..=2) {
                0 => dice.skewed(1..=cells),
                1 => dice.pick(cells.div_ceil(2)..=cells),
                _ => cells - dice.skewed(0..=cells / 2),
            },
            Self::Between(range) => dice.pick(range),
        };
        dice.aim_at(cells);
        if let Self::Extreme(_) = self {
            dice.go_to_extremes();
        }
    }

    /// # Panics
    /// If the problem's generator breaks the problem's rules.
    pub fn generate(self, inputs: &dyn Inputs, dice: &mut Dice) -> Input {
        self.aim(dice);
        let input = inputs.generate(dice);
        if let Err(rule) = inputs.validate(&input) {
            panic!("the problem's generator made an invalid grid, {input}: {rule}");
        }
        input
    }

    /// The input of this size that a seed and a number name.
    pub fn seeded(self, spec: &Spec, seed: u64, number: u64) -> Input {
        Dice::seeded(seed, number, |dice| self.generate(&*spec.inputs, dice))
    }

    /// Input number `item` of the sweep. Past its end, it starts again with other random details.
    pub fn swept(self, spec: &Spec, seed: u64, item: u64) -> Input {
        Dice::seeded(!seed, item, |dice| {
            self.aim(dice);
            dice.go_to_extremes();
            spec.inputs.sweep((item % spec.rules.sweep_length.max(1) as u64) as usize, dice)
        })
    }
}

/// Input number `index` of the sequence that `seed` names, for `gen`, `run` and campaigns.
pub fn numbered(spec: &Spec, seed: u64, index: u64) -> Input {
    numbered_within(spec, seed, index, usize::MAX)
}

/// The same, aimed at no more than `reach` cells.
pub(crate) fn numbered_within(spec: &Spec, seed: u64, index: u64, reach: usize) -> Input {
    if let Some(example) = usize::try_from(index).ok().and_then(|at| spec.rules.examples.get(at)) {
        return example.input.clone();
    }
    let cells = WARM_UP.start().saturating_add(index);
    if spec.rules.sweep_length > 0 && cells > *WARM_UP.end() && index.is_multiple_of(SWEEP_EVERY) {
        let item = (cells - WARM_UP.end() - 1) / SWEEP_EVERY;
        return Size::Near(spec.rules.largest_area.min(reach)).swept(spec, seed, item);
    }
    let size = match WARM_UP.contains(&cells) {
        true => Size::Near(reach.min(cells as usize)),
        false if reach < spec.rules.largest_area => Size::Below(reach),
        false => Size::Any,
    };
    size.seeded(spec, seed, index)
}

/// What the user's own generator is given for input `number` of a run. It fits any language's `int`.
/// Seeds in a row would not do, as some random number generators start alike on those.
pub fn generator_seed(seed: u64, number: u64) -> u32 {
    Dice::seeded(seed, number, |dice| dice.pick(1..=i32::MAX as usize) as u32)
}
