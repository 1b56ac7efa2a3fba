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
use crate::corpus::goal::Goal;
use crate::corpus::{Corpus, Stored, Writer, write_whole};
use crate::harness::shrink::fingerprint;
use crate::harness::solver::Subject;
use crate::harness::watchdog::supervise_one;
use crate::statement::{Name, with_problem};
use crate::text::{counted, printable};
use crate::{Failure, Problem};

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
        let each = |problems: Vec<Name>, action: &dyn Fn(Name, &Corpus) -> Result<Status>| {
            let corpus = self.folder.existing()?;
            problems
                .into_iter()
                .try_fold(Status::Well, |status, name| Ok(status.max(action(name, &corpus)?)))
        };
        match &self.action {
            Action::List(which) => {
                each(which.chosen(), &|name, corpus| with_problem!(name, P => list::<P>(corpus)))
            }
            Action::Replay(which) => {
                each(which.chosen(), &|name, corpus| with_problem!(name, P => replay::<P>(corpus)))
            }
            Action::Shrink(which) => each(
                which.chosen(),
                &|name, corpus| with_problem!(name, P => shrink::shrink::<P>(corpus)),
            ),
            Action::Export { destination } => each(
                Name::ALL.into(),
                &|name, corpus| with_problem!(name, P => export::<P>(corpus, destination)),
            ),
            Action::Add(add) => add.run(&self.folder.corpus()),
            Action::Import(import) => import.run(&self.folder.corpus()),
        }
    }
}

fn writer<P: Problem>(corpus: &Corpus) -> Result<Writer<P>> {
    let advice =
        "the built-in corpus cannot be changed; name a folder with --corpus DIR or GRIDFUZZ_CORPUS";
    Ok(corpus.open().context(advice)??)
}

fn list<P: Problem>(corpus: &Corpus) -> Result<Status> {
    let cases = corpus.load::<P>()?;
    for stored in &cases {
        let [edges, mistakes] = Goal::names_covered(stored);
        let (rows, cols, why) =
            (stored.case.rows(), stored.case.cols(), printable(&stored.why).replace('\n', " "));
        say(format_args!("{} ({rows}×{cols})\n  {why}\n", stored.origin))?;
        for (label, names) in [("edges", edges), ("mistakes", mistakes)] {
            if !names.is_empty() {
                say(format_args!("  {label}: {}\n", names.join(", ")))?;
            }
        }
    }
    let lacking: Vec<_> =
        Goal::all().filter(|goal| !goal.covered_by(&cases)).map(Goal::name).collect();
    let lacking = if lacking.is_empty() { "nothing".into() } else { lacking.join(", ") };
    say(format_args!("{}: {}, lacking {lacking}\n\n", P::NAME, counted(cases.len(), "case")))?;
    Ok(Status::Well)
}

fn replay<P: Problem>(corpus: &Corpus) -> Result<Status> {
    let cases = corpus.load::<P>()?;
    let (count, mut failures) = (cases.len(), 0);
    for stored in cases {
        failures += usize::from(fails(stored)?);
    }
    say(format_args!(
        "{}: {} replayed, {}\n",
        P::NAME,
        counted(count, "case"),
        counted(failures, "failure")
    ))?;
    Ok(Status::wrong_if(failures > 0))
}

/// Replays one case, and reports it if it fails.
fn fails<P: Problem>(stored: Stored<P>) -> Result<bool> {
    let (case, origin) = (stored.case.clone(), stored.origin.clone());
    let fault = supervise_one(move |watch| stored.replay(&mut Subject::Own.watched(watch)));
    let Some(fault) = fault.unwrap_or_else(|_| Some(Subject::<P>::Own.stall())) else {
        return Ok(false);
    };
    let mut failure = Failure::new(&case, fault);
    failure.note("from", origin);
    say(failure.render(terminal::style()) + "\n")?;
    Ok(true)
}

fn export<P: Problem>(corpus: &Corpus, destination: &Path) -> Result<Status> {
    let (cases, folder) = (corpus.load::<P>()?, destination.join(P::NAME));
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for Stored { case, .. } in &cases {
        write_whole(&folder.join(format!("seed-{:016x}", fingerprint(case))), &case.to_bytes())?;
    }
    say(format_args!("{}: {}\n", printable(folder.display()), counted(cases.len(), "seed")))?;
    Ok(Status::Well)
}
