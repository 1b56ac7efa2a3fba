//! `gridfuzz corpus seed`.
#![cfg(all(feature = "cli", unix))]

use crate::common::{Folder, has};

/// The lowest cell of at least `k`, or -1.
const PROBLEM: &str = "Input: grid = [[1,2]], k = 2\nOutput: 2\nConstraints:\n\
    1 <= m, n <= 30\n0 <= grid[i][j] <= 9\n0 <= k <= 10";
const REFERENCE: &str =
    "def f(grid, k): return min([c for r in grid for c in r if c >= k] or [-1])";

fn cases(here: &Folder, folder: &str) -> Vec<String> {
    here.names(folder).iter().map(|name| here.read(&format!("{folder}/{name}"))).collect()
}

#[test]
#[ignore = "slow"]
fn a_seeded_set_has_each_kind_of_case_and_gains_only_what_it_lacks() {
    if !has(&["python3"]) {
        return;
    }
    let here = Folder::new();
    here.write("p.txt", PROBLEM);
    here.write("right.py", REFERENCE);
    let seed = |count| {
        here.run(&format!(
            "corpus seed p.txt --against right.py --corpus c --time 24 --count {count}"
        ))
    };
    seed(40).ends(0, &["p: 40 cases added, 40 seeded in all"]);
    let first = cases(&here, "c/p");
    for (why, content) in [
        ("Example 1 ", "[[[1,2]],\n   2]"),
        ("The smallest input found whose answer is -1.", "[[[0]],\n   1]"),
        ("One change away from [[[0]],1]", "kept-for: seed neighbour 1 of -1"),
        ("`k` is at its highest", "   10]"),
        ("A heavy shape, at full size: 9 throughout", &"9,".repeat(29)),
    ] {
        assert!(first.iter().any(|case| case.contains(why) && case.contains(content)), "{why}");
    }

    seed(40).ends(0, &["0 cases added, 40 seeded in all"]);
    seed(44).ends(0, &["4 cases added, 44 seeded in all"]);
    let later = cases(&here, "c/p");
    assert!(later.len() == 44 && first.iter().all(|case| later.contains(case)));
    here.run("corpus replay p.txt --against right.py --corpus c").ends(0, &["0 failures"]);
    here.run("corpus export set p.txt --against right.py --corpus c --format oj")
        .ends(0, &["44 cases"]);
}

#[test]
fn a_built_in_problem_needs_no_reference_and_a_described_one_does() {
    let here = Folder::new();
    here.run("corpus seed snakes --corpus c --count 8 --time 1").ends(0, &["cases added"]);
    here.run("corpus replay snakes --corpus c").ends(0, &["0 failures"]);
    here.write("p.txt", PROBLEM);
    here.run("corpus seed p.txt --corpus c").ends(2, &["needs a reference"]);
    here.run("corpus seed snakes").ends(2, &["name a folder"]);
}
