use anyhow::{Result, bail};
use clap::Args;

use super::{count_failures, writer};
use crate::commands::Status;
use crate::commands::arguments::OneProblem;
use crate::commands::paste::Paste;
use crate::commands::terminal::say;
use gridfuzz_core::corpus::Stored;
use gridfuzz_core::harness::{Setup, new_case};
use gridfuzz_core::model::Input;

/// Store grids of your own, with the reference's answer
#[derive(Args)]
#[command(
    after_help = "Example:\n  echo '[[2,1],[0,3]]' | gridfuzz corpus add forest --name corner --why 'Turns once.'"
)]
pub(super) struct Add {
    #[command(flatten)]
    pub problem: OneProblem,

    #[command(flatten)]
    paste: Paste,

    /// The file's name, without `.txt`; further grids get NAME-2 and so on
    #[arg(long, value_parser = file_name)]
    name: String,

    /// Why the case is there
    #[arg(long, value_name = "TEXT", default_value = "Added with `gridfuzz corpus add`.", value_parser = reason)]
    why: String,
}

fn file_name(name: &str) -> Result<String, &'static str> {
    let allowed =
        name.chars().all(|character| character.is_alphanumeric() || "-_".contains(character));
    let fits = allowed && (1..=100).contains(&name.len()) && !name.starts_with('-');
    fits.then(|| name.into()).ok_or("a name is up to 100 letters, digits, hyphens and underscores")
}

fn reason(why: &str) -> Result<String, &'static str> {
    if why.trim().is_empty() { Err("the reason is empty") } else { Ok(why.trim().into()) }
}

impl Add {
    pub fn run(&self, setup: &Setup) -> Result<Status> {
        // All is read and answered first, so that bad input stores nothing.
        let inputs: Vec<_> = self.paste.inputs(&setup.spec)?.collect::<Result<_>>()?;
        let why = self.why.clone();
        let cases = setup.run(move |session| {
            let case = |input: &Input| {
                let answer = session.reference.answer(input)?;
                Ok(new_case(&session.spec, input, &answer, why.clone()))
            };
            inputs.iter().map(case).collect::<Result<Vec<_>>>()
        })?;
        let mut writer = writer(setup)?;
        let path = writer.folder.join(format!("{}.txt", self.name));
        if path.exists() {
            bail!("{} exists already; choose another --name", path.display());
        }
        let mut saved = Vec::new();
        for case in cases {
            let (origin, is_new) = writer.add_unless_held(&self.name, case.clone())?;
            if !is_new {
                say(format_args!("not saved: {origin} holds this input already\n"))?;
                continue;
            }
            say(format_args!("saved {origin}\n"))?;
            saved.push(Stored { origin, ..case });
        }
        // With no solver of the problem's own, there is nothing to test on them.
        let has_solvers = !setup.spec.own.fast_solvers.is_empty();
        Ok(Status::wrong_if(has_solvers && count_failures(setup, saved)? > 0))
    }
}
