//! The library's front, where a problem is a type, or a description with one or two functions. Each item
//! here hands over to code that takes a problem as a value, so that only this folder is compiled again
//! for each problem.

pub(crate) mod adapter;
mod argument;
pub(crate) mod campaign;
pub(crate) mod case;
pub(crate) mod compare;
#[cfg(any(feature = "image", feature = "ndarray"))]
mod foreign;
pub(crate) mod function;
#[doc(hidden)]
pub mod fuzzing;
mod in_tests;
pub(crate) mod problem;
pub(crate) mod returned;
