use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use super::writer;
use crate::cli::Status;
use crate::cli::terminal::{self, say};
use crate::corpus::seeder::Seeder;
use crate::corpus::{Corpus, Stored, is_case_file};
use crate::harness::failure::shrink_fault;
use crate::harness::oracle::expected;
use crate::harness::shrink::Budget;
use crate::harness::solver::{Solver, Subject};
use crate::harness::tally::edges_shown;
use crate::harness::watchdog::supervise_one;
use crate::statement::{Name, with_problem};
use crate::text::{counted, printable};
use crate::{Case, Failure, Problem};

/// Go through libFuzzer's artifacts and corpus folders, keeping what fails or is lacking
#[derive(Args)]
#[command(
    after_help = "Example:\n  gridfuzz corpus import snakes fuzz/artifacts/snakes fuzz/corpus/snakes"
)]
pub(super) struct Import {
    /// A name or LeetCode number
    #[arg(ignore_case = true)]
    problem: Name,

    /// Inputs of the problem's fuzz target, corpus files, or folders of either
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

impl Import {
    pub fn run(&self, corpus: &Corpus) -> Result<Status> {
        with_problem!(self.problem, P => self.import::<P>(corpus))
    }

    fn import<P: Problem>(&self, corpus: &Corpus) -> Result<Status> {
        let mut inputs = Vec::new();
        for path in &self.paths {
            gather::<P>(path, &mut inputs)?;
        }
        let seeder = Seeder::new(corpus, &writer::<P>(corpus)?.cases, Budget::FULL);
        let mut failing = 0;
        for (path, case) in &inputs {
            let (answer, start) = (expected(case).answer, case.clone());
            let examined = supervise_one(move |watch| {
                let mut solver = Subject::Own.watched(watch);
                let fault = solver.fault(&start, &expected(&start).answer)?;
                Some(shrink_fault(&mut solver, start, fault, Budget::FULL))
            });
            if let Some((case, fault)) =
                examined.unwrap_or_else(|stalled| Some((stalled, Subject::<P>::Own.stall())))
            {
                let mut failure = Failure::new(&case, fault);
                failure.note("from", path.display());
                corpus.save_failure(&case, &Subject::Own, &mut failure);
                say(failure.render(terminal::style()) + "\n")?;
                failing += 1;
            } else {
                let mut notes = String::new();
                seeder.offer(case, &answer, &edges_shown(case, &answer), |note| {
                    notes += &(note + "\n")
                });
                say(notes)?;
            }
        }
        say(format_args!(
            "{}: {} read, {failing} failing\n",
            P::NAME,
            counted(inputs.len(), "input")
        ))?;
        Ok(Status::wrong_if(failing > 0))
    }
}

fn gather<P: Problem>(path: &Path, inputs: &mut Vec<(PathBuf, Case<P>)>) -> Result<()> {
    let unreadable = || format!("cannot read {}", printable(path.display()));
    if path.is_dir() {
        let entries =
            fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut entries: Vec<PathBuf> = entries.with_context(unreadable)?;
        entries.sort();
        // Links to folders are passed over, since they can lead round in a ring.
        entries.retain(|entry| !(entry.is_symlink() && entry.is_dir()));
        return entries.iter().try_for_each(|entry| gather(entry, inputs));
    }
    let bytes = fs::read(path).with_context(unreadable)?;
    // Any bytes make a grid, so text read as bytes would silently be another one.
    let case = if is_case_file(path) {
        let advice =
            || format!("{} is not a corpus file (`corpus add` takes pasted grids)", path.display());
        Stored::parse(path, &bytes).map_err(anyhow::Error::msg).with_context(advice)?.case
    } else {
        Case::from_bytes(&bytes)
    };
    inputs.push((path.into(), case));
    Ok(())
}
