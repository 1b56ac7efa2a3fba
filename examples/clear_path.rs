//! A fifth problem: the shortest clear path through a square grid of 0 (clear) and 1 (blocked).
//!
//! A path runs from the top left to the bottom right, moves in any of eight directions, and its
//! length is the number of cells on it. The answer is -1 if there is none.
//!
//! The fast solver has a real bug. `cargo run --example clear_path` finds it, and shrinks it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridfuzz::{Campaign, Case, CorpusError, Dice, Grid, Problem};

struct ClearPath;

impl Problem for ClearPath {
    const NAME: &'static str = "clear-path";
    type Answer = i32;

    fn validate(grid: &Grid) -> Result<(), String> {
        if grid.rows() != grid.cols() || grid.rows() > 20 {
            return Err("the grid must be square, and at most 20×20".into());
        }
        match grid.cells().iter().find(|cell| !(0..=1).contains(*cell)) {
            Some(cell) => Err(format!("a cell holds {cell}, not 0 or 1")),
            None => Ok(()),
        }
    }

    fn generate(dice: &mut Dice) -> Grid {
        let (side, blocked) = (dice.side(1..=20), dice.fraction() * 0.6);
        Grid::from_fn(side, side, |_, _| dice.chance(blocked).into())
    }

    /// A* search. Its estimate of the way left is the Manhattan distance, which is too much where
    /// moves can be diagonal.
    fn solve(grid: &Case<Self>) -> i32 {
        let last = grid.rows() - 1;
        let mut done = Grid::from_fn(grid.rows(), grid.cols(), |_, _| 0);
        let mut open = BinaryHeap::new();
        if grid[(0, 0)] == 0 {
            open.push(Reverse((0, 1, (0, 0))));
        }
        while let Some(Reverse((_, length, cell))) = open.pop() {
            if cell == (last, last) {
                return length as i32;
            }
            if std::mem::replace(&mut done[cell], 1) == 0 {
                for row in cell.0.saturating_sub(1)..=last.min(cell.0 + 1) {
                    for col in cell.1.saturating_sub(1)..=last.min(cell.1 + 1) {
                        if grid[(row, col)] == 0 {
                            let way_left = (last - row) + (last - col);
                            open.push(Reverse((length + 1 + way_left, length + 1, (row, col))));
                        }
                    }
                }
            }
        }
        -1
    }

    /// The cells that paths of each length can end on.
    fn reference(grid: &Case<Self>) -> i32 {
        let side = grid.rows();
        let cells = (0..side).flat_map(|row| (0..side).map(move |col| (row, col)));
        let mut clear: Vec<_> = cells.filter(|&cell| grid[cell] == 0).collect();
        let mut ends: Vec<_> = clear.extract_if(.., |cell| *cell == (0, 0)).collect();
        for length in 1..=side * side {
            if ends.contains(&(side - 1, side - 1)) {
                return length as i32;
            }
            let touches = |&mut (row, col): &mut (usize, usize)| {
                ends.iter().any(|end| row.abs_diff(end.0) <= 1 && col.abs_diff(end.1) <= 1)
            };
            ends = clear.extract_if(.., touches).collect();
        }
        -1
    }
}

fn main() -> Result<(), CorpusError> {
    // The bug is meant, so its case is not kept.
    let corpus = tempfile::tempdir().expect("there is a temporary folder");
    println!("{}", Campaign::new(ClearPath).corpus(corpus.path()).seed(1).run()?);
    Ok(())
}

#[test]
fn the_bug_is_caught_and_shrunk() {
    let corpus = tempfile::tempdir().unwrap();
    let failure =
        Campaign::new(ClearPath).corpus(corpus.path()).seed(1).run().unwrap().failure.unwrap();
    assert!(failure.grid().rows() <= 6, "{failure}");
}
