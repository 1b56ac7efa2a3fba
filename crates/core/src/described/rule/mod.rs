//! A rule as a formula: its `syntax`, the `grammar` that reads it, and the `parameters` that it implies.
//! The `oracle` works rules out as they are written, as a second opinion for the tests.

pub(super) mod grammar;
pub(super) mod oracle;
pub(super) mod parameters;
pub(super) mod syntax;
