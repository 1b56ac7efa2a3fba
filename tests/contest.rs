//! Whole programs: warm runs, and the habits of judges.
#![cfg(all(feature = "cli", target_os = "linux"))]

use serde_json::{Value, json};

use crate::common::{Folder, has};
use crate::described::{COUNT_WALLS, COUNTER, check, folder, passes_on};

/// It has 26 inputs, so a search ends by itself.
const WALLS: &str = "1 <= m, n <= 2\ngrid[i][j] is '.' or '#'\nstdin: m n; grid";
const COUNT: &str = "print(open(0).read().count('#'))";

fn report(here: &Folder, more: &str, status: i32) -> Value {
    check(here, &format!("{more} --against r.py --json")).ends(status, &[]).json().remove(0)
}

#[test]
#[ignore = "slow"]
fn contest_programs_in_every_language() {
    if !has(&["python3"]) {
        return;
    }
    for (tool, name, text) in [
        (
            "node",
            "a.js",
            "const [k, ...rest] = require('fs').readFileSync(0, 'utf8').split(/\\s+/);\nconsole.log(k * (rest.join('').split('#').length - 1));",
        ),
        (
            "typescript",
            "a.ts",
            "import { PathLike } from 'fs';\nexport {};\nconst text: string = require('fs').readFileSync(0, 'utf8');\nconsole.log(parseInt(text) * (text.split('#').length - 1));",
        ),
        (
            "go",
            "a.go",
            "package main\nimport (\"fmt\"; \"io\"; \"os\"; \"strings\")\nfunc main() { var k int; fmt.Scan(&k); rest, _ := io.ReadAll(os.Stdin); fmt.Println(k * strings.Count(string(rest), \"#\")) }",
        ),
        (
            "gcc",
            "a.c",
            "#include <stdio.h>\nint main() { int k, walls = 0; scanf(\"%d\", &k); for (int c; (c = getchar()) > 0;) walls += c == '#'; printf(\"%d\", k * walls); }",
        ),
        ("python2", "a.py", "import sys  # ×\nprint input() * sys.stdin.read().count('#')"),
        (
            "g++",
            "a.cpp",
            "#include <cstdio>\nint main() { int k, walls = 0; scanf(\"%d\", &k); new int; for (int c; (c = getchar()) > 0;) walls += c == '#'; printf(\"%d\", k * walls); }",
        ),
        (
            "javac",
            "Main.java",
            "import java.util.*;\npublic class Main { public static void main(String[] a) { Scanner in = new Scanner(System.in); int k = in.nextInt(); System.out.println(k * in.findAll(\"#\").count()); } }",
        ),
        (
            "dotnet",
            "a.cs",
            "using System; using System.Linq;\nint k = int.Parse(Console.ReadLine());\nConsole.WriteLine(k * Console.In.ReadToEnd().Count(c => c == '#'));",
        ),
        (
            "rustc",
            "a.rs",
            "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap(); println!(\"{}\", text[..1].parse::<usize>().unwrap() * text.matches('#').count()); }",
        ),
    ] {
        if has(&[tool]) {
            passes_on(
                "1 1 1 .\n7 2 3 #.# ..#",
                &folder(COUNT_WALLS, &[(name, text), ("r.py", COUNTER)]),
                &format!("{name} --against r.py"),
            );
        }
    }
}

/// Each program counts walls, and notes in `LOG` whether it runs warm.
fn runs_warm(tool: &str, name: &str, programs: &[&str]) {
    if !has(&[tool]) || !has(&["python3"]) {
        return;
    }
    for program in programs {
        let here = folder(WALLS, &[("r.py", COUNT)]);
        here.write(name, program.replace("LOG", here.path("log").to_str().unwrap()));
        let passed = report(&here, name, 0);
        assert_eq!((&passed["cases"], &passed["notes"]), (&json!(26), &json!([])), "{program}");
        let log = here.read("log");
        assert!(log.matches("warm").count() == 26 && log.contains("fresh"), "{log}");
    }
}

const NOTE: &str =
    "import os\nprint('warm' if 'GRIDFUZZ_IN' in os.environ else 'fresh', file=open('LOG', 'a'))\n";

