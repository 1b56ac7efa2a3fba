//! What the rules mean. `resolve` binds their names, `bounds` narrows the `variables`, and `checking` holds a
//! test to the result. `roles` say what moves with the grid, and `slips` refuses what cannot be meant.
//! `answers` and `turned_answers` compare as the rules allow, and `contest` reads and writes a `stdin:` layout.

pub(super) mod answers;
pub(super) mod bounds;
pub(super) mod cell_lists;
pub(super) mod checking;
pub(super) mod contest;
pub(super) mod formula;
pub(super) mod relations;
pub(super) mod resolve;
pub(super) mod roles;
pub(super) mod slips;
pub(super) mod turned_answers;
pub(super) mod variables;
