//! Other people's code, as child processes.
//!
//! `solution` takes a file or a command to a `Program`. On the way, `outline` reads what a `source`
//! defines, `entry` chooses the function among its `versions`, and its language builds it with a
//! driver and a `toolchain` in a `build_dir`, if need be made `standalone`. `compiling` looks in
//! the `cache` first.
//!
//! As a solver it is a `child`: a function that its `driver` calls, with `replies` for answers, or a
//! `contest` program, run fresh or `warm`. `process` holds it to its limits, `endings` says why it gave
//! no answer, and `process_tree` sees that none is left behind, whatever `signals` come. A reference
//! that may be Python 2 runs in `both_pythons`. A generator, a checker or a validator is one of the `tools`.

mod both_pythons;
mod build_dir;
mod cache;
mod child;
mod compiling;
mod constants;
mod contest;
mod driver;
mod endings;
mod entry;
mod languages;
mod outline;
mod process;
mod process_tree;
mod program;
mod replies;
mod signals;
mod solution;
mod source;
mod standalone;
#[cfg(test)]
mod tests;
mod tidy;
mod toolchain;
mod tools;
mod types;
mod versions;
mod warm;

pub(crate) use both_pythons::{in_both_pythons, without_python_2};
pub(crate) use cache::Cache;
pub(crate) use entry::{IS_CORRECT, IS_VALID, Wanted};
pub(crate) use languages::is_solution;
pub(crate) use program::Program;
pub(crate) use signals::{prepare_this_process, running_time};
pub(crate) use solution::{Solution, SourceFile};
pub(crate) use toolchain::Missing;
pub(crate) use versions::Entry;
