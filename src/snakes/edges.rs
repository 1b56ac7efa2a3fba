use super::Snakes;
use super::board::Board;
use gridfuzz_core::{Case, Edge};

pub(super) const EDGES: &[Edge<Snakes>] = &[
    Edge {
        name: "chained-ladders",
        about: "A ladder ends at the foot of another, and climbing both would change the answer.",
        shown_by: |case, &moves| {
            matters(case, moves, |board, square| {
                let top = board.end(square);
                (square < top && top < board.end(top)).then(|| Some(board.end(top)))
            })
        },
    },
    Edge {
        name: "ladder-onto-snake",
        about: "A ladder ends on a snake's head, and sliding down it would change the answer.",
        shown_by: |case, &moves| {
            matters(case, moves, |board, square| {
                let top = board.end(square);
                (square < top && board.end(top) < top).then(|| Some(board.end(top)))
            })
        },
    },
    Edge {
        name: "jump-cycle",
        about: "Jumps lead round in a ring, and every shortest game takes one of them.",
        shown_by: |case, &moves| {
            matters(case, moves, |board, square| {
                let ends =
                    std::iter::successors(Some(board.end(square)), |&at| Some(board.end(at)));
                let in_ring = || ends.take(8).any(|at| at == square);
                (board.end(square) != square && in_ring()).then_some(None)
            })
        },
    },
    Edge {
        name: "jump-to-itself",
        about: "Every shortest game rolls onto a square whose jump leads to itself.",
        shown_by: |case, &moves| {
            matters(case, moves, |board, square| (board.end(square) == square).then_some(None))
        },
    },
    Edge {
        name: "ladder-to-last-square",
        about: "Every shortest game ends with a ladder to the last square.",
        shown_by: |case, &moves| {
            matters(case, moves, |board, square| {
                (board.end(square) == board.last()).then_some(None)
            })
        },
    },
    Edge {
        name: "snake-on-best-route",
        about: "Every shortest game slides down a snake.",
        shown_by: |case, &moves| {
            matters(case, moves, |board, square| (board.end(square) < square).then_some(None))
        },
    },
    Edge {
        name: "six-snakes-in-a-row",
        about: "Six snakes in a row bar the way, but the game can be won, in more moves than without them.",
        shown_by: |case, &moves| {
            moves > 0
                && matters(case, moves, |board, square| {
                    let snake = |at: &usize| board.end(*at) < *at;
                    let ahead = (square..board.last()).take(6).take_while(snake).count();
                    let behind = || (1..square).rev().take(5).take_while(snake).count();
                    (ahead > 0 && ahead + behind() >= 6).then_some(Some(square))
                })
        },
    },
    Edge {
        name: "unsolvable",
        about: "The last square cannot be reached.",
        shown_by: |_, &moves| moves < 0,
    },
    Edge {
        name: "slower-than-empty-board",
        about: "The game takes more moves than it would with no jumps at all.",
        shown_by: |case, &moves| moves > (case.area() - 1).div_ceil(6) as i32,
    },
    Edge {
        name: "smallest-board",
        about: "The board is 2×2, with a jump.",
        shown_by: |case, _| case.rows() == 2 && case.cells().iter().any(|&cell| cell > 0),
    },
    Edge {
        name: "largest-board",
        about: "The board is 20×20, and takes more moves than the 67 of an empty one.",
        shown_by: |case, &moves| case.rows() == 20 && moves > 67,
    },
    Edge {
        name: "long-game",
        about: "The shortest game has more than 300 moves.",
        shown_by: |_, &moves| moves > 300,
    },
];

/// Whether the answer changes under other rules. For a square with a jump, `rule` gives `None` to
/// leave it be, `Some(None)` to forbid it, or `Some(Some(end))` to lead elsewhere.
fn matters(
    case: &Case<Snakes>,
    moves: i32,
    rule: impl Fn(&Board, usize) -> Option<Option<usize>>,
) -> bool {
    let board = Board::of(case);
    if board.each_jump().all(|(square, _)| rule(&board, square).is_none()) {
        return false;
    }
    let changed = |square| board.jump(square).and_then(|_| rule(&board, square));
    let game = board.game(|square| changed(square).unwrap_or(Some(board.end(square))));
    game.len() as i32 != moves.max(0)
}
