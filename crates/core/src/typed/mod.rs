//! The library's front, where a problem is a type, or a description with one or two functions. Each item
//! here hands over to code that takes a problem as a value, so that only this folder is compiled again
//! for each problem.

#[doc(hidden)]
pub mod adapter;
mod argument;
pub mod campaign;
pub mod case;
pub mod compare;
#[cfg(any(feature = "image", feature = "ndarray"))]
mod foreign;
pub mod function;
#[doc(hidden)]
pub mod fuzzing;
pub mod problem;
pub mod returned;
mod settings;
