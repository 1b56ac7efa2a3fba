//! LeetCode 2850: spread nine stones over a 3×3 grid.

mod bitmask;
mod edges;
mod generate;
mod mistakes;
mod proof;
mod reference;
mod slopes;

pub use bitmask::bitmask_dp;
pub use mistakes::textbook;

use std::sync::LazyLock;

use crate::common::{CORPUS, solves_to, values_within, with_naive_work, wrong_size};
use gridfuzz_core::model::{BuiltIn, BuiltInFiles, Input};
use gridfuzz_core::{Case, Dice, Drawing, Edge, FastSolver, Grid, Mistake, Problem, Relation};

/// A 3×3 grid holds nine stones, and a move carries one to a neighbouring cell. The answer is the
/// fewest moves that leave one stone in every cell.
///
/// ```should_panic
/// fn minimum_moves(grid: Vec<Vec<i32>>) -> i32 {
///     grid.concat().iter().filter(|&&stones| stones == 0).count() as i32
/// }
///
/// gridfuzz::check(gridfuzz::Stones, minimum_moves);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Stones;

impl Problem for Stones {
    const NAME: &'static str = "stones";
    const BLANK: i32 = 1;
    const DESCRIPTION: &'static str = include_str!("../../examples/descriptions/stones.txt");
    const BUILT_IN: Option<BuiltInFiles> = Some(CORPUS);
    const EDGES: &'static [Edge<Self>] = edges::EDGES;
    const MISTAKES: &'static [Mistake<Self>] = mistakes::MISTAKES;
    const OTHER_SOLVERS: &'static [FastSolver<Self>] =
        &[FastSolver { name: "bitmask_dp", solve: bitmask_dp }];
    const RELATIONS: &'static [Relation<Self>] = &[
        Relation {
            name: "transposing",
            check: |case, moves| solves_to::<Self>(case.transposed(), moves),
        },
        Relation {
            name: "mirroring",
            check: |case, moves| solves_to::<Self>(case.mirrored(), moves),
        },
        Relation { name: "replaying the moves", check: proof::replays },
    ];

    type Answer = i32;

    fn validate(grid: &Grid) -> Result<(), String> {
        if (grid.rows(), grid.cols()) != (3, 3) {
            return wrong_size(grid, "it must be 3×3");
        }
        values_within(grid, 0..=9)?;
        match grid.cells().iter().sum::<i32>() {
            9 => Ok(()),
            stones => Err(format!("the stones add up to {stones}, not 9")),
        }
    }

    fn generate(dice: &mut Dice) -> Grid {
        generate::piles(dice)
    }

    fn solve(case: &Case<Self>) -> i32 {
        slopes::steepest_slope(case)
    }

    fn reference(case: &Case<Self>) -> i32 {
        reference::fewest_moves(case)
    }

    fn tiny() -> impl Iterator<Item = Grid> {
        generate::every_grid()
    }

    fn mend(grid: &mut Grid) {
        generate::make_nine(grid);
    }

    fn simplify(case: &Case<Self>) -> Vec<Grid> {
        generate::one_stone_moved(case)
    }

    fn draw(case: &Case<Self>, drawing: &mut Drawing) {
        proof::draw(case, drawing);
    }
}

#[doc(hidden)]
pub static BUILT_IN: BuiltIn = BuiltIn {
    name: Stones::NAME,
    number: "2850",
    title: "the fewest moves that leave one stone in every cell",
    constraints: "3×3; 0 to 9 stones in a cell, nine in all",
    function: "minimum_moves",
    spec: LazyLock::new(|| {
        let mut spec = with_naive_work::<Stones>(trying_every_order);
        spec.rules.tiny_are_all = true;
        spec.into()
    }),
};

fn trying_every_order(input: &Input) -> u64 {
    let empty = spare_and_empty(input.grid()).1.len() as u64;
    (1..=empty).product::<u64>() * empty.pow(3)
}

/// The cell of each spare stone, a pile once for every stone above its first, and the empty cells.
fn spare_and_empty(grid: &Grid) -> (Vec<usize>, Vec<usize>) {
    let stones = grid.cells();
    let spare = (0..9).flat_map(|cell| (1..stones[cell]).map(move |_| cell));
    (spare.collect(), (0..9).filter(|&cell| stones[cell] == 0).collect())
}
