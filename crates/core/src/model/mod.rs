//! The vocabulary that everything else shares: inputs, answers, problems and solvers.

mod answer;
mod checker;
mod comparison;
#[warn(missing_docs)]
mod dice;
mod edit;
mod extremes;
#[warn(missing_docs)]
mod grid;
mod input;
mod inputs;
mod observed;
mod panics;
mod printed;
mod signature;
mod size;
mod solver;
mod spec;
mod table;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use answer::{Answer, Mismatch, TypedAnswer};
pub use checker::{Checker, CheckerFactory, Ruling};
pub use dice::{Dice, fresh_seed};
pub use edit::{Edit, Symmetry};
pub use grid::{Grid, InvalidGrid};
pub use input::{Complexity, Input, Slot};
pub use inputs::{GeneratorFactory, Inputs, SeededInputs};
pub use observed::{Observed, is_in_own_solver, observe};
pub use panics::catch;
pub use signature::{Notation, Parameter, Signature, Test, text};
pub use solver::{
    Ask, CodeFailure, Function, How, Kind, Outcome, Run, Solver, SolverFactory, WarmRunsDiffer,
};
pub use spec::{
    BuiltIn, BuiltInFiles, Code, DeclaredWork, DescriptionFile, Doubt, EdgeCase, Example,
    KnownMistake, Namesake, Own, Property, Rules, Spec,
};
pub use table::Table;

pub(crate) use answer::has_null;
pub(crate) use checker::in_process_checker;
pub(crate) use edit::TURNS;
pub(crate) use observed::enter_own_solver;
pub(crate) use panics::solver_thread;
pub(crate) use printed::SET;
pub(crate) use signature::CHARACTERS;
pub(crate) use size::{number_of_size, size_of_number};
pub(crate) use table::NO_LETTER;

/// For knowing a value again without keeping it. Unlike a `HashMap`'s, it is the same in every run.
pub fn hash_of(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// The first of each item, in their order.
pub fn without_repeats<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

/// A panic elsewhere is reported where it happened, so a poisoned lock is no news.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
