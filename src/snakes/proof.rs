//! A shortest game, or the squares that can be reached: finding, replaying and drawing them.

use super::Snakes;
use super::board::{Board, Move, cell_of};
use gridfuzz_core::text::{Ink, counted};
use gridfuzz_core::{Case, Drawing};

enum Proof {
    Won(Vec<Move>),
    /// For each square, whether a move can end on it.
    Trapped(Vec<bool>),
}

fn prove(board: &Board) -> Proof {
    let rules = |square| Some(board.end(square));
    let game = board.game(rules);
    if !game.is_empty() {
        return Proof::Won(game);
    }
    let arrivals = board.arrivals(rules).into_iter().enumerate();
    Proof::Trapped(arrivals.map(|(square, arrival)| square == 1 || arrival.is_some()).collect())
}

pub(super) fn replays(case: &Case<Snakes>, &answer: &i32) -> Result<(), String> {
    let board = Board::of(case);
    replay(&board, &prove(&board), answer)
}

/// Checks the proof by the rules alone.
fn replay(board: &Board, proof: &Proof, answer: i32) -> Result<(), String> {
    let last = board.last();
    let rolls = |square: usize| square + 1..=last.min(square + 6);
    let proved = match proof {
        Proof::Won(moves) => {
            let mut square = 1;
            for &Move { from, onto, to } in moves {
                if from != square || !rolls(from).contains(&onto) || board.end(onto) != to {
                    return Err(format!("no move leads from {square} over {onto} to {to}"));
                }
                square = to;
            }
            square == last && moves.len() as i32 == answer
        }
        Proof::Trapped(reached) => {
            let mut landings = (1..=last).filter(|&square| reached[square]).flat_map(rolls);
            answer == -1
                && reached[1]
                && !reached[last]
                && landings.all(|onto| reached[board.end(onto)])
        }
    };
    if proved { Ok(()) } else { Err(format!("the game does not prove {answer}")) }
}

pub(super) fn draw(case: &Case<Snakes>, drawing: &mut Drawing) {
    let board = Board::of(case);
    let proof = prove(&board);
    let mut marked = vec![false; board.last() + 1];
    match &proof {
        Proof::Won(moves) => {
            moves.iter().for_each(|step| (marked[step.from], marked[step.to]) = (true, true))
        }
        Proof::Trapped(reached) => marked.clone_from(reached),
    }
    draw_board(&board, case.rows(), &marked, drawing);
    drawing.line("");
    draw_chains(&board, &proof, drawing);
    match &proof {
        Proof::Won(moves) => {
            drawing
                .list(moves.len(), "moves", |number| describe(&board, number + 1, moves[number]));
            drawing.line(format_args!("{} in all.", counted(moves.len(), "move")));
        }
        Proof::Trapped(reached) => {
            let squares: Vec<usize> =
                (1..=board.last()).filter(|&square| reached[square]).collect();
            let runs = squares.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
                [first, .., last] => format!("{first}-{last}"),
                _ => run[0].to_string(),
            });
            drawing.line(format_args!(
                "Square {} cannot be reached. The player can only ever stand on {}.",
                board.last(),
                runs.collect::<Vec<_>>().join(", "),
            ));
        }
    }
}

/// People who dispute an answer have often followed a chain that the game shown does not touch.
fn draw_chains(board: &Board, proof: &Proof, drawing: &mut Drawing) {
    let in_game =
        |square| matches!(proof, Proof::Won(moves) if moves.iter().any(|step| step.onto == square));
    let mut chains =
        board.each_jump().filter(|&(square, to)| board.end(to) != to && !in_game(square));
    if let Some((square, to)) = chains.next() {
        let more = chains.count();
        let others = if more > 0 {
            format!(" The same goes for {}.", counted(more, "other jump"))
        } else {
            String::new()
        };
        drawing.line(format_args!(
            "The jump from {square} ends on {to}, and does not go on to {}.{others}",
            board.end(to)
        ));
    }
}

/// Two lines a row, numbers above jumps, so that 20 columns fit in 80.
fn draw_board(board: &Board, side: usize, marked: &[bool], drawing: &mut Drawing) {
    let mut squares = vec![0; board.last()];
    (1..=board.last()).for_each(|square| squares[cell_of(side, square)] = square);
    let digits = board.last().to_string().len();
    let pitch = if drawing.fits(side * (digits + 3)) { digits + 3 } else { digits + 1 };
    drawing.line("Under a square, ↑ is a ladder, ↓ a snake and = a loop. * marks the player.");
    for row in squares.chunks(side) {
        let number = |&square: &usize| match marked[square] {
            true => (format!("{:>pitch$}", format!("*{square}")), Ink::Good),
            false => (format!("{square:>pitch$}"), Ink::Plain),
        };
        let jump = |&square: &usize| {
            let (text, ink) = match board.jump(square) {
                None => (String::new(), Ink::Plain),
                Some(to) if to > square => (format!("↑{to}"), Ink::Mark),
                Some(to) if to < square => (format!("↓{to}"), Ink::Alert),
                Some(to) => (format!("={to}"), Ink::Faint),
            };
            (format!("{text:>pitch$}"), ink)
        };
        drawing.rows([row.iter().map(number).collect()]);
        if row.iter().any(|&square| board.jump(square).is_some()) {
            drawing.rows([row.iter().map(jump).collect()]);
        }
    }
}

fn describe(board: &Board, number: usize, Move { from, onto, to }: Move) -> String {
    let kind = |from: usize, to: usize| if to > from { "ladder" } else { "snake" };
    let mut text = format!("move {number}: from {from} roll {} to {onto}", onto - from);
    if to != onto {
        text += &format!(", {} to {to}", kind(onto, to));
        let onward = board.end(to);
        if onward != to {
            let kind = kind(to, onward);
            text += &format!(
                " (the {kind} from {to} to {onward} is not taken: a jump just ended there)"
            );
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_replay_refuses_what_the_rules_forbid() {
        let mut board = Board::empty(3);
        board.set(2, 8);
        board.set(8, 9);
        let replays = |moves: &[(usize, usize, usize)], answer| {
            let moves = moves.iter().map(|&(from, onto, to)| Move { from, onto, to }).collect();
            replay(&board, &Proof::Won(moves), answer).is_ok()
        };
        assert!(replays(&[(1, 2, 8), (8, 9, 9)], 2));
        assert!(!replays(&[(1, 2, 8), (8, 9, 9)], 1), "miscounted");
        assert!(!replays(&[(1, 2, 9)], 1), "chained");
        assert!(!replays(&[(1, 8, 9)], 1), "a roll of seven");
        assert!(!replays(&[(1, 2, 2), (2, 8, 9)], 2), "declined");
        assert!(!replays(&[(1, 2, 8)], 1), "unfinished");

        let leaky = (0..=9).map(|square| square < 9).collect();
        assert!(replay(&board, &Proof::Trapped(leaky), -1).is_err());
    }
}
