//! Ways to fill a grid when nothing is known but the values that it may hold.

use super::domain::Domain;
use super::palette::{Palette, SYMBOLS, Values};
use super::paths::{diagonal_neighbours, neighbours};
use super::shapes::{self, OPEN, Shape, WALL};
use crate::model::{Dice, Grid, TURNS, Table};

/// The ways to number a grid's cells: from each corner, along rows or columns, turning or not.
pub(crate) const ORDERS: usize = 16;
/// How far a cell's value may be from its own number: a little more than a die's reach.
pub(crate) const LARGEST_OFFSET: i32 = 7;
/// The longest run of equal values, in a grid of runs.
const LONGEST_RUN: usize = 12;
/// The share of shapes that get a few flaws, for short cuts and dead ends.
const FLAWED: f64 = 0.3;
/// The share of shapes that are a corridor with diagonal steps: about as many as of any other.
const CORRIDORS: f64 = 0.08;

#[derive(Clone)]
pub(crate) enum Recipe {
    Noise(Palette),
    /// Stretches of equal values, along one of the [`ORDERS`].
    Runs {
        order: usize,
        palette: Palette,
    },
    /// One line of noise, as every row or as every column.
    Repeated {
        by_rows: bool,
        palette: Palette,
    },
    /// Each cell holds its own number in one of the [`ORDERS`], plus an offset.
    OwnIndex {
        order: usize,
        offset: i32,
    },
    Painted {
        layout: PlacedShape,
        open: Palette,
        wall: Palette,
    },
    /// Values that change along the way through a shape, between walls of the lowest or the highest.
    Ramp {
        layout: PlacedShape,
        course: Course,
        high_walls: bool,
        stretched: bool,
    },
}

/// A shape, and how it is laid on the grid.
#[derive(Clone, Copy)]
pub struct PlacedShape {
    pub name: &'static str,
    pub shape: Shape,
    /// One of the [`TURNS`].
    pub turn: usize,
    pub flawed: bool,
    /// Whether a way is opened to the far corner, where many problems end.
    pub joined: bool,
    /// Whether the way through it also steps diagonally.
    pub diagonal: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Course {
    Rising,
    Falling,
    /// Each next value lies at the other end of the way.
    Alternating,
}

/// The first makes the longest walks, and so the most work and the largest totals.
pub(crate) const COURSES: [Course; 3] = [Course::Alternating, Course::Rising, Course::Falling];

pub(crate) struct Picture {
    pub cells: Vec<i64>,
    /// The cells where the longest way through its shape starts and ends, if it has a shape.
    pub ends: Option<[usize; 2]>,
}

impl Recipe {
    pub fn any(values: &Values, dice: &mut Dice) -> Self {
        let (order, is_wide) = (dice.index(ORDERS), values.domain.size() > SYMBOLS);
        let diagonal = dice.chance(CORRIDORS);
        let layout = PlacedShape {
            name: "a shape",
            shape: if diagonal { shapes::corridor } else { dice.one_of(shapes::ALL) },
            // Many problems start at the top left, so half of the shapes do.
            turn: if dice.chance(0.5) { dice.index(2) } else { dice.index(TURNS) },
            flawed: dice.chance(FLAWED),
            joined: !diagonal && dice.chance(0.5),
            diagonal,
        };
        // In twentieths. Where values are mere symbols, shapes get the share of the ramps.
        match dice.pick(0..=19) {
            0..=6 => Self::Noise(values.palette(dice)),
            7 => Self::Repeated { by_rows: dice.chance(0.5), palette: values.palette(dice) },
            8 => Self::Runs { order, palette: values.palette(dice) },
            9 if is_wide => {
                Self::OwnIndex { order, offset: dice.value(-LARGEST_OFFSET..=LARGEST_OFFSET) }
            }
            10..=12 if is_wide => {
                let (high_walls, stretched) = (dice.chance(0.5), dice.chance(0.5));
                Self::Ramp { layout, course: dice.one_of(&COURSES), high_walls, stretched }
            }
            _ => {
                let (open, wall) = values.two_palettes(dice);
                Self::Painted { layout, open, wall }
            }
        }
    }

