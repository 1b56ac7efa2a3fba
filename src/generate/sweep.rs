//! The recipes that are enumerated and not sampled. Large grids get too few turns for luck to
//! bring the one shape, with the one pair of values, that a bug needs.

use super::palette::{Palette, SYMBOLS, Values};
use super::recipe::{COURSES, LARGEST_OFFSET, Layout, ORDERS, Recipe};
use super::shapes::{self, Shape};

/// Each shape with its turn. The first [`WAYS`] are ways from corner to corner, and can carry a ramp.
const LAYOUTS: [(Shape, usize); 16] = [
    (shapes::serpentine, 0),
    (shapes::open, 0),
    (shapes::barbell, 0),
    (shapes::tangle, 0),
    (shapes::serpentine, 1),
    (shapes::zigzag, 0),
    (shapes::spiral, 0),
    (shapes::tunnels, 0),
    (shapes::corner, 0),
    (shapes::scattered, 0),
    (shapes::rings, 0),
    (shapes::corner, 6),
    (shapes::blobs, 0),
    (shapes::checkerboard, 0),
    (shapes::serpentine, 6),
    (shapes::rectangles, 0),
];
const WAYS: usize = 8;

/// The kinds take turns, so that a run with time for only the first few has met each.
pub(crate) fn recipes(values: &Values) -> Vec<Recipe> {
    let named = values.named();
    let mut paints: Vec<_> = named.iter().map(|&one| Palette::One(one)).collect();
    if values.domain.size() > paints.len() as i128 {
        paints.push(Palette::Uniform(values.domain.clone()));
    }
    let mut kinds = vec![paints.iter().cloned().map(Recipe::Noise).collect(), painted(&paints)];
    if values.domain.size() > SYMBOLS {
        kinds.extend([ramps(), own_indexes()]);
    }
    let longest = kinds.iter().map(Vec::len).max().unwrap_or(0);
    (0..longest).flat_map(|at| kinds.iter().filter_map(move |kind| kind.get(at))).cloned().collect()
}

fn layouts() -> impl Iterator<Item = Layout> {
    let layout = |(at, (shape, turn))| Layout { shape, turn, flawed: false, joined: at < WAYS };
    LAYOUTS.into_iter().enumerate().map(layout)
}

/// Every shape with every ordered pair of paints.
fn painted(paints: &[Palette]) -> Vec<Recipe> {
    let mut recipes = Vec::new();
    for (count, later) in paints.iter().enumerate() {
        for earlier in &paints[..count] {
            for layout in layouts() {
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
    offsets.sort_by_key(|offset| offset.abs());
    let in_every_order = |offset| (0..ORDERS).map(move |order| Recipe::OwnIndex { order, offset });
    offsets.into_iter().flat_map(in_every_order).collect()
}
