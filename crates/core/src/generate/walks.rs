//! Walks: changing an input step by step, and keeping each step only if something still holds.
//!
//! Holding the answer fills a grid until nearly any further step would change it, which is where a
//! wrong solution changes its own too soon. Holding validity reaches the sizes at which `is_valid`
//! accepts next to nothing that is made afresh.

use super::edits::{Editor, edited_once, grown};
use super::schedule::{SMALL, Size};
use crate::model::{Dice, Edit, Input, Slot, Spec};

/// A walk has this many steps for each cell. By then, few are still kept.
const STEPS_PER_CELL: usize = 2;
/// It ends after a step for each so many cells if none has changed the answer, as none is likely to.
const CELLS_PER_IDLE_STEP: usize = 3;
/// With fewer cells than this, random inputs come to every arrangement anyway.
const FEWEST_CELLS: usize = 16;
/// The share of cells that get the walk's own value, and not any.
const WITH_BRUSH: f64 = 0.9;
/// A plain grid has another value in at most one of this many cells, so that there is room to paint.
const CELLS_PER_SPECK: usize = 16;

/// A walk that holds the answer.
pub(super) struct Walk {
    at: Input,
    /// A hash of the answer, once the start has been answered.
    held: Option<u64>,
    /// The table that it paints, and mostly with what.
    slot: Slot,
    brush: i64,
    steps: usize,
    /// Whether any step has changed the answer.
    has_met_an_edge: bool,
}

impl Walk {
    /// None if the main table has fewer than two cells.
    pub fn from(spec: &Spec, start: Input, dice: &mut Dice) -> Option<Self> {
        let (slot, cells) = (start.main(), &start.main_table().cells);
        let editor = Editor::new(spec, &start, slot).filter(|_| cells.len() > 1)?;
        // Painting with what most cells have would change little.
        let holders = |value| cells.iter().filter(|&&cell| cell == value).count();
        let brushes = [(); 3].map(|()| editor.paint(0, dice));
        let brush =
            brushes.into_iter().find(|&it| 2 * holders(it) < cells.len()).unwrap_or(brushes[0]);
        Some(Self { at: start, held: None, slot, brush, steps: 0, has_met_an_edge: false })
    }

    /// One that starts on a grid of one value, with a few others or none.
    pub fn from_plain(spec: &Spec, reach: usize, dice: &mut Dice) -> Option<Self> {
        let most = SMALL.min(reach);
        // A strip has too few arrangements, so this takes the squarest of three.
        let sized = [(); 3]
            .map(|()| Size::Between(FEWEST_CELLS.min(most)..=most).generate(&*spec.inputs, dice));
        let any = sized.iter().max_by_key(|it| it.main_table().rows.min(it.main_table().cols))?;
        let (slot, cells) = (any.main(), any.main_table().cells.len());
        let editor = Editor::new(spec, any, slot)?;
        let mut plain =
            editor.apply(Edit::Fill { cells: 0..cells, value: editor.paint(0, dice) })?;
        for _ in 0..dice.skewed(0..=cells / CELLS_PER_SPECK) {
            let cell = dice.index(cells);
            plain = spec.inputs.edit(&plain, slot, &Edit::set(cell, editor.paint(cell, dice)))?;
        }
        Self::from(spec, spec.inputs.mended(plain)?, dice)
    }

    /// The next input to try: the start, and then one or two cells painted.
    pub fn step(&self, spec: &Spec, dice: &mut Dice) -> Option<Input> {
        let (mut input, mut last_cell) = (self.at.clone(), None);
        for _ in 0..if self.held.is_some() { dice.pick(1..=2) } else { 0 } {
            let editor = Editor::new(spec, &input, self.slot)?;
            let cell = editor.next_cell(&mut last_cell, dice);
            let value = if dice.chance(WITH_BRUSH) { self.brush } else { editor.paint(cell, dice) };
            input = editor.apply(Edit::set(cell, value))?;
        }
        spec.inputs.mended(input)
    }

    /// The walk after a step to `input`, unless it has ended. There is no hash if there was no answer.
    pub fn after(mut self, input: &Input, answer: Option<u64>) -> Option<Self> {
        self.held = self.held.or(answer);
        if answer == self.held {
            self.at = input.clone();
        } else {
            self.has_met_an_edge = true;
        }
        self.after_miss()
    }

    /// The same after a step that led to no input.
    pub fn after_miss(mut self) -> Option<Self> {
        let cells = self.at.table(self.slot).cells.len();
        let most =
            if self.has_met_an_edge { cells * STEPS_PER_CELL } else { cells / CELLS_PER_IDLE_STEP };
        self.steps += 1;
        (self.held.is_some() && self.steps <= most).then_some(self)
    }
}

/// A band keeps this many of its latest valid inputs to walk on from.
const KEPT: usize = 8;
/// The share of steps that grow an input of a lower band, and do not edit one of the same.
const GROWING: f64 = 0.2;

/// Walks that hold validity: the latest valid inputs of each band of sizes.
#[derive(Default)]
pub(super) struct ValidInputs(Vec<Vec<Input>>);

impl ValidInputs {
    pub fn add(&mut self, band: usize, input: &Input) {
        self.0.resize_with(self.0.len().max(band + 1), Vec::new);
        if self.0[band].len() == KEPT {
            self.0[band].remove(0);
        }
        self.0[band].push(input.clone());
    }

    /// Whether there is one in this band or below.
    pub fn has_any(&self, band: usize) -> bool {
        self.0.iter().take(band + 1).any(|inputs| !inputs.is_empty())
    }

    /// An input near a valid one, and of about this size.
    pub fn step(&self, spec: &Spec, band: usize, size: Size, dice: &mut Dice) -> Option<Input> {
        let mut bands = self.0.iter().enumerate().take(band + 1).filter(|(_, it)| !it.is_empty());
        let (mut nearest, mut inputs) = bands.next_back()?;
        if nearest == band && dice.chance(GROWING) {
            (nearest, inputs) = bands.next_back().unwrap_or((nearest, inputs));
        }
        let base = &inputs[dice.index(inputs.len())];
        match nearest == band {
            true => edited_once(spec, base, dice),
            false => grown(spec, base, size.generate(&*spec.inputs, dice).main_table(), dice),
        }
    }
}
