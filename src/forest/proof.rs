//! The walk through a forest: finding, replaying and drawing it.

use super::{Forest, GROUND, OBSTACLE, legs};
use gridfuzz_core::generate::paths::{Terrain, UNREACHED, manhattan, neighbours};
use gridfuzz_core::text::drawing::Cell;
use gridfuzz_core::text::{Ink, clipped, counted};
use gridfuzz_core::{Case, Drawing, Grid, Problem};

/// Finding the routes of more work than this takes longer than all the solvers together. The replay
/// checks the expected answer and the drawing, which do not change their ways with size.
const MOST_REPLAYED: u64 = 300_000;

struct Tour {
    /// The cells of each leg that can be walked, both ends included.
    legs: Vec<Vec<usize>>,
    stuck: Option<Stuck>,
}

struct Stuck {
    tree: usize,
    /// The cells that can be reached instead.
    region: Vec<bool>,
}

fn walk(grid: &Grid) -> Tour {
    let terrain = Terrain::new(grid, |cell| cell != OBSTACLE);
    let mut walk = Tour { legs: Vec::new(), stuck: None };
    for (from, tree) in legs(grid) {
        let Some(route) = terrain.route(from, tree) else {
            let region =
                terrain.distances(&[from]).iter().map(|&steps| steps != UNREACHED).collect();
            walk.stuck = Some(Stuck { tree, region });
            break;
        };
        walk.legs.push(route);
    }
    walk
}

pub(super) fn replays(case: &Case<Forest>, &answer: &i32) -> Result<(), String> {
    if Forest::work(case) > MOST_REPLAYED {
        return Ok(());
    }
    replay(case, &walk(case), answer)
}

/// Follows the walk by the rules alone.
fn replay(grid: &Grid, walk: &Tour, answer: i32) -> Result<(), String> {
    let mut standing: Vec<i32> =
        grid.cells().iter().copied().filter(|&cell| cell > GROUND).collect();
    standing.sort_unstable();
    standing.reverse();
    let (mut here, mut steps) = (0, 0);
    for leg in &walk.legs {
        for &next in &leg[1..] {
            if manhattan(grid, here, next) != 1 || grid.cells()[next] == OBSTACLE {
                return Err(format!(
                    "no step leads from {} to {}",
                    grid.place(here),
                    grid.place(next)
                ));
            }
            (here, steps) = (next, steps + 1);
        }
        if standing.pop() != Some(grid.cells()[here]) {
            return Err(format!("{} is not the shortest standing tree", grid.place(here)));
        }
    }
    let proved = match &walk.stuck {
        None => standing.is_empty() && steps == answer,
        Some(Stuck { tree, region }) => {
            let inside = (0..grid.area()).filter(|&cell| region[cell]);
            let mut border = inside.flat_map(|cell| neighbours(grid, cell));
            let sealed = border.all(|cell| region[cell] || grid.cells()[cell] == OBSTACLE);
            let cut_off = !region[*tree] && standing.contains(&grid.cells()[*tree]);
            answer == -1 && region[here] && sealed && cut_off
        }
    };
    if proved { Ok(()) } else { Err(format!("a walk of {steps} steps does not prove {answer}")) }
}

pub(super) fn draw(case: &Case<Forest>, drawing: &mut Drawing) {
    let walk = walk(case);
    draw_forest(case, drawing);
    if case.cells()[0] == OBSTACLE {
        drawing.line("The origin is an obstacle: the walk steps off it and cannot step back on.");
    }
    drawing.line("");
    let full = drawing.is_full();
    drawing.list(walk.legs.len(), "legs", |number| {
        let leg = &walk.legs[number];
        let tree = leg[leg.len() - 1];
        let arrows: Vec<char> = leg.windows(2).map(|step| arrow(case, step[0], step[1])).collect();
        let runs = arrows.chunk_by(|a, b| a == b).map(|run| format!(" {}{}", run[0], run.len()));
        let route: String = runs.collect();
        let route = if full { route } else { clipped(&route, 50) };
        let steps = counted(arrows.len(), "step");
        format!(
            "leg {}: tree {} at {}, {steps}{route}",
            number + 1,
            case.cells()[tree],
            case.place(tree)
        )
    });
    match &walk.stuck {
        Some(stuck) => draw_stuck(case, stuck, drawing),
        None => draw_legs(case, &walk.legs, drawing),
    }
}

