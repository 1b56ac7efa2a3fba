//! Where inputs come from: a seed, a fuzzer's bytes, or an edit of another input.
//!
//! `shapes` lays out walls and corridors for every problem. For one that is known only by its
//! rules, a `recipe` paints them with a `palette` of the values in a `domain`, and the `sweep` is
//! the list of recipes that is gone through in full.

pub(crate) mod bytes;
pub(crate) mod domain;
pub(crate) mod mutator;
pub(crate) mod palette;
pub(crate) mod paths;
mod ration;
pub(crate) mod recipe;
pub(crate) mod schedule;
pub(crate) mod shapes;
pub(crate) mod sweep;
