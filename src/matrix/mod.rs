//! LeetCode 542: each cell's distance to the nearest zero.

mod bfs;
mod edges;
mod generate;
mod mistakes;
mod proof;
mod reference;
mod sweeps;

pub use bfs::flat_bfs;
pub use mistakes::textbook;

use std::sync::LazyLock;

use crate::common::{
    CORPUS, nearly_quadratic, solves_to, values_within, with_naive_work, wrong_size,
};
use gridfuzz_core::model::{BuiltIn, BuiltInFiles};
use gridfuzz_core::{Case, Dice, Drawing, Edge, FastSolver, Grid, Mistake, Problem, Relation};

const MOST_CELLS: usize = 10_000;

/// A grid of up to 10,000 zeros and ones, with at least one zero. The answer is a grid of each
/// cell's distance to the nearest zero.
#[derive(Clone, Copy, Debug)]
pub struct Matrix;

impl Problem for Matrix {
    const NAME: &'static str = "matrix";
    const BLANK: i32 = 1;
    const DESCRIPTION: &'static str = include_str!("../../examples/descriptions/matrix.txt");
    const BUILT_IN: Option<BuiltInFiles> = Some(CORPUS);
    const EDGES: &'static [Edge<Self>] = edges::EDGES;
    const MISTAKES: &'static [Mistake<Self>] = mistakes::MISTAKES;
    const OTHER_SOLVERS: &'static [FastSolver<Self>] =
        &[FastSolver { name: "flat_bfs", solve: flat_bfs }];
    const RELATIONS: &'static [Relation<Self>] = &[
        Relation {
            name: "transposing",
            check: |case, answer| solves_to::<Self>(case.transposed(), &answer.transposed()),
        },
        Relation {
            name: "mirroring",
            check: |case, answer| solves_to::<Self>(case.mirrored(), &answer.mirrored()),
        },
        Relation { name: "walking downhill", check: proof::leads_downhill },
    ];

    type Answer = Grid;

    fn validate(grid: &Grid) -> Result<(), String> {
        if grid.area() > MOST_CELLS {
            return wrong_size(grid, "it may have at most 10,000 cells");
        }
        values_within(grid, 0..=1)?;
        if grid.cells().contains(&0) { Ok(()) } else { Err("no cell holds a 0".into()) }
    }

    fn generate(dice: &mut Dice) -> Grid {
        generate::matrix(dice)
    }

    fn solve(case: &Case<Self>) -> Grid {
        sweeps::sweeps(case)
    }

    fn reference(case: &Case<Self>) -> Grid {
        reference::nearest_zeros(case)
    }

    fn certified(case: &Case<Self>) -> Option<Grid> {
        let pairs = case.area() * case.cells().iter().filter(|&&cell| cell == 0).count();
        (pairs > 50_000).then(|| proof::certified(case))
    }

    fn tiny() -> impl Iterator<Item = Grid> {
        generate::up_to_twelve_cells()
    }

    fn mend(grid: &mut Grid) {
        *grid = grid.map(|cell| cell & 1);
        if !grid.cells().contains(&0) {
            grid.cells_mut()[0] = 0;
        }
    }

    fn draw(case: &Case<Self>, drawing: &mut Drawing) {
        proof::draw(case, drawing);
    }
}

#[doc(hidden)]
pub static BUILT_IN: BuiltIn = BuiltIn {
    name: Matrix::NAME,
    number: "542",
    title: "each cell's distance to the nearest zero",
    constraints: "1 to 10,000 cells of 0 or 1; at least one 0",
    function: "update_matrix",
    spec: LazyLock::new(|| with_naive_work::<Matrix>(nearly_quadratic::<Matrix>).into()),
};
