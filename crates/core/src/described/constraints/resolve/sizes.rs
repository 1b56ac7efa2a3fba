//! Where `m` and `n` name something else, and still are the size of the grid.

use super::Resolver;
use crate::described::constraints::formula::Formula;
use crate::described::constraints::variables::{COLS, Condition, ROWS, Variable};
use crate::described::rule::syntax::{Comparator, Term};

impl Resolver<'_> {
    pub(super) fn tie_sizes(&mut self) {
        for (name, side) in [("m", ROWS), ("n", COLS)] {
            let sizes = [self.size_as_argument(name, side), self.size_of_second_grid(name, side)];
            for size in sizes.into_iter().flatten() {
                self.require(Formula::Variable(side), Comparator::Equal, size);
            }
        }
    }

    /// A function may take `m` and `n` beside the grid, with no rule to say that they are its size.
    fn size_as_argument(&mut self, name: &str, side: usize) -> Option<Formula> {
        let parameter = self.parameter(name).filter(|&it| self.depth(it) == 0)?;
        let uses_side = |it: &Condition| it.uses(side);
        let is_free = !self.constraints.variables.conditions.iter().any(uses_side);
        is_free.then(|| self.variable(Variable::Item(parameter, 0)))
    }

    /// `other.length == m` leaves `m` the rows of the grid too, if no rule speaks of `grid.length`.
    fn size_of_second_grid(&mut self, name: &str, side: usize) -> Option<Formula> {
        let is_side_of = |term: &Term, is_meant: &dyn Fn(usize) -> bool| match term {
            Term::Length(of, level) => *level == side && self.parameter(of).is_some_and(is_meant),
            _ => false,
        };
        let mut parts = self.constraints.stated.iter().flat_map(|stated| stated.rule.parts());
        let is_spoken_of =
            parts.any(|part| is_side_of(part, &|it| it == self.constraints.signature.main));
        let &(_, meaning) = self.definitions.iter().find(|it| it.0 == name)?;
        let is_tied = !is_spoken_of && is_side_of(meaning, &|it| self.depth(it) == 2);
        is_tied.then(|| self.formula(meaning).ok())?
    }
}
