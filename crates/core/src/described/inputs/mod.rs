//! Making inputs that keep the rules. `building` chooses `sizes`, paints the main table, sets its `markers`,
//! adds the other `arguments`, and has `repair` and `related_cells` mend the result, as `edits` does after a
//! change. `many_tests` puts several tests in one input, and
//! `described` hands it all to the harness.

mod arguments;
mod boards;
mod building;
pub(super) mod described;
mod drawing;
mod edits;
pub(super) mod empty;
mod extremes;
pub(super) mod free_text;
pub(super) mod generator;
pub(super) mod many_tests;
mod markers;
mod related_cells;
mod repair;
mod sizes;
pub(super) mod symmetry;
