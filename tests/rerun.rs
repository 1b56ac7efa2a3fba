//! `gridfuzz check` after a first failure: pasted inputs, a corpus, folders, and what the reports show.
#![cfg(all(feature = "cli", unix))]

use crate::common::{AMPLE, Folder, finish, fixture, has};
use serde_json::{Value, json};

/// How many cells are at least `k`.
const PROBLEM: &str = "Input: grid = [[1,2]], k = 2\nOutput: 1\nConstraints:\n\
    1 <= m, n <= 40\n0 <= grid[i][j] <= 999\n0 <= k <= 999";
const COUNT: &str = "sum(cell >= k for row in grid for cell in row)";
const AGAINST: &str = "--problem p.txt --against reference.py --seed 1";

/// None without Python. Each solution is given by its name and its body.
fn with_solutions(solutions: &[(&str, &str)]) -> Option<Folder> {
    let here = Folder::new();
    here.write("p.txt", PROBLEM);
    for (name, body) in [("reference.py", "return COUNT")].iter().chain(solutions) {
        here.write(name, format!("def count(grid, k):\n  {}\n", body.replace("COUNT", COUNT)));
    }
    has(&["python3"]).then_some(here)
}

fn verdicts(report: &Value) -> Vec<&str> {
    let replayed = report["replayed"].as_array().unwrap();
    replayed.iter().map(|it| it["verdict"].as_str().unwrap()).collect()
}

#[test]
fn pasted_inputs_are_all_that_runs_and_one_that_fails_is_shrunk() {
    let wrong = "print(''.join(f'seen {k} {line}\\n' for line in range(9000 * (k < 9))))\n  return COUNT + (k == 777)";
    let Some(here) = with_solutions(&[("a.py", wrong)]) else { return };
    let check =
        |text: &str, more: &str| here.pipe(text, &format!("check a.py {AGAINST} --input -{more}"));
    for text in [
        "[[5,6]]\n6\n[[7]]\n1\n",
        "Input: grid = [[5,6]], k = 6\nOutput: 1\n\nSo much for that.\n\ngrid = [[7]], k = 1",
        "[[np.int64(5),6]]\n# k\n6\n\nInput: grid = [[7]], k = 1\nOutput: 1",
        "k = 6\ngrid = [[5,6]]\n\ngrid = [[7]], k = 1",
        "Input\ngrid =\n[[5,6]]\nk =\n6\n\nUse Testcase\nOutput\n9\nExpected\n1\nInput: [[7]], 1",
    ] {
        let ran = check(text, "").ends(0, &["pass: only the 2 pasted inputs", "seen 6 4500\n"]);
        assert_eq!(ran.out.matches("seen").count(), 18_000);
    }
    let report = check("[[5,6],[7,8]]\n777\n[[7]]\n1", " --json").ends(1, &[]);
    assert_eq!(report.json()[0]["args"], json!([[[0]], 777]));
    assert_eq!(verdicts(&report.json()[0]), ["wrong-answer", "pass"]);

    check(&report.out, "").ends(1, &["a.py: wrong-answer", "k =       777"]);
    here.write("a.py", here.read("reference.py"));
    let mended = check(&format!("{:#}", report.json()[0]), " --json").ends(0, &[]);
    check(&mended.out, "").ends(2, &["no failing input of p"]);
    check("[[5,6]]\n1000", "").ends(2, &["standard input", "k <= 999"]);
    assert_eq!(here.names("."), ["a.py", "p.txt", "reference.py"]);
}

