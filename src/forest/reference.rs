//! Each leg by relaxation to a fixed point: no queue, and no order to get wrong.

use gridfuzz_core::Grid;

const NO_ROUTE: i32 = 1_000_000;

pub(super) fn total_steps(forest: &Grid) -> i32 {
    let cells = (0..forest.rows()).flat_map(|row| (0..forest.cols()).map(move |col| (row, col)));
    let open: Vec<(usize, usize)> = cells.filter(|&cell| forest[cell] > 0).collect();
    let mut trees: Vec<(usize, usize)> =
        open.iter().copied().filter(|&cell| forest[cell] > 1).collect();
    trees.sort_by_cached_key(|&tree| forest[tree]);

    let (mut here, mut total) = ((0, 0), 0);
    for tree in trees {
        let mut steps = Grid::filled(forest.rows(), forest.cols(), NO_ROUTE);
        steps[here] = 0;
        let mut changed = true;
        while changed {
            changed = false;
            for &(row, col) in &open {
                let (up, left) = (row.saturating_sub(1), col.saturating_sub(1));
                let (down, right) =
                    ((row + 1).min(forest.rows() - 1), (col + 1).min(forest.cols() - 1));
                for neighbour in [(up, col), (down, col), (row, left), (row, right)] {
                    if steps[neighbour] + 1 < steps[(row, col)] {
                        steps[(row, col)] = steps[neighbour] + 1;
                        changed = true;
                    }
                }
            }
        }
        if steps[tree] == NO_ROUTE {
            return -1;
        }
        total += steps[tree];
        here = tree;
    }
    total
}
