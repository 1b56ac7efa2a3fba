//! With default settings, no known answer is ignored, a judge's habits are kept, and files are safe.
#![cfg(all(feature = "cli", target_os = "linux"))]

use crate::common::{Folder, finish, has};
use crate::described::{check, folder};

const DIGITS: &str = "1 <= m, n <= 2\n0 <= grid[i][j] <= 2";
const SUM: &str = "def total(grid): return sum(map(sum, grid))";
const FIRST_ROW: &str = "def total(grid): return sum(grid[0])";

const WALLS: &str = "1 <= m, n <= 400\ngrid[i][j] is '.' or '#'\nstdin: m n; grid";
const COUNT: &str = "print(open(0).read().count('#'))";

/// A folder with a test whose right output is beside it.
fn with_a_test(files: &[(&str, &str)]) -> Folder {
    folder(WALLS, &[files, &[("one.in", "1 2\n##\n"), ("one.out", "2\n")]].concat())
}

#[test]
fn a_known_answer_counts_with_a_reference_or_without_and_under_a_time_limit() {
    if !has(&["python3"]) {
        return;
    }
    let here = folder(DIGITS, &[("a.py", FIRST_ROW), ("r.py", SUM)]);
    here.write("page", "Input\ngrid =\n[[1],[1]]\nOutput\n1\nExpected\n2");
    here.write("testcases.txt", "input:\n[[1]]\noutput:\n\ninput:\n[[1],[1]]\noutput:\n2\n");
    for input in ["page", "testcases.txt"] {
        check(&here, &format!("a.py --input {input} --time-limit 60")).ends(1, &["expected  2"]);
        check(&here, &format!("a.py --input {input} --against a.py"))
            .ends(2, &["a.py contradicts"]);
        check(&here, &format!("r.py --input {input} --against r.py")).ends(0, &[]);
    }
    here.write("p.txt", format!("Input: grid = [[1],[1]]\nOutput: 2\nConstraints:\n{DIGITS}"));
    here.write("other", "[[1]]");
    check(&here, "a.py --time-limit 60").ends(1, &["expected  2"]);
    for flags in ["--input other", "--input other --against r.py"] {
        check(&here, &format!("a.py {flags}")).ends(1, &["from      the example at line 1"]);
    }

    let here = with_a_test(&[("a.py", &COUNT.replace("'#')", "'#') / 1")), ("r.py", COUNT)]);
    check(&here, "a.py --input one.in").ends(1, &["actual    2.0"]);
    check(&here, "r.py --input one.in --against a.py").ends(2, &["a.py contradicts"]);
}

#[test]
fn a_checker_that_has_no_right_answer_to_go_by_is_inconclusive() {
    if has(&["python3"]) {
        let checker = "def is_correct(grid, expected, actual): return actual == expected";
        let here = folder(DIGITS, &[("a.py", SUM), ("c.py", checker)]);
        check(&here, "a.py --checker c.py").ends_inconclusive(&["`is_correct` could not judge"]);
    }
}

#[test]
fn a_doubted_failure_is_shown_whole_and_not_saved() {
    if has(&["python3"]) {
        let rules = format!("Return them in any order.\nConstraints:\n{DIGITS}");
        let files = [("a.py", "def f(g): return g[0][::-1]"), ("r.py", "def f(g): return g[0]")];
        let here = folder(&rules, &files);
        check(&here, "a.py --against r.py --corpus c").ends_inconclusive(&[
            "expected  [0,1]",
            "actual    [1,0]",
            "\"Return them in any order\"",
            "add the rule `answer in any order`",
        ]);
        assert!(!here.path("c").exists());
    }
}

#[test]
fn an_input_that_the_search_found_slow_is_held_to_the_time_limit() {
    if has(&["python3"]) {
        let slow = "import time\ndef total(grid):\n end = time.process_time() + 1.5 * (grid == [[1, 2]])\n \
                    while time.process_time() < end: pass\n return grid[0][0]";
        // The sweep is of full size, so only the search makes so small a grid.
        let here = folder("1 <= m, n <= 3\n1 <= grid[i][j] <= 2", &[("a.py", slow)]);
        check(&here, "a.py --time-limit 1").ends(1, &["timeout", "an input of the search"]);
    }
}

#[test]
fn a_function_that_goes_by_the_order_of_hashes_does_not_pass() {
    if has(&["python3"]) {
        // Each of the dozen processes has a chance of a half to get away with it.
        let by_hash = "def total(grid): return sum(map(sum, grid)) + hash('#') % 2";
        let here =
            folder("1 <= m, n <= 9\n0 <= grid[i][j] <= 9", &[("a.py", by_hash), ("r.py", SUM)]);
        check(&here, "a.py --against r.py").ends(1, &["wrong-answer"]);
    }
}

#[test]
fn a_program_has_its_modules_a_private_folder_and_no_excuse_for_a_thread() {
    if !has(&["python3"]) {
        return;
    }
    let private = "import os, walls\nassert os.stat(os.path.dirname(__file__)).st_mode & 0o77 == 0";
    let thread = format!("import threading\n{COUNT}\nthreading.Thread(target=[].pop).start()");
    let here = with_a_test(&[("a.py", private), ("library/walls.py", COUNT), ("b.py", &thread)]);
    let mut command = here.command(&["check", "a.py", "--problem", "p.txt", "--input", "one.in"]);
    finish(command.env("PYTHONPATH", "library"), b"").ends(0, &["1 known answer matched"]);
    check(&here, "b.py --input one.in").ends(1, &["crash", "IndexError"]);
}

