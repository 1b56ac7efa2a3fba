use super::Stones;
use super::mistakes::{Flaw, flawed};
use gridfuzz_core::Edge;

pub(super) const EDGES: &[Edge<Stones>] = &[
    Edge {
        name: "already-spread",
        about: "Every cell holds one stone, so nothing moves.",
        shown_by: |_, &moves| moves == 0,
    },
    Edge {
        name: "all-in-one-cell",
        about: "One cell holds all nine stones.",
        shown_by: |case, _| case.cells().contains(&9),
    },
    Edge {
        name: "five-or-more-empty",
        about: "Five or more cells are empty, and more than one pile fills them.",
        shown_by: |case, _| {
            let piles = case.cells().iter().filter(|&&stones| stones > 1).count();
            piles > 1 && case.cells().iter().filter(|&&stones| stones == 0).count() >= 5
        },
    },
    Edge {
        name: "nearest-is-wrong",
        about: "Filling each empty cell from the nearest spare stone takes too many moves.",
        shown_by: |case, &moves| flawed(case, Flaw::Greedy) != Some(moves),
    },
];
