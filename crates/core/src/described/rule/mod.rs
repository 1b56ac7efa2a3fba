//! A rule as a formula: its `syntax`, the `grammar` that reads it, and the `parameters` that it implies.

pub(super) mod grammar;

pub(super) mod parameters;
pub(super) mod syntax;
