//! The distances as their own proof: certifying and drawing them.

use super::Matrix;
use gridfuzz_core::generate::paths::{Terrain, are_distances, manhattan};
use gridfuzz_core::text::{Ink, counted};
use gridfuzz_core::{Case, Drawing, Grid};

fn zeros(grid: &Grid) -> Vec<usize> {
    (0..grid.area()).filter(|&cell| grid.cells()[cell] == 0).collect()
}

pub(super) fn certified(case: &Case<Matrix>) -> Grid {
    let steps = Terrain::new(case, |_| true).distances(&zeros(case));
    let distances = Grid::from_cells(case.rows(), case.cols(), steps);
    assert_eq!(leads_downhill(case, &distances), Ok(()), "the certificate for {case} is false");
    distances
}

pub(super) fn leads_downhill(case: &Case<Matrix>, answer: &Grid) -> Result<(), String> {
    if are_distances(answer.cells(), case.cols(), |cell| case.cells()[cell] == 0) {
        Ok(())
    } else {
        Err("some distance is not one more than that of its least neighbour".into())
    }
}

pub(super) fn draw(case: &Case<Matrix>, drawing: &mut Drawing) {
    let distances = certified(case);
    let steps = distances.cells();
    let far = (0..case.area()).rev().max_by_key(|&cell| steps[cell]).unwrap_or(0);
    drawing.line("The distance from each cell to the nearest 0:");
    drawing.map((case.rows(), case.cols()), case.position(far), |row, col| {
        let ink = match distances[(row, col)] {
            0 => Ink::Mark,
            distance if distance == steps[far] => Ink::Good,
            _ => Ink::Plain,
        };
        (distances[(row, col)].to_string(), ink)
    });

    match zeros(case).into_iter().min_by_key(|&zero| manhattan(case, zero, far)) {
        Some(zero) if steps[far] > 0 => drawing.line(format_args!(
            "The farthest cell is {}, {} from the 0 at {}.",
            case.place(far),
            counted(steps[far], "step"),
            case.place(zero),
        )),
        _ => drawing.line("Every cell is a 0."),
    }
}
