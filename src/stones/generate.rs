//! Making grids of nine stones.

use gridfuzz_core::{Dice, Grid};

pub(super) fn piles(dice: &mut Dice) -> Grid {
    let mut cells: Vec<usize> = (0..9).collect();
    dice.shuffle(&mut cells);
    let piles = dice.pick(1..=9);
    let mut grid = Grid::filled(3, 3, 0);
    for stone in 0..9 {
        let pile = if stone < piles { stone } else { dice.index(piles) };
        grid.cells_mut()[cells[pile]] += 1;
    }
    grid
}

/// Stars and bars: 17 bits hold nine stones and the eight walls between the cells.
pub(super) fn every_grid() -> impl Iterator<Item = Grid> {
    (0u32..1 << 17).filter(|bits| bits.count_ones() == 9).map(|bits| {
        let mut grid = Grid::filled(3, 3, 0);
        let mut cell = 0;
        for bit in 0..17 {
            if bits >> bit & 1 == 1 {
                grid.cells_mut()[cell] += 1;
            } else {
                cell += 1;
            }
        }
        grid
    })
}

pub(super) fn make_nine(grid: &mut Grid) {
    let mut left = 9;
    for stones in grid.cells_mut() {
        *stones = (*stones).clamp(0, left);
        left -= *stones;
    }
    grid.cells_mut()[0] += left;
}

pub(super) fn one_stone_moved(grid: &Grid) -> Vec<Grid> {
    let stones = grid.cells();
    let pairs = (0..9).flat_map(|from| (0..9).map(move |to| (from, to)));
    pairs
        .filter(|&(from, to)| from != to && stones[from] > 0)
        .map(|(from, to)| grid.with(from, stones[from] - 1).with(to, stones[to] + 1))
        .collect()
}
