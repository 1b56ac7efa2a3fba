//! Which tables are lists of cells, and where those cells lie on the grid.

use super::checking::Constraints;
use super::relations::{CellRelation, Index, NamedCell};
use super::variables::{Variable, Variables};
use crate::generate::domain::Domain;
use crate::model::Table;

/// Whether an argument's rows start with a row and a column: two numbers that are distinct pairs or have
/// bounds of their own, and are not compared as the ends of a range are.
pub(crate) fn is_list_of_cells(constraints: &Constraints, list: usize) -> bool {
    let parameter = &constraints.signature.parameters[list];
    let is_range = |(relation, _): &(CellRelation, usize)| {
        let is_end = |cell: &NamedCell| {
            cell.parameter == list && matches!(cell.indexes[1], Index::Fixed(0 | 1))
        };
        matches!(relation, CellRelation::Compare(one, comparison, other) if is_end(one) && is_end(other) && comparison.direction().is_some())
    };
    let has_own_bounds = |column| {
        let rules = || constraints.cell_rules(list, Some(column)).map(|(_, is_own)| is_own);
        // The first table is a grid if it has a rule for all its cells, whatever else it has.
        rules().any(|is_own| is_own)
            && (list != constraints.signature.main || rules().all(|is_own| is_own))
    };
    parameter.depth == 2
        && (0..2).all(|column| !parameter.has_text_in(column))
        && ((0..2).all(has_own_bounds) || constraints.has_distinct_pairs(list))
        && !constraints.relations.iter().any(is_range)
}

/// The single number that bounds the rows or the columns of a board, if one does.
pub(crate) fn side(constraints: &Constraints, list: usize, column: usize) -> Option<usize> {
    let Variables { all, .. } = &constraints.variables;
    let bounds_it = |variable: &usize| {
        constraints.cell_rules(list, Some(column)).any(|it| it.0.uses(*variable))
    };
    (0..all.len()).filter(|&variable| matches!(all[variable], Variable::Item(..))).find(bounds_it)
}

/// The numbers of the first row and column, if a list's columns from `first` on name cells of the grid.
pub(crate) fn origin_on_grid(columns: &[Domain], first: usize, grid: &Table) -> Option<[i64; 2]> {
    let [rows, cols] = columns.get(first..first + 2)? else { return None };
    (rows.size() == grid.rows as i128 && cols.size() == grid.cols as i128)
        .then(|| [rows.lowest(), cols.lowest()])
}

/// Moves a list's cells with the grid's, whose former numbers `sources` has. Those that are gone leave the list.
pub(crate) fn follow(list: &mut Table, columns: &[Domain], grid: &Table, sources: &Table) {
    let mut places = vec![None; grid.cells.len()];
    for (now, &source) in sources.cells.iter().enumerate().filter(|(_, it)| **it >= 0) {
        places[source as usize] = Some((now / sources.cols, now % sources.cols));
    }
    let mut stays = vec![true; list.rows];
    // A rectangle has a second corner.
    for first in [0, 2] {
        let Some([top, left]) = origin_on_grid(columns, first, grid) else { continue };
        for (row, stays) in list.cells.chunks_mut(list.cols.max(1)).zip(&mut stays) {
            let before =
                usize::try_from((row[first] - top) * grid.cols as i64 + row[first + 1] - left);
            match before.ok().and_then(|at| *places.get(at)?) {
                Some((down, right)) => {
                    (row[first], row[first + 1]) = (top + down as i64, left + right as i64)
                }
                None => *stays &= first > 0,
            }
        }
    }
    if stays.contains(&true) {
        list.retain_rows(|row| stays[row]);
    }
}
