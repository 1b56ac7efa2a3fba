use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use super::writer;
use crate::commands::Status;
use crate::commands::arguments::OneProblem;
use crate::commands::terminal::{self, say};
use gridfuzz_core::corpus::{Stored, files_under, is_case_file};
use gridfuzz_core::generate::bytes;
use gridfuzz_core::harness::Setup;
use gridfuzz_core::model::{Answer, Input, Spec};
use gridfuzz_core::text::{counted, printable};

/// Go through libFuzzer's artifacts and corpus folders, keeping what fails or is lacking
#[derive(Args)]
#[command(
    after_help = "Example:\n  gridfuzz corpus import snakes fuzz/artifacts/snakes fuzz/corpus/snakes"
)]
pub(super) struct Import {
    #[command(flatten)]
    pub problem: OneProblem,

    /// Inputs of the problem's fuzz target, corpus files, or folders of either
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

impl Import {
    pub fn run(&self, mut setup: Setup) -> Result<Status> {
        let mut inputs = Vec::new();
        for path in &self.paths {
            for file in files_under(path)? {
                inputs.push(Stored::with_origin(
                    file.display(),
                    read_input(&setup.spec, &file)?,
                    Answer::Unknown,
                ));
            }
        }
        let stored = writer(&setup)?.cases;
        setup.fill_gaps_in(&stored);
        let (read, mut failing) = (counted(inputs.len(), "input"), 0);
        for (case, tried) in inputs.iter().zip(setup.replay_all(&inputs)?) {
            if let Some(finding) = tried.finding() {
                say(setup.shrink_and_save(finding, Some(&case.origin))?.render(terminal::style())
                    + "\n")?;
                failing += 1;
            }
        }
        for save in setup.take_save_notes() {
            say(save.note + "\n")?;
        }
        say(format_args!("{}: {read} read, {failing} failing\n", setup.spec.name))?;
        Ok(Status::wrong_if(failing > 0))
    }
}

fn read_input(spec: &Spec, path: &Path) -> Result<Input> {
    let unreadable = || format!("cannot read {}", printable(path.display()));
    let bytes = fs::read(path).with_context(unreadable)?;
    // Any bytes make a grid, so text read as bytes would silently be another one.
    if !is_case_file(path) {
        return Ok(bytes::decode(spec, &bytes));
    }
    let advice =
        || format!("{} is not a corpus file (`corpus add` takes pasted grids)", path.display());
    Ok(Stored::parse(spec, path, &bytes).with_context(advice)?.input)
}
