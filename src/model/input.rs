//! All that a solver is given.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::grid::Grid;

/// Copying, validating and writing out a cell takes about as long as this many visits to it.
const HANDLING_PER_CELL: u64 = 8;
/// The same for an input, however small.
const HANDLING_PER_INPUT: u64 = 50;

/// The arguments of one call. It is cheap to clone, and prints as a line of JSON.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Input {
    grid: Arc<Grid>,
}

/// What shrinking lowers. The fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Complexity {
    pub cells: usize,
    /// Cells that are not blank.
    pub filled: usize,
    /// Their absolute values, added up.
    magnitude: u64,
    /// Of two grids that tie otherwise, the one with fewer rows reads better.
    rows: usize,
}

impl Input {
    pub fn new(grid: Grid) -> Self {
        Self { grid: Arc::new(grid) }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn into_grid(self) -> Grid {
        Arc::unwrap_or_clone(self.grid)
    }

    pub fn area(&self) -> usize {
        self.grid.area()
    }

    /// The part of [`Rules::cost`](super::Rules::cost) that is not solving.
    pub fn handling_cost(&self) -> u64 {
        HANDLING_PER_CELL * self.area() as u64 + HANDLING_PER_INPUT
    }

    pub fn complexity(&self, blank: i32) -> Complexity {
        let (mut filled, mut magnitude) = (0, 0);
        for cell in self.grid.cells().iter().filter(|&&cell| cell != blank) {
            filled += 1;
            magnitude += u64::from(cell.unsigned_abs());
        }
        Complexity { cells: self.area(), filled, magnitude, rows: self.grid.rows() }
    }

    /// For file names, and for knowing an input again without keeping it.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.grid, f)
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
