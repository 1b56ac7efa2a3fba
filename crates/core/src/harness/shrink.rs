//! Finding a simpler valid input on which something still holds.
//!
//! Simpler is one total order: fewer cells, then fewer that are not blank, then smaller values.
//! Shrinking is deterministic. It ends when no step helps, or else when its budget is spent.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

use anyhow::Result;

use super::clock::Clock;
use crate::generate::schedule::{SMALL, Size};
use crate::model::{Complexity, Dice, Edit, Input, Slot, Spec, TURNS, Table};

/// Looking at a candidate costs a visit to each cell, and this much more.
const LOOKING: u64 = 10;
/// Generating one costs this much for each cell.
const GENERATING_PER_CELL: u64 = 4;
/// How many fresh inputs in a row may be of no help: in the first look, and in the search for a
/// better shape.
const FEW_MISSES: u64 = 300;
const MANY_MISSES: u64 = 30_000;
/// A fresh input is cropped at once only if the budget would pay for this many tries of its cost.
/// Cropping a costlier one would use up what finds a better shape.
const TRIES_TO_CROP: u64 = 1_000;
/// Values up to this are tried outright, before a value is lowered by halves.
const SMALL_VALUE: i64 = 3;

#[derive(Clone, Copy)]
pub struct Budget {
    /// In the unit of [`Spec::cost`].
    pub cost: u64,
    /// Added to the cost of each test.
    pub overhead: u64,
    /// Only for other processes, which take a time that cost cannot foretell.
    pub time: Option<Duration>,
    /// When all that is spent, edits go on for up to this long, until none helps.
    pub overtime: Duration,
}

impl Budget {
    /// A few seconds at most, in a release build.
    pub const FULL: Self =
        Self { cost: 150_000_000, overhead: 0, time: None, overtime: Duration::ZERO };
    /// A couple of seconds at most, in a fuzz target or an unoptimised build.
    pub const BRIEF: Self = Self { cost: 4_000_000, ..Self::FULL };
    pub const NONE: Self = Self { cost: 0, ..Self::FULL };
}

pub struct Shrunk<T> {
    pub smallest: T,
    /// Whether no step helps any more.
    pub is_finished: bool,
}

type ShrinkPass = fn(&mut Shrinker) -> Result<()>;

/// Each pass, and the percentage of the budget that may be gone by its end. What one leaves goes
/// to the next.
const PASSES: [(ShrinkPass, u32); 7] = [
    (|shrinker| shrinker.drop_tests(), 100),
    // A small input that fails too spares all the work of cropping a large one.
    (|shrinker| shrinker.try_fresh(SMALL, FEW_MISSES), 5),
    // Fewer cells make every later test cheaper.
    (|shrinker| shrinker.in_each_table(Shrinker::crop), 15),
    (|shrinker| shrinker.in_each_table(Shrinker::polish), 30),
    // Edits end in a local minimum, which a list of all the tiny inputs has no trouble with.
    (|shrinker| shrinker.try_tiny(), 40),
    // A bug that needs a long route dies under cropping, but lives in a smaller grid of a more
    // winding shape.
    (|shrinker| shrinker.try_fresh(usize::MAX, MANY_MISSES), 75),
    (|shrinker| shrinker.in_each_table(Shrinker::polish), 100),
];

/// The simplest input found from `start` for which `holds` does. It is asked once at most about
/// any input, and the last that it accepts is the result.
pub fn shrink(
    spec: &Spec,
    start: Input,
    budget: Budget,
    clock: &Clock,
    holds: &mut dyn FnMut(&Input) -> Result<bool>,
) -> Result<Shrunk<Input>> {
    if spec.is_closed() {
        return Ok(Shrunk { smallest: start, is_finished: false });
    }
    let mut shrinker = Shrinker {
        spec,
        complexity: start.complexity(spec.rules.blank),
        slot: start.main(),
        best: start,
        holds,
        tried: HashSet::new(),
        budget,
        stopwatch: clock.stopwatch(),
        spent: 0,
        percent: 0,
    };
    for (pass, percent) in PASSES {
        shrinker.percent = percent;
        pass(&mut shrinker)?;
    }
    if !shrinker.has_budget() && !budget.overtime.is_zero() {
        shrinker.budget = Budget { cost: u64::MAX, time: Some(budget.overtime), ..budget };
        shrinker.stopwatch = clock.stopwatch();
        shrinker.in_each_table(Shrinker::crop)?;
        shrinker.in_each_table(Shrinker::polish)?;
    }
    Ok(Shrunk { is_finished: shrinker.has_budget(), smallest: shrinker.best })
}

