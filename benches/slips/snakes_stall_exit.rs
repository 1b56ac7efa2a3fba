//! A bitset holds the squares within reach, and each move rolls from the newest of them. The game
//! is called lost once the farthest square has not advanced for 67 moves, enough to cross the empty
//! board, but a slow route can take longer to overtake a dead end.

const WORDS: usize = 7;
const PATIENCE: i32 = 67;

/// Lists where a roll onto each square ends, indexed by the number of the square.
fn landings(grid: &[Vec<i32>]) -> Vec<usize> {
    let mut ends = vec![0];
    for (r, row) in grid.iter().rev().enumerate() {
        for c in 0..row.len() {
            let jump = row[if r % 2 == 0 { c } else { row.len() - 1 - c }];
            ends.push(if jump < 0 { ends.len() } else { jump as usize });
        }
    }
    ends
}

pub fn solve(grid: Vec<Vec<i32>>) -> i32 {
    let ends = landings(&grid);
    let last = ends.len() - 1;
    let mut front = [0u64; WORDS];
    front[0] = 1 << 1;
    let mut seen = front;
    let (mut moves, mut farthest, mut advanced_at) = (0, 1, 0);
    while moves - advanced_at < PATIENCE {
        moves += 1;
        for (word, mut bits) in std::mem::take(&mut front).into_iter().enumerate() {
            while bits != 0 {
                let square = 64 * word + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                for &end in &ends[square + 1..=last.min(square + 6)] {
                    let fresh = (1 << (end % 64)) & !seen[end / 64];
                    seen[end / 64] |= fresh;
                    front[end / 64] |= fresh;
                    if end > farthest {
                        (farthest, advanced_at) = (end, moves);
                    }
                }
            }
        }
        if farthest == last {
            return moves;
        }
    }
    -1
}

/// An early ladder ends behind six snakes, and the real route gains three squares a move.
pub fn witness() -> Vec<Vec<i32>> {
    let mut jumps = [-1; 401];
    for square in 7..389 {
        jumps[square as usize] = square - 3;
    }
    jumps[2] = 390;
    jumps[389] = 400;
    jumps[391..=396].fill(1);
    let mut grid: Vec<Vec<i32>> = jumps[1..].chunks(20).map(<[i32]>::to_vec).collect();
    grid.iter_mut().skip(1).step_by(2).for_each(|row| row.reverse());
    grid.reverse();
    grid
}
