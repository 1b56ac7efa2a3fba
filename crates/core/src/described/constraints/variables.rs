//! The single numbers of an input (lengths, integers and coordinates), and choosing them in turn
//! so that no choice leaves the later ones without a value.

use super::formula::{Formula, Interval, Predicate};
use crate::model::{Parameter, Signature, Table};

/// Narrowing one variable can narrow others, but seldom through a longer chain than this.
const NARROWING_ROUNDS: usize = 6;
/// How far to look round a value that falls in a gap, such as an even one where odd is asked for.
const GAP: i128 = 64;

/// The size of the main table comes first, so that everything else can depend on it. A list has one row,
/// and a single number one cell.
pub(crate) const ROWS: usize = 0;
pub(crate) const COLS: usize = 1;

/// Each names a parameter by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Variable {
    Rows(usize),
    /// Also the length of a list.
    Cols(usize),
    /// One item of a list, or with index 0 an argument that is a single value.
    Item(usize, usize),
}

impl Variable {
    pub fn parameter(self) -> usize {
        let (Self::Rows(index) | Self::Cols(index) | Self::Item(index, _)) = self;
        index
    }

    /// As a rule would name it.
    pub fn written(self, signature: &Signature) -> String {
        let Parameter { name, depth, .. } = &signature.parameters[self.parameter()];
        match (self, depth) {
            (Self::Cols(_), 2) => format!("{name}[i].length"),
            (Self::Item(..), 0) => name.clone(),
            (Self::Item(_, at), _) => format!("{name}[{at}]"),
            _ => format!("{name}.length"),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Condition {
    pub subject: Formula,
    pub predicate: Predicate,
    /// An index into the stated rules.
    pub rule: usize,
}

impl Condition {
    pub fn may_hold(&self, known: &[Interval]) -> bool {
        self.predicate.may_hold(self.subject.span(known), known)
    }

    pub fn uses(&self, variable: usize) -> bool {
        self.subject.uses(variable) || self.predicate.uses(variable)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Variables {
    pub all: Vec<Variable>,
    pub conditions: Vec<Condition>,
    /// What each variable can be at most, before any is chosen.
    pub bounds: Vec<Interval>,
}

impl Variables {
    pub fn index(&self, variable: Variable) -> Option<usize> {
        self.all.iter().position(|known| *known == variable)
    }

    /// The values in an input. What it lacks, such as the width of no rows, is taken to be in bounds.
    pub fn values_in(&self, tables: &[Table]) -> Vec<Interval> {
        let value = |(variable, bounds): (&Variable, &Interval)| {
            let value = match *variable {
                Variable::Rows(of) => tables[of].rows as i128,
                Variable::Cols(of) if tables[of].rows > 0 => tables[of].cols as i128,
                Variable::Item(of, at) if at < tables[of].cells.len() => {
                    tables[of].cells[at].into()
                }
                _ => return *bounds,
            };
            (value, value)
        };
        self.all.iter().zip(&self.bounds).map(value).collect()
    }

    /// The part of a variable's interval that no condition rules out.
    pub fn narrowed(&self, variable: usize, known: &[Interval]) -> Option<Interval> {
        let conditions: Vec<_> = self.conditions.iter().filter(|it| it.uses(variable)).collect();
        let mut trial = known.to_vec();
        let mut is_possible = |interval| {
            trial[variable] = interval;
            conditions.iter().all(|condition| condition.may_hold(&trial))
        };
        let (low, high) = known[variable];
        if !is_possible((low, high)) {
            return None;
        }
        let low = low + least_that_works(high - low, |more| is_possible((low, low + more)));
        let high = high - least_that_works(high - low, |less| is_possible((high - less, high)));
        is_possible((low, high)).then_some((low, high))
    }

    /// Whether some condition has both a variable and the grid's rows; and the same for its columns.
    pub fn sides_of(&self, variable: usize) -> [bool; 2] {
        let shares = |side| self.conditions.iter().any(|it| it.uses(variable) && it.uses(side));
        [ROWS, COLS].map(shares)
    }

    /// What a variable could be instead, with all the others as they are.
    pub fn range(&self, variable: Variable, known: &[Interval]) -> Interval {
        let (index, mut others) =
            (self.index(variable).expect("it is one of them"), known.to_vec());
        others[index] = self.bounds[index];
        self.narrowed(index, &others).unwrap_or(known[index])
    }

    /// Narrows the bounds of all. False if the conditions contradict each other.
    pub fn narrow_bounds(&mut self) -> bool {
        for _ in 0..NARROWING_ROUNDS {
            for variable in 0..self.all.len() {
                let Some(narrowed) = self.narrowed(variable, &self.bounds) else { return false };
                self.bounds[variable] = narrowed;
            }
        }
        self.conditions.iter().all(|condition| condition.may_hold(&self.bounds))
    }

    /// A value for each variable, as near to what `wish` asks for as the conditions allow. It is
    /// given the variable's index, and the values that are still possible.
    pub fn choose(&self, wish: impl FnMut(usize, Interval) -> i128) -> Option<Vec<Interval>> {
        self.choose_in_order(0..self.all.len(), wish)
    }

    pub fn choose_in_order(
        &self,
        order: impl IntoIterator<Item = usize>,
        mut wish: impl FnMut(usize, Interval) -> i128,
    ) -> Option<Vec<Interval>> {
        let mut known = self.bounds.clone();
        for variable in order {
            let (low, high) = self.narrowed(variable, &known)?;
            let wanted = wish(variable, (low, high)).clamp(low, high);
            let nearby = (0..=GAP).flat_map(|distance| [wanted - distance, wanted + distance]);
            nearby.chain([low, high]).filter(|value| (low..=high).contains(value)).find(
                |&value| {
                    known[variable] = (value, value);
                    self.conditions.iter().all(|condition| condition.may_hold(&known))
                },
            )?;
        }
        Some(known)
    }
}

/// The least number up to `most` that works, where all above one that works do too.
fn least_that_works(most: i128, mut works: impl FnMut(i128) -> bool) -> i128 {
    if works(0) {
        return 0;
    }
    let (mut fails, mut suffices) = (0, most);
    while fails + 1 < suffices {
        let middle = fails + (suffices - fails) / 2;
        if works(middle) { suffices = middle } else { fails = middle }
    }
    suffices
}
