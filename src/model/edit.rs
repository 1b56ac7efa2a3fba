//! The changes that the shrinker and the mutator ask a problem to make.

use std::ops::Range;

use super::grid::Grid;

/// A change to an input's grid. Cells are counted in reading order.
#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// Takes these rows and these columns out.
    Crop {
        rows: Range<usize>,
        cols: Range<usize>,
    },
    /// Repeats a row, a column or one of each.
    Double {
        row: Option<usize>,
        col: Option<usize>,
    },
    Transpose,
    /// Exchanges left and right.
    Mirror,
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
            Self::Double { row, col } => Some(doubled(grid, *row, *col)),
            Self::Transpose => Some(grid.transposed()),
            Self::Mirror => Some(grid.mirrored()),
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

fn doubled(grid: &Grid, twin_row: Option<usize>, twin_col: Option<usize>) -> Grid {
    let source = |at: usize, twin: Option<usize>| match twin {
        Some(twin) if at > twin => at - 1,
        _ => at,
    };
    let height = grid.rows() + usize::from(twin_row.is_some());
    let width = grid.cols() + usize::from(twin_col.is_some());
    Grid::from_fn(height, width, |row, col| grid[(source(row, twin_row), source(col, twin_col))])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_edit_does_what_it_says() {
        let grid = Grid::try_from(vec![vec![1, 2, 3], vec![4, 5, 6]]).unwrap();
        for (edit, edited) in [
            (Edit::Crop { rows: 0..1, cols: 1..2 }, "[[4,6]]"),
            (Edit::Double { row: None, col: Some(1) }, "[[1,2,2,3],[4,5,5,6]]"),
            (Edit::Transpose, "[[1,4],[2,5],[3,6]]"),
            (Edit::Mirror, "[[3,2,1],[6,5,4]]"),
            (Edit::Fill { cells: 2..4, value: 0 }, "[[1,2,0],[0,5,6]]"),
            (Edit::Swap(0, 5), "[[6,2,3],[4,5,1]]"),
        ] {
            assert_eq!(edit.apply(&grid).unwrap().to_string(), edited);
        }
        assert_eq!(Edit::Crop { rows: 0..2, cols: 0..0 }.apply(&grid), None);
    }
}
