//! The known mistakes again, hunted with inputs from the descriptions in `examples/descriptions`,
//! by a generator that knows nothing of the four problems.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use gridfuzz::{Case, Forest, Matrix, Problem, Snakes, Stones};
use serde_json::Value;

use super::{SEEDS, quietly};

const GRIDFUZZ: &str = env!("CARGO_BIN_EXE_gridfuzz");
/// Fewer than `gridfuzz check` gets through in its default time, even with Python on both sides.
const INPUTS: &str = "20000";

pub fn main() {
    println!("| mistake | described: found | inputs | own generator: found | inputs |");
    println!("|---|--:|--:|--:|--:|");
    let found =
        [compare::<Stones>(), compare::<Forest>(), compare::<Matrix>(), compare::<Snakes>()]
            .concat();
    let exposed = |seed: usize| found.iter().filter(|seeds| seeds[seed].is_some()).count();
    let by_seed: Vec<usize> = (0..SEEDS as usize).map(exposed).collect();
    println!("\nmistakes exposed on each seed, of {}: {by_seed:?}", found.len());
}

/// For each mistake and each seed, how many inputs it took.
fn compare<P: Problem>() -> Vec<Vec<Option<usize>>> {
    let hunts: Vec<_> = (1..=SEEDS).map(hunt::<P>).collect();
    let scores = Command::new(GRIDFUZZ).args(["mistakes", P::NAME, "--json"]).output().unwrap();
    let mut found = Vec::new();
    for (index, score) in String::from_utf8(scores.stdout).unwrap().lines().enumerate() {
        let score: Value = serde_json::from_str(score).unwrap();
        let seeds: Vec<_> = hunts.iter().map(|hunt| hunt[index]).collect();
        let mut inputs: Vec<usize> = seeds.iter().flatten().copied().collect();
        inputs.sort_unstable();
        let median = inputs.get(inputs.len() / 2).map_or(String::new(), usize::to_string);
        let (name, count) = (P::MISTAKES[index].name, inputs.len());
        println!(
            "| {} {name} | {count} | {median} | {} | {} |",
            P::NAME,
            score["found"],
            score["cases"]
        );
        found.push(seeds);
    }
    found
}

fn hunt<P: Problem>(seed: u64) -> Vec<Option<usize>> {
    let mut command = Command::new(GRIDFUZZ);
    command.args(["gen", &format!("examples/descriptions/{}.txt", P::NAME)]);
    command.args(["--count", INPUTS, "--seed", &seed.to_string()]).stdout(Stdio::piped());
    let mut generator = command.spawn().unwrap();
    let mut found = vec![None; P::MISTAKES.len()];
    for (count, line) in (1..).zip(BufReader::new(generator.stdout.take().unwrap()).lines()) {
        let case = Case::<P>::new(serde_json::from_str(&line.unwrap()).unwrap());
        let case = case.expect("the description has the problem's rules");
        let expected = Some(P::solve(&case));
        for (mistake, found) in P::MISTAKES.iter().zip(&mut found).filter(|(_, it)| it.is_none()) {
            if quietly(|| (mistake.solve)(&case)).flatten() != expected {
                *found = Some(count);
            }
        }
        if found.iter().all(Option::is_some) {
            break;
        }
    }
    generator.wait().unwrap();
    found
}
