//! Time to find each known mistake from an empty corpus, and the size of the counterexample,
//! beside proptest.
//!
//! `cargo bench --bench bugs`. Both get ten seeds, five seconds a hunt, the same mistakes and the
//! same reference.

mod strategies;

use std::process::Command;
use std::time::{Duration, Instant};

use gridfuzz::{Case, Forest, Matrix, Mistake, Problem, Snakes, Stones};
use gridfuzz_core::model::catch;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;

const SEEDS: u64 = 10;
const CAP: Duration = Duration::from_secs(5);

/// The seconds to the first failure and the cells after shrinking, for each hunt that found one.
type Finds = Vec<(f64, usize)>;

fn main() {
    println!("| mistake | found | time | cells | proptest: found | time | cells |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let rows = [
        compare::<Stones>(strategies::stones()),
        compare::<Forest>(strategies::forest()),
        compare::<Matrix>(strategies::matrix()),
        compare::<Snakes>(strategies::snakes()),
    ]
    .concat();

    let both: Vec<_> =
        rows.iter().filter_map(|(ours, theirs)| medians(ours).zip(medians(theirs))).collect();
    let ratio =
        both.iter().map(|(ours, theirs)| (theirs.0 / ours.0).ln()).sum::<f64>() / both.len() as f64;
    let found = |side: fn(&(Finds, Finds)) -> usize| rows.iter().map(side).sum::<usize>();
    println!(
        "\nhunts that found the mistake, of {}: {} and proptest {}",
        rows.len() as u64 * SEEDS,
        found(|row| row.0.len()),
        found(|row| row.1.len())
    );
    println!(
        "on the {} mistakes that both find, proptest takes {:.1}× as long (geometric mean)",
        both.len(),
        ratio.exp()
    );
    let sizes = |order| both.iter().filter(|(ours, theirs)| ours.1.cmp(&theirs.1) == order).count();
    println!(
        "our counterexample is smaller for {}, and larger for {}",
        sizes(std::cmp::Ordering::Less),
        sizes(std::cmp::Ordering::Greater)
    );
}

fn compare<P: Problem>(strategy: impl Strategy<Value = Vec<Vec<i32>>>) -> Vec<(Finds, Finds)> {
    let scoreboard = Command::new(env!("CARGO_BIN_EXE_gridfuzz"))
        .args(["mistakes", P::NAME, "--json"])
        .output()
        .unwrap();
    let scores = String::from_utf8(scoreboard.stdout).unwrap();
    // As in `gridfuzz mistakes`, a table that the reference builds on first use is not counted.
    P::reference(&P::tiny().find_map(|grid| Case::new(grid).ok()).unwrap());

    let row = |(mistake, score): (&Mistake<P>, &str)| {
        let score: Value = serde_json::from_str(score).unwrap();
        let find = |find: &Value| {
            (find["seconds"].as_f64().unwrap(), find["cells"].as_u64().unwrap() as usize)
        };
        let ours: Finds = score["finds"].as_array().unwrap().iter().map(find).collect();
        let theirs: Finds = (1..=SEEDS).filter_map(|seed| hunt(mistake, &strategy, seed)).collect();
        println!("| {} {} | {} | {} |", P::NAME, mistake.name, columns(&ours), columns(&theirs));
        (ours, theirs)
    };
    P::MISTAKES.iter().zip(scores.lines()).map(row).collect()
}

fn hunt<P: Problem>(
    mistake: &Mistake<P>,
    strategy: &impl Strategy<Value = Vec<Vec<i32>>>,
    seed: u64,
) -> Option<(f64, usize)> {
    let fails = |rows: Vec<Vec<i32>>| {
        let case = Case::<P>::try_from(rows).unwrap();
        let expected = P::certified(&case).unwrap_or_else(|| P::reference(&case));
        catch(|| (mistake.solve)(&case)) != Ok(Some(expected))
    };
    let mut runner =
        TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..Config::default() });
    let started = Instant::now();
    let trees = std::iter::repeat_with(|| strategy.new_tree(&mut runner).unwrap());
    let mut tree =
        trees.take_while(|_| started.elapsed() < CAP).find(|tree| fails(tree.current()))?;
    let seconds = started.elapsed().as_secs_f64();

    // The runner's own shrinking loop, with its default limit of four steps for each of 256 cases.
    let cells = |tree: &dyn ValueTree<Value = Vec<Vec<i32>>>| tree.current().concat().len();
    let (mut smallest, mut more, started) = (cells(&tree), tree.simplify(), Instant::now());
    for _ in 0..Config::default().max_shrink_iters() {
        if !more || started.elapsed() > CAP {
            break;
        } else if fails(tree.current()) {
            (smallest, more) = (cells(&tree), tree.simplify());
        } else {
            more = tree.complicate();
        }
    }
    Some((seconds, smallest))
}

fn medians(finds: &Finds) -> Option<(f64, usize)> {
    let (mut seconds, mut cells): (Vec<f64>, Vec<usize>) = finds.iter().copied().unzip();
    seconds.sort_by(f64::total_cmp);
    cells.sort_unstable();
    Some((*seconds.get(finds.len() / 2)?, cells[finds.len() / 2]))
}

fn columns(finds: &Finds) -> String {
    match medians(finds) {
        Some((seconds, cells)) => {
            format!("{} | {:.1?} | {cells}", finds.len(), Duration::from_secs_f64(seconds))
        }
        None => "0 | | ".into(),
    }
}
