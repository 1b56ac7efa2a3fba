//! Plain shortest paths for generators, proofs and certificates. No solver or reference uses them.

use crate::model::Grid;

/// The distance to a cell that no route leads to.
pub const UNREACHED: i32 = i32::MAX;

/// The indexes of the cells above, left of, right of and below `index`.
pub fn neighbours(grid: &Grid, index: usize) -> impl Iterator<Item = usize> + use<> {
    neighbours_within((grid.rows(), grid.cols()), index)
}

/// The same in a table of this shape.
pub(crate) fn neighbours_within(
    (rows, cols): (usize, usize),
    index: usize,
) -> impl Iterator<Item = usize> {
    let (row, col) = (index / cols, index % cols);
    [
        (row > 0).then(|| index - cols),
        (col > 0).then(|| index - 1),
        (col + 1 < cols).then(|| index + 1),
        (row + 1 < rows).then(|| index + cols),
    ]
    .into_iter()
    .flatten()
}

/// The cells that touch `index` at a corner.
pub(crate) fn diagonal_neighbours(
    grid: &Grid,
    index: usize,
) -> impl Iterator<Item = usize> + use<> {
    let ((row, col), rows, cols) = (grid.position(index), grid.rows(), grid.cols());
    let beside =
        |at: usize, length| [at.wrapping_sub(1), at + 1].into_iter().filter(move |&it| it < length);
    beside(row, rows).flat_map(move |row| beside(col, cols).map(move |col| row * cols + col))
}

/// The steps between two cells if nothing is in the way.
pub fn manhattan(grid: &Grid, from: usize, to: usize) -> i32 {
    let (from, to) = (grid.position(from), grid.position(to));
    (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as i32
}

/// Which steps can be taken on a grid.
pub struct Terrain {
    /// For each cell, the open cells next to it, filled up with the cell itself.
    exits: Vec<[u32; 4]>,
}

impl Terrain {
    /// A step may end on any cell whose value is `open`.
    pub fn new(grid: &Grid, open: impl Fn(i32) -> bool) -> Self {
        let exits_of = |cell| {
            let mut exits = [cell as u32; 4];
            let open_neighbours = neighbours(grid, cell).filter(|&next| open(grid.cells()[next]));
            exits.iter_mut().zip(open_neighbours).for_each(|(exit, next)| *exit = next as u32);
            exits
        };
        Self { exits: (0..grid.area()).map(exits_of).collect() }
    }

    /// Steps from the nearest source to every cell.
    pub fn distances(&self, sources: &[usize]) -> Vec<i32> {
        self.search(sources, None)
    }

    /// The cells of a shortest route, both ends included.
    pub fn route(&self, from: usize, to: usize) -> Option<Vec<usize>> {
        // Searching backwards lets the route start on a closed cell.
        let exits = |cell: usize| self.exits[cell].into_iter().map(|next| next as usize);
        let steps = self.search(&[to], Some(from));
        let mut route = vec![from];
        while let Some(&cell) = route.last().filter(|&&cell| cell != to) {
            let next = exits(cell).min_by_key(|&next| steps[next]);
            route.push(next.filter(|&next| steps[next] != UNREACHED)?);
        }
        Some(route)
    }

    fn search(&self, sources: &[usize], until: Option<usize>) -> Vec<i32> {
        let mut steps = vec![UNREACHED; self.exits.len()];
        let mut queue = Vec::with_capacity(self.exits.len());
        for &source in sources {
            steps[source] = 0;
            queue.push(source);
        }
        let mut head = 0;
        while let Some(&cell) = queue.get(head).filter(|&&cell| Some(cell) != until) {
            head += 1;
            for next in self.exits[cell].map(|next| next as usize) {
                if steps[next] == UNREACHED {
                    steps[next] = steps[cell] + 1;
                    queue.push(next);
                }
            }
        }
        steps
    }
}

/// Whether `steps` are the true distances on an open grid, judged cell by cell with no search: a source has 0,
/// and any other cell has one more than its least neighbour.
///
/// Following least neighbours down to 0 shows that no value is too low; induction along a
/// shortest path shows that none is too high.
pub fn are_distances(steps: &[i32], cols: usize, is_source: impl Fn(usize) -> bool) -> bool {
    let at = |index: usize| steps.get(index).copied().unwrap_or(UNREACHED);
    steps.iter().zip((0..cols).cycle()).enumerate().all(|(index, (&claimed, col))| {
        let left = if col > 0 { at(index - 1) } else { UNREACHED };
        let right = if col + 1 < cols { at(index + 1) } else { UNREACHED };
        let least = left.min(right).min(at(index.wrapping_sub(cols))).min(at(index + cols));
        claimed == if is_source(index) { 0 } else { least.saturating_add(1) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_beyond_sixteen_bits_are_reached() {
        let terrain = Terrain::new(&Grid::filled(300, 300, 1), |_| true);
        assert_eq!(terrain.distances(&[0])[89_999], 598);
        assert_eq!(terrain.route(89_999, 89_998), Some(vec![89_999, 89_998]));
    }

    #[test]
    fn the_certificate_takes_the_true_distances_and_no_others() {
        let grid = Grid::try_from(vec![vec![1, 1, 1, 0, 1], vec![1, 0, 1, 0, 1]]).unwrap();
        let certifies = |steps: &[i32]| are_distances(steps, 5, |at| grid.cells()[at] == 0);
        let steps = Terrain::new(&grid, |_| true).distances(&[3, 6, 8]);
        assert_eq!(steps[0], 2);
        assert!(certifies(&steps));
        for cell in 0..steps.len() {
            for forged in (-1..9).chain([UNREACHED]).filter(|&forged| forged != steps[cell]) {
                let mut forgery = steps.clone();
                forgery[cell] = forged;
                assert!(!certifies(&forgery), "{forgery:?}");
            }
        }
    }
}
