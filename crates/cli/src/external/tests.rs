//! What needs no toolchain: finding functions and constants, and running a command.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::process::Launch;
use super::process_tree::Scratch;
use super::program::Protocol;
use super::*;
use gridfuzz_core::model::{Input, Kind, Notation, Outcome, Parameter, Run, Signature, Spec};
use gridfuzz_core::testing::input;

fn digits() -> Arc<Spec> {
    Arc::new(gridfuzz_core::testing::digits())
}

fn read(name: &str, text: &str) -> SourceFile {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    SourceFile::read(&folder.path().join(name), None).unwrap()
}

fn entry(name: &str, text: &str) -> Result<String> {
    let problems = [
        ("stones", "minimum_moves"),
        ("forest", "cut_off_tree"),
        ("matrix", "update_matrix"),
        ("snakes", "snakes_and_ladders"),
    ];
    let (entry, index) = read(name, text).function_of(&problems, None)?;
    Ok(format!("{} {}", problems[index].0, entry.description()))
}

#[test]
fn only_a_definition_tells_the_problem() {
    for (file, text, found) in [
        (
            "a.py",
            "# def cutOffTree(f):\n'''\ndef cutOffTree(f): 0\n'''\ndef update_matrix(m): 0",
            "matrix update_matrix at line 5",
        ),
        (
            "a.py",
            "class A:\n  def minimumMoves(self, g: List[List[int]]):\n    def minimumMoves2(g): 0",
            "stones A.minimumMoves at line 2",
        ),
        (
            "a.cpp",
            "/* int cutOffTree(G g) {} */ int S::minimumMoves(map<int, int> g) const {}",
            "stones S.minimumMoves at line 1",
        ),
        (
            "a.java",
            "class B { int cutOffTree(G g, int i) {}\nint cutOffTree(G g) { cutOffTree(g); } }",
            "forest B.cutOffTree at line 2",
        ),
        (
            "a.cs",
            "class C { int SnakesAndLadders(int[][] b) => 1; }",
            "snakes C.SnakesAndLadders at line 1",
        ),
        (
            "a.js",
            "log('cutOffTree = (');\nexport const updateMatrix = m => m;",
            "matrix updateMatrix at line 2",
        ),
        (
            "a.rs",
            "fn cut_off_tree_2(f: F) {}\nfn cut_off_tree(f: F) -> i32 {}\nfn cut_off_tree_test() {}",
            "forest cut_off_tree at line 2, one of 2 versions (not line 1)",
        ),
    ] {
        assert_eq!(entry(file, text).unwrap(), found);
    }
}

#[test]
fn no_problem_or_two_is_an_error() {
    let error = |text| entry("a.py", text).unwrap_err().to_string();
    assert!(error("print(cutOffTree(x))").contains("defines no function"));
    assert!(
        error("def cutOffTree(f): 0\ndef updateMatrix(m): 0").contains("both forest and matrix")
    );
}

/// The function chosen for a grid of numbers and an integer, or the error.
fn chosen(name: &str, text: &str, wanted: Option<&str>) -> String {
    let parameter = |depth| Parameter::new("", depth, Notation::Numbers);
    let parameters = [parameter(2), parameter(0)];
    let entry = read(name, text).function(Wanted {
        parameters: Some(&parameters),
        name: wanted,
        name_is_optional: false,
    });
    entry.map_or_else(|error| error.to_string(), |entry| entry.name().into())
}

#[test]
fn the_function_fits_the_arguments_and_is_no_helper() {
    for (name, text) in [
        (
            "a.py",
            "def go(g, k): return aid(g, k)\ndef aid(g, k): return aid(g, k - 1)\nprint(go([], 1))",
        ),
        (
            "a.py",
            "def go(g, k, memo=None): 0\ndef is_valid(g, k): go(g, k)\ndef test_it(g, k): go(g, k)",
        ),
        ("a.py", "def go(g, k): 0\ndef islands(g, k): 0\ndef is_valid(g, k): islands(g, k)"),
        (
            "a.py",
            "class A:\n def __init__(self, n, m): 0\n def go(self, g, k):\n  def inner(a, b): 0",
        ),
        ("a.js", "const aid = (g, k) => 0;\nvar go = function (g, k) { return this.aid(g, k); };"),
        (
            "a.cpp",
            "int gcd(int a, int b) {}\nvector<int>& go(vector<vector<int>>& g, int k) {}\nint main() { go(g, 1); }",
        ),
        (
            "a.java",
            "class A { int go(int g[][], long k) { aid(g, k); } int aid(int[][] g, int k) {} @Test void t() { go(a, 1); } }",
        ),
        (
            "a.cs",
            "class A { int go(int[][] g, int k) => this.Aid(g, k); int Aid(int[][] g, int k) => 0; }",
        ),
        (
            "a.rs",
            "impl S { fn go(g: &[Vec<i32>], k: i64) { Self::aid(g, k) } fn aid(g: G, k: i32) {} }\n#[test] fn works() { S::go(a, 1); }",
        ),
    ] {
        assert_eq!(chosen(name, text, None), "go", "{text}");
    }
}

