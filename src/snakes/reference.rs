//! The set of squares that exactly k moves can reach, for growing k.

use gridfuzz_core::Grid;

pub(super) fn fewest_moves(board: &Grid) -> i32 {
    // Walk the board as a piece would, from the bottom left, noting where each square leads.
    let side = board.rows();
    let mut ends = vec![0];
    let (mut row, mut col, mut rightwards) = (side - 1, 0, true);
    for square in 1..=side * side {
        ends.push(if board[(row, col)] == -1 { square } else { board[(row, col)] as usize });
        if rightwards && col < side - 1 {
            col += 1;
        } else if !rightwards && col > 0 {
            col -= 1;
        } else {
            (row, rightwards) = (row.saturating_sub(1), !rightwards);
        }
    }

    let last = side * side;
    let mut now: Vec<bool> = (0..=last).map(|square| square == 1).collect();
    let mut ever = now.clone();
    for moves in 1.. {
        let mut next = vec![false; last + 1];
        for square in 1..last {
            if now[square] {
                // A roll reaches the next six squares, or as many as there are.
                for &end in &ends[square + 1..=last.min(square + 6)] {
                    next[end] = true;
                }
            }
        }
        now = next;
        if now[last] {
            return moves;
        }
        let mut has_new_square = false;
        for (was_reached, &is_reached) in ever.iter_mut().zip(&now) {
            has_new_square |= is_reached & !*was_reached;
            *was_reached |= is_reached;
        }
        // A move that reaches nothing new cannot be followed by one that does.
        if !has_new_square {
            break;
        }
    }
    -1
}
