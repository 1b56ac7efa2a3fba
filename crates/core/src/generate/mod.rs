//! Where inputs come from: a seed, a fuzzer's bytes, or an edit of another input.
//!
//! `shapes` lays out walls and corridors for every problem. For one that is known only by its
//! rules, a `recipe` paints them with a `palette` of the values in a `domain`, and the `sweep` is
//! the list of recipes that is gone through in full. `schedule` numbers inputs, and `bands` share
//! time between sizes where inputs are not counted but timed. The `explorer` draws from those
//! for a search, and from what it learns: a `pool` of inputs for all `classes` of answer, and `walks`.
//! Every engine also climbs: it keeps the inputs that hold `records`, and tries edits for their `growth`.

pub mod bands;
pub mod bytes;
pub mod classes;
pub(crate) mod domain;
pub mod edits;
pub mod explorer;
pub(crate) mod growth;
pub(crate) mod mutator;
pub(crate) mod palette;
pub mod paths;
mod pool;
pub(crate) mod recipe;
pub mod records;
pub mod schedule;
#[warn(missing_docs)]
pub mod shapes;
mod stream;
pub mod sweep;
mod walks;
