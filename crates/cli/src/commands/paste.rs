//! The inputs in a file, or pasted on standard input.

use std::io::{BufRead, Cursor};
use std::path::PathBuf;

use anyhow::{Context, Error, Result, ensure};
use clap::{Args, ValueEnum};
use serde::Deserialize;
use serde_json::Value;

use super::files::{MOST_MEBIBYTES, name_of, open, read_whole, unless_dash};
use super::problem::Problem;
use gridfuzz_core::described::read_answers;
use gridfuzz_core::model::{Answer, Input, Rules};
use gridfuzz_core::reader::Reader;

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
        Problem::Described(rules) => &**rules,
    };
    let start = text.fill_buf()?.iter().filter(|byte| !byte.is_ascii_whitespace());
    let may_be_empty = matches!(problem, Problem::Described(rules) if !rules.empty.is_empty());
    let mut has_empty_grid = false;
    if start.take(2).eq(b"{\"") || may_be_empty {
        let whole = read_whole(text, MOST_MEBIBYTES)?;
        if let Some(reports) = reports(&whole) {
            return Ok(Box::new(failures_in(&reports, rules)?.into_iter().map(Ok)));
        }
        let has_no_size = |line: &str| {
            format == Format::Plain
                && matches!(line.trim().split_once(' '), Some(("0", _) | (_, "0")))
        };
        has_empty_grid = may_be_empty && (whole.contains("[]") || whole.lines().any(has_no_size));
        text = Box::new(Cursor::new(whole));
    }
    let is_plain = format == Format::Plain;
    // The reader of grids knows the most forms, but only of one grid of numbers that has cells.
    if let Problem::Described(rules) = problem
        && (has_empty_grid
            || rules.info.is_contest
            || !rules.info.signature.is_one_grid()
            || rules.has_board())
    {
        let inputs = rules.read_inputs(&read_whole(text, MOST_MEBIBYTES)?, is_plain)?;
        return Ok(Box::new(inputs.into_iter().map(Ok)));
    }
    Ok(Box::new(Reader::new(rules, text, is_plain).map(|input| Ok(input?))))
}

/// The inputs in a text whose right answer it gives: a wrong-answer page's `Expected`, an example's
/// `Output`, or a report's `expected`.
pub(super) fn answers(
    problem: &Problem,
    text: &str,
    format: Format,
) -> Result<Vec<(Input, Answer)>> {
    let (rules, mut found) = (problem.rules(), Vec::new());
    for report in reports(text).unwrap_or_default().iter().filter(|it| !it.expected.is_null()) {
        if let Some(input) = report.failing_input(&*rules)? {
            let answer = rules.read_answer(&input, &report.expected.to_string())?;
            found.push((input, answer));
        }
    }
    for (line, input, answer) in read_answers(text, rules.info().is_contest)? {
        let inputs: Vec<Input> =
            read(problem, Box::new(input.as_bytes()), format)?.collect::<Result<_>>()?;
        ensure!(inputs.len() == 1, "the example at line {line} has several inputs for its answer");
        found.push((inputs[0].clone(), answer));
    }
    Ok(found)
}

/// What `check --json` prints for one solution.
#[derive(Deserialize)]
struct Report {
    verdict: String,
    problem: Option<String>,
    #[serde(flatten)]
    failing: Written,
    #[serde(default)]
    expected: Value,
    #[serde(default)]
    after_args: Vec<Vec<Value>>,
    /// The full-size input of a report on `--time-limit`.
    worst: Option<Written>,
}

/// An input: the arguments of its one test, or of each.
#[derive(Deserialize)]
struct Written {
    args: Option<Vec<Value>>,
    tests: Option<Vec<Vec<Value>>>,
}

impl Written {
    fn tests(&self) -> Option<Vec<Vec<Value>>> {
        self.tests.clone().or_else(|| Some(vec![self.args.clone()?]))
    }
}

impl Report {
    fn failing_input(&self, rules: &dyn Rules) -> Result<Option<Input>> {
        let is_meant = self.problem.as_ref() == Some(&rules.info().name);
        self.failing.tests().filter(|_| is_meant).map(|tests| valid(rules, &tests)).transpose()
    }
}

fn valid(rules: &dyn Rules, tests: &[Vec<Value>]) -> Result<Input> {
    let input = Input::read_tests(&rules.info().signature, tests).map_err(Error::msg)?;
    rules.validate(&input).map_err(Error::msg)?;
    Ok(input)
}

/// None if the text is anything else.
fn reports(text: &str) -> Option<Vec<Report>> {
    let reports =
        serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<_>, _>>();
    reports.ok().filter(|reports| !reports.is_empty())
}

/// Each failing input, after those that had to run before it, and before the slowest one found.
fn failures_in(reports: &[Report], rules: &dyn Rules) -> Result<Vec<Input>> {
    let (info, mut inputs) = (rules.info(), Vec::new());
    for report in reports {
        let Some(failing) = report.failing_input(rules)? else { continue };
        for arguments in report.after_args.clone() {
            inputs.push(valid(rules, &[arguments])?);
        }
        let worst = report.worst.as_ref().and_then(Written::tests);
        let worst =
            worst.map(|tests| valid(rules, &tests)).transpose()?.filter(|it| *it != failing);
        inputs.extend([failing].into_iter().chain(worst));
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
