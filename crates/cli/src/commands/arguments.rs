//! Arguments that several commands share.

use std::env;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;

use super::against::Against;
use super::problem::{GeneratorFlags, Loaded, NameOrPath, Named, built_in_name, with_reference};
use crate::built_in::built_in;
use gridfuzz_core::corpus::Corpus;
use gridfuzz_core::model::{BuiltIn, Spec};

#[derive(Args)]
pub(super) struct Problems {
    /// Names or LeetCode numbers [default: all]
    #[arg(value_name = "PROBLEM", ignore_case = true, value_parser = built_in_name())]
    named: Vec<&'static BuiltIn>,
}

impl Problems {
    pub fn chosen(&self) -> Vec<&'static BuiltIn> {
        if self.named.is_empty() { built_in().to_vec() } else { self.named.clone() }
    }
}

#[derive(Args)]
pub(super) struct AnyProblems {
    /// Names, LeetCode numbers or description files [default: the built-in problems]
    #[arg(value_name = "PROBLEM", ignore_case = true, value_parser = NameOrPath)]
    named: Vec<Named>,
    #[command(flatten)]
    generator: GeneratorFlags,
}

impl AnyProblems {
    pub fn is_default(&self) -> bool {
        self.named.is_empty() && !self.generator.is_given()
    }

    pub fn open(&self, against: &Against) -> Result<Vec<Arc<Spec>>> {
        if self.is_default() {
            built_in().iter().map(|&problem| Named::BuiltIn(problem).open(against)).collect()
        } else if self.named.is_empty() {
            Ok(vec![Loaded::of_generator(&self.generator, against)?.spec(&[])?.into()])
        } else {
            self.named.iter().map(|named| named.open(against)).collect()
        }
    }
}

#[derive(Args)]
pub(super) struct OneProblem {
    /// A name, a LeetCode number or a description file
    #[arg(value_name = "PROBLEM", ignore_case = true, value_parser = NameOrPath)]
    pub named: Named,
}

impl OneProblem {
    pub fn with_reference(&self, against: &Against) -> Result<Arc<Spec>> {
        with_reference(self.named.open(against)?)
    }
}

#[derive(Args)]
pub(super) struct CorpusFolder {
    /// The corpus folder [default: $GRIDFUZZ_CORPUS, else a checkout's, else the built-in cases]
    #[arg(long = "corpus", value_name = "DIR", global = true)]
    folder: Option<PathBuf>,
}

impl CorpusFolder {
    pub fn corpus(&self) -> Corpus {
        self.chosen().or_else(checkout_corpus).map_or(Corpus::BUILT_IN, Corpus::at)
    }

    /// The folder that the flag or the variable names.
    pub fn chosen(&self) -> Option<PathBuf> {
        self.folder.clone().or_else(Corpus::chosen_folder)
    }

    /// For commands to which a missing folder means a slip, and not an empty corpus.
    pub fn existing(&self) -> Result<Corpus> {
        let corpus = self.corpus();
        match &corpus.folder {
            Some(folder) if folder.try_exists().is_ok_and(|exists| !exists) => {
                bail!("the corpus folder {} does not exist", folder.display())
            }
            _ => Ok(corpus),
        }
    }
}

fn checkout_corpus() -> Option<PathBuf> {
    Some(
        env::current_dir()
            .ok()?
            .ancestors()
            .find(|folder| Corpus::is_checkout(folder))?
            .join("corpus"),
    )
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds, from 0.001 to 1000000000")
}
