//! Replays every file in `corpus/`, so dropping in a file adds a test.

use std::collections::HashSet;

use super::*;
use crate::harness::watchdog::supervise_one;
use crate::{Forest, Matrix, Snakes, Stones};

fn committed<P: Problem>() -> Vec<Stored<P>> {
    let corpus = Corpus::at(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus"));
    corpus.load().unwrap_or_else(|error| panic!("{error}"))
}

fn replay<P: Problem>() {
    let cases = committed::<P>();
    assert!(!cases.is_empty());
    for stored in cases {
        let (case, origin) = (stored.case.clone(), stored.origin.clone());
        // Beyond this, the reference would take minutes, and the replay's certificate must do.
        if P::work(&case) < 300_000 {
            assert!(
                P::reference(&case) == stored.answer,
                "{origin}: the reference gives another answer"
            );
        }
        let fault = supervise_one(move |watch| stored.replay(&mut Subject::Own.watched(watch)));
        if let Some(fault) = fault.unwrap_or_else(|_| Some(Subject::<P>::Own.stall())) {
            panic!("{origin}\n{}", Failure::new(&case, fault));
        }
    }
}

#[test]
fn replay_stones() {
    replay::<Stones>();
}

#[test]
fn replay_forest() {
    replay::<Forest>();
}

#[test]
fn replay_matrix() {
    replay::<Matrix>();
}

#[test]
fn replay_snakes() {
    replay::<Snakes>();
}

#[test]
fn the_corpus_alone_shows_every_edge_and_exposes_every_mistake() {
    fn lacking<P: Problem>() -> Vec<&'static str> {
        let cases = committed::<P>();
        let grids: HashSet<_> = cases.iter().map(|stored| stored.case.grid()).collect();
        assert_eq!(grids.len(), cases.len(), "two files of {} hold the same grid", P::NAME);
        Goal::all().filter(|goal| !goal.covered_by(&cases)).map(Goal::name).collect()
    }
    let lacking =
        [lacking::<Stones>(), lacking::<Forest>(), lacking::<Matrix>(), lacking::<Snakes>()];
    assert_eq!(lacking.concat(), [""; 0]);
}

#[test]
fn no_file_lies_where_it_would_not_be_replayed() {
    for (folder, name, _) in BUILT_IN_FILES.iter().filter(|(_, name, _)| !name.starts_with('.')) {
        let known = [Stones::NAME, Forest::NAME, Matrix::NAME, Snakes::NAME].contains(folder);
        assert!(
            known && is_case_file(name.as_ref()),
            "corpus/{folder}/{name} is not corpus/<problem>/<name>.txt"
        );
    }
}

/// A file as format 1 was released. Every later version must open it, whole.
const FORMAT_1: &str = "\
# A comment.
format: 1
why: Two lines
  of reason.
kept-for: edge nearest-zero-off-axes
edges: nearest-zero-off-axes
mistakes: longer-side-as-infinity, straight-lines-only, diagonal-neighbours
answer:
  [[0,1,2],
   [1,2,3]]
grid:
  [[0,1,1],
   [1,1,1]]
";

fn parse(text: &str) -> Result<String, String> {
    Stored::<Matrix>::parse("a.txt".as_ref(), text.as_bytes()).map(|stored| stored.to_string())
}

#[test]
fn format_1_is_read_and_written_back_whole() {
    let written = parse(FORMAT_1).unwrap();
    assert_eq!(
        written,
        FORMAT_1.replace("longer-side-as-infinity, ", ""),
        "the lists are worked out anew"
    );
    assert_eq!(parse(&format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"))), Ok(written));
}

#[test]
fn a_malformed_file_is_refused_with_the_cause() {
    for (from, to, cause) in [
        ("format: 1", "format: 2", "has format 2"),
        ("why:", "wy:", "line 3, `wy: Two lines`, does not start with a key"),
        ("edges:", "why:", "line 6 gives `why` a second time"),
        ("answer:", "#", "`answer:` is missing"),
        ("[1,1,1]", "[1,1]", "row 1 has 2 cells"),
        ("[1,1,1]", "[1,1,7]", "the value at (1,2) is above 1"),
        ("[1,2,3]]", "[1,2,3]] 4", "the answer from line 8 on: trailing characters"),
    ] {
        let error = parse(&FORMAT_1.replace(from, to)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
