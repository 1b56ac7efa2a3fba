//! Each kind of report, as a pipe and a terminal get it. After a change of wording, run these tests, the slow
//! ones too, with `UPDATE_EXPECT=1`: that writes the files of `tests/snapshots` anew.
#![cfg(all(feature = "cli", target_os = "linux"))]

use std::path::Path;
use std::process::Command;

use expect_test::expect_file;
use gridfuzz::{Campaign, Comparison, Matrix, Snakes};

use crate::common::{Folder, PATH, Ran, finish, fixture, has};

const MOST_LINES_OF_A_PASS: usize = 3;
const MOST_LINES_OF_A_FAILURE: usize = 22;

/// Each command checks pasted inputs, or so few that the search ends by itself, so its report is always the same.
const FILES: &[(&str, &str)] = &[
    ("sum.txt", "1 <= m <= 2\n1 <= n <= 3\ngrid[i][j] is 0 or 1"),
    ("sum.py", "def total(grid):\n  return sum(map(sum, grid))"),
    ("capped.py", "def total(grid):\n  return min(5, sum(map(sum, grid)))"),
    (
        "noisy.py",
        "def total(grid):\n  for step in range(40): print('step', step)\n  return min(5, sum(map(sum, grid)))",
    ),
    (
        "throws.py",
        "def total(grid):\n  if len(grid) > 1:\n    raise ValueError('too tall')\n  return sum(grid[0])",
    ),
    (
        "turned.txt",
        "1 <= m, n <= 2\ngrid[i][j] is 0 or 1\nanswer is the same when grid is transposed",
    ),
    ("height.py", "def total(grid):\n  return len(grid)"),
    (
        "sorted.txt",
        "Each row is sorted.\n\nConstraints:\n1 <= m <= 2\n1 <= n <= 3\ngrid[i][j] is 0 or 1",
    ),
    ("lost.txt", "1 <= m, n <= 2\n0 <= grid[i][j] <= 104"),
    ("table.txt", "1 <= rows, cols <= 500"),
    (
        "table.py",
        "def table(rows, cols):\n  return [[r * c for c in range(cols)] for r in range(rows)]",
    ),
    (
        "small.py",
        "def table(rows, cols):\n  return [[r * c % 2 for c in range(cols)] for r in range(rows)]",
    ),
    ("large.txt", "Input: rows = 300, cols = 300\nConstraints:\n299 <= rows, cols <= 300"),
    (
        "large.py",
        "def table(rows, cols):\n  return [[r * c + (r >= 150 and c == 200) for c in range(cols)] for r in range(rows)]",
    ),
    ("flip.txt", "m == 2\nn == 3\ngrid[i][j] is '.' or '#'\nstdin: m n; grid"),
    ("flip.py", "for row in open(0).read().split()[2:]: print(row[::-1])"),
    ("copy.py", "for row in open(0).read().split()[2:]: print(row)"),
    ("cells.txt", "1 <= m, n <= 2\ngrid[i][j] is 0 or 1\nanswer in any order"),
    (
        "cells.py",
        "def ones(grid):\n  return [[r, c] for r, row in enumerate(grid) for c, it in enumerate(row) if it]",
    ),
    (
        "three.py",
        "def ones(grid):\n  return [[r, c] for r, row in enumerate(grid) for c, it in enumerate(row) if it][::-1][:3]",
    ),
    ("maze.txt", "m == 1\nn == 1\ngrid[i][j] is '.' or '#'\nstdin: m n; grid"),
    ("maze.py", "print('YES')\nfor row in range(3): print('.' * 60)"),
    ("gap.py", "print('YES')\nfor row in range(3): print('.' * 50 + '.#.'[row] + '.' * 9)"),
    (
        "strings.py",
        "def table(rows, cols):\n  return [[str(r * c % 2) for c in range(cols)] for r in range(rows)]",
    ),
    (
        "judge.py",
        "def is_correct(rows, cols, expected, actual):\n  return sum(actual[-1]) == sum(expected[-1]) or 'the last row has the wrong sum'",
    ),
    ("broken.py", "def is_correct(rows, cols, expected, actual):\n  raise ValueError('unwritten')"),
    (
        "stops.py",
        "def total(grid):\n  for step in range(40): print('step', step)\n  return next(iter([]))",
    ),
    ("hangs.py", "def total(grid):\n  while len(grid) == 2: pass\n  return 0"),
    (
        "slow.py",
        "import time\ndef total(grid):\n  until = time.process_time() + 0.5 * (len(grid) - 1)\n  while time.process_time() < until: pass\n  return 0",
    ),
    ("six", "[[1,1,1],[1,1,1]]"),
    ("tall", "[[0],[0]]"),
    ("four", "[[1,1],[1,1]]"),
    ("sizes", "2\n3"),
    ("all", "299\n299"),
    ("wall", "2 3\n..#\n..."),
    ("board", "[[-1,9,-1],[-1,-1,-1],[-1,-1,8]]"),
];

/// What a report is an example of, its exit status, and the command.
type Example = (&'static str, i32, &'static str);

