//! Making matrices: noise of any density, lone zeros, blocks and lattices.

use super::MOST_CELLS;
use crate::problems::shapes;
use crate::{Dice, Grid};

pub(super) fn matrix(dice: &mut Dice) -> Grid {
    let (rows, cols) = dice.size_within(MOST_CELLS, MOST_CELLS, MOST_CELLS);
    let mut grid = Grid::filled(rows, cols, 1);
    for _ in 0..dice.one_of(&[1, 1, 1, 2]) {
        match dice.pick(0..=9) {
            0..=3 => lone_zeros(&mut grid, dice),
            4..=6 => noise(&mut grid, dice),
            7..=8 => blocks(&mut grid, dice),
            _ => lattice(&mut grid, dice),
        }
    }
    if !grid.cells().contains(&0) {
        lone_zeros(&mut grid, dice);
    }
    grid
}

/// Often at or near an end, where distances get longest.
fn coordinate(length: usize, dice: &mut Dice) -> usize {
    let inset = match dice.pick(0..=3) {
        0 | 1 => 0,
        2 => dice.skewed(0..=length - 1),
        _ => dice.index(length),
    };
    if dice.chance(0.5) { inset } else { length - 1 - inset }
}

fn lone_zeros(grid: &mut Grid, dice: &mut Dice) {
    for _ in 0..dice.skewed(1..=5) {
        let cell = (coordinate(grid.rows(), dice), coordinate(grid.cols(), dice));
        grid[cell] = 0;
    }
}

fn noise(grid: &mut Grid, dice: &mut Dice) {
    let few = dice.skewed(0..=grid.area()) as f64 / grid.area() as f64;
    let any = dice.fraction();
    let zeros = dice.one_of(&[few, 1.0 - few, any]);
    *grid = grid.map(|cell| if dice.chance(zeros) { 0 } else { cell });
}

fn blocks(grid: &mut Grid, dice: &mut Dice) {
    for block in 0..dice.pick(1..=4) {
        let [rows, cols] = [grid.rows(), grid.cols()].map(|length| {
            let ends = [coordinate(length, dice), coordinate(length, dice)];
            ends[0].min(ends[1])..=ends[0].max(ends[1])
        });
        for row in rows {
            cols.clone().for_each(|col| grid[(row, col)] = block as i32 % 2);
        }
    }
}

/// Stripes, diagonals and chequers.
fn lattice(grid: &mut Grid, dice: &mut Dice) {
    let period = dice.skewed(2..=grid.rows() + grid.cols());
    let (down, across, phase) = (dice.skewed(0..=period), dice.pick(0..=2), dice.index(period));
    *grid = Grid::from_fn(grid.rows(), grid.cols(), |row, col| {
        grid[(row, col)] & i32::from((row * down + col * across) % period != phase)
    });
}

pub(super) fn up_to_twelve_cells() -> impl Iterator<Item = Grid> {
    shapes(12).flat_map(|(rows, cols)| {
        (1..1 << (rows * cols)).map(move |zeros| {
            Grid::from_fn(rows, cols, |row, col| !zeros >> (row * cols + col) & 1)
        })
    })
}
