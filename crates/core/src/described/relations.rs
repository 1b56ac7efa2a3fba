//! Rules that hold cells to other cells: checking them, and repairing tables to keep them.

use std::collections::HashSet;

use super::constraints::Constraints;
use super::formula::{Formula, Interval, Predicate};
use super::syntax::Comparison;
use crate::model::Table;

pub(super) enum Relation {
    Compare(Cell, Comparison, Cell),
    /// A rule on the cell of `grid` that each row of a list names. Each index has a number added to it.
    Lookup {
        grid: usize,
        at: [(Cell, i64); 2],
        predicate: Predicate,
    },
    /// With no columns, it is about all of them.
    DistinctRows {
        list: usize,
        columns: Vec<usize>,
    },
}

/// A cell as a rule names it, such as `queries[i][2]`.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub parameter: usize,
    pub indexes: [Index; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Index {
    Fixed(usize),
    /// The rule's first or second name for every row or column.
    Free(usize),
}

/// A value for each free index.
type Turn = [usize; 2];

impl Cell {
    fn turns(self, tables: &[Table]) -> impl Iterator<Item = Turn> + use<> {
        let (table, mut counts) = (&tables[self.parameter], [1, 1]);
        for (index, length) in self.indexes.into_iter().zip([table.rows, table.cols]) {
            if let Index::Free(free) = index {
                counts[free] = length;
            }
        }
        (0..counts[0]).flat_map(move |i| (0..counts[1]).map(move |j| [i, j]))
    }

    /// None if it lies outside its table.
    fn place(self, tables: &[Table], turn: Turn) -> Option<usize> {
        let [row, col] = self.indexes.map(|index| match index {
            Index::Fixed(at) => at,
            Index::Free(free) => turn[free],
        });
        place_in(&tables[self.parameter], row, col)
    }

    fn value(self, tables: &[Table], turn: Turn) -> Option<i64> {
        Some(tables[self.parameter].cells[self.place(tables, turn)?])
    }

    pub fn column(self) -> Option<usize> {
        if let Index::Fixed(column) = self.indexes[1] { Some(column) } else { None }
    }
}

fn place_in(table: &Table, row: usize, col: usize) -> Option<usize> {
    (row < table.rows && col < table.cols).then(|| row * table.cols + col)
}

fn looked_up(grid: usize, at: &[(Cell, i64); 2], tables: &[Table], turn: Turn) -> Option<usize> {
    let [row, col] =
        at.map(|(cell, more)| usize::try_from(cell.value(tables, turn)?.checked_add(more)?).ok());
    place_in(&tables[grid], row?, col?)
}

fn holds(left: i64, comparison: Comparison, right: i64) -> bool {
    Predicate::Compare(comparison, Formula::Number(right.into()))
        .may_hold((left.into(), left.into()), &[])
}

/// For each row, whether it is the first with its values in these columns.
fn firsts(list: &Table, columns: &[usize]) -> Vec<bool> {
    let mut seen = HashSet::new();
    let key = |row: &[i64]| match columns {
        [] => row.to_vec(),
        _ => columns.iter().filter_map(|&column| row.get(column).copied()).collect(),
    };
    (0..list.rows).map(|row| seen.insert(key(list.row(row)))).collect()
}

impl Relation {
    /// Where the tables break it, in words.
    pub fn broken_at(&self, tables: &[Table], known: &[Interval]) -> Option<String> {
        match self {
            Self::Compare(left, comparison, right) => {
                let values = |turn| left.value(tables, turn).zip(right.value(tables, turn));
                let breaks = |turn: &Turn| {
                    values(*turn).is_none_or(|(left, right)| !holds(left, *comparison, right))
                };
                let turn = left.turns(tables).find(breaks)?;
                Some(values(turn).map_or("the sizes differ".into(), |(left, right)| {
                    format!("they are {left} and {right}")
                }))
            }
            Self::Lookup { grid, at, predicate } => {
                let allowed = predicate.domain(known);
                let breaks = |turn: &Turn| {
                    looked_up(*grid, at, tables, *turn)
                        .is_none_or(|cell| !allowed.contains(tables[*grid].cells[cell]))
                };
                Some(format!("at row {} of the list", at[0].0.turns(tables).find(breaks)?[0]))
            }
            Self::DistinctRows { list, columns } => {
                let row = firsts(&tables[*list], columns).iter().position(|is_first| !is_first)?;
                Some(format!("row {row} has come before"))
            }
        }
    }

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
                        one =
                            domains[0].and(&beside(other, comparison)).or(&domains[0]).nearest(one);
                        other = domains[1]
                            .and(&beside(one, comparison.flipped()))
                            .or(&domains[1])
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

/// Mending one relation can break another, as in `a <= b <= c`, so they take turns.
pub(super) fn repair(constraints: &Constraints, tables: &mut [Table], known: &[Interval]) {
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
