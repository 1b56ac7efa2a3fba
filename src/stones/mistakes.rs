//! The textbook solver, a search over permutations, and the ways people get it wrong.

use super::{Stones, spare_and_empty};
use crate::common::mistakes;
use gridfuzz_core::Case;

mistakes! { Stones;
    Greedy "greedy-nearest" "Fills each empty cell from the nearest spare stone, whatever that costs later.",
    OnePerPile "one-stone-per-pile" "Takes only one stone from a pile, however tall it is.",
    Diagonal "diagonal-moves" "Lets a stone move diagonally in one move.",
    NoMoves "nothing-to-move" "Answers -1 or infinity when no stone has to move.",
}

fn switched<const FLAWED: bool>(case: &Case<Stones>, flaw: Option<Flaw>) -> Option<i32> {
    let has = |this| FLAWED && flaw == Some(this);
    let (mut spare, empty) = spare_and_empty(case);
    if has(Flaw::NoMoves) && empty.is_empty() {
        return Some(-1);
    }
    if has(Flaw::OnePerPile) {
        spare.dedup();
    }
    let cost = |from: usize, to: usize| {
        let (down, across) = ((from / 3).abs_diff(to / 3), (from % 3).abs_diff(to % 3));
        (if has(Flaw::Diagonal) { down.max(across) } else { down + across }) as i32
    };
    if has(Flaw::Greedy) {
        let take_nearest = |&to: &usize| {
            let nearest = (0..spare.len()).min_by_key(|&stone| cost(spare[stone], to))?;
            Some(cost(spare.remove(nearest), to))
        };
        return empty.iter().map(take_nearest).sum();
    }
    Some(cheapest(&mut spare, &empty, &cost))
}

fn cheapest(spare: &mut [usize], empty: &[usize], cost: &impl Fn(usize, usize) -> i32) -> i32 {
    let stones = 0..spare.len();
    let with_first = |stone| {
        spare.swap(0, stone);
        let total = cost(spare[0], empty[0]) + cheapest(&mut spare[1..], &empty[1..], cost);
        spare.swap(0, stone);
        total
    };
    stones.map(with_first).min().unwrap_or(0)
}
