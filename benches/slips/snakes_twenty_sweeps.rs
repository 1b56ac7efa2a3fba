//! Forward sweeps relax the move counts in place, and another sweep is needed only when a snake
//! improves an earlier square. The sweeps stop at 20, one for each row of the largest board, but
//! the best game can take more snakes than that.

const MAX_SWEEPS: usize = 20;
const FAR: u16 = 1000;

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
    let mut moves = [FAR; 401];
    moves[1] = 0;
    let mut start = 1;
    for _ in 0..MAX_SWEEPS {
        let mut restart = last;
        for square in start..last {
            let after = moves[square] + 1;
            for &end in &ends[square + 1..=last.min(square + 6)] {
                if after < moves[end] {
                    moves[end] = after;
                    if end < square {
                        restart = restart.min(end);
                    }
                }
            }
        }
        if restart == last {
            break;
        }
        start = restart;
    }
    if moves[last] < FAR { i32::from(moves[last]) } else { -1 }
}

/// Walls of six snakes divide the board into rooms, which must be visited from the top down.
pub fn witness() -> Vec<Vec<i32>> {
    let mut jumps = [-1; 401];
    jumps[2..400].fill(1);
    jumps[2] = 380;
    for room in (20..=380).step_by(10) {
        jumps[room as usize + 1] = if room == 20 { 400 } else { room - 10 };
    }
    let mut grid: Vec<Vec<i32>> = jumps[1..].chunks(20).map(<[i32]>::to_vec).collect();
    grid.iter_mut().skip(1).step_by(2).for_each(|row| row.reverse());
    grid.reverse();
    grid
}
