//! Sparse and regular patterns, laid over each other.

use super::{OPEN, WALL};
use crate::model::{Dice, Grid};

/// One or two layers of lone walls, noise, blocks or a lattice, with at least one wall.
pub fn layers(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let mut grid = Grid::filled(rows, cols, OPEN);
    for _ in 0..dice.one_of(&[1, 1, 1, 2]) {
        match dice.pick(0..=9) {
            0..=3 => lone_walls(&mut grid, dice),
            4..=6 => noise(&mut grid, dice),
            7..=8 => blocks(&mut grid, dice),
            _ => lattice(&mut grid, dice),
        }
    }
    if !grid.cells().contains(&WALL) {
        lone_walls(&mut grid, dice);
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

fn lone_walls(grid: &mut Grid, dice: &mut Dice) {
    for _ in 0..dice.skewed(1..=5) {
        let cell = (coordinate(grid.rows(), dice), coordinate(grid.cols(), dice));
        grid[cell] = WALL;
    }
}

fn noise(grid: &mut Grid, dice: &mut Dice) {
    let few = dice.skewed(0..=grid.area()) as f64 / grid.area() as f64;
    let any = dice.fraction();
    let walls = dice.one_of(&[few, 1.0 - few, any]);
    *grid = grid.map(|cell| if dice.chance(walls) { WALL } else { cell });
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
