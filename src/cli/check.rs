use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{ArgGroup, Args};

use super::Status;
use super::arguments::seconds;
use super::terminal::{self, Progress, say, warn};
use crate::dice::fresh_seed;
use crate::judge::{self, Settings, Solution, Verdict};
use crate::statement::Name;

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
    problem: Option<Name>,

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
        judge::prepare_this_process()?;
        let settings = Settings {
            problem: self.problem,
            seed: self.seed.unwrap_or_else(fresh_seed),
            time: self.time,
        };
        let files = self.files.into_iter().map(Solution::File);
        let solutions: Vec<_> = files.chain(self.cmd.map(Solution::Command)).collect();
        let mut status = Status::Well;
        for solution in &solutions {
            let progress = Progress::new(&solution.label());
            progress.show(0.0, "building".into());
            let report = judge::check(solution, &settings, &mut |done, message| {
                progress.show(done, message)
            });
            drop(progress);
            if judge::interrupted() {
                warn("interrupted");
                std::process::exit(130);
            }

            if self.json {
                say(report.json() + "\n")?;
            } else if solutions.len() > 1 {
                say(report.line() + "\n")?;
            } else if !matches!(report.verdict, Verdict::Error(_)) {
                say(report.page(terminal::style()))?;
            }
            status = status.max(match report.verdict {
                Verdict::Pass(_) => Status::Well,
                Verdict::Fail(_) => Status::Wrong,
                Verdict::Error(_) => {
                    warn(report.page(terminal::style()).trim_end());
                    Status::Unusable
                }
            });
        }
        Ok(status)
    }
}
