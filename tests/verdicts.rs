//! No false pass and no false blame, with real toolchains.
#![cfg(all(feature = "cli", unix))]

use crate::common::{AMPLE, Folder, has};
use serde_json::{Value, json};

const RULES: &str = "1 <= m, n <= 300\n0 <= grid[i][j] <= 9";
const FIRST_CELL: (&str, &str) = ("r.py", "def f(grid): return grid[0][0]");

/// Checks the first file on one grid. None if a toolchain is missing.
fn checked(tool: &str, files: &[(&str, &str)], grid: Value, flags: &str) -> Option<Value> {
    let here = Folder::new();
    here.write("p.txt", RULES);
    files.iter().for_each(|(name, text)| here.write(name, text));
    let line =
        format!("check {} --problem p.txt --input - --json --time {AMPLE} {flags}", files[0].0);
    (has(&[tool]) && has(&["python3"])).then(|| here.pipe(grid.to_string(), &line).json().remove(0))
}

#[track_caller]
fn assert_says(report: Option<Value>, verdict: &str, phrase: &str) {
    if let Some(report) = report {
        assert!(report["verdict"] == verdict && report.to_string().contains(phrase), "{report}");
    }
}

/// Each file is its own reference.
fn cannot_be_compared(files: &[(&str, &str, &str)]) {
    for &(tool, name, text) in files {
        let report = checked(tool, &[(name, text)], json!([[1]]), &format!("--against {name}"));
        assert_says(report, "error", "cannot be compared");
    }
}

#[test]
fn an_answer_that_cannot_be_encoded_whole_equals_nothing() {
    cannot_be_compared(&[
        ("python3", "a.py", "def f(grid): return {(0, 0): 1}"),
        ("python3", "a.py", "def f(grid): return [object()]"),
        ("node", "a.js", "const f = (grid) => [new Map([[0, 1]])];"),
    ]);
    let files = [
        (
            "a.js",
            "const f = (grid) => [-Infinity, 10n ** 20n, new Set([1, 2]), Object.create(null), { a: undefined }];",
        ),
        ("r.py", "def f(grid): return [float('-inf'), 10**20, {2, 1}, {}, {}]"),
    ];
    assert_says(checked("node", &files, json!([[1]]), "--against r.py"), "pass", "");
}

#[test]
#[ignore = "slow"]
fn nor_does_it_in_a_compiled_language() {
    cannot_be_compared(&[
        ("javac", "A.java", "class A { Object f(int[][] grid) { return List.of(new Object()); } }"),
        ("dotnet", "a.cs", "class A { object f(int[][] grid) => new A(); }"),
        ("go", "a.go", "type P struct{ x int }\nfunc f(grid [][]int) []P { return []P{{1}} }"),
        (
            "rustc",
            "a.rs",
            "fn f(grid: Vec<Vec<i32>>) -> HashMap<i32, i32> { HashMap::from([(1, 2)]) }",
        ),
    ]);
    let reference = ("r.py", "def f(grid): return [None, [1, float('inf')]]");
    for (tool, name, text) in [
        (
            "rustc",
            "a.rs",
            "fn f(g: Vec<Vec<i32>>) -> Vec<Option<(i32, f64)>> { vec![None, Some((1, f64::INFINITY))] }",
        ),
        ("go", "a.go", "func f(g [][]int) []any { return []any{nil, []float64{1, math.Inf(1)}} }"),
        (
            "dotnet",
            "a.cs",
            "class A { object[] f(int[][] g) => new object[] { null, (1, 1 / 0.0) }; }",
        ),
    ] {
        assert_says(
            checked(tool, &[(name, text), reference], json!([[1]]), "--against r.py"),
            "pass",
            "",
        );
    }
}

/// The rules allow no smaller one.
fn on_a_large_grid(tool: &str, solution: (&str, &str), flags: &str) -> Option<Value> {
    let rules = ("p.txt", "m == n == 280\ngrid[i][j] == 0");
    checked(tool, &[solution, FIRST_CELL, rules], json!(vec![vec![0; 280]; 280]), flags)
}

