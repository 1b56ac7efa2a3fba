//! Repairing tables to keep the rules that hold cells to other cells.

use std::collections::HashSet;

use crate::described::constraints::checking::Constraints;
use crate::described::constraints::formula::{Formula, Interval, Predicate};
use crate::described::constraints::relations::{CellRelation, firsts, holds, looked_up};
use crate::model::Table;

/// Mending one relation can break another, as in `a <= b <= c`, so they take turns.
pub(crate) fn repair(constraints: &Constraints, tables: &mut [Table], known: &[Interval]) {
    for _ in &constraints.relations {
        let mut was_sound = true;
        for (relation, _) in &constraints.relations {
            if relation.broken_at(tables, known).is_some() {
                relation.repair(constraints, tables, known);
                was_sound = false;
            }
        }
        if was_sound {
            break;
        }
    }
}

impl CellRelation {
    fn repair(&self, constraints: &Constraints, tables: &mut [Table], known: &[Interval]) {
        match self {
            &Self::Compare(left, comparison, right) => {
                let domains = [left, right]
                    .map(|cell| constraints.domain(cell.parameter, cell.column(), known));
                for turn in left.turns(tables) {
                    let Some((at, other_at)) =
                        left.place(tables, turn).zip(right.place(tables, turn))
                    else {
                        continue;
                    };
                    let (mut one, mut other) =
                        (tables[left.parameter].cells[at], tables[right.parameter].cells[other_at]);
                    if holds(one, comparison, other) {
                        continue;
                    }
                    let beside = |value: i64, comparison| {
                        Predicate::Compare(comparison, Formula::Number(value.into())).domain(&[])
                    };
                    // An exchange keeps the values as varied as they were.
                    if holds(other, comparison, one)
                        && domains[0].contains(other)
                        && domains[1].contains(one)
                    {
                        (one, other) = (other, one);
                    } else {
                        one = domains[0]
                            .and(&beside(other, comparison))
                            .or_if_empty(&domains[0])
                            .nearest(one);
                        other = domains[1]
                            .and(&beside(one, comparison.flipped()))
                            .or_if_empty(&domains[1])
                            .nearest(other);
                    }
                    tables[left.parameter].cells[at] = one;
                    tables[right.parameter].cells[other_at] = other;
                }
            }
            Self::Lookup { grid, at, predicate } => {
                let allowed = predicate.domain(known).and(&constraints.domain(*grid, None, known));
                for turn in at[0].0.turns(tables) {
                    if let Some(cell) = looked_up(*grid, at, tables, turn) {
                        tables[*grid].cells[cell] = allowed.nearest(tables[*grid].cells[cell]);
                    }
                }
            }
            Self::DistinctRows { list, columns } => {
                let mut stays = firsts(&tables[*list], columns);
                // In one column, a repeat gives way to a value that is still free.
                if let (&[column], table) = (&columns[..], &mut tables[*list]) {
                    let values = constraints.domain(*list, Some(column), known);
                    let used: HashSet<i64> =
                        (0..table.rows).map(|row| table.get(row, column)).collect();
                    let free = (0..values.size())
                        .map(|rank| values.nth(rank))
                        .filter(|it| !used.contains(it));
                    let repeats = table
                        .cells
                        .chunks_mut(table.cols)
                        .zip(&mut stays)
                        .filter(|(_, stays)| !**stays);
                    for ((row, stays), value) in repeats.zip(free) {
                        (row[column], *stays) = (value, true);
                    }
                }
                tables[*list].retain_rows(|row| stays[row]);
            }
        }
    }
}
