//! The textbook solver, a BFS for each tree, and the ways people get it wrong.

use std::collections::VecDeque;

use super::{Forest, MOST_SIDE, OBSTACLE};
use crate::common::mistakes;
use gridfuzz_core::Case;
use gridfuzz_core::generate::paths::{Terrain, UNREACHED, neighbours};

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
    ByteStamp "eight-bit-stamp" "Marks visited cells with the leg's number in 8 bits, so the marks of 256 legs ago come back.",
    SixRounds "six-rounds" "Relaxes distances towards the origin and back six times, not until nothing changes.",
    PackedTotal "twenty-bit-total" "Keeps the total in 20 bits.",
}

type Site = (i32, i32);

/// Room for any forest. A power of two spares bounds checks.
const CELLS: usize = (MOST_SIDE * MOST_SIDE).next_power_of_two();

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
    let mut stamps = has(Flaw::ByteStamp).then(|| vec![vec![None; case.cols()]; case.rows()]);
    let links = has(Flaw::SixRounds).then(|| links_outwards(case));
    let (mut here, mut total) = ((0, 0), 0);
    for (number, (height, tree)) in trees.into_iter().enumerate() {
        let search =
            |visited: &mut [_]| leg::<FLAWED>(&forest, visited, here, (height, tree), flaw);
        let steps = if let Some(visited) = &mut kept {
            search(visited)
        } else if let Some(stamps) = &mut stamps {
            with_stamp(stamps, number as u8, search)
        } else if let Some(links) = &links {
            six_rounds(case, links, here, tree)
        } else {
            search(&mut unvisited())
        };
        if steps < 0 && !has(Flaw::FailedLegAdded) {
            return Some(-1);
        }
        total += if has(Flaw::ByteLeg) { i32::from(steps as u8) } else { steps };
        here = tree;
    }
    Some(match flaw {
        Some(Flaw::ShortTotal) => i32::from(total as i16),
        Some(Flaw::PackedTotal) => total % (1 << 20),
        _ => total,
    })
}

fn leg<const FLAWED: bool>(
    forest: &[Vec<i32>],
    visited: &mut [Vec<bool>],
    start: Site,
    (height, tree): (i32, Site),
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

/// Searches with the cells that bear `stamp` taken as visited, and stamps those that it visits.
fn with_stamp(
    stamps: &mut [Vec<Option<u8>>],
    stamp: u8,
    search: impl FnOnce(&mut [Vec<bool>]) -> i32,
) -> i32 {
    let bearing = |row: &Vec<_>| row.iter().map(|&old| old == Some(stamp)).collect();
    let mut visited: Vec<Vec<bool>> = stamps.iter().map(bearing).collect();
    let steps = search(&mut visited);
    for (stamps, visited) in stamps.iter_mut().zip(visited) {
        for (old, is_visited) in stamps.iter_mut().zip(visited) {
            *old = if is_visited { Some(stamp) } else { *old };
        }
    }
    steps
}

/// Each pair of neighbours that can be reached, the one nearer to the origin first, by distance.
fn links_outwards(case: &Case<Forest>) -> Vec<(usize, usize)> {
    let steps = Terrain::new(case, |cell| cell != OBSTACLE).distances(&[0]);
    let mut links = Vec::new();
    for near in 0..case.area() {
        let is_further = |&far: &usize| steps[near] < steps[far] && steps[far] != UNREACHED;
        links.extend(neighbours(case, near).filter(is_further).map(|far| (near, far)));
    }
    links.sort_by_cached_key(|&(near, _)| steps[near]);
    links
}

fn six_rounds(case: &Case<Forest>, links: &[(usize, usize)], start: Site, tree: Site) -> i32 {
    let index = |(row, col): Site| row as usize * case.cols() + col as usize;
    let manhattan = (start.0 - tree.0).abs() + (start.1 - tree.1).abs();
    if manhattan <= 1 {
        return manhattan;
    }
    let no_route = case.area() as i16;
    let mut steps = [no_route; CELLS];
    steps[index(start)] = 0;
    for _ in 0..6 {
        let before = steps;
        // No check on bounds or overflow is left, since a fuzzer would count each one.
        let mut relax = |from: usize, to: usize| {
            steps[to % CELLS] = steps[to % CELLS].min(steps[from % CELLS].wrapping_add(1));
        };
        links.iter().rev().for_each(|&(near, far)| relax(far, near));
        links.iter().for_each(|&(near, far)| relax(near, far));
        if i32::from(steps[index(tree)]) == manhattan || steps == before {
            break;
        }
    }
    if steps[index(tree)] == no_route { -1 } else { steps[index(tree)].into() }
}
