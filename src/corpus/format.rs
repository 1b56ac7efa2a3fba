//! The text of a corpus file. docs/fuzzing.md describes the format.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use super::goal::Goal;
use crate::harness::oracle::expected;
use crate::harness::solver::{Fault, Solver, to_json};
use crate::text::{clipped, printable};
use crate::{Case, Grid, Problem};

const VERSION: &str = "1";
const KEYS: [&str; 7] = ["format", "why", "kept-for", "edges", "mistakes", "answer", "grid"];

/// The `kept-for` of a grid on which a solver failed.
pub(crate) const FAILURE: &str = "failure";

pub(crate) struct Stored<P: Problem> {
    pub case: Case<P>,
    pub answer: P::Answer,
    pub why: String,
    /// What the harness saved it for, and must keep when it shrinks it. People's files have none.
    pub kept_for: Option<String>,
    pub comments: Vec<String>,
    pub is_built_in: bool,
    pub path: PathBuf,
    /// The path as messages show it.
    pub origin: String,
}

impl<P: Problem> Stored<P> {
    pub fn new(case: Case<P>, why: String) -> Self {
        let answer = expected(&case).answer;
        Self {
            case,
            answer,
            why,
            kept_for: None,
            comments: Vec::new(),
            is_built_in: false,
            path: PathBuf::new(),
            origin: String::new(),
        }
    }

    /// The fault of a file whose answer is not the reference's.
    pub fn misstated(&self, expected: &P::Answer) -> Option<Fault> {
        Fault::unless_equal(&self.origin, &self.answer, expected)
    }

    /// What goes wrong on this case, with the stored answer or with `solver`.
    pub fn replay(&self, solver: &mut impl Solver<P>) -> Option<Fault> {
        let answer = expected(&self.case).answer;
        self.misstated(&answer).or_else(|| {
            solver.answers_for(&self.case).then(|| solver.fault(&self.case, &answer))?
        })
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, String> {
        let text = str::from_utf8(bytes).map_err(|_| "the file is not UTF-8 text")?;
        let mut fields: BTreeMap<&str, (usize, String)> = BTreeMap::new();
        let mut comments = Vec::new();
        let mut current = None;
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            if line.starts_with('#') {
                comments.push(line.to_owned());
            } else if line.is_empty() || line.starts_with([' ', '\t', '[', ']']) {
                match current.and_then(|key| fields.get_mut(key)) {
                    Some((_, value)) => *value += &format!("\n{}", line.trim()),
                    None if line.trim().is_empty() => {}
                    None => return Err(format!("line {number} comes before any `key:`")),
                }
            } else {
                let (key, value) = line.split_once(':').unwrap_or_default();
                if !KEYS.contains(&key) {
                    let (line, keys) = (clipped(line, 30), KEYS.join(", "));
                    return Err(format!(
                        "line {number}, `{line}`, does not start with a key ({keys}) and a colon"
                    ));
                }
                if fields.insert(key, (number, value.into())).is_some() {
                    return Err(format!("line {number} gives `{key}` a second time"));
                }
                if key == "format" && value.trim() != VERSION {
                    return Err(format!(
                        "the file has format{value}, and this gridfuzz reads format {VERSION}"
                    ));
                }
                current = Some(key);
            }
        }

        let field = |key: &str| {
            let field = fields.get(key).map(|(line, value)| (*line, value.trim()));
            field
                .filter(|(_, value)| !value.is_empty())
                .ok_or_else(|| format!("`{key}:` is missing or empty"))
        };
        let ((grid_line, grid), (answer_line, answer)) = (field("grid")?, field("answer")?);
        let bad_grid = |why: &dyn fmt::Display| format!("the grid from line {grid_line} on: {why}");
        let grid: Grid = serde_json::from_str(grid).map_err(|why| bad_grid(&why))?;
        Ok(Self {
            case: Case::new(grid).map_err(|why| bad_grid(&why))?,
            answer: serde_json::from_str(answer)
                .map_err(|why| format!("the answer from line {answer_line} on: {why}"))?,
            why: field("why")?.1.into(),
            kept_for: field("kept-for").ok().map(|(_, purpose)| purpose.into()),
            comments,
            is_built_in: false,
            path: path.into(),
            origin: printable(path.display()),
        })
    }
}

impl<P: Problem> fmt::Display for Stored<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.comments.iter().try_for_each(|comment| writeln!(f, "{comment}"))?;
        writeln!(f, "format: {VERSION}")?;
        writeln!(f, "why: {}", printable(&self.why).replace('\n', "\n  "))?;
        self.kept_for.iter().try_for_each(|purpose| writeln!(f, "kept-for: {purpose}"))?;
        for (key, names) in ["edges", "mistakes"].into_iter().zip(Goal::names_covered(self)) {
            writeln!(
                f,
                "{key}: {}",
                if names.is_empty() { "none".into() } else { names.join(", ") }
            )?;
        }
        writeln!(f, "answer:{}", laid_out(to_json(&self.answer)))?;
        writeln!(f, "grid:{}", laid_out(to_json(self.case.grid())))
    }
}

/// JSON, with a line for each row of a grid unless it is a strip.
fn laid_out(value: serde_json::Value) -> String {
    let is_wide = |row: &serde_json::Value| row.as_array().is_some_and(|cells| cells.len() > 1);
    match value.as_array().filter(|rows| rows.len() > 1 && rows.iter().all(is_wide)) {
        Some(rows) => format!(
            "\n  [{}]",
            rows.iter().map(ToString::to_string).collect::<Vec<_>>().join(",\n   ")
        ),
        None => format!(" {value}"),
    }
}
