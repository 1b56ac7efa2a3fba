//! A second opinion on whether an input keeps its rules, for the tests and the fuzz target.
//!
//! It works the rules out as they are written, one number at a time, and shares no code with
//! `constraints`, the generator or the repair.

use std::collections::{BTreeMap, HashSet};

use super::rule::parameters::definitions;
use super::rule::syntax::{
    Along, Comparator, Filter, Operator, Order, Rule, Stated, THE_GRID, Term,
};
use crate::Dice;
use crate::described::Description;
use crate::generate::edits::edited;
use crate::generate::schedule::Size;
use crate::model::{Code, Signature, Table};

/// A term has no value where its arithmetic goes this far, as the generator's stops there.
const TOO_LARGE: i128 = 1 << 99;

/// The property that the descriptions' fuzz target checks: any text is refused or understood without
/// a panic, and whatever is then generated or edited keeps the rules, by this second opinion too.
pub fn assert_keeps_its_rules(text: &str) {
    /// Small and few, so that the fuzzer's time goes into the text.
    const CELLS: usize = 20;
    const INPUTS: u64 = 3;
    let Ok(description) = Description::parse("fuzzed", None, text) else { return };
    let spec =
        description.signature(None).and_then(|it| description.spec(it, Code::default(), &[]));
    let Ok(spec) = &spec else { return };
    for number in 0..INPUTS {
        let input = Size::Near(CELLS).seeded(spec, 0, number);
        let swept = Size::Near(CELLS).swept(spec, 0, number);
        let edit = Dice::seeded(0, number, |dice| edited(spec, input.clone(), dice));
        for input in [input, swept].into_iter().chain(edit) {
            assert_eq!(spec.inputs.validate(&input), Ok(()), "{input}");

            for test in input.tests() {
                if let Some(rule) = broken(&description.statement.rules, input.signature(), test) {
                    panic!("{input} breaks `{}`", rule.text);
                }
            }
        }
    }
}

/// The first rule that the arguments break.
pub(crate) fn broken<'a>(
    rules: &'a [Stated],
    signature: &Signature,
    tables: &[Table],
) -> Option<&'a Stated> {
    let oracle = Oracle { definitions: definitions(rules), signature, tables, indexes: Vec::new() };
    rules.iter().find(|stated| oracle.holds(&stated.rule) != Some(true))
}

#[derive(Clone)]
struct Oracle<'a> {
    definitions: Vec<(&'a str, &'a Term)>,
    signature: &'a Signature,
    tables: &'a [Table],
    /// The indexes such as `i` that stand for one row or column now. Any other stands for all.
    indexes: Vec<(String, i128)>,
}

