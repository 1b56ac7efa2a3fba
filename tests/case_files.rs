//! The text of a corpus file.

use gridfuzz::Matrix;
use gridfuzz_core::corpus::Stored;
use gridfuzz_core::typed::adapter::spec_of;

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
    let case = Stored::parse(&spec_of::<Matrix>(), "a.txt".as_ref(), text.as_bytes())
        .map_err(|why| why.to_string())?;
    let edges = vec!["nearest-zero-off-axes"];
    let mistakes = vec!["longer-side-as-infinity", "straight-lines-only", "diagonal-neighbours"];
    Ok(Stored { edges, mistakes, ..case }.to_string())
}

#[test]
fn format_1_is_read_and_written_back_whole() {
    assert_eq!(parse(FORMAT_1).unwrap(), FORMAT_1);
    assert_eq!(parse(&format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"))).unwrap(), FORMAT_1);
}

#[test]
fn a_malformed_file_is_refused_with_the_cause() {
    for (from, to, cause) in [
        ("format: 1", "format: 4", "has format 4"),
        ("format: 1", "format: 2", "gives `grid`, where this format has `args`"),
        ("why:", "wy:", "line 3, `wy: Two lines`, does not start with a key"),
        ("edges:", "why:", "line 6 gives `why` a second time"),
        ("answer:", "#", "`answer:` is missing"),
        ("[1,1,1]", "[1,1]", "row 1 of `grid` has 2 cells"),
        ("[1,1,1]", "[1,1,7]", "the value at (1,2) is above 1"),
        ("[1,2,3]]", "[1,2,3]] 4", "the answer from line 8 on: trailing characters"),
    ] {
        let error = parse(&FORMAT_1.replace(from, to)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
