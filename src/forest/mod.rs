//! LeetCode 675: cut the trees of a forest, shortest first.

mod bfs;
mod detours;
mod edges;
mod flood;
mod generate;
mod lanes;
mod mistakes;
mod proof;
mod reference;
mod tuned;

pub use bfs::flat_bfs;
pub use mistakes::textbook;

use std::sync::LazyLock;

use crate::common::{
    CORPUS, nearly_quadratic, solves_to, values_within, with_naive_work, wrong_size,
};
use gridfuzz_core::model::{BuiltIn, BuiltInFiles};
use gridfuzz_core::{Case, Dice, Drawing, Edge, FastSolver, Grid, Mistake, Problem, Relation};

const MOST_SIDE: usize = 50;
const TALLEST: i32 = 1_000_000_000;
const OBSTACLE: i32 = 0;
const GROUND: i32 = 1;

/// A row and a column.
type Spot = (u8, u8);

/// A grid of up to 50×50 with obstacles (0), ground (1) and trees of distinct heights. The answer
/// is the fewest steps from (0,0) that visit every tree, shortest first, or -1.
///
/// If (0,0) is an obstacle, the walk steps off it and cannot step back on.
///
/// ```
/// use gridfuzz::{Case, Forest, Problem};
///
/// let case = Case::<Forest>::try_from(vec![vec![1, 2, 3], vec![0, 0, 4], vec![7, 6, 5]])?;
/// assert_eq!(Forest::solve(&case), 6);
///
/// let twins = Case::<Forest>::try_from(vec![vec![5, 5]]).unwrap_err();
/// assert_eq!(twins.to_string(), "the trees at (0,0) and (0,1) are both 5 tall");
/// # Ok::<(), gridfuzz::InvalidGrid>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Forest;

impl Problem for Forest {
    const NAME: &'static str = "forest";
    const BLANK: i32 = GROUND;
    const DESCRIPTION: &'static str = include_str!("../../examples/descriptions/forest.txt");
    const BUILT_IN: Option<BuiltInFiles> = Some(CORPUS);
    const EDGES: &'static [Edge<Self>] = edges::EDGES;
    const MISTAKES: &'static [Mistake<Self>] = mistakes::MISTAKES;
    const OTHER_SOLVERS: &'static [FastSolver<Self>] = &[
        FastSolver { name: "flat_bfs", solve: flat_bfs },
        FastSolver { name: "detours_only", solve: |case| tuned::with_allowance(case, usize::MAX) },
        FastSolver { name: "lanes_only", solve: |case| tuned::with_allowance(case, 0) },
    ];
    const RELATIONS: &'static [Relation<Self>] = &[
        Relation {
            name: "transposing",
            check: |case, steps| solves_to::<Self>(case.transposed(), steps),
        },
        Relation {
            name: "renumbering the heights",
            check: |case, steps| solves_to::<Self>(ranked(case), steps),
        },
        Relation { name: "mirroring", check: mirrors },
        Relation { name: "replaying the route", check: proof::replays },
    ];

    type Answer = i32;

    fn validate(grid: &Grid) -> Result<(), String> {
        if grid.rows().max(grid.cols()) > MOST_SIDE {
            return wrong_size(grid, "neither side may be longer than 50");
        }
        values_within(grid, 0..=TALLEST)?;
        let (trees, heights) = (trees(grid), grid.cells());
        if let Some(twins) = trees.windows(2).find(|pair| heights[pair[0]] == heights[pair[1]]) {
            let (one, other) = (grid.place(twins[0]), grid.place(twins[1]));
            return Err(format!(
                "the trees at {one} and {other} are both {} tall",
                heights[twins[0]]
            ));
        }
        if trees.is_empty() { Err("there is no tree (a value above 1)".into()) } else { Ok(()) }
    }

    fn generate(dice: &mut Dice) -> Grid {
        generate::forest(dice)
    }

    fn solve(case: &Case<Self>) -> i32 {
        tuned::fastest(case)
    }

    fn reference(case: &Case<Self>) -> i32 {
        reference::total_steps(case)
    }

    fn certified(case: &Case<Self>) -> Option<i32> {
        // In a maze, relaxing takes a number of sweeps that grows with the area.
        (Self::work(case) * case.area() as u64 > 300_000).then(|| flood::total_steps(case))
    }

    fn work(case: &Case<Self>) -> u64 {
        (case.area() * case.cells().iter().filter(|&&cell| cell > GROUND).count()) as u64
    }

    fn tiny() -> impl Iterator<Item = Grid> {
        generate::up_to_six_cells()
    }

    fn mend(grid: &mut Grid) {
        generate::make_heights_distinct(grid);
    }

    fn simplify(case: &Case<Self>) -> Vec<Grid> {
        let only = |tree| case.map(|cell| cell.min(GROUND)).with(tree, 2);
        [ranked(case)].into_iter().chain(trees(case).into_iter().rev().take(16).map(only)).collect()
    }

    fn disputed(case: &Case<Self>) -> bool {
        case.cells()[0] == OBSTACLE
    }

    fn draw(case: &Case<Self>, drawing: &mut Drawing) {
        proof::draw(case, drawing);
    }
}

#[doc(hidden)]
pub static BUILT_IN: BuiltIn = BuiltIn {
    name: Forest::NAME,
    number: "675",
    title: "the fewest steps that cut every tree, shortest first",
    constraints: "1 to 50 rows and columns; 0 is an obstacle, 1 ground, and 2 to \
                  1,000,000,000 a tree; at least one tree, and no two equally tall",
    function: "cut_off_tree",
    spec: LazyLock::new(|| {
        let mut spec = with_naive_work::<Forest>(nearly_quadratic::<Forest>);
        (spec.own.dispute, spec.own.disputed_edges) = ("a blocked origin", &["blocked-origin"]);
        spec.into()
    }),
};

/// The cells of the trees, shortest first.
fn trees(grid: &Grid) -> Vec<usize> {
    let mut trees: Vec<usize> =
        (0..grid.area()).filter(|&cell| grid.cells()[cell] > GROUND).collect();
    trees.sort_by_cached_key(|&cell| grid.cells()[cell]);
    trees
}

/// The start and end of each leg.
fn legs(grid: &Grid) -> Vec<(usize, usize)> {
    let trees = trees(grid);
    [0].iter().chain(&trees).copied().zip(trees.iter().copied()).collect()
}

/// The same forest with the heights 2, 3, 4 and so on.
fn ranked(grid: &Grid) -> Grid {
    let mut ranked = grid.clone();
    for (tree, height) in trees(grid).into_iter().zip(2..) {
        ranked.cells_mut()[tree] = height;
    }
    ranked
}

/// Mirroring moves the start, so it changes the first leg and no other. With the first tree put at
/// the top left and an open top row, the mirror image takes exactly that row's length more.
fn mirrors(case: &Case<Forest>, _: &i32) -> Result<(), String> {
    let mut grid = ranked(case).map(|cell| if cell > GROUND { cell + 1 } else { cell });
    let cols = grid.cols();
    grid.cells_mut()[..cols].iter_mut().for_each(|cell| *cell = GROUND.max(*cell));
    grid.cells_mut()[0] = 2;
    let mirror = grid.mirrored();
    let steps = Forest::solve(&Case::new(grid).map_err(|rule| rule.to_string())?);
    solves_to::<Forest>(mirror, &if steps < 0 { steps } else { steps + cols as i32 - 1 })
}
