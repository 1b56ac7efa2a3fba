//! Making boards: a background of jumps, with a few features laid over it.

use std::ops::Range;

use super::MOST_SIDE;
use super::board::Board;
use gridfuzz_core::{Dice, Grid};

type Layer = fn(&mut Board, &mut Dice);

pub(super) fn board(dice: &mut Dice) -> Board {
    let mut board = Board::empty(dice.side(2..=MOST_SIDE));
    let backgrounds: &[Layer] = if dice.extreme() {
        &[slide_back, slide_back, runs]
    } else {
        &[lone_jumps, chain, wall, noise, noise, runs, runs, slide_back]
    };
    dice.one_of(backgrounds)(&mut board, dice);
    if !dice.extreme() {
        for _ in 0..dice.one_of(&[0, 0, 0, 1, 1, 2, 3]) {
            dice.one_of::<Layer>(&[lone_jumps, chain, wall, gap])(&mut board, dice);
        }
    }
    board
}

fn any_square(board: &Board, dice: &mut Dice) -> usize {
    dice.pick(2..=board.last() - 1)
}

/// Where a jump from `square` leads: anywhere, nearby, or to a square that the rules single out.
fn target(board: &Board, square: usize, dice: &mut Dice) -> usize {
    let last = board.last();
    match dice.pick(0..=9) {
        0 => dice.one_of(&[1, square, last, last - 1]),
        1 => square + dice.skewed(1..=last),
        2 => square.saturating_sub(dice.skewed(1..=last)),
        3 => last.saturating_sub(dice.pick(0..=7)),
        _ => dice.pick(1..=last),
    }
    .clamp(1, last)
}

fn lone_jumps(board: &mut Board, dice: &mut Dice) {
    for _ in 0..dice.skewed(0..=6) {
        let square = any_square(board, dice);
        board.set(square, target(board, square, dice));
    }
}

/// Jumps that each end where the next starts, at times in a ring.
fn chain(board: &mut Board, dice: &mut Dice) {
    let first = any_square(board, dice);
    let mut square = first;
    for _ in 0..dice.pick(2..=4) {
        let to = target(board, square, dice);
        board.set(square, to);
        square = to;
    }
    if dice.chance(0.25) {
        board.set(square, first);
    }
}

fn noise(board: &mut Board, dice: &mut Dice) {
    let density = if dice.chance(0.15) { 1.0 } else { dice.fraction() };
    let any = dice.fraction();
    let ladders = dice.one_of(&[0.0, 0.1, 0.5, 1.0, any]);
    let reach = if dice.chance(0.5) { board.last() } else { dice.skewed(1..=board.last()) };
    for square in board.inner() {
        if dice.chance(density) {
            let to = if dice.chance(ladders) {
                dice.pick(square..=board.last().min(square + reach))
            } else {
                dice.pick(square.saturating_sub(reach).max(1)..=square)
            };
            board.set(square, to);
        }
    }
}

/// Stretches of squares that all lead to one place, so that the player has few choices.
fn runs(board: &mut Board, dice: &mut Dice) {
    let (shortest, longest) = dice.one_of(&[(1, 4), (1, 12), (6, 6), (6, 6), (5, 7), (6, 20)]);
    let mut starts = vec![2];
    while let Some(&start) = starts.last().filter(|&&start| start < board.last()) {
        starts.push(start + dice.pick(shortest..=longest));
    }
    let (plain, aligned) = (dice.one_of(&[0.0, 0.0, 0.3]), dice.chance(0.6));
    for run in starts.windows(2) {
        // From the square before a run, every roll lands in it.
        let to = if aligned { dice.one_of(&starts) - 1 } else { target(board, run[0], dice) };
        if !dice.chance(plain) {
            (run[0]..run[1]).for_each(|square| board.set(square, to));
        }
    }
}

/// About as many snakes in a row as a die can clear, at times with a ladder over them.
fn wall(board: &mut Board, dice: &mut Dice) {
    let start = any_square(board, dice);
    let squares = start..start + dice.one_of(&[5, 6, 6, 6, 7, 12]);
    let shared = dice.chance(0.5).then(|| dice.pick(1..=start - 1));
    for square in squares.clone() {
        board.set(square, shared.unwrap_or_else(|| dice.pick(1..=start - 1)));
    }
    if dice.chance(0.3) {
        board.set(dice.pick(1..=start), squares.end - 2 + dice.skewed(0..=board.last()));
    }
}

fn gap(board: &mut Board, dice: &mut Dice) {
    stretch(board, 6, dice).for_each(|square| board.clear(square));
}

/// Squares that slide back a little, so that each move gains next to nothing.
fn slide_back(board: &mut Board, dice: &mut Dice) {
    let whole = dice.extreme() || dice.chance(0.6);
    let squares = if whole { board.inner() } else { stretch(board, board.last(), dice) };
    let slide = dice.one_of(&[5, 5, 5, 5, 4, 3, 2, 1, 6]);
    let slips = dice.one_of(&[0.0, 0.0, 0.02, 0.2]);
    for square in squares {
        let slide = if dice.chance(slips) { dice.pick(0..=slide) } else { slide };
        board.set(square, square.saturating_sub(slide));
    }
}

fn stretch(board: &Board, longest: usize, dice: &mut Dice) -> Range<usize> {
    let start = any_square(board, dice);
    start..board.last().min(start + dice.pick(1..=longest))
}

pub(super) fn up_to_three_jumps(side: usize) -> impl Iterator<Item = Grid> {
    // Each generation is the one before, with one more jump after its last.
    let generations = std::iter::successors(Some(vec![Board::empty(side)]), |boards| {
        let mut more = Vec::new();
        for board in boards.iter().filter(|board| board.each_jump().count() < 3) {
            let free = board.each_jump().last().map_or(2, |(square, _)| square + 1);
            for square in free..board.last() {
                more.extend((1..=board.last()).map(|to| {
                    let mut next = board.clone();
                    next.set(square, to);
                    next
                }));
            }
        }
        Some(more).filter(|more| !more.is_empty())
    });
    generations.flatten().map(|board| board.grid())
}
