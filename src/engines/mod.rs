//! What feeds inputs to a session: a count of inputs, libFuzzer, or a budget of time.

pub(crate) mod campaign;
#[cfg(all(feature = "cli", unix))]
pub(crate) mod check;
pub(crate) mod libfuzzer;
pub(crate) mod paced;
pub(crate) mod report;
mod trust;
