//! The `gridfuzz` command, but for its list of built-in problems, which the binary passes to [`main`].
//!
//! It runs other people's code only on Unix-like systems.

mod built_in;
#[cfg(unix)]
mod check;
mod commands;
#[cfg(unix)]
mod external;
#[cfg(unix)]
mod seeding;

pub use commands::main;
