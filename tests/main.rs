//! The tests from outside. They are one program, so that they are compiled and linked once.
//!
//! None depends on how fast the machine is. A right solution gets pasted inputs, or a problem so
//! small that the search ends by itself, and a wrong one ends the search by failing.
//!
//! Those marked slow mostly wait for a compiler, a limit or a long hunt. `cargo test -- --ignored`
//! runs them, and so does CI.

mod alone;
mod cache;
mod case_files;
mod check;
mod climbing;
mod commands;
#[cfg(feature = "cli")]
mod common;
mod compare;
mod comparisons;
mod contest;
mod defaults;
mod described;
mod gridless;
mod languages;
mod library;
mod no_reference;
mod own_programs;
mod reader;
mod released;
mod reports;
mod rerun;
mod seeding;
mod signals;
mod timing;
mod types;
mod verdicts;
