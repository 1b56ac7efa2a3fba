#![no_main]

#[path = "../../src/problems/mod.rs"]
pub mod problems;

gridfuzz::fuzz_target!(problems::snakes::Snakes);
