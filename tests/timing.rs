//! `--time-limit`, on real processes.

#![cfg(all(feature = "cli", target_os = "linux"))]

use crate::common::{Folder, has};
use serde_json::{Value, json};

const RULES: &str = "1 <= m, n <= 150\n0 <= grid[i][j] <= 9";
const SUM: &str = "def total(grid):\n    return sum(map(sum, grid))\n";

/// A folder with a right solution of a sum that first does something else.
fn folder(first: &str) -> Folder {
    let here = Folder::new();
    here.write("sum.txt", RULES);
    let burn = "def burn(seconds):\n    import time\n    until = time.process_time() + seconds\n    \
                while time.process_time() < until: pass\n";
    let solution = SUM.replace(
        "    return",
        &format!("    cells = len(grid) * len(grid[0])\n    {first}\n    return"),
    );
    here.write("a.py", format!("{burn}{solution}"));
    here
}

fn report(here: &Folder, flags: &str, status: i32) -> Value {
    let line = format!("check a.py --function total --problem sum.txt --seed 1 --json {flags}");
    here.run(&line).ends(status, &[]).json().remove(0)
}

fn cells(grid: &Value) -> usize {
    grid.as_array().unwrap().len() * grid[0].as_array().unwrap().len()
}

#[test]
#[ignore = "slow"]
fn a_time_limit_needs_no_reference_and_its_inputs_can_be_made_again() {
    if has(&["python3"]) {
        let here = folder("burn(cells / 30000)");
        let report = report(&here, "--time-limit 0.25", 1);
        let worst = &report["worst"];
        assert_eq!(
            (&report["verdict"], &worst["shape"]),
            (&json!("timeout"), &json!("0 throughout"))
        );
        assert!(worst["seconds"].as_f64() > Some(0.5) && cells(&worst["input"]) == 22_500);
        assert!(cells(&report["input"]) < 10_000);
        let again = worst["command"].as_str().unwrap().strip_prefix("gridfuzz ").unwrap();
        assert!(here.run(again).ends(0, &[]).json()[0] == worst["input"]);

        // This is within the limit on the smaller input, and not on the worst.
        let better = folder("burn(cells / 50000)");
        better.write("report", report.to_string());
        let rerun = self::report(&better, "--time-limit 0.25 --input report", 1);
        assert!(rerun["input"] == worst["input"]);
    }
}

#[test]
fn time_off_the_cpu_does_not_count_against_a_limit() {
    if has(&["python3"]) {
        let here = folder("__import__('time').sleep(0.8)");
        here.write("inputs", "[[1]]");
        let timing = &report(&here, "--time-limit 0.5 --input inputs", 0)["time_limit"];
        assert!(timing["answers_checked"] == false && timing["timed"] == 1, "{timing}");
    }
}

#[test]
#[ignore = "slow"]
fn timing_is_done_on_an_optimised_build_without_sanitizers() {
    if has(&["g++"]) {
        let here = folder("pass");
        here.write(
            "a.cpp",
            "int total(vector<vector<int>>& grid) {\n#if defined(__SANITIZE_ADDRESS__) || \
             defined(_GLIBCXX_ASSERTIONS) || !defined(__OPTIMIZE__)\nfor (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC;) {}\n#endif\nreturn 0; }",
        );
        here.write("sum.txt", RULES.replace("150", "5"));
        here.pipe("[[1]]", "check a.cpp --problem sum.txt --time-limit 0.9 --input -")
            .ends(0, &["1 input within 0.9 s", "tested only for crashes"]);
    }
}
