//! What released versions promised: the public items, the command line, and the corpus format.
//!
//! A test here may be added to, but never changed to suit the code.

mod api;
#[cfg(feature = "cli")]
mod commands;
mod compare;
mod corpus;
#[cfg(all(feature = "cli", unix))]
mod described;
