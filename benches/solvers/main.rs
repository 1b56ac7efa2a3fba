//! Each fast solver against the faster of the textbook solver and the `pathfinding` crate.
//!
//! `cargo bench --bench solvers [-- FILTER]`. The solvers of a workload take turns on the same
//! inputs, and each is credited with its best round, so the ratios hold on a busy machine.

mod peers;
mod workloads;

use std::hint::black_box;
use std::time::{Duration, Instant};

use gridfuzz::{Case, Forest, Matrix, Problem, Snakes, Stones, forest, matrix, snakes, stones};

type Solver<P> = fn(&Case<P>) -> <P as Problem>::Answer;

struct Lineup<P: Problem> {
    textbook: Solver<P>,
    peers: Vec<Solver<P>>,
    /// The bitmask DP or flat-array BFS.
    flat: Solver<P>,
}

fn main() {
    println!("| workload | textbook | pathfinding | DP or flat BFS | `solve` | speed-up |");
    println!("|---|--:|--:|--:|--:|--:|");
    let peers = vec![peers::kuhn_munkres as _];
    race::<Stones>(
        Lineup { textbook: stones::textbook, peers, flat: stones::bitmask_dp },
        workloads::stones(),
    );
    let peers = vec![peers::forest_bfs as _, peers::forest_astar as _];
    race::<Forest>(
        Lineup { textbook: forest::textbook, peers, flat: forest::flat_bfs },
        workloads::forests(),
    );
    let peers = vec![peers::matrix_dijkstra as _];
    race::<Matrix>(
        Lineup { textbook: matrix::textbook, peers, flat: matrix::flat_bfs },
        workloads::matrices(),
    );
    let peers = vec![peers::snakes_bfs as _];
    race::<Snakes>(
        Lineup { textbook: snakes::textbook, peers, flat: snakes::flat_bfs },
        workloads::boards(),
    );
}

fn race<P: Problem>(lineup: Lineup<P>, workloads: Vec<(&str, Vec<Case<P>>)>) {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let solvers = [vec![P::solve, lineup.flat, lineup.textbook], lineup.peers].concat();
    for (name, cases) in workloads {
        let name = format!("{} {name}", P::NAME);
        if !name.contains(&filter) {
            continue;
        }
        for case in &cases {
            assert!(solvers.iter().all(|solve| solve(case) == P::solve(case)), "{case}");
        }
        let mut best = vec![f64::MAX; solvers.len()];
        for _ in 0..5 {
            for (best, solve) in best.iter_mut().zip(&solvers) {
                *best = best.min(seconds_per_case(*solve, &cases));
            }
        }

        let (tuned, flat, textbook) = (best[0], best[1], best[2]);
        let peer = best[3..].iter().copied().fold(f64::MAX, f64::min);
        let times = [textbook, peer, flat, tuned]
            .map(|seconds| format!("{:.2?}", Duration::from_secs_f64(seconds)));
        println!(
            "| {name} | {} | {:.1}× |",
            times.join(" | ").replace(".00ns", "ns"),
            textbook.min(peer) / tuned
        );
    }
}

fn seconds_per_case<P: Problem>(solve: Solver<P>, cases: &[Case<P>]) -> f64 {
    let (started, mut solved) = (Instant::now(), 0);
    while started.elapsed() < Duration::from_millis(30) {
        for case in cases {
            black_box(solve(black_box(case)));
        }
        solved += cases.len();
    }
    started.elapsed().as_secs_f64() / solved as f64
}