#[test]
fn python_runs_warm_however_it_reads_prints_and_ends() {
    let programs = [
        "import math\nmath.walls = getattr(math, 'walls', 0) + os.read(0, os.fstat(0).st_size).count(b'#')\nexit(print(math.walls))",
        "import atexit, io, sys\nsys.stdout = io.StringIO()\natexit.register(lambda: os.write(1, sys.stdout.getvalue().encode()))\nprint(sys.stdin.read().count('#'))",
        "import threading, time\ndef main(): time.sleep(0.01); print(open(0).read().count('#'))\nif __name__ == '__main__': threading.Thread(target=main).start()",
        "import pypyjit\npypyjit.set_param('max_unroll_recursion=-1')\ndef unused(): pass\nout = open(1, 'w', closefd=False)\nout.write(str(open('/dev/stdin').read().count('#')))",
    ];
    runs_warm(
        "python3",
        "a.py",
        &programs.map(|it| NOTE.to_owned() + it).each_ref().map(String::as_str),
    );
}

#[test]
#[ignore = "slow"]
fn java_runs_warm_however_it_reads_prints_and_ends() {
    let program = |body| {
        format!(
            r#"import java.io.*; public class Walls {{ static int walls;
            static void count(InputStream in) {{ try {{ for (int c; (c = in.read()) > 0;) if (c == '#') walls++; in.close(); }} catch (IOException e) {{}} }}
            public static void main(String[] a) throws Exception {{
            try (FileWriter log = new FileWriter("LOG", true)) {{ log.write(System.getenv("GRIDFUZZ_IN") == null ? "fresh" : "warm"); }}
            if (System.getProperty("ONLINE_JUDGE") == null) return; {body} }} }}
            class Generator {{ public static void main(String[] a) {{}} }}"#
        )
    };
    let programs = [
        "count(new FileInputStream(FileDescriptor.in)); PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out)); out.print(walls); out.close();",
        "new Thread(null, () -> { count(System.in); try { System.out.println(walls); System.exit(0); } finally { System.out.println(7); } }, \"\", 1 << 26).start();",
    ];
    runs_warm("javac", "Main.java", &programs.map(program).each_ref().map(String::as_str));
}

