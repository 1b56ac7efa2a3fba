//! Building valid tests from nothing but the rules: `sizes` and single values first, then the contents by
//! a recipe, then a repair.

use anyhow::Result;

use super::generator::{Generator, Proportion, Singles};
use super::repair::repair;
use super::{arguments, markers, related_cells};
use crate::described::constraints::bounds::MOST_CELLS;
use crate::described::constraints::checking::Breach;
use crate::described::constraints::formula::Interval;
use crate::described::constraints::variables::{COLS, ROWS, Variable};
use crate::generate::domain::Domain;
use crate::generate::palette::uniform;
use crate::generate::recipe::{Recipe, ends_of_a_long_way};
use crate::model::{Dice, Table, Test};

/// Rules can pull against each other, or leave no room in a small grid. After this many tries, an
/// input that is known to be valid has to do.
pub(crate) const TRIES: usize = 12;
/// The search for that first valid input: this many tries at each of these sizes.
const FIRST_TRIES: u64 = 12;
const FIRST_SIZES: [usize; 9] = [1, 2, 4, 9, 16, 64, 256, 1_024, 10_000];
/// It makes no more cells than this in all, so that an error comes within seconds.
const FIRST_CELLS: usize = 4 * MOST_CELLS;

impl Generator {
    /// A small valid input. The error names the rule that most attempts broke.
    pub fn first_valid(&self) -> Result<Test> {
        let mut breaches = vec![0; self.constraints.stated.len()];
        let least_area = (self.variables.bounds[ROWS].0 * self.variables.bounds[COLS].0) as usize;
        let attempts =
            FIRST_SIZES.iter().flat_map(|&cells| (0..FIRST_TRIES).map(move |at| (cells, at)));
        for (cells, attempt) in attempts.take(FIRST_CELLS.div_ceil(least_area)) {
            let built = Dice::seeded(cells as u64, attempt, |dice| {
                dice.aim_at(cells);
                self.attempt(None, dice)
            });
            match built {
                Ok(input) => return Ok(input),
                Err(Some(breach)) => breaches[breach.rule] += 1,
                Err(None) => {}
            }
        }
        let rule = (0..breaches.len()).max_by_key(|&rule| breaches[rule]).unwrap_or(0);
        Err(self.constraints.stated[rule]
            .error("no input could be made that keeps this and the other rules"))
    }

    /// A random input, or the one with this index in the sweep.
    pub fn build(&self, sweep: Option<usize>, dice: &mut Dice) -> Option<Test> {
        (0..TRIES).find_map(|_| self.attempt(sweep, dice).ok())
    }

    /// A random input of about this many cells.
    pub fn build_near(&self, cells: usize, dice: &mut Dice) -> Option<Test> {
        dice.aim_at(cells);
        self.build(None, dice)
    }

    /// Uniform sizes up to a small side, and uniform values, repaired as far as the rules demand.
    pub fn uniform(&self, longest_side: usize, dice: &mut Dice) -> Option<Test> {
        let known = self.variables.choose(|variable, (low, high)| {
            let is_length = !matches!(self.variables.all[variable], Variable::Item(..));
            let is_small = is_length || self.constraints.signature.is_sized_by_numbers();
            let high = if is_small { (longest_side as i128).clamp(low, high) } else { high };
            uniform(&Domain::range(low, high), dice).into()
        })?;
        let mut tables = self.empty_tables(&known);
        for (parameter, table) in tables.iter_mut().enumerate() {
            let is_list = self.constraints.columns(parameter, &known).is_some();
            let domain = |col| match parameter == self.constraints.signature.main && !is_list {
                true => self.grid_values(&known).domain,
                false => self.constraints.domain(parameter, Some(col), &known),
            };
            let domains: Vec<_> = (0..table.cols).map(domain).collect();
            *table = Table::from_fn(table.rows, table.cols, |_, col| uniform(&domains[col], dice));
        }
        let grid = &mut tables[self.constraints.signature.main];
        markers::set(&self.constraints, &mut grid.cells, &known, &[], dice);
        self.finish(tables, &known, dice).ok()
    }

