//! From a pasted text to rules. `statement` finds the `examples` and the rules, and `phrases`, `points`,
//! `latex`, `numbers` and `aliases` turn prose into formulas. `atcoder` translates the `sections` of that
//! judge's statements, and what does not load gets a `draft`. `unclear` words the refusals, and `doubts` finds
//! prose that no rule answers to.

mod aliases;
pub(super) mod atcoder;
pub(super) mod doubts;
pub(super) mod draft;
pub(super) mod examples;
mod latex;
mod leetgo;
pub(super) mod numbers;
pub(super) mod pasted;
mod phrases;
mod points;
mod sections;
pub(super) mod statement;
pub(super) mod unclear;
