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

pub use answer::{Answer, to_json};
pub(crate) use answer::{Mismatch, TypedAnswer, has_null};
pub(crate) use checker::in_process_checker;
pub use checker::{Checker, CheckerFactory, Ruling};
pub use dice::Dice;
pub use dice::fresh_seed;
pub use edit::{Edit, turned};
pub(crate) use edit::{Symmetry, TURNS};
pub use grid::{Grid, InvalidGrid};
pub(crate) use input::Complexity;
pub use input::Input;
pub use panics::catch;
pub(crate) use printed::SET;
pub use rules::{BuiltInFiles, EdgeCase, Example, Info, Namesake, Rules};
pub(crate) use rules::{KnownMistake, Property};
pub(crate) use signature::{CHARACTERS, NO_LETTER};
pub use signature::{Notation, Parameter, Signature, Table, text};
pub use solver::{Ask, Function, How, Kind, Outcome, Run, Solver, SolverFactory, WarmRunsDiffer};
