//! Making matrices: the walls of a shape are the zeros.

use super::MOST_CELLS;
use gridfuzz_core::shapes::{layers, sizes};
use gridfuzz_core::{Dice, Grid};

pub(super) fn matrix(dice: &mut Dice) -> Grid {
    let (rows, cols) = dice.size_within(MOST_CELLS, MOST_CELLS, MOST_CELLS);
    layers(rows, cols, dice)
}

pub(super) fn up_to_twelve_cells() -> impl Iterator<Item = Grid> {
    sizes(12).flat_map(|(rows, cols)| {
        (1..1 << (rows * cols)).map(move |zeros| {
            Grid::from_fn(rows, cols, |row, col| !zeros >> (row * cols + col) & 1)
        })
    })
}
