//! The moves that spread the stones: finding, replaying and drawing them.

use super::{Stones, spare_and_empty};
use gridfuzz_core::generate::paths::{Terrain, manhattan};
use gridfuzz_core::text::counted;
use gridfuzz_core::{Case, Drawing, Grid, Problem};

/// The cells that each carried stone visits.
fn journeys(case: &Case<Stones>) -> Vec<Vec<usize>> {
    let terrain = Terrain::new(case, |_| true);
    let mut now = case.clone();
    let mut journeys = Vec::new();
    loop {
        let (spare, empty) = spare_and_empty(&now);
        let Some(&to) = empty.first() else { return journeys };
        let carried = |from: usize| {
            let grid = now.with(from, now.cells()[from] - 1).with(to, 1);
            (from, Case::<Stones>::new(grid).expect("carrying a stone keeps nine"))
        };
        let (from, next) = (spare.into_iter().map(carried))
            .min_by_key(|(from, next)| manhattan(case, *from, to) + Stones::reference(next))
            .expect("an empty cell means a spare stone");
        journeys.extend(terrain.route(from, to));
        now = next;
    }
}

pub(super) fn replays(case: &Case<Stones>, &answer: &i32) -> Result<(), String> {
    replay(case, &journeys(case), answer)
}

/// Plays the moves by the rules alone.
fn replay(grid: &Grid, journeys: &[Vec<usize>], answer: i32) -> Result<(), String> {
    let mut stones = grid.cells().to_vec();
    let mut moves = 0;
    for step in journeys.iter().flat_map(|journey| journey.windows(2)) {
        let (from, to) = (step[0], step[1]);
        if stones[from] == 0 || manhattan(grid, from, to) != 1 {
            return Err(format!(
                "no stone can move from {} to {}",
                grid.place(from),
                grid.place(to)
            ));
        }
        stones[from] -= 1;
        stones[to] += 1;
        moves += 1;
    }
    if stones == [1; 9] && moves == answer {
        Ok(())
    } else {
        Err(format!("{moves} moves leave {stones:?}"))
    }
}

pub(super) fn draw(case: &Case<Stones>, drawing: &mut Drawing) {
    case.draw(drawing);
    let journeys = journeys(case);
    if journeys.is_empty() {
        return drawing.line("Every cell already holds one stone.");
    }
    drawing.line("");
    drawing.list(journeys.len(), "stones", |stone| {
        let cells: Vec<String> = journeys[stone].iter().map(|&cell| case.place(cell)).collect();
        let moves = counted(cells.len() - 1, "move");
        format!("stone {}: {}, {moves}", stone + 1, cells.join(" → "))
    });
    let moves: usize = journeys.iter().map(|journey| journey.len() - 1).sum();
    drawing.line(format_args!("{} in all.", counted(moves, "move")));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_replay_refuses_what_the_rules_forbid() {
        let grid = Grid::try_from(vec![vec![2, 1, 1], vec![1, 0, 1], vec![1, 1, 1]]).unwrap();
        assert_eq!(replay(&grid, &[vec![0, 1, 4]], 2), Ok(()));
        assert!(replay(&grid, &[vec![0, 1, 4]], 3).is_err(), "miscounted");
        assert!(replay(&grid, &[vec![0, 4]], 1).is_err(), "diagonal");
        assert!(replay(&grid, &[vec![0, 1]], 1).is_err(), "unfinished");
        assert!(replay(&grid, &[vec![4, 1, 4], vec![0, 1, 4]], 4).is_err(), "from an empty cell");
    }
}
