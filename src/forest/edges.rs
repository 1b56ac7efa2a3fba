use super::mistakes::{Flaw, flawed};
use super::{Forest, GROUND, OBSTACLE, TALLEST, legs, trees};
use gridfuzz_core::generate::paths::manhattan;
use gridfuzz_core::{Edge, Grid};

pub(super) const EDGES: &[Edge<Forest>] = &[
    Edge {
        name: "tree-at-origin",
        about: "The shortest tree stands at the origin, so the first leg has no steps, and more follow.",
        shown_by: |case, &steps| {
            steps > 0 && case.cells()[0] > GROUND && !shorter_than_origin(case)
        },
    },
    Edge {
        name: "taller-tree-at-origin",
        about: "A tree at the origin is not the shortest, so the walk has to come back to it.",
        shown_by: |case, &steps| steps > 0 && shorter_than_origin(case),
    },
    Edge {
        name: "blocked-origin",
        about: "The origin is an obstacle, and stepping off it reaches every tree.",
        shown_by: |case, &steps| steps > 0 && case.cells()[0] == OBSTACLE,
    },
    Edge {
        name: "walled-off-tree",
        about: "Obstacles cut a tree off from an open origin.",
        shown_by: |case, &steps| steps < 0 && case.cells()[0] != OBSTACLE,
    },
    Edge {
        name: "through-taller-tree",
        about: "Every shortest route passes through a tree that is still standing.",
        shown_by: |case, &steps| steps > 0 && flawed(case, Flaw::TreesBlock) != Some(steps),
    },
    Edge {
        name: "detour",
        about: "Obstacles make a leg longer than its Manhattan distance.",
        shown_by: |case, &steps| {
            steps > legs(case).into_iter().map(|(from, to)| manhattan(case, from, to)).sum()
        },
    },
    Edge {
        name: "one-row",
        about: "The forest is one row, with a walk of at least 49 steps.",
        shown_by: |case, &steps| case.rows() == 1 && steps >= 49,
    },
    Edge {
        name: "one-column",
        about: "The forest is one column, with a walk of at least 49 steps.",
        shown_by: |case, &steps| case.cols() == 1 && steps >= 49,
    },
    Edge {
        name: "one-cell",
        about: "The forest is a single tree.",
        shown_by: |case, _| case.area() == 1,
    },
    Edge {
        name: "full-size",
        about: "The forest is 50×50, with a walk of over 250 steps.",
        shown_by: |case, &steps| case.area() == 2500 && steps > 250,
    },
    Edge {
        name: "tallest-height",
        about: "A tree of height 1,000,000,000 is cut after another.",
        shown_by: |case, &steps| {
            steps > 1 && case.cells().contains(&TALLEST) && trees(case).len() > 1
        },
    },
    Edge {
        name: "close-heights",
        about: "Two trees out of reading order are too close in height for a 32-bit float to tell apart.",
        shown_by: |case, &steps| {
            let float = |cell: usize| case.cells()[cell] as f32;
            steps > 0
                && trees(case)
                    .windows(2)
                    .any(|two| two[0] > two[1] && float(two[0]) == float(two[1]))
        },
    },
];

fn shorter_than_origin(grid: &Grid) -> bool {
    grid.cells().iter().any(|&cell| GROUND < cell && cell < grid.cells()[0])
}
