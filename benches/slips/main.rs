//! Twelve solvers, each with one slip of tuning. A model wrote them without sight of the generators.
//!
//! This shows that each is wrong on its witness. `benches/slips.py` has the fuzzer hunt for the slips.

use std::panic::catch_unwind;

use gridfuzz::{Case, Forest, Matrix, Problem, Snakes};

mod forest_byte_stamp;
mod forest_detours_in_a_byte;
mod forest_level_of_128;
mod forest_serpentine_cap;
mod matrix_adjacent_words;
mod matrix_frontier_two_thirds;
mod matrix_sentinel_headroom;
mod matrix_signed_byte_lanes;
mod snakes_packed_moves;
mod snakes_ring_of_256;
mod snakes_stall_exit;
mod snakes_twenty_sweeps;

type Rows = Vec<Vec<i32>>;

fn show<P: Problem, A: TryInto<P::Answer>>(name: &str, solve: fn(Rows) -> A, witness: Rows) {
    let case = Case::<P>::try_from(witness.clone()).expect("a witness keeps the rules");
    let right = P::certified(&case).unwrap_or_else(|| P::reference(&case));
    let actual = catch_unwind(|| solve(witness).try_into().ok());
    let how = if actual.is_err() { "panics" } else { "is wrong" };
    assert!(actual.ok().flatten() != Some(right), "{name} is right on its witness");
    println!("{name} {how} on a grid of {}×{}", case.rows(), case.cols());
}

macro_rules! show_all {
    ($($problem:ident: $($slip:ident),*;)*) => {$($(
        show::<$problem, _>(stringify!($slip), $slip::solve, $slip::witness());
    )*)*};
}

fn main() {
    show_all! {
        Forest: forest_byte_stamp,
            forest_detours_in_a_byte,
            forest_level_of_128,
            forest_serpentine_cap;
        Matrix: matrix_adjacent_words,
            matrix_frontier_two_thirds,
            matrix_sentinel_headroom,
            matrix_signed_byte_lanes;
        Snakes: snakes_packed_moves,
            snakes_ring_of_256,
            snakes_stall_exit,
            snakes_twenty_sweeps;
    }
}
