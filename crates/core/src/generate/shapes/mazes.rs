//! Layouts with long routes, which all start at the origin.

use std::ops::Range;

use super::{OPEN, WALL, open};
use crate::generate::paths::{Terrain, UNREACHED, diagonal_neighbours, neighbours};
use crate::model::{Dice, Grid};

/// The share of walls in a tangle. From about 0.41 on, a large grid falls apart into islands.
const TANGLE_WALLS: Range<f64> = 0.3..0.4;
/// About every other time, the origin is walled in with less than a third of the cells.
const TANGLE_TRIES: usize = 6;

/// Parallel walls, with doors near alternate ends.
pub fn serpentine(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let tight = dice.extreme() || dice.chance(0.5);
    let (pitch, inset) =
        if tight { (2, 0) } else { (dice.skewed(2..=6), dice.skewed(0..=cols - 1)) };
    let mut grid = open(rows, cols, dice);
    for (wall, row) in (pitch - 1..rows).step_by(pitch).enumerate() {
        let door = dice.pick(0..=inset);
        let door = if wall % 2 == 0 { cols - 1 - door } else { door };
        (0..cols).filter(|&col| col != door).for_each(|col| grid[(row, col)] = WALL);
    }
    grid
}

/// A serpentine along the diagonals. Its walls are thinner, so its route is a third longer.
pub fn zigzag(rows: usize, cols: usize, _: &mut Dice) -> Grid {
    Grid::from_fn(rows, cols, |row, col| {
        let (wall, is_wall) = ((row + col) / 3, (row + col) % 3 == 2);
        let is_door =
            if wall % 2 == 0 { row == 0 || col == cols - 1 } else { col == 0 || row == rows - 1 };
        if is_wall && !is_door { WALL } else { OPEN }
    })
}

/// Two open fields joined by a serpentine. With a fifth of the rows in each field, about as many
/// cells lie as far apart as they can, so sums of distances are largest.
pub fn barbell(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let field = if dice.extreme() { rows / 5 } else { dice.pick(0..=rows / 2) };
    let winding = serpentine(rows, cols, dice);
    let is_field = |row: usize| row < field || row >= rows - field;
    Grid::from_fn(rows, cols, |row, col| if is_field(row) { OPEN } else { winding[(row, col)] })
}

/// Scattered walls, nearly too many to get through, so that routes both wind and branch. What
/// cannot be reached from the origin is wall too.
pub fn tangle(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let mut tangle = Grid::filled(rows, cols, WALL);
    for _ in 0..TANGLE_TRIES {
        let density =
            TANGLE_WALLS.start + dice.fraction() * (TANGLE_WALLS.end - TANGLE_WALLS.start);
        let noise =
            Grid::from_fn(rows, cols, |_, _| if dice.chance(density) { WALL } else { OPEN });
        let steps = Terrain::new(&noise, |cell| cell == OPEN).distances(&[0]);
        let mut reached = 0;
        for (cell, steps) in tangle.cells_mut().iter_mut().zip(steps) {
            *cell = if steps == UNREACHED { WALL } else { OPEN };
            reached += usize::from(steps != UNREACHED);
        }
        if 3 * reached >= tangle.area() {
            break;
        }
    }
    tangle
}

/// Rooms at the tips of an H-tree, which all lie equally far from the origin. A breadth-first search
/// enters them at one moment, and has several times as many cells waiting as in an open field.
pub fn rooms(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let mut grid = Grid::filled(rows, cols, WALL);
    let mut clear = |from: [usize; 2], to: [usize; 2]| {
        for row in from[0]..=to[0] {
            (from[1]..=to[1]).for_each(|col| grid[(row, col)] = OPEN);
        }
    };
    // Each plot reaches this far from its middle, to the corridors that it shares with the next.
    let mut reach = [(rows - 1) / 2, (cols - 1) / 2];
    let mut middles = vec![reach];
    clear([0, 0], [0, reach[1]]);
    clear([0, reach[1]], reach);
    // Plots are halved by turns across and down, while a wall fits between the corridors.
    let mut axis = 1;
    while reach[axis] >= 3 && (dice.extreme() || dice.chance(0.85)) {
        reach[axis] /= 2;
        for middle in std::mem::take(&mut middles) {
            let (mut before, mut after) = (middle, middle);
            (before[axis], after[axis]) = (middle[axis] - reach[axis], middle[axis] + reach[axis]);
            clear(before, after);
            middles.extend([before, after]);
        }
        axis = 1 - axis;
    }
    let [down, across] = reach.map(|reach| reach.saturating_sub(2));
    for [row, col] in middles {
        clear([row - down, col - across], [row + down, col + across]);
    }
    grid
}

