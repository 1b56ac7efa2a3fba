//! Described problems through the command line, with real toolchains.
#![cfg(all(feature = "cli", unix))]

use crate::common::{AMPLE, Folder, Ran, fixture, has};
use serde_json::{Value, json};

/// A folder with a description, `p.txt`, and other files.
pub fn folder(description: &str, files: &[(&str, &str)]) -> Folder {
    let here = Folder::new();
    here.write("p.txt", description);
    files.iter().for_each(|(name, text)| here.write(name, text));
    here
}

pub fn check(here: &Folder, more: &str) -> Ran {
    here.run(&format!("check --problem p.txt --seed 1 --time {AMPLE} {more}"))
}

#[track_caller]
pub fn passes_on(inputs: &str, here: &Folder, more: &str) -> Value {
    here.write("inputs", inputs);
    check(here, &format!("{more} --input inputs --json")).ends(0, &[]).json().remove(0)
}

/// A character grid changed in place, a word, a coordinate and a 64-bit integer.
fn stamps(tool: &str, file: &str) {
    if !has(&[tool]) || !has(&["python3"]) {
        return;
    }
    let read = |name: &str| std::fs::read_to_string(fixture(&format!("described/{name}"))).unwrap();
    let wrong = read("stamp.py").replace("far > 2**40", "far > 2**40 and word != 'zz'");
    let here = folder(
        &read("stamp.txt"),
        &[(file, &read(file)), ("right.py", &read("stamp.py")), ("wrong.py", &wrong)],
    );
    let generated = here.run("gen p.txt --count 30 --seed 1").out;
    here.write("inputs", generated + r#"[[["a","b"],["c","d"]],"zz",[0,0],1000000000000000]"#);
    // As the reference, it passes a right solution and fails a wrong one.
    let flags = format!("right.py wrong.py --against {file} --input inputs --json");
    let reports = check(&here, &flags).ends(1, &[]).json();
    assert_eq!(
        (&reports[0]["verdict"], &reports[1]["verdict"]),
        (&json!("pass"), &json!("wrong-answer"))
    );
    let args = &reports[1]["args"];
    assert_eq!(
        (&args[1], &args[2], &args[3]),
        (&json!("zz"), &json!([0, 0]), &json!((1u64 << 40) + 1))
    );
    assert_eq!(reports[1]["input"], args[0]);
}

#[test]
fn javascript_takes_every_kind_of_argument() {
    stamps("node", "stamp.js");
}

#[test]
#[ignore = "slow"]
fn cpp_takes_every_kind_of_argument() {
    stamps("g++", "stamp.cpp");
}

#[test]
#[ignore = "slow"]
fn java_takes_every_kind_of_argument() {
    stamps("javac", "Stamp.java");
}

#[test]
#[ignore = "slow"]
fn csharp_takes_every_kind_of_argument() {
    stamps("dotnet", "Stamp.cs");
}

#[test]
#[ignore = "slow"]
fn rust_takes_every_kind_of_argument() {
    stamps("rustc", "stamp.rs");
}

#[test]
#[ignore = "slow"]
fn go_takes_every_kind_of_argument() {
    stamps("go", "stamp.go");
}

#[test]
#[ignore = "slow"]
fn typescript_takes_every_kind_of_argument() {
    stamps("typescript", "stamp.ts");
}

#[test]
fn c_takes_every_kind_of_argument() {
    stamps("gcc", "stamp.c");
}

#[test]
#[ignore = "slow"]
fn the_example_of_the_readme() {
    if has(&["g++"]) && has(&["python3"]) {
        let here = Folder::new();
        for name in ["fast.cpp", "brute.py", "oranges.txt"] {
            here.write(
                name,
                std::fs::read(format!("{}/examples/oranges/{name}", env!("CARGO_MANIFEST_DIR")))
                    .unwrap(),
            );
        }
        here.run("check fast.cpp --against brute.py --problem oranges.txt --seed 1 --full").ends(
            1,
            &["fast.cpp: wrong-answer on this", "actual    -1", "1 <= m, n <= 10", "is_valid"],
        );
    }
}

pub const COUNT_WALLS: &str =
    "1 <= m, n <= 4\ngrid[i][j] is '.' or '#'\n1 <= k <= 9\nstdin: k; m n; grid";
pub const COUNTER: &str = "import sys\nk, m, n, *rows = sys.stdin.read().split()\nprint(int(k) * ''.join(rows).count('#'))";

#[test]
fn commands_stand_for_files_and_a_checker_has_a_file_of_its_own() {
    let checker = "def is_valid(grid, k): return '#' not in grid[0]\ndef is_correct(grid, k, expected, actual): return int(actual) >= int(expected)";
    let here = folder(
        COUNT_WALLS,
        &[
            ("r.sh", "read k; echo $((k * $(tr -cd '#' | wc -c)))"),
            ("one.sh", "echo 1"),
            ("c.py", checker),
        ],
    );
    let run = |more: &[&str]| {
        let arguments = [
            "check",
            "--problem",
            "p.txt",
            "--seed",
            "1",
            "--cmd",
            "sh one.sh",
            "--against-cmd",
            "sh r.sh",
        ];
        crate::common::finish(&mut here.command(&[&arguments, more].concat()), b"")
    };
    run(&[]).ends(1, &["  stdin\n1\n1 1\n", "expected  0\n  actual    1"]);
    if has(&["python3"]) {
        let report = run(&["--checker", "c.py", "--json"]).ends(1, &[]).json().remove(0);
        assert_eq!((&report["args"], &report["expected"]), (&json!([[".", "#"], 2]), &json!("2")));
    }
}

#[test]
fn order_matters_unless_a_rule_says_otherwise_and_rows_come_as_the_function_declares() {
    if has(&["python3"]) {
        let files = [
            (
                "r.py",
                "def rows(grid: List[str]) -> List[str]:\n    return [row.upper() for row in grid]",
            ),
            (
                "s.py",
                "def rows(g: List[List[str]]):\n    return [''.join(row + []).upper() for row in g[::-1]]",
            ),
        ];
        let rules = "1 <= m, n <= 5\ngrid[i][j] is 'a' or 'b'";
        check(&folder(rules, &files), "s.py --against r.py")
            .ends(1, &["grid =    [\"a\",\"b\"]", "add the rule `answer in any order`"]);
        let here = folder(&format!("{rules}\nanswer in any order"), &files);
        passes_on(r#"["a","b"] ["ab","bb","ba"]"#, &here, "s.py --against r.py");
    }
}

#[test]
fn a_reference_is_skipped_where_its_stack_ends_and_named_where_it_throws() {
    if has(&["python3"]) {
        let here = folder(
            "1 <= m, n <= 3\n0 <= grid[i][j] <= 9",
            &[
                ("s.py", "def f(grid): return max(map(max, grid))"),
                (
                    "deep.py",
                    "def f(grid): return f(grid) if grid == [[0]] else max(map(max, grid))",
                ),
                ("throws.py", "def f(grid): return max(map(max, grid)) + 0 * grid[0][1]"),
            ],
        );
        here.write("inputs", "[[0]]");
        check(&here, "s.py --against deep.py --input inputs").ends_inconclusive(&[
            "the solution finishes, but the reference does not: it ran out of stack",
        ]);
        check(&here, "deep.py --against s.py").ends(1, &["crash", "grid =    [[0]]"]);
        check(&here, "s.py --against throws.py")
            .ends(2, &["the reference throws.py fails", "grid =    [[0]]", "IndexError"]);
        here.run("check s.py --against s.py").ends(2, &["--problem FILE", "--gen FILE"]);
        here.run("check s.py --against s.py --problem forest").ends(2, &["has its own"]);
    }
}

#[test]
fn what_a_language_cannot_hold_is_neither_blamed_nor_let_through() {
    if has(&["python3"]) && has(&["node"]) {
        let here = folder(
            "1 <= m, n <= 3\n0 <= grid[i][j] <= 9\n1 <= k <= 10^18",
            &[
                ("r.py", "def f(grid, k): return k % 7"),
                ("s.js", "const f = (grid, k) => k % 7;"),
                ("long.py", "def f(grid, k): return [2**70 + grid[0][0]]"),
                ("rounded.py", "def f(grid, k): return [2**70]"),
            ],
        );
        passes_on("[[0]] 9007199254740991", &here, "s.js --against r.py");
        here.write("inputs", "[[0]] 9007199254740993");
        check(&here, "s.js --against r.py --input inputs")
            .ends_inconclusive(&["cannot hold so large"]);
        check(&here, "rounded.py --against long.py").ends(1, &["grid =    [[1]]"]);
    }
}

const SCALED: &str = "Input: grid = [\"ab\"], k = 2\nOutput: 4\nConstraints:\n1 <= m, n <= 5\ngrid[i][j] is 'a' or 'b'\n1 <= k <= 105\nanswer <= 500\n";
const SCALER: &str = "def f(grid, k): return k * len(''.join(grid))";

#[test]
fn gen_and_list_work_without_a_reference_and_say_what_they_cannot_keep() {
    let here = folder(SCALED, &[]);
    let listed = here
        .run("list p.txt")
        .ends(0, &["grid: rows as strings", "1 <= k <= 10^5", "read 105 as 10^5"]);
    assert!(listed.err.contains("`answer <= 500` is not kept without --against"));
    let generated = here.run("gen p.txt --count 50 --seed 1").ends(0, &["[[\"ab\"],2]\n"]);
    assert_eq!(generated.json().len(), 50);
    assert_eq!(generated.out, here.run("gen p.txt --count 50 --seed 1").out);
    here.write("bad.txt", "1 <= m <= 5\nThe grid is nice.");
    here.run("gen bad.txt").ends(2, &["bad.txt: line 2", "is_valid"]);
    here.run("list absent.txt").ends(2, &["cannot read absent.txt"]);
}

#[test]
fn solve_reads_what_gen_writes_and_what_statements_have() {
    if has(&["python3"]) {
        let here = folder(SCALED, &[("r.py", SCALER)]);
        let solve =
            |text: &str, more: &str| here.pipe(text, &format!("solve p.txt --against r.py{more}"));
        let generate = |more: &str| {
            here.run(&format!("gen p.txt --against r.py --count 60 --seed 1{more}")).out
        };
        let answers = solve(&generate(""), "").ends(0, &[]).json();
        assert!(
            answers.len() == 60 && answers.iter().all(|answer| answer.as_u64().unwrap() <= 500)
        );
        assert_eq!(solve(&generate(" --format plain"), " --format plain").json(), answers);
        for text in [
            "Input: grid = [\"a\",\"b\"], k = 3\nOutput: 9",
            "k = 3, grid = [\"ab\"]",
            "[\"ab\"]\n3\n",
        ] {
            assert_eq!(solve(text, "").out, "6\n");
        }
        solve("[\"ac\"]\n3", "").ends(2, &["grid[0][1] is \"c\""]);
        solve("[\"ab\"]\n300", "").ends(2, &["answer <= 500"]);
    }
}

#[test]
fn a_corpus_takes_format_2_only_where_it_must_and_outlives_a_change_of_the_rules() {
    if has(&["python3"]) {
        let here = folder(SCALED, &[("r.py", SCALER), ("sum.py", "def f(g): return sum(g[0])")]);
        here.pipe("[[\"a\",\"b\"],7]", "corpus add p.txt --against r.py --name a --corpus c")
            .ends(0, &["c/p/a.txt"]);
        let stored = here.read("c/p/a.txt");
        assert!(
            stored.starts_with("format: 2\n")
                && stored.ends_with("answer: 14\nargs:\n  [[\"a\",\"b\"],\n   7]\n"),
            "{stored}"
        );
        let replay = || here.run("corpus replay p.txt --against r.py --corpus c");
        replay().ends(0, &["1 case replayed, 0 failures"]);
        here.run("corpus export seeds p.txt --corpus c").ends(0, &["1 seed"]);
        here.run("corpus import p.txt seeds/p --against r.py --corpus c")
            .ends(0, &["1 input read"]);
        here.write("c/p/a.txt", stored.replace("14", "15"));
        replay().ends(1, &["c/p/a.txt gives a wrong answer", "k =       7"]);

        here.write("p.txt", SCALED.replace("105", "5"));
        assert!(replay().ends(0, &["0 cases"]).err.contains("passed over: c/p/a.txt"));
        assert_eq!(here.names("c/p"), ["a.txt"]);

        here.write("Forest.txt", "1 <= m, n <= 5\n0 <= g[i][j] <= 9");
        let add = || {
            here.pipe("1 2\n3 4\n5 6", "corpus add Forest.txt --against sum.py --name a --corpus c")
        };
        add().ends(2, &["is the name of a built-in problem"]);
        here.write("Forest.txt", here.read("Forest.txt") + "\nname: woods");
        add().ends(0, &[]);
        assert!(here.read("c/woods/a.txt").starts_with("format: 1\n"));
    }
}
