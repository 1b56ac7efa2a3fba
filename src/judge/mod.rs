//! Checking other people's solutions, as child processes.
//!
//! `source` and `entry` find the function in a file, `languages` builds it with a driver, `runner`
//! makes a `Solver` of the process, `trial` feeds it the `plan`, and `inquest` confirms, shrinks and
//! names a failure.

mod diagnosis;
mod entry;
mod family;
mod inquest;
mod languages;
mod plan;
mod process;
mod report;
mod runner;
mod source;
mod trial;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};

pub(crate) use self::family::{interrupted, prepare_this_process};
use self::languages::{Language, Workshop};
use self::process::Launch;
pub(crate) use self::report::{Report, Verdict};
use self::runner::{Program, Runner};
use self::source::Source;
use crate::statement::{Name, with_problem};
use crate::text::printable;

pub(crate) enum Solution {
    File(PathBuf),
    /// A command line, for a program that reads one grid and prints its answer.
    Command(String),
}

impl Solution {
    fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Command(line) => line.clone(),
        }
    }

    pub fn label(&self) -> String {
        printable(self.name()).replace('\n', "\\n")
    }
}

pub(crate) struct Settings {
    pub problem: Option<Name>,
    pub seed: u64,
    pub time: Duration,
}

/// Told the fraction that is done, and what is going on.
type Progress<'a> = &'a mut dyn FnMut(f64, String);

pub(crate) fn check(solution: &Solution, settings: &Settings, progress: Progress) -> Report {
    let mut report = Report::new(solution, settings);
    let scratch = tempfile::Builder::new().prefix("gridfuzz-").tempdir();
    let verdict = scratch.context("cannot make a temporary folder").and_then(|scratch| {
        let verdict = prepare(solution, std::path::absolute(scratch.path())?, &mut report).and_then(|(name, program)| {
            with_problem!(name, P => trial::run(Runner::<P>::new(program), settings, &mut report.cases, progress))
        });
        family::end_strays();
        verdict
    });
    report.verdict = verdict.unwrap_or_else(|error| Verdict::Error(format!("{error:#}")));
    report
}

fn prepare(solution: &Solution, scratch: PathBuf, report: &mut Report) -> Result<(Name, Program)> {
    let path = match solution {
        Solution::File(path) => path,
        Solution::Command(line) => {
            let words = shlex::split(line).context("the command has a quote that is not closed")?;
            let Some((program, arguments)) = words.split_first() else {
                bail!("the command is empty")
            };
            let launch = Launch::new(program, &scratch).args(arguments).in_working_folder();
            return Ok((
                report.problem.context("--cmd needs --problem")?,
                Program::PerGrid(launch),
            ));
        }
    };
    let language = Language::of(path)?;
    let source = Source::read(path, language)?;
    let entry = entry::find(&source, language, report.problem)?;
    report.problem = Some(entry.problem);
    report.checked = Some(format!("{}, {}", language.name, entry.description()));

    let problem = entry.problem;
    let workshop = Workshop::new(language, path, scratch, source, entry)?;
    let tidy = workshop.tidy.clone();
    Ok((problem, Program::Driven((language.build)(workshop)?, tidy)))
}
