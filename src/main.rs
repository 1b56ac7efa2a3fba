//! The `gridfuzz` command, with the four problems and what their LeetCode statements say of them.

use std::process::ExitCode;
use std::sync::Arc;

use gridfuzz::{Case, Forest, Matrix, Problem, Snakes, Stones};
use gridfuzz_cli::BuiltIn;
use gridfuzz_core::model::{Info, Rules};
use gridfuzz_core::typed::adapter::Typed;

/// Many right solutions take time quadratic in the area. Charging this much for each cell makes a
/// grid count as large from 320 cells on, which is where that starts to tell.
const NAIVE_COST_PER_CELL: u64 = 125;

fn main() -> ExitCode {
    gridfuzz_cli::main(vec![
        BuiltIn {
            name: Stones::NAME,
            rules: rules(trying_every_order, |info| info.tiny_are_all = true),
            number: "2850",
            title: "the fewest moves that leave one stone in every cell",
            constraints: "3×3; 0 to 9 stones in a cell, nine in all",
            function: "minimum_moves",
        },
        BuiltIn {
            name: Forest::NAME,
            rules: rules(nearly_quadratic::<Forest>, |info| {
                (info.dispute, info.disputed_edges) = ("a blocked origin", &["blocked-origin"]);
            }),
            number: "675",
            title: "the fewest steps that cut every tree, shortest first",
            constraints: "1 to 50 rows and columns; 0 is an obstacle, 1 ground, and 2 to \
                          1,000,000,000 a tree; at least one tree, and no two equally tall",
            function: "cut_off_tree",
        },
        BuiltIn {
            name: Matrix::NAME,
            rules: rules(nearly_quadratic::<Matrix>, |_| {}),
            number: "542",
            title: "each cell's distance to the nearest zero",
            constraints: "1 to 10,000 cells of 0 or 1; at least one 0",
            function: "update_matrix",
        },
        BuiltIn {
            name: Snakes::NAME,
            rules: rules(nearly_quadratic::<Snakes>, |_| {}),
            number: "909",
            title: "the fewest moves from the first square to the last",
            constraints: "n×n with n from 2 to 20; a cell holds -1 or a square from 1 to n²; \
                          squares 1 and n² hold -1",
            function: "snakes_and_ladders",
        },
    ])
}

fn rules<P: Problem>(naive_cost: fn(&Case<P>) -> u64, amend: fn(&mut Info)) -> Arc<dyn Rules> {
    let mut rules = Typed::default();
    (rules.naive_cost, rules.amend) = (naive_cost, amend);
    Arc::new(rules)
}

fn nearly_quadratic<P: Problem>(case: &Case<P>) -> u64 {
    P::work(case).max(NAIVE_COST_PER_CELL * case.area() as u64)
}

fn trying_every_order(case: &Case<Stones>) -> u64 {
    let empty = case.cells().iter().filter(|&&stones| stones == 0).count() as u64;
    (1..=empty).product::<u64>() * empty.pow(3)
}
