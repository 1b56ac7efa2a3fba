//! Layouts of open cells and walls, for a problem's generator to paint. Luck makes no long routes
//! and no nested regions, so these do.
//!
//! Each takes a number of rows and of columns, and panics if either is 0.
//!
//! ```
//! # use gridfuzz_core as gridfuzz;
//! use gridfuzz::{Dice, Grid, shapes};
//!
//! /// A maze of 0 for clear and 1 for blocked.
//! fn generate(dice: &mut Dice) -> Grid {
//!     let (rows, cols) = dice.size(50, 50);
//!     let shape = dice.one_of(shapes::ALL);
//!     shape(rows, cols, dice).map(|cell| i32::from(cell == shapes::WALL))
//! }
//! ```

// The numbers in a shape are only shares of one variant or another.

mod layers;
mod mazes;

pub use self::layers::layers;
pub use self::mazes::{barbell, corridor, rooms, serpentine, spiral, tangle, tunnels, zigzag};
use super::paths::{Terrain, UNREACHED, neighbours};
use crate::model::{Dice, Grid};

/// The value of a closed cell.
pub const WALL: i32 = 0;
/// The value of any other.
pub const OPEN: i32 = 1;

/// Makes a layout of so many rows and columns.
pub type Shape = fn(usize, usize, &mut Dice) -> Grid;

/// The shapes to draw from at random. Scattered walls are here three times, as they vary the most.
pub const ALL: &[Shape] = &[
    open,
    scattered,
    scattered,
    scattered,
    walls,
    serpentine,
    zigzag,
    barbell,
    tangle,
    tunnels,
    spiral,
    rings,
    blobs,
    rectangles,
    checkerboard,
    layers,
    specks,
    rooms,
];

/// All sizes with up to `most_cells` cells, fewest cells first.
#[doc(hidden)]
pub fn sizes(most_cells: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..=most_cells).flat_map(|area| {
        (1..=area).filter(move |rows| area % rows == 0).map(move |rows| (rows, area / rows))
    })
}

/// A few flaws give a maze short cuts and dead ends.
pub fn add_flaws(grid: &mut Grid, dice: &mut Dice) {
    for _ in 0..dice.skewed(1..=grid.area().div_ceil(8)) {
        let cell = dice.index(grid.area());
        grid.cells_mut()[cell] = if dice.chance(0.8) { OPEN } else { WALL };
    }
}

/// Opens a staircase from the last corner, as far as it takes to meet the way from the first.
pub fn join_corners(grid: &mut Grid) {
    let steps = Terrain::new(grid, |cell| cell == OPEN).distances(&[0]);
    let (mut row, mut col) = (grid.rows() - 1, grid.cols() - 1);
    while steps[row * grid.cols() + col] == UNREACHED {
        grid[(row, col)] = OPEN;
        if row >= col { row -= 1 } else { col -= 1 }
    }
}

/// No walls at all.
pub fn open(rows: usize, cols: usize, _: &mut Dice) -> Grid {
    Grid::filled(rows, cols, OPEN)
}

/// Walls at random, more often few than many.
pub fn scattered(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let density = dice.fraction() * dice.one_of(&[0.4, 0.4, 0.4, 0.9]);
    Grid::from_fn(rows, cols, |_, _| if dice.chance(density) { WALL } else { OPEN })
}

/// Straight walls across the whole grid, most with a door.
pub fn walls(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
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

/// One wall, in the last corner.
pub fn corner(rows: usize, cols: usize, _: &mut Dice) -> Grid {
    Grid::filled(rows, cols, OPEN).with(rows * cols - 1, WALL)
}

/// A few walls, each at a corner or a step or two from one. Most ways start and end there.
pub fn specks(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let mut grid = open(rows, cols, dice);
    for _ in 0..dice.pick(2..=6) {
        let cell = [rows, cols].map(|length| {
            let inset = dice.one_of(&[0, 0, 0, 1, 1, 2]).min(length - 1);
            if dice.chance(0.5) { inset } else { length - 1 - inset }
        });
        grid[cell.into()] = WALL;
    }
    grid
}

/// Every other cell is a wall, and the origin is not.
pub fn checkerboard(rows: usize, cols: usize, _: &mut Dice) -> Grid {
    Grid::from_fn(rows, cols, |row, col| if (row + col) % 2 == 0 { OPEN } else { WALL })
}

/// Frames within frames, and past the last of them one region.
pub fn rings(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let (thickness, count) = (dice.one_of(&[1, 1, 2]), dice.one_of(&[1, 2, 3, usize::MAX]));
    Grid::from_fn(rows, cols, |row, col| {
        let inset = row.min(col).min(rows - 1 - row).min(cols - 1 - col);
        if (inset / thickness).min(count) % 2 == 0 { OPEN } else { WALL }
    })
}

/// A few islands of wall, each grown outwards from one cell.
pub fn blobs(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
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
pub fn rectangles(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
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
