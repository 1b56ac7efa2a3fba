//! What released versions promised: the public items, the command line, and the corpus format.
//!
//! The tests of stored files are frozen: they may be added to, but never changed to suit the code.
//! The others change only with an upgrade step in CHANGELOG.md.

mod api;
#[cfg(feature = "cli")]
mod commands;
mod compare;
mod corpus;
#[cfg(all(feature = "cli", unix))]
mod described;
mod stored;
