//! The four problems, solved with the `pathfinding` crate.

use gridfuzz::{Case, Forest, Grid, Matrix, Snakes, Stones};
use pathfinding::prelude::{astar, bfs, dijkstra_all, kuhn_munkres_min};

type Spot = (usize, usize);

fn spots(grid: &Grid) -> impl Iterator<Item = Spot> {
    (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| (row, col)))
}

fn neighbours(grid: &Grid, (row, col): Spot) -> impl Iterator<Item = Spot> + use<'_> {
    [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))]
        .into_iter()
        .filter(|&(row, col)| row < grid.rows() && col < grid.cols())
}

fn manhattan(from: Spot, to: Spot) -> i32 {
    (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as i32
}

pub fn kuhn_munkres(case: &Case<Stones>) -> i32 {
    let spare: Vec<Spot> =
        spots(case).flat_map(|spot| (1..case[spot]).map(move |_| spot)).collect();
    let empty: Vec<Spot> = spots(case).filter(|&spot| case[spot] == 0).collect();
    let cost = |(stone, hole)| manhattan(spare[stone], empty[hole]);
    if spare.is_empty() {
        0
    } else {
        kuhn_munkres_min(&pathfinding::matrix::Matrix::from_fn(spare.len(), empty.len(), cost)).0
    }
}

fn by_legs(case: &Case<Forest>, leg: impl Fn(Spot, Spot) -> Option<i32>) -> i32 {
    let mut trees: Vec<Spot> = spots(case).filter(|&spot| case[spot] > 1).collect();
    trees.sort_unstable_by_key(|&tree| case[tree]);
    let legs = [(0, 0)].iter().chain(&trees).zip(&trees);
    legs.map(|(&from, &to)| leg(from, to)).sum::<Option<i32>>().unwrap_or(-1)
}

pub fn forest_bfs(case: &Case<Forest>) -> i32 {
    let open = |&spot: &Spot| neighbours(case, spot).filter(|&next| case[next] > 0);
    by_legs(case, |from, to| bfs(&from, open, |&spot| spot == to).map(|path| path.len() as i32 - 1))
}

pub fn forest_astar(case: &Case<Forest>) -> i32 {
    let open =
        |&spot: &Spot| neighbours(case, spot).filter(|&next| case[next] > 0).map(|next| (next, 1));
    by_legs(case, |from, to| {
        Some(astar(&from, open, |&spot| manhattan(spot, to), |&spot| spot == to)?.1)
    })
}

/// The crate's BFS gives no distances, so this searches from a node that leads to every zero.
pub fn matrix_dijkstra(case: &Case<Matrix>) -> Grid {
    let onward = |spot: &Option<Spot>| -> Vec<(Option<Spot>, i32)> {
        match *spot {
            None => {
                spots(case).filter(|&spot| case[spot] == 0).map(|zero| (Some(zero), 0)).collect()
            }
            Some(spot) => neighbours(case, spot).map(|next| (Some(next), 1)).collect(),
        }
    };
    let reached = dijkstra_all(&None, onward);
    Grid::from_fn(case.rows(), case.cols(), |row, col| reached[&Some((row, col))].1)
}

pub fn snakes_bfs(case: &Case<Snakes>) -> i32 {
    let (side, last) = (case.rows(), case.cells().len());
    let end = |square: usize| {
        let (level, along) = ((square - 1) / side, (square - 1) % side);
        let cell = (side - 1 - level, if level % 2 == 0 { along } else { side - 1 - along });
        usize::try_from(case[cell]).unwrap_or(square)
    };
    let moves = |&square: &usize| (square + 1..=last.min(square + 6)).map(end);
    bfs(&1, moves, |&square| square == last).map_or(-1, |path| path.len() as i32 - 1)
}
