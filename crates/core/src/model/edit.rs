//! The changes that the shrinker and the mutator ask a problem to make.

use std::ops::Range;

use super::grid::Grid;

/// The ways to turn or mirror a grid, the first of which leaves it as it is.
pub(crate) const TURNS: usize = 8;

/// A way of moving the whole grid that leaves the answer as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Symmetry {
    /// Can follow "the grid is".
    pub name: &'static str,
    /// As [`Edit::Turn`] takes it.
    pub turn: usize,
}

impl Symmetry {
    pub const TRANSPOSED: Self = Self { name: "transposed", turn: 1 };
    /// Left and right are exchanged.
    pub const MIRRORED: Self = Self { name: "mirrored", turn: 2 };
    /// By a quarter, clockwise.
    pub const TURNED: Self = Self { name: "turned", turn: 3 };

    /// Where a cell of a grid of this shape goes.
    pub fn moved(self, (row, col): (i64, i64), (rows, cols): (usize, usize)) -> (i64, i64) {
        let (row, col, width) =
            if self.turn & 1 == 0 { (row, col, cols) } else { (col, row, rows) };
        (row, if self.turn & 2 == 0 { col } else { width as i64 - 1 - col })
    }
}

/// A change to an input's grid. Cells are counted in reading order.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Takes these rows and these columns out.
    Crop {
        rows: Range<usize>,
        cols: Range<usize>,
    },
    /// Repeats a row and a column, so that these lines are new and equal to the one after them.
    Repeat {
        rows: Range<usize>,
        cols: Range<usize>,
    },
    /// Puts the grid inside a larger one.
    Place {
        within: Grid,
        top: usize,
        left: usize,
    },
    /// One of the `TURNS`, as three bits: transposed, then mirrored, then upside down.
    Turn(usize),
    Fill {
        cells: Range<usize>,
        value: i32,
    },
    Swap(usize, usize),
}

impl Edit {
    pub fn set(cell: usize, value: i32) -> Self {
        Self::Fill { cells: cell..cell + 1, value }
    }

    /// The changed grid, if any cells are left.
    pub fn apply(&self, grid: &Grid) -> Option<Grid> {
        match self {
            Self::Crop { rows, cols } => cropped(grid, rows, cols),
            Self::Repeat { rows, cols } => Some(repeated(grid, rows, cols)),
            Self::Place { within, top, left } => {
                let mut placed = within.clone();
                for (row, cells) in (*top..).zip(grid.each_row()) {
                    placed.cells_mut()[row * within.cols() + left..][..cells.len()]
                        .copy_from_slice(cells);
                }
                Some(placed)
            }
            Self::Turn(turn) => Some(turned(grid, *turn)),
            Self::Fill { cells, value } => {
                let mut filled = grid.clone();
                filled.cells_mut()[cells.clone()].fill(*value);
                Some(filled)
            }
            Self::Swap(one, other) => {
                let mut swapped = grid.clone();
                swapped.cells_mut().swap(*one, *other);
                Some(swapped)
            }
        }
    }
}

fn cropped(grid: &Grid, rows: &Range<usize>, cols: &Range<usize>) -> Option<Grid> {
    let source = |at: usize, gap: &Range<usize>| if at < gap.start { at } else { at + gap.len() };
    let (height, width) = (grid.rows() - rows.len(), grid.cols() - cols.len());
    if height == 0 || width == 0 {
        return None;
    }
    Some(Grid::from_fn(height, width, |row, col| grid[(source(row, rows), source(col, cols))]))
}

fn repeated(grid: &Grid, rows: &Range<usize>, cols: &Range<usize>) -> Grid {
    let source = |at: usize, new: &Range<usize>| at - (at.clamp(new.start, new.end) - new.start);
    let (height, width) = (grid.rows() + rows.len(), grid.cols() + cols.len());
    Grid::from_fn(height, width, |row, col| grid[(source(row, rows), source(col, cols))])
}

pub(crate) fn turned(grid: &Grid, turn: usize) -> Grid {
    let mut turned = if turn & 1 == 0 { grid.clone() } else { grid.transposed() };
    // Reversing all the cells both mirrors the grid and turns it upside down.
    if turn & 4 != 0 {
        turned.cells_mut().reverse();
    }
    if (turn & 2 != 0) == (turn & 4 != 0) { turned } else { turned.mirrored() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_edit_does_what_it_says() {
        let grid = Grid::try_from(vec![vec![1, 2, 3], vec![4, 5, 6]]).unwrap();
        for (edit, edited) in [
            (Edit::Crop { rows: 0..1, cols: 1..2 }, "[[4,6]]"),
            (Edit::Repeat { rows: 0..0, cols: 1..3 }, "[[1,2,2,2,3],[4,5,5,5,6]]"),
            (
                Edit::Place { within: Grid::filled(3, 4, 0), top: 1, left: 1 },
                "[[0,0,0,0],[0,1,2,3],[0,4,5,6]]",
            ),
            (Edit::Turn(1), "[[1,4],[2,5],[3,6]]"),
            (Edit::Turn(2), "[[3,2,1],[6,5,4]]"),
            (Edit::Turn(4), "[[4,5,6],[1,2,3]]"),
            (Edit::Turn(7), "[[6,3],[5,2],[4,1]]"),
            (Edit::Fill { cells: 2..4, value: 0 }, "[[1,2,0],[0,5,6]]"),
            (Edit::Swap(0, 5), "[[6,2,3],[4,5,1]]"),
        ] {
            assert_eq!(edit.apply(&grid).unwrap().to_string(), edited);
        }
        assert_eq!(Edit::Crop { rows: 0..2, cols: 0..0 }.apply(&grid), None);
    }
}
