use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{ArgGroup, Args};

use super::Status;
use super::against::Against;
use super::arguments::seconds;
use super::problem::{Loaded, NEEDS_REFERENCE, NameOrPath, Named};
use super::terminal::{self, Progress, say, warn};
use crate::engines::check::{self, Options, Summary, TimeLimit, Verdict};
use crate::external::{self, Program, Solution, SourceFile, Wanted};
use crate::harness::{Clock, Setup, Subject};
use crate::model::{Rules, fresh_seed};
use crate::problems::built_in::BUILT_IN;
use crate::text::shell_word;

/// Find the smallest input that breaks your own solution
#[derive(Args)]
#[command(group = ArgGroup::new("solution").required(true).args(["files", "cmd"]), after_help = "\
A file is C++, Python 3, Java, JavaScript, C# or Rust, as you saved it. It runs with your rights,
in no sandbox. Exit status: 0 it passes, 1 it fails, 2 it could not be checked.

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
            let summary = self.check(solution, &described, options);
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

    fn check(
        &self,
        solution: &Solution,
        described: &Result<Option<Loaded>>,
        options: Options,
    ) -> Summary {
        let mut summary = Summary {
            file: solution.name(),
            label: solution.label(),
            seed: options.seed,
            problem: None,
            checked: None,
            remarks: Vec::new(),
            cases: 0,
            verdict: Verdict::Error(String::new()),
        };
        let verdict = match described {
            Ok(loaded) => self.verdict(solution, loaded.as_ref(), options, &mut summary),
            Err(error) => Err(anyhow!("{error:#}")),
        };
        summary.verdict = verdict.unwrap_or_else(|error| Verdict::Error(format!("{error:#}")));
        summary
    }

    fn verdict(
        &self,
        solution: &Solution,
        loaded: Option<&Loaded>,
        options: Options,
        summary: &mut Summary,
    ) -> Result<Verdict> {
        let has_reference = loaded.is_none_or(|loaded| loaded.code.reference.is_some());
        let mut verdict = Verdict::Pass(Box::default());
        if has_reference {
            let (setup, progress) = self.build(solution, loaded, false, summary)?;
            (verdict, summary.cases) =
                check::run(&setup, options, move |done, text| progress.show(done, text));
        }
        let (limit, pass) = match (self.time_limit, verdict) {
            (Some(limit), Verdict::Pass(pass)) => (limit, *pass),
            (_, verdict) => return Ok(verdict),
        };
        let (setup, progress) = self.build(solution, loaded, true, summary)?;
        let generating = match &self.problem {
            Some(Named::File(path)) => {
                format!("gridfuzz gen {}{}", shell_word(path.display()), self.against.as_flags())
            }
            _ => format!("gridfuzz gen {}", setup.rules.info().name),
        };
        let settings = TimeLimit { limit, has_reference, generating };
        Ok(check::time(&setup, options, (settings, pass), move |done, text| {
            progress.show(done, text)
        }))
    }

    fn build(
        &self,
        solution: &Solution,
        loaded: Option<&Loaded>,
        is_optimised: bool,
        summary: &mut Summary,
    ) -> Result<(Setup, Progress)> {
        let progress = Progress::new(&summary.label);
        progress.show(0.0, "building".into());
        let (rules, program) = match loaded {
            Some(loaded) => self.build_for_described(solution, loaded, is_optimised, summary)?,
            None => self.build_for_built_in(solution, is_optimised, summary)?,
        };
        let subject = Subject::Foreign(program.into_factory("the solution", &rules));
        let clock = Clock::new(external::running_time);
        Ok((Setup { subject, clock, ..Setup::new(rules) }, progress))
    }

    /// Tells `summary` what is learnt on the way, which holds even if the build fails.
    fn build_for_built_in(
        &self,
        solution: &Solution,
        is_optimised: bool,
        summary: &mut Summary,
    ) -> Result<Built> {
        let named = match self.problem {
            Some(Named::BuiltIn(problem)) => Some(problem),
            _ => None,
        };
        summary.problem = named.map(|problem| problem.name.into());
        let mut file = match solution {
            Solution::File(path) => SourceFile::read(path)?,
            Solution::Command(line) => {
                let problem = named.context("--cmd needs --problem")?;
                return Ok((problem.rules.clone(), Program::of_command(line)?));
            }
        };
        file.is_optimised = is_optimised;
        let problems = named.map_or(&BUILT_IN[..], std::slice::from_ref);
        let names: Vec<_> =
            problems.iter().map(|problem| (problem.name, problem.function)).collect();
        let (entry, index) = file.function_of(&names, self.against.function.as_deref())?;
        summary.problem = Some(problems[index].name.into());
        summary.checked = Some(file.describe(&entry));
        Ok((problems[index].rules.clone(), file.build_function(&entry, None)?))
    }

    fn build_for_described(
        &self,
        solution: &Solution,
        loaded: &Loaded,
        is_optimised: bool,
        summary: &mut Summary,
    ) -> Result<Built> {
        summary.problem = Some(loaded.description.name().into());
        let (rules, program) = match solution {
            Solution::Command(line) => (loaded.rules(&[])?, Program::of_command(line)?),
            Solution::File(path) => {
                let mut file = SourceFile::read(path)?;
                file.is_optimised = is_optimised;
                let program = if loaded.description.is_contest() {
                    summary.checked = Some(format!("{}, as a whole program", file.language()));
                    file.build_whole()?
                } else {
                    let entry = file.function(Wanted {
                        parameters: Some(&loaded.signature.parameters),
                        name: self.against.function.as_deref(),
                        name_is_optional: self.against.function == loaded.function,
                    })?;
                    loaded.ensure_order_is_known(&entry.parameter_names())?;
                    summary.checked = Some(file.describe(&entry));
                    file.build_function(&entry, Some(&loaded.signature))?
                };
                // Timing does without the solution's constants, so that `gen` can make its inputs.
                (loaded.rules(if is_optimised { &[] } else { file.constants() })?, program)
            }
        };
        summary.remarks.clone_from(&rules.info().remarks);
        Ok((Arc::new(rules), program))
    }
}

type Built = (Arc<dyn Rules>, Program);
