//! Laying out a forest's obstacles, before any tree is planted.

use super::{GROUND, OBSTACLE};
use crate::problems::paths::neighbours;
use crate::{Dice, Grid};

pub(super) fn terrain(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let shapes: &[fn(usize, usize, &mut Dice) -> Grid] = if dice.extreme() {
        &[open, serpentine, serpentine, tunnels]
    } else {
        &[open, scattered, scattered, scattered, walls, serpentine, tunnels]
    };
    let shape = dice.one_of(shapes);
    let mut grid = if dice.chance(0.5) {
        shape(rows, cols, dice)
    } else {
        shape(cols, rows, dice).transposed()
    };
    // A few flaws give a maze short cuts and dead ends.
    if !dice.extreme() && dice.chance(0.3) {
        for _ in 0..dice.skewed(1..=grid.area().div_ceil(8)) {
            let cell = dice.index(grid.area());
            grid.cells_mut()[cell] = if dice.chance(0.8) { GROUND } else { OBSTACLE };
        }
    }
    grid.cells_mut()[0] = if dice.chance(0.04) { OBSTACLE } else { GROUND };
    grid
}

fn open(rows: usize, cols: usize, _: &mut Dice) -> Grid {
    Grid::filled(rows, cols, GROUND)
}

fn scattered(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let density = dice.fraction() * dice.one_of(&[0.4, 0.4, 0.4, 0.9]);
    Grid::from_fn(rows, cols, |_, _| if dice.chance(density) { OBSTACLE } else { GROUND })
}

/// Straight walls across the whole grid, most with a door.
fn walls(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let mut grid = open(rows, cols, dice);
    for _ in 0..dice.skewed(1..=(rows + cols) / 2) {
        let (row, col) = (dice.index(rows), dice.index(cols));
        if dice.chance(0.5) {
            (0..cols).for_each(|col| grid[(row, col)] = OBSTACLE);
        } else {
            (0..rows).for_each(|row| grid[(row, col)] = OBSTACLE);
        }
        if dice.chance(0.85) {
            grid[(row, col)] = GROUND;
        }
    }
    grid
}

/// Parallel walls, with doors near alternate ends.
fn serpentine(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let tight = dice.extreme() || dice.chance(0.5);
    let (pitch, inset) =
        if tight { (2, 0) } else { (dice.skewed(2..=6), dice.skewed(0..=cols - 1)) };
    let mut grid = open(rows, cols, dice);
    for (wall, row) in (pitch - 1..rows).step_by(pitch).enumerate() {
        let door = dice.pick(0..=inset);
        let door = if wall % 2 == 0 { cols - 1 - door } else { door };
        (0..cols).filter(|&col| col != door).for_each(|col| grid[(row, col)] = OBSTACLE);
    }
    grid
}

/// A maze dug depth first from the origin. One that never turns by choice is a spiral.
fn tunnels(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let straightness = if dice.chance(0.3) { 1.0 } else { dice.fraction() };
    let mut grid = Grid::filled(rows, cols, OBSTACLE).with(0, GROUND);
    let mut trail = vec![0];
    let mut ways = Vec::new();
    while let Some(&cell) = trail.last() {
        let dug = |cell: &usize| grid.cells()[*cell] == GROUND;
        ways.clear();
        ways.extend(
            neighbours(&grid, cell)
                .filter(|next| !dug(next) && neighbours(&grid, *next).filter(dug).count() == 1),
        );
        if ways.is_empty() {
            trail.pop();
            continue;
        }
        let behind = trail[trail.len().saturating_sub(2)];
        let ahead = ways.iter().copied().find(|next| next + behind == 2 * cell);
        let next =
            ahead.filter(|_| dice.chance(straightness)).unwrap_or_else(|| dice.one_of(&ways));
        grid.cells_mut()[next] = GROUND;
        trail.push(next);
    }
    grid
}
