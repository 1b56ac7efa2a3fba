//! Files that their judge or their project runs, and toolchains that differ. Each case is a
//! solution of one small problem: add up the cells.
#![cfg(all(feature = "cli", unix))]

use crate::common::{AMPLE, Folder, PATH, PYTHON, finish, has, shim};

const PROBLEM: &str =
    "Input: grid = [[1,2]]\nOutput: 3\nConstraints:\n1 <= m, n <= 2\n0 <= grid[i][j] <= 2";
const INPUTS: &str = "[[0]] [[1]] [[2]] [[1,2]] [[0],[1]] [[2,2],[0,1]]";
const REFERENCE: &str = "def total(grid): return sum(map(sum, grid))";

struct Case {
    here: Folder,
    arguments: Vec<String>,
    path: String,
}

fn case(name: &str, text: &str) -> Case {
    let here = Folder::new();
    here.write("p.txt", PROBLEM);
    here.write("reference.py", REFERENCE);
    here.write("inputs", INPUTS);
    here.write(name, text);
    let line = format!("check {name} --problem p.txt --against reference.py --input inputs --json");
    let arguments = line.split(' ').map(String::from).collect();
    Case { here, arguments, path: PATH.clone() }
}

impl Case {
    fn with(mut self, flag: &str) -> Self {
        self.arguments.push(flag.into());
        self
    }

    fn beside(self, name: &str, text: &str) -> Self {
        self.here.write(name, text);
        self
    }

    fn first_on_path(self, shim: &Folder) -> Self {
        Self { path: format!("{}:{}", shim.path("").display(), self.path), ..self }
    }

    /// With Python 3 for the reference, and nothing else but what is in `shim`.
    fn only_on_path(self, shim: &Folder) -> Self {
        let _ = std::os::unix::fs::symlink(PYTHON.as_ref().unwrap(), shim.path("python3"));
        Self { path: shim.path("").display().to_string(), ..self }
    }

    /// Asserts the verdict, and that each phrase is somewhere in the report.
    #[track_caller]
    fn is(&self, verdict: &str, phrases: &[&str]) -> String {
        let mut command = self.here.command(&[]);
        command.args(&self.arguments).args(["--time", AMPLE]).env("PATH", &self.path);
        let ran = finish(command.env_remove("GOROOT").env_remove("NODE_PATH"), b"");
        let has_all = phrases.iter().all(|phrase| ran.out.contains(phrase));
        assert!(ran.json()[0]["verdict"] == verdict && has_all, "{}", ran.out);
        ran.out
    }
}

fn has_with_python(tool: &str) -> bool {
    has(&[tool]) && has(&["python3"])
}

const JAVA_SUM: &str = "Arrays.stream(g).flatMapToInt(Arrays::stream).sum()";

#[test]
#[ignore = "slow"]
fn java_has_pair_the_named_overload_and_preview_features() {
    if !has_with_python("javac") {
        return;
    }
    let java = |members: &str| case("A.java", &format!("class Solution {{ {members} }}"));
    java(&format!("int total(int[][] g) {{ return new Pair<>({JAVA_SUM}, 0).getKey(); }}"))
        .is("pass", &[]);
    let overloads = format!(
        "int total(List<List<Integer>> g) {{ return 0; }}\nint total(int[][] g) {{ return {JAVA_SUM}; }}"
    );
    java(&overloads).is("pass", &["at line 2", "another version: total:1"]);
    java(&overloads).with("--function=total:1").is("wrong-answer", &["at line 1"]);
    java(&format!("int total(int[][] g) {{ return switch ((Object) {JAVA_SUM}) {{ case Integer i -> i; default -> 0; }}; }}"))
        .is("pass", &[]);
    java("Solution(int seed) {} int total(int[][] g) { return 0; }")
        .is("error", &["cannot be called"]);
}

#[test]
#[ignore = "slow"]
fn csharp_has_rectangles_the_named_overload_and_top_level_functions() {
    if !has_with_python("dotnet") {
        return;
    }
    let overloads =
        "class A { int Total(int[,] g) => g.Cast<int>().Sum();\nint Total(int[][] g) => 0; }";
    case("a.cs", overloads).with("--function=Total:1").is("pass", &[]);
    case("a.cs", overloads).is("wrong-answer", &["at line 2"]);
    let sum = "int Total(int[][] g) => g.Sum(row => row.Sum())";
    case("a.cs", &format!("int.Parse(Console.ReadLine());\npublic {sum};")).is("pass", &[]);
    case("a.cs", &format!("int[] one = {{ 1 }};\nConsole.Write(Total(null));\n{sum} * one[0];"))
        .is("pass", &[]);
}

