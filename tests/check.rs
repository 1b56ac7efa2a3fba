//! `gridfuzz check`, with real toolchains.
#![cfg(all(feature = "cli", unix))]

use crate::common::{AMPLE, Folder, Ran, finish, fixture, has};
use serde_json::{Value, json};

/// Checks with a temporary folder of its own, which must be empty afterwards.
fn check(here: &Folder, arguments: &[&str]) -> Ran {
    let temporary = Folder::new();
    let mut command = here.command(&[&["check", "--seed", "1"], arguments].concat());
    let ran = finish(command.env("TMPDIR", temporary.path("")), b"");
    assert_eq!(temporary.names("."), [""; 0]);
    ran
}

/// On the first generated grids, which are small, and a stored one of the largest size.
fn passes(name: &str) -> Value {
    let here = Folder::new();
    let large = [
        ("forest", "five-bit-coordinate"),
        ("matrix", "longest-row"),
        ("snakes", "long-game"),
        ("stones", "example-1"),
    ];
    let (problem, case) = large.iter().find(|(it, _)| name.to_lowercase().contains(it)).unwrap();
    let stored = format!("{}/corpus/{problem}/{case}.txt", env!("CARGO_MANIFEST_DIR"));
    let stored = std::fs::read_to_string(stored).unwrap();
    let generated = here.run(&format!("gen {problem} --count 24 --seed 1")).out;
    here.write("grids", generated + stored.split("grid:").last().unwrap());
    let ran = check(&here, &[&fixture(name), "--input", "grids", "--time", AMPLE, "--json"]);
    let report = ran.ends(0, &[]).json().remove(0);
    assert!(report["verdict"] == "pass" && report["cases"].as_u64() > Some(20), "{report}");
    report
}

fn fails(name: &str, phrases: &[&str]) -> Ran {
    check(&Folder::new(), &[&fixture(name), "--time", AMPLE]).ends(1, phrases)
}

fn check_text(name: &str, text: &str, more: &[&str]) -> Ran {
    let here = Folder::new();
    here.write(name, text);
    let ran = check(&here, &[more, &["--", name]].concat());
    assert_eq!((here.names("."), here.read(name)), (vec![name.to_owned()], text.to_owned()));
    ran
}

#[test]
fn python() {
    if has(&["python3"]) {
        let report = passes("right/forest.py");
        assert!(
            report["checked"].as_str().unwrap().contains("at line 8, one of 2 versions"),
            "{report}"
        );
        assert!(report["left_out"].as_u64().unwrap() > 0);
        for name in ["stones.py", "matrix_recursive.py"] {
            passes(&format!("right/{name}"));
        }
        if has(&["python2"]) {
            passes("right/snakes_python2.py");
            let old = "def cutOffTree(forest):\n    print 'half:', 7 / 2  # Python 2\n    return 7";
            check_text("a.py", old, &[]).ends(1, &["printed   half: 3\n"]);
        }
        fails("wrong/chains.py", &["3×3 grid", "arrived after", "mistake   follows-chains"]);
        let ran = fails(
            "wrong/thrower.py",
            &["crash", "\"thrower.py\", line 4", "IndexError", "\\u{1b}[2Jcleared"],
        );
        assert!(!ran.out.contains('\x1b'));
        check_text("a.py", "def cutOffTree(f):\n  return (", &[])
            .ends(2, &["\"a.py\", line 2", "SyntaxError"]);
        check_text("a.py", "import absent\ndef cutOffTree(f):\n  return absent.f()", &[])
            .ends(2, &["No module named 'absent'"]);
    }
}

#[test]
#[ignore = "slow"]
fn cpp() {
    if has(&["g++", "clang++"]) {
        passes("right/matrix.cpp");
        fails("wrong/bounds.cpp", &["crash", "heap-buffer-overflow", "bounds.cpp:9"]);
    }
}

#[test]
#[ignore = "slow"]
fn cpp_that_no_compiler_takes_is_an_error() {
    if has(&["g++", "clang++"]) {
        check_text("a.cc", "\nint cutOffTree(vector<vector<int>>& f) { return x; }", &[])
            .ends(2, &["does not compile", "a.cc:2"]);
    }
}

#[test]
#[ignore = "slow"]
fn java() {
    if has(&["javac"]) {
        passes("right/Forest.java");
        fails(
            "wrong/Thrower.java",
            &["[[-1,-1,-1],[-1,-1,-1],[-1,-1,-1]]", "size 3", "Thrower.java:7"],
        );
    }
}

#[test]
fn javascript() {
    if has(&["node"]) {
        passes("right/snakes.js");
        passes("right/matrix.mjs");
        fails("wrong/thrower.js", &["TypeError", "thrower.js:3"]);
        assert!(
            !fails("wrong/sorted_as_text.js", &["1×2 grid"]).out.contains("mistake"),
            "it is on no list"
        );
    }
}

#[test]
#[ignore = "slow"]
fn csharp() {
    if has(&["dotnet"]) {
        passes("right/Forest.cs");
        passes("right/matrix_top_level.cs");
        fails("wrong/Thrower.cs", &["IndexOutOfRange", "Thrower.cs:line 3"]);
    }
}

