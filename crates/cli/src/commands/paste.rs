//! The inputs in a file, or pasted on standard input.

use std::io::{BufRead, Read};
use std::iter;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Error, Result, ensure};
use clap::{Args, ValueEnum};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::files::{MOST_MEBIBYTES, name_of, open, read_whole, unless_dash};
use gridfuzz_core::described::read_with_answers;
use gridfuzz_core::model::{Answer, Input, Spec};
use gridfuzz_core::reader;

#[derive(Args)]
pub(super) struct Paste {
    /// Text with one or more grids [default: standard input]
    file: Option<PathBuf>,

    /// How the grids are written
    #[arg(long, value_enum, default_value_t = Format::Auto)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Format {
    /// Work it out, and refuse what can be read two ways
    Auto,
    /// Each grid is a line `ROWS COLUMNS`, then its rows; or as a `stdin:` rule has it
    Plain,
}

type InputStream = Box<dyn Iterator<Item = Result<Input>>>;

impl Paste {
    pub fn inputs(&self, spec: &Arc<Spec>) -> Result<InputStream> {
        let file = self.file.as_deref().and_then(unless_dash);
        let name = name_of(file);
        let inputs = stream(Arc::clone(spec), open(file)?, self.format);
        Ok(Box::new(inputs.map(move |input| input.context(name.clone()))))
    }
}

/// Lines as `gen` prints them are streamed. From the first other line on, the text is read whole.
fn stream(spec: Arc<Spec>, mut text: impl BufRead + 'static, format: Format) -> InputStream {
    let (mut streamed, mut last, mut has_ended) = (0, String::new(), false);
    let mut next = move || -> Result<Option<Vec<Input>>> {
        if std::mem::replace(&mut has_ended, true) {
            return Ok(None);
        }
        let mut line = String::new();
        text.by_ref().take(MOST_MEBIBYTES << 20).read_line(&mut line)?;
        if line.starts_with("[[")
            && serde_json::from_str::<IgnoredAny>(&line).is_ok()
            && let Ok(inputs) = read(&spec, &line, format)
            && inputs.len() == 1
        {
            (streamed, last, has_ended) = (streamed + 1, line, false);
            return Ok(Some(inputs));
        }
        let rest = read_whole(line.as_bytes().chain(&mut text), MOST_MEBIBYTES)?;
        // The rest is read after the last line again, as it would be in one text and with the same numbers.
        let again = usize::from(streamed > 0);
        let mut inputs = read(&spec, &("\n".repeat(streamed - again) + &last + &rest), format)?;
        Ok(Some(inputs.split_off(again)))
    };
    Box::new(iter::from_fn(move || next().transpose()).flat_map(|read| match read {
        Ok(inputs) => inputs.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    }))
}

/// Each input, with its right answer if the text gives one, as a report does in `expected`.
pub(super) fn with_answers(
    spec: &Spec,
    text: &str,
    format: Format,
) -> Result<Vec<(Input, Answer)>> {
    match reports(text) {
        Some(reports) => failures_in(&reports, spec),
        None => read_with_answers(spec, text, format == Format::Plain),
    }
}

fn read(spec: &Spec, text: &str, format: Format) -> Result<Vec<Input>> {
    match reports(text) {
        Some(reports) => Ok(failures_in(&reports, spec)?.into_iter().map(|it| it.0).collect()),
        None => reader::read(spec, text, format == Format::Plain).map_err(Error::msg),
    }
}

/// What `check --json` prints for one solution.
#[derive(Deserialize)]
struct JsonReport {
    verdict: String,
    problem: Option<String>,
    #[serde(flatten)]
    failing: JsonInput,
    #[serde(default)]
    expected: Value,
    #[serde(default)]
    after_args: Vec<Vec<Value>>,
    /// The full-size input of a report on `--time-limit`.
    worst: Option<JsonInput>,
}

/// An input: the arguments of its one test, or of each.
#[derive(Deserialize)]
struct JsonInput {
    args: Option<Vec<Value>>,
    tests: Option<Vec<Vec<Value>>>,
}

impl JsonInput {
    fn input(&self, spec: &Spec) -> Result<Option<Input>> {
        let tests = self.tests.clone().or_else(|| Some(vec![self.args.clone()?]));
        tests.map(|tests| valid(spec, &tests)).transpose()
    }
}

fn valid(spec: &Spec, tests: &[Vec<Value>]) -> Result<Input> {
    let input = Input::read(&spec.rules.signature, tests).map_err(Error::msg)?;
    spec.inputs.validate(&input).map_err(Error::msg)?;
    Ok(input)
}

/// None if the text is anything else.
fn reports(text: &str) -> Option<Vec<JsonReport>> {
    let reports =
        serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<_>, _>>();
    reports.ok().filter(|reports| !reports.is_empty())
}

/// Each failing input, after those that had to run before it, and before the slowest one found.
fn failures_in(reports: &[JsonReport], spec: &Spec) -> Result<Vec<(Input, Answer)>> {
    let mut inputs = Vec::new();
    for report in reports.iter().filter(|it| it.problem.as_ref() == Some(&spec.name)) {
        let Some(failing) = report.failing.input(spec)? else { continue };
        for arguments in report.after_args.clone() {
            inputs.push((valid(spec, &[arguments])?, Answer::Unknown));
        }
        let expected = match &report.expected {
            Value::Null => Answer::Unknown,
            expected => spec.inputs.read_answer(&failing, &expected.to_string())?,
        };
        let worst = report.worst.as_ref().map_or(Ok(None), |it| it.input(spec))?;
        let worst = worst.filter(|it| *it != failing);
        inputs.push((failing, expected));
        inputs.extend(worst.map(|it| (it, Answer::Unknown)));
    }
    let JsonReport { verdict, problem, .. } = &reports[0];
    ensure!(
        !inputs.is_empty(),
        "the report has no failing input of {}; it says `{verdict}` of {}",
        spec.name,
        problem.as_deref().unwrap_or("no problem")
    );
    Ok(inputs)
}
