//! What making inputs goes by: the constraints, held to a size that can be made.

use anyhow::{Context, Result};

use super::markers;
use crate::described::constraints::checking::{Constraints, Content, among};
use crate::described::constraints::formula::Interval;
use crate::described::constraints::roles::Roles;
use crate::described::constraints::variables::{ROWS, Variable, Variables};
use crate::described::constraints::{bounds, cell_lists};
use crate::generate::domain::Domain;
use crate::generate::palette::Values;
use crate::generate::recipe::Recipe;
use crate::generate::sweep;
use crate::model::{Table, size_of_number};

/// Single numbers have no recipes, so each of their variants is drawn this many times.
const SWEEPS_OF_NUMBERS: usize = 20;

pub(crate) struct Generator {
    pub constraints: Constraints,
    /// The same variables as the constraints have, held to a size that can be made.
    pub variables: Variables,
    pub largest_area: usize,
    /// Whether the rules allow larger grids than are made.
    pub is_capped: bool,
    pub is_square: bool,
    /// Whether the first table is a list of cells, on a board of which only the size is given.
    pub has_board: bool,
    /// Each recipe of the sweep comes in each of these forms.
    pub variants: Vec<(Proportion, Singles)>,
    pub roles: Roles,
    pub constants: Vec<i64>,
}

#[derive(Clone, Copy)]
pub(crate) enum Proportion {
    Any,
    Square,
    /// As many columns as there can be, and likewise rows.
    Wide,
    Tall,
    /// One row more than the fewest, and likewise one column: just past any special case for strips.
    ThinWide,
    ThinTall,
}

/// What the arguments that are single numbers are to be.
#[derive(Clone, Copy)]
pub(crate) enum Singles {
    Any,
    Lowest,
    Highest,
}

/// Those forms of a recipe that can differ.
fn variants(variables: &Variables, is_square: bool) -> Vec<(Proportion, Singles)> {
    let mut variants = vec![(Proportion::Square, Singles::Lowest)];
    if variables.all.iter().any(|variable| matches!(variable, Variable::Item(..))) {
        variants
            .extend([(Proportion::Square, Singles::Highest), (Proportion::Square, Singles::Any)]);
    }
    if !is_square {
        let strips =
            [Proportion::Wide, Proportion::Tall, Proportion::ThinWide, Proportion::ThinTall];
        variants.extend(strips.map(|strip| (strip, Singles::Any)));
    }
    variants
}

impl Generator {
    pub fn new(constraints: Constraints, constants: &[i64], most_cells: usize) -> Result<Self> {
        let variables = bounds::capped(&constraints.variables, most_cells)
            .context("the rules allow no grid of one to a million cells")?;
        let (fewest, most) = variables.bounds[ROWS];
        let is_square = [fewest, most]
            .iter()
            .all(|&rows| bounds::columns(&variables, rows) == Some((rows, rows)));
        let signature = &constraints.signature;
        Ok(Self {
            largest_area: match signature.is_sized_by_numbers() {
                true => size_of_number(bounds::largest_magnitude(&constraints)),
                false => bounds::largest_area(&variables) as usize,
            },
            is_capped: bounds::largest_area(&constraints.variables) > most_cells as i128,
            is_square,
            has_board: cell_lists::is_list_of_cells(&constraints, constraints.signature.main)
                && constraints.columns(constraints.signature.main, &variables.bounds).is_some(),
            variants: variants(&variables, is_square || signature.main_parameter().depth < 2),
            roles: Roles::new(&constraints, &variables, is_square),
            variables,
            constraints,
            constants: constants.to_vec(),
        })
    }

    pub fn sweep_length(&self) -> usize {
        let recipes = || sweep::recipes(&self.grid_values(&self.variables.bounds)).len();
        let is_of_numbers = self.constraints.signature.is_sized_by_numbers();
        self.variants.len() * if is_of_numbers { SWEEPS_OF_NUMBERS } else { recipes() }
    }

    pub fn swept_recipe(&self, index: usize, values: &Values) -> Recipe {
        let mut recipes = sweep::recipes(values);
        recipes.swap_remove(index / self.variants.len() % recipes.len())
    }

    /// The values of each column of the first table, if that lists the cells of a board.
    pub fn board(&self, tables: &[Table]) -> Option<Vec<Domain>> {
        let known = self.has_board.then(|| self.variables.values_in(tables))?;
        self.constraints.columns(self.constraints.signature.main, &known)
    }

    /// The values of a domain, among which the solution's constants are favoured.
    pub fn values(&self, domain: Domain) -> Values {
        Values { domain, favoured: self.constants.clone() }
    }

    /// What the grid is painted with.
    pub fn grid_values(&self, known: &[Interval]) -> Values {
        let grid = self.constraints.signature.main;
        let mut values = self.values(self.constraints.domain(grid, None, known));
        if let Some(columns) = self.constraints.columns(grid, known) {
            values.domain = Domain::of(columns.iter().flat_map(|it| it.ranges().iter().copied()));
        }
        for content in self.constraints.contents_of(grid) {
            let singled_out = match content {
                Content::Count(filter, count) if markers::is_marker(count, known) => {
                    values.domain =
                        values.domain.without(&filter.domain(known)).or_if_empty(&values.domain);
                    continue;
                }
                Content::Count(filter, _) => filter.domain(known),
                Content::Distinct(filter) => among(filter, known),
                _ => continue,
            };
            values.favoured.push(singled_out.nearest(0));
        }
        // An argument such as a target is of most interest when the grid holds it.
        for (variable, value) in self.variables.all.iter().zip(known) {
            if let Variable::Item(..) = variable {
                values.favoured.push(value.0 as i64);
            }
        }
        values
    }
}
