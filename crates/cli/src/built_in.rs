//! The problems that the command knows by name.

use std::sync::{Arc, LazyLock, OnceLock};

use gridfuzz_core::model::Spec;

/// A problem, with what its LeetCode statement says of it.
pub struct BuiltIn {
    /// Its name on the command line.
    pub name: &'static str,
    /// Most commands need only one problem, so each is made on first use.
    pub spec: LazyLock<Arc<Spec>>,
    /// Its number on LeetCode, which serves as a name too.
    pub number: &'static str,
    /// What it asks for.
    pub title: &'static str,
    /// Its constraints, in words.
    pub constraints: &'static str,
    /// The function that solutions define, in snake case.
    pub function: &'static str,
}

/// They are global because clap asks a type, and not a value, which names it accepts.
static PROBLEMS: OnceLock<Vec<BuiltIn>> = OnceLock::new();

impl BuiltIn {
    pub(crate) fn register(problems: Vec<Self>) {
        PROBLEMS.get_or_init(|| problems);
    }

    pub(crate) fn all() -> &'static [Self] {
        PROBLEMS.get().map_or(&[], Vec::as_slice)
    }
}
