//! Changing the contents of a table as little as it takes to keep its rules.
//!
//! Each step mends one kind of rule. Rules can pull against each other, so the result is still
//! checked by whoever uses it.

use crate::described::constraints::checking::{Constraints, Content, among};
use crate::described::constraints::formula::Interval;
use crate::described::constraints::variables::Variable;
use crate::described::rule::syntax::Order;
use crate::generate::domain::Domain;
use crate::model::{Dice, Table, without_repeats};

/// How often to go round the cells while spreading what a sum lacks.
const SUM_ROUNDS: usize = 3;
/// Each value that is kept out of a domain splits it, so only this many pinned cells keep theirs.
const FEW_PINS: usize = 16;

/// Writes the chosen variables into an argument's table, and repairs it. A value that must be added
/// goes to one of the grid's `spots` first.
pub(crate) fn repair(
    constraints: &Constraints,
    parameter: usize,
    table: &mut Table,
    known: &[Interval],
    spots: &[usize],
    dice: &mut Dice,
) {
    let domain = constraints.domain(parameter, None, known);
    if constraints.signature.parameters[parameter].is_ragged {
        *table = repaired_words(constraints, parameter, table, &domain, known);
        return;
    }
    let fixed = vec![false; table.cells.len()];
    let mut repair = Repair { table, domain, fixed, known };
    for (variable, value) in constraints.variables.all.iter().zip(known) {
        if let Variable::Item(of, at) = *variable
            && of == parameter
        {
            (repair.table.cells[at], repair.fixed[at]) = (value.0 as i64, true);
        }
    }
    repair.run(constraints.contents_of(parameter).collect(), spots, dice);
}

/// Each word is filled up to the least length, and one that must not come twice is dropped.
fn repaired_words(
    constraints: &Constraints,
    parameter: usize,
    table: &Table,
    letters: &Domain,
    known: &[Interval],
) -> Table {
    let mut words = table.words();
    let shortest = constraints.variables.range(Variable::Cols(parameter), known).0 as usize;
    for word in &mut words {
        word.resize(word.len().max(shortest), letters.lowest());
        word.iter_mut().for_each(|letter| *letter = letters.nearest(*letter));
    }
    if constraints.contents_of(parameter).any(|it| matches!(it, Content::Distinct(_))) {
        words = without_repeats(words);
    }
    Table::of_words(&words)
}

struct Repair<'a> {
    table: &'a mut Table,
    domain: Domain,
    /// The cells that an earlier step needs to stay as they are.
    fixed: Vec<bool>,
    known: &'a [Interval],
}

