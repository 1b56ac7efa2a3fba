//! LeetCode 909: the fewest moves in snakes and ladders.

mod bfs;
mod bitsets;
mod board;
mod edges;
mod generate;
mod mistakes;
mod proof;
mod reference;

pub use bfs::flat_bfs;
pub use mistakes::textbook;

use std::sync::LazyLock;

use self::board::Board;
use crate::common::{
    CORPUS, nearly_quadratic, solves_to, values_within, with_naive_work, wrong_size,
};
use gridfuzz_core::model::{BuiltIn, BuiltInFiles};
use gridfuzz_core::{Case, Dice, Drawing, Edge, FastSolver, Grid, Mistake, Problem, Relation};

const MOST_SIDE: usize = 20;
const PLAIN: i32 = -1;

/// An n×n board, n from 2 to 20, numbered back and forth from the bottom left. A cell holds -1 or
/// the square that its snake or ladder leads to. A move advances 1 to 6 squares, then takes at most
/// one jump. The answer is the fewest moves from the first square to the last, or -1.
///
/// ```
/// use gridfuzz::{Campaign, Snakes};
///
/// Campaign::new(Snakes).cases(100).run()?.assert_passed();
///
/// let report = Campaign::new(Snakes).solver(|_board| 1).seed(7).run()?;
/// let failure = report.failure.expect("not every board is won in one move");
/// assert_eq!(failure.grid().to_string(), "[[-1,-1,-1],[-1,-1,-1],[-1,-1,-1]]");
/// # Ok::<(), gridfuzz::CorpusError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Snakes;

impl Problem for Snakes {
    const NAME: &'static str = "snakes";
    const BLANK: i32 = PLAIN;
    const DESCRIPTION: &'static str = include_str!("../../examples/descriptions/snakes.txt");
    const BUILT_IN: Option<BuiltInFiles> = Some(CORPUS);
    const EDGES: &'static [Edge<Self>] = edges::EDGES;
    const MISTAKES: &'static [Mistake<Self>] = mistakes::MISTAKES;
    const OTHER_SOLVERS: &'static [FastSolver<Self>] = &[
        FastSolver { name: "flat_bfs", solve: flat_bfs },
        FastSolver { name: "bitsets_only", solve: bitsets::bitsets_only },
    ];
    const RELATIONS: &'static [Relation<Self>] = &[
        Relation {
            name: "a jump to its own square is a plain square",
            check: |case, moves| {
                let mut board = Board::of(case);
                for square in board.inner() {
                    match board.jump(square) {
                        None => board.set(square, square),
                        Some(to) if to == square => board.clear(square),
                        Some(_) => {}
                    }
                }
                solves_to::<Self>(board.grid(), moves)
            },
        },
        Relation { name: "replaying the game", check: proof::replays },
    ];

    type Answer = i32;

    fn validate(grid: &Grid) -> Result<(), String> {
        let side = grid.rows();
        if side != grid.cols() || !(2..=MOST_SIDE).contains(&side) {
            return wrong_size(grid, "a board is square, from 2×2 to 20×20");
        }
        let last = grid.area();
        values_within(grid, PLAIN..=last as i32)?;
        if let Some(cell) = grid.cells().iter().position(|&to| to == 0) {
            let place = grid.place(cell);
            return Err(format!(
                "the value at {place} is 0, but it must be -1 or a square from 1 to {last}"
            ));
        }
        for square in [1, last] {
            let cell = board::cell_of(side, square);
            if grid.cells()[cell] != PLAIN {
                return Err(format!("square {square}, at {}, must hold -1", grid.place(cell)));
            }
        }
        Ok(())
    }

    fn generate(dice: &mut Dice) -> Grid {
        generate::board(dice).grid()
    }

    fn solve(case: &Case<Self>) -> i32 {
        bitsets::fastest(case)
    }

    fn reference(case: &Case<Self>) -> i32 {
        reference::fewest_moves(case)
    }

    fn work(case: &Case<Self>) -> u64 {
        6 * case.area() as u64
    }

    fn tiny() -> impl Iterator<Item = Grid> {
        generate::up_to_three_jumps(2).chain(generate::up_to_three_jumps(3))
    }

    fn mend(grid: &mut Grid) {
        let side = grid.rows().min(grid.cols()).clamp(2, MOST_SIDE);
        let cell = |row, col| {
            if row < grid.rows() && col < grid.cols() { grid[(row, col)] } else { PLAIN }
        };
        *grid = Board::of(&Grid::from_fn(side, side, cell)).grid();
    }

    fn simplify(case: &Case<Self>) -> Vec<Grid> {
        Board::of(case).simpler().map(|board| board.grid()).collect()
    }

    fn draw(case: &Case<Self>, drawing: &mut Drawing) {
        proof::draw(case, drawing);
    }
}

#[doc(hidden)]
pub static BUILT_IN: BuiltIn = BuiltIn {
    name: Snakes::NAME,
    number: "909",
    title: "the fewest moves from the first square to the last",
    constraints: "n×n with n from 2 to 20; a cell holds -1 or a square from 1 to n²; \
                  squares 1 and n² hold -1",
    function: "snakes_and_ladders",
    spec: LazyLock::new(|| with_naive_work::<Snakes>(nearly_quadratic::<Snakes>).into()),
};