/// The powers of two, from the first that covers `length` down to 1.
fn halves(length: usize) -> impl Iterator<Item = usize> {
    (0..=length.next_power_of_two().ilog2()).rev().map(|power| 1 << power)
}

struct Shrinker<'a> {
    spec: &'a Spec,
    best: Input,
    /// The table that edits go to.
    slot: Slot,
    complexity: Complexity,
    holds: &'a mut dyn FnMut(&Input) -> Result<bool>,
    tried: HashSet<u64>,
    budget: Budget,
    stopwatch: Clock,
    spent: u64,
    /// How much of the budget the present pass may bring the spending to.
    percent: u32,
}

impl Shrinker<'_> {
    fn has_budget(&self) -> bool {
        let in_time = |time: Duration| self.stopwatch.now() < time / 100 * self.percent;
        self.spent < self.budget.cost / 100 * u64::from(self.percent)
            && self.budget.time.is_none_or(in_time)
    }

    /// Takes `input` as the best so far if it is simpler, valid, and the property holds for it.
    fn offer(&mut self, input: Input) -> Result<bool> {
        if !self.has_budget() {
            return Ok(false);
        }
        self.spent += input.cells() as u64 + LOOKING;
        let complexity = input.complexity(self.spec.rules.blank);
        let is_simpler = (complexity, input.tests()) < (self.complexity, self.best.tests());
        if !is_simpler
            || !self.tried.insert(input.fingerprint())
            || self.spec.inputs.validate(&input).is_err()
        {
            return Ok(false);
        }
        let cost = self.spec.cost(&input).saturating_add(self.budget.overhead);
        self.spent = self.spent.saturating_add(cost);
        let holds = (self.holds)(&input)?;
        if holds {
            (self.best, self.complexity) = (input, complexity);
        }
        Ok(holds)
    }

    fn edited(&self, edit: Edit) -> Option<Input> {
        self.spec.inputs.edit(&self.best, self.slot, &edit)
    }

    fn offer_edit(&mut self, edit: Edit) -> Result<bool> {
        self.edited(edit).map_or(Ok(false), |edited| self.offer(edited))
    }

    fn until_stuck(&mut self, round: ShrinkPass) -> Result<()> {
        let mut before = None;
        while before.as_ref() != Some(&self.best) && self.has_budget() {
            before = Some(self.best.clone());
            round(self)?;
        }
        Ok(())
    }

    /// Offers what `change` makes of ever shorter stretches of `0..length`.
    fn stretches(
        &mut self,
        length: fn(&Self) -> usize,
        change: impl Fn(&Self, Range<usize>) -> Option<Input>,
    ) -> Result<()> {
        halves(length(self)).try_for_each(|width| self.stretches_of(width, length, &change))
    }

    fn stretches_of(
        &mut self,
        width: usize,
        length: fn(&Self) -> usize,
        change: impl Fn(&Self, Range<usize>) -> Option<Input>,
    ) -> Result<()> {
        let mut end = length(self);
        while end > 0 && self.has_budget() {
            let start = end.saturating_sub(width);
            if let Some(changed) = change(self, start..end) {
                self.offer(changed)?;
            }
            end = start.min(length(self));
        }
        Ok(())
    }

    fn drop_tests(&mut self) -> Result<()> {
        self.stretches(
            |it| it.best.tests().len(),
            |it, gap| {
                let fewer = [&it.best.tests()[..gap.start], &it.best.tests()[gap.end..]].concat();
                (!fewer.is_empty()).then(|| it.best.with_tests(fewer))
            },
        )
    }

    /// Each test gets its turn, and in that each argument, from the main one on.
    fn in_each_table(&mut self, pass: fn(&mut Self) -> Result<()>) -> Result<()> {
        let (main, arguments) = (self.best.main().argument, self.best.tables().len());
        loop {
            let (before, tables) = (self.complexity, self.best.tests().len() * arguments);
            for number in 0..tables {
                self.slot =
                    Slot { test: number / arguments, argument: (main + number) % arguments };
                if self.has_budget() {
                    pass(self)?;
                }
            }
            self.drop_tests()?;
            // A simpler table may let an earlier one become simpler too.
            if tables == 1 || self.complexity == before {
                return Ok(());
            }
        }
    }

    fn crop(&mut self) -> Result<()> {
        // A single number may be a size, so lowering it does what cropping does to a table.
        if self.best.signature().parameters[self.slot.argument].depth == 0 {
            return self.lower(0);
        }
        self.until_stuck(|this| {
            // The sides take turns. Cropping one to the end would leave a long strip, where a small square fails too.
            for width in halves(this.table().rows.max(this.table().cols)) {
                this.stretches_of(
                    width,
                    |it| it.table().rows,
                    |it, rows| it.edited(Edit::Crop { rows, cols: 0..0 }),
                )?;
                this.stretches_of(
                    width,
                    |it| it.table().cols,
                    |it, cols| it.edited(Edit::Crop { rows: 0..0, cols }),
                )?;
            }
            // For problems whose grids must stay square.
            this.stretches(
                |it| it.table().rows.min(it.table().cols),
                |it, both| it.edited(Edit::Crop { rows: both.clone(), cols: both }),
            )?;
            let is_main = this.slot.argument == this.best.main().argument;
            while is_main && this.has_budget() && this.take_first_simplification()? {}
            Ok(())
        })
    }

    fn take_first_simplification(&mut self) -> Result<bool> {
        for input in self.spec.inputs.simplify(&self.best, self.slot.test) {
            if self.offer(input)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Clears cells, crops what that has freed, and lowers the values that are left.
    fn polish(&mut self) -> Result<()> {
        self.until_stuck(|this| {
            // Only the main argument has a blank. Any other is cleared to its own smallest value.
            let smallest = this.table().cells.iter().copied().min_by_key(|it| it.unsigned_abs());
            let is_main = this.slot.argument == this.best.main().argument;
            let value = smallest.filter(|_| !is_main).unwrap_or(this.spec.rules.blank);
            this.stretches(
                |it| it.table().cells.len(),
                |it, cells| {
                    let has_content =
                        it.table().cells[cells.clone()].iter().any(|&cell| cell != value);
                    has_content.then(|| it.edited(Edit::Fill { cells, value }))?
                },
            )?;
            this.crop()?;
            for turn in 1..TURNS {
                this.offer_edit(Edit::Turn(turn))?;
            }
            for cell in 0..this.table().cells.len() {
                if (!is_main || this.value(cell) != value) && this.has_budget() {
                    this.lower(cell)?;
                }
            }
            Ok(())
        })
    }

    fn table(&self) -> &Table {
        self.best.table(self.slot)
    }

    fn value(&self, cell: usize) -> i64 {
        self.table().cells[cell]
    }

    fn lower(&mut self, cell: usize) -> Result<()> {
        let sign = self.value(cell).signum();
        for small in 0..=SMALL_VALUE {
            if self.offer_edit(Edit::set(cell, sign * small))? {
                break;
            }
        }
        let mut step = self.value(cell) / 2;
        while step != 0 {
            if !self.offer_edit(Edit::set(cell, self.value(cell) - step))? {
                step /= 2;
            }
        }
        Ok(())
    }

    fn try_tiny(&mut self) -> Result<()> {
        for input in self.spec.inputs.tiny() {
            if input.size() > self.best.size() || !self.has_budget() {
                break;
            }
            self.offer(input)?;
        }
        Ok(())
    }

    /// Generates smaller inputs, until `most_misses` of them in a row have not helped.
    fn try_fresh(&mut self, most_cells: usize, most_misses: u64) -> Result<()> {
        let (mut attempt, mut last_gain) = (0, 0);
        while attempt - last_gain <= most_misses && self.has_budget() {
            let input = Dice::seeded(0, attempt, |dice| {
                Size::Below(self.best.size().min(most_cells)).aim(dice);
                self.spec.inputs.generate(dice)
            });
            self.spent += GENERATING_PER_CELL * input.cells() as u64;
            if self.offer(input)? {
                last_gain = attempt;
                if self.spec.cost(&self.best) < self.budget.cost / TRIES_TO_CROP {
                    self.in_each_table(Self::crop)?;
                }
            }
            attempt += 1;
        }
        Ok(())
    }
}
