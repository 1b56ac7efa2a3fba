//! From a pasted text to rules. `statement` finds the `examples` and the rules, and `phrases`, `points`,
//! `latex`, `numbers` and `aliases` turn prose into formulas. `atcoder` translates that judge's statements.
//! `unclear` words the refusals, and `doubts` finds prose that no rule answers to.

mod aliases;
pub(super) mod atcoder;
pub(super) mod doubts;
pub(super) mod examples;
mod latex;
pub(super) mod numbers;
pub(super) mod pasted;
mod phrases;
mod points;
pub(super) mod statement;
pub(super) mod unclear;
