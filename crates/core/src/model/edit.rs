//! The changes that the shrinker and the mutator ask a problem to make.

use std::ops::Range;

use super::table::Table;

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

/// A change to one table of an input. Cells are counted in reading order.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Takes these rows and these columns out.
    Crop {
        rows: Range<usize>,
        cols: Range<usize>,
    },
    /// Makes a table of these rows and these columns, each as often as it is listed.
    Select {
        rows: Vec<usize>,
        cols: Vec<usize>,
    },
    /// Covers a part of the table.
    Cover {
        patch: Table,
        top: usize,
        left: usize,
    },
    /// Puts the table inside a larger one.
    Place {
        within: Table,
        top: usize,
        left: usize,
    },
    /// One of the `TURNS`, as three bits: transposed, then mirrored, then upside down.
    Turn(usize),
    Fill {
        cells: Range<usize>,
        value: i64,
    },
    Swap(usize, usize),
}

impl Edit {
    pub fn set(cell: usize, value: i64) -> Self {
        Self::Fill { cells: cell..cell + 1, value }
    }

    pub fn apply(&self, table: &Table) -> Table {
        match self {
            Self::Crop { rows, cols } => {
                let source =
                    |at, gap: &Range<usize>| if at < gap.start { at } else { at + gap.len() };
                let cell = |row, col| table.get(source(row, rows), source(col, cols));
                Table::from_fn(table.rows - rows.len(), table.cols - cols.len(), cell)
            }
            Self::Select { rows, cols } => {
                Table::from_fn(rows.len(), cols.len(), |row, col| table.get(rows[row], cols[col]))
            }
            Self::Cover { patch, top, left } => covered(table, patch, *top, *left),
            Self::Place { within, top, left } => covered(within, table, *top, *left),
            Self::Turn(turn) => turned(table, *turn),
            Self::Fill { cells, value } => {
                let mut filled = table.clone();
                filled.cells[cells.clone()].fill(*value);
                filled
            }
            Self::Swap(one, other) => {
                let mut swapped = table.clone();
                swapped.cells.swap(*one, *other);
                swapped
            }
        }
    }
}

fn covered(table: &Table, patch: &Table, top: usize, left: usize) -> Table {
    let mut covered = table.clone();
    for row in 0..patch.rows {
        let start = (top + row) * table.cols + left;
        covered.cells[start..][..patch.cols].copy_from_slice(patch.row(row));
    }
    covered
}

fn turned(table: &Table, turn: usize) -> Table {
    let [transposed, mirrored, upside_down] = [1, 2, 4].map(|bit| turn & bit != 0);
    let (rows, cols) = if transposed { (table.cols, table.rows) } else { table.shape() };
    Table::from_fn(rows, cols, |row, col| {
        let row = if upside_down { rows - 1 - row } else { row };
        let col = if mirrored { cols - 1 - col } else { col };
        if transposed { table.get(col, row) } else { table.get(row, col) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Input;

    #[test]
    fn each_edit_does_what_it_says() {
        let table = Table { rows: 2, cols: 3, cells: vec![1, 2, 3, 4, 5, 6] };
        for (edit, edited) in [
            (Edit::Crop { rows: 0..1, cols: 1..2 }, "[[4,6]]"),
            (Edit::Select { rows: vec![1], cols: vec![0, 1, 0, 1, 2] }, "[[4,5,4,5,6]]"),
            (Edit::Cover { patch: Table::filled(2, 1, 0), top: 0, left: 1 }, "[[1,0,3],[4,0,6]]"),
            (
                Edit::Place { within: Table::filled(3, 4, 0), top: 1, left: 1 },
                "[[0,0,0,0],[0,1,2,3],[0,4,5,6]]",
            ),
            (Edit::Crop { rows: 0..0, cols: 0..3 }, "[[],[]]"),
            (Edit::Turn(1), "[[1,4],[2,5],[3,6]]"),
            (Edit::Turn(2), "[[3,2,1],[6,5,4]]"),
            (Edit::Turn(4), "[[4,5,6],[1,2,3]]"),
            (Edit::Turn(7), "[[6,3],[5,2],[4,1]]"),
            (Edit::Fill { cells: 2..4, value: 0 }, "[[1,2,0],[0,5,6]]"),
            (Edit::Swap(0, 5), "[[6,2,3],[4,5,1]]"),
        ] {
            assert_eq!(Input::of_table(edit.apply(&table)).to_string(), edited);
        }
    }
}