fn draw_forest(grid: &Grid, drawing: &mut Drawing) {
    let tallest = grid.cells().iter().max().map_or(1, |height| height.to_string().len());
    let heights_fit = drawing.fits(6 + grid.cols() * (tallest + 1));
    let trees = if heights_fit { "a number is a tree's height" } else { "T is a tree" };
    drawing.line(format_args!("# is an obstacle, . is ground, {trees}."));
    drawing.map((grid.rows(), grid.cols()), (0, 0), |row, col| match grid[(row, col)] {
        height if height > GROUND && heights_fit => (height.to_string(), Ink::Mark),
        cell => scenery(cell),
    });
}

fn draw_stuck(grid: &Grid, stuck: &Stuck, drawing: &mut Drawing) {
    drawing.line(format_args!(
        "Tree {} at {}, marked X, cannot be reached. Only the cells marked o can:",
        grid.cells()[stuck.tree],
        grid.place(stuck.tree),
    ));
    drawing.map((grid.rows(), grid.cols()), (0, 0), |row, col| match row * grid.cols() + col {
        cell if cell == stuck.tree => ("X".into(), Ink::Alert),
        cell if stuck.region[cell] => ("o".into(), Ink::Good),
        cell => scenery(grid.cells()[cell]),
    });
}

/// Maps the longest leg, or in a full drawing each one.
fn draw_legs(grid: &Grid, legs: &[Vec<usize>], drawing: &mut Drawing) {
    let steps: usize = legs.iter().map(|leg| leg.len() - 1).sum();
    drawing.line(format_args!("{} in all.", counted(steps, "step")));
    let longest = (0..legs.len()).max_by_key(|&number| legs[number].len());
    for (number, leg) in legs.iter().enumerate() {
        if !drawing.is_full() && Some(number) != longest {
            continue;
        }
        drawing.line("");
        drawing.line(format_args!("The route of leg {}:", number + 1));
        drawing.map((grid.rows(), grid.cols()), (0, 0), |row, col| {
            let cell = row * grid.cols() + col;
            match leg.iter().position(|&on_route| on_route == cell).map(|at| leg.get(at + 1)) {
                Some(Some(&next)) => (arrow(grid, cell, next).into(), Ink::Good),
                Some(None) => ("X".into(), Ink::Mark),
                None => scenery(grid.cells()[cell]),
            }
        });
    }
}

fn scenery(cell: i32) -> Cell {
    match cell {
        OBSTACLE => ("#".into(), Ink::Plain),
        GROUND => (".".into(), Ink::Faint),
        _ => ("T".into(), Ink::Faint),
    }
}

fn arrow(grid: &Grid, from: usize, to: usize) -> char {
    match (from.abs_diff(to) == grid.cols(), from < to) {
        (true, true) => '↓',
        (true, false) => '↑',
        (false, true) => '→',
        (false, false) => '←',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_replay_refuses_what_the_rules_forbid() {
        let grid = Grid::try_from(vec![vec![1, 0, 2], vec![1, 3, 1]]).unwrap();
        let replays = |legs: &[&[usize]], answer| {
            let legs = legs.iter().map(|leg| leg.to_vec()).collect();
            replay(&grid, &Tour { legs, stuck: None }, answer).is_ok()
        };
        assert!(replays(&[&[0, 3, 4, 5, 2], &[2, 5, 4]], 6));
        assert!(!replays(&[&[0, 3, 4, 5, 2], &[2, 5, 4]], 5), "miscounted");
        assert!(!replays(&[&[0, 1, 2], &[2, 5, 4]], 4), "through an obstacle");
        assert!(!replays(&[&[0, 3, 2], &[2, 5, 4]], 4), "round the edge");
        assert!(!replays(&[&[0, 3, 4], &[4, 5, 2]], 4), "out of order");
        assert!(!replays(&[&[0, 3, 4, 5, 2]], 4), "unfinished");

        let region = vec![true, false, false, true, false, false];
        let leaky = Tour { legs: Vec::new(), stuck: Some(Stuck { tree: 2, region }) };
        assert!(replay(&grid, &leaky, -1).is_err());
    }
}
