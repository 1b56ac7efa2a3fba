//! The folder in which one solution is adjusted and built.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Error, Result};

use super::cache::Cache;
use super::outline::Definition;
use super::process::Launch;
use super::source::{Source, pattern};
use super::tidy::Tidy;
use gridfuzz_core::model::{Parameter, hash_of};

/// The function that a driver is to call.
#[derive(Clone)]
pub(super) struct Call {
    pub function: Definition,
    /// Those of the problem, in the notation that the function declares.
    pub parameters: Vec<Parameter>,
    /// The argument that is the answer, if the function returns nothing.
    pub in_place: Option<usize>,
    /// If not, it is given the `int` grid of a built-in problem.
    pub takes_declared_types: bool,
}

/// What a language makes of a solution.
pub(super) struct Built {
    pub launch: Launch,
    /// The driver for warm runs of a whole program.
    pub warm: Option<Launch>,
    /// The names that judges have, and that came after the runtime at hand.
    pub too_new: Vec<&'static str>,
}

impl From<Launch> for Built {
    fn from(launch: Launch) -> Self {
        Self { launch, warm: None, too_new: Vec::new() }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("it does not compile:\n{shown}")]
pub(super) struct Refusal {
    pub message: String,
    pub shown: String,
}

/// All that the compiler printed, or nothing if the error is of another kind.
pub(super) fn complaint(error: &Error) -> &str {
    error.downcast_ref().map_or("", |refusal: &Refusal| &refusal.message)
}

/// The types that a compiler finds in two places, as their full names in the file's `own` packages.
/// Naming each outright makes what is supplied unasked give way to what the file imports.
pub(super) fn clashing_types(error: &Error, own: &[&str]) -> Vec<String> {
    let full_name = pattern(r"\b([\w.]+)\.[A-Z]\w*");
    let mut types = Vec::new();
    for found in full_name.captures_iter(complaint(error)) {
        if own.contains(&&found[1]) && !types.contains(&found[0].to_owned()) {
            types.push(found[0].to_owned());
        }
    }
    types
}

/// Tries each way of building until one is not refused. If all are, the first has the last word.
pub(super) fn first_that_builds<Way, T>(
    ways: impl IntoIterator<Item = Way>,
    mut build: impl FnMut(Way) -> Result<T>,
) -> Result<T> {
    let mut first_refusal = None;
    for way in ways {
        match build(way) {
            Err(error) if error.is::<Refusal>() => first_refusal = first_refusal.or(Some(error)),
            ended => return ended,
        }
    }
    Err(first_refusal.context("there is no way to build it")?)
}

/// What building one solution needs.
pub(super) struct BuildDir {
    pub source: Source,
    /// The user's own file.
    pub original: PathBuf,
    /// The folder of the user's file, where its own includes and imports lie.
    pub home: PathBuf,
    pub scratch: PathBuf,
    /// The name of the adjusted copy in the scratch folder.
    pub copy: String,
    pub tidy: Tidy,
    /// Whether it is to be timed, and so built as a judge would, without checks.
    pub is_optimised: bool,
    pub cache: Option<Cache>,
    /// What a build depends on: the hash of each file so far, and the version of each tool found.
    pub written: RefCell<BTreeMap<String, u64>>,
    pub toolchains: RefCell<BTreeSet<String>>,
}

impl BuildDir {
    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.scratch.join(name);
        self.written.borrow_mut().insert(name.into(), hash_of(text));
        fs::create_dir_all(path.parent().unwrap_or(&self.scratch))
            .and_then(|()| fs::write(path, text))
            .with_context(|| format!("cannot write in {}", self.scratch.display()))
    }

    /// How to start a program that was built here.
    pub fn built(&self, name: &str) -> Launch {
        Launch::new(self.scratch.join(name), &self.scratch)
    }

    /// Blanks each method that `marker` annotates, and that line before a class, since its test framework is not at
    /// hand.
    pub fn remove_tests(&mut self, marker: &str) {
        let (functions, is_test) = (self.source.functions.clone(), pattern(marker));
        for test in functions.into_iter().filter(|function| is_test.is_match(&function.preamble)) {
            self.source.blank(test.item);
        }
        self.source.blank_all(self.source.find(&format!(r"(?m)^[ \t]*{marker}.*")));
    }

    /// Takes every match out of the source, and gives them on one line.
    pub fn lift(&mut self, regex: &str) -> Vec<String> {
        let found = self.source.find_at_top_level(regex);
        found.into_iter().map(|range| self.source.blank(range).replace('\n', " ")).collect()
    }
}
