//! The rules that name more than one cell.

use super::{Resolved, Resolver};
use crate::described::constraints::formula::{Formula, Predicate};
use crate::described::constraints::relations::{CellRelation, Index, NamedCell};
use crate::described::constraints::variables::Variable;
use crate::described::rule::syntax::{Comparator, Operator, Term};

impl Resolver<'_> {
    /// None unless it is one cell, with numbers and free names for indexes. Those are added to `free`.
    fn cell<'a>(&self, term: &'a Term, free: &mut Vec<&'a Term>) -> Option<NamedCell> {
        let Term::Item(name, written) = term else { return None };
        let parameter = self
            .parameter(name)
            .filter(|&it| self.depth(it) == written.len() && !self.is_ragged(it))?;
        let mut indexes = [Index::Fixed(0); 2];
        for (index, term) in indexes[2 - written.len()..].iter_mut().zip(written) {
            if self.is_free(term) && !free.contains(&term) {
                free.push(term);
            }
            *index = match term {
                &Term::Number(at) => Index::Fixed(at.try_into().ok()?),
                _ => Index::Free(free.iter().position(|it| *it == term).filter(|&it| it < 2)?),
            };
        }
        Some(NamedCell { parameter, indexes })
    }

    /// `queries[i][0] <= queries[i][2]` and the like.
    pub(super) fn comparison_of_cells(
        &mut self,
        left: &Term,
        comparison: Comparator,
        right: &Term,
    ) -> Resolved<Option<CellRelation>> {
        let mut free = Vec::new();
        let (Some(one), Some(other)) = (self.cell(left, &mut free), self.cell(right, &mut free))
        else {
            return Ok(None);
        };
        // Otherwise it would be about every pair of rows.
        let has_all =
            |cell: NamedCell| (0..free.len()).all(|at| cell.indexes.contains(&Index::Free(at)));
        if self.is_formula(left) || self.is_formula(right) || !has_all(one) || !has_all(other) {
            return Ok(None);
        }
        let parameters = &self.constraints.signature.parameters;
        let [is_text, is_other_text] = [one, other]
            .map(|it| parameters[it.parameter].has_text_in(it.column().unwrap_or(usize::MAX)));
        if is_text != is_other_text {
            return Err("one side holds characters, and the other numbers".into());
        }
        // What one index runs over must be equally long on both sides.
        let mut lengths = [None, None];
        for NamedCell { parameter, indexes } in [one, other] {
            let axes =
                indexes.into_iter().zip([Variable::Rows(parameter), Variable::Cols(parameter)]);
            for (index, length) in axes.skip(2 - self.depth(parameter)) {
                match index {
                    Index::Fixed(at) => self.keep_within(Formula::Number(at as i128), length),
                    Index::Free(free) => {
                        let first = *lengths[free].get_or_insert(length);
                        if first != length {
                            let (first, length) = (self.variable(first), self.variable(length));
                            self.require(length, Comparator::Equal, first);
                        }
                    }
                }
            }
        }
        Ok(Some(CellRelation::Compare(one, comparison, other)))
    }

    /// For the indexes of `grid[cells[i][0] - 1][cells[i][1] - 1]`.
    pub(super) fn lookup(
        &self,
        grid: usize,
        indexes: &[Term],
        predicate: &Predicate,
    ) -> Option<CellRelation> {
        let (mut free, mut at) = (Vec::new(), Vec::new());
        for index in indexes {
            let (cell, more) = match index {
                Term::Operation(sign @ (Operator::Add | Operator::Subtract), cell, number) => {
                    let Term::Number(number) = **number else { return None };
                    (&**cell, if *sign == Operator::Add { number } else { -number })
                }
                cell => (cell, 0),
            };
            at.push((
                self.cell(cell, &mut free).filter(|_| !self.is_formula(cell))?,
                more.try_into().ok()?,
            ));
        }
        let at: [(NamedCell, i64); 2] = at.try_into().ok()?;
        let is_sound =
            free.len() == 1 && at.iter().all(|(cell, _)| cell.indexes.contains(&Index::Free(0)));
        (is_sound && self.depth(grid) == 2 && !self.is_ragged(grid)).then(|| CellRelation::Lookup {
            grid,
            at,
            predicate: predicate.clone(),
        })
    }

    pub(super) fn add_distinct_rows(&mut self, name: &str, columns: &[usize]) -> Resolved<()> {
        let list = self.table(name)?;
        if self.depth(list) < 2 || self.is_ragged(list) {
            return Err(format!("`{name}` has no rows of one width; write `distinct({name})`"));
        }
        for &column in columns {
            self.keep_within(Formula::Number(column as i128), Variable::Cols(list));
        }
        self.constraints
            .relations
            .push((CellRelation::DistinctRows { list, columns: columns.into() }, self.rule));
        Ok(())
    }
}
