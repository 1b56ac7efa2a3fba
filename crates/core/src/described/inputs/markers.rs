//! Values that a grid may hold only a few of, such as a start or a key. They are no paint: the grid
//! is painted without them, and they are set one by one.

use crate::described::constraints::checking::{Constraints, Content};
use crate::described::constraints::formula::{Interval, Predicate};
use crate::generate::domain::Domain;
use crate::generate::palette::{Values, uniform};
use crate::model::Dice;

/// A value that may occur more often than this is paint like any other.
const MOST_MARKERS: i64 = 3;

pub(crate) fn is_marker(count: &Predicate, known: &[Interval]) -> bool {
    count.domain(known).highest() <= MOST_MARKERS
}

pub(crate) fn has_any(constraints: &Constraints, known: &[Interval]) -> bool {
    let mut contents = constraints.contents_of(constraints.signature.main);
    contents.any(|it| matches!(it, Content::Count(_, count) if is_marker(count, known)))
}

/// Sets any number of each marker that the rules allow, on the `spots` first.
pub(crate) fn set(
    constraints: &Constraints,
    cells: &mut [i64],
    known: &[Interval],
    spots: &[usize],
    dice: &mut Dice,
) {
    let (grid, mut spots) = (constraints.signature.main, spots.iter());
    for content in constraints.contents_of(grid) {
        let Content::Count(filter, count) = content else { continue };
        if !is_marker(count, known) {
            continue;
        }
        let domain = constraints.domain(grid, None, known).and(&filter.domain(known));
        if domain.is_empty() {
            continue;
        }
        // A rule with two ends is two of these, and the repair sees to its lower one.
        let counts = count.domain(known).and(&Domain::range(0, cells.len() as i128));
        let values = Values { domain, favoured: Vec::new() };
        for _ in 0..uniform(&counts, dice) {
            let cell = spots.next().copied().unwrap_or_else(|| dice.index(cells.len()));
            cells[cell] = values.notable(dice);
        }
    }
}
