//! The textbook solver, a BFS for each tree, and the ways people get it wrong.

use std::collections::VecDeque;

use super::Forest;
use crate::Case;
use crate::problems::mistakes;

mistakes! { Forest;
    NoZeroLeg "no-zero-step-leg" "Looks for the tree only among neighbours, so it misses one that it already stands on.",
    VisitedKept "visited-kept" "Keeps the visited marks of one leg for the next.",
    WrongRow "target-in-wrong-row" "Recognises the tree by its height, but reads the row that it came from.",
    LateBounds "bounds-after-read" "Reads a neighbour before checking that it lies inside the grid.",
    GroundIsTree "ground-as-tree" "Counts ground, the value 1, as a tree to cut.",
    ReadingOrder "reading-order" "Cuts the trees in reading order, not by height.",
    TreesBlock "standing-trees-block" "Treats a tree that is still standing as an obstacle.",
    Manhattan "manhattan-distance" "Takes the Manhattan distance for a leg, ignoring obstacles.",
    FailedLegAdded "failed-leg-added" "Adds the -1 of an unreachable tree to the total and carries on.",
    SwappedBounds "swapped-bounds" "Checks rows against the number of columns, and columns against the rows.",
    FiveBits "five-bit-coordinate" "Packs a tree's column into five bits, which hold only up to 31.",
    ByteLeg "eight-bit-leg" "Keeps a leg's length in 8 bits.",
    ShortTotal "sixteen-bit-total" "Keeps the total in a signed 16-bit integer.",
}

type Spot = (i32, i32);

fn switched<const FLAWED: bool>(case: &Case<Forest>, flaw: Option<Flaw>) -> Option<i32> {
    let has = |this| FLAWED && flaw == Some(this);
    let forest = case.to_rows();
    let mut trees = Vec::new();
    for (row, cells) in (0..).zip(&forest) {
        for (col, &height) in (0..).zip(cells) {
            if height > 1 || has(Flaw::GroundIsTree) && height == 1 {
                let packed = row << 5 | col;
                let spot =
                    if has(Flaw::FiveBits) { (packed >> 5, packed & 31) } else { (row, col) };
                trees.push((height, spot));
            }
        }
    }
    if !has(Flaw::ReadingOrder) {
        trees.sort_unstable();
    }

    let unvisited = || vec![vec![false; case.cols()]; case.rows()];
    let mut kept = has(Flaw::VisitedKept).then(unvisited);
    let (mut here, mut total) = ((0, 0), 0);
    for (height, tree) in trees {
        let steps = match &mut kept {
            Some(visited) => leg::<FLAWED>(&forest, visited, here, (height, tree), flaw),
            None => leg::<FLAWED>(&forest, &mut unvisited(), here, (height, tree), flaw),
        };
        if steps < 0 && !has(Flaw::FailedLegAdded) {
            return Some(-1);
        }
        total += if has(Flaw::ByteLeg) { i32::from(steps as u8) } else { steps };
        here = tree;
    }
    Some(if has(Flaw::ShortTotal) { i32::from(total as i16) } else { total })
}

fn leg<const FLAWED: bool>(
    forest: &[Vec<i32>],
    visited: &mut [Vec<bool>],
    start: Spot,
    (height, tree): (i32, Spot),
    flaw: Option<Flaw>,
) -> i32 {
    let has = |this| FLAWED && flaw == Some(this);
    if has(Flaw::Manhattan) {
        return (start.0 - tree.0).abs() + (start.1 - tree.1).abs();
    }
    if start == tree && !has(Flaw::NoZeroLeg) {
        return 0;
    }
    let (rows, cols) = (forest.len() as i32, forest[0].len() as i32);
    let (rows, cols) = if has(Flaw::SwappedBounds) { (cols, rows) } else { (rows, cols) };
    let value = |row: i32, col: i32| forest[row as usize][col as usize];

    visited[start.0 as usize][start.1 as usize] = true;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some(((from_row, from_col), steps)) = queue.pop_front() {
        for (down, across) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let (row, col) = (from_row + down, from_col + across);
            if has(Flaw::LateBounds) && value(row, col) == 0 {
                continue;
            }
            let inside = (0..rows).contains(&row) && (0..cols).contains(&col);
            if !inside || visited[row as usize][col as usize] || value(row, col) == 0 {
                continue;
            }
            if has(Flaw::TreesBlock) && value(row, col) > height {
                continue;
            }
            if if has(Flaw::WrongRow) { value(from_row, col) == height } else { (row, col) == tree }
            {
                return steps + 1;
            }
            visited[row as usize][col as usize] = true;
            queue.push_back(((row, col), steps + 1));
        }
    }
    -1
}
