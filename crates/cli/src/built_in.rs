//! The problems that the command knows by name.

use std::sync::OnceLock;

use gridfuzz_core::model::BuiltIn;

/// They are global because clap asks for the names that it accepts with no value at hand.
pub(crate) static PROBLEMS: OnceLock<Vec<&BuiltIn>> = OnceLock::new();

pub(crate) fn built_in() -> &'static [&'static BuiltIn] {
    PROBLEMS.get().map_or(&[], Vec::as_slice)
}
