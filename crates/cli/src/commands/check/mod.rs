//! `gridfuzz check`: its flags, and what all the solutions of one command share.

mod candidate;
mod files;
mod jobs;
mod output;
mod replay;

use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{ArgGroup, Args, value_parser};

use self::candidate::{Candidate, blank_summary};
use self::files::Pasted;
use self::output::{Presentation, Printer};
use super::Status;
use super::against::Against;
use super::arguments::seconds;
use super::paste::Format;
use super::problem::{GeneratorFlags, Loaded, NameOrPath, Named};
use super::terminal::{self, say};
use crate::check::Options;
use crate::external::{self, Solution};
use gridfuzz_core::corpus::Corpus;
use gridfuzz_core::model::fresh_seed;

/// Find the smallest input that breaks your own solution
#[derive(Args)]
#[command(group = ArgGroup::new("solution").required(true).args(["files", "cmd"]),
group = ArgGroup::new("inputs").multiple(true).args(["problem", "gen_file", "gen_cmd"]), after_help = "\
A file is C++, C, Python, Java, JavaScript, TypeScript, C#, Go or Rust, as you saved it. It runs \
with your rights, in no sandbox.
Exit status: 0 it passes, 1 it fails, 2 it is inconclusive or could not be checked.

Examples:
  gridfuzz check fast.cpp --against brute.py --problem oranges.txt
  gridfuzz check fast.cpp --against brute.py --gen gen.py
  gridfuzz check fast.cpp --problem seats.txt --checker checker.cpp
  gridfuzz check fast.cpp --problem oranges.txt --input wrong-answer-page.txt
  gridfuzz check solution.cpp --time-limit 2
  gridfuzz check submissions/ --jobs 4 --corpus failures
  gridfuzz check --problem snakes --cmd 'ruby snakes.rb'")]
pub(super) struct Check {
    /// Solutions with LeetCode's function in them, or folders of such files
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// A program that reads `m n` and the rows, or what a `stdin:` rule says, and prints the answer; no shell runs it
    #[arg(long, value_name = "PROGRAM ARGS", requires = "inputs")]
    cmd: Option<String>,

    /// A file with the problem's constraints, or a built-in problem's name or LeetCode number
    /// [default: told from the function that a file defines]
    #[arg(long, value_name = "FILE|NAME", ignore_case = true, value_parser = NameOrPath)]
    problem: Option<Named>,

    #[command(flatten)]
    generator: GeneratorFlags,

    /// Run only the inputs in this file, in the `.in` files of this folder, or with `-` on standard input, and show all that is printed; LeetCode's test-case box, `name = value` lines and a report from --json will do
    #[arg(long, value_name = "PATH")]
    input: Option<PathBuf>,

    /// How those inputs are written
    #[arg(long, value_enum, default_value_t = Format::Auto, requires = "input")]
    format: Format,

    /// Go on to search after those inputs, starting from them
    #[arg(long, requires = "input")]
    search: bool,

    /// Replay the cases in this folder first, and save each failure there [default: $GRIDFUZZ_CORPUS, else none]
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,

    /// The same seed gives the same fresh grids; how far a search gets, and what it learns, can vary [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Stop looking for a failure after this long, for each file
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "30")]
    time: Duration,

    /// Also fail if any full-size input takes more CPU time than this, on an optimised build; it gets --time again
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Start a whole program anew for each input, in place of copying one that was started once
    #[arg(long)]
    no_warm: bool,

    /// How many solutions to check at a time
    #[arg(long, short, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    jobs: u16,

    /// Show the whole report: the rules as understood, every note, all prints and the whole drawing
    #[arg(long)]
    full: bool,

    /// Print one JSON object per file
    #[arg(long)]
    json: bool,

    /// What benches/yardstick.py compares with: uniform inputs of up to 8×8, and no shrinking
    #[arg(long, hide = true, requires = "against", conflicts_with_all = ["gen_file", "gen_cmd"])]
    plain_stress: bool,

    #[command(flatten)]
    against: Against,
}

