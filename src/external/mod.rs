//! Other people's code, as child processes.
//!
//! `solution` takes a file or a command to a `Program`. On the way, `source` and `entry` find the
//! function, and its language builds it with a driver in a `workshop`. `process` holds a child to
//! its limits, and `process_tree` sees that none is left behind.

mod entry;
mod languages;
mod process;
mod process_tree;
mod program;
mod solution;
mod source;
mod tidy;
mod workshop;

pub(crate) use process_tree::{Scratch, interrupted, prepare_this_process};
pub(crate) use program::Program;
pub(crate) use solution::{Solution, SourceFile};
