//! The numbers that code under test reports while it runs.

use std::cell::{Cell, RefCell};

/// The largest value of each name, in one call of a function.
pub type Observed = Vec<(&'static str, i128)>;

thread_local! {
    /// It stands apart from the list, as a plain flag is all that a call outside a run should pay for.
    static IS_OBSERVING: Cell<bool> = const { Cell::new(false) };
    static IS_IN_OWN_SOLVER: Cell<bool> = const { Cell::new(false) };
    static OBSERVED: RefCell<Observed> = const { RefCell::new(Vec::new()) };
}

/// Reports a whole number that a test or a fuzz target should make as large as it can.
///
/// Call it in the function under test, as often as you like: the largest value of each name counts. The
/// search keeps the inputs that hold the record, and edits them to beat it. A pass prints each record,
/// and the corpus keeps the input that holds it. To make a number small, report its negative.
///
/// Outside a run, and on any thread that the function starts, it only reads a flag.
///
/// ```
/// # use gridfuzz_core as gridfuzz;
/// # let queue = vec![(0, 0)];
/// gridfuzz::observe("queue", queue.len());
/// ```
#[inline]
pub fn observe(name: &'static str, value: impl TryInto<i128>) {
    if IS_OBSERVING.get() {
        // Of the integers, only a `u128` can fail to fit.
        note(name, value.try_into().unwrap_or(i128::MAX));
    }
}

/// Whether a run has called one of a problem's own solvers, and not a user's function that only borrows one.
#[inline]
pub fn is_in_own_solver() -> bool {
    IS_IN_OWN_SOLVER.get()
}

/// It holds until the end of the present call.
pub(crate) fn enter_own_solver() {
    IS_IN_OWN_SOLVER.set(true);
}

fn note(name: &'static str, value: i128) {
    OBSERVED.with_borrow_mut(|observed| match observed.iter_mut().find(|it| it.0 == name) {
        Some((_, largest)) => *largest = value.max(*largest),
        None => observed.push((name, value)),
    });
}

/// Runs a `call` that does not panic, and gives what it has reported too.
pub(super) fn observing<T>(call: impl FnOnce() -> T) -> (T, Observed) {
    IS_OBSERVING.set(true);
    let result = call();
    IS_OBSERVING.set(false);
    IS_IN_OWN_SOLVER.set(false);
    (result, OBSERVED.take())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_largest_value_of_each_name_within_a_call_counts() {
        observe("queue", 99);
        let ((), observed) = observing(|| {
            [2usize, 7, 3].into_iter().for_each(|length| observe("queue", length));
            observe("cost", -4i8);
            observe("huge", u128::MAX);
        });
        assert_eq!(observed, [("queue", 7), ("cost", -4), ("huge", i128::MAX)]);
        assert_eq!(observing(|| ()).1, []);
    }
}
