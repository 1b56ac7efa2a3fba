//! Finding a simpler valid grid on which something still holds.
//!
//! Simpler is one total order: fewer cells, then fewer that are not blank, then smaller values.
//! Shrinking is deterministic, and stops when its budget of work is spent.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::time::{Duration, Instant};

use super::oracle::cost;
use crate::{Case, Dice, Grid, Problem};

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// In units of [`cost`].
    pub work: u64,
    /// Added to the cost of each test.
    pub overhead: u64,
    /// Only for other processes, which take a time that work cannot foretell.
    pub time: Option<Duration>,
}

impl Budget {
    /// A few seconds at most, in a release build.
    pub const FULL: Self = Self { work: 150_000_000, overhead: 0, time: None };
    /// A couple of seconds at most, in a fuzz target or an unoptimised build.
    pub const BRIEF: Self = Self { work: 4_000_000, ..Self::FULL };
}

/// The simplest grid found from `start` for which `holds` does.
pub(crate) fn shrink<P: Problem>(
    start: Case<P>,
    budget: Budget,
    holds: impl FnMut(&Case<P>) -> bool,
) -> Case<P> {
    let (size, tried, started) = (size::<P>(&start), HashSet::new(), Instant::now());
    let mut shrinker =
        Shrinker { best: start, size, holds, tried, budget, started, spent: 0, percent: 0 };
    // A small grid that fails too spares all the work of cropping a large one.
    shrinker.stage(5, |this| this.try_fresh(64, 300));
    shrinker.stage(15, Shrinker::crop);
    shrinker.stage(30, Shrinker::polish);
    shrinker.stage(40, Shrinker::try_tiny);
    shrinker.stage(75, |this| this.try_fresh(usize::MAX, 30_000));
    shrinker.stage(100, Shrinker::polish);
    shrinker.best
}

pub(crate) type Size = (usize, usize, u64, usize);

/// The order of simplicity. Of two grids that tie otherwise, the one with fewer rows reads better.
pub(crate) fn size<P: Problem>(grid: &Grid) -> Size {
    let filled = grid.cells().iter().filter(|&&cell| cell != P::BLANK);
    let (count, sum) =
        filled.fold((0, 0), |(count, sum), cell| (count + 1, sum + u64::from(cell.unsigned_abs())));
    (grid.area(), count, sum, grid.rows())
}

pub(crate) fn fingerprint(grid: &Grid) -> u64 {
    let mut hasher = DefaultHasher::new();
    grid.hash(&mut hasher);
    hasher.finish()
}

struct Shrinker<P, F> {
    best: Case<P>,
    size: Size,
    holds: F,
    tried: HashSet<u64>,
    budget: Budget,
    started: Instant,
    spent: u64,
    percent: u32,
}

impl<P: Problem, F: FnMut(&Case<P>) -> bool> Shrinker<P, F> {
    /// A stage may bring the spending up to `percent` of the budget, so what one leaves goes to
    /// the next.
    fn stage(&mut self, percent: u32, stage: impl FnOnce(&mut Self)) {
        self.percent = percent;
        stage(self);
    }

    fn has_budget(&self) -> bool {
        self.spent < self.budget.work / 100 * u64::from(self.percent)
            && self
                .budget
                .time
                .is_none_or(|time| self.started.elapsed() < time / 100 * self.percent)
    }

    /// Takes `grid` as the best so far if it is simpler, valid, and the property holds for it.
    fn offer(&mut self, grid: Grid) -> bool {
        if !self.has_budget() {
            return false;
        }
        self.spent += grid.area() as u64 + 10;
        let size = size::<P>(&grid);
        if (size, grid.cells()) >= (self.size, self.best.cells())
            || !self.tried.insert(fingerprint(&grid))
        {
            return false;
        }
        let Ok(case) = Case::new(grid) else { return false };
        self.spent = self.spent.saturating_add(cost(&case) + self.budget.overhead);
        let holds = (self.holds)(&case);
        if holds {
            (self.best, self.size) = (case, size);
        }
        holds
    }

