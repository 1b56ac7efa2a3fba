use super::Matrix;
use gridfuzz_core::{Edge, Grid};

pub(super) const EDGES: &[Edge<Matrix>] = &[
    Edge {
        name: "no-ones",
        about: "Every cell is a zero.",
        shown_by: |_, answer| farthest(answer) == 0,
    },
    Edge {
        name: "single-zero-in-corner",
        about: "The only zero is in a corner of a grid of at least 3×3.",
        shown_by: |case, answer| {
            let across = (case.rows() + case.cols() - 2) as i32;
            case.rows().min(case.cols()) >= 3 && farthest(answer) == across
        },
    },
    Edge {
        name: "nearest-zero-off-axes",
        about: "A cell's nearest zero is in neither its row nor its column.",
        shown_by: |_, answer| has_zero_off_axes(answer),
    },
    Edge {
        name: "longest-row",
        about: "The grid is 1×10000, with a distance over 9,000.",
        shown_by: |case, answer| case.cols() == 10_000 && farthest(answer) > 9_000,
    },
    Edge {
        name: "longest-column",
        about: "The grid is 10000×1, with a distance over 9,000.",
        shown_by: |case, answer| case.rows() == 10_000 && farthest(answer) > 9_000,
    },
    Edge {
        name: "full-size",
        about: "The grid is 100×100, with a distance over 150.",
        shown_by: |case, answer| (case.rows(), case.cols()) == (100, 100) && farthest(answer) > 150,
    },
];

/// Whether some cell has no zero at its own distance straight up, down, left or right of it.
fn has_zero_off_axes(distances: &Grid) -> bool {
    let is_zero = |(row, col): (usize, usize)| {
        row < distances.rows() && col < distances.cols() && distances[(row, col)] == 0
    };
    for (row, cells) in distances.each_row().enumerate() {
        for (col, &steps) in cells.iter().enumerate() {
            let steps = steps as usize;
            let (up, left) = (row.wrapping_sub(steps), col.wrapping_sub(steps));
            let on_axes = [(up, col), (row + steps, col), (row, left), (row, col + steps)];
            if !on_axes.into_iter().any(is_zero) {
                return true;
            }
        }
    }
    false
}

fn farthest(distances: &Grid) -> i32 {
    distances.cells().iter().copied().fold(0, i32::max)
}

#[cfg(test)]
mod tests {
    use gridfuzz_core::{Case, Problem};

    use super::super::mistakes::{Flaw, flawed};
    use super::*;

    #[test]
    fn a_zero_is_off_the_axes_just_where_looking_along_them_fails() {
        for case in Matrix::tiny().flat_map(Case::new) {
            let answer = Matrix::reference(&case);
            let is_missed = flawed(&case, Flaw::StraightLines).as_ref() != Some(&answer);
            assert_eq!(has_zero_off_axes(&answer), is_missed, "{case}");
        }
    }
}