/// Each method gives none for an index that is out of bounds, or a division by less than 1.
impl Oracle<'_> {
    fn holds(&self, rule: &Rule) -> Option<bool> {
        Some(match rule {
            Rule::Chain(lists, comparisons) => {
                let mut holds = true;
                for (pair, &comparison) in lists.windows(2).zip(comparisons) {
                    for (left, right) in
                        pair[0].iter().flat_map(|left| pair[1].iter().map(move |it| (left, it)))
                    {
                        for turn in self.turns(&[left, right]) {
                            let (lefts, rights) = (turn.values(left)?, turn.values(right)?);
                            holds &= lefts.iter().all(|&left| {
                                rights.iter().all(|&it| compare(left, comparison, it))
                            });
                        }
                    }
                }
                holds
            }
            Rule::DistinctRows(name, columns) => {
                let table = self.argument(name)?.1;
                let cols =
                    (0..table.cols).filter(|col| columns.is_empty() || columns.contains(col));
                let key = |row| cols.clone().map(|col| table.get(row, col)).collect::<Vec<_>>();
                (0..table.rows).map(key).collect::<HashSet<_>>().len() == table.rows
            }
            Rule::OneOf(subjects, ranges) => {
                let mut values = self.all_values(subjects)?;
                for (low, high) in ranges {
                    let (low, high) = (self.values(low)?, self.values(high)?);
                    values.retain(|it| {
                        low.iter().any(|low| it < low) || high.iter().any(|high| it > high)
                    });
                }
                values.is_empty()
            }
            Rule::Distinct(name, _) if self.words(name).is_some() => {
                let words = self.words(name)?;
                (0..words.len()).all(|at| !words[..at].contains(&words[at]))
            }
            Rule::Distinct(name, filter) => {
                let mut values = self.cells(name, filter.as_ref())?;
                let count = values.len();
                values.sort_by_cached_key(|&value| value as i64);
                values.dedup();
                values.len() == count
            }
            Rule::Sorted(name, order) => is_sorted(self.argument(name)?.1, *order),
            Rule::AnyOrder | Rule::AnyCase | Rule::Within(_) => true,
            Rule::Symmetric(..) | Rule::AnswerMoves(_) | Rule::OneAnswer | Rule::Shaped(_) => true,
            Rule::Stdin(_) | Rule::Files(_) | Rule::Words(_) => true,
            // These are about a whole input, and this is one test.
            Rule::Tests(..) | Rule::Total(..) => true,
        })
    }

    /// Where the terms name several cells, an oracle for each value of the indexes that those share.
    fn turns(&self, terms: &[&Term]) -> Vec<Self> {
        let (mut cells, mut lengths) = (0, BTreeMap::new());
        for term in terms {
            term.parts().into_iter().for_each(|part| {
                let Term::Item(name, indexes) = part else { return };
                let Some((depth, table)) = self.argument(name) else { return };
                let mut is_cell = false;
                for (index, length) in indexes.iter().zip(&[table.rows, table.cols][2 - depth..]) {
                    if let (Some(free), Some([])) =
                        (index.bare_name(), self.values(index).as_deref())
                    {
                        lengths.entry(free).or_insert(*length as i128);
                        is_cell = true;
                    }
                }
                cells += usize::from(is_cell);
            });
        }
        let mut turns = vec![self.clone()];
        for (name, length) in lengths.into_iter().filter(|_| cells > 1) {
            let with = |turn: &Self, at| Self {
                indexes: [&turn.indexes[..], &[(name.into(), at)]].concat(),
                ..turn.clone()
            };
            turns =
                turns.iter().flat_map(|turn| (0..length).map(move |at| with(turn, at))).collect();
        }
        turns
    }

    fn all_values(&self, terms: &[Term]) -> Option<Vec<i128>> {
        let mut values = Vec::new();
        for term in terms {
            for turn in self.turns(&[term]) {
                values.extend(turn.values(term)?);
            }
        }
        Some(values)
    }

    /// One value, or many for `grid[i][j]`, or none where the input does not say.
    fn values(&self, term: &Term) -> Option<Vec<i128>> {
        Some(match term {
            Term::Number(number) => vec![*number],
            Term::Character(code) => vec![(*code).into()],
            Term::Count(name, filter) => vec![self.cells(name, Some(filter))?.len() as i128],
            Term::Sum(name) => vec![self.cells(name, None)?.iter().sum()],
            Term::Length(name, 1) if self.words(name).is_some() => {
                self.words(name)?.iter().map(|word| word.len() as i128).collect()
            }
            Term::Length(name, level) => match self.argument(name)? {
                (2, table) if *level == 0 => vec![table.rows as i128],
                (_, table) => Vec::from_iter((table.rows > 0).then_some(table.cols as i128)),
            },
            Term::Item(name, indexes) => self.item(name, indexes)?,
            Term::Operation(operator, left, right) => {
                match (&self.values(left)?[..], &self.values(right)?[..]) {
                    (_, &[..=0]) if matches!(operator, Operator::Divide | Operator::Remainder) => {
                        return None;
                    }
                    (&[left], &[right]) => Vec::from_iter(operate(*operator, left, right)),
                    _ => Vec::new(),
                }
            }
        })
    }

    fn item(&self, name: &str, indexes: &[Term]) -> Option<Vec<i128>> {
        let Some((depth, table)) = self.argument(name) else {
            let grid = &self.tables[self.signature.main];
            return match (self.definitions.iter().find(|(it, _)| *it == name), name) {
                (Some((_, meaning)), _) => self.values(meaning),
                (None, "m") => Some(vec![grid.rows as i128]),
                (None, "n") => Some(vec![grid.cols as i128]),
                // An index such as `i`, or the answer.
                _ => Some(self.indexes.iter().filter(|it| it.0 == name).map(|it| it.1).collect()),
            };
        };
        if let Some(words) = self.words(name) {
            return Some(words.concat().into_iter().map(i128::from).collect());
        }
        let mut wanted = [None, None];
        for (axis, index) in (2 - depth..).zip(indexes) {
            wanted[axis] = self.values(index)?.first().copied();
            let length = [table.rows, table.cols][axis] as i128;
            if table.rows > 0 && wanted[axis].is_some_and(|at| at < 0 || at >= length) {
                return None;
            }
        }
        let is_diagonal = wanted == [None, None] && indexes.len() == 2 && indexes[0] == indexes[1];
        let mut values = Vec::new();
        for (at, &cell) in table.cells.iter().enumerate() {
            let place = [at / table.cols, at % table.cols].map(|it| it as i128);
            let is_wanted = (0..2).all(|axis| wanted[axis].is_none_or(|it| it == place[axis]));
            if is_wanted && (!is_diagonal || place[0] == place[1]) {
                values.push(cell.into());
            }
        }
        Some(values)
    }

    fn cells(&self, name: &str, filter: Option<&Filter>) -> Option<Vec<i128>> {
        let mut cells = self.item(name, &[])?;
        if let Some((comparison, bound)) = filter {
            let bounds = self.values(bound)?;
            cells.retain(|&cell| bounds.iter().all(|&bound| compare(cell, *comparison, bound)));
        }
        Some(cells)
    }

    /// None unless it is a list of words.
    fn words(&self, name: &str) -> Option<Vec<Vec<i64>>> {
        let index =
            self.signature.parameters.iter().position(|it| it.name == name && it.is_ragged)?;
        Some(self.tables[index].words())
    }

    /// Its depth and its value.
    fn argument(&self, name: &str) -> Option<(usize, &Table)> {
        let parameters = &self.signature.parameters;
        let named = parameters.iter().position(|it| it.name == name);
        let index = named.or((name == THE_GRID).then_some(self.signature.main))?;
        Some((parameters[index].depth, &self.tables[index]))
    }
}

fn operate(operator: Operator, left: i128, right: i128) -> Option<i128> {
    let value = match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left.checked_mul(right)?,
        Operator::Divide => left.div_euclid(right),
        Operator::Remainder => left.rem_euclid(right),
        Operator::Power => left.checked_pow(right.try_into().ok()?)?,
        Operator::Min => left.min(right),
        Operator::Max => left.max(right),
    };
    (-TOO_LARGE..TOO_LARGE).contains(&value).then_some(value)
}

fn compare(left: i128, comparison: Comparator, right: i128) -> bool {
    match comparison {
        Comparator::Less => left < right,
        Comparator::AtMost => left <= right,
        Comparator::Equal => left == right,
        Comparator::Unequal => left != right,
        Comparator::AtLeast => left >= right,
        Comparator::Greater => left > right,
    }
}

fn is_sorted(table: &Table, Order { along, strict, descending }: Order) -> bool {
    let step = if along == Along::Columns { table.cols } else { 1 };
    (step..table.cells.len()).all(|at| {
        let (before, here) = (table.cells[at - step], table.cells[at]);
        let starts_a_row = along == Along::Rows && at % table.cols == 0;
        starts_a_row || if before == here { !strict } else { (before > here) == descending }
    })
}