#[test]
#[ignore = "slow"]
fn the_driver_says_how_a_run_ended_whatever_was_printed() {
    for (tool, name, text, verdict, phrase) in [
        (
            "python3",
            "a.py",
            "def f(g):\n print('RecursionError: stack overflow')\n return g[999]",
            "crash",
            "it threw",
        ),
        ("python3", "a.py", "def f(g): return f(g)", "crash", "it ran out of stack"),
        (
            "node",
            "a.js",
            "function f(g) { console.log('Maximum call stack size'); g.a.b; }",
            "crash",
            "it threw",
        ),
        ("node", "a.js", "const f = (g) => 1 + f(g);", "crash", "it ran out of stack"),
        (
            "javac",
            "A.java",
            "class A { int f(int[][] g) { return 1 + f(g); } }",
            "crash",
            "it ran out of stack",
        ),
    ] {
        assert_says(on_a_large_grid(tool, (name, text), "--against r.py"), verdict, phrase);
    }
}

#[test]
#[ignore = "slow"]
fn a_segfault_is_a_full_stack_only_where_that_is_shown() {
    let start = "int f(int** g, int gSize, int* gColSize) { int* volatile p = 0;";
    for (tool, name, text, phrase) in [
        (
            "gcc",
            "a.c",
            format!("{start}\n#ifndef __SANITIZE_ADDRESS__\nreturn *p;\n#endif\nreturn 0; }}"),
            "SIGSEGV",
        ),
        (
            "gcc",
            "a.c",
            format!("{start} return f(g, gSize, gColSize) + !p; }}"),
            "it ran out of stack",
        ),
        (
            "g++",
            "a.cpp",
            "int f(vector<vector<int>>& g) { volatile int v = 1; return f(g) + v; }".into(),
            "it ran out of stack",
        ),
        ("go", "a.go", "func f(g [][]int) int { return 1 + f(g) }".into(), "it ran out of stack"),
    ] {
        assert_says(on_a_large_grid(tool, (name, &text), "--time-limit 60"), "crash", phrase);
    }
}

#[test]
fn a_solution_answers_in_place_if_it_or_the_reference_says_so() {
    let in_place = ("r.py", "def f(grid) -> None: grid.reverse()");
    let guarded = ("r.py", "def f(grid):\n if not grid: return []\n grid.reverse()");
    let copying = ("r.py", "def f(grid): return grid[::-1]");
    for (tool, solution, reference, verdict) in [
        ("python3", ("a.py", "def f(g): return g[::-1]"), in_place, "wrong-answer"),
        ("python3", ("a.py", "def f(g) -> list: return g[::-1]"), in_place, "pass"),
        ("python3", ("a.py", "def f(g):\n if not g: return 0\n g.reverse()"), in_place, "pass"),
        (
            "python3",
            ("a.py", "def f(g):\n if not g: return []\n g.reverse()"),
            copying,
            "wrong-answer",
        ),
        ("python3", ("a.py", "def f(g): g.reverse()"), guarded, "pass"),
        (
            "node",
            ("a.js", "/** @return {void} */\nvar f = (g) => [...g].reverse();"),
            copying,
            "wrong-answer",
        ),
    ] {
        assert_says(
            checked(tool, &[solution, reference], json!([[1], [2]]), "--against r.py"),
            verdict,
            "",
        );
    }
}

#[test]
fn python_does_without_a_base_from_a_missing_module_unless_it_needs_it() {
    let class = "import absent\nclass A(absent.Base):\n def __init__(self): super().__init__(1)\n def f(self, g):";
    for (body, verdict, phrase) in [
        ("return array.array('i', g[0])[0]", "pass", "without the base from `absent`"),
        ("return self.first(g)", "error", "needs something that is missing"),
    ] {
        let files = [("a.py", &*format!("{class} {body}")), FIRST_CELL];
        assert_says(checked("python3", &files, json!([[1]]), "--against r.py"), verdict, phrase);
    }
}

