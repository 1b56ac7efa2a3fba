//! `gridfuzz corpus`: the commands that only read, and the way to those that write.

mod add;
mod import;
mod shrink;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, Subcommand};

use super::Status;
use super::arguments::{CorpusFolder, Problems};
use super::terminal::{self, say};
use crate::corpus::{Stored, Writer, write_whole};
use crate::generate::bytes::seed_file;
use crate::harness::{Failure, Goal, Setup, new_case};
use crate::problems::built_in::BuiltIn;
use crate::text::{counted, printable};

/// List, replay, shrink, add to, import into or export the regression corpus
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridfuzz corpus replay
  gridfuzz corpus add forest grid.txt --name long-way-round
  gridfuzz corpus import forest fuzz/artifacts/forest
  gridfuzz corpus export seeds")]
pub(super) struct Command {
    #[command(subcommand)]
    action: Action,

    #[command(flatten)]
    folder: CorpusFolder,
}

#[derive(Subcommand)]
enum Action {
    /// List the stored cases, with what each covers and what none does
    List(Problems),
    /// Run the fast solvers and the reference on every stored case
    Replay(Problems),
    /// Shrink the cases that gridfuzz saved, with the full budget; people's files stay as they are
    Shrink(Problems),
    Add(add::Add),
    Import(import::Import),
    /// Write the cases as libFuzzer seeds, in a folder per fuzz target
    Export {
        /// Where the folders go
        #[arg(value_name = "DIR")]
        destination: PathBuf,
    },
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match &self.action {
            Action::List(problems) => self.for_each(problems, list),
            Action::Replay(problems) => self.for_each(problems, replay),
            Action::Shrink(problems) => self.for_each(problems, shrink::shrink),
            Action::Export { destination } => {
                self.for_each(&Problems::default(), |setup| export(setup, destination))
            }
            Action::Add(add) => add.run(&self.setup(add.problem)),
            Action::Import(import) => import.run(self.setup(import.problem)),
        }
    }

    fn setup(&self, problem: &BuiltIn) -> Setup {
        Setup { corpus: self.folder.corpus(), ..Setup::new(problem.rules.clone()) }
    }

    fn for_each(
        &self,
        problems: &Problems,
        action: impl Fn(&Setup) -> Result<Status>,
    ) -> Result<Status> {
        self.folder.existing()?;
        let mut status = Status::Well;
        for problem in problems.chosen() {
            status = status.max(action(&self.setup(problem))?);
        }
        Ok(status)
    }
}

fn writer(setup: &Setup) -> Result<Writer> {
    let advice =
        "the built-in corpus cannot be changed; name a folder with --corpus DIR or GRIDFUZZ_CORPUS";
    setup.corpus.open(&*setup.rules)?.context(advice)
}

fn list(setup: &Setup) -> Result<Status> {
    let rules = &*setup.rules;
    let cases = setup.corpus.load(rules)?;
    for case in &cases {
        let (grid, why) = (case.input.grid(), printable(&case.why).replace('\n', " "));
        say(format_args!("{} ({}×{})\n  {why}\n", case.origin, grid.rows(), grid.cols()))?;
        let Stored { edges, mistakes, .. } = new_case(rules, &case.input, &case.answer, why);
        for (label, names) in [("edges", edges), ("mistakes", mistakes)] {
            if !names.is_empty() {
                say(format_args!("  {label}: {}\n", names.join(", ")))?;
            }
        }
    }
    let lacking: Vec<_> =
        Goal::lacking(rules, &cases).iter().map(|goal| goal.name(rules)).collect();
    let lacking = if lacking.is_empty() { "nothing".into() } else { lacking.join(", ") };
    let (name, cases) = (&rules.info().name, counted(cases.len(), "case"));
    say(format_args!("{name}: {cases}, lacking {lacking}\n\n"))?;
    Ok(Status::Well)
}

fn replay(setup: &Setup) -> Result<Status> {
    let cases = setup.corpus.load(&*setup.rules)?;
    let (count, mut failures) = (counted(cases.len(), "case"), 0);
    for case in cases {
        failures += usize::from(fails(setup, case)?);
    }
    let name = &setup.rules.info().name;
    say(format_args!("{name}: {count} replayed, {}\n", counted(failures, "failure")))?;
    Ok(Status::wrong_if(failures > 0))
}

/// Replays one case, and reports it if it fails.
fn fails(setup: &Setup, case: Stored) -> Result<bool> {
    let origin = case.origin.clone();
    let finding =
        setup.find(move |session| session.examine(&case.input, Some(&case), |_, _| {}))?;
    let Some(finding) = finding else { return Ok(false) };
    let mut failure = Failure::new(&setup.rules, finding);
    failure.note("from", origin);
    say(failure.render(terminal::style()) + "\n")?;
    Ok(true)
}

fn export(setup: &Setup, destination: &Path) -> Result<Status> {
    let cases = setup.corpus.load(&*setup.rules)?;
    let folder = destination.join(&setup.rules.info().name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for case in &cases {
        let (name, bytes) = seed_file(&case.input);
        write_whole(&folder.join(name), &bytes)?;
    }
    say(format_args!("{}: {}\n", printable(folder.display()), counted(cases.len(), "seed")))?;
    Ok(Status::Well)
}
