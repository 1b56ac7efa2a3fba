//! Arguments that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Result, bail};
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use crate::corpus::Corpus;
use crate::statement::{Name, Statement, with_problem};

impl ValueEnum for Name {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.as_str()).alias(with_problem!(self, P => P::NUMBER)))
    }
}

#[derive(Args)]
pub(super) struct Problems {
    /// Names or LeetCode numbers [default: all four]
    #[arg(value_name = "PROBLEM", ignore_case = true)]
    named: Vec<Name>,
}

impl Problems {
    pub fn chosen(&self) -> Vec<Name> {
        Name::ALL
            .into_iter()
            .filter(|name| self.named.is_empty() || self.named.contains(name))
            .collect()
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
        let folder = self.folder.clone().or_else(Corpus::chosen_folder).or_else(checkout_corpus);
        folder.map_or(Corpus::BUILT_IN, Corpus::at)
    }

    /// For commands to which a missing folder means a slip, and not an empty corpus.
    pub fn existing(&self) -> Result<Corpus> {
        let corpus = self.corpus();
        match &corpus.folder {
            Some(folder) if !folder.is_dir() => {
                bail!("the corpus folder {} does not exist", folder.display())
            }
            _ => Ok(corpus),
        }
    }
}

fn checkout_corpus() -> Option<PathBuf> {
    let is_checkout = |folder: &&Path| {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        manifest.lines().take(2).eq(["[package]", "name = \"gridfuzz\""])
    };
    Some(env::current_dir().ok()?.ancestors().find(is_checkout)?.join("corpus"))
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds, from 0.001 to 1000000000")
}
