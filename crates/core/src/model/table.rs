//! The one form in which every argument is held.

use super::grid::Grid;

/// Fills the row of a word that is shorter than the longest. It is no character.
pub(crate) const NO_LETTER: i64 = 0;

/// The value of any argument. A list is one row, a single value one cell, and a character its code.
/// It may have no cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Table {
    pub rows: usize,
    pub cols: usize,
    pub cells: Vec<i64>,
}

impl Table {
    pub fn filled(rows: usize, cols: usize, value: i64) -> Self {
        Self { rows, cols, cells: vec![value; rows * cols] }
    }

    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(usize, usize) -> i64) -> Self {
        let mut cells = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            cells.extend((0..cols).map(|col| cell(row, col)));
        }
        Self { rows, cols, cells }
    }

    /// Each cell holds its own number in reading order. An edit of this shows where each cell goes.
    pub fn numbered((rows, cols): (usize, usize)) -> Self {
        Self { rows, cols, cells: (0..(rows * cols) as i64).collect() }
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// None if it is empty, or has a cell beyond 32 bits.
    pub(super) fn narrowed(&self) -> Option<Grid> {
        let fits = self.cells.iter().all(|&cell| i32::try_from(cell).is_ok());
        let cells = || self.cells.iter().map(|&cell| cell as i32).collect();
        (fits && !self.cells.is_empty()).then(|| Grid::from_cells(self.rows, self.cols, cells()))
    }

    /// A row for each word, as wide as the longest.
    pub fn of_words(words: &[Vec<i64>]) -> Self {
        let cols = words.iter().map(Vec::len).max().unwrap_or(0);
        Self::from_fn(words.len(), cols, |row, col| *words[row].get(col).unwrap_or(&NO_LETTER))
    }

    /// The letters of each row, wherever it has gaps.
    pub fn words(&self) -> Vec<Vec<i64>> {
        let word = |row| self.row(row).iter().copied().filter(|&it| it != NO_LETTER).collect();
        (0..self.rows).map(word).collect()
    }

    pub fn retain_rows(&mut self, stays: impl Fn(usize) -> bool) {
        let rows: Vec<&[i64]> =
            (0..self.rows).filter(|&row| stays(row)).map(|row| self.row(row)).collect();
        (self.rows, self.cells) = (rows.len(), rows.concat());
    }

    pub fn get(&self, row: usize, col: usize) -> i64 {
        self.cells[row * self.cols + col]
    }

    pub fn row(&self, row: usize) -> &[i64] {
        &self.cells[row * self.cols..][..self.cols]
    }
}

impl From<&Grid> for Table {
    fn from(grid: &Grid) -> Self {
        let cells = grid.cells().iter().map(|&cell| cell.into()).collect();
        Self { rows: grid.rows(), cols: grid.cols(), cells }
    }
}