#[test]
#[ignore = "slow"]
fn a_file_builds_without_its_project() {
    let java = format!(
        "import org.own.Solves;\n@Solves(1) public class A extends Base implements Answer {{ @Override public int total(int[][] g) {{ return {JAVA_SUM}; }}\n\
         public static void main(String[] a) {{ show(new A()); }} static void show(A a) {{ Util.print(a); }} }}"
    );
    for (tool, name, text, without) in [
        (
            "javac",
            "A.java",
            &*java,
            "without `main`, `show`, `extends Base`, `implements Answer`, `@Solves(1)`, `@Override`",
        ),
        (
            "dotnet",
            "a.cs",
            "[Solves(1)] class A : Base { public override int Total(int[][] g) => g.Sum(row => row.Sum()); static void Main() => Util.Run(); }",
            "without `Main`, `: Base`, `override`, `[Solves(1)]`",
        ),
        (
            "rustc",
            "a.rs",
            "use own::show;\n#[own::solves(1)] impl super::Answer for Solution { fn total(g: Vec<Vec<i32>>) -> i32 { g.concat().iter().sum() } }\nfn main() { show(); }",
            "without `main`, `super::Answer for`, `#[own::solves(1)]`, `use own::show`",
        ),
        (
            "g++",
            "a.cpp",
            "#include <gtest/absent.h>\nstruct A : Base { int total(vector<vector<int>>& g) override { int s = 0; for (auto& r : g) s += reduce(r.begin(), r.end()); return s; } };\nint main() { show(); }",
            "without `main`, `: Base`, `override`, `#include <gtest/absent.h>`",
        ),
        (
            "go",
            "a.go",
            "package a\nimport \"example.invalid/own\"\nfunc total(g [][]int) (s int) { for _, r := range g { for _, c := range r { s += c } }; return }\nfunc TestIt(t *testing.T) { own.Check(total) }",
            "without `TestIt`, `\\\"example.invalid/own\\\"`",
        ),
    ] {
        if has_with_python(tool) {
            case(name, text).is("pass", &[without]);
        }
    }
    if has_with_python("javac") {
        case(
            "A.java",
            "class A implements Answer { int total(int[][] g) { return Util.sum(g); } }",
        )
        .is("error", &["does not compile"]);
    }
}

#[test]
fn python_runs_the_file_as_it_is() {
    if !has(&["python3"]) {
        return;
    }
    let python = |more: &str| case("a.py", &format!("{REFERENCE}\n{more}"));
    python("total = lambda grid: 7").is("wrong-answer", &[]);
    python("xrange = range\nplain = total\ntotal = lambda grid: 2 * (plain(grid) / 2)")
        .is("pass", &[]);
    case(
        "a.py",
        "def total(grid): return ONE * sum(map(sum, grid)) if grid else 1\nONE = total([])",
    )
    .is("pass", &[]);
    case(
        "a.py",
        "def total(grid):\n  while not grid: pass\n  return sum(map(sum, grid))\nprint(total([]))\nx = total([])",
    )
    .is("pass", &[]);
}

#[test]
fn a_bug_is_not_something_missing() {
    for (tool, name, text, verdict) in [
        ("python3", "a.py", "import absent\ndef total(grid): return gridd", "crash"),
        ("python3", "a.py", "ONE = 1 // 0\ndef total(grid): return ONE", "crash"),
        (
            "python3",
            "a.py",
            "import absent\nONE = absent.one\ndef total(grid): return ONE",
            "error",
        ),
        (
            "python3",
            "a.py",
            "class A:\n def __init__(self, seed): 0\n def total(self, grid): return 0",
            "error",
        ),
        (
            "node",
            "a.js",
            "describe('it', () => {});\nvar total = (g) => g.nothing.length;",
            "crash",
        ),
        ("node", "a.js", "const ONE = null.one;\nvar total = (g) => ONE.value;", "crash"),
        ("node", "a.js", "const { sum } = require('absent');\nvar total = (g) => sum(g);", "error"),
        ("node", "a.js", "var total = (g) => _.sum(g.flat());", "error"),
        (
            "node",
            "a.js",
            "const data = fs.readFileSync('x');\nvar ONE = 1;\nvar total = (g) => ONE * eval(g.flat().join('+'));",
            "pass",
        ),
    ] {
        if has_with_python(tool) {
            case(name, text).is(verdict, &[]);
        }
    }
}

