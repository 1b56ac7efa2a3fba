//! Breadth-first search on sets of squares, 64 to a word.
//!
//! All the rolls of one move are a few shifts of the set that the player can stand on. Only squares
//! that were never rolled onto before matter, so each jump is looked up once at most. The search
//! ends as soon as a move comes within a roll of the last square.

use super::Snakes;
use super::bfs::{CELLS, flat_bfs};
use gridfuzz_core::Case;

const WORDS: usize = 8;

/// Bit `n` is square `n + 1`.
type Squares = [u64; WORDS];

pub(super) fn fastest(case: &Case<Snakes>) -> i32 {
    worth_sets(case).map_or_else(|| flat_bfs(case), |plain| search(case, &plain))
}

/// The plain squares, unless a queue would be quicker: on a small board, or with so few jumps that
/// the game is long and its frontier narrow.
fn worth_sets(case: &Case<Snakes>) -> Option<Squares> {
    let plain = (case.rows() > 10).then(|| plain_squares(case))?;
    let jumps = case.area() - plain.iter().map(|word| word.count_ones() as usize).sum::<usize>();
    (jumps >= 12).then_some(plain)
}

pub(super) fn bitsets_only(case: &Case<Snakes>) -> i32 {
    search(case, &plain_squares(case))
}

fn search(case: &Case<Snakes>, plain: &Squares) -> i32 {
    let (board, cells, last) = (case.cells(), &CELLS[case.rows()], case.area() - 1);
    let mut rolled_before: Squares = [0; WORDS];
    let mut standing: Squares = [1, 0, 0, 0, 0, 0, 0, 0];
    let mut moves = 0;
    while let Some(top) = standing.iter().rposition(|&word| word != 0) {
        let farthest = 64 * top + standing[top].ilog2() as usize;
        if farthest + 6 >= last {
            return moves + i32::from(farthest != last);
        }
        moves += 1;

        let (mut jumps, mut spill) = ([0; WORDS], 0);
        for word in 0..WORDS - 1 {
            let one_or_two = u128::from(standing[word]) << 1 | u128::from(standing[word]) << 2;
            let reach = one_or_two | one_or_two << 2 | one_or_two << 4;
            let rolled = (reach as u64 | spill) & !rolled_before[word];
            spill = (reach >> 64) as u64;
            rolled_before[word] += rolled;
            (standing[word], jumps[word]) = (rolled & plain[word], rolled & !plain[word]);
        }
        // Two words at a time, since leaving a loop is what costs.
        for (pair, &[low, high]) in jumps.as_chunks().0.iter().enumerate() {
            let mut jumps = u128::from(low) + (u128::from(high) << 64);
            while jumps != 0 {
                let from = 128 * pair + jumps.trailing_zeros() as usize;
                jumps &= jumps - 1;
                let to = board[usize::from(cells[from])] as usize - 1;
                standing[to / 64 % WORDS] |= 1 << (to % 64);
            }
        }
    }
    -1
}

/// The sign bits of the cells, put in playing order.
fn plain_squares(case: &Case<Snakes>) -> Squares {
    let mut signs = [0u8; 8 * WORDS];
    let (whole, rest) = case.cells().as_chunks::<8>();
    for (byte, cells) in signs.iter_mut().zip(whole) {
        // Only -1 has its upper half set, so two cells at a time can each give any bit of that.
        let pair = |at: usize| {
            (cells[at] as u32 as u64 + ((cells[at + 1] as u64) << 32))
                & (0x0002_0000_0001_0000 << at)
        };
        let halves = pair(0) + pair(2) + pair(4) + pair(6);
        *byte = ((halves >> 16) + (halves >> 48)) as u8;
    }
    signs[whole.len()] =
        rest.iter().rfold(0, |bits, &cell| 2 * bits + u8::from(cell.is_negative()));

    let side = case.rows();
    let mut plain = [0; WORDS];
    for level in 0..side {
        let start = (side - 1 - level) * side;
        let row = signs[start / 8..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes))
            >> (start % 8);
        let row = if level % 2 == 0 {
            row & ((1 << side) - 1)
        } else {
            (row << (32 - side)).reverse_bits()
        };
        let (word, placed) = (level * side / 64, u128::from(row) << (level * side % 64));
        plain[word % WORDS] += placed as u64;
        plain[(word + 1) % WORDS] += (placed >> 64) as u64;
    }
    plain
}