/// What is read or built once, and serves every solution.
struct Shared {
    /// None for a built-in problem.
    loaded: Option<Loaded>,
    /// Empty without `--input`.
    pasted: Vec<Pasted>,
    corpus: Option<Corpus>,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        let options = Options {
            seed: self.seed.unwrap_or_else(fresh_seed),
            time: self.time,
            time_limit: self.time_limit,
            is_plain_stress: self.plain_stress,
            has_warm_runs: !self.no_warm && !self.plain_stress,
        };
        let solutions = self.solutions()?;
        let status = self.shared().and_then(|shared| self.check_all(&solutions, &shared, options));
        if let Err(error) = &status {
            for solution in solutions.iter().filter(|_| self.json) {
                say(blank_summary(solution, options).ending_in(error).json() + "\n")?;
            }
        }
        status
    }

    fn check_all(
        &self,
        solutions: &[Solution],
        shared: &Shared,
        options: Options,
    ) -> Result<Status> {
        let mut output = Printer::new(self.layout(), self.full);
        let check =
            |solution: &Solution| Candidate { check: self, shared, options, solution }.summary();
        let build_reference = || shared.loaded.as_ref().map(Loaded::code).transpose();
        thread::scope(|scope| {
            // The first solutions are built meanwhile.
            scope.spawn(build_reference);
            jobs::in_order(solutions, self.jobs.into(), check, |summary| {
                build_reference()?;
                output.print(summary)
            })
        })?;
        Ok(output.status)
    }

    fn solutions(&self) -> Result<Vec<Solution>> {
        let corpus = self.corpus_folder();
        let mut others: Vec<&Path> = self.against.files().collect();
        others.extend(
            self.input.iter().chain(&corpus).chain(&self.generator.gen_file).map(PathBuf::as_path),
        );
        if let Some(Named::File(path)) = &self.problem {
            others.push(path);
        }
        let files = files::solutions(&self.files, &others)?.into_iter().map(Solution::File);
        Ok(files.chain(self.cmd.clone().map(Solution::Command)).collect())
    }

    fn layout(&self) -> Presentation {
        let has_several = self.files.len() > 1 || self.files.iter().any(|path| path.is_dir());
        match (self.json, has_several && !self.full) {
            (true, _) => Presentation::Json,
            (false, true) => Presentation::Lines,
            (false, false) => Presentation::Pages,
        }
    }

    fn corpus_folder(&self) -> Option<PathBuf> {
        self.corpus.clone().or_else(Corpus::chosen_folder)
    }

    fn shared(&self) -> Result<Shared> {
        let pasted = self.input.as_deref().map_or(Ok(Vec::new()), files::pasted)?;
        external::prepare_this_process(terminal::end_interrupted)?;
        Ok(Shared {
            loaded: self.described()?,
            pasted,
            corpus: self.corpus_folder().map(Corpus::at),
        })
    }

    fn described(&self) -> Result<Option<Loaded>> {
        let generator = Solution::either(&self.generator.gen_file, &self.generator.gen_cmd);
        let mut loaded = match (&self.problem, &generator) {
            (Some(Named::File(path)), _) => Loaded::new(path, &self.against)?,
            (None, Some(_)) => Loaded::of_generator(&self.generator, &self.against)?,
            (Some(Named::BuiltIn(_)), Some(_)) => {
                bail!("a built-in problem has its own generator; leave out --gen or --problem")
            }
            (None, None) if self.against.has_programs() => bail!(
                "gridfuzz needs inputs to run these programs on. Add one of:\n  \
                 --problem FILE   the problem's constraints, as pasted from its statement\n  \
                 --gen FILE       your own generator, which prints one input for a seed"
            ),
            (_, None) => return self.against.refuse_for_built_in().map(|()| None),
        };
        loaded.sources.prepare_to_search(&self.against, generator, !self.no_warm);
        Ok(Some(loaded))
    }
}