fn template(body: &str) -> Case {
    case(
        "a.py",
        &format!(
            "class Solution(object):\n  def total(self, grid):\n    s = sum(map(sum, grid))\n    {body}"
        ),
    )
}

#[test]
fn python_2_is_real_and_its_template_may_be_either() {
    if !has_with_python("python2") {
        return;
    }
    template("return map(int, [(2 * s + 1) / 2])[0]").is("pass", &["this is as Python 2"]);
    assert!(!template("return int(s / 2 * 2)").is("pass", &[]).contains("Python 2"));
    template("return s + 1")
        .is("wrong-answer", &["this is as Python 3; as Python 2: wrong-answer"]);
    for needs_2 in [
        "def total(g):\n print g\n return sum(map(sum, g))",
        "def total(g): return sum(sum(g[r]) for r in xrange(len(g)))",
    ] {
        case("a.py", needs_2).is("pass", &["so it is taken for Python 2"]);
    }
    let shimmed = "import sys\nif sys.version_info < (3,): range = xrange\ndef total(g): return (2 * sum(map(sum, g)) + 1) / 2";
    case("a.py", shimmed).is("wrong-answer", &[]);

    template("import threading; t = threading.Thread(target=[].pop); t.start(); t.join(); return xrange(s, s + 1)[0]")
        .is("crash", &["IndexError"]);

    let halving =
        "class Solution(object):\n  def total(self, g): return int(sum(map(sum, g)) / 2 * 2)";
    case("a.py", REFERENCE).beside("reference.py", halving).is("error", &["the two disagree"]);
    let newer = "class Solution(object):\n  @cache\n  def one(self): return 1\n  def total(self, grid): return sum(map(sum, grid))";
    case("a.py", REFERENCE).beside("reference.py", newer).is("pass", &[]);
}

#[test]
fn without_python_2_nothing_is_imitated_and_nobody_is_blamed() {
    if has(&["python3"]) {
        let dead = shim("python2", "exit 127");
        for body in ["print s", "return xrange(s, s + 1)[0]"] {
            template(body).only_on_path(&dead).is("error", &["install Python 2.7"]);
        }
        template("return (2 * s + 1) / 2")
            .only_on_path(&dead)
            .is("inconclusive", &["class Solution:"]);
        template("return s").only_on_path(&dead).is("pass", &[]);
        let other = "class Solution(object):\n  def total(self, g): return sum(map(sum, g)) if len(g) == 1 else 0";
        let against_it = case("a.py", REFERENCE).beside("reference.py", other);
        against_it
            .only_on_path(&dead)
            .is("inconclusive", &["reference.py has `class Solution(object)`"]);
    }
}

#[test]
fn a_cache_recurses_on_python_3_13() {
    if has(&["python3.13"]) {
        let newer = shim("python3", "exec python3.13 \"$@\"");
        let deep = "def total(grid):\n  @cache\n  def down(n): return n and down(n - 1)\n  return down(20000) + sum(map(sum, grid))";
        case("a.py", deep).first_on_path(&newer).is("pass", &[]);
    }
}

#[test]
fn javascript_prefers_an_installed_package() {
    if !has_with_python("node") {
        return;
    }
    let using = |expression: &str| case("a.js", &format!("var total = (g) => {expression};"));
    let sum = "(list) => list.reduce((a, b) => a + b)";
    using("_.sum(g.flat())")
        .beside("node_modules/lodash/index.js", &format!("exports.sum = {sum}"))
        .is("pass", &[]);
    let queue = format!("exports.Queue = {{ sum: {sum} }}");
    using("Queue.sum(g.flat())")
        .beside("node_modules/@datastructures-js/queue/index.js", &queue)
        .is("pass", &[]);
    using("new (require('@datastructures-js/heap').MinHeap)()")
        .is("error", &["@datastructures-js/heap"]);
    using("MinPriorityQueue.from([[eval(g.flat().join('+')), 0]]).front().element").is("pass", &[]);
}