#[test]
#[ignore = "slow"]
fn c_and_cpp_run_warm_from_before_their_own_constructors() {
    let note = r#"fputs(getenv("GRIDFUZZ_IN") ? "warm" : "fresh", fopen("LOG", "a"));"#;
    let c = format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint open; int read() {{ return getchar(); }}\n\
         int main() {{ {note} for (int c; (c = read()) > 0;) open += c == '#'; printf(\"%d\", open); exit(0); }}"
    );
    runs_warm("gcc", "a.c", &[&c]);
    let cpp = format!(
        "#include <cstdlib>\n#include <iostream>\nstruct Reading {{ int walls = 0; Reading() {{ std::ios::sync_with_stdio(false);\n\
         #ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\n\
         int m, n; std::cin >> m >> n; while (m--) {{ char row[n + 1]; std::cin >> row; for (char c : row) walls += c == '#'; }} }} }} input;\n\
         int main() {{ {note} std::cout << input.walls; }}"
    );
    runs_warm("g++", "a.cpp", &[&cpp]);
}

#[test]
fn a_warm_run_alone_neither_blames_nor_clears() {
    if !has(&["python3"]) {
        return;
    }
    let program = |walls| {
        format!(
            "import os\nwarm = 'GRIDFUZZ_IN' in os.environ\nwalls = open(0).read().count('#')\nprint({walls})"
        )
    };
    let here = folder(WALLS, &[]);
    for (solution, reference, status) in [
        ("walls + (warm and walls == 3)", "walls", 0),
        ("walls // (not warm or walls != 3)", "walls", 0),
        ("walls", "walls + (warm and walls == 3)", 0),
        ("walls + (not warm)", "walls", 1),
    ] {
        here.write("a.py", program(solution));
        here.write("r.py", program(reference));
        let notes = report(&here, "a.py", status)["notes"].to_string();
        assert!(notes.contains("a process for each input"), "{solution}: {notes}");
    }
    here.write("a.py", program("walls + warm"));
    assert_eq!(report(&here, "a.py --no-warm", 0)["notes"], json!([]));

    here.write("a.py", NOTE.replace("LOG", here.path("log").to_str().unwrap()) + COUNT);
    check(&here, "a.py --no-warm --time-limit 60").ends(0, &[]);
    assert!(here.read("log").lines().all(|line| line == "fresh"));
}

#[test]
fn named_files_take_a_rule_and_without_it_nothing_is_blamed() {
    if !has(&["python3"]) {
        return;
    }
    let program = |walls| {
        format!(
            "walls = open('sum.in').read().count('#')\nprint('debug')\nopen('sum.out', 'a').write(str({walls}))"
        )
    };
    let writer = "walls = open(0).read().count('#')\nprint(walls, file=open('sum.out', 'w'))";
    let here =
        folder(WALLS, &[("r.py", COUNT), ("a.py", &program("walls")), ("writer.py", writer)]);
    for name in ["a.py", "writer.py"] {
        check(&here, &format!("{name} --against r.py")).ends(2, &["sum.", "`files: "]);
    }
    here.write("p.txt", format!("{WALLS}\nfiles: sum.in sum.out"));
    assert_eq!(report(&here, "a.py", 0)["notes"], json!([]));
    assert_eq!(report(&here, "r.py", 1)["message"], "it writes no sum.out");
    here.write("a.py", program("min(walls, 3)"));
    assert_eq!(report(&here, "a.py", 1)["stdin"], "2 2\n##\n##\n");
    assert!(!here.path("sum.in").exists());
}

#[test]
fn silence_and_a_missing_package_are_errors_and_a_full_stack_is_a_crash() {
    if !has(&["python3"]) {
        return;
    }
    let here = folder(
        WALLS,
        &[
            ("r.py", COUNT),
            ("function.py", "def walls(grid): print(0)"),
            ("mute.py", "walls = open(0).read().count('#')"),
            (
                "thread.py",
                "import threading\nthreading.Thread(target=lambda: print(open(0).read().count('#') + None)).start()",
            ),
            ("needy.py", "import absent_package"),
            (
                "deep.py",
                "def down(depth): return depth and down(depth - 1)\nprint(down(1000 * open(0).read().count('#')))",
            ),
        ],
    );
    check(&here, "r.py --against function.py").ends(2, &["function.py reads and prints nothing"]);
    check(&here, "mute.py --against mute.py").ends_inconclusive(&["the same answer"]);
    check(&here, "needy.py --against r.py").ends(2, &["is missing", "absent_package"]);
    assert_eq!(report(&here, "thread.py", 1)["verdict"], "crash");
    let crash = report(&here, "deep.py", 1);
    assert_eq!((&crash["verdict"], &crash["stdin"]), (&json!("crash"), &json!("1 1\n#\n")));
}

#[test]
#[ignore = "slow"]
fn a_whole_program_gets_no_imports_unasked() {
    for (tool, name, text) in [
        (
            "javac",
            "a.java",
            "class Main { public static void main(String[] a) { System.out.print(new Scanner(System.in).next()); } }",
        ),
        ("go", "a.go", "package main\nfunc main() { var m int; fmt.Scan(&m); fmt.Println(m) }"),
        ("dotnet", "a.cs", "Console.WriteLine(new StringBuilder(Console.ReadLine()));"),
    ] {
        if has(&[tool]) && has(&["python3"]) {
            let here = folder(WALLS, &[("r.py", COUNT), (name, text)]);
            check(&here, &format!("{name} --against r.py")).ends(2, &["does not compile"]);
        }
    }
}

#[test]
#[ignore = "slow"]
fn cpp_has_a_judges_stack_though_its_checks_take_more() {
    if !has(&["g++"]) || !has(&["python3"]) {
        return;
    }
    // With sanitizers a call takes over 300 bytes, and without them under 100.
    let program = |calls| {
        format!(
            "#include <cstdio>\n__attribute__((noinline)) void use(volatile char* at) {{ *at = 0; }}\n\
             __attribute__((noinline)) int down(long left) {{ volatile char a, b, c, d, e, f, g, h, i, j, k, l;\n\
             use(&a); use(&b); use(&c); use(&d); use(&e); use(&f); use(&g); use(&h); use(&i); use(&j); use(&k); use(&l);\n\
             return left ? down(left - 1) + a : 0; }}\n\
             int main() {{ long m, n; scanf(\"%ld %ld\", &m, &n); printf(\"%d\", down({calls})); }}"
        )
    };
    let here =
        folder(&WALLS.replace('2', "300"), &[("r.py", COUNT), ("a.cpp", &program("m * n * 20"))]);
    passes_on(
        &format!("300 300\n{}", format!("{}\n", ".".repeat(300)).repeat(300)),
        &here,
        "a.cpp --against r.py",
    );
    here.write("a.cpp", program("m * n == 90000 ? 99999999 : 0"));
    assert_eq!(report(&here, "a.cpp --input inputs", 1)["message"], "it ran out of stack");
}

#[test]
fn an_exported_folder_has_no_spaces_at_line_ends_replaces_nothing_and_is_read_back() {
    if !has(&["python3"]) {
        return;
    }
    let here = folder(
        WALLS,
        &[
            ("r.py", "print(open(0).read().count('#'), end=' \\n')"),
            ("a.py", "input(); print(input().count('#'))"),
        ],
    );
    for (name, input) in [("flat", "1 2\n##"), ("tall", "2 1\n#\n#")] {
        here.pipe(input, &format!("corpus add p.txt --name {name} --against r.py --corpus saved"))
            .ends(0, &[]);
    }
    here.write("set/p/flat.in", "1 1\n.\n");
    for _ in 0..2 {
        here.run("corpus export set p.txt --format oj --against r.py --corpus saved").ends(0, &[]);
    }
    assert_eq!(here.names("set/p"), ["flat-2.in", "flat-2.out", "flat.in", "tall.in", "tall.out"]);
    assert_eq!([here.read("set/p/flat.in"), here.read("set/p/tall.out")], ["1 1\n.\n", "2\n"]);
    check(&here, "a.py --against r.py --input set/p")
        .ends(1, &["passes 2 of 3 inputs; fails set/p/tall.in"]);
    check(&here, "a.py --against r.py --input set").ends(2, &["no `.in` file"]);
}

#[test]
fn state_between_tests_is_caught_stored_replayed_and_exported() {
    if !has(&["python3"]) {
        return;
    }
    let program = |reset| {
        format!(
            "walls = 0\nfor _ in range(int(input())):\n    {reset}\n    for _ in range(int(input().split()[0])): walls += input().count('#')\n    print(walls)"
        )
    };
    let here = folder(
        &format!("tests: 1 <= t <= 9\n{WALLS}"),
        &[("r.py", &program("walls = 0")), ("a.py", &program("pass"))],
    );
    let failure = report(&here, "a.py --corpus saved", 1);
    let stdin = failure["stdin"].as_str().unwrap();
    assert!(
        stdin.starts_with("2\n1 1\n#\n1 1\n") && failure["tests"][0] == json!([["#"]]),
        "{failure}"
    );
    assert_eq!(report(&here, "a.py --corpus saved", 1)["replayed"][0]["verdict"], "wrong-answer");
    here.write("report", failure.to_string());
    check(&here, "a.py --against r.py --input report")
        .ends(1, &["on these 2 tests", "first at (1,0): 1 instead of 0"]);
    here.run("corpus export set p.txt --format oj --against r.py --corpus saved").ends(0, &[]);
    assert_eq!(here.read(&format!("set/p/{}", here.names("set/p")[0])), stdin);
}

#[test]
fn checkers_see_every_test() {
    if !has(&["python3"]) {
        return;
    }
    let checker = "def is_valid(grid): return grid != ['#']\ndef is_correct(grids, expected, actual): return len(grids) == 2 and grids[0] == ['..']";
    let files = [("r.py", COUNT), ("a.py", "print(open(0).read().count('.'))"), ("c.py", checker)];
    let here = folder(&format!("tests: 1 <= t <= 9\n{WALLS}"), &files);
    passes_on("2\n1 2\n..\n1 1\n.", &here, "a.py --against r.py --checker c.py");
    here.write("inputs", "2\n1 1\n#\n1 1\n.");
    check(&here, "a.py --against r.py --checker c.py --input inputs")
        .ends(2, &["`is_valid` rejects it"]);
}
