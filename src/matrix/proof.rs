//! The distances as their own proof: certifying and drawing them.

use super::Matrix;
use gridfuzz_core::generate::paths::{Terrain, manhattan};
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

/// Judges distances cell by cell, with no search: a zero has 0, and any other cell one more than its least neighbour.
///
/// Following least neighbours down to 0 shows that no value is too low; induction along a shortest path shows that
/// none is too high.
pub(super) fn leads_downhill(case: &Case<Matrix>, answer: &Grid) -> Result<(), String> {
    let (steps, cols) = (answer.cells(), case.cols());
    let at = |cell: usize| steps.get(cell).copied().unwrap_or(i32::MAX);
    for (cell, (&claimed, col)) in steps.iter().zip((0..cols).cycle()).enumerate() {
        let left = if col > 0 { at(cell - 1) } else { i32::MAX };
        let right = if col + 1 < cols { at(cell + 1) } else { i32::MAX };
        let least = left.min(right).min(at(cell.wrapping_sub(cols))).min(at(cell + cols));
        if claimed != if case.cells()[cell] == 0 { 0 } else { least.saturating_add(1) } {
            return Err("some distance is not one more than that of its least neighbour".into());
        }
    }
    Ok(())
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
    if case.rows().min(case.cols()) == 1 && case.area() > 100 {
        draw_slopes(case, steps, drawing);
    }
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

/// A long strip reads better as its rising, falling and level stretches.
fn draw_slopes(strip: &Grid, steps: &[i32], drawing: &mut Drawing) {
    let turns = |&cell: &usize| steps[cell] - steps[cell - 1] != steps[cell + 1] - steps[cell];
    let last = steps.len() - 1;
    let corners: Vec<usize> =
        [0].into_iter().chain((1..last).filter(turns)).chain([last]).collect();
    drawing.list(corners.len() - 1, "stretches", |stretch| {
        let (from, to) = (corners[stretch], corners[stretch + 1]);
        let course = match steps[from].cmp(&steps[to]) {
            std::cmp::Ordering::Less => format!("rises from {} to {}", steps[from], steps[to]),
            std::cmp::Ordering::Equal => format!("stays at {}", steps[from]),
            std::cmp::Ordering::Greater => format!("falls from {} to {}", steps[from], steps[to]),
        };
        format!("{} to {}: {course}", strip.place(from), strip.place(to))
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_certificate_takes_the_true_distances_and_no_others() {
        let case = Case::try_from(vec![vec![1, 1, 1, 0, 1], vec![1, 0, 1, 1, 1]]).unwrap();
        let steps = certified(&case);
        assert_eq!(leads_downhill(&case, &steps), Ok(()));
        for cell in 0..steps.area() {
            for forged in (-1..9).chain([i32::MAX]).filter(|&it| it != steps.cells()[cell]) {
                assert!(
                    leads_downhill(&case, &steps.with(cell, forged)).is_err(),
                    "{cell} {forged}"
                );
            }
        }
    }
}
