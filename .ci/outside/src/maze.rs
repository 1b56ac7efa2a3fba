//! A problem of this crate's own: the fewest steps from `start` to `goal` in a maze.

use std::collections::VecDeque;

pub const RULES: &str = "
    1 <= m, n <= 50
    maze[i][j] is '.' or '#'
    start and goal are cells of maze that hold '.'
    start != goal";

type Point = (usize, usize);

pub fn steps(maze: Vec<Vec<char>>, start: Point, goal: Point) -> i64 {
    search(maze, start, goal, i64::MAX)
}

/// Wrong on purpose: it gives up after 255 steps.
pub fn steps_up_to_255(maze: Vec<Vec<char>>, start: Point, goal: Point) -> i64 {
    search(maze, start, goal, 255)
}

fn search(mut maze: Vec<Vec<char>>, start: Point, goal: Point, most: i64) -> i64 {
    let last = (maze.len() - 1, maze[0].len() - 1);
    let mut queue = VecDeque::from([(start.0, start.1, 0)]);
    while let Some((row, col, steps)) = queue.pop_front() {
        if row > last.0 || col > last.1 || maze[row][col] == '#' || steps > most {
            continue;
        }
        if (row, col) == goal {
            return steps;
        }
        maze[row][col] = '#';
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        for (row, col) in [(up, col), (row, left), (row + 1, col), (row, col + 1)] {
            queue.push_back((row, col, steps + 1));
        }
    }
    -1
}

/// Lowers each cell's distance to one more than a neighbour's, until none changes.
pub fn by_relaxing(maze: &[Vec<char>], start: Point, goal: Point) -> i64 {
    const NONE: i64 = 1_000_000;
    let (rows, cols) = (maze.len(), maze[0].len());
    // With a border all round.
    let mut steps = vec![vec![NONE; cols + 2]; rows + 2];
    steps[start.0 + 1][start.1 + 1] = 0;
    loop {
        let before = steps.clone();
        for (row, col) in (1..=rows).flat_map(|row| (1..=cols).map(move |col| (row, col))) {
            if maze[row - 1][col - 1] == '.' {
                let vertical = steps[row - 1][col].min(steps[row + 1][col]);
                let horizontal = steps[row][col - 1].min(steps[row][col + 1]);
                steps[row][col] = steps[row][col].min(vertical.min(horizontal) + 1);
            }
        }
        if steps == before {
            let found = steps[goal.0 + 1][goal.1 + 1];
            return if found == NONE { -1 } else { found };
        }
    }
}

#[test]
fn the_search_is_sound() {
    let symmetry = "answer is the same when maze is transposed or mirrored";
    gridfuzz::test_alone(&format!("{RULES}\n{symmetry}"), steps);
}

#[test]
fn the_search_is_right() {
    gridfuzz::compare(RULES, steps, by_relaxing);
}

#[test]
#[should_panic = "the fast function gives a wrong answer"]
fn the_one_that_gives_up_is_caught() {
    gridfuzz::compare(RULES, steps_up_to_255, by_relaxing);
}
