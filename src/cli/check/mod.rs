mod candidate;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{ArgGroup, Args};

use self::candidate::{Candidate, blank_summary};
use super::Status;
use super::against::Against;
use super::arguments::seconds;
use super::problem::{Loaded, NEEDS_REFERENCE, NameOrPath, Named};
use super::terminal::{self, Progress, say, warn};
use crate::engines::check::{Options, Verdict};
use crate::external::{self, Solution};
use crate::model::fresh_seed;

/// Find the smallest input that breaks your own solution
#[derive(Args)]
#[command(group = ArgGroup::new("solution").required(true).args(["files", "cmd"]), after_help = "\
A file is C++, Python, Java, JavaScript, TypeScript, C#, Go, Rust or C, as you saved it. It runs
with your rights, in no sandbox. Exit status: 0 it passes, 1 it fails, 2 it could not be checked.

Examples:
  gridfuzz check fast.cpp --against brute.py --problem oranges.txt
  gridfuzz check solution.cpp
  gridfuzz check solution.cpp --time-limit 2
  gridfuzz check *.py --json
  gridfuzz check --problem snakes --cmd 'ruby snakes.rb'")]
pub(super) struct Check {
    /// Solutions with LeetCode's function in them
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// A program that reads `m n` and the rows, or what a `stdin:` rule says, and prints the answer; no shell runs it
    #[arg(long, value_name = "PROGRAM ARGS", requires = "problem")]
    cmd: Option<String>,

    /// A file with the problem's constraints, or a built-in problem's name or LeetCode number
    /// [default: told from the function that a file defines]
    #[arg(long, value_name = "FILE|NAME", ignore_case = true, value_parser = NameOrPath)]
    problem: Option<Named>,

    /// The same seed gives the same grids [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Stop looking for a failure after this long, for each file
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "30")]
    time: Duration,

    /// Also fail if any full-size input takes more CPU time than this, on an optimised build; it needs no reference, and gets --time again
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Print one JSON object per file
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    against: Against,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        external::prepare_this_process()?;
        let options = Options { seed: self.seed.unwrap_or_else(fresh_seed), time: self.time };
        let files = self.files.iter().cloned().map(Solution::File);
        let solutions: Vec<_> = files.chain(self.cmd.clone().map(Solution::Command)).collect();
        let mut status = Status::Well;
        let described = self.described();
        for solution in &solutions {
            let summary = match &described {
                Ok(loaded) => {
                    Candidate { check: &self, loaded: loaded.as_ref(), options, solution }.summary()
                }
                Err(error) => blank_summary(solution, options).ending_in(error),
            };
            if external::interrupted() {
                return Ok(Status::Interrupted);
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

    /// The description and its reference, which serve every solution.
    fn described(&self) -> Result<Option<Loaded>> {
        let Some(Named::File(path)) = &self.problem else {
            return self.against.refuse_for_built_in().map(|()| None);
        };
        let progress = Progress::new("the reference");
        progress.show(0.0, "building".into());
        let loaded = Loaded::new(path, &self.against)?;
        ensure!(loaded.code.reference.is_some() || self.time_limit.is_some(), NEEDS_REFERENCE);
        Ok(Some(loaded))
    }
}
