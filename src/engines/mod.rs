//! What feeds inputs to a session: threads, libFuzzer, or a time budget.

pub(crate) mod campaign;
#[cfg(all(feature = "cli", unix))]
pub(crate) mod check;
pub(crate) mod libfuzzer;