#[test]
#[ignore = "slow"]
fn an_input_that_was_not_judged_is_no_pass() {
    let slow = ("slow.py", "while k == 7: pass\n  return COUNT");
    let Some(here) = with_solutions(&[slow]) else { return };
    here.pipe(
        "[[1]] 7",
        "check reference.py --problem p.txt --against slow.py --time 0.1 --input -",
    )
    .ends_inconclusive(&["input 1 could not be checked", "the reference does not"]);
    here.pipe("[[1]] 7", "check slow.py --problem p.txt --time-limit 0.1 --input -")
        .ends(1, &["slow.py: timeout"]);
    here.write("c/p/a.txt", "format: 2\nwhy: Slow.\nanswer: 0\nargs: [[[1]], 7]");
    here.run("check slow.py --problem p.txt --against slow.py --time 0.5 --corpus c")
        .ends_inconclusive(&["it was stopped on", "--time-limit"]);
    here.write("forest.py", "def cutOffTree(forest): return 1");
    here.pipe("[[0,2]]", "check forest.py --input -").ends(2, &["left out", "a blocked origin"]);
    here.pipe("[[0,2]] [[1,2]]", "check forest.py --input -").ends(0, &["input 1 is left-out"]);
}

#[test]
fn a_failure_stays_a_test_until_it_is_mended() {
    let Some(here) = with_solutions(&[("a.py", "return COUNT + (k == 777)")]) else { return };
    let rare = format!("check a.py {AGAINST} --corpus c --json --input -");
    let saved = here.pipe("[[1]] 777", &rare).ends(1, &[]).json()[0]["saved"].clone();
    let saved = saved.as_str().unwrap();
    assert!(here.read(saved).contains("a.py gives a wrong answer"));

    // These rules allow the stored case and few others, so the search that follows it is short.
    here.write("p.txt", "m == n == 1\n0 <= grid[i][j] <= 19\nk == 777");
    let check = || {
        let line = format!("check a.py {AGAINST} --time 5");
        finish(here.command(&line.split(' ').collect::<Vec<_>>()).env("GRIDFUZZ_CORPUS", "c"), b"")
    };
    check().ends(1, &[&format!("from      {saved}"), "passes 0 of 1 stored case"]);
    assert_eq!(here.names("c/p").len(), 1);
    here.write("a.py", here.read("reference.py"));
    check().ends(0, &["passes 1 of 1 stored case"]);
    here.write(saved, here.read(saved).replace("answer: 0", "answer: 5"));
    check().ends(2, &[&format!("contradicts {saved}")]);
}

#[test]
fn a_failure_that_needs_an_earlier_input_keeps_that_too() {
    if has(&["python3"]) {
        let here = Folder::new();
        here.write("a.py", std::fs::read(fixture("wrong/shared_state.py")).unwrap());
        let report = here.run("check a.py --seed 1 --corpus c --json").ends(1, &[]).out;
        here.pipe(report, "check a.py --input -").ends(1, &["state survives"]);
        here.run("check a.py --corpus c").ends(1, &["passes 1 of 2 stored cases"]);

        // What a stored case leaves behind must not make the failure look random.
        let board = "[[-1,9,-1],[-1,-1,-1],[-1,-1,8]]";
        here.pipe(board, "corpus add snakes --name a --corpus d").ends(0, &[]);
        here.run("check a.py --seed 1 --corpus d").ends(1, &["passes 1 of 1", "state survives"]);
    }
}

#[test]
fn a_folder_of_wrong_solutions_becomes_a_test_set() {
    let solutions = [
        ("class/b.py", "return COUNT - (len(grid) > 1)"),
        ("class/a.py", "return COUNT * (k > 0)"),
        ("class/c.py", "return ("),
    ];
    let Some(here) = with_solutions(&solutions) else { return };
    here.write("class/d.rb", "");
    here.write("class/.hidden.py", "");
    let ran = here.run(&format!("check class {AGAINST} --jobs 3 --corpus c")).ends(2, &["d.rb"]);
    let starts: Vec<_> = ran.out.lines().map(|line| &line[..21]).collect();
    assert_eq!(starts, ["class/a.py (p): wrong", "class/b.py (p): wrong", "class/c.py (p): error"]);
    assert_eq!((ran.out + &ran.err).matches("SyntaxError").count(), 1);

    here.run("corpus export out p.txt --format leetcode --corpus c").ends(0, &["2 cases"]);
    for (name, _) in &solutions[..2] {
        here.run(&format!("check {name} {AGAINST} --input out/p/testcases.txt")).ends(1, &[]);
    }
    here.run(&format!("check out {AGAINST}")).ends(2, &["no solution right in the folder"]);
}