const REPORTS: &[Example] = &[
    ("a pass", 0, "check sum.py --against sum.py --problem sum.txt --time 3600"),
    ("a pass with no reference", 0, "check sum.py --problem sum.txt --time 3600"),
    ("a pass with a guess", 0, "check sum.py --against sum.py --problem lost.txt --input four"),
    ("a pass of a built-in problem", 0, "run snakes --seed 1 --cases 100"),
    ("a wrong number", 1, "check capped.py --against sum.py --problem sum.txt --input six"),
    ("much printed", 1, "check noisy.py --against sum.py --problem sum.txt --time 3600"),
    ("a crash", 1, "check throws.py --against sum.py --problem sum.txt --input tall"),
    (
        "a crash after much printed",
        1,
        "check stops.py --against sum.py --problem sum.txt --time 3600",
    ),
    ("a broken symmetry", 1, "check height.py --problem turned.txt --input tall"),
    ("a wrong grid", 1, "check small.py --against table.py --problem table.txt --input sizes"),
    ("a large wrong grid", 1, "check large.py --against table.py --problem large.txt --input all"),
    ("wrong lines", 1, "check copy.py --against flip.py --problem flip.txt --input wall"),
    ("wide lines after a word", 1, "check gap.py --against maze.py --problem maze.txt --time 3600"),
    (
        "cells of another type",
        1,
        "check strings.py --against table.py --problem table.txt --input sizes",
    ),
    (
        "a checker's verdict",
        1,
        "check small.py --against table.py --checker judge.py --problem table.txt --input sizes",
    ),
    ("a missing item", 1, "check three.py --against cells.py --problem cells.txt --input four"),
    ("a built-in problem", 1, "check chains.py --input board"),
    (
        "several solutions",
        1,
        "check capped.py sum.py --against sum.py --problem sum.txt --input six",
    ),
    ("inconclusive", 2, "check capped.py --against sum.py --problem sorted.txt --input six"),
    (
        "a reference that crashes",
        2,
        "check sum.py --against throws.py --problem sum.txt --input tall",
    ),
    (
        "a checker that crashes",
        2,
        "check small.py --against table.py --checker broken.py --problem table.txt --input sizes",
    ),
    ("no problem", 2, "check capped.py --against sum.py"),
];

/// These wait for a limit, so they are run at one width only.
const TIMEOUTS: &[Example] = &[
    ("a hang", 1, "check hangs.py --problem sum.txt --time 3600 --seed 1"),
    ("over a time limit", 1, "check slow.py --problem sum.txt --input tall --time-limit 0.25"),
];

/// None without Python.
fn examples() -> Option<Folder> {
    let here = Folder::new();
    FILES.iter().for_each(|(name, text)| here.write(name, format!("{text}\n")));
    std::fs::copy(fixture("wrong/chains.py"), here.path("chains.py")).unwrap();
    has(&["python3"]).then_some(here)
}

/// Runs a line in a shell whose home is the folder.
fn shell(here: &Folder, line: &str) -> Ran {
    let program = Path::new(env!("CARGO_BIN_EXE_gridfuzz")).parent().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).current_dir(here.path("")).env_clear();
    shell.env("PATH", format!("{}:{}", program.display(), *PATH)).env("HOME", here.path(""));
    shell.env("TERM", "xterm").env("SHELL", "/bin/sh");
    let piped = std::process::Stdio::piped;
    finish(shell.stdin(piped()).stdout(piped()).stderr(piped()), b"")
}

/// The name of a kept failure is a hash of its report, which has the words of one version of Python.
fn without_hashes(text: &str) -> String {
    let mut text = text.to_owned();
    for (end, _) in text.clone().match_indices(".failure") {
        text.replace_range(end - 8..end, "01234567");
    }
    text
}

/// The time of the worst input is measured, and so is never the same twice.
fn without_the_worst_time(text: &str) -> String {
    let Some((before, rest)) = text.split_once("  worst     ") else { return text.to_owned() };
    let (_, input) = rest.split_once(" on ").unwrap();
    format!("{before}  worst     TIME on {input}")
}

/// With a width, standard output is a terminal of that many columns.
fn transcript(here: &Folder, reports: &[Example], width: Option<usize>) -> String {
    let mut transcript = String::new();
    for &(kind, status, command) in reports {
        let ran = shell(
            here,
            &match width {
                Some(width) => format!(
                    "script -qec 'stty cols {width} rows 24; gridfuzz {command} 2>errors' /dev/null; s=$?; cat errors; exit $s"
                ),
                None => format!("gridfuzz {command} 2>&1"),
            },
        );
        assert_eq!(ran.status, status, "{kind}: {ran:?}");
        let report = without_the_worst_time(&without_hashes(&ran.out.replace("\r\n", "\n")));
        let mut height = 0;
        for line in report.lines() {
            let shown: usize = line
                .split('\x1b')
                .enumerate()
                .map(|(index, part)| match index {
                    0 => part.chars().count(),
                    _ => part.split_once('m').unwrap().1.chars().count(),
                })
                .sum();
            height += shown.div_ceil(width.unwrap_or(80)).max(1);
        }
        let most = if status == 0 { MOST_LINES_OF_A_PASS } else { MOST_LINES_OF_A_FAILURE };
        assert!(height <= most, "{kind} takes {height} lines:\n{report}");
        transcript += &format!("# {kind}\n$ gridfuzz {command}\n{}\n", report.replace('\x1b', "␛"));
    }
    transcript
}

