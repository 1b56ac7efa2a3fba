//! The `gridfuzz` command, with the four problems and what their LeetCode statements say of them.

use std::process::ExitCode;
use std::sync::LazyLock;

use gridfuzz::{Forest, Matrix, Problem, Snakes, Stones};
use gridfuzz_cli::BuiltIn;
use gridfuzz_core::model::{DeclaredWork, Input, Spec};
use gridfuzz_core::typed::adapter::{case, spec_of};

/// Many right solutions take time quadratic in the area. Charging this much for each cell makes a
/// grid count as large from 320 cells on, which is where that starts to tell.
const NAIVE_COST_PER_CELL: u64 = 125;

fn main() -> ExitCode {
    gridfuzz_cli::main(vec![
        BuiltIn {
            name: Stones::NAME,
            spec: LazyLock::new(|| {
                let mut spec = with_naive_work::<Stones>(trying_every_order);
                spec.rules.tiny_are_all = true;
                spec.into()
            }),
            number: "2850",
            title: "the fewest moves that leave one stone in every cell",
            constraints: "3×3; 0 to 9 stones in a cell, nine in all",
            function: "minimum_moves",
        },
        BuiltIn {
            name: Forest::NAME,
            spec: LazyLock::new(|| {
                let mut spec = with_naive_work::<Forest>(nearly_quadratic::<Forest>);
                (spec.own.dispute, spec.own.disputed_edges) =
                    ("a blocked origin", &["blocked-origin"]);
                spec.into()
            }),
            number: "675",
            title: "the fewest steps that cut every tree, shortest first",
            constraints: "1 to 50 rows and columns; 0 is an obstacle, 1 ground, and 2 to \
                          1,000,000,000 a tree; at least one tree, and no two equally tall",
            function: "cut_off_tree",
        },
        BuiltIn {
            name: Matrix::NAME,
            spec: LazyLock::new(|| with_naive_work::<Matrix>(nearly_quadratic::<Matrix>).into()),
            number: "542",
            title: "each cell's distance to the nearest zero",
            constraints: "1 to 10,000 cells of 0 or 1; at least one 0",
            function: "update_matrix",
        },
        BuiltIn {
            name: Snakes::NAME,
            spec: LazyLock::new(|| with_naive_work::<Snakes>(nearly_quadratic::<Snakes>).into()),
            number: "909",
            title: "the fewest moves from the first square to the last",
            constraints: "n×n with n from 2 to 20; a cell holds -1 or a square from 1 to n²; \
                          squares 1 and n² hold -1",
            function: "snakes_and_ladders",
        },
    ])
}

fn with_naive_work<P: Problem>(naive: fn(&Input) -> u64) -> Spec {
    let spec = spec_of::<P>();
    Spec { costs: spec.costs.map(|costs| DeclaredWork { naive, ..costs }), ..spec }
}

fn nearly_quadratic<P: Problem>(input: &Input) -> u64 {
    P::work(case(input)).max(NAIVE_COST_PER_CELL * input.area() as u64)
}

fn trying_every_order(input: &Input) -> u64 {
    let empty = input.grid().cells().iter().filter(|&&stones| stones == 0).count() as u64;
    (1..=empty).product::<u64>() * empty.pow(3)
}