#[test]
fn output_that_node_has_not_written_at_its_exit_is_not_lost() {
    if has(&["node"]) {
        let echo = "process.stdout.write(require('fs').readFileSync(0)); process.exit(0);";
        let text = format!("400 400\n{}", format!("{}\n", ".#".repeat(200)).repeat(400));
        let here = folder(WALLS, &[("a.js", echo), ("big.in", &text), ("big.out", &text)]);
        check(&here, "a.js --input big.in").ends(0, &["1 known answer matched"]);
    }
}

#[test]
#[ignore = "slow"]
fn compiled_programs_have_what_judges_give_them() {
    let gnu = "#include <cstdio>\n#include <numeric>\n#include <atcoder/all>\nint main() { int m, n; \
               scanf(\"%d %d\", &m, &n); int none[m - 1]; printf(\"%d\", int(std::gcd((__int128) n, ZERO))); }";
    let java = "class Main { public static void main(String[] a) throws Exception { System.in.read(); \
                System.out.print(new int[120_000_000].length / 60_000_000); } }";
    let csharp = "Console.WriteLine(Console.In.ReadToEnd().Count(cell => cell == '#'));";
    for (tool, name, text) in
        [("g++", "a.cpp", gnu), ("javac", "A.java", java), ("dotnet", "a.cs", csharp)]
    {
        if has(&[tool]) {
            let here = with_a_test(&[(name, text), ("atcoder/all", "const __int128 ZERO = 0;")]);
            check(&here, &format!("{name} --input one.in")).ends(0, &["1 known answer matched"]);
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_header_on_the_compilers_path_is_found_as_soon_as_it_is_there() {
    if has(&["gcc"]) {
        let program = "#include <stdio.h>\n#include \"walls.h\"\n#ifndef WALLS\n#define WALLS 0\n#endif\n\
                       int main(void) { getchar(); printf(\"%d\", WALLS); }";
        let here = with_a_test(&[("a.c", program)]);
        let run = || {
            let mut command =
                here.command(&["check", "a.c", "--problem", "p.txt", "--input", "one.in"]);
            finish(command.env("CPATH", "first:library"), b"")
        };
        run().ends(1, &["actual    0"]);
        let asking = "#if __has_include(<more.h>)\n#include <more.h>\n#endif";
        here.write("library/walls.h", format!("#define WALLS 1\n{asking}"));
        run().ends(1, &["actual    1"]);
        here.write("library/more.h", "#undef WALLS\n#define WALLS 3");
        run().ends(1, &["actual    3"]);
        here.write("first/more.h", "#undef WALLS\n#define WALLS 2");
        run().ends(0, &[]);
    }
}

#[test]
fn two_descriptions_of_one_name_keep_to_their_own_cases_even_after_a_move() {
    if !has(&["python3"]) {
        return;
    }
    let [sum, row] = ["sum", "row"].map(|it| format!("# The {it}.\nname: b\n{DIGITS}"));
    let here =
        folder("", &[("x/b.txt", &sum), ("y/b.txt", &row), ("a.py", FIRST_ROW), ("r.py", SUM)]);
    let run = |more: &str| here.run(&format!("check a.py --corpus c --problem {more}"));
    run("x/b.txt --against r.py").ends(1, &["c/b/"]);
    run("y/b.txt").ends(0, &[]);
    run("y/b.txt --against a.py").ends(0, &[]);
    run("x/b.txt").ends(1, &["c/b/"]);
    std::fs::rename(here.path("x"), here.path("z")).unwrap();
    run("z/b.txt").ends(1, &["c/b/"]);
    run("y/b.txt").ends(0, &[]);
    run("y/b.txt --against a.py").ends(0, &[]);
}

#[test]
fn a_size_limit_stops_the_reading() {
    let here = folder(DIGITS, &[("a.py", SUM)]);
    here.run("list /dev/zero").ends(2, &["over 4 MiB"]);
    check(&here, "a.py --input /dev/zero").ends(2, &["over 256 MiB"]);
}

#[test]
fn a_pasted_answer_counts_or_is_refused() {
    if !has(&["python3"]) {
        return;
    }
    let here = folder(DIGITS, &[("a.py", SUM)]);
    for (page, status, said) in [
        ("Examples\nInput\n[[1]]\nOutput\n1\nInput\n[[2]]\nOutput\n7", 1, "expected  7"),
        ("Input: [[2]]\nOutput: 2, Expected: 7", 1, "expected  7"),
        ("Input\n[[2]]\nOutput\n2\nExpected\n2\nStdout\nexpected 7", 0, "1 known answer"),
        ("grid =\n[[2]]\nOutput\n2\nExpected\n7", 2, "line 3 has no input"),
        ("grid = [[2]]\nexpected = 7", 2, "`expected` is no argument"),
    ] {
        here.write("page", page);
        check(&here, "a.py --input page").ends(status, &[said]);
    }
}