#[test]
#[ignore = "slow"]
fn cpp_java_and_csharp_load_without_leftovers_and_with_names_of_their_own() {
    let first_cell = "int f(vector<vector<int>>& g) { return g[0][0]; }";
    let leftovers = format!(
        "using J = lib::json;\ntypedef vector<J> Js;\nusing namespace lib;\nlib::Log out;\n{first_cell}"
    );
    for (tool, name, text, phrase) in [
        ("g++", "a.cpp", &*leftovers, "without `using J = lib::json`"),
        (
            "g++",
            "a.cpp",
            "int count = 0;\nint f(std::vector<std::vector<int>>& g) { return g[0][0] + count; }",
            "",
        ),
        (
            "javac",
            "A.java",
            "import java.util.logging.*;\nclass A { int f(int[][] g) { Formatter it = new SimpleFormatter(); return List.of(g[0][0]).get(0); } }",
            "",
        ),
        (
            "dotnet",
            "a.cs",
            "using System.Timers;\nclass A { Timer timer; int f(int[][] g) => g[0][0]; }",
            "",
        ),
    ] {
        assert_says(
            checked(tool, &[(name, text), FIRST_CELL], json!([[1]]), "--against r.py"),
            "pass",
            phrase,
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_time_limit_is_for_optimised_csharp_and_tells_of_loading() {
    let csharp = "class A { int f(int[][] g) => typeof(A).Assembly.GetCustomAttributes(false)\
        .OfType<System.Diagnostics.DebuggableAttribute>().Any(it => it.IsJITOptimizerDisabled) ? 1 : g[9][9]; }";
    assert_says(
        checked("dotnet", &[("a.cs", csharp)], json!([[1]]), "--time-limit 60"),
        "crash",
        "IndexOutOfRange",
    );
    let loading = "import time\nwhile time.process_time() < 1.5: pass\ndef f(g): return 0";
    assert_says(
        checked("python3", &[("a.py", loading)], json!([[1]]), "--time-limit 1"),
        "pass",
        "loading takes",
    );
}

fn with_python(files: &[(&str, &str)]) -> Option<Folder> {
    let here = Folder::new();
    files.iter().for_each(|(name, text)| here.write(name, text));
    has(&["python3"]).then_some(here)
}

#[test]
fn statements_of_one_name_keep_their_cases_apart_and_within_the_corpus() {
    let old_case = "format: 1\nwhy: Stored by a release.\nanswer: 5\ngrid: [[5]]";
    let files = [
        ("a/question.md", RULES),
        ("b/question.md", RULES),
        ("...txt", RULES),
        FIRST_CELL,
        ("one.py", "def f(grid): return 1"),
        ("c/question/old.txt", old_case),
    ];
    let Some(here) = with_python(&files) else { return };
    let check = |problem: &str, reference: &str, solution: &str| {
        here.run(&format!("check {solution} --against {reference} --problem {problem} --corpus c"))
    };
    check("a/question.md", "r.py", "one.py")
        .ends(1, &["from      c/question/old.txt", "c/a-question/fail"]);
    check("b/question.md", "one.py", "r.py")
        .ends(1, &["from      c/question/old.txt", "c/b-question/fail"]);
    check("...txt", "r.py", "one.py").ends(2, &["`..` can name no folder"]);
    here.pipe("[[1]]", "corpus add a/question.md --against r.py --name x --corpus a/c")
        .ends(0, &["a/c/question/x.txt"]);
}

#[test]
fn a_failure_is_saved_with_all_the_inputs_that_must_come_first() {
    let tiring =
        "calls = []\ndef f(grid):\n calls.append(1)\n return grid[0][0] + (len(calls) > 11)";
    let Some(here) = with_python(&[("p.txt", RULES), FIRST_CELL, ("a.py", tiring)]) else { return };
    let inputs: String = (0..12).map(|it| format!("[[{},{}]]\n", it / 10, it % 10)).collect();
    let check = "check a.py --against r.py --problem p.txt --corpus c";
    here.pipe(inputs, &format!("{check} --input -")).ends(1, &["after 11 other grids"]);
    let names = here.names("c/p");
    assert!(names.len() == 12 && names[9].ends_with("-before10.txt"), "{names:?}");

    // However many cases there are, one process answers them all.
    here.write(
        "r.py",
        format!("open({:?}, 'a').write('x')\n{}", here.path("starts"), FIRST_CELL.1),
    );
    here.run("corpus replay p.txt --against r.py --corpus c").ends(0, &["12 cases replayed"]);
    assert_eq!(here.read("starts"), "x");
}