    pub fn paint(&self, (rows, cols): (usize, usize), domain: &Domain, dice: &mut Dice) -> Picture {
        let area = rows * cols;
        let mut picture = Picture { cells: vec![0; area], ends: None };
        let numbered =
            |order| (0..area).map(move |number| cell_numbered(number, order, rows, cols));
        match self {
            Self::Noise(palette) => picture.cells.fill_with(|| palette.draw(dice)),
            Self::Runs { order, palette } => {
                let (length, is_steady) = (dice.pick(2..=LONGEST_RUN), dice.chance(0.5));
                let (mut value, mut left) = (palette.draw(dice), dice.index(length));
                for cell in numbered(*order) {
                    if left == 0 {
                        value = palette.draw(dice);
                        left = if is_steady { length } else { dice.pick(1..=length) };
                    }
                    (picture.cells[cell], left) = (value, left - 1);
                }
            }
            Self::Repeated { by_rows, palette } => {
                let line: Vec<_> = (0..rows.max(cols)).map(|_| palette.draw(dice)).collect();
                let cell = |row, col| line[if *by_rows { col } else { row }];
                picture.cells = Table::from_fn(rows, cols, cell).cells;
            }
            Self::OwnIndex { order, offset } => {
                for (number, cell) in (0..).zip(numbered(*order)) {
                    picture.cells[cell] = domain.nearest(number + offset);
                }
            }
            Self::Painted { layout, open, wall } => {
                let (mask, way) = layout.draw(rows, cols, dice);
                picture.ends = Some([way[0].0, way[way.len() - 1].0]);
                for (cell, &part) in picture.cells.iter_mut().zip(mask.cells()) {
                    *cell = if part == OPEN { open.draw(dice) } else { wall.draw(dice) };
                }
            }
            &Self::Ramp { layout, course, high_walls, stretched } => {
                let (_, way) = layout.draw(rows, cols, dice);
                picture.ends = Some([way[0].0, way[way.len() - 1].0]);
                let wall = if high_walls { domain.highest() } else { domain.lowest() };
                picture.cells.fill(wall);
                let slope = domain.without(&Domain::point(wall)).or_if_empty(domain);
                ramp(&mut picture.cells, &way, course, &slope, stretched);
            }
        }
        picture
    }
}

impl PlacedShape {
    /// The shape, and each cell that can be reached from its start with its distance, nearest first.
    fn draw(self, rows: usize, cols: usize, dice: &mut Dice) -> (Grid, Vec<(usize, i32)>) {
        let [transposed, mirrored, upside_down] = [1, 2, 4].map(|bit| self.turn & bit != 0);
        let mut mask = match transposed {
            true => (self.shape)(cols, rows, dice).transposed(),
            false => (self.shape)(rows, cols, dice),
        };
        if self.flawed {
            shapes::add_flaws(&mut mask, dice);
        }
        if self.joined {
            shapes::join_corners(&mut mask);
        }
        // Reversing all the cells both mirrors the shape and turns it upside down.
        if upside_down {
            mask.cells_mut().reverse();
        }
        if upside_down != mirrored {
            mask = mask.mirrored();
        }
        let start =
            if upside_down { (rows - 1) * cols } else { 0 } + if mirrored { cols - 1 } else { 0 };
        let way = way_from(&mask, start, self.diagonal);
        (mask, way)
    }
}

/// Each open cell that can be reached from `start` with its distance, nearest first.
fn way_from(mask: &Grid, start: usize, diagonal: bool) -> Vec<(usize, i32)> {
    let (mut way, mut is_reached, mut head) = (vec![(start, 0)], vec![false; mask.area()], 0);
    is_reached[start] = true;
    while let Some(&(cell, steps)) = way.get(head) {
        let corners = diagonal.then(|| diagonal_neighbours(mask, cell)).into_iter().flatten();
        for next in neighbours(mask, cell).chain(corners) {
            if mask.cells()[next] == OPEN && !std::mem::replace(&mut is_reached[next], true) {
                way.push((next, steps + 1));
            }
        }
        head += 1;
    }
    way
}

/// For a picture that has no shape: two cells far apart, along the value of a random cell.
pub(crate) fn ends_of_a_long_way(picture: &Table, dice: &mut Dice) -> [usize; 2] {
    let any = dice.index(picture.cells.len());
    let part = |row, col| if picture.get(row, col) == picture.cells[any] { OPEN } else { WALL };
    let mask = Grid::from_fn(picture.rows, picture.cols, part);
    let farthest = |from| way_from(&mask, from, false).pop().map_or(from, |(cell, _)| cell);
    let end = farthest(any);
    [farthest(end), end]
}

/// Unless `stretched` over the whole slope, values change by one at each step.
fn ramp(cells: &mut [i64], way: &[(usize, i32)], course: Course, slope: &Domain, stretched: bool) {
    let (count, farthest) = (way.len() as i128, i128::from(way[way.len() - 1].1));
    for (place, &(cell, steps)) in (0..).zip(way) {
        let (level, top) = match course {
            Course::Rising => (steps.into(), farthest),
            Course::Falling => (farthest - i128::from(steps), farthest),
            Course::Alternating => ((2 * place + 1).min(2 * (count - 1 - place)), count - 1),
        };
        let is_scaled = stretched || top >= slope.size();
        cells[cell] =
            slope.nth(if is_scaled { level * (slope.size() - 1) / top.max(1) } else { level });
    }
}

/// The cell that comes at place `number` in one of the [`ORDERS`].
fn cell_numbered(number: usize, order: usize, rows: usize, cols: usize) -> usize {
    let [turns, upwards, leftwards, by_columns] = [1, 2, 4, 8].map(|bit| order & bit != 0);
    let length = if by_columns { rows } else { cols };
    let (line, along) = (number / length, number % length);
    let along = if turns && line % 2 == 1 { length - 1 - along } else { along };
    let (row, col) = if by_columns { (along, line) } else { (line, along) };
    let row = if upwards { rows - 1 - row } else { row };
    row * cols + if leftwards { cols - 1 - col } else { col }
}
