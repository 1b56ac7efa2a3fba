pub mod maze;

use std::collections::VecDeque;

pub fn cut_off_tree(forest: Vec<Vec<i32>>) -> i32 {
    walk(&forest, |height| height).unwrap_or(-1)
}

/// Wrong on purpose: it sorts the trees by only 16 bits of their height.
pub fn cut_off_tree_by_last_digits(forest: Vec<Vec<i32>>) -> i32 {
    walk(&forest, |height| height & 0xffff).unwrap_or(-1)
}

fn walk(forest: &[Vec<i32>], key: fn(i32) -> i32) -> Option<i32> {
    let mut heights: Vec<i32> = forest.concat().into_iter().filter(|&cell| cell > 1).collect();
    heights.sort_by_key(|&height| key(height));
    let mut here = (0usize, 0usize, 0);
    for height in heights {
        let (mut unseen, mut queue) = (forest.to_vec(), VecDeque::from([here]));
        while forest[here.0][here.1] != height {
            here = queue.pop_front()?;
            for (down, across) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                let (row, col) =
                    (here.0.wrapping_add_signed(down), here.1.wrapping_add_signed(across));
                if unseen.get_mut(row).and_then(|row| row.get_mut(col)).map_or(0, std::mem::take)
                    > 0
                {
                    queue.push_back((row, col, here.2 + 1));
                }
            }
        }
    }
    Some(here.2)
}

#[test]
fn the_solver_is_right() {
    gridfuzz::check(gridfuzz::Forest, cut_off_tree);
}

#[test]
#[should_panic = "the solver gives a wrong answer on this 1×2 grid"]
fn the_wrong_one_is_caught() {
    gridfuzz::check(gridfuzz::Forest, cut_off_tree_by_last_digits);
}
