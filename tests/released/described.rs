//! The flags and JSON fields that came with described problems, replays and time limits.

use serde_json::{Value, json};

use super::commands::holds;
use crate::common::{Folder, Ran, finish, has};

const PROBLEM: &str = "m == 1\n1 <= n <= 2\n0 <= grid[i][j] <= 1\n1 <= k <= 4\nstdin: k; m n; grid";
const ANSWER_IS_K: &str = "read k; echo $k";

/// As a release stored it.
const FORMAT_2: &str = "\
format: 2
why: When this was saved, a command gives a wrong answer on this 1×2 grid.
kept-for: failure
edges: none
mistakes: none
answer: \"4\"
args:
  [[[0,1]],
   4]
";

fn folder(solution: &str) -> Folder {
    let here = Folder::new();
    here.write("p.txt", PROBLEM);
    here.write("reference.sh", ANSWER_IS_K);
    here.write("a.sh", solution);
    here
}

fn with_reference(here: &Folder, line: &str, stdin: &str) -> Ran {
    let mut arguments: Vec<_> = line.split(' ').collect();
    arguments.extend(["--against-cmd", "sh reference.sh"]);
    if arguments[0] == "check" {
        arguments.extend(["--problem", "p.txt", "--cmd", "sh a.sh", "--seed", "1", "--json"]);
    }
    finish(&mut here.command(&arguments), stdin.as_bytes())
}

fn report(here: &Folder, line: &str, status: i32) -> Value {
    with_reference(here, line, "").ends(status, &[]).json().remove(0)
}

#[test]
fn every_command_takes_a_description() {
    let here = folder("");
    assert_ne!(here.run("list p.txt").ends(0, &[]).out, "");
    for line in [
        "gen p.txt --count 2 --format plain",
        "gen p.txt --sweep 3 --cells 2 --seed 1",
        "solve p.txt --explain",
        "corpus add p.txt --name a --corpus c",
        "corpus list p.txt --corpus c",
        "corpus replay p.txt --corpus c",
        "corpus shrink p.txt --corpus c",
        "corpus export out p.txt --format libfuzzer --corpus c",
        "corpus import p.txt out/p --corpus c",
        "corpus export out p.txt --format oj --corpus c",
        "corpus export out p.txt --format kattis --corpus c",
    ] {
        assert_ne!(with_reference(&here, line, "[[1]] 2").ends(0, &[]).out, "", "{line}");
    }
    assert_eq!(
        ["in", "out", "ans"].map(|it| here.read(&format!("out/p/a.{it}"))),
        ["2\n1 1\n1\n", "2\n", "2\n"]
    );
    here.run("corpus export out stones --format leetcode").ends(0, &[]);
    assert!(here.read("out/stones/testcases.txt").starts_with("input:\n[["));
}

#[test]
fn files_stand_for_the_reference_and_the_checker() {
    if has(&["python3"]) {
        let here = Folder::new();
        here.write("p.txt", "m == n == 1\n0 <= grid[i][j] <= 9");
        here.write("a.py", "def one(grid): return 1\ndef two(grid): return 2");
        here.write("r.py", "def solve(grid): return 0");
        here.write("c.py", "def is_correct(grid, expected, actual): return actual < 2");
        let line = "check a.py --problem p.txt --against r.py --checker c.py --jobs 2 --full";
        let line = format!("{line} --input - --format plain --function");
        here.pipe("1 1\n5", &format!("{line} one")).ends(0, &["pass"]);
        here.pipe("1 1\n5", &format!("{line} two")).ends(1, &["wrong-answer"]);
    }
}

#[test]
fn the_fields_of_a_failure_and_its_file() {
    let here = folder("echo 1");
    let wrong = report(&here, "check --corpus c", 1);
    holds(&wrong, json!({"verdict": "wrong-answer", "problem": "p", "args": [[[0]], 2]}));
    holds(&wrong, json!({"input": [[0]], "expected": "2", "actual": "1", "after_args": []}));
    holds(&wrong, json!({"worst": null, "replayed": [], "notes": ["the corpus had no case of p"]}));
    let text = here.read(wrong["saved"].as_str().unwrap());
    let keys: Vec<_> = text.lines().filter_map(|line| Some(line.split_once(':')?.0)).collect();
    assert_eq!(keys, ["format", "why", "kept-for", "edges", "mistakes", "answer", "args"]);
    assert!(text.starts_with("format: 2\n"), "{text}");
}

#[test]
fn format_2_is_read_with_its_arguments_and_its_answer() {
    let here = folder("read k; echo $((k % 4))");
    for text in [FORMAT_2.into(), format!("\u{feff}{}", FORMAT_2.replace('\n', "\r\n"))] {
        here.write("c/p/old.txt", &text);
        let replayed = report(&here, "check --corpus c", 1)["replayed"].clone();
        let old = replayed.as_array().unwrap().last().unwrap();
        holds(old, json!({"name": "c/p/old.txt", "verdict": "wrong-answer", "printed": ""}));
        assert!(old["message"].is_string() && here.read("c/p/old.txt") == text);
    }
    here.write("c/p/old.txt", FORMAT_2.replace("\"4\"", "\"3\""));
    with_reference(&here, "corpus replay p.txt --corpus c", "").ends(1, &["old.txt", "[[0,1]]"]);
}

#[test]
fn the_fields_of_a_pass() {
    let pass = report(&folder(ANSWER_IS_K), "check --time 8", 0);
    holds(&pass, json!({"verdict": "pass", "cases": 24, "saved": null, "time_limit": null}));
    holds(&pass, json!({"only_run": 0, "unvetted": 0, "rejected": 0, "vetted": 24}));
    holds(&pass, json!({"largest_compared": [1, 2], "largest_run": [1, 2], "most_cells": 2}));
    holds(&pass, json!({"commonest_share": 0.25, "heaviest_reached": true, "unchecked": 0}));
    assert!(pass["commonest_answer"].is_string(), "{pass}");
}

#[test]
fn the_fields_of_a_time_limit() {
    let timed = |solution, limit: &str, status| {
        let line = format!("check --input - --time-limit {limit}");
        with_reference(&folder(solution), &line, "[[1]] 2").ends(status, &[]).json().remove(0)
    };
    let timing = timed(ANSWER_IS_K, "600", 0)["time_limit"].clone();
    holds(&timing, json!({"seconds": 600.0, "timed": 1, "unfinished": 0}));
    holds(&timing, json!({"finished_sweep": true, "answers_checked": true}));
    let over = timed("i=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done; echo 2", "0.001", 1);
    holds(&over, json!({"verdict": "timeout"}));
    for worst in [&timing["slowest"], &over["worst"]] {
        holds(worst, json!({"input": [[1]], "shape": "input 1", "command": ""}));
        assert!(worst["seconds"].is_f64() && worst["was_stopped"].is_boolean(), "{worst}");
    }
}