impl Repair<'_> {
    fn run(&mut self, mut contents: Vec<&Content>, spots: &[usize], dice: &mut Dice) {
        for cell in self.table.cells.iter_mut().filter(|cell| !self.domain.contains(**cell)) {
            *cell = self.domain.nearest(*cell);
        }
        // A value whose count is limited must not be used to fill up with.
        let mut filler = self.domain.clone();
        for content in &contents {
            if let Content::Count(filter, predicate) = content
                && !predicate.may_hold((self.table.cells.len() as i128, i128::MAX), self.known)
            {
                filler = filler.without(&filter.domain(self.known));
            }
        }
        // Sorting rows and then columns leaves the rows sorted, but not the other way round.
        contents.sort_by_cached_key(|content| match content {
            Content::Cells(..) => 0,
            Content::Count(..) => 1,
            Content::Sum(_) => 2,
            Content::Distinct(_) => 3,
            Content::Sorted(order) => 4 + order.along as i64,
        });
        for content in contents {
            match content {
                Content::Cells(place, _) if place.is_everywhere() => {}
                Content::Cells(place, predicate) => {
                    let allowed = predicate.domain(self.known).and(&self.domain);
                    let preferred = allowed.and(&filler).or_if_empty(&allowed);
                    for cell in place.cells(self.table, self.known) {
                        if !allowed.contains(self.table.cells[cell]) {
                            self.table.cells[cell] = preferred.nearest(self.table.cells[cell]);
                        }
                        self.fixed[cell] = true;
                    }
                }
                Content::Count(filter, predicate) => {
                    let (counted, allowed) =
                        (filter.domain(self.known), predicate.domain(self.known));
                    self.count(&counted, &allowed, &filler, spots, dice);
                }
                Content::Sum(predicate) => self.sum(&predicate.domain(self.known), dice),
                Content::Distinct(filter) => self.distinct(&among(filter, self.known)),
                Content::Sorted(order) => self.sort(*order),
            }
        }
    }

    /// The cells that may still be changed: scattered, in one stretch from a random place on, or by their
    /// distance from one cell. That leaves one block, of those that are changed first or else last.
    fn free_cells(&self, dice: &mut Dice) -> Vec<usize> {
        let mut cells: Vec<usize> =
            (0..self.fixed.len()).filter(|&cell| !self.fixed[cell]).collect();
        let start = dice.index(self.fixed.len().max(1));
        match dice.pick(0..=2) {
            0 => dice.shuffle(&mut cells),
            1 => cells.sort_by_cached_key(|&cell| i32::from(cell < start)),
            _ => {
                let (cols, sign) = (self.table.cols, dice.one_of(&[-1, -1, 1]));
                let distance = |cell: usize| {
                    (cell / cols).abs_diff(start / cols).max((cell % cols).abs_diff(start % cols))
                };
                cells.sort_by_cached_key(|&cell| sign * distance(cell) as i64);
            }
        }
        cells
    }

    fn count(
        &mut self,
        counted: &Domain,
        allowed: &Domain,
        filler: &Domain,
        spots: &[usize],
        dice: &mut Dice,
    ) {
        let count = self.table.cells.iter().filter(|&&cell| counted.contains(cell)).count() as i64;
        let mut surplus = count - allowed.nearest(count);
        if surplus != 0 {
            let (inside, outside) = (self.domain.and(counted), self.domain.without(counted));
            let outside = outside.and(filler).or_if_empty(&outside);
            let spots = spots.iter().copied().filter(|&spot| surplus < 0 && !self.fixed[spot]);
            for cell in spots.chain(self.free_cells(dice)).collect::<Vec<_>>() {
                let value = &mut self.table.cells[cell];
                if surplus > 0 && counted.contains(*value) {
                    (*value, surplus) = (outside.nearest(*value), surplus - 1);
                } else if surplus < 0 && !counted.contains(*value) {
                    (*value, surplus) = (inside.nearest(*value), surplus + 1);
                }
            }
        }
        // As many as the rule needs at least must survive the later steps.
        let needed = usize::try_from(allowed.lowest()).unwrap_or(0);
        let holders =
            self.table.cells.iter().zip(&mut self.fixed).filter(|(it, _)| counted.contains(**it));
        holders.take(needed).for_each(|(_, fixed)| *fixed = true);
    }

    fn sum(&mut self, allowed: &Domain, dice: &mut Dice) {
        let sum: i128 = self.table.cells.iter().map(|&cell| i128::from(cell)).sum();
        if allowed.contains(sum) {
            return;
        }
        let mut lacking = i128::from(allowed.nearest(sum)) - sum;
        for round in 1..=SUM_ROUNDS {
            for cell in self.free_cells(dice) {
                let share = dice.fraction();
                let before = i128::from(self.table.cells[cell]);
                let change =
                    if round == SUM_ROUNDS { lacking } else { (lacking as f64 * share) as i128 };
                self.table.cells[cell] = self.domain.nearest(before + change);
                lacking -= i128::from(self.table.cells[cell]) - before;
            }
        }
    }

    fn distinct(&mut self, among: &Domain) {
        let values = &self.table.cells;
        let members = (0..values.len()).filter(|&cell| among.contains(values[cell]));
        let (pinned, mut cells): (Vec<_>, Vec<_>) = members.partition(|&cell| self.fixed[cell]);
        let taken =
            Domain::of(pinned.iter().map(|&cell| (values[cell].into(), values[cell].into())));
        let mut room = self.domain.and(among);
        // Cells that are fixed with equal values cannot all stay.
        if taken.size() == pinned.len() as i128 && pinned.len() <= FEW_PINS {
            room = room.without(&taken);
        } else {
            cells.extend(pinned);
        }
        cells.sort_by_cached_key(|&cell| values[cell]);
        self.push_apart(&cells, &room);
    }

    /// Makes the values of cells, which are in rising order, rise strictly.
    fn push_apart(&mut self, cells: &[usize], room: &Domain) {
        let (size, mut below) = (room.size(), -1);
        for (still_to_come, &cell) in (0..cells.len() as i128).rev().zip(cells) {
            below = room.rank(self.table.cells[cell]).min(size - 1 - still_to_come).max(below + 1);
            self.table.cells[cell] = room.nth(below);
        }
    }

    fn sort(&mut self, order: Order) {
        let domain = self.domain.clone();
        for line in order.lines(self.table) {
            let mut values: Vec<i64> = line.iter().map(|&cell| self.table.cells[cell]).collect();
            values.sort_unstable();
            for (&cell, value) in line.iter().zip(values) {
                self.table.cells[cell] = value;
            }
            if order.strict {
                self.push_apart(&line, &domain);
            }
        }
    }
}
