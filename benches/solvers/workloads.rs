//! Many distinct inputs for each workload, so that no solver gains from a trained branch predictor.

use gridfuzz::{Case, Forest, Grid, Matrix, Problem, Snakes, Stones};
use pathfinding::prelude::bfs_reach;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

type Workloads<P> = Vec<(&'static str, Vec<Case<P>>)>;

fn many<P: Problem>(count: usize, mut make: impl FnMut(&mut Rng) -> Grid) -> Vec<Case<P>> {
    let mut rng = Rng::seed_from_u64(1);
    std::iter::repeat_with(|| Case::new(make(&mut rng))).flatten().take(count).collect()
}

pub fn stones() -> Workloads<Stones> {
    let mut all: Vec<_> = Stones::tiny().flat_map(Case::new).collect();
    all.shuffle(&mut Rng::seed_from_u64(1));
    // Copied, so that they lie in memory in the order that they are solved in.
    vec![("all 24,310", all.to_vec())]
}

pub fn forests() -> Workloads<Forest> {
    let scattered = |side, obstacles, count| {
        many(count, |rng| {
            loop {
                let ground =
                    Grid::from_fn(side, side, |_, _| i32::from(!rng.random_bool(obstacles)));
                let forest = planted(ground, rng);
                // A walled-in origin would make it a small forest.
                if 3 * forest.cells().iter().filter(|&&cell| cell > 1).count() > side * side {
                    break forest;
                }
            }
        })
    };
    let corridor = |along: usize, across: usize| {
        i32::from(across.is_multiple_of(2) || along == if across % 4 == 1 { 49 } else { 0 })
    };
    vec![
        ("50×50 open", scattered(50, 0.0, 8)),
        ("50×50, 25% obstacles", scattered(50, 0.25, 8)),
        ("50×50, 38% obstacles", scattered(50, 0.38, 8)),
        (
            "50×50 serpentine across",
            many(8, |rng| planted(Grid::from_fn(50, 50, |row, col| corridor(col, row)), rng)),
        ),
        ("50×50 serpentine down", many(8, |rng| planted(Grid::from_fn(50, 50, corridor), rng))),
        ("50×50 maze", many(8, |rng| planted(maze(rng), rng))),
        ("4×4, 25% obstacles", scattered(4, 0.25, 4_000)),
    ]
}

/// A tree of random height on every cell that can be reached.
fn planted(mut ground: Grid, rng: &mut Rng) -> Grid {
    ground[(0, 0)] = 1;
    let open = |&(row, col): &(usize, usize)| {
        let around = [
            (row + 1, col),
            (row, col + 1),
            (row.wrapping_sub(1), col),
            (row, col.wrapping_sub(1)),
        ];
        around
            .into_iter()
            .filter(|&next| next.0 < ground.rows() && next.1 < ground.cols() && ground[next] > 0)
    };
    for cell in bfs_reach((0, 0), open).collect::<Vec<_>>() {
        ground[cell] = rng.random_range(2..=1_000_000_000);
    }
    ground
}

fn maze(rng: &mut Rng) -> Grid {
    let mut grid = Grid::from_fn(50, 50, |row, col| i32::from(row + col == 0));
    let mut trail: Vec<(usize, usize)> = vec![(0, 0)];
    while let Some(&(row, col)) = trail.last() {
        let mut ways = [
            (row + 2, col),
            (row, col + 2),
            (row.wrapping_sub(2), col),
            (row, col.wrapping_sub(2)),
        ];
        ways.shuffle(rng);
        match ways.into_iter().find(|&next| next.0 < 50 && next.1 < 50 && grid[next] == 0) {
            Some(next) => {
                (grid[next], grid[((row + next.0) / 2, (col + next.1) / 2)]) = (1, 1);
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    grid
}

pub fn matrices() -> Workloads<Matrix> {
    let one_zero = |rows, cols| {
        many(16, |rng| {
            let zero = (rng.random_range(0..rows), rng.random_range(0..cols));
            Grid::from_fn(rows, cols, |row, col| i32::from((row, col) != zero))
        })
    };
    let half_zeros = |rows, cols, count| {
        many(count, |rng| Grid::from_fn(rows, cols, |_, _| rng.random_range(0..=1)))
    };
    vec![
        ("100×100, one zero", one_zero(100, 100)),
        ("100×100, half zeros", half_zeros(100, 100, 16)),
        ("1×10000, one zero", one_zero(1, 10_000)),
        ("10000×1, one zero", one_zero(10_000, 1)),
        ("4×4, half zeros", half_zeros(4, 4, 4_000)),
    ]
}

pub fn boards() -> Workloads<Snakes> {
    let with_jumps = |side: usize, jumps| {
        many(500, |rng| {
            let last = (side * side) as i32;
            let mut board = Grid::from_fn(side, side, |_, _| {
                if rng.random_bool(jumps) { rng.random_range(1..=last) } else { -1 }
            });
            (board[(side - 1, 0)], board[(0, 0)]) = (-1, -1);
            board
        })
    };
    vec![
        ("20×20, no jumps", with_jumps(20, 0.0)),
        ("20×20, 10% jumps", with_jumps(20, 0.1)),
        ("20×20, 50% jumps", with_jumps(20, 0.5)),
        ("4×4, 25% jumps", with_jumps(4, 0.25)),
    ]
}
