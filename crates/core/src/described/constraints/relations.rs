//! Rules that hold cells to other cells: checking them.

use std::collections::HashSet;

use super::formula::{Formula, Interval, Predicate};
use crate::described::rule::syntax::Comparator;
use crate::model::Table;

pub(crate) enum CellRelation {
    Compare(NamedCell, Comparator, NamedCell),
    /// A rule on the cell of `grid` that each row of a list names. Each index has a number added to it.
    Lookup {
        grid: usize,
        at: [(NamedCell, i64); 2],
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
pub(crate) struct NamedCell {
    pub parameter: usize,
    pub indexes: [Index; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Index {
    Fixed(usize),
    /// The rule's first or second name for every row or column.
    Free(usize),
}

/// A value for each free index.
pub(crate) type IndexValues = [usize; 2];

impl NamedCell {
    pub(crate) fn turns(self, tables: &[Table]) -> impl Iterator<Item = IndexValues> + use<> {
        let (table, mut counts) = (&tables[self.parameter], [1, 1]);
        for (index, length) in self.indexes.into_iter().zip([table.rows, table.cols]) {
            if let Index::Free(free) = index {
                counts[free] = length;
            }
        }
        (0..counts[0]).flat_map(move |i| (0..counts[1]).map(move |j| [i, j]))
    }

    /// None if it lies outside its table.
    pub(crate) fn place(self, tables: &[Table], turn: IndexValues) -> Option<usize> {
        let [row, col] = self.indexes.map(|index| match index {
            Index::Fixed(at) => at,
            Index::Free(free) => turn[free],
        });
        place_in(&tables[self.parameter], row, col)
    }

    fn value(self, tables: &[Table], turn: IndexValues) -> Option<i64> {
        Some(tables[self.parameter].cells[self.place(tables, turn)?])
    }

    pub fn column(self) -> Option<usize> {
        if let Index::Fixed(column) = self.indexes[1] { Some(column) } else { None }
    }
}

fn place_in(table: &Table, row: usize, col: usize) -> Option<usize> {
    (row < table.rows && col < table.cols).then(|| row * table.cols + col)
}

pub(crate) fn looked_up(
    grid: usize,
    at: &[(NamedCell, i64); 2],
    tables: &[Table],
    turn: IndexValues,
) -> Option<usize> {
    let [row, col] =
        at.map(|(cell, more)| usize::try_from(cell.value(tables, turn)?.checked_add(more)?).ok());
    place_in(&tables[grid], row?, col?)
}

pub(crate) fn holds(left: i64, comparison: Comparator, right: i64) -> bool {
    Predicate::Compare(comparison, Formula::Number(right.into()))
        .may_hold((left.into(), left.into()), &[])
}

/// For each row, whether it is the first with its values in these columns.
pub(crate) fn firsts(list: &Table, columns: &[usize]) -> Vec<bool> {
    let mut seen = HashSet::new();
    let key = |row: &[i64]| match columns {
        [] => row.to_vec(),
        _ => columns.iter().filter_map(|&column| row.get(column).copied()).collect(),
    };
    (0..list.rows).map(|row| seen.insert(key(list.row(row)))).collect()
}

impl CellRelation {
    /// Where the tables break it, in words.
    pub fn broken_at(&self, tables: &[Table], known: &[Interval]) -> Option<String> {
        match self {
            Self::Compare(left, comparison, right) => {
                let values = |turn| left.value(tables, turn).zip(right.value(tables, turn));
                let breaks = |turn: &IndexValues| {
                    values(*turn).is_none_or(|(left, right)| !holds(left, *comparison, right))
                };
                let turn = left.turns(tables).find(breaks)?;
                Some(values(turn).map_or("the sizes differ".into(), |(left, right)| {
                    format!("they are {left} and {right}")
                }))
            }
            Self::Lookup { grid, at, predicate } => {
                let allowed = predicate.domain(known);
                let breaks = |turn: &IndexValues| {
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
}
