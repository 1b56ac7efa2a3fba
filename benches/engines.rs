//! The engines, from outside: `cargo bench --bench engines -- PART`, where PART is one of
//!
//! - `jobs`: `gridfuzz run` on two threads against one;
//! - `check`: `gridfuzz check` against a shell loop, on the same two Python files;
//! - `warm`: the same on whole programs, in Python, Java and C++;
//! - `own`: the same on two Python programs, with a generator in Python;
//! - `gen`: making the largest list of cells and the most tests, against a grid of as many cells.

use std::ffi::OsStr;
use std::process::{Command, Output};
use std::time::Instant;

use serde_json::Value;

const GRIDFUZZ: &str = env!("CARGO_BIN_EXE_gridfuzz");

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, part) in [
        ("jobs", jobs as fn()),
        ("check", check),
        ("warm", warm),
        ("own", own_generator),
        ("gen", generate),
    ] {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            part();
        }
    }
}

fn timed(command: &mut Command) -> (f64, Output) {
    let started = Instant::now();
    let output = command.output().expect("the command starts");
    (started.elapsed().as_secs_f64(), output)
}

fn jobs() {
    let seconds = |jobs| {
        timed(
            Command::new(GRIDFUZZ).args(["run", "--seed", "1", "--cases", "50000", "--jobs", jobs]),
        )
        .0
    };
    let (one, two) = (seconds("1"), seconds("2"));
    println!(
        "the same grids take {one:.1} s on one thread and {two:.1} s on two: {:.2}×",
        one / two
    );
}

/// The interpreter itself, since a version manager's wrapper would slow a loop unfairly.
fn python() -> String {
    let ask = ["-c", "import sys; print(sys.executable, end='')"];
    String::from_utf8_lossy(&timed(Command::new("python3").args(ask)).1.stdout).into()
}

/// A process for each of two files on each grid, and a comparison. Nothing is generated.
const PAIRED_LOOP: &str = r#"answer() { echo '[[2,1,0],[0,1,1]]' | "$0" -c "$1
print(minutes(eval(input())))"; }
one=$(cat "$1") other=$(cat "$2")
for i in $(seq 100); do [ "$(answer "$one")" = "$(answer "$other")" ] || exit 1; done"#;

/// For a script that gets Python and two files, and tries a hundred inputs.
fn loops_a_second(script: &str, files: [&str; 2]) -> f64 {
    let (seconds, output) = timed(Command::new("sh").args(["-c", script, &python()]).args(files));
    assert!(output.status.success());
    100.0 / seconds
}

fn check() {
    let (brute, solution) = ("examples/oranges/brute.py", "tests/solutions/described/oranges.py");
    let looped = loops_a_second(PAIRED_LOOP, [brute, solution]);

    let checked = small_inputs_a_second(solution, brute, "");
    println!(
        "small inputs a second: {checked:.0} with check, {looped:.0} in a shell loop: {:.0}×",
        checked / looped
    );
}

fn small_inputs_a_second(solution: &str, reference: &str, more_rules: &str) -> f64 {
    let problem = tempfile::NamedTempFile::new().expect("a temporary file");
    let rules = format!("1 <= m, n <= 5\n0 <= grid[i][j] <= 2\n{more_rules}");
    std::fs::write(&problem, rules).expect("it can be written");
    inputs_a_second(solution, reference, ["--problem".as_ref(), problem.path().as_os_str()])
}

/// Building is no part of the time.
fn inputs_a_second(solution: &str, reference: &str, source_of_inputs: [&OsStr; 2]) -> f64 {
    const SECONDS: f64 = 10.0;
    let mut command = Command::new(GRIDFUZZ);
    command.args(["check", solution, "--against", reference]).args(source_of_inputs);
    let (_, output) =
        timed(command.args(["--json", "--seed", "1", "--time", &SECONDS.to_string()]));
    let report: Value = serde_json::from_slice(&output.stdout).expect("a report");
    report["cases"].as_f64().expect("a count") / SECONDS
}

