use std::collections::VecDeque;

impl Solution {
    pub fn snakes_and_ladders(_board: Vec<Vec<i32>>) -> i32 { 0 }
}

use std::collections::VecDeque;

impl Solution {
    pub fn snakes_and_ladders(mut board: Vec<Vec<i32>>) -> i32 {
        board.reverse();
        board.iter_mut().skip(1).step_by(2).for_each(|row| row.reverse());
        let line = board.concat();
        let mut seen = HashSet::from([0]);
        let mut queue = VecDeque::from([(0, 0)]);
        while let Some((at, moves)) = queue.pop_front() {
            if at == line.len() - 1 { return moves; }
            for next in at + 1..line.len().min(at + 7) {
                let to = if line[next] < 0 { next } else { line[next] as usize - 1 };
                if seen.insert(to) { queue.push_back((to, moves + 1)); }
            }
        }
        println!("stuck");
        -1
    }
}

fn main() {}

#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn snakes_and_ladders() { assert_eq!(Solution::snakes_and_ladders(vec_vec![[-1, -1], [-1, 3]]), 1); }
}
