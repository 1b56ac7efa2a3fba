//! A breadth-first search packs each queue entry into 16 bits, nine for the square and seven for
//! the moves. The empty board takes only 67 moves, but snakes can stretch a game past 127, and the
//! count then wraps.

type Entry = u16;
const SQUARE_BITS: u32 = 9;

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
    let mut seen = [false; 401];
    let mut queue: [Entry; 400] = [0; 400];
    let (mut head, mut tail) = (0, 1);
    queue[0] = 1;
    seen[1] = true;
    while head < tail {
        let square = (queue[head] & ((1 << SQUARE_BITS) - 1)) as usize;
        let moves = (queue[head] >> SQUARE_BITS) + 1;
        head += 1;
        for &end in &ends[square + 1..=last.min(square + 6)] {
            if end == last {
                return moves as i32;
            }
            if !seen[end] {
                seen[end] = true;
                queue[tail] = (moves << SQUARE_BITS) | end as Entry;
                tail += 1;
            }
        }
    }
    -1
}

/// Nearly every square slides back four, so a move gains two squares at most.
pub fn witness() -> Vec<Vec<i32>> {
    let mut jumps = [-1; 401];
    for square in 7..400 {
        jumps[square as usize] = square - 4;
    }
    let mut grid: Vec<Vec<i32>> = jumps[1..].chunks(20).map(<[i32]>::to_vec).collect();
    grid.iter_mut().skip(1).step_by(2).for_each(|row| row.reverse());
    grid.reverse();
    grid
}
