//! The words of a verdict. Fuzz targets, Rust tests and the command all print through these.
//!
//! A `failure` fits one screen, with answers that are tables `side_by_side`. A `pass` is one line.

mod failure;
mod pass;
mod side_by_side;

pub use failure::{advice_on_rules, cannot_judge};