    fn until_stuck(&mut self, mut round: impl FnMut(&mut Self)) {
        let mut before = None;
        while before.as_ref() != Some(&self.best) && self.has_budget() {
            before = Some(self.best.clone());
            round(self);
        }
    }

    /// Offers `change` for ever shorter stretches of `0..length`.
    fn stretches(
        &mut self,
        length: fn(&Grid) -> usize,
        change: impl Fn(&Grid, Range<usize>) -> Option<Grid>,
    ) {
        let mut width = length(&self.best).next_power_of_two();
        while width > 0 {
            let mut end = length(&self.best);
            while end > 0 && self.has_budget() {
                let start = end.saturating_sub(width);
                if let Some(grid) = change(&self.best, start..end) {
                    self.offer(grid);
                }
                end = start.min(length(&self.best));
            }
            width /= 2;
        }
    }

    fn crop(&mut self) {
        self.until_stuck(|this| {
            this.stretches(Grid::rows, |grid, rows| without(grid, rows, 0..0));
            this.stretches(Grid::cols, |grid, cols| without(grid, 0..0, cols));
            // For problems whose grids must stay square.
            this.stretches(
                |grid| grid.rows().min(grid.cols()),
                |grid, both| without(grid, both.clone(), both),
            );
            while this.has_budget()
                && P::simplify(&this.best).into_iter().any(|grid| this.offer(grid))
            {}
        });
    }

    fn polish(&mut self) {
        self.until_stuck(|this| {
            this.stretches(Grid::area, |grid, run| {
                grid.cells()[run.clone()].iter().any(|&cell| cell != P::BLANK).then(|| {
                    let mut cleared = grid.clone();
                    cleared.cells_mut()[run].fill(P::BLANK);
                    cleared
                })
            });
            this.crop();
            this.offer(this.best.transposed());
            this.offer(this.best.mirrored());
            this.lower_values();
        });
    }

    fn lower_values(&mut self) {
        for cell in 0..self.best.area() {
            if self.best.cells()[cell] == P::BLANK || !self.has_budget() {
                continue;
            }
            let sign = self.best.cells()[cell].signum();
            (0..=3).any(|small| self.offer(self.best.with(cell, sign * small)));
            let mut step = self.best.cells()[cell] / 2;
            while step != 0 {
                if !self.offer(self.best.with(cell, self.best.cells()[cell] - step)) {
                    step /= 2;
                }
            }
        }
    }

    fn try_tiny(&mut self) {
        for grid in P::tiny() {
            if grid.area() > self.best.area() || !self.has_budget() {
                break;
            }
            self.offer(grid);
        }
    }

    /// A bug that needs a long route dies under cropping, but lives in a smaller grid of a more
    /// winding shape. This ends when `patience` grids in a row have not helped.
    fn try_fresh(&mut self, most_cells: usize, patience: u64) {
        let mut last_gain = 0;
        for attempt in 0.. {
            if attempt - last_gain > patience || !self.has_budget() {
                break;
            }
            let cells = self.best.area().min(most_cells);
            let grid = Dice::seeded(0, attempt, |dice| {
                let aim = match dice.pick(0..=2) {
                    0 => dice.skewed(1..=cells),
                    1 => dice.pick(cells.div_ceil(2)..=cells),
                    _ => cells - dice.skewed(0..=cells / 2),
                };
                P::generate(dice.aim_at(aim))
            });
            self.spent += 4 * grid.area() as u64;
            if self.offer(grid) {
                last_gain = attempt;
                // Cropping a costly grid would use up the budget that finds a better shape.
                if cost(&self.best) < self.budget.work / 1_000 {
                    self.crop();
                }
            }
        }
    }
}

/// The grid with some rows and columns taken out, if any are left.
pub(crate) fn without(grid: &Grid, rows: Range<usize>, cols: Range<usize>) -> Option<Grid> {
    let skip = |at: usize, gap: &Range<usize>| if at < gap.start { at } else { at + gap.len() };
    let size = (grid.rows() - rows.len(), grid.cols() - cols.len());
    (size.0 > 0 && size.1 > 0).then(|| {
        Grid::from_fn(size.0, size.1, |row, col| grid[(skip(row, &rows), skip(col, &cols))])
    })
}