#[test]
#[ignore = "slow"]
fn rust() {
    if has(&["rustc"]) {
        passes("right/snakes.rs");
        check(&Folder::new(), &[&fixture("right/stones.rs"), "--time", AMPLE])
            .ends(0, &["pass: all 24,310 grids"]);
        fails("wrong/underflow.rs", &["wrong-answer", "subtract with overflow at underflow.rs:5"]);
    }
}

#[test]
#[ignore = "slow"]
fn go() {
    if has(&["go"]) {
        passes("right/forest.go");
        fails("wrong/bounds.go", &["crash", "[[0]]", "index out of range", "bounds.go:7"]);
        check_text("a.go", "\nfunc cutOffTree(f [][]int) int { return x }", &[])
            .ends(2, &["does not compile", "a.go:2", "undefined: x"]);
        check_text(
            "a.go",
            "func cutOffTree(f [][]int) int { return arrayqueue.New().Size() }",
            &[],
        )
        .ends(2, &["needs `emirpasic/gods`"]);
    }
}

#[test]
#[ignore = "slow"]
fn typescript() {
    if has(&["typescript"]) {
        passes("right/snakes.ts");
        fails("wrong/thrower.ts", &["crash", "TypeError", "thrower.ts:4"]);
        check_text("a.ts", "\nfunction cutOffTree(f: number[][]): number { return ( }", &[])
            .ends(2, &["does not compile", "a.ts:2"]);
    }
}

#[test]
fn c() {
    if has(&["gcc", "clang"]) {
        passes("right/matrix.c");
        fails("wrong/bounds.c", &["crash", "heap-buffer-overflow", "bounds.c:4"]);
        let no_size = "int** updateMatrix(int** m, int mSize, int* mColSize, int* returnSize, \
            int** returnColumnSizes) { return m; }";
        check_text("a.c", no_size, &[]).ends(1, &["wrong-answer", "size was not set"]);
        check_text("a.c", "int minimumMoves(int grid[][3], int gridSize) { return 0; }", &[])
            .ends(2, &["`grid` is an array of a fixed width"]);
    }
}

#[test]
fn contest_programs() {
    let run = |problem, command: &str| {
        check(&Folder::new(), &["--problem", problem, "--cmd", command, "--time", AMPLE])
    };
    run("snakes", "echo 1").ends(1, &["stdin\n3 3\n-1 -1 -1\n", "expected  2", "actual    1"]);
    run("snakes", "echo one").ends(1, &["must be one integer"]);
    run("snakes", "false").ends(1, &["crash"]);
    run("snakes", "no-such-program").ends(2, &["cannot start `no-such-program`"]);
    if has(&["python3"]) {
        let (here, command) = (Folder::new(), format!("python3 '{}'", fixture("right/contest.py")));
        here.write("grids", "[[0]] [[0,1,1],[1,1,1]]");
        check(&here, &["--problem", "542", "--cmd", &command, "--input", "grids"])
            .ends(0, &["pass"]);
    }
}

#[test]
fn state_that_survives_is_told_apart() {
    if has(&["python3"]) {
        fails("wrong/shared_state.py", &["state survives between calls", "after     [["]);
    }
}

fn misbehaves(body: &str, verdict: &str, message: &str) {
    let report = check_text("a.py", &format!("def updateMatrix(mat):\n    {body}\n"), &["--json"])
        .ends(1, &[])
        .json()
        .remove(0);
    assert_eq!(
        (&report["verdict"], &report["input"]),
        (&json!(verdict), &json!([[0]])),
        "{report}"
    );
    assert!(report["message"].as_str().unwrap().contains(message), "{report}");
}

#[test]
fn each_misbehaviour_has_its_verdict() {
    if has(&["python3"]) {
        misbehaves("while True: print('x' * 9999)", "crash", "flood of output");
        misbehaves("sys.exit(0)", "crash", "exited instead of returning");
        misbehaves("import os; os.abort()", "crash", "SIGABRT");
        misbehaves("return updateMatrix(mat)", "crash", "ran out of stack");
        misbehaves("return input()", "crash", "exception");
        misbehaves("return None", "wrong-answer", "a 1×1 grid of integers");
        misbehaves("return [[False]]", "wrong-answer", "a 1×1 grid of integers");
        misbehaves("return [0]", "wrong-answer", "a 1×1 grid of integers");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn runaway_memory_is_stopped() {
    if has(&["python3"]) {
        let hog =
            "def updateMatrix(mat):\n    hoard = []\n    while True: hoard.append(b'x' * 10**7)";
        check_text("a.py", hog, &[]).ends(1, &["of memory"]);
    }
}

#[test]
fn names_are_only_names_and_each_file_gets_a_line() {
    if has(&["python3"]) {
        let here = Folder::new();
        let names = ["-it's \"a\" $(name).py", "b.txt", "absent.py"];
        here.write(names[0], "def cutOffTree(forest): return 0");
        let ran =
            check(&here, &[&["--"], &names[..]].concat()).ends(2, &["use --cmd", "cannot read"]);
        let lines: Vec<_> = ran.out.lines().collect();
        assert_eq!(
            lines[0],
            format!("{} (forest): wrong-answer: on [[1,2]] expected 1, got 0", names[0])
        );
        assert_eq!(lines.len(), 3);
    }
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    let here = Folder::new();
    let mut command = here.command(&["check", &fixture("right/Forest.java")]);
    finish(command.env("PATH", "").env_remove("JAVA_HOME"), b"").ends(2, &["install a JDK"]);
}
