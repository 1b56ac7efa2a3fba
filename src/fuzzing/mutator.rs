//! A mutator that edits grids rather than bytes, and often starts afresh.
//!
//! A search's coverage is complete almost at once, so libFuzzer's corpus says little about which
//! grids are worth trying, and new shapes find more than edits do.

use crate::harness::oracle::cost;
use crate::harness::shrink::without;
use crate::{Case, Dice, Grid, Problem};

/// The most cells that a small grid has.
const SMALL: usize = 64;

/// The costs from which a large grid counts as heavy, and as very heavy.
const CLASSES: [i64; 2] = [60_000, 1_000_000];

/// Small grids earn credit for each class of large ones, and a class waits while it is in debt. So
/// large grids cannot starve the small, nor the heaviest the rest.
pub(super) struct Mutator {
    credit: [i64; 3],
    /// For `cargo fuzz tmin`: only offer smaller grids.
    minimising: bool,
}

impl Mutator {
    /// Every class starts in debt, since most bugs show on small grids.
    pub fn new(minimising: bool) -> Self {
        Self { credit: [-15_000, -CLASSES[0], -2 * CLASSES[1]], minimising }
    }

    /// Charges for a grid, and says whether it is its turn.
    fn admits<P: Problem>(&mut self, case: &Case<P>) -> bool {
        let cost = cost(case).min(u32::MAX.into()) as i64;
        if case.area() <= SMALL || self.minimising {
            // Unused credit lapses, or it would come back as a long run of large grids.
            for (credit, earned) in self.credit.iter_mut().zip([cost, cost, cost / 3]) {
                *credit = (*credit + earned).min(CLASSES[0]);
            }
            return true;
        }
        let class = CLASSES.iter().filter(|&&from| cost >= from).count();
        let is_due = class == 0 || self.credit[class] >= 0;
        if is_due {
            self.credit[class] -= cost;
        } else {
            // Making it was not free.
            self.credit[0] -= 4 * case.area() as i64;
        }
        is_due
    }

    pub fn mutate<P: Problem>(
        &mut self,
        data: &mut [u8],
        size: usize,
        max_size: usize,
        seed: u32,
        mutate_bytes: fn(&mut [u8], usize, usize) -> usize,
    ) -> usize {
        let base = data[..size].to_vec();
        for attempt in 0..16 {
            let bytes = Dice::seeded(seed.into(), attempt, |dice| {
                let case = self.next::<P>(&base, dice, |bytes| {
                    data[..size].copy_from_slice(bytes);
                    let size = mutate_bytes(data, size.min(max_size), max_size);
                    Case::from_bytes(&data[..size])
                })?;
                self.admits(&case).then(|| case.to_bytes())
            });
            if let Some(bytes) = bytes.filter(|bytes| bytes.len() <= max_size) {
                data[..bytes.len()].copy_from_slice(&bytes);
                return bytes.len();
            }
        }
        // No spelled-out grid fits, but any bytes steer the generator.
        mutate_bytes(data, size.min(max_size), max_size)
    }

    fn next<P: Problem>(
        &self,
        base: &[u8],
        dice: &mut Dice,
        mutate_bytes: impl FnOnce(&[u8]) -> Case<P>,
    ) -> Option<Case<P>> {
        if self.minimising {
            let base = Case::<P>::from_bytes(base);
            let aim = dice.pick(1..=base.area());
            let mut smaller = P::simplify(&base);
            smaller.extend([
                P::generate(dice.aim_at(aim)),
                cropped(&base, dice),
                cropped(&base, dice),
            ]);
            return Case::mended(
                smaller.swap_remove(smaller.len() - 1 - dice.skewed(0..=smaller.len() - 1)),
            );
        }
        let may_be_large = self.credit[0] >= 0;
        if dice.chance(0.5) || !may_be_large && base.len() > 4 * SMALL {
            if !may_be_large {
                let aim = dice.skewed(1..=SMALL).max(dice.pick(1..=SMALL / 2));
                dice.aim_at(aim);
            } else if dice.chance(0.3) {
                // Large grids have few turns, so use some of them on extremes of any size.
                let aim = dice.skewed(2 * SMALL..=1 << 15).max(dice.pick(2 * SMALL..=1 << 10));
                dice.aim_at(aim).go_to_extremes();
            }
            return Some(Case::generate(dice));
        }
        // libFuzzer's own mutations bring in the constants that the solver compares with.
        if dice.chance(0.2) {
            return Some(mutate_bytes(base));
        }
        let mut grid = Case::<P>::from_bytes(base).grid().clone();
        for _ in 0..dice.skewed(1..=4) {
            grid = edited::<P>(grid, dice);
        }
        Case::mended(grid)
    }
}

fn edited<P: Problem>(mut grid: Grid, dice: &mut Dice) -> Grid {
    let (cell, other) = (dice.index(grid.area()), dice.index(grid.area()));
    let nearby = grid.cells()[cell].saturating_add(dice.value(-6..=6));
    let any = dice.value(0..=grid.area() as i32);
    let value = dice.one_of(&[P::BLANK, 0, grid.cells()[other], nearby, any, any]);
    match dice.pick(0..=11) {
        0 => return grid.transposed(),
        1 => return grid.mirrored(),
        2 => return cropped(&grid, dice),
        3 => return stretched(&grid, dice),
        4 | 5 => grid.cells_mut().swap(cell, other),
        6 | 7 => grid.cells_mut()[cell..]
            .iter_mut()
            .take(dice.skewed(2..=50))
            .for_each(|cell| *cell = value),
        _ => grid.cells_mut()[cell] = value,
    }
    grid
}

/// Without a row, a column or one of each.
fn cropped(grid: &Grid, dice: &mut Dice) -> Grid {
    let (row, col) = (dice.index(grid.rows()), dice.index(grid.cols()));
    let (rows, cols) = dice.one_of(&[(1, 0), (0, 1), (1, 1)]);
    without(grid, row..row + rows, col..col + cols).unwrap_or_else(|| grid.clone())
}

/// With a row, a column or one of each doubled.
fn stretched(grid: &Grid, dice: &mut Dice) -> Grid {
    let (at_row, at_col) = (dice.index(grid.rows()), dice.index(grid.cols()));
    let (rows, cols) = dice.one_of(&[(1, 0), (0, 1), (1, 1)]);
    Grid::from_fn(grid.rows() + rows, grid.cols() + cols, |row, col| {
        grid[(
            if row > at_row { row - rows } else { row },
            if col > at_col { col - cols } else { col },
        )]
    })
}
