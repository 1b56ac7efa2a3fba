//! The vocabulary that everything else shares: inputs, answers, rules and solvers.

mod answer;
mod checker;
mod comparison;
mod dice;
mod edit;
mod grid;
mod input;
mod panics;
mod printed;
mod rules;
mod signature;
mod solver;

pub(crate) use answer::{Answer, Mismatch, TypedAnswer, has_null, to_json};
pub(crate) use checker::{Checker, CheckerFactory, Ruling, in_process_checker};
pub use dice::Dice;
pub(crate) use dice::fresh_seed;
pub(crate) use edit::{Edit, Symmetry, TURNS, turned};
pub use grid::{Grid, InvalidGrid};
pub(crate) use input::{Complexity, Input};
pub use panics::catch;
pub(crate) use printed::SET;
pub(crate) use rules::{EdgeCase, Example, Info, KnownMistake, Namesake, Property, Rules};
pub(crate) use signature::{CHARACTERS, NO_LETTER, Notation, Parameter, Signature, Table, text};
pub(crate) use solver::{
    Ask, Function, How, Kind, Outcome, Run, Solver, SolverFactory, WarmRunsDiffer,
};
