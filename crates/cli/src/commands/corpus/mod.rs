//! `gridfuzz corpus`: the commands that only read, and the way to those that write.

mod add;
mod audit;
mod export;
mod import;
#[cfg(unix)]
mod seed;
mod shrink;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};

use self::audit::audit;
use super::Status;
use super::against::Against;
use super::arguments::{AnyProblems, CorpusFolder, OneProblem};
use super::problem::{refuse_built_in_name, with_reference};
use super::terminal::{self, say, warn};
use crate::built_in::built_in;
use gridfuzz_core::corpus::{Stored, Writer, is_hidden};
use gridfuzz_core::harness::{Failure, Goal, Setup, Tried, new_case};
use gridfuzz_core::model::Spec;
use gridfuzz_core::text::{Page, counted, printable};

/// Manage the corpus, a folder of saved test cases
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridfuzz corpus replay
  gridfuzz corpus seed oranges.txt --against brute.py --corpus tests
  gridfuzz corpus add forest grid.txt --name long-way-round
  gridfuzz corpus import forest fuzz/artifacts/forest
  gridfuzz corpus export tests --format oj")]
pub(super) struct CorpusCommand {
    #[command(subcommand)]
    action: Action,

    #[command(flatten)]
    folder: CorpusFolder,

    #[command(flatten)]
    against: Against,
}

#[derive(Subcommand)]
enum Action {
    /// List the stored cases, with what each covers and what none does
    List(AnyProblems),
    /// Run the fast solvers and the reference on every stored case
    Replay(AnyProblems),
    /// Shrink the cases that gridfuzz saved, with the full budget; people's files stay as they are
    Shrink(AnyProblems),
    #[cfg(unix)]
    Seed(seed::Seed),
    Add(add::Add),
    Import(import::Import),
    Export(export::Export),
}

impl CorpusCommand {
    pub fn run(self) -> Result<Status> {
        let answered = |problem: &OneProblem| self.setup(problem.with_reference(&self.against)?);
        match &self.action {
            Action::List(problems) => self.for_each(problems, Ok, list),
            Action::Replay(problems) => self.for_each(problems, with_reference, replay),
            Action::Shrink(problems) => self.for_each(problems, with_reference, shrink::shrink),
            Action::Export(export) => self.for_each(&export.problems, Ok, |it| export.run(it)),
            #[cfg(unix)]
            Action::Seed(seed) => seed.run(&answered(&seed.problem)?),
            Action::Add(add) => add.run(&answered(&add.problem)?),
            Action::Import(import) => import.run(answered(&import.problem)?),
        }
    }

    fn setup(&self, spec: Arc<Spec>) -> Result<Setup> {
        let setup = Setup { corpus: self.folder.corpus(), ..Setup::new(spec) };
        refuse_built_in_name(&setup.spec)?;
        ensure!(
            setup.corpus.folder.is_some() || setup.spec.own.built_in_files.is_some(),
            "a described problem has no built-in cases; {NAME_A_FOLDER}"
        );
        for why in setup.corpus.load_and_sort_out(&setup.spec)?.1 {
            warn(format_args!("warning: kept, but passed over: {why}"));
        }
        Ok(setup)
    }

    fn for_each(
        &self,
        problems: &AnyProblems,
        vet: impl Fn(Arc<Spec>) -> Result<Arc<Spec>>,
        action: impl Fn(&Setup) -> Result<Status>,
    ) -> Result<Status> {
        if let Some(folder) = self.folder.existing()?.folder.filter(|_| problems.is_default()) {
            warn_of_other_folders(&folder);
        }
        let mut status = Status::Well;
        for spec in problems.open(&self.against)? {
            status = status.max(action(&self.setup(vet(spec)?)?)?);
        }
        Ok(status)
    }
}

const NAME_A_FOLDER: &str = "name a folder with --corpus DIR or GRIDFUZZ_CORPUS";
const NO_ANSWER: &str = "the reference rejects its input, or gives no answer";

/// They may be those of described problems, or the corpus itself may be one of them.
fn warn_of_other_folders(corpus: &Path) {
    for entry in fs::read_dir(corpus).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if path.is_dir() && !is_hidden(&path) && built_in().iter().all(|it| it.name != name) {
            let path = printable(path.display());
            warn(format_args!("warning: passed over {path}, which is of no built-in problem"));
        }
    }
}

fn writer(setup: &Setup) -> Result<Writer> {
    let advice = || format!("the built-in corpus cannot be changed; {NAME_A_FOLDER}");
    setup.corpus.open(&setup.spec)?.with_context(advice)
}

fn list(setup: &Setup) -> Result<Status> {
    let spec = &setup.spec;
    let (cases, status) = audit(setup, setup.corpus.load(spec)?)?;
    let mut page = Page::new(terminal::style());
    for case in &cases {
        let (size, why) = (case.input.shape_in_words(), printable(&case.why).replace('\n', " "));
        page.line(&format!("{} ({size})\n  {why}", case.origin));
        let Stored { edges, mistakes, .. } = new_case(spec, &case.input, &case.answer, why);
        for (label, names) in [("edges", edges), ("mistakes", mistakes)] {
            if !names.is_empty() {
                page.line(&format!("  {label}: {}", names.join(", ")));
            }
        }
    }
    let lacking: Vec<_> = Goal::lacking(spec, &cases).iter().map(|goal| goal.name(spec)).collect();
    let lacking = if lacking.is_empty() { "nothing".into() } else { lacking.join(", ") };
    let (name, cases) = (&spec.name, counted(cases.len(), "case"));
    page.line(&format!("{name}: {cases}, lacking {lacking}\n"));
    say(page.finish())?;
    Ok(status)
}

fn replay(setup: &Setup) -> Result<Status> {
    let cases = setup.corpus.load(&setup.spec)?;
    let (count, name) = (counted(cases.len(), "case"), &setup.spec.name);
    let failures = count_failures(setup, cases)?;
    say(format_args!("{name}: {count} replayed, {}\n", counted(failures, "failure")))?;
    Ok(Status::wrong_if(failures > 0))
}

/// Replays cases, and reports each that fails.
fn count_failures(setup: &Setup, cases: Vec<Stored>) -> Result<usize> {
    let mut failures = 0;
    for (Stored { origin, .. }, tried) in cases.iter().zip(setup.replay_all(&cases)?) {
        match tried {
            Tried::Failed(finding) => {
                let mut failure = Failure::new(&setup.spec, *finding);
                failure.note("from", origin);
                say(failure.render(terminal::style()) + "\n")?;
                failures += 1;
            }
            Tried::Passed { expected, .. } if expected.reference_time().is_some() => {}
            _ => warn(format_args!("warning: kept, but passed over: {origin}: {NO_ANSWER}")),
        }
    }
    Ok(failures)
}