/// Starts a command twice for each input, as the solution and as the reference, and compares.
const PROGRAM_LOOP: &str = r#"printf '2 3\n2 1 0\n0 1 1\n' >input
for i in $(seq 100); do [ "$("$@" <input)" = "$("$@" <input)" ] || exit 1; done"#;

fn warm() {
    let (folder, python) = (tempfile::tempdir().expect("a temporary folder"), python());
    let sanitized = "g++ -O1 -fsanitize=address,undefined sum.cpp";
    for (file, building, running) in [
        ("sum.py", "true", [&*python, "sum.py"]),
        ("Sum.java", "javac Sum.java", ["java", "Sum"]),
        ("sum.cpp", sanitized, ["./a.out", ""]),
        ("sum.cpp", "g++ -O2 sum.cpp", ["./a.out", ""]),
    ] {
        let source = format!("benches/programs/{file}");
        std::fs::copy(&source, folder.path().join(file)).expect("it can be copied");
        let shell = |script, arguments: &[&str]| {
            let mut command = Command::new("sh");
            command
                .args(["-c", script, "sh"])
                .args(arguments)
                .env("ASAN_OPTIONS", "detect_leaks=0");
            let (seconds, output) = timed(command.current_dir(&folder));
            assert!(output.status.success(), "{script}");
            seconds
        };
        shell(building, &[]);
        let looped = 100.0 / shell(PROGRAM_LOOP, &running);
        let checked = small_inputs_a_second(&source, &source, "stdin: m n; grid");
        println!(
            "{file}: {checked:.0} inputs a second with check, {looped:.0} in a loop after `{building}`: {:.1}×",
            checked / looped
        );
    }
}

/// The usual stress test: a generator, then both programs, for one seed after another.
const STRESS_LOOP: &str = r#"for seed in $(seq 100); do input=$("$0" "$1" $seed)
[ "$(echo "$input" | "$0" "$2")" = "$(echo "$input" | "$0" "$2")" ] || exit 1; done"#;

fn own_generator() {
    let (generator, program) = ("benches/programs/gen.py", "benches/programs/sum.py");
    let looped = loops_a_second(STRESS_LOOP, [generator, program]);
    let checked = inputs_a_second(program, program, ["--gen".as_ref(), generator.as_ref()]);
    println!(
        "inputs a second: {checked:.0} with --gen, {looped:.0} in a shell loop: {:.1}×",
        checked / looped
    );
}

fn generate() {
    const INPUTS: u32 = 10;
    let cells = "cells.length == 10^5\ncells[i].length == 2\n1 <= h, w <= 10^9\n\
        1 <= cells[i][0] <= h\n1 <= cells[i][1] <= w\ndistinct(rows of cells)\nstdin: h w; cells";
    let tests = "tests: 10^4 <= t <= 10^4\n1 <= m, n <= 500\nsum(m * n) <= 2 * 10^5\n0 <= grid[i][j] <= 9\nstdin: m n; grid";
    let grid = "m == 400\nn == 500\n0 <= grid[i][j] <= 10^9";
    let seconds = [grid, cells, tests].map(|rules| {
        let problem = tempfile::NamedTempFile::new().expect("a temporary file");
        std::fs::write(&problem, rules).expect("it can be written");
        let mut command = Command::new(GRIDFUZZ);
        command.args(["gen", "--format", "plain", "--seed", "1", "--count", &INPUTS.to_string()]);
        let (seconds, output) = timed(command.arg(problem.path()));
        assert!(output.status.success());
        seconds / f64::from(INPUTS)
    });
    for (what, each) in
        ["a 400×500 grid", "100,000 distinct cells", "10,000 tests"].iter().zip(seconds)
    {
        println!("{what}: {each:.3} s to make and print, {:.1}× the grid", each / seconds[0]);
    }
}
