//! Many legs at once, in vector lanes.
//!
//! Every cell holds its distances from 32 trees, and each of those trees serves two legs: the one
//! that ends there and the one that starts there. The links between neighbouring cells are listed
//! in the order of one breadth-first search. Relaxing them inwards, then outwards, settles every
//! route that goes towards the search's root and then away, which in a maze without loops is all
//! of them. Where there are loops, the two passes repeat until nothing changes.

use super::{OBSTACLE, Spot};
use crate::common::observe_within;
use gridfuzz_core::Grid;

const LANES: usize = 32;
type Lanes = [i16; LANES];

/// Above every distance, with room to add one.
const FAR: i16 = 20_000;

const CLOSED: u16 = u16::MAX;
const UNSEEN: u16 = u16::MAX - 1;

/// The cells that can be reached from a root, numbered in breadth-first order.
struct Region {
    /// Each tree's number.
    trees: Vec<usize>,
    cells: usize,
    /// Pairs of neighbours, the one nearer to the root first.
    links: Vec<(u16, u16)>,
}

/// The steps from the first of `trees` through all the others.
pub(super) fn total(grid: &Grid, trees: &[Spot]) -> Option<usize> {
    let region = Region::around(grid, trees)?;
    let has_loops = region.links.len() >= region.cells;
    let mut distances = vec![[FAR; LANES]; region.cells];
    let mut total = 0;
    for first in (0..trees.len() - 1).step_by(2 * LANES) {
        let stops = &region.trees[first..trees.len().min(first + 2 * LANES + 1)];
        distances.fill([FAR; LANES]);
        for (lane, &source) in stops.iter().skip(1).step_by(2).enumerate() {
            distances[source][lane] = 0;
        }

        let inwards = || region.links.iter().rev().map(|&(near, far)| (far, near));
        let outwards = || region.links.iter().copied();
        relax(&mut distances, inwards());
        relax(&mut distances, outwards());
        let mut rounds = 0;
        while has_loops && relax(&mut distances, inwards()) && relax(&mut distances, outwards()) {
            rounds += 1;
        }
        // Each round settles at least one more cell of every shortest route.
        observe_within("rounds", region.cells, || rounds);

        for (leg, ends) in stops.windows(2).enumerate() {
            let steps = distances[ends[leg % 2]][leg / 2] as usize;
            // No route has more steps than the region has cells, which are far fewer than `FAR`.
            observe_within("longest leg", region.cells, || steps);
            total += steps;
        }
    }
    Some(total)
}

/// Carries distances along each link in turn. Says whether any fell.
#[inline(always)]
fn relax(distances: &mut [Lanes], links: impl Iterator<Item = (u16, u16)>) -> bool {
    let mut changes = [0; LANES];
    for (from, to) in links {
        let (from, to) = (distances[usize::from(from)], &mut distances[usize::from(to)]);
        // A plain loop, since `array::from_fn` is vectorised only where it happens to be inlined.
        // Nothing in it has an overflow check, which would undo that in a fuzz target.
        for lane in 0..LANES {
            let after = to[lane].min(from[lane].wrapping_add(1));
            changes[lane] |= to[lane] ^ after;
            to[lane] = after;
        }
    }
    changes != [0; LANES]
}

impl Region {
    /// The region of the first tree, unless another tree lies outside it.
    fn around(grid: &Grid, trees: &[Spot]) -> Option<Self> {
        let stride = grid.cols() + 1;
        let index = |row: usize, col: usize| (row + 1) * stride + col;
        let mut numbers = vec![CLOSED; index(grid.rows(), grid.cols())];
        for (row, cells) in grid.each_row().enumerate() {
            for (number, &cell) in numbers[index(row, 0)..].iter_mut().zip(cells) {
                *number = if cell == OBSTACLE { CLOSED } else { UNSEEN };
            }
        }

        let trees = trees.iter().map(|&(row, col)| index(row.into(), col.into()));
        let root = trees.clone().next()?;
        let mut order = Vec::with_capacity(grid.area());
        let mut links = Vec::with_capacity(grid.area());
        order.push(root);
        numbers[root] = 0;
        let mut near = 0;
        while let Some(&cell) = order.get(usize::from(near)) {
            for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                if numbers[next] == UNSEEN {
                    numbers[next] = order.len() as u16;
                    order.push(next);
                }
                if (near..UNSEEN).contains(&numbers[next]) {
                    links.push((near, numbers[next]));
                }
            }
            near += 1;
        }

        let numbered = trees.map(|tree| (numbers[tree] != UNSEEN).then_some(numbers[tree].into()));
        Some(Self { trees: numbered.collect::<Option<_>>()?, cells: order.len(), links })
    }
}