#[test]
fn an_error_that_several_solutions_share_is_printed_once() {
    let here = Folder::new();
    for name in ["a.java", "b.java"] {
        here.write(name, "class Solution { int cutOffTree(int[][] f) { return 0; } }");
    }
    let ran = finish(here.command(&["check", "."]).env("PATH", "").env_remove("JAVA_HOME"), b"");
    assert!(ran.out.contains("b.java (forest): error: the same error as ./a.java"));
    assert_eq!((ran.out + &ran.err).matches("install a JDK").count(), 1);
    let ran = here.run("check . --problem absent.txt");
    assert_eq!((ran.out + &ran.err).matches("cannot read").count(), 1);
}

#[test]
#[ignore = "slow"]
fn a_long_input_stands_whole_above_the_screen_with_the_verdict() {
    let wrong = "for line in range(99): print('seen', line)\n  return COUNT + (COUNT > 0)";
    let Some(here) = with_solutions(&[("a.py", wrong), ("b.py", "return (")]) else { return };
    // It cannot be shrunk, and takes more than a screen.
    here.write("p.txt", "m == n == 14\ngrid[i][j] == 123456789\nk == 1");
    let large = json!([vec![vec![123_456_789; 14]; 14], 1]).to_string();
    let page = here.pipe(&large, &format!("check a.py {AGAINST} --input - --corpus c")).out;
    let mut rows = 0;
    let in_sight = |line: &&str| {
        rows += line.chars().count().div_ceil(80).max(1);
        rows < 24
    };
    let screen: Vec<_> = page.lines().rev().take_while(in_sight).collect();
    for start in ["a.py: wrong-answer", "  expected  196", "  actual    197"] {
        assert!(screen.iter().any(|line| line.starts_with(start)), "{start} in {screen:#?}");
    }

    assert!(page.contains(&json!(vec![vec![123_456_789; 14]; 14]).to_string()), "{page}");

    let lines = here.run(&format!("check a.py b.py {AGAINST} --corpus c -j 2")).ends(2, &[]).out;
    assert!(lines.contains(": on a grid of ") && !lines.contains("[["), "{lines}");
    let stored = format!("check a.py {AGAINST} --corpus c");
    assert!(!here.run(&stored).ends(1, &["more lines are left out"]).out.contains("seen 50"));
    let mut full = here.command(&stored.split(' ').collect::<Vec<_>>());
    finish(full.arg("--full").env("CLICOLOR_FORCE", "1"), b"")
        .ends(1, &["seen 50", "a.py: \x1b[1;31mwrong-answer"]);
}

#[test]
fn a_search_can_start_from_a_pasted_input() {
    let wrong = "return COUNT + (grid == [[817], [334], [652]])";
    let Some(here) = with_solutions(&[("a.py", wrong)]) else { return };
    here.write("pasted", "grid = [[817,334,652]], k = 500");
    let line = format!("check a.py {AGAINST} --input pasted --time {AMPLE}");
    here.run(&line).ends(0, &["only the 1 pasted input"]);
    here.run(&format!("{line} --search")).ends(1, &["[[817],[334],[652]]"]);
    here.write("c/p/a.txt", "format: 2\nwhy: Mine.\nanswer: 1\nargs: [[[5]], 5]");
    let report =
        here.run(&format!("{line} --search --corpus c --json")).ends(1, &[]).json().remove(0);
    assert_eq!(verdicts(&report), ["pass", "pass"]);
}
