//! The library's front, where a problem is a type. Each item here hands over to code that takes a
//! problem as a value, so that only this folder is compiled again for each problem.

pub(crate) mod adapter;
pub(crate) mod campaign;
pub(crate) mod case;
#[doc(hidden)]
pub mod fuzzing;
pub(crate) mod problem;
