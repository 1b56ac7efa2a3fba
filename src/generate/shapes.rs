//! Layouts of open cells and walls, for every problem. Luck makes no long routes and no nested
//! regions, so these do. The numbers in them are only shares of one variant or another.

use super::paths::{Terrain, UNREACHED, neighbours};
use crate::model::{Dice, Grid};

pub(crate) const WALL: i32 = 0;
pub(crate) const OPEN: i32 = 1;

/// Makes a layout of so many rows and columns.
pub(crate) type Shape = fn(usize, usize, &mut Dice) -> Grid;

/// Scattered walls are here three times, as they vary the most.
pub(crate) const ALL: [Shape; 13] = [
    open,
    scattered,
    scattered,
    scattered,
    walls,
    serpentine,
    tunnels,
    spiral,
    rings,
    blobs,
    rectangles,
    checkerboard,
    layers,
];

/// All sizes with up to `most_cells` cells, fewest cells first.
pub(crate) fn sizes(most_cells: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..=most_cells).flat_map(|area| {
        (1..=area).filter(move |rows| area % rows == 0).map(move |rows| (rows, area / rows))
    })
}

/// A few flaws give a maze short cuts and dead ends.
pub(crate) fn add_flaws(grid: &mut Grid, dice: &mut Dice) {
    for _ in 0..dice.skewed(1..=grid.area().div_ceil(8)) {
        let cell = dice.index(grid.area());
        grid.cells_mut()[cell] = if dice.chance(0.8) { OPEN } else { WALL };
    }
}

/// Opens a staircase from the last corner, as far as it takes to meet the way from the first.
pub(crate) fn join_corners(grid: &mut Grid) {
    let steps = Terrain::new(grid, |cell| cell == OPEN).distances(&[0]);
    let (mut row, mut col) = (grid.rows() - 1, grid.cols() - 1);
    while steps[row * grid.cols() + col] == UNREACHED {
        grid[(row, col)] = OPEN;
        if row >= col { row -= 1 } else { col -= 1 }
    }
}

pub(crate) fn open(rows: usize, cols: usize, _: &mut Dice) -> Grid {
    Grid::filled(rows, cols, OPEN)
}

pub(crate) fn scattered(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let density = dice.fraction() * dice.one_of(&[0.4, 0.4, 0.4, 0.9]);
    Grid::from_fn(rows, cols, |_, _| if dice.chance(density) { WALL } else { OPEN })
}

/// Straight walls across the whole grid, most with a door.
pub(crate) fn walls(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let mut grid = open(rows, cols, dice);
    for _ in 0..dice.skewed(1..=(rows + cols) / 2) {
        let (row, col) = (dice.index(rows), dice.index(cols));
        if dice.chance(0.5) {
            (0..cols).for_each(|col| grid[(row, col)] = WALL);
        } else {
            (0..rows).for_each(|row| grid[(row, col)] = WALL);
        }
        if dice.chance(0.85) {
            grid[(row, col)] = OPEN;
        }
    }
    grid
}

/// Parallel walls, with doors near alternate ends.
pub(crate) fn serpentine(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let tight = dice.extreme() || dice.chance(0.5);
    let (pitch, inset) =
        if tight { (2, 0) } else { (dice.skewed(2..=6), dice.skewed(0..=cols - 1)) };
    let mut grid = open(rows, cols, dice);
    for (wall, row) in (pitch - 1..rows).step_by(pitch).enumerate() {
        let door = dice.pick(0..=inset);
        let door = if wall % 2 == 0 { cols - 1 - door } else { door };
        (0..cols).filter(|&col| col != door).for_each(|col| grid[(row, col)] = WALL);
    }
    grid
}

/// A maze dug depth first from the origin.
pub(crate) fn tunnels(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let straightness = if dice.chance(0.3) { 1.0 } else { dice.fraction() };
    dig(rows, cols, straightness, dice)
}

/// A maze that never turns by choice.
pub(crate) fn spiral(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    dig(rows, cols, 1.0, dice)
}

fn dig(rows: usize, cols: usize, straightness: f64, dice: &mut Dice) -> Grid {
    let mut grid = Grid::filled(rows, cols, WALL).with(0, OPEN);
    let mut trail = vec![0];
    let mut ways = Vec::new();
    while let Some(&cell) = trail.last() {
        let dug = |cell: &usize| grid.cells()[*cell] == OPEN;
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
        grid.cells_mut()[next] = OPEN;
        trail.push(next);
    }
    grid
}

/// One wall, in the last corner.
pub(crate) fn corner(rows: usize, cols: usize, _: &mut Dice) -> Grid {
    Grid::filled(rows, cols, OPEN).with(rows * cols - 1, WALL)
}

pub(crate) fn checkerboard(rows: usize, cols: usize, _: &mut Dice) -> Grid {
    Grid::from_fn(rows, cols, |row, col| if (row + col) % 2 == 0 { OPEN } else { WALL })
}

/// Frames within frames, and past the last of them one region.
pub(crate) fn rings(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let (thickness, count) = (dice.one_of(&[1, 1, 2]), dice.one_of(&[1, 2, 3, usize::MAX]));
    Grid::from_fn(rows, cols, |row, col| {
        let inset = row.min(col).min(rows - 1 - row).min(cols - 1 - col);
        if (inset / thickness).min(count) % 2 == 0 { OPEN } else { WALL }
    })
}

/// A few islands of wall, each grown outwards from one cell.
pub(crate) fn blobs(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let mut grid = open(rows, cols, dice);
    let count = dice.skewed(1..=8);
    for _ in 0..count {
        let mut shore = vec![dice.index(grid.area())];
        for _ in 0..dice.pick(1..=grid.area().div_ceil(2 * count)) {
            if shore.is_empty() {
                break;
            }
            let cell = shore.swap_remove(dice.index(shore.len()));
            grid.cells_mut()[cell] = WALL;
            shore.extend(neighbours(&grid, cell).filter(|&next| grid.cells()[next] == OPEN));
        }
    }
    grid
}

/// Solid blocks of wall that do not touch.
pub(crate) fn rectangles(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    // Each line gets the number of its strip, or none if it is a street between two strips.
    let [row_strips, col_strips] = [rows, cols].map(|length| {
        let streets = 1.0 / dice.skewed(2..=length + 1) as f64;
        let mut strip = 0;
        let line = |_| {
            let is_street = dice.chance(streets);
            strip += usize::from(is_street);
            (!is_street).then_some(strip)
        };
        (0..length).map(line).collect::<Vec<_>>()
    });
    let density = dice.one_of(&[0.3, 0.7, 1.0]);
    let built =
        Grid::from_fn(rows + 1, cols + 1, |_, _| if dice.chance(density) { WALL } else { OPEN });
    Grid::from_fn(rows, cols, |row, col| {
        row_strips[row].zip(col_strips[col]).map_or(OPEN, |plot| built[plot])
    })
}

/// One or two layers of lone walls, noise, blocks or a lattice, with at least one wall.
pub(crate) fn layers(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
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
