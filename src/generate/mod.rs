//! Where inputs come from: a seed, a fuzzer's bytes, or an edit of another input.
//!
//! `shapes` lays out walls and corridors for every problem. For one that is known only by its
//! rules, a `recipe` paints them with a `palette` of the values in a `domain`, and the `sweep` is
//! the list of recipes that is gone through in full. `schedule` numbers inputs, and `bands` share
//! time between sizes where inputs are not counted but timed. The `explorer` draws from those
//! for a search, and from what it learns: a `pool` of inputs for all `classes` of answer, and `walks`.

pub(crate) mod bands;
pub(crate) mod bytes;
pub(crate) mod classes;
pub(crate) mod domain;
pub(crate) mod edits;
pub(crate) mod explorer;
pub(crate) mod mutator;
pub(crate) mod palette;
pub(crate) mod paths;
mod pool;
pub(crate) mod recipe;
pub(crate) mod schedule;
pub mod shapes;
mod stream;
pub(crate) mod sweep;
mod walks;
