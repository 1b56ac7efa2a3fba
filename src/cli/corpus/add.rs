use anyhow::{Result, bail};
use clap::Args;

use super::{fails, writer};
use crate::Problem;
use crate::cli::Status;
use crate::cli::input::Input;
use crate::cli::terminal::say;
use crate::corpus::{Corpus, Stored};
use crate::statement::{Name, with_problem};

/// Store grids of your own, with the reference's answer
#[derive(Args)]
#[command(
    after_help = "Example:\n  echo '[[2,1],[0,3]]' | gridfuzz corpus add forest --name corner --why 'Turns once.'"
)]
pub(super) struct Add {
    /// A name or LeetCode number
    #[arg(ignore_case = true)]
    problem: Name,

    #[command(flatten)]
    input: Input,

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
    pub fn run(&self, corpus: &Corpus) -> Result<Status> {
        with_problem!(self.problem, P => self.add::<P>(corpus))
    }

    fn add<P: Problem>(&self, corpus: &Corpus) -> Result<Status> {
        // All is read first, so that bad input stores nothing.
        let cases: Vec<_> = self.input.cases::<P>()?.collect::<Result<_>>()?;
        let mut writer = writer::<P>(corpus)?;
        let path = writer.folder.join(format!("{}.txt", self.name));
        if path.exists() {
            bail!("{} exists already; choose another --name", path.display());
        }
        let mut wrong = false;
        for case in cases {
            let stored = || Stored::new(case.clone(), self.why.clone());
            match writer.holding(&case) {
                Some(twin) => {
                    say(format_args!("not saved: {} holds this grid already\n", twin.origin))?
                }
                None => {
                    let origin = writer.add(&self.name, stored())?;
                    say(format_args!("saved {origin}\n"))?;
                    wrong |= fails(Stored { origin, ..stored() })?;
                }
            }
        }
        Ok(Status::wrong_if(wrong))
    }
}
