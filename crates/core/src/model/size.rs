//! How large a test is, counted in cells. A search goes from small sizes to large ones.
//!
//! A test of single numbers alone is taken to speak of a square grid, with its largest number for a side.
//! As that may be 10^18, sizes grow more slowly beyond a side of 100, and end at about a million.

use super::signature::Signature;
use super::table::Table;
use crate::text::counted;

const LONGEST_PLAIN_SIDE: f64 = 100.0;
const PLAIN_CELLS: f64 = LONGEST_PLAIN_SIDE * LONGEST_PLAIN_SIDE;
/// Beyond that, a side that is 2 to this power times as long has twice the size.
const STRETCH: f64 = 8.0;

impl Signature {
    /// An empty table counts as one cell.
    pub fn size_of(&self, test: &[Table]) -> usize {
        match self.is_sized_by_numbers() {
            true => size_of_number(self.magnitudes(test).max().unwrap_or(0)),
            false => test[self.main].cells.len().max(1),
        }
    }

    /// For words that follow "up to". Any input but a grid counts as one row.
    pub fn size_in_words(&self, (rows, cols): (usize, usize)) -> String {
        match number_of_size(cols) as f64 + 1.0 {
            _ if self.has_grid() => format!("{rows}×{cols}"),
            _ if self.is_free_text() => counted(cols, "character"),
            _ if !self.is_sized_by_numbers() => counted(cols, "item"),
            side @ ..=LONGEST_PLAIN_SIDE => format!("numbers of about {side}"),
            side => format!("numbers of about 10^{:.0}", side.log10()),
        }
    }

    /// The same for a size that has no shape.
    pub fn cells_in_words(&self, cells: usize) -> String {
        if self.has_grid() { counted(cells, "cell") } else { self.size_in_words((1, cells)) }
    }

    /// What a report calls an input.
    pub fn noun(&self) -> &'static str {
        if self.has_grid() { "grid" } else { "input" }
    }

    /// How far each single number is from its least.
    pub fn magnitudes(&self, test: &[Table]) -> impl Iterator<Item = u64> {
        let singles = self.parameters.iter().zip(test).filter(|(it, _)| it.depth == 0);
        singles.map(|(parameter, table)| table.cells[0].abs_diff(parameter.least))
    }
}

pub(crate) fn size_of_number(magnitude: u64) -> usize {
    let side = magnitude as f64 + 1.0;
    (side * side).min(PLAIN_CELLS * (side / LONGEST_PLAIN_SIDE).max(1.0).powf(1.0 / STRETCH))
        as usize
}

/// The largest magnitude of that size.
pub(crate) fn number_of_size(cells: usize) -> u64 {
    let stretched = LONGEST_PLAIN_SIDE * (cells as f64 / PLAIN_CELLS).powf(STRETCH);
    (cells as f64).sqrt().min(LONGEST_PLAIN_SIDE).max(stretched).max(1.0) as u64 - 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_made_for_a_size_is_of_about_that_size() {
        for (magnitude, cells) in [(0, 1), (2, 9), (99, 10_000), (25_599, 20_000)] {
            assert_eq!((size_of_number(magnitude), number_of_size(cells)), (cells, magnitude));
        }
        assert!((999_999..=1_000_000).contains(&size_of_number(10u64.pow(18))));
    }
}
