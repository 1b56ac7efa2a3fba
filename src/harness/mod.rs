//! Comparing, shrinking and reporting, written once for every problem and every kind of solver.

pub(crate) mod campaign;
pub(crate) mod failure;
pub(crate) mod oracle;
mod panics;
pub(crate) mod shrink;
pub(crate) mod solver;
pub(crate) mod tally;
pub(crate) mod watchdog;
