//! A second reference, for forests that relaxing would take minutes over.
//!
//! The cells within `k + 1` steps are those within `k`, and their open neighbours. With a row as a
//! word of bits, that is a few operations for each row and no branch, so it stays cheap in an
//! instrumented build.

use super::{MOST_SIDE, OBSTACLE, trees};
use gridfuzz_core::Grid;

/// A set of cells. Rows count from 1, between two empty ones.
type Cells = [u64; MOST_SIDE + 2];

pub(super) fn total_steps(forest: &Grid) -> i32 {
    let bit = |cell: usize| (cell / forest.cols() + 1, 1 << (cell % forest.cols()));
    let mut open: Cells = [0; MOST_SIDE + 2];
    for cell in (0..forest.area()).filter(|&cell| forest.cells()[cell] != OBSTACLE) {
        let (row, bit) = bit(cell);
        open[row] |= bit;
    }

    let (mut here, mut total) = (0, 0);
    for tree in trees(forest) {
        let (mut reached, mut next) = (&mut [0; MOST_SIDE + 2], &mut [0; MOST_SIDE + 2]);
        let ((start_row, start_bit), (tree_row, tree_bit)) = (bit(here), bit(tree));
        reached[start_row] = start_bit;
        let mut steps = 0;
        while reached[tree_row] & tree_bit == 0 {
            // No shortest route has more steps than there are cells.
            if steps == forest.area() {
                return -1;
            }
            spread(reached, &open, next);
            (reached, next, steps) = (next, reached, steps + 1);
        }
        (here, total) = (tree, total + steps);
    }
    total as i32
}

fn spread(from: &Cells, open: &Cells, to: &mut Cells) {
    for row in 1..MOST_SIDE + 1 {
        let near = from[row] | from[row] << 1 | from[row] >> 1 | from[row - 1] | from[row + 1];
        to[row] = near & open[row];
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Forest, reference};
    use gridfuzz_core::Problem;

    #[test]
    fn the_two_references_agree() {
        for forest in Forest::tiny() {
            assert_eq!(super::total_steps(&forest), reference::total_steps(&forest), "{forest}");
        }
    }
}
