use super::Matrix;
use super::mistakes::{Flaw, flawed};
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
        shown_by: |case, answer| flawed(case, Flaw::StraightLines).as_ref() != Some(answer),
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

fn farthest(distances: &Grid) -> i32 {
    distances.cells().iter().copied().fold(0, i32::max)
}
