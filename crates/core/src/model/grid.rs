//! The flat grid that the solvers of a `Problem` take.

use std::fmt::{self, Write};
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize, Serializer};

use crate::text::counted;
use crate::text::drawing::Drawing;

/// A rectangle of integers with at least one cell, stored row by row and indexed by
/// `(row, column)`. It prints in LeetCode's notation.
///
/// ```
/// # use gridfuzz_core as gridfuzz;
/// use gridfuzz::Grid;
///
/// let grid = Grid::try_from(vec![vec![1, 2], vec![0, 4]])?;
/// assert_eq!(grid[(1, 1)], 4);
/// assert_eq!(grid.to_string(), "[[1,2],[0,4]]");
/// # Ok::<(), gridfuzz::InvalidGrid>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Vec<Vec<i32>>")]
pub struct Grid {
    rows: usize,
    cols: usize,
    cells: Vec<i32>,
}

/// Why some numbers are not a grid, or why a grid breaks a problem's rules.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidGrid(pub(crate) String);

impl Grid {
    /// A grid whose cells are `cell(row, column)`, asked for in reading order.
    ///
    /// # Panics
    /// If `rows` or `cols` is 0.
    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(usize, usize) -> i32) -> Self {
        let mut cells = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            cells.extend((0..cols).map(|col| cell(row, col)));
        }
        Self::from_cells(rows, cols, cells)
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// All cells in reading order.
    #[inline]
    pub fn cells(&self) -> &[i32] {
        &self.cells
    }

    /// All cells in reading order, to change them.
    pub fn cells_mut(&mut self) -> &mut [i32] {
        &mut self.cells
    }

    /// The grid as nested vectors, the way LeetCode passes it.
    pub fn to_rows(&self) -> Vec<Vec<i32>> {
        self.each_row().map(<[i32]>::to_vec).collect()
    }

    /// Rows and columns exchanged.
    #[must_use]
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |row, col| self[(col, row)])
    }

    /// Left and right exchanged.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let mut mirror = self.clone();
        for row in mirror.cells.chunks_exact_mut(self.cols) {
            row.reverse();
        }
        mirror
    }

    /// A grid of the same size, with each cell changed in reading order.
    #[must_use]
    pub fn map(&self, change: impl FnMut(i32) -> i32) -> Self {
        let cells = self.cells.iter().copied().map(change).collect();
        Self::from_cells(self.rows, self.cols, cells)
    }

    /// The grid as contest programs read it: `m n`, then the rows.
    #[doc(hidden)]
    pub fn plain(&self) -> String {
        let mut text = format!("{} {}\n", self.rows, self.cols);
        for row in self.each_row() {
            for (col, cell) in row.iter().enumerate() {
                let _ = write!(text, "{cell}{}", if col + 1 < row.len() { ' ' } else { '\n' });
            }
        }
        text
    }
}

/// These are public only for the other crates of the workspace.
#[doc(hidden)]
impl Grid {
    #[inline]
    pub fn from_cells(rows: usize, cols: usize, cells: Vec<i32>) -> Self {
        assert!(rows > 0 && cols > 0, "a grid has at least one cell");
        assert_eq!(cells.len(), rows * cols);
        Self { rows, cols, cells }
    }

    pub fn filled(rows: usize, cols: usize, value: i32) -> Self {
        Self::from_cells(rows, cols, vec![value; rows * cols])
    }

    #[inline]
    pub fn each_row(&self) -> std::slice::ChunksExact<'_, i32> {
        self.cells.chunks_exact(self.cols)
    }

    #[inline]
    pub fn area(&self) -> usize {
        self.cells.len()
    }

    /// The row and column of an index into [`Self::cells`].
    pub fn position(&self, index: usize) -> (usize, usize) {
        (index / self.cols, index % self.cols)
    }

    /// How messages name the cell at an index: `(row,column)`.
    pub fn place(&self, index: usize) -> String {
        let (row, col) = self.position(index);
        format!("({row},{col})")
    }

    /// A copy with the cell at one index replaced.
    pub fn with(&self, index: usize, value: i32) -> Self {
        let mut copy = self.clone();
        copy.cells[index] = value;
        copy
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        drawing.table(self.rows, self.cols, |row, col| self[(row, col)]);
    }
}

impl Index<(usize, usize)> for Grid {
    type Output = i32;

    #[inline]
    fn index(&self, (row, col): (usize, usize)) -> &i32 {
        assert!(col < self.cols, "column {col} is outside the grid");
        &self.cells[row * self.cols + col]
    }
}

impl IndexMut<(usize, usize)> for Grid {
    #[inline]
    fn index_mut(&mut self, (row, col): (usize, usize)) -> &mut i32 {
        assert!(col < self.cols, "column {col} is outside the grid");
        &mut self.cells[row * self.cols + col]
    }
}

impl TryFrom<Vec<Vec<i32>>> for Grid {
    type Error = InvalidGrid;

    fn try_from(rows: Vec<Vec<i32>>) -> Result<Self, InvalidGrid> {
        let cols = rows.first().map_or(0, Vec::len);
        if let Some(odd) = rows.iter().position(|row| row.len() != cols) {
            let cells = counted(rows[odd].len(), "cell");
            return Err(InvalidGrid(format!("row {odd} has {cells} where row 0 has {cols}")));
        }
        if cols == 0 {
            return Err(InvalidGrid("the grid has no cells".into()));
        }
        Ok(Self::from_cells(rows.len(), cols, rows.concat()))
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.each_row())
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
