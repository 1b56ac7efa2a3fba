//! `gridfuzz check` on a description, with no brute force.
#![cfg(all(feature = "cli", target_os = "linux"))]

use serde_json::json;

use crate::common::{AMPLE, Folder, Ran, has};

/// So few inputs that a search ends by itself.
const RULES: &str = "1 <= m, n <= 2\ngrid[i][j] is 0 or 1";
const RIGHT: &str = "return sum(map(sum, grid))";
const FIRST_ROW: &str = "return sum(grid[0])";

fn folder(description: &str, body: &str) -> Folder {
    let folder = Folder::new();
    folder.write("sum.txt", description);
    folder.write("sum.py", format!("def total(grid):\n    {body}\n"));
    folder
}

fn check(folder: &Folder, more: &str) -> Ran {
    folder.run(format!("check sum.py --problem sum.txt --time {AMPLE} {more}").trim_end())
}

#[test]
fn a_pass_says_that_answers_went_unchecked() {
    if !has(&["python3"]) {
        return;
    }
    check(&folder(RULES, FIRST_ROW), "")
        .ends(0, &["tested only for crashes and hangs\n", "--against"]);
    let with_example = format!("Input: grid = [[1],[1]]\nOutput: 2\nConstraints:\n{RULES}");
    let right = folder(&with_example, RIGHT);
    check(&right, "").ends(0, &["only for crashes and hangs; 1 known answer matched"]);
    let report = check(&right, "--json").json().remove(0);
    assert_eq!((&report["has_reference"], &report["known_answers"]), (&json!(false), &json!(1)));
    check(&folder(&with_example, FIRST_ROW), "").ends(1, &["expected  2", "not shrunk"]);

    let sized = folder(RULES, "");
    sized.write("sum.py", "def total(n, grid): return n");
    check(&sized, "").ends(2, &["an example with `Input:` can name more"]);
}

#[test]
fn a_crash_and_a_broken_symmetry_are_found_shrunk_and_stored() {
    if !has(&["python3"]) {
        return;
    }
    check(&folder(RULES, "return 1 // (3 - sum(map(sum, grid)))"), "")
        .ends(1, &["[[0,1],[1,1]]", "ZeroDivisionError"]);
    let symmetric = format!("{RULES}\nanswer is the same when grid is transposed");
    check(&folder(&symmetric, RIGHT), "").ends(0, &["crashes, hangs and symmetries"]);
    let wrong = folder(&symmetric, FIRST_ROW);
    let report = check(&wrong, "--json --corpus kept").ends(1, &[]).json().remove(0);
    assert_eq!(report["turned"], json!({"how": "transposed", "args": [[[0], [1]]], "actual": 0}));
    check(&wrong, "--corpus kept")
        .ends(1, &["passes 0 of 1", "another answer when this 1×2 grid is transposed"]);
}

#[test]
#[ignore = "slow"]
fn a_hang_and_runaway_memory_on_a_tiny_grid_fail_and_are_shrunk() {
    if !has(&["python3"]) {
        return;
    }
    for (step, verdict) in [("pass", "timeout"), ("kept.append(b'x' * 10**8)", "crash")] {
        let folder = folder(RULES, &format!("kept = []\n    while len(grid) == 2: {step}"));
        folder.write("input", "[[1,1],[1,0]]");
        check(&folder, "--input input").ends(1, &[verdict, "[[0],[0]]"]);
    }
}

#[test]
fn state_that_survives_is_caught_and_is_not_called_a_broken_symmetry_alone() {
    if !has(&["python3"]) {
        return;
    }
    let example = format!("Input: grid = [[1]]\nOutput: 1\nConstraints:\n{RULES}");
    let folder = folder(&example, "");
    let keeps_the_most = "most = 0\ndef total(grid):\n    global most\n    most = max(most, sum(map(sum, grid)))\n    return most";
    folder.write("sum.py", keeps_the_most);
    check(&folder, "").ends(1, &["state survives", "not shrunk", "expected  1"]);

    folder.write("sum.txt", format!("{RULES}\nanswer is the same when grid is transposed"));
    folder.write(
        "sum.py",
        "calls = []\ndef total(grid):\n    calls.append(0)\n    return len(calls)",
    );
    let report = check(&folder, "--json").ends(1, &[]).json().remove(0);
    assert_eq!(report["fully_shrunk"], false);
    check(&folder, "").ends(1, &["state survives", "alone, the moved grid gives 1"]);
}

#[test]
fn a_symmetry_that_is_valid_never_allows_is_inconclusive() {
    if !has(&["python3"]) {
        return;
    }
    let rules =
        format!("{RULES}\nm + n == 3\nanswer is the same when grid is mirrored or transposed");
    let folder = folder(&rules, FIRST_ROW);
    folder.write("wide.py", "def is_valid(grid): return len(grid) == 1");
    check(&folder, "--checker wide.py").ends_inconclusive(&["another valid one when transposed"]);
}

