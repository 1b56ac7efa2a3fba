//! What the functions that are meant for a `#[test]` share.

use std::env;
use std::path::PathBuf;

use crate::corpus::{Corpus, CorpusError};
use crate::model::fresh_seed;

pub(super) fn seed_of_test() -> u64 {
    let Some(seed) = env::var_os("GRIDFUZZ_SEED") else { return fresh_seed() };
    let number = seed.to_str().and_then(|seed| seed.parse().ok());
    number.unwrap_or_else(|| panic!("GRIDFUZZ_SEED is {seed:?}, not a whole number"))
}

pub(super) fn corpus_of_test() -> Option<PathBuf> {
    let own = env::var_os("CARGO_MANIFEST_DIR").map(|root| PathBuf::from(root).join("corpus"));
    Corpus::chosen_folder().or(own)
}

/// Any other error is a mistake in the caller's code, and a panic.
#[track_caller]
pub(super) fn corpus_error(error: anyhow::Error) -> CorpusError {
    match error.downcast() {
        Ok(error) => error,
        Err(error) => panic!("{error:#}"),
    }
}
