//! A breadth-first search runs in a ring of 256 slots whose byte indices wrap for free. Squares
//! leave the ring as others join, so it seems roomy for 400 squares, but jumps that fan out without
//! repeats can fill it.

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
    let mut moves = [-1i16; 401];
    let mut ring = [0u16; 256];
    let (mut head, mut tail) = (0u8, 1u8);
    ring[0] = 1;
    moves[1] = 0;
    while head != tail {
        let square = usize::from(ring[usize::from(head)]);
        head = head.wrapping_add(1);
        for &end in &ends[square + 1..=last.min(square + 6)] {
            if end == last {
                return i32::from(moves[square]) + 1;
            }
            if moves[end] < 0 {
                moves[end] = moves[square] + 1;
                ring[usize::from(tail)] = end as u16;
                tail = tail.wrapping_add(1);
            }
        }
    }
    -1
}

/// Every jump has its own end, and the earliest ends lie six apart, so each opens six new ones.
pub fn witness() -> Vec<Vec<i32>> {
    let mut jumps = [-1; 401];
    let hubs = (1..=64).map(|k| 6 * k + 1);
    let others = (2..400).filter(|square| square % 6 != 1);
    for (jump, end) in jumps[2..391].iter_mut().zip(hubs.chain(others)) {
        *jump = end;
    }
    jumps[391] = 400;
    let mut grid: Vec<Vec<i32>> = jumps[1..].chunks(20).map(<[i32]>::to_vec).collect();
    grid.iter_mut().skip(1).step_by(2).for_each(|row| row.reverse());
    grid.reverse();
    grid
}
