//! Corpus files as released versions stored them.

use gridfuzz::{Campaign, Forest, Matrix, Problem};

const MATRIX: &str = "\
# A comment.
format: 1
why: Two lines
  of reason.
kept-for: edge nearest-zero-off-axes
edges: nearest-zero-off-axes
mistakes: straight-lines-only, diagonal-neighbours
answer:
  [[0,1,2,3,4,5,6],
   [1,2,3,4,5,6,7]]
grid:
  [[0,1,1,1,1,1,1],
   [1,1,1,1,1,1,1]]
";

const FOREST: &str = "\
format: 1
why: When this was saved, the solver gives a wrong answer on this 1×2 grid.
kept-for: failure
edges: none
mistakes: none
answer: 1
grid: [[1,4321]]
";

/// The report of a campaign whose corpus has this one file.
fn replayed<P: Problem>(problem: P, text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(P::NAME).join("a.txt");
    std::fs::create_dir(file.parent().unwrap()).unwrap();
    std::fs::write(&file, text).unwrap();
    let report = Campaign::new(problem).cases(0).corpus(folder.path()).run().unwrap();
    assert_eq!(std::fs::read_to_string(file).unwrap(), text);
    report.to_string()
}

#[test]
fn format_1_is_read_with_its_grid_and_its_answer() {
    for text in [MATRIX.into(), format!("\u{feff}{}", MATRIX.replace('\n', "\r\n"))] {
        assert!(!replayed(Matrix, &text).contains("wrong answer"));
    }
    let report = replayed(Matrix, &MATRIX.replace("6,7]]", "6,8]]"));
    assert!(report.contains("a.txt gives a wrong answer on this 2×7 grid"), "{report}");
    assert!(report.contains("first at (1,6): 8 instead of 7"), "{report}");

    assert!(!replayed(Forest, FOREST).contains("wrong answer"));
    let report = replayed(Forest, "why: The fewest keys.\nanswer: 2\ngrid: [[1,4321]]");
    assert!(report.contains("a.txt gives a wrong answer on this 1×2 grid"), "{report}");
}

#[test]
fn a_failure_is_written_in_format_1() {
    let folder = tempfile::tempdir().unwrap();
    let _ = Campaign::new(Forest).solver(|_| 0).corpus(folder.path()).run().unwrap();
    let file = std::fs::read_dir(folder.path().join("forest")).unwrap().next().unwrap().unwrap();
    let text = std::fs::read_to_string(file.path()).unwrap();
    let keys: Vec<_> = text.lines().map(|line| line.split(": ").next().unwrap()).collect();
    assert_eq!(keys, ["format", "why", "kept-for", "edges", "mistakes", "answer", "grid"]);
    assert!(text.starts_with("format: 1\n") && text.ends_with("answer: 1\ngrid: [[1,2]]\n"));
    assert!(text.contains("\nkept-for: failure\n"), "{text}");
}
