//! The text of a corpus file. docs/corpus.md describes the format.

use std::collections::BTreeMap;
use std::fmt;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::model::{Answer, Input, Spec};
use crate::text::{clipped, printable};

/// Each format, and the key of its input: a grid of numbers, any arguments, or those of several tests.
const FORMATS: [(&str, &str); 3] = [("1", "grid"), ("2", "args"), ("3", "tests")];
const KEYS: [&str; 9] =
    ["format", "why", "kept-for", "edges", "mistakes", "answer", "grid", "args", "tests"];

/// The `kept-for` of an input on which a solver failed.
pub const KEPT_FOR_FAILURE: &str = "failure";
/// The same where it did not always fail. Such a case is tried many times.
pub const KEPT_FOR_FLAKY: &str = "flaky failure";

/// The start of it for an input that holds a record. The name of the observed number follows.
pub const KEPT_FOR_RECORD: &str = "record";

/// It is written as a comment, so that it takes no new format.
const DESCRIBED_IN: &str = "# described in ";

/// The characters of a bad line that its error quotes.
const QUOTED: usize = 30;

#[derive(Clone)]
pub struct Stored {
    pub input: Input,
    pub answer: Answer,
    pub why: String,
    /// What the harness saved it for, and must keep when it shrinks it. People's files have none.
    pub kept_for: Option<String>,
    /// What it covers. These are written for the reader and never read back, as they go stale.
    pub edges: Vec<&'static str>,
    pub mistakes: Vec<&'static str>,
    pub comments: Vec<String>,
    /// The way from its file to its description, and that one's hash, which tell it from a namesake's case.
    pub described_in: Option<String>,
    pub is_built_in: bool,
    /// Whether it may be a case of another problem of the same name, with that one's answer.
    pub may_be_anothers: bool,
    pub path: PathBuf,
    /// The path as messages show it.
    pub origin: String,
}

impl Stored {
    pub fn new(input: Input, answer: Answer, why: String) -> Self {
        Self {
            input,
            answer,
            why,
            kept_for: None,
            edges: Vec::new(),
            mistakes: Vec::new(),
            comments: Vec::new(),
            described_in: None,
            is_built_in: false,
            may_be_anothers: false,
            path: PathBuf::new(),
            origin: String::new(),
        }
    }

    /// For an input from elsewhere than a corpus.
    pub fn with_origin(origin: impl Display, input: Input, answer: Answer) -> Self {
        Self { origin: printable(origin), ..Self::new(input, answer, String::new()) }
    }

    pub fn is_flaky(&self) -> bool {
        self.kept_for.as_deref() == Some(KEPT_FOR_FLAKY)
    }

    pub fn is_record(&self) -> bool {
        self.kept_for.as_ref().is_some_and(|it| it.starts_with(KEPT_FOR_RECORD))
    }

    /// Whether it can catch what another case of the same input cannot, or will outlast that one.
    pub(super) fn is_stronger_than(&self, other: &Self) -> bool {
        let has_answer = |case: &Self| !case.answer.to_json().is_null();
        !has_answer(other) && has_answer(self)
            || !other.is_flaky() && self.is_flaky()
            || other.is_record() && !self.is_record()
    }

    pub fn parse(spec: &Spec, path: &Path, bytes: &[u8]) -> Result<Self, Unusable> {
        let text = str::from_utf8(bytes).map_err(|_| "the file is not UTF-8 text".to_owned())?;
        let fields = Fields::parse(text)?;
        let (answer_line, answer) = fields.get("answer")?;
        let input = fields.input(spec)?;
        let answer = spec
            .inputs
            .read_answer(&input, answer)
            .map_err(|why| format!("the answer from line {answer_line} on: {why}"))?;
        let case = Self::new(input, answer, fields.get("why")?.1.into());
        Ok(Self {
            kept_for: fields.get("kept-for").ok().map(|(_, purpose)| purpose.into()),
            comments: fields.comments,
            described_in: fields.described_in,
            path: path.into(),
            origin: printable(path.display()),
            ..case
        })
    }
}

/// Whether a text is a case, of whatever problem.
pub(super) fn is_case(text: &str) -> bool {
    Fields::parse(text).is_ok_and(|fields| fields.get("answer").is_ok())
}

/// Why a file gives no case.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("{0}")]
    Malformed(String),
    /// The file is sound, but its input does not keep the problem's rules.
    #[error("{0}")]
    Invalid(String),
}

impl From<String> for Unusable {
    fn from(why: String) -> Self {
        Self::Malformed(why)
    }
}

#[derive(Default)]
struct Fields<'a> {
    /// For each key, the line that it stands on and its value.
    values: BTreeMap<&'a str, (usize, String)>,
    comments: Vec<String>,
    described_in: Option<String>,
}