/// A maze dug depth first from the origin.
pub fn tunnels(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let straightness = if dice.chance(0.3) { 1.0 } else { dice.fraction() };
    dig(rows, cols, straightness, dice)
}

/// A maze that never turns by choice.
pub fn spiral(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    dig(rows, cols, 1.0, dice)
}

/// One thin way from corner to corner, which also steps diagonally and never touches itself.
pub fn corridor(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let mut grid = Grid::filled(rows, cols, WALL).with(0, OPEN);
    let around = |grid: &Grid, cell| neighbours(grid, cell).chain(diagonal_neighbours(grid, cell));
    let (mut trail, mut is_dead_end, mut ways) = (vec![0], vec![false; grid.area()], Vec::new());
    // Depth first, so it comes to every cell in the end.
    while let Some(&cell) = trail.last().filter(|&&cell| cell + 1 < grid.area()) {
        let is_dug = |cell: &usize| grid.cells()[*cell] == OPEN;
        ways.clear();
        ways.extend(around(&grid, cell).filter(|next| {
            !is_dead_end[*next] && !is_dug(next) && around(&grid, *next).filter(is_dug).count() == 1
        }));
        if ways.is_empty() {
            (grid.cells_mut()[cell], is_dead_end[cell]) = (WALL, true);
            trail.pop();
        } else {
            let next = dice.one_of(&ways);
            grid.cells_mut()[next] = OPEN;
            trail.push(next);
        }
    }
    grid
}

fn dig(rows: usize, cols: usize, straightness: f64, dice: &mut Dice) -> Grid {
    let mut grid = Grid::filled(rows, cols, WALL).with(0, OPEN);
    let mut trail = vec![0];
    let mut ways = Vec::new();
    while let Some(&cell) = trail.last() {
        let dug = |cell: &usize| grid.cells()[*cell] == OPEN;
        ways.clear();
        ways.extend(
            neighbours(&grid, cell)
                .filter(|next| !dug(next) && neighbours(&grid, *next).filter(dug).count() == 1),
        );
        if ways.is_empty() {
            trail.pop();
            continue;
        }
        let behind = trail[trail.len().saturating_sub(2)];
        let ahead = ways.iter().copied().find(|next| next + behind == 2 * cell);
        let next =
            ahead.filter(|_| dice.chance(straightness)).unwrap_or_else(|| dice.one_of(&ways));
        grid.cells_mut()[next] = OPEN;
        trail.push(next);
    }
    grid
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::shapes::{ALL, Shape, sizes};

    /// The steps from the origin to each cell that can be reached, on an extreme grid of 50×50.
    fn steps(shape: Shape) -> Vec<i32> {
        let grid = Dice::seeded(1, 1, |dice| {
            dice.go_to_extremes();
            shape(50, 50, dice)
        });
        let mut steps = Terrain::new(&grid, |cell| cell == OPEN).distances(&[0]);
        steps.retain(|&steps| steps != UNREACHED);
        assert_eq!(steps.len(), grid.cells().iter().filter(|&&cell| cell == OPEN).count());
        steps
    }

    #[test]
    fn mazes_are_connected_and_as_extreme_as_they_say() {
        let longest = |shape| steps(shape).into_iter().max().unwrap();
        assert_eq!(longest(serpentine), 1_274);
        assert!(longest(zigzag) > 1_550);
        assert!(steps(barbell).len() > 1_700 && longest(barbell) > 750);
        assert!((834..1_800).contains(&steps(tangle).len()));
    }

    #[test]
    fn rooms_are_reached_at_one_moment() {
        let widest = |shape| {
            let steps = steps(shape);
            steps.iter().map(|level| steps.iter().filter(|it| *it == level).count()).max().unwrap()
        };
        assert_eq!((widest(open), widest(rooms)), (50, 192));
    }

    #[test]
    fn every_shape_can_have_any_size() {
        for (number, (rows, cols)) in (0..).zip(sizes(40)) {
            for shape in ALL {
                let grid = Dice::seeded(1, number, |dice| shape(rows, cols, dice));
                assert_eq!((grid.rows(), grid.cols()), (rows, cols));
            }
        }
    }
}
