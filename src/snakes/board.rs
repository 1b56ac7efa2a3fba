//! A board as a line of squares, for everything but the solvers and the reference.

use std::collections::VecDeque;
use std::ops::Range;

use super::PLAIN;
use gridfuzz_core::Grid;

pub(super) fn cell_of(side: usize, square: usize) -> usize {
    let (level, along) = ((square - 1) / side, (square - 1) % side);
    (side - 1 - level) * side + if level % 2 == 0 { along } else { side - 1 - along }
}

#[derive(Clone)]
pub(super) struct Board {
    side: usize,
    /// Where each square's jump leads. Index 0 is unused.
    jumps: Vec<Option<usize>>,
}

/// A roll onto one square, and the square where the move ends.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub from: usize,
    pub onto: usize,
    pub to: usize,
}

impl Board {
    pub fn empty(side: usize) -> Self {
        Self { side, jumps: vec![None; side * side + 1] }
    }

    /// Reads a square grid, making its jumps legal.
    pub fn of(grid: &Grid) -> Self {
        let mut board = Self::empty(grid.rows());
        for square in board.inner() {
            if let Ok(to @ 1..) = grid.cells()[cell_of(board.side, square)].try_into() {
                board.set(square, to);
            }
        }
        board
    }

    pub fn grid(&self) -> Grid {
        let mut grid = Grid::filled(self.side, self.side, PLAIN);
        for (square, to) in self.each_jump() {
            grid.cells_mut()[cell_of(self.side, square)] = to as i32;
        }
        grid
    }

    pub fn last(&self) -> usize {
        self.jumps.len() - 1
    }

    /// The squares that may hold a jump.
    pub fn inner(&self) -> Range<usize> {
        2..self.last()
    }

    pub fn jump(&self, square: usize) -> Option<usize> {
        self.jumps[square]
    }

    /// Where a roll onto `square` ends.
    pub fn end(&self, square: usize) -> usize {
        self.jumps[square].unwrap_or(square)
    }

    pub fn each_jump(&self) -> impl Iterator<Item = (usize, usize)> {
        self.inner().filter_map(|square| Some((square, self.jumps[square]?)))
    }

    /// Puts a jump on `square`, if it may hold one, to the square nearest `to`.
    pub fn set(&mut self, square: usize, to: usize) {
        if self.inner().contains(&square) {
            self.jumps[square] = Some(to.clamp(1, self.last()));
        }
    }

    pub fn clear(&mut self, square: usize) {
        self.jumps[square] = None;
    }

    /// The last move of a shortest game to each square, under rules where a roll onto a square
    /// ends at `end(square)`, or is forbidden.
    pub fn arrivals(&self, end: impl Fn(usize) -> Option<usize>) -> Vec<Option<Move>> {
        let mut arrivals = vec![None; self.jumps.len()];
        let mut queue = VecDeque::from([1]);
        while let Some(from) = queue.pop_front() {
            for onto in (from + 1..=self.last().min(from + 6)).rev() {
                if let Some(to) = end(onto).filter(|&to| to != 1 && arrivals[to].is_none()) {
                    arrivals[to] = Some(Move { from, onto, to });
                    queue.push_back(to);
                }
            }
        }
        arrivals
    }

    /// The moves of a shortest game under the same kind of rules; none if it cannot be won.
    pub fn game(&self, end: impl Fn(usize) -> Option<usize>) -> Vec<Move> {
        let arrivals = self.arrivals(end);
        let backwards = std::iter::successors(arrivals[self.last()], |step| arrivals[step.from]);
        let mut moves: Vec<Move> = backwards.collect();
        moves.reverse();
        moves
    }

    /// For the shrinker: the jumps on smaller boards, moved along, and aimed elsewhere.
    pub fn simpler(&self) -> impl Iterator<Item = Self> {
        let smaller = (2..self.side).flat_map(move |side| {
            let kept = side * side;
            let cuts = (1..=kept).step_by(kept.div_ceil(16)).chain([kept]);
            cuts.map(move |at| self.cut(side, at, self.last() - kept))
        });
        let shifted =
            self.inner().step_by(self.last().div_ceil(36)).map(|at| self.cut(self.side, at, 1));
        let aimed = self.each_jump().take(32).flat_map(move |(square, to)| {
            // Aimed elsewhere, a jump may no longer need the one at its end.
            [self.end(to), self.last(), to + 1].map(|to| {
                let mut board = self.clone();
                board.set(square, to);
                board
                    .inner()
                    .filter(|&next| next == self.end(square))
                    .for_each(|next| board.clear(next));
                board
            })
        });
        smaller.chain(shifted).chain(aimed)
    }

    /// The jumps on a board of `side`, with `length` squares taken out after square `at`.
    fn cut(&self, side: usize, at: usize, length: usize) -> Self {
        let moved = |square: usize| square.min(at).max(square.saturating_sub(length));
        let mut board = Self::empty(side);
        for (square, to) in self.each_jump() {
            if square <= at || square > at + length {
                board.set(moved(square), moved(to));
            }
        }
        board
    }
}
