//! What feeds inputs to a session.
//!
//! `campaign` counts its inputs, and `libfuzzer` is given them. `comparison` has a time instead, which
//! it spends in the `search`, as the command's `check` does.

pub mod campaign;
pub mod comparison;
pub(crate) mod libfuzzer;
pub mod reference_errors;
pub mod report;
pub mod search;