#[test]
fn a_tie_is_settled_by_name() {
    let text = "def one(g, k): 0\ndef other(g, k): 0";
    assert_eq!(
        chosen("a.py", text, None),
        "one and other could each be the function; choose one with --function"
    );
    assert_eq!(chosen("a.py", text, Some("one")), "one");
    assert_eq!(
        chosen("a.py", text, Some("third")),
        "the file defines no function `third` that takes 2 arguments"
    );
}

#[test]
fn a_helper_that_happens_to_be_named_is_valid_is_no_rule() {
    let has_rule =
        |text| read("a.js", text).checker(IS_VALID, &["grid"], false).map(|entry| entry.is_some());
    assert!(has_rule("function isValid(g) {}\nfunction go(g) {}").unwrap());
    assert!(!has_rule("function isValid(g) {}\nfunction go(g) { isValid(g); }").unwrap());
    assert!(
        !has_rule("function is_valid(cell) {}\nfunction go(g) { g.filter(is_valid); }").unwrap()
    );
    assert!(has_rule("function is_valid(g) {}\nfunction go(g) { assert(is_valid(g)); }").unwrap());
    let doubtful = "function is_valid(g) {}\nfunction go(g) { return is_valid(g); }";
    assert!(has_rule(doubtful).unwrap_err().to_string().contains("its helper or a rule"));
    assert!(read("a.js", doubtful).checker(IS_VALID, &["grid"], true).unwrap().is_some());
    assert!(!has_rule("function is_valid(r, c) {}\nfunction go(g) { is_valid(0, 0); }").unwrap());
    assert!(
        has_rule("function is_valid(g, k) {}")
            .unwrap_err()
            .to_string()
            .contains("must take 1 argument")
    );
}

#[test]
fn constants_are_folded() {
    let constants = |name, text| read(name, text).constants().to_vec();
    assert_eq!(
        constants("a.py", "M = 10**9 + 7 # 55\nx = -1_500 if y > 2 else '66'"),
        [1_000_000_007, -1_500]
    );
    assert_eq!(
        constants("a.cpp", "#define N 105\nint a = (int)1e9 + 7, b = 0x3f, c = 1LL << 20;"),
        [105, 1_000_000_007, 63, 1 << 20]
    );
    assert_eq!(
        constants("a.rs", "const A: i64 = 255u8 as i64; const B: usize = 2 * (30 + 1);"),
        [255, 62]
    );
}

#[test]
fn a_program_that_sleeps_is_stopped_by_the_wall_clock() {
    let factory = Program::of_command("sleep 999").unwrap().into_factory("it", &digits());
    let run = factory().run(&input("[[1]]"), Duration::from_millis(100)).unwrap();
    let Outcome::Failed(Kind::OutOfTime, why) = run.outcome else { panic!("it was not stopped") };
    assert!(why.contains("most of them off the CPU"), "{why}");
}

#[test]
fn each_input_of_a_batch_has_its_own_outcome_and_limit() {
    let script = r#"exec <$GRIDFUZZ_IN >$GRIDFUZZ_OUT; echo ready; while read line; do case $line in
        *7*) echo trace >&2; echo '!';; *8*) exit 3;; *9*) sleep 999;; *) echo "= $line";; esac; done"#;
    let scratch = Arc::new(Scratch::new().unwrap());
    let launch = Launch::new("sh", scratch.path()).args(["-c", script]);
    let protocol = Protocol::Driver(Signature::default().parameters);
    let mut child = Program::new(launch, protocol, scratch).into_factory("it", &digits())();
    let mut outcomes = |sent: &[i32], run: &[i32]| {
        let inputs =
            |cells: &[i32]| Vec::from_iter(cells.iter().map(|it| input(&format!("[[{it}]]"))));
        child.start().unwrap();
        child.send_ahead(&inputs(sent)).unwrap();
        let outcome = |input: &Input| {
            let limit = if input.grid().cells() == [9] { 100 } else { 600_000 };
            let Run { outcome, printed, .. } =
                child.run(input, Duration::from_millis(limit)).unwrap();
            match outcome {
                Outcome::Failed(kind, _) => format!("{kind:?}{printed}"),
                answered => answered.into_answer().unwrap().to_json()[0][0][0].to_string(),
            }
        };
        inputs(run).iter().map(outcome).collect::<Vec<_>>().join(" ")
    };
    for (batch, due) in
        [([1, 7, 2], "1 Crashtrace 2"), ([1, 8, 2], "1 Crash 2"), ([1, 9, 2], "1 OutOfTime 2")]
    {
        assert_eq!(outcomes(&batch, &batch), due);
    }
    assert_eq!(outcomes(&[1, 2, 3], &[1, 4, 3]), "1 4 3");
}

// Compiled here too, so that rustfmt and clippy see it.
#[path = "languages/driver.rs"]
#[expect(dead_code)]
mod driver;

impl driver::Solve for () {
    fn solve(json: &mut &str) -> Option<String> {
        driver::Argument::take(json)
    }
}