impl<'a> Fields<'a> {
    fn parse(text: &'a str) -> Result<Self, String> {
        let mut fields = Self::default();
        let mut current = None;
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            if let Some(way) = line.strip_prefix(DESCRIBED_IN) {
                fields.described_in = Some(way.into());
            } else if line.starts_with('#') {
                fields.comments.push(line.to_owned());
            } else if line.is_empty() || line.starts_with([' ', '\t', '[', ']']) {
                match current.and_then(|key| fields.values.get_mut(key)) {
                    Some((_, value)) => *value += &format!("\n{}", line.trim()),
                    None if line.trim().is_empty() => {}
                    None => return Err(format!("line {number} comes before any `key:`")),
                }
            } else {
                current = Some(fields.start(number, line)?);
            }
        }
        Ok(fields)
    }

    /// Takes a line that starts a field, and gives its key.
    fn start(&mut self, number: usize, line: &'a str) -> Result<&'a str, String> {
        let (key, value) = line.split_once(':').unwrap_or_default();
        if !KEYS.contains(&key) {
            let (line, keys) = (clipped(line, QUOTED), KEYS.join(", "));
            return Err(format!(
                "line {number}, `{line}`, does not start with a key ({keys}) and a colon"
            ));
        }
        if self.values.insert(key, (number, value.into())).is_some() {
            return Err(format!("line {number} gives `{key}` a second time"));
        }
        if key == "format" && FORMATS.iter().all(|(version, _)| *version != value.trim()) {
            return Err(format!(
                "the file has format{value}, and this gridfuzz reads formats 1 to 3"
            ));
        }
        Ok(key)
    }

    fn input(&self, spec: &Spec) -> Result<Input, Unusable> {
        let version = self.get("format").map_or("1", |(_, version)| version);
        let (_, key) = FORMATS.into_iter().find(|format| format.0 == version).unwrap_or(FORMATS[0]);
        for (_, other) in FORMATS.into_iter().filter(|format| format.1 != key) {
            if let Ok((line, _)) = self.get(other) {
                return Err(
                    format!("line {line} gives `{other}`, where this format has `{key}`").into()
                );
            }
        }
        let (line, json) = self.get(key)?;
        let placed = |why: String| format!("the {key} from line {line} on: {why}");
        let malformed = |why: serde_json::Error| placed(why.to_string());
        let tests = match key {
            "tests" => serde_json::from_str(json),
            "args" => serde_json::from_str(json).map(|arguments| vec![arguments]),
            _ => serde_json::from_str::<Vec<Vec<i64>>>(json).map(|grid| vec![vec![grid.into()]]),
        };
        let input = Input::read(&spec.rules.signature, &tests.map_err(malformed)?);
        // No change to the rules can explain a grid that is none.
        if let (Err(why), "grid", true) = (&input, key, spec.rules.signature.is_one_grid()) {
            return Err(placed(why.clone()).into());
        }
        let valid = input.and_then(|input| spec.inputs.validate(&input).map(|()| input));
        valid.map_err(|why| Unusable::Invalid(placed(why)))
    }

    fn get(&self, key: &str) -> Result<(usize, &str), String> {
        match self.values.get(key) {
            Some((line, value)) if !value.trim().is_empty() => Ok((*line, value.trim())),
            _ => Err(format!("`{key}:` is missing or empty")),
        }
    }
}

impl fmt::Display for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for comment in &self.comments {
            writeln!(f, "{comment}")?;
        }
        // The oldest format that can hold it.
        let (version, key, items) = match self.input.tests() {
            _ if self.input.is_one_grid() => (1, "grid", Vec::new()),
            [_] => (2, "args", self.input.arguments()),
            _ => (3, "tests", self.input.each_test().map(|it| it.arguments().into()).collect()),
        };
        writeln!(f, "format: {version}")?;
        writeln!(f, "why: {}", printable(&self.why).replace('\n', "\n  "))?;
        if let Some(way) = &self.described_in {
            writeln!(f, "{DESCRIBED_IN}{way}")?;
        }
        if let Some(purpose) = &self.kept_for {
            writeln!(f, "kept-for: {purpose}")?;
        }
        for (key, names) in [("edges", &self.edges), ("mistakes", &self.mistakes)] {
            let names = if names.is_empty() { "none".into() } else { names.join(", ") };
            writeln!(f, "{key}: {names}")?;
        }
        writeln!(f, "answer:{}", laid_out(self.answer.to_json()))?;
        if self.input.is_one_grid() {
            return writeln!(f, "grid:{}", laid_out(self.input.main_json()));
        }
        let items: Vec<_> = items.iter().map(Value::to_string).collect();
        writeln!(f, "{key}:\n  [{}]", items.join(",\n   "))
    }
}

/// JSON, with a line for each row of a grid unless it is a strip.
fn laid_out(value: Value) -> String {
    let is_wide = |row: &Value| row.as_array().is_some_and(|cells| cells.len() > 1);
    match value.as_array().filter(|rows| rows.len() > 1 && rows.iter().all(is_wide)) {
        Some(rows) => format!(
            "\n  [{}]",
            rows.iter().map(ToString::to_string).collect::<Vec<_>>().join(",\n   ")
        ),
        None => format!(" {value}"),
    }
}