#[test]
#[ignore = "slow"]
fn rust_wraps_takes_either_edition_and_names_a_crate() {
    if !has_with_python("rustc") {
        return;
    }
    let rust = |body: &str| {
        case(
            "a.rs",
            &format!(
                "fn total(g: Vec<Vec<u32>>) -> u32 {{ let s: u32 = g.concat().iter().sum();\n{body} }}"
            ),
        )
    };
    rust("s - 1 + 1").is("pass", &["attempt to subtract with overflow at a.rs:2"]);
    rust("(s - 1).min(100) + 1").is("wrong-answer", &["overflow at a.rs:2"]);
    rust("let cell = std::cell::RefCell::new(s); *cell.borrow()").is("pass", &[]);
    rust("let gen = s; gen").is("pass", &[]);
    rust("use itertools::Itertools; [s].iter().sorted().sum()")
        .is("error", &["needs the crate `itertools`"]);
    assert!(!rust("sdt::cmp::max(s, 0)").is("error", &[]).contains("needs the crate"));
}

#[test]
#[ignore = "slow"]
fn cpp_has_its_usual_header_and_tries_the_other_compiler() {
    if has_with_python("g++") && has(&["clang++"]) {
        let text = "#include <bits/stdc++.h>\nint total(vector<vector<int>>& g) { int s = 0; for (auto& r : g) s += reduce(r.begin(), r.end()); return s; }";
        let refusing = shim("g++", "[ \"$1\" = -dumpversion ] && echo 12");
        case("a.cpp", text).first_on_path(&refusing).is("pass", &[]);
    }
}

#[test]
fn a_dead_or_old_toolchain_is_named_and_passed_over() {
    if !has_with_python("go") {
        return;
    }
    let go = "func total(g [][]int) (s int) { for _, r := range g { for _, c := range r { s += c } }; return }";
    let dead = shim("go", "echo no version is set; exit 126");
    case("a.go", go)
        .only_on_path(&dead)
        .is("error", &["go` does not run (no version is set); install Go"]);
    case("a.go", go).first_on_path(&dead).is("pass", &[]);
    case("a.ts", "function total(g: number[][]) { return 0; }")
        .only_on_path(&shim("node", "echo v20.11.0"))
        .is("error", &["is version 20.11; install Node.js 22.18"]);
}

#[test]
#[ignore = "slow"]
fn any_version_can_be_picked_with_its_own_helpers() {
    for (tool, name, version) in [
        (
            "python3",
            "a.py",
            "def extra(): return N\nclass Solution:\n def total(self, g): return sum(map(sum, g)) + extra()\n",
        ),
        (
            "node",
            "a.js",
            "const extra = () => N;\n\nfunction total(g) { return eval(g.flat().join('+')) + extra(); }\n",
        ),
        (
            "gcc",
            "a.c",
            "int extra() { return N; }\n\nint total(int** g, int gSize, int* gColSize) { int s = extra(); while (gSize--) for (int c = 0; c < *gColSize; c++) s += g[gSize][c]; return s; }\n",
        ),
        (
            "rustc",
            "a.rs",
            "impl Solution {\nfn extra() -> i32 { N }\nfn total(g: Vec<Vec<i32>>) -> i32 { g.concat().iter().sum::<i32>() + Self::extra() } }\n",
        ),
    ] {
        if has_with_python(tool) {
            let text = version.replace('N', "1") + &version.replace('N', "0");
            case(name, &text)
                .is("pass", &["at line 6", "--function picks another version: total:3"]);
            case(name, &text).with("--function=total:3").is("wrong-answer", &["at line 3"]);
        }
    }
}

#[test]
fn c_goes_by_position_and_typescript_by_what_its_compiler_takes() {
    if has_with_python("gcc") {
        let renamed = "int* f(int** g, int m, int* w, int* count) { static int s; s = 0; *count = 1;\n\
            while (m--) for (int c = 0; c < w[m]; c++) s += g[m][c]; return &s; }";
        case("a.c", renamed)
            .beside("p.txt", &PROBLEM.replace("Output: 3", "Output: [3]"))
            .beside("reference.py", "def total(grid): return [sum(map(sum, grid))]")
            .is("pass", &[]);
    }
    if has_with_python("typescript") {
        let enums = "import os = require('os');\nenum K { 'a-b' = 4, K, Six = K + 1 }\n\
            function total(g: number[][]) { return g.flat().reduce((a, b) => a + b, K.Six - 6); }";
        case("a.ts", enums).is("pass", &[]);
    }
}

