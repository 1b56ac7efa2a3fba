//! The one list of the four problems, with what their LeetCode statements say of them.

use crate::{Case, Forest, Matrix, Problem, Snakes, Stones};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Name {
    Stones,
    Forest,
    Matrix,
    Snakes,
}

/// Runs `$body` with `$P` as the type of the problem that `$name` names.
macro_rules! with_problem {
    ($name:expr, $P:ident => $body:expr) => {
        $crate::statement::with_problem!(@each $name, $P, $body, Stones Forest Matrix Snakes)
    };
    (@each $name:expr, $P:ident, $body:expr, $($problem:ident)*) => {
        match $name {
            $($crate::statement::Name::$problem => {
                type $P = $crate::$problem;
                $body
            })*
        }
    };
}
pub(crate) use with_problem;

impl Name {
    pub const ALL: [Self; 4] = [Self::Stones, Self::Forest, Self::Matrix, Self::Snakes];

    pub fn as_str(self) -> &'static str {
        with_problem!(self, P => P::NAME)
    }
}

pub(crate) trait Statement: Problem {
    const VALUE: Self;
    const NUMBER: &str;
    const TITLE: &str;
    const CONSTRAINTS: &str;
    /// The function that solutions define, in snake case.
    const FUNCTION: &str;
    const MOST_CELLS: usize;
    /// Whether the tiny grids are all the grids there are.
    const EXHAUSTIVE: bool = false;

    /// How hard a grid is for a solution that is right but naive.
    fn effort(case: &Case<Self>) -> u64 {
        // Many take time quadratic in the area, which tells from about 300 cells on.
        Self::work(case).max(125 * case.area() as u64)
    }
}

impl Statement for Stones {
    const VALUE: Self = Self;
    const NUMBER: &str = "2850";
    const TITLE: &str = "the fewest moves that leave one stone in every cell";
    const CONSTRAINTS: &str = "3×3; 0 to 9 stones in a cell, nine in all";
    const FUNCTION: &str = "minimum_moves";
    const MOST_CELLS: usize = 9;
    const EXHAUSTIVE: bool = true;

    fn effort(case: &Case<Self>) -> u64 {
        let empty = case.cells().iter().filter(|&&stones| stones == 0).count() as u64;
        (1..=empty).product::<u64>() * empty.pow(3)
    }
}

impl Statement for Forest {
    const VALUE: Self = Self;
    const NUMBER: &str = "675";
    const TITLE: &str = "the fewest steps that cut every tree, shortest first";
    const CONSTRAINTS: &str = "1 to 50 rows and columns; 0 is an obstacle, 1 ground, and 2 to 1,000,000,000 a tree; \
                               at least one tree, and no two equally tall";
    const FUNCTION: &str = "cut_off_tree";
    const MOST_CELLS: usize = 2_500;
}

impl Statement for Matrix {
    const VALUE: Self = Self;
    const NUMBER: &str = "542";
    const TITLE: &str = "each cell's distance to the nearest zero";
    const CONSTRAINTS: &str = "1 to 10,000 cells of 0 or 1; at least one 0";
    const FUNCTION: &str = "update_matrix";
    const MOST_CELLS: usize = 10_000;
}

impl Statement for Snakes {
    const VALUE: Self = Self;
    const NUMBER: &str = "909";
    const TITLE: &str = "the fewest moves from the first square to the last";
    const CONSTRAINTS: &str = "n×n with n from 2 to 20; a cell holds -1 or a square from 1 to n²; squares 1 and n² hold -1";
    const FUNCTION: &str = "snakes_and_ladders";
    const MOST_CELLS: usize = 400;
}
