//! The files in `5e6cb39/`, which that release wrote: format 3, and empty grids in format 2.

use std::fs;
use std::path::Path;
use std::time::Duration;

use gridfuzz::{Comparison, Failure};

const EMPTY_RULES: &str = "name: empty\n0 <= m, n <= 3\n0 <= grid[i][j] <= 9";

fn released(file: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/5e6cb39");
    fs::read_to_string(folder.join(file)).unwrap()
}

/// What a comparison makes of a corpus with this one case. It must leave the file as it is.
fn replayed<Arguments: 'static>(
    comparison: Comparison<Arguments, usize>,
    text: &str,
) -> Option<Failure> {
    let corpus = tempfile::tempdir().unwrap();
    let file = corpus.path().join("empty/old.txt");
    fs::create_dir(corpus.path().join("empty")).unwrap();
    fs::write(&file, text).unwrap();
    let report = comparison.corpus(corpus.path()).time(Duration::from_secs(3600)).run().unwrap();
    assert_eq!(fs::read_to_string(file).unwrap(), text);
    report.failure
}

/// With another answer in the file, the report shows the grid and the answer that were read.
fn assert_is_read<Arguments: 'static>(
    count_rows: Comparison<Arguments, usize>,
    file: &str,
    shape: (usize, usize),
) {
    let text = released(file).replace(&format!("answer: {}", shape.0), "answer: 77");
    let failure = replayed(count_rows, &text).unwrap();
    let report = failure.to_string();
    assert_eq!(failure.shape(), shape);
    assert!(report.contains("old.txt gives a wrong answer") && report.contains("77"), "{report}");
}

#[test]
fn an_empty_grid_is_read_with_its_rows_and_its_answer() {
    let rows = |grid: &[Vec<u8>]| grid.len();
    for (file, shape) in
        [("empty/failure-55574801.txt", (0, 0)), ("empty/failure-eba3bda1.txt", (3, 0))]
    {
        assert_is_read(Comparison::new(EMPTY_RULES, rows, rows), file, shape);
    }
}

#[cfg(feature = "ndarray")]
#[test]
fn an_empty_grid_is_read_with_its_columns() {
    let rows = |grid: &ndarray::Array2<u8>| grid.nrows();
    assert_is_read(Comparison::new(EMPTY_RULES, rows, rows), "empty/failure-745d0584.txt", (0, 1));
}

#[cfg(all(feature = "cli", unix))]
#[test]
fn format_3_is_read_with_all_its_tests_and_its_answer() {
    use crate::common::{Folder, finish};

    const RULES: &str =
        "tests: 1 <= t <= 3\n1 <= m, n <= 2\n0 <= grid[i][j] <= 9\nstdin: m n; grid";
    const SUM_OF_EACH_GRID: &str = "read t; for test in $(seq $t); do read m n; sum=0
        for row in $(seq $m); do read cells; for cell in $cells; do sum=$((sum + cell)); done; done
        echo $sum; done";

    for (file, stdin, answer) in [
        ("tests/added.txt", "2\n2 2\n1 2\n3 4\n1 2\n5 6\n", "10\n11\n"),
        ("tests/failure-0268ad7a.txt", "2\n1 1\n1\n1 1\n0\n", "1\n0\n"),
    ] {
        let here = Folder::new();
        here.write("tests.txt", RULES);
        here.write("sum.sh", SUM_OF_EACH_GRID);
        let corpus = |action: &[&str]| {
            let mut command = here.command(&["corpus"]);
            command.args(action).args(["tests.txt", "--corpus", "c", "--against-cmd", "sh sum.sh"]);
            finish(&mut command, b"")
        };

        let text = released(file);
        here.write("c/tests/old.txt", &text);
        corpus(&["export", "--format", "oj", "out"]).ends(0, &[]);
        assert_eq!(here.read("out/tests/old.in"), stdin);
        assert_eq!(here.read("out/tests/old.out"), answer);
        assert_eq!(here.read("c/tests/old.txt"), text);

        here.write("c/tests/old.txt", text.replace("answer: \"1", "answer: \"7"));
        corpus(&["replay"]).ends(1, &["old.txt"]);
    }
}