#[test]
fn an_answer_is_stored_for_an_input_that_was_stored_without_one() {
    if !has(&["python3"]) {
        return;
    }
    let folder = folder(RULES, "return 1 // (grid != [[0], [1]])");
    check(&folder, "--corpus kept").ends(1, &["ZeroDivisionError"]);
    folder.write("sum.py", format!("def total(grid): {FIRST_ROW}"));
    folder.write("page", "Input\ngrid =\n[[0],[1]]\nOutput\n0\nExpected\n1\n");
    for _ in 0..2 {
        check(&folder, "--input page --corpus kept").ends(1, &[]);
    }
    check(&folder, "--corpus kept").ends(1, &["passes 1 of 2", "expected  1"]);
}

#[test]
fn a_wrong_answer_page_is_held_to_its_expected_and_never_to_its_output() {
    if !has(&["python3"]) {
        return;
    }
    let (wrong, right) = (folder(RULES, FIRST_ROW), folder(RULES, RIGHT));
    for page in [
        "Wrong Answer\nInput\ngrid =\n[[0],[1]]\nUse Testcase\nOutput\n0\nExpected\n1\n",
        "输入\ngrid =\n[[0],[1]]\n输出\n0\n预期结果\n1\n",
        "Your input\n[[0],[1]]\nExpected output\n1\nYour output\n0\n",
        "Example 1:\nInput: grid = [[0],[1]]\nOutput: 1\n",
    ] {
        wrong.write("page", page);
        right.write("page", page);
        check(&wrong, "--input page").ends(1, &["expected  1", "actual    0"]);
        check(&right, "--input page").ends(0, &["1 known answer matched"]);
    }
    wrong.write("report", check(&wrong, "--input page --json --corpus kept").out);
    check(&wrong, "--input report").ends(1, &["expected  1"]);
    check(&wrong, "--corpus kept").ends(1, &["passes 0 of 1", "expected  1"]);

    right.write("page", "Input\ngrid =\n[[0],[1]]\nOutput\n0\n");
    check(&right, "--input page").ends(0, &["tested only for crashes"]);
    right.write("page", "Input\ngrid =\n[[0],[1]]\nOutput\n0\nExpected\nView more\n");
    check(&right, "--input page").ends(2, &["the answer to the input at line 1"]);
    let as_example =
        format!("Input\ngrid =\n[[0],[1]]\nOutput\n0\nExpected\n1\nConstraints:\n{RULES}");
    check(&folder(&as_example, FIRST_ROW), "").ends(1, &["expected  1"]);
    let with_prose =
        format!("Input: grid = [[1]]\nOutput: 1\nExpected: O(mn) time\nConstraints:\n{RULES}");
    check(&folder(&with_prose, RIGHT), "").ends(0, &["1 known answer matched"]);
}

#[test]
fn a_folder_of_tests_is_held_to_the_outputs_beside_them() {
    if !has(&["python3"]) {
        return;
    }
    let folder = folder(&format!("{RULES}\nstdin: m n; grid"), "");
    folder.write("sum.py", "input()\nprint(sum(map(int, input().split())))\n");
    folder.write("tests/1.in", "1 2\n1 1\n");
    folder.write("tests/1.out", "2\n");
    check(&folder, "--input tests").ends(0, &["1 known answer matched"]);
    folder.write("tests/2.in", "2 1\n0\n1\n");
    folder.write("tests/2.ans", "1\n");
    check(&folder, "--input tests").ends(1, &["fails tests/2.in"]);

    folder.write("page", "Input\n2 1\n0\n1\nOutput\n0\nAnswer\n1\nChecker Log\nwrong answer\n");
    check(&folder, "--input page").ends(1, &["expected  1\n  actual    0"]);
    folder.write("page", "Sample Input\n1 1\n1\nSample Output\n1\n\n2\n");
    check(&folder, "--input page").ends(2, &["has a blank line"]);
}

#[test]
fn a_checker_is_refused_beside_a_symmetry_and_not_excused_on_an_empty_grid() {
    if !has(&["python3"]) {
        return;
    }
    let folder = folder("0 <= m, n <= 1\ngrid[i][j] is 0 or 1", "return 1");
    folder.write(
        "other.py",
        "def total(grid): return 2\ndef is_correct(grid, expected, actual): return grid[0][0] < 2",
    );

    check(&folder, "--against other.py")
        .ends(2, &["`is_correct`", "given the answer 1, fails", "grid =    []"]);
    folder.write("sum.txt", format!("{RULES}\nanswer is the same when grid is turned"));
    check(&folder, "--against other.py").ends(2, &["where `is_correct` allows several answers"]);
}

#[test]
fn an_empty_grid_is_tried_and_reads_back() {
    if !has(&["python3"]) {
        return;
    }
    let folder = folder("0 <= m, n <= 2\ngrid[i][j] is 0 or 1", FIRST_ROW);
    check(&folder, "").ends(1, &["crash on this 0×0 grid"]);
    for (written, format) in [("json", "auto"), ("plain", "plain")] {
        folder.write(
            "inputs",
            folder.run(&format!("gen sum.txt --seed 1 --count 300 --format {written}")).out,
        );
        let reports =
            check(&folder, &format!("--input inputs --format {format} --json")).ends(1, &[]).json();
        assert_eq!(reports[0]["replayed"].as_array().unwrap().len(), 300);
        assert_eq!(reports[0]["input"], json!([]));
    }
}
