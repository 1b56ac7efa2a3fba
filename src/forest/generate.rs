//! Making forests. Terrain, places, cutting order and heights are chosen independently.

use super::{GROUND, MOST_SIDE, OBSTACLE, TALLEST, trees};
use gridfuzz_core::generate::paths::{Terrain, UNREACHED};
use gridfuzz_core::shapes::{
    Shape, add_flaws, barbell, open, rooms, scattered, serpentine, sizes, tangle, tunnels, walls,
    zigzag,
};
use gridfuzz_core::{Dice, Grid};

pub(super) fn forest(dice: &mut Dice) -> Grid {
    let (rows, cols) = dice.size(MOST_SIDE, MOST_SIDE);
    let mut grid = terrain(rows, cols, dice);
    let steps = Terrain::new(&grid, |cell| cell != OBSTACLE).distances(&[0]);
    let mut places = places(&grid, &steps, dice);
    // At times the order changes midway, as a solver that adapts to it would not expect.
    let midway = if dice.chance(0.25) { dice.index(places.len()) } else { 0 };
    order(&mut places[midway..], &steps, dice);
    for (&place, height) in places.iter().zip(heights(places.len(), dice)) {
        grid.cells_mut()[place] = height;
    }
    grid
}

/// The walls of a shape are the obstacles.
fn terrain(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let shapes: &[Shape] = if dice.extreme() {
        &[open, serpentine, zigzag, barbell, tangle, tunnels, rooms]
    } else {
        &[open, scattered, scattered, scattered, walls, serpentine, tunnels, rooms]
    };
    let shape = dice.one_of(shapes);
    let mut grid = if dice.chance(0.5) {
        shape(rows, cols, dice)
    } else {
        shape(cols, rows, dice).transposed()
    };
    if !dice.extreme() && dice.chance(0.3) {
        add_flaws(&mut grid, dice);
    } else if dice.chance(0.3) {
        // Just off the pure shape, such as a maze with one loop.
        let cell = dice.index(grid.area());
        grid.cells_mut()[cell] = GROUND;
    }
    grid.cells_mut()[0] = if dice.chance(0.04) { OBSTACLE } else { GROUND };
    grid
}

/// Where trees stand, nearest to the origin first.
fn places(grid: &Grid, steps: &[i32], dice: &mut Dice) -> Vec<usize> {
    let anywhere = !dice.extreme() && dice.chance(0.2);
    let suits =
        |&cell: &usize| grid.cells()[cell] == GROUND && (anywhere || steps[cell] != UNREACHED);
    let mut places: Vec<usize> = (0..grid.area()).filter(suits).collect();
    if places.is_empty() {
        return vec![dice.index(grid.area())];
    }

    let room = places.len();
    // Checking costs trees × cells, so large forests are mostly sparse.
    let crowded = dice.chance((50.0 / grid.area() as f64).clamp(0.03, 0.5));
    let count = match dice.pick(0..=3) {
        0 | 1 if dice.extreme() => room,
        0 if crowded => room,
        _ if crowded => dice.pick(1..=room),
        _ => dice.skewed(1..=room.min(12)),
    };
    if dice.chance(if dice.extreme() { 0.75 } else { 0.25 }) {
        places.sort_by_cached_key(|&cell| steps[cell]);
        places.drain(count / 2..room - count.div_ceil(2));
    } else {
        dice.shuffle(&mut places);
        places.truncate(count);
        places.sort_by_cached_key(|&cell| steps[cell]);
    }
    places
}

fn order(places: &mut [usize], steps: &[i32], dice: &mut Dice) {
    let count = places.len();
    match dice.pick(0..=if dice.extreme() { 2 } else { 9 }) {
        0 | 1 => {
            let rank = |turn: usize| if turn % 2 == 1 { turn / 2 } else { count - 1 - turn / 2 };
            let alternating: Vec<usize> = (0..count).map(|turn| places[rank(turn)]).collect();
            places.copy_from_slice(&alternating);
        }
        7 => {}
        8 => places.sort_by_cached_key(|&cell| -steps[cell]),
        9 => places.sort_unstable(),
        _ => dice.shuffle(places),
    }
    if dice.chance(0.15) {
        places.swap(dice.index(count), dice.index(count));
    }
}

/// Distinct heights, rising.
fn heights(count: usize, dice: &mut Dice) -> Vec<i32> {
    let tallest = TALLEST as usize;
    // Any `count` numbers up to this can be pushed apart without passing the limit.
    let roomy = tallest + 1 - count;
    let mut heights: Vec<usize> = match dice.pick(0..=9) {
        0..=2 => vec![2; count],
        3 => vec![roomy; count],
        4 => (0..count).map(|_| dice.pick(2..=roomy)).collect(),
        5 => (0..count).map(|_| dice.skewed(2..=roomy)).collect(),
        6 => (0..count).map(|_| dice.pick(2..=4 * count + 10)).collect(),
        // A cluster astride a power of two or ten, where number types and digit counts change.
        7 => {
            let (two, ten) = (1 << dice.pick(3..=29), 10usize.pow(dice.pick(1..=8) as u32));
            vec![dice.one_of(&[two, ten]).saturating_sub(dice.index(count)).max(2); count]
        }
        // Heights that differ only in their high bits.
        8 => {
            let step = 1 << dice.pick(1..=(roomy / count).ilog2() as usize);
            let low = dice.pick(0..=2);
            (1..=count).map(|rank| (rank * step + low).min(roomy)).collect()
        }
        _ => (0..count).map(|_| if dice.chance(0.5) { 2 } else { roomy }).collect(),
    };
    heights.sort_unstable();
    let mut below = 1;
    let push_apart = |height: usize| {
        below = height.max(below + 1);
        below as i32
    };
    heights.into_iter().map(push_apart).collect()
}

pub(super) fn make_heights_distinct(grid: &mut Grid) {
    *grid = grid.map(|cell| cell.clamp(OBSTACLE, TALLEST));
    let trees = trees(grid);
    let mut below = GROUND;
    for (taller_ones, &tree) in (0..trees.len() as i32).rev().zip(&trees) {
        below = grid.cells()[tree].min(TALLEST - taller_ones).max(below + 1);
        grid.cells_mut()[tree] = below;
    }
    if trees.is_empty() {
        let last = grid.area() - 1;
        grid.cells_mut()[last] = 2;
    }
}

/// Heights are ranks: 2, 3, 4 and so on.
pub(super) fn up_to_six_cells() -> impl Iterator<Item = Grid> {
    sizes(6).flat_map(|(rows, cols)| {
        let area = rows * cols;
        let bare = (0..1 << area).map(move |ground| {
            Grid::from_fn(rows, cols, |row, col| ground >> (row * cols + col) & 1)
        });
        // Each generation is the one before, with one more tree on any of its ground.
        let mut generation: Vec<Grid> = bare.collect();
        (2..2 + area as i32).flat_map(move |height| {
            let planted = |grid: &Grid| -> Vec<Grid> {
                let ground = (0..area).filter(|&cell| grid.cells()[cell] == GROUND);
                ground.map(|cell| grid.with(cell, height)).collect()
            };
            generation = generation.iter().flat_map(planted).collect();
            generation.clone()
        })
    })
}
