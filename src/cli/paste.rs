//! The inputs in a file, or pasted on standard input.

use std::io::{self, BufRead, Cursor};
use std::path::PathBuf;

use anyhow::{Context, Error, Result, ensure};
use clap::{Args, ValueEnum};
use serde::Deserialize;
use serde_json::Value;

use super::files::{name_of, open, unless_dash};
use super::problem::Problem;
use crate::model::{Input, Rules};
use crate::reader::Reader;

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
    #[value(alias = "json")]
    Auto,
    /// Each grid is a line `ROWS COLUMNS`, then its rows; or as a `stdin:` rule has it
    Plain,
}

type Inputs<'a> = Box<dyn Iterator<Item = Result<Input>> + 'a>;

impl Paste {
    pub fn inputs<'a>(&self, problem: &'a Problem) -> Result<Inputs<'a>> {
        let file = self.file.as_deref().and_then(unless_dash);
        let name = name_of(file);
        let inputs = read(problem, Box::new(open(file)?), self.format).context(name.clone())?;
        Ok(Box::new(inputs.map(move |input| input.context(name.clone()))))
    }
}

pub(super) fn read<'a>(
    problem: &'a Problem,
    mut text: Box<dyn BufRead + 'a>,
    format: Format,
) -> Result<Inputs<'a>> {
    let rules: &dyn Rules = match problem {
        Problem::BuiltIn(problem) => &*problem.rules,
        Problem::Described { rules, .. } => &**rules,
    };
    let start = text.fill_buf()?.iter().filter(|byte| !byte.is_ascii_whitespace());
    if start.take(2).eq(b"{\"") {
        let whole = io::read_to_string(text)?;
        if let Some(reports) = reports(&whole) {
            return Ok(Box::new(failures_in(&reports, rules)?.into_iter().map(Ok)));
        }
        text = Box::new(Cursor::new(whole));
    }
    let is_plain = format == Format::Plain;
    // The reader of grids knows the most forms, but only of one grid of numbers.
    if let Problem::Described { rules, .. } = problem
        && (rules.info.is_contest || !rules.info.signature.is_one_grid() || rules.has_board())
    {
        let inputs = rules.read_inputs(&io::read_to_string(text)?, is_plain)?;
        return Ok(Box::new(inputs.into_iter().map(Ok)));
    }
    Ok(Box::new(Reader::new(rules, text, is_plain).map(|input| Ok(input?))))
}

/// What `check --json` prints for one solution. Reports from before `args` have only the grids.
#[derive(Deserialize)]
struct Report {
    verdict: String,
    problem: Option<String>,
    input: Option<Value>,
    args: Option<Vec<Value>>,
    tests: Option<Vec<Vec<Value>>>,
    #[serde(default)]
    after: Vec<Value>,
    after_args: Option<Vec<Vec<Value>>>,
    worst: Option<Worst>,
}

/// The full-size input of a report on `--time-limit`.
#[derive(Deserialize)]
struct Worst {
    input: Value,
    args: Option<Vec<Value>>,
}

/// None if the text is anything else.
fn reports(text: &str) -> Option<Vec<Report>> {
    serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>().ok()
}

/// Each failing input, after those that had to run before it, and before the slowest one found.
fn failures_in(reports: &[Report], rules: &dyn Rules) -> Result<Vec<Input>> {
    let (info, mut inputs) = (rules.info(), Vec::new());
    for report in reports.iter().filter(|report| report.problem.as_ref() == Some(&info.name)) {
        let alone = |grid: &Value| vec![grid.clone()];
        let Some(last) = report.args.clone().or(report.input.as_ref().map(alone)) else { continue };
        let earlier = report.after_args.clone().unwrap_or(report.after.iter().map(alone).collect());
        let worst = report.worst.as_ref().map(|it| it.args.clone().unwrap_or(alone(&it.input)));
        let worst = worst.filter(|worst| worst.len() == last.len() && *worst != last);
        let mut all: Vec<_> =
            earlier.into_iter().chain([last]).chain(worst).map(|it| vec![it]).collect();
        if let Some(tests) = &report.tests {
            all = vec![tests.clone()];
        }
        for tests in all {
            let input = Input::read_tests(&info.signature, &tests).map_err(Error::msg)?;
            rules.validate(&input).map_err(Error::msg)?;
            inputs.push(input);
        }
    }
    let Report { verdict, problem, .. } = &reports[0];
    ensure!(
        !inputs.is_empty(),
        "the report has no failing input of {}; it says `{verdict}` of {}",
        info.name,
        problem.as_deref().unwrap_or("no problem")
    );
    Ok(inputs)
}
