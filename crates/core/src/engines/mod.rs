//! The ways to feed the harness with inputs.
//!
//! A `run` in this process takes the `counted` loop or the `timed` one, and ends in a `report`. The timed
//! loop is built on the `search`, as `gridfuzz check` is. Under `libfuzzer`, that decides what comes next.

mod counted;
pub(crate) mod libfuzzer;
pub mod report;
pub mod run;
pub mod search;
mod timed;
