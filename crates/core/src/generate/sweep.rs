//! The recipes that are enumerated and not sampled. Large grids get too few turns for luck to
//! bring the one shape, with the one pair of values, that a bug needs.

use std::ops::Range;

use super::palette::{Palette, SYMBOLS, Values};
use super::recipe::{COURSES, Course, LARGEST_OFFSET, ORDERS, PlacedShape, Recipe};
use super::shapes::{self, Shape};

/// Each shape with its turn and its name. The first [`WAYS`] are ways from corner to corner, and can
/// carry a ramp.
const LAYOUTS: [(Shape, usize, &str); 19] = [
    (shapes::serpentine, 0, "a serpentine along the rows"),
    (shapes::open, 0, "an open field"),
    (shapes::barbell, 0, "two fields joined by a serpentine"),
    (shapes::tangle, 0, "a tangle"),
    (shapes::serpentine, 1, "a serpentine along the columns"),
    (shapes::zigzag, 0, "a serpentine along the diagonals"),
    (shapes::spiral, 0, "a spiral"),
    (shapes::tunnels, 0, "a maze"),
    (shapes::corner, 0, "a field with a wall in its last corner"),
    (shapes::scattered, 0, "a field with scattered walls"),
    (shapes::rings, 0, "rings"),
    (shapes::corner, 6, "a field with a wall in its first corner"),
    (shapes::blobs, 0, "a field with blobs"),
    (shapes::checkerboard, 0, "a checkerboard"),
    (shapes::serpentine, 6, "a serpentine from the last corner"),
    (shapes::rectangles, 0, "a field with blocks"),
    (shapes::corridor, 0, "a corridor with diagonal steps"),
    (shapes::rooms, 0, "rooms that are all reached at once"),
    (shapes::specks, 0, "a field with a few walls near its corners"),
];
const WAYS: usize = 8;
const CORRIDOR: usize = 16;
/// Few problems need the layouts from here on, so they wait until the others have had every pair of paints.
const RARE: usize = CORRIDOR + 1;

/// The kinds take turns, so that a run with time for only the first few has met each.
pub(crate) fn recipes(values: &Values) -> Vec<Recipe> {
    let named = values.named();
    let mut paints: Vec<_> = named.iter().map(|&one| Palette::One(one)).collect();
    if values.domain.size() > paints.len() as i128 {
        paints.push(Palette::Uniform(values.domain.clone()));
    }
    let mut shapeless: Vec<_> = paints.iter().cloned().map(Recipe::Noise).collect();
    for by_rows in [true, false] {
        shapeless
            .push(Recipe::Repeated { by_rows, palette: Palette::Uniform(values.domain.clone()) });
    }
    let mut kinds =
        vec![shapeless, [0..RARE, RARE..LAYOUTS.len()].map(|it| painted(&paints, it)).concat()];
    if values.domain.size() > SYMBOLS {
        kinds.extend([ramps(), own_indexes()]);
    }
    let longest = kinds.iter().map(Vec::len).max().unwrap_or(0);
    (0..longest).flat_map(|at| kinds.iter().filter_map(move |kind| kind.get(at))).cloned().collect()
}

/// A recipe in words. `cell` writes one value.
pub(crate) fn describe(recipe: &Recipe, cell: impl Fn(i64) -> String) -> String {
    let paint = |palette: &Palette| match palette {
        Palette::One(value) => cell(*value),
        _ => "random values".into(),
    };
    match recipe {
        Recipe::Noise(palette) | Recipe::Runs { palette, .. } => {
            format!("{} throughout", paint(palette))
        }
        Recipe::Repeated { by_rows, palette } => {
            format!("identical {} of {}", if *by_rows { "rows" } else { "columns" }, paint(palette))
        }
        Recipe::OwnIndex { offset, .. } => format!("each cell's own number {offset:+}"),
        Recipe::Painted { layout, open, wall } => {
            format!("{}, of {} with walls of {}", layout.name, paint(open), paint(wall))
        }
        Recipe::Ramp { layout, course, high_walls, .. } => {
            let course = match course {
                Course::Rising => "rise along it",
                Course::Falling => "fall along it",
                Course::Alternating => "alternate between its ends",
            };
            let walls = if *high_walls { "high" } else { "low" };
            format!("{} ({walls} walls), with values that {course}", layout.name)
        }
    }
}

fn layouts() -> impl Iterator<Item = PlacedShape> {
    let layout = |(at, (shape, turn, name))| PlacedShape {
        name,
        shape,
        turn,
        flawed: false,
        joined: at < WAYS,
        diagonal: at == CORRIDOR,
    };
    LAYOUTS.into_iter().enumerate().map(layout)
}

/// Each of these layouts with every ordered pair of paints.
fn painted(paints: &[Palette], which: Range<usize>) -> Vec<Recipe> {
    let mut recipes = Vec::new();
    for (count, later) in paints.iter().enumerate() {
        for earlier in &paints[..count] {
            for layout in layouts().take(which.end).skip(which.start) {
                for (open, wall) in [(earlier, later), (later, earlier)] {
                    recipes.push(Recipe::Painted {
                        layout,
                        open: open.clone(),
                        wall: wall.clone(),
                    });
                }
            }
        }
    }
    recipes
}

fn ramps() -> Vec<Recipe> {
    let mut recipes = Vec::new();
    for (high_walls, stretched) in [(false, false), (true, true), (true, false), (false, true)] {
        for course in COURSES {
            let ramp = |layout| Recipe::Ramp { layout, course, high_walls, stretched };
            recipes.extend(layouts().take(WAYS).map(ramp));
        }
    }
    recipes
}

fn own_indexes() -> Vec<Recipe> {
    let mut offsets: Vec<i32> = (-LARGEST_OFFSET..=LARGEST_OFFSET).collect();
    offsets.sort_by_cached_key(|offset| i64::from(offset.abs()));
    let in_every_order = |offset| (0..ORDERS).map(move |order| Recipe::OwnIndex { order, offset });
    offsets.into_iter().flat_map(in_every_order).collect()
}
