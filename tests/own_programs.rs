//! The user's own generator, checker and validator.
#![cfg(all(feature = "cli", target_os = "linux"))]

use crate::common::{AMPLE, Folder, Ran, has};

/// The task is to halve a number. Only even ones are valid, which no rule here says.
const RULES: &str = "2 <= n <= 24\nstdin: n";
const GENERATOR: &str = "import sys\nprint(2 + int(sys.argv[1]) % 12 * 2)";
const VALIDATOR: &str = "import sys\nassert int(input()) % 2 == 0\nsys.exit(42)";
const HALF: &str = "n = int(input())\nassert n % 2 == 0\nprint(n // 2)";
const WRONG_FROM_TEN: &str = "n = int(input())\nprint(n // 2 + (n >= 10))";
/// It needs no right answer.
const CHECKER: &str = "import sys
n, half = (open(it).read().strip() for it in sys.argv[1:3])
if half != str(int(n) // 2):
    sys.exit(f'twice {half} is not {n}')";

fn folder(more: &[(&str, &str)]) -> Folder {
    let here = Folder::new();
    let usual = [
        ("p.txt", RULES),
        ("gen.py", GENERATOR),
        ("valid.py", VALIDATOR),
        ("half.py", HALF),
        ("wrong.py", WRONG_FROM_TEN),
        ("c.py", CHECKER),
    ];
    usual.iter().chain(more).for_each(|(name, text)| here.write(name, text));
    here
}

fn check(here: &Folder, line: &str) -> Ran {
    here.run(&format!("check {line} --seed 1 --time {AMPLE}"))
}

#[test]
fn a_generators_smallest_failure_is_stored_replayed_and_exported() {
    if !has(&["python3"]) {
        return;
    }
    let here = folder(&[]);
    // The reference would throw on any input that the generator does not print.
    let ran = check(&here, "wrong.py --against half.py --gen gen.py --corpus c --json");
    assert_eq!((ran.status, &ran.json()[0]["stdin"]), (1, &"10\n".into()));
    here.write("report", ran.out);
    check(&here, "half.py --gen gen.py --input report").ends(0, &["only the 1 pasted input"]);
    here.write("page", "Input\n12\nOutput\n7\nAnswer\n6\n");
    check(&here, "wrong.py --gen gen.py --input page").ends(1, &["stdin\n12\n  expected  6"]);

    here.run("corpus replay --gen gen.py --against half.py --corpus c")
        .ends(0, &["1 case replayed"]);
    here.run("corpus export out --gen gen.py --corpus c --format kattis").ends(0, &["1 case"]);
    let files = here.names("out/gen").into_iter().map(|it| here.read(&format!("out/gen/{it}")));
    assert_eq!(Vec::from_iter(files), ["5\n", "10\n"]);
}

#[test]
fn a_description_adds_inputs_to_a_generators_only_with_a_validator() {
    if has(&["python3"]) {
        let here =
            folder(&[("gen.py", &GENERATOR.replace("2 + ", "20 + ").replace("% 12", "% 3"))]);
        let line = "wrong.py --against half.py --gen gen.py --problem p.txt";
        check(&here, line).ends(1, &["stdin\n20\n", "a --validator"]);
        check(&here, &format!("{line} --validator valid.py")).ends(1, &["stdin\n10\n"]);
    }
}

#[test]
fn a_generator_that_is_of_no_use_is_named() {
    if !has(&["python3"]) {
        return;
    }
    for (generator, why) in [
        ("print(4)", "gen.py prints the same input for 25 seeds"),
        ("print(1 // 0)", "ZeroDivisionError"),
        ("pass", "prints nothing"),
        ("print(99)", "prints what the description does not allow"),
    ] {
        let here = folder(&[("gen.py", generator)]);
        check(&here, "half.py --against half.py --gen gen.py --problem p.txt")
            .ends(2, &["the generator gen.py", why]);
    }
}

#[test]
fn a_checker_judges_with_no_reference_and_gives_its_reason() {
    if !has(&["python3"]) {
        return;
    }
    let function =
        "def is_correct(n, expected, actual):\n    return int(actual) == n // 2 or 'no half'";
    let here = folder(&[("f.py", function)]);
    for (checker, reason) in [("c.py", "twice 6 is not 10"), ("f.py", "no half")] {
        let flags = format!("--problem p.txt --validator valid.py --checker {checker}");
        check(&here, &format!("wrong.py {flags}")).ends(1, &["stdin\n10\n", reason]);
        check(&here, &format!("half.py {flags}")).ends(0, &["12 inputs run", "judged by"]);
    }
}

#[test]
fn a_checker_or_validator_that_is_at_fault_blames_nobody() {
    if !has(&["python3"]) {
        return;
    }
    let comparing = "import sys\nsys.exit(open(sys.argv[2]).read() < open(sys.argv[3]).read())";
    let in_a_string = "def is_correct(n, expected, actual):\n    return f'{expected}' == actual";
    for (checker, why) in [
        ("import sys\nsys.argv[9]", "IndexError"),
        ("import sys\nsys.argv\nsys.exit(3)", "exit status: 3"),
        ("import sys\nsys.argv\nsys.exit(1)", "rejects the reference's own answer"),
        ("import sys\nsys.argv", "accepts even nonsense"),
    ] {
        let here = folder(&[("c.py", checker), ("in", "10\n")]);
        check(&here, "wrong.py --against half.py --gen gen.py --checker c.py --input in")
            .ends(2, &[why]);
    }
    for needs_the_answer in [comparing, in_a_string] {
        let here = folder(&[("c.py", needs_the_answer), ("in", "10\n")]);
        check(&here, "wrong.py --problem p.txt --checker c.py --input in")
            .ends_inconclusive(&["could not judge"]);
    }
    let here = folder(&[("valid.py", "assert int(input()) < limit")]);
    check(&here, "half.py --gen gen.py --validator valid.py")
        .ends(2, &["the validator valid.py fails", "NameError"]);
}

#[test]
#[ignore = "slow"]
fn compiled_generators_get_each_seed_in_a_warm_run() {
    let c = "#include <stdio.h>\n#include <stdlib.h>\n\
        int main(int count, char** words) { printf(\"%d\\n\", 2 + atoi(words[1]) % 12 * 2); }";
    let java = "class Gen { public static void main(String[] words) {\n\
        System.out.println(2 + Integer.parseInt(words[0]) % 12 * 2); } }";
    for (tool, file, text) in [("gcc", "gen.c", c), ("javac", "Gen.java", java)] {
        if has(&[tool]) && has(&["python3"]) {
            let ran = check(
                &folder(&[(file, text)]),
                &format!("wrong.py --against half.py --gen {file}"),
            );
            assert!(!ran.ends(1, &["stdin\n10\n"]).out.contains("warm"));
        }
    }
}
