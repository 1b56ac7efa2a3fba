//! What feeds inputs to a session.
//!
//! `campaign` counts its inputs, and `libfuzzer` is given them. `comparison` and `check` have a time
//! instead, which they spend in the one `search`.

pub(crate) mod campaign;
#[cfg(all(feature = "cli", unix))]
pub(crate) mod check;
pub(crate) mod comparison;
pub(crate) mod libfuzzer;
mod reference_errors;
pub(crate) mod report;
mod search;
#[cfg(all(feature = "cli", unix))]
pub(crate) mod seeding;