    fn attempt(&self, sweep: Option<usize>, dice: &mut Dice) -> Result<Test, Option<Breach>> {
        let (proportion, singles) = sweep.map_or((Proportion::Any, Singles::Any), |index| {
            self.variants[index % self.variants.len()]
        });
        let known = self.choose_variables(proportion, singles, dice).ok_or(None)?;
        self.paint(known, sweep, dice)
    }

    /// Fills in all that the variables leave open.
    pub fn paint(
        &self,
        mut known: Vec<Interval>,
        sweep: Option<usize>,
        dice: &mut Dice,
    ) -> Result<Test, Option<Breach>> {
        let mut tables = self.empty_tables(&known);
        let grid = self.constraints.signature.main;
        let (rows, cols) = (tables[grid].rows, tables[grid].cols);

        let values = self.grid_values(&known);
        let recipe = match sweep {
            Some(index) => self.swept_recipe(index, &values),
            None => Recipe::any(&values, dice),
        };
        let picture = recipe.paint((rows, cols), &values.domain, dice);
        tables[grid].cells = picture.cells;
        if self.constraints.signature.main_parameter().is_ragged {
            tables[grid] = arguments::table(self, grid, &tables, &known, dice);
        } else if let Some(list) = arguments::list(self, grid, &tables[grid], &known, dice) {
            tables[grid] = list;
        }

        // Markers and coordinates often go to the ends of the longest way.
        let has_ends = !self.roles.points.is_empty() || markers::has_any(&self.constraints, &known);
        let spots = &match picture.ends {
            _ if !has_ends || sweep.is_none() && dice.chance(0.5) => Vec::new(),
            Some(ends) => ends.to_vec(),
            None => ends_of_a_long_way(&tables[grid], dice).to_vec(),
        };
        if !spots.is_empty() && !self.roles.points.is_empty() {
            for (&(row, col), &end) in self.roles.points.iter().zip(spots) {
                (known[row].0, known[col].0) = ((end / cols) as i128, (end % cols) as i128);
            }
            known = self.variables.choose(|variable, _| known[variable].0).ok_or(None)?;
        }
        markers::set(&self.constraints, &mut tables[grid].cells, &known, spots, dice);
        repair(&self.constraints, grid, &mut tables[grid], &known, spots, dice);

        // The other arguments may be taken from the grid, so that is finished first.
        for other in (0..tables.len()).filter(|&parameter| parameter != grid) {
            tables[other] = arguments::table(self, other, &tables, &known, dice);
            repair(&self.constraints, other, &mut tables[other], &known, &[], dice);
        }
        self.related(tables, &known, dice)
    }

    /// Repairs tables of the sizes that `known` gives, and checks the result.
    pub fn finish(
        &self,
        mut tables: Vec<Table>,
        known: &[Interval],
        dice: &mut Dice,
    ) -> Result<Test, Option<Breach>> {
        let empty = self.empty_tables(known);
        for (parameter, (table, empty)) in tables.iter_mut().zip(empty).enumerate() {
            if (table.rows, table.cols) != (empty.rows, empty.cols) {
                let kept = |row, col| {
                    if row < table.rows && col < table.cols { table.get(row, col) } else { 0 }
                };
                *table = Table::from_fn(empty.rows, empty.cols, kept);
            }
            repair(&self.constraints, parameter, table, known, &[], dice);
        }
        self.related(tables, known, dice)
    }

    /// The last step: repairs what holds between cells, and checks the result.
    fn related(
        &self,
        mut tables: Vec<Table>,
        known: &[Interval],
        dice: &mut Dice,
    ) -> Result<Test, Option<Breach>> {
        if !self.constraints.relations.is_empty() {
            let grid = self.constraints.signature.main;
            related_cells::repair(&self.constraints, &mut tables, known);
            // That may have painted over a marker.
            repair(&self.constraints, grid, &mut tables[grid], known, &[], dice);
        }
        match self.constraints.breach(&tables) {
            None => self.constraints.signature.test(tables).ok_or(None),
            breach => Err(breach),
        }
    }

    fn empty_tables(&self, known: &[Interval]) -> Vec<Table> {
        let length = |variable| self.variables.index(variable).map_or(1, |at| known[at].0 as usize);
        let table = |of| Table::filled(length(Variable::Rows(of)), length(Variable::Cols(of)), 0);
        (0..self.constraints.signature.parameters.len()).map(table).collect()
    }
}
