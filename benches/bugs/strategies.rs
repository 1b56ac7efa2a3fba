//! What a competent user of proptest would write: valid grids, uniform sizes, a random density.

use proptest::collection::vec;
use proptest::prelude::*;

type Rows = Vec<Vec<i32>>;

fn in_rows(cells: Vec<i32>, cols: usize) -> Rows {
    cells.chunks(cols).map(<[i32]>::to_vec).collect()
}

pub fn stones() -> impl Strategy<Value = Rows> {
    vec(0..9usize, 9).prop_map(|homes| {
        in_rows(
            (0..9).map(|cell| homes.iter().filter(|&&home| home == cell).count() as i32).collect(),
            3,
        )
    })
}

pub fn forest() -> impl Strategy<Value = Rows> {
    (1..=50usize, 1..=50usize, 0.0..0.4, 0.0..1.0).prop_flat_map(
        |(rows, cols, obstacles, trees)| {
            let cell = (prop::bool::weighted(obstacles), prop::bool::weighted(trees), 0..399_999);
            vec(cell, rows * cols).prop_map(move |cells| {
                // The index in the low digits keeps the heights distinct.
                let value = |(index, (obstacle, tree, height)): (i32, (bool, bool, i32))| match (
                    obstacle && index > 0,
                    tree,
                ) {
                    (true, _) => 0,
                    (_, true) => 2 + height * 2_500 + index,
                    _ => 1,
                };
                let mut cells: Vec<i32> = (0..).zip(cells).map(value).collect();
                if cells.iter().all(|&cell| cell < 2) {
                    cells[rows * cols - 1] = 2;
                }
                in_rows(cells, cols)
            })
        },
    )
}

pub fn matrix() -> impl Strategy<Value = Rows> {
    (1..=100usize, 1..=100usize, 0.0..1.0).prop_flat_map(|(rows, cols, ones)| {
        (vec(prop::bool::weighted(ones), rows * cols), 0..rows * cols).prop_map(
            move |(cells, zero)| {
                in_rows(
                    (0..).zip(cells).map(|(index, one)| i32::from(one && index != zero)).collect(),
                    cols,
                )
            },
        )
    })
}

pub fn snakes() -> impl Strategy<Value = Rows> {
    (2..=20usize, 0.01..0.99).prop_flat_map(|(side, jumps)| {
        vec(prop::option::weighted(jumps, 1..=(side * side) as i32), side * side).prop_map(
            move |cells| {
                let mut board =
                    in_rows(cells.into_iter().map(|jump| jump.unwrap_or(-1)).collect(), side);
                (board[side - 1][0], board[0][(side - 1) * (side % 2)]) = (-1, -1);
                board
            },
        )
    })
}