#[test]
fn c_and_go_return_lists_of_strings() {
    let names = "def total(grid): return [['x' * cell for cell in row] for row in grid if row[0]]";
    for (tool, name, text) in [
        (
            "go",
            "a.go",
            "func total(g [][]int) (out [][]string) { for _, r := range g { var row []string; for _, c := range r { row = append(row, strings.Repeat(\"x\", c)) }; if r[0] > 0 { out = append(out, row) } }; return }",
        ),
        (
            "gcc",
            "a.c",
            "char*** total(int** g, int gRowSize, int gColSize, int* returnSize, int** returnColumnSizes) {\n\
             static char** out[2], *cells[2][2]; static int sizes[2]; int n = 0;\n\
             for (int r = 0; r < gRowSize; r++) if (g[r][0]) { for (int c = 0; c < gColSize; c++) cells[r][c] = &\"xx\"[2 - g[r][c]]; sizes[n] = gColSize; out[n++] = cells[r]; }\n\
             *returnSize = n; *returnColumnSizes = sizes; return out; }",
        ),
    ] {
        if has_with_python(tool) {
            let problem = PROBLEM.replace("Output: 3", "Output: [[\"x\",\"xx\"]]");
            case(name, text)
                .beside("reference.py", names)
                .beside("p.txt", &problem)
                .is("pass", &[]);
        }
    }
}

#[test]
fn an_exception_at_the_top_level_is_a_crash_unless_the_project_is_missing() {
    let javascript = "var total = (g) => eval(g.flat().join('+'));";
    for (name, start, verdict) in [
        ("a.py", "table = [0]\ntable[1] = 1", "crash"),
        ("a.py", "size = undefined", "crash"),
        (
            "a.py",
            "import sys\nwords = sys.stdin.buffer.read().split()\nsize = int(words[0])",
            "pass",
        ),
        ("a.py", "import sys\nname = sys.argv[1]\ndata = open('absent').read()", "pass"),
        ("a.js", "const table = [];\ntable[0][0] = 1;", "crash"),
        (
            "a.js",
            "const lines = require('fs').readFileSync(0, 'utf8').split(' ');\nlines[1].trim();",
            "pass",
        ),
    ] {
        let (tool, function) =
            if name == "a.py" { ("python3", REFERENCE) } else { ("node", javascript) };
        if has_with_python(tool) {
            case(name, &format!("{start}\n{function}")).is(verdict, &[]);
        }
    }
    if has(&["python3"]) {
        let reference = format!("[][0]\n{REFERENCE}");
        case("a.py", REFERENCE).beside("reference.py", &reference).is("error", &["IndexError"]);
    }
}

#[test]
#[ignore = "slow"]
fn an_exception_on_another_thread_is_a_crash() {
    for (tool, name, text) in [
        ("python3", "a.py", "from threading import Thread\ndef total(g):\n t = Thread(target=lambda: g[9]); t.start(); t.join(); return sum(map(sum, g))".into()),
        ("javac", "A.java", format!("class A {{ int total(int[][] g) throws Exception {{ Thread t = new Thread(() -> g[9][0]++); t.start(); t.join(); return {JAVA_SUM}; }} }}")),
        ("rustc", "a.rs", "fn total(g: Vec<Vec<i32>>) -> i32 { let _ = std::thread::spawn(|| panic!()).join(); g.concat().iter().sum() }".into()),
    ] {
        if has_with_python(tool) {
            case(name, &text).is("crash", &[]);
        }
    }
}

#[test]
fn what_only_a_newer_python_has_is_an_error() {
    let Some(python) = &*PYTHON else { return };
    let older = shim(
        "python3",
        &format!(
            r#"case "$*" in *sys.version*) echo 3.8.0;; *) exec {} "$@";; esac"#,
            python.display()
        ),
    );
    let source =
        "import math\nvars(math).pop('fma', None)\ndef total(g): return math.NAME(1, 0, 0)";
    case("a.py", &source.replace("NAME", "fma"))
        .first_on_path(&older)
        .is("error", &["`fma`", "a newer Python"]);
    case("a.py", &source.replace("NAME", "fmaa")).first_on_path(&older).is("crash", &[]);
}
