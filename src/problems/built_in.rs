//! The four problems as values, with what their LeetCode statements say of them.

use std::sync::{Arc, LazyLock};

use super::{forest::Forest, matrix::Matrix, snakes::Snakes, stones::Stones};
use crate::model::{Info, Rules};
use crate::typed::adapter::{Typed, info};
use crate::typed::case::Case;
use crate::typed::problem::Problem;

/// Many right solutions take time quadratic in the area. Charging this much for each cell makes a
/// grid count as large from 320 cells on, which is where that starts to tell.
const NAIVE_COST_PER_CELL: u64 = 125;

pub(crate) struct BuiltIn {
    pub rules: Arc<dyn Rules>,
    pub number: &'static str,
    pub title: &'static str,
    pub constraints: &'static str,
    /// The function that solutions define, in snake case.
    pub function: &'static str,
}

pub(crate) static BUILT_IN: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let stones = Info { largest_area: 9, tiny_are_all: true, ..info::<Stones>() };
    let forest = Info { largest_area: 2_500, dispute: "a blocked origin", ..info::<Forest>() };
    let matrix = Info { largest_area: 10_000, ..info::<Matrix>() };
    let snakes = Info { largest_area: 400, ..info::<Snakes>() };
    vec![
        BuiltIn {
            rules: rules(stones, trying_every_order),
            number: "2850",
            title: "the fewest moves that leave one stone in every cell",
            constraints: "3×3; 0 to 9 stones in a cell, nine in all",
            function: "minimum_moves",
        },
        BuiltIn {
            rules: rules(forest, nearly_quadratic::<Forest>),
            number: "675",
            title: "the fewest steps that cut every tree, shortest first",
            constraints: "1 to 50 rows and columns; 0 is an obstacle, 1 ground, and 2 to \
                          1,000,000,000 a tree; at least one tree, and no two equally tall",
            function: "cut_off_tree",
        },
        BuiltIn {
            rules: rules(matrix, nearly_quadratic::<Matrix>),
            number: "542",
            title: "each cell's distance to the nearest zero",
            constraints: "1 to 10,000 cells of 0 or 1; at least one 0",
            function: "update_matrix",
        },
        BuiltIn {
            rules: rules(snakes, nearly_quadratic::<Snakes>),
            number: "909",
            title: "the fewest moves from the first square to the last",
            constraints: "n×n with n from 2 to 20; a cell holds -1 or a square from 1 to n²; \
                          squares 1 and n² hold -1",
            function: "snakes_and_ladders",
        },
    ]
});

impl BuiltIn {
    pub fn name(&self) -> &str {
        &self.rules.info().name
    }
}

fn rules<P: Problem>(info: Info, naive_cost: fn(&Case<P>) -> u64) -> Arc<dyn Rules> {
    Arc::new(Typed { info: info.into(), naive_cost })
}

fn nearly_quadratic<P: Problem>(case: &Case<P>) -> u64 {
    P::work(case).max(NAIVE_COST_PER_CELL * case.area() as u64)
}

fn trying_every_order(case: &Case<Stones>) -> u64 {
    let empty = case.cells().iter().filter(|&&stones| stones == 0).count() as u64;
    (1..=empty).product::<u64>() * empty.pow(3)
}