#[test]
fn in_a_pipe_each_report_fits_one_screen() {
    let Some(here) = examples() else { return };
    expect_file!["snapshots/pipe.txt"].assert_eq(&transcript(&here, REPORTS, None));
}

#[test]
#[ignore = "slow"]
fn on_a_terminal_each_report_fits_one_screen() {
    let Some(here) = examples().filter(|_| has(&["script"])) else { return };
    expect_file!["snapshots/terminal-80.txt"].assert_eq(&transcript(&here, REPORTS, Some(80)));
    expect_file!["snapshots/terminal-120.txt"].assert_eq(&transcript(&here, REPORTS, Some(120)));
}

#[test]
#[ignore = "slow"]
fn a_timeout_fits_one_screen() {
    let Some(here) = examples().filter(|_| has(&["script"])) else { return };
    expect_file!["snapshots/timeouts.txt"].assert_eq(&transcript(&here, TIMEOUTS, Some(80)));
}

#[test]
fn a_full_report_has_the_rules_and_the_rest() {
    let Some(here) = examples() else { return };
    let ran = shell(
        &here,
        "gridfuzz check small.py --against table.py --problem table.txt --input sizes --full --seed 1",
    );
    expect_file!["snapshots/full.txt"].assert_eq(&without_hashes(&ran.out));
}

#[test]
fn the_replay_command_runs_the_failure_again_until_it_is_fixed() {
    let Some(here) = examples() else { return };
    let name = "-it's $(here).py";
    here.write(name, here.read("capped.py"));
    let first =
        shell(&here, "gridfuzz check --against sum.py --problem sum.txt --time 3600 -- -it*");
    let command = first.out.split_once("  replay    ").unwrap().1.to_owned();
    first.ends(1, &["--input ~/.cache/gridfuzz/"]);
    shell(&here, &command).ends(1, &["[[1,1,1],[1,1,1]]", "expected  6"]);
    here.write(name, here.read("sum.py"));
    shell(&here, &command).ends(0, &["pass: only the 1 pasted input"]);

    // With no reference, the answer that came with the input has to be kept too.
    here.write("page", "Input\ngrid =\n[[1,1,1],[1,1,1]]\nOutput\n5\nExpected\n6\n");
    let first = shell(&here, "gridfuzz check capped.py --problem sum.txt --input - <page");
    shell(&here, first.out.split_once("  replay    ").unwrap().1).ends(1, &["expected  6"]);
}

#[test]
fn the_arguments_can_be_pasted_back_with_their_names() {
    let Some(here) = examples() else { return };
    for (files, input) in [
        ("small.py --against table.py --problem table.txt", "sizes"),
        ("capped.py --against sum.py --problem sum.txt", "six"),
    ] {
        let first = shell(&here, &format!("gridfuzz check {files} --input {input}")).out;
        let arguments = Vec::from_iter(first.lines().filter(|line| line.contains(" = ")));
        here.write("copied", arguments.join("\n"));
        shell(&here, &format!("gridfuzz check {files} --input copied")).ends(1, &arguments);
    }
}

#[test]
fn with_no_cache_the_replay_command_has_the_seed() {
    let Some(here) = examples() else { return };
    let command = "gridfuzz check capped.py --against sum.py --problem sum.txt --no-cache --seed 7";
    shell(&here, command).ends(1, &[&format!("replay    {command}\n")]);
    assert!(!here.path(".cache").exists());
}

#[test]
fn rust_tests_print_as_the_command_does() {
    let mut transcript = String::new();
    let (folder, rules) =
        (tempfile::tempdir().unwrap(), "name: rows\n1 <= m, n <= 3\ngrid[i][j] is 0 or 1");
    let reversed = |grid: Vec<Vec<u8>>| Vec::from_iter(grid.into_iter().rev());
    for report in [
        Comparison::new(rules, reversed, reversed).seed(1).cases(50).corpus(folder.path()).run(),
        Comparison::new(rules, |grid: Vec<Vec<u8>>| grid, reversed)
            .seed(1)
            .cases(50)
            .corpus(folder.path())
            .run(),
        Campaign::new(Matrix).solver(|grid| grid).seed(1).corpus(folder.path()).run(),
        Campaign::new(Snakes).solver(|_| 1).seed(1).corpus(folder.path()).run(),
    ] {
        let report = report.unwrap().to_string();
        assert!(report.lines().count() <= MOST_LINES_OF_A_FAILURE, "{report}");
        for line in report.lines() {
            // The path leads into the temporary folder.
            transcript += if line.starts_with("  saved     ") { "  saved     PATH" } else { line };
            transcript += "\n";
        }
        transcript += "\n";
    }
    expect_file!["snapshots/rust.txt"].assert_eq(&transcript);
}
