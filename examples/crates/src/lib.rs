//! Each test finds a bug in a published crate. To read the reports: `cargo test -- --nocapture`.
#![cfg(test)]

use std::collections::BTreeSet;

use gridfuzz::{compare, test_alone};
use image::{GrayImage, Luma};
use pathfinding::prelude::{Matrix, dijkstra, yen};

type Point = (usize, usize);

#[test]
#[should_panic = "the function crashes on this 1×1 grid"]
fn imageproc_connected_components() {
    use imageproc::region_labelling::{Connectivity, connected_components};
    test_alone("1 <= m, n <= 20\n0 <= image[i][j] <= 255", |image: &GrayImage| {
        connected_components(image, Connectivity::Four, Luma([0]))
    });
}

#[test]
#[should_panic = "the function gives another answer when this 7×7 grid is turned"]
fn imageproc_corners_fast12() {
    let rules = "1 <= m, n <= 20
                 0 <= image[i][j], threshold <= 255
                 answer is a list of points
                 answer is the same when image is turned";
    test_alone(rules, |image: &GrayImage, threshold: u8| {
        let corners = imageproc::corners::corners_fast12(image, threshold);
        BTreeSet::from_iter(corners.iter().map(|corner| (corner.y, corner.x)))
    });
}

#[test]
#[should_panic = "the function crashes on this 0×0 grid"]
fn imageproc_0_25_draw_filled_rect() {
    use imageproc_0_25::{drawing::draw_filled_rect, rect::Rect};
    test_alone("0 <= m, n <= 20\n0 <= image[i][j] <= 255", |image: &GrayImage| {
        draw_filled_rect(image, Rect::at(0, 0).of_size(2, 2), Luma([255]))
    });
}

#[test]
#[should_panic = "the function gives another answer when this 1×3 grid is transposed"]
fn distance_transform_dt2d() {
    let rules = "1 <= m, n <= 20
                 grid[i][j] is 0 or 1
                 count(grid == 1) >= 1
                 answer is a grid
                 answer is the same when grid is transposed";
    test_alone(rules, |grid: &[Vec<bool>]| {
        let mut sites = distance_transform::BoolGrid::new(grid[0].len(), grid.len());
        sites.iter_mut().for_each(|(x, y, site)| *site = grid[y][x]);
        let squares = distance_transform::dt2d(&sites).to_vec();
        Vec::from_iter(squares.chunks(grid[0].len()).map(<[f64]>::to_vec))
    });
}

#[test]
#[should_panic = "the fast function gives a wrong answer"]
fn grid_pathfinding_get_path_single_goal() {
    use grid_util::{Point as Xy, ValueGrid};

    let by_jumping = |walls: Vec<Vec<bool>>, start: Point, goal: Point| {
        let mut grid = grid_pathfinding::PathingGrid::new(walls[0].len(), walls.len(), false);
        for (y, row) in (0..).zip(walls) {
            (0..).zip(row).for_each(|(x, is_wall)| grid.set(x, y, is_wall));
        }
        grid.generate_components();
        let [start, goal] = [start, goal].map(|(row, col)| Xy::new(col as i32, row as i32));
        let path = grid.get_path_single_goal(start, goal, false)?;
        Some(path.windows(2).map(|step| grid.heuristic(&step[0], &step[1])).sum::<i32>())
    };
    let by_dijkstra = |walls: Vec<Vec<bool>>, start: Point, goal: Point| {
        let walls = &Matrix::from_rows(walls).unwrap();
        let steps = |&from: &Point| {
            let open = walls.neighbours(from, true).filter(|&to| !walls[to]);
            // The crate's own costs of a straight step and a diagonal one.
            open.map(move |to| (to, if from.0 == to.0 || from.1 == to.1 { 70 } else { 99 }))
        };
        dijkstra(&start, steps, |&cell| cell == goal).map(|(_, cost)| cost)
    };
    let rules = "1 <= m, n <= 20
                 walls[i][j] is 0 or 1
                 start and goal are cells of walls that hold 0
                 start != goal";
    compare(rules, by_jumping, by_dijkstra);
}

#[test]
#[should_panic = "the fast function gives a wrong answer"]
fn pathfinding_yen() {
    /// The cost of every way from the end of `path` to the last cell that enters no cell twice.
    fn all_ways(costs: &Matrix<u32>, path: &[Point]) -> Vec<u32> {
        let here = path[path.len() - 1];
        if here == (costs.rows - 1, costs.columns - 1) {
            return vec![path[1..].iter().map(|&cell| costs[cell]).sum()];
        }
        let steps = costs.neighbours(here, false).filter(|next| !path.contains(next));
        steps.flat_map(|next| all_ways(costs, &[path, &[next]].concat())).collect()
    }

    let by_yen = |rows: Vec<Vec<u32>>, k: usize| {
        let costs = &Matrix::from_rows(rows).unwrap();
        let steps = |&cell: &Point| costs.neighbours(cell, false).map(|next| (next, costs[next]));
        let ways = yen(&(0, 0), steps, |&cell| cell == (costs.rows - 1, costs.columns - 1), k);
        Vec::from_iter(ways.into_iter().map(|(_, cost)| cost))
    };
    let by_trying_all = |rows: Vec<Vec<u32>>, k: usize| {
        let mut costs = all_ways(&Matrix::from_rows(rows).unwrap(), &[(0, 0)]);
        costs.sort();
        Vec::from_iter(costs.into_iter().take(k))
    };
    compare("1 <= m, n <= 4\n1 <= costs[i][j] <= 9\n1 <= k <= 10", by_yen, by_trying_all);
}
