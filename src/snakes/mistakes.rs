//! The textbook solver, a BFS over square numbers, and the ways people get it wrong.

use std::collections::{BTreeSet, VecDeque};

use super::Snakes;
use crate::common::mistakes;
use gridfuzz_core::Case;

mistakes! { Snakes;
    Chains "follows-chains" "Takes a second jump when the first ends on one.",
    OneMark "one-visited-mark" "Uses one visited mark for rolling onto a square and for standing on it.",
    FewMoves "at-most-n-moves" "Gives up after n moves on an n×n board.",
    Frontier "frontier-must-repeat" "Notices an unsolvable board only when two frontiers in a row are equal, and else loops for ever.",
    TopLeft "top-left-as-goal" "Takes the top-left cell for the last square, which on an odd board it is not.",
    Capped "capped-at-256" "Answers -1 when the game needs more than 256 moves.",
    OneWay "rows-one-way" "Numbers every row from left to right.",
    TopParity "parity-from-top" "Counts rows from the top to decide which way they run.",
    Declined "jump-declined" "Lets the player stay on a square instead of taking its jump.",
    Forward "forward-only-dp" "Settles squares in rising order, so a snake never helps.",
    RolledGoal "goal-only-on-roll" "Notices the last square only when a roll lands on it, not a ladder.",
}

fn switched<const FLAWED: bool>(case: &Case<Snakes>, flaw: Option<Flaw>) -> Option<i32> {
    let has = |this| FLAWED && flaw == Some(this);
    let (side, last) = (case.rows(), case.area());
    let position = |square: usize| {
        let (before, width) = (square as u32 - 1, side as u32);
        let (level, along) = ((before / width) as usize, (before % width) as usize);
        let row = side - 1 - level;
        let parity = if has(Flaw::TopParity) { row } else { level };
        (row, if parity % 2 == 0 || has(Flaw::OneWay) { along } else { side - 1 - along })
    };
    let jump = |square: usize| usize::try_from(case[position(square)]).unwrap_or(square);
    let end = |square: usize| {
        if !has(Flaw::Chains) {
            return jump(square);
        }
        // In a ring of jumps there is no end to follow to.
        let mut chain = std::iter::successors(Some(square), |&at| Some(jump(at))).take(last);
        chain.find(|&at| jump(at) == at).unwrap_or(jump(square))
    };
    let rolls = |square: usize| square + 1..=last.min(square + 6);
    if has(Flaw::Frontier) {
        return by_frontiers(last, |square| rolls(square).map(end));
    }

    let is_goal =
        |square| if has(Flaw::TopLeft) { position(square) == (0, 0) } else { square == last };
    let mut visited = vec![false; last + 1];
    visited[1] = true;
    let mut queue = VecDeque::from([(1, 1)]);
    while let Some((square, moves)) = queue.pop_front() {
        if has(Flaw::FewMoves) && moves > side as i32 || has(Flaw::Capped) && moves > 256 {
            break;
        }
        for rolled in rolls(square) {
            if has(Flaw::OneMark) && visited[rolled] {
                continue;
            }
            let to = end(rolled);
            if is_goal(if has(Flaw::RolledGoal) { rolled } else { to }) {
                return Some(moves);
            }
            for to in [to].into_iter().chain(has(Flaw::Declined).then_some(rolled)) {
                if !(visited[to] || has(Flaw::Forward) && to <= square) {
                    visited[to] = true;
                    queue.push_back((to, moves + 1));
                }
            }
            if has(Flaw::OneMark) {
                visited[rolled] = true;
            }
        }
    }
    Some(-1)
}

fn by_frontiers<I: Iterator<Item = usize>>(
    last: usize,
    moves_from: impl Fn(usize) -> I,
) -> Option<i32> {
    let mut frontier = BTreeSet::from([1]);
    let mut earlier = BTreeSet::new();
    let step_budget = (last * last) as i32;
    for moves in 1..=step_budget {
        let next: BTreeSet<usize> =
            frontier.iter().flat_map(|&square| moves_from(square)).collect();
        if next.contains(&last) {
            return Some(moves);
        }
        if next == frontier {
            return Some(-1);
        }
        // Once a frontier comes back, the rest of the budget would go the same way round.
        if !earlier.insert(std::mem::replace(&mut frontier, next)) {
            break;
        }
    }
    None
}
