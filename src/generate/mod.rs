//! Where inputs come from: a seed, a fuzzer's bytes, or an edit of another input.

pub(crate) mod bytes;
pub(crate) mod mutator;
mod ration;
pub(crate) mod schedule;
