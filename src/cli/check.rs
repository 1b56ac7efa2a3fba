use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{ArgGroup, Args};

use super::Status;
use super::arguments::seconds;
use super::terminal::{self, Progress, say, warn};
use crate::engines::check::{self, Options, Summary, Verdict};
use crate::external::{self, Program, Scratch, Solution, SourceFile};
use crate::harness::{Setup, Subject};
use crate::model::fresh_seed;
use crate::problems::built_in::{BUILT_IN, BuiltIn};

/// Find the smallest grid that breaks your own solution
#[derive(Args)]
#[command(group = ArgGroup::new("solution").required(true).args(["files", "cmd"]), after_help = "\
A file is C++, Python 3, Java, JavaScript, C# or Rust, as you saved it. It runs with your rights,
in no sandbox. Exit status: 0 it passes, 1 it fails, 2 it could not be checked.

Examples:
  gridfuzz check solution.cpp
  gridfuzz check *.py --json
  gridfuzz check --problem snakes --cmd 'ruby snakes.rb'")]
pub(super) struct Check {
    /// Solutions with LeetCode's function in them
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// A program that reads `m n` and the rows, and prints the answer; no shell runs it
    #[arg(long, value_name = "PROGRAM ARGS", requires = "problem")]
    cmd: Option<String>,

    /// A name or LeetCode number [default: told from the function that a file defines]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    problem: Option<&'static BuiltIn>,

    /// The same seed gives the same grids [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Stop looking for a failure after this long, for each file
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "30")]
    time: Duration,

    /// Print one JSON object per file
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        external::prepare_this_process()?;
        let options = Options { seed: self.seed.unwrap_or_else(fresh_seed), time: self.time };
        let files = self.files.iter().cloned().map(Solution::File);
        let solutions: Vec<_> = files.chain(self.cmd.clone().map(Solution::Command)).collect();
        let mut status = Status::Well;
        for solution in &solutions {
            let summary = self.check(solution, options);
            if external::interrupted() {
                warn("interrupted");
                std::process::exit(130);
            }
            if self.json {
                say(summary.json() + "\n")?;
            } else if solutions.len() > 1 {
                say(summary.line() + "\n")?;
            } else if !matches!(summary.verdict, Verdict::Error(_)) {
                say(summary.page(terminal::style()))?;
            }
            status = status.max(match summary.verdict {
                Verdict::Pass(_) => Status::Well,
                Verdict::Fail(_) => Status::Wrong,
                Verdict::Error(_) => {
                    warn(summary.page(terminal::style()).trim_end());
                    Status::Unusable
                }
            });
        }
        Ok(status)
    }

    fn check(&self, solution: &Solution, options: Options) -> Summary {
        let mut summary = Summary {
            file: solution.name(),
            label: solution.label(),
            seed: options.seed,
            problem: self.problem.map(|problem| problem.name().into()),
            checked: None,
            cases: 0,
            verdict: Verdict::Error(String::new()),
        };
        let progress = Progress::new(&summary.label);
        progress.show(0.0, "building".into());
        match self.prepare(solution, &mut summary) {
            Ok((setup, _scratch)) => {
                let show = move |done, message| progress.show(done, message);
                (summary.verdict, summary.cases) = check::run(&setup, options, show);
            }
            Err(error) => summary.verdict = Verdict::Error(format!("{error:#}")),
        }
        summary
    }

    /// Builds a solution, telling `summary` what is learnt on the way.
    fn prepare(&self, solution: &Solution, summary: &mut Summary) -> Result<(Setup, Scratch)> {
        let scratch = Scratch::new()?;
        let (problem, program) = match solution {
            Solution::Command(line) => {
                let problem = self.problem.context("--cmd needs --problem")?;
                (problem, Program::of_command(line, &scratch)?)
            }
            Solution::File(path) => {
                let problems = self.problem.map_or(&BUILT_IN[..], std::slice::from_ref);
                let names: Vec<_> =
                    problems.iter().map(|problem| (problem.name(), problem.function)).collect();
                let (file, index) = SourceFile::open(path, &names)?;
                summary.problem = Some(problems[index].name().into());
                summary.checked = Some(file.description());
                (&problems[index], file.build(&scratch)?)
            }
        };
        let subject = Subject::Foreign(program.into_factory(&problem.rules));
        Ok((Setup { subject, ..Setup::new(problem.rules.clone()) }, scratch))
    }
}
