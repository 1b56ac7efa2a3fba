//! The textbook solver, a BFS from all zeros, and the ways people get it wrong.

use std::collections::VecDeque;

use super::Matrix;
use crate::common::mistakes;
use gridfuzz_core::{Case, Grid};

mistakes! { Matrix;
    LongerSide "longer-side-as-infinity" "Starts every distance at max(m, n), which a real one can exceed.",
    Hundred "hundred-as-infinity" "Starts every distance at 100, which a real one can exceed.",
    StraightLines "straight-lines-only" "Looks for zeros only in a cell's own row and column.",
    OneSweep "one-sweep" "Sweeps from the top left and never back, so zeros below and to the right are missed.",
    Diagonal "diagonal-neighbours" "Counts a diagonal neighbour as one step away.",
    DepthFirst "depth-first" "Searches depth first and keeps the first distance that it finds.",
    TwelveBits "twelve-bit-distance" "Keeps distances in 12 bits, except in a single row or column.",
}

const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

fn switched<const FLAWED: bool>(case: &Case<Matrix>, flaw: Option<Flaw>) -> Option<Grid> {
    let has = |this| FLAWED && flaw == Some(this);
    let (rows, cols) = (case.rows() as i32, case.cols() as i32);
    let infinity = match flaw {
        Some(Flaw::LongerSide) => rows.max(cols),
        Some(Flaw::Hundred) => 100,
        Some(Flaw::TwelveBits) if rows.min(cols) > 1 => 4_095,
        _ => i32::MAX,
    };
    let search = |steps: &[(i32, i32)]| {
        let mut distance = vec![vec![infinity; cols as usize]; rows as usize];
        let mut visited = vec![vec![false; cols as usize]; rows as usize];
        let mut queue = VecDeque::new();
        for (row, cells) in case.each_row().enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                if cell == 0 {
                    (distance[row][col], visited[row][col]) = (0, true);
                    queue.push_back((row as i32, col as i32));
                }
            }
        }
        let depth_first = has(Flaw::DepthFirst);
        while let Some((row, col)) = if depth_first { queue.pop_back() } else { queue.pop_front() }
        {
            let further = distance[row as usize][col as usize].saturating_add(1).min(infinity);
            for (down, across) in steps {
                let (row, col) = (row + down, col + across);
                let inside = (0..rows).contains(&row) && (0..cols).contains(&col);
                if inside && !visited[row as usize][col as usize] {
                    visited[row as usize][col as usize] = true;
                    distance[row as usize][col as usize] = further;
                    queue.push_back((row, col));
                }
            }
        }
        Grid::from_cells(case.rows(), case.cols(), distance.concat())
    };
    Some(match flaw {
        Some(Flaw::OneSweep) => search(&STEPS[..2]),
        Some(Flaw::Diagonal) => search(&STEPS),
        Some(Flaw::StraightLines) => {
            let (vertical, horizontal) = (search(&[(1, 0), (-1, 0)]), search(&[(0, 1), (0, -1)]));
            Grid::from_fn(case.rows(), case.cols(), |row, col| {
                vertical[(row, col)].min(horizontal[(row, col)])
            })
        }
        _ => search(&STEPS[..4]),
    })
}
