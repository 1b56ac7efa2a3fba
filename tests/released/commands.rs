//! Flags, variables, exit codes and JSON fields. Later versions may add fields.

use serde_json::{Value, json};

use crate::common::{Folder, finish};

#[track_caller]
pub fn holds(report: &Value, fields: Value) {
    for (name, value) in fields.as_object().unwrap() {
        assert_eq!(report.get(name), Some(value), "`{name}` in {report}");
    }
}

#[test]
fn every_command_takes_its_flags_and_exits_0() {
    let here = Folder::new();
    here.write("grid", "1 2\n1 2\n");
    for line in [
        "--version",
        "list",
        "list STONES 675 542 909 2850",
        "gen snakes --count 2 --seed 1 --edge unsolvable --format plain",
        "gen 542 --format json",
        "solve forest grid --format plain --explain --full",
        "run stones --seed 1 --cases 1 --jobs 1",
        "run snakes --time 0.01 -j 1",
        "corpus add forest grid --format plain --name a --why Because. --corpus c",
        "corpus --corpus c list forest",
        "corpus replay forest --corpus c",
        "corpus shrink forest --corpus c",
        "corpus export seeds --corpus c",
        "corpus import forest seeds/forest c/forest/a.txt --corpus d",
        "completions zsh",
    ] {
        assert_ne!(here.run(line).ends(0, &[]).out, "", "{line}");
    }
    assert_eq!(here.pipe("[[1,2]]", "solve forest --format auto").out, "1\n");
}

#[test]
fn a_wrong_answer_exits_1_and_bad_usage_2() {
    let here = Folder::new();
    here.write("c/forest/a.txt", "why: Wrong.\nanswer: 5\ngrid: [[2]]\n");
    for arguments in [&["corpus", "replay"][..], &["run", "forest", "--cases", "0"]] {
        finish(here.command(arguments).env("GRIDFUZZ_CORPUS", "c"), b"").ends(1, &["a.txt"]);
    }
    for line in ["nothing", "gen", "gen nothing", "solve forest", "run --cases 1 --time 1"] {
        here.run(line).ends(2, &[]);
    }
}

#[test]
fn the_fields_of_mistakes() {
    let line = "mistakes stones --json --seeds 1 --seed 3 --time 1000";
    let score = Folder::new().run(line).ends(0, &[]).json().remove(0);
    holds(&score, json!({"problem": "stones", "mistake": "greedy-nearest", "seeds": 1}));
    holds(&score, json!({"found": 1, "cells": 9, "corpus_exposes": true}));
    let find = &score["finds"][0];
    holds(find, json!({"seed": 3, "cells": 9}));
    assert!(score["cases"].is_u64() && find["cases"].is_u64() && find["filled"].is_u64());
    assert!(score["seconds"].is_f64() && find["seconds"].is_f64());
}

#[cfg(unix)]
fn check(status: i32, script: &str, time: &str) -> Value {
    let here = Folder::new();
    here.write("a.sh", script);
    let flags = ["--problem", "542", "--cmd", "sh a.sh", "--seed", "7", "--time", time, "--json"];
    let ran = finish(&mut here.command(&[&["check"], &flags[..]].concat()), b"");
    let report = ran.ends(status, &[]).json().remove(0);
    holds(&report, json!({"file": "sh a.sh", "problem": "matrix", "seed": 7, "checked": null}));
    assert!(report["cases"].is_u64(), "{report}");
    report
}

#[test]
#[cfg(unix)]
fn the_fields_of_a_failure() {
    let wrong = check(1, "echo hello >&2; echo 5", "30");
    holds(&wrong, json!({"verdict": "wrong-answer", "input": [[0]], "expected": [[0]]}));
    holds(&wrong, json!({"actual": [[5]], "message": "", "printed": "hello"}));
    holds(&wrong, json!({"mistake": null, "after": [], "repeats": true}));
    let crash = check(1, "exit 3", "30");
    holds(&crash, json!({"verdict": "crash", "input": [[0]], "actual": null}));
    assert!(crash["message"].as_str().unwrap().contains('3'));
}

#[test]
#[cfg(unix)]
fn the_fields_of_a_pass() {
    let solve = format!("exec '{}' solve matrix --format plain", env!("CARGO_BIN_EXE_gridfuzz"));
    let pass = check(0, &solve, "2");
    holds(&pass, json!({"verdict": "pass", "exhaustive": false, "left_out": 0}));
    assert!(pass["out_of_time"].is_boolean() && pass["unchecked"].is_u64(), "{pass}");
    assert!(pass["edges_reached"].as_array().unwrap().contains(&json!("no-ones")), "{pass}");
    assert!(pass["edges_missed"].is_array() && pass.get("slow").is_some(), "{pass}");
    assert!(pass["slowest"]["input"][0].is_array() && pass["slowest"]["seconds"].is_f64());
}

#[test]
#[cfg(unix)]
fn the_fields_of_an_error() {
    let error = Folder::new().run("check absent.py --json --seed 7").ends(2, &[]).json().remove(0);
    holds(&error, json!({"verdict": "error", "file": "absent.py", "problem": null}));
    holds(&error, json!({"cases": 0, "seed": 7, "checked": null}));
    assert!(error["message"].as_str().unwrap().contains("cannot read"));
}
