//! What each argument is to the grid. It is decided once, so that edits, symmetries and drawings agree.

use super::cell_lists;
use super::checking::Constraints;
use super::formula::{Formula, Predicate};
use super::variables::{COLS, Condition, ROWS, Variable, Variables};
use crate::described::rule::syntax::{Comparator, Operator};
use crate::model::{Edit, Table};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Plain,
    /// The main grid, or any other table but a list of words, of pairs or of records.
    Grid,
    /// A list whose rows start with a cell of the main grid.
    Cells,
}

pub(crate) struct Roles {
    pub of_arguments: Vec<Role>,
    /// The pairs of variables that name a cell of the grid, each with its row first.
    pub points: Vec<(usize, usize)>,
    /// The single numbers that equal a side of the grid, each with that side's variable.
    pub sides: Vec<(usize, usize)>,
}

impl Roles {
    pub fn new(constraints: &Constraints, variables: &Variables, is_square: bool) -> Self {
        let role = |argument| {
            if is_grid(constraints, variables, argument) {
                Role::Grid
            } else if cell_lists::is_list_of_cells(constraints, argument)
                && is_a_cell([0, 1].map(|it| sides_of_values(constraints, argument, it)), is_square)
            {
                Role::Cells
            } else {
                Role::Plain
            }
        };
        let mut sides = Vec::new();
        for variable in 0..variables.all.len() {
            let equal = [ROWS, COLS].into_iter().filter(|&it| equals_side(variables, variable, it));
            sides.extend(equal.map(|side| (variable, side)));
        }
        let points = if constraints.signature.has_grid() { points(variables) } else { Vec::new() };
        let of_arguments = (0..constraints.signature.parameters.len()).map(role).collect();
        Self { of_arguments, points, sides }
    }

    /// Crops, grows or turns the main table, and moves all that belongs to its cells along with them.
    /// A point whose cell is gone stays where it is.
    pub fn reshaped(&self, constraints: &Constraints, test: &[Table], edit: &Edit) -> Vec<Table> {
        let (main, variables) = (constraints.signature.main, &constraints.variables);
        let (known, before) = (variables.values_in(test), &test[main]);
        // The same edit of the cells' numbers shows where each cell has gone. A new cell has -1.
        let numbers = Table::numbered(before.shape());
        let sources = match *edit {
            Edit::Place { ref within, top, left } => {
                let within = Table::filled(within.rows, within.cols, -1);
                Edit::Place { within, top, left }.apply(&numbers)
            }
            _ => edit.apply(&numbers),
        };
        let mut tables = test.to_vec();
        for (argument, table) in tables.iter_mut().enumerate() {
            let follows = table.shape() == before.shape() || matches!(edit, Edit::Turn(_));
            match self.of_arguments[argument] {
                role if argument == main || role == Role::Grid && follows => {
                    *table = edit.apply(table)
                }
                Role::Cells => {
                    let columns = constraints.columns(argument, &known).unwrap_or_default();
                    cell_lists::follow(table, &columns, before, &sources);
                }
                _ => {}
            }
        }
        let mut set = |variable: usize, value: usize| {
            if let Variable::Item(argument, at) = variables.all[variable] {
                tables[argument].cells[at] = value as i64;
            }
        };
        for &(row, col) in &self.points {
            let cell = known[row].0 * before.cols as i128 + known[col].0;
            if let Some(now) = sources.cells.iter().position(|&it| i128::from(it) == cell) {
                set(row, now / sources.cols);
                set(col, now % sources.cols);
            }
        }
        for &(variable, side) in &self.sides {
            set(variable, if side == ROWS { sources.rows } else { sources.cols });
        }
        tables
    }
}

fn is_grid(constraints: &Constraints, variables: &Variables, argument: usize) -> bool {
    let sides = [Variable::Rows(argument), Variable::Cols(argument)].map(|it| variables.index(it));
    let [Some(rows), Some(cols)] = sides else { return false };
    let varies = |side: usize| variables.bounds[side].0 < variables.bounds[side].1;
    let is_list = varies(rows) && !varies(cols) && !variables.sides_of(cols).contains(&true)
        || constraints.columns(argument, &variables.bounds).is_some();
    constraints.signature.parameters[argument].is_grid() && (rows == ROWS || !is_list)
}

/// Whether two numbers that are bounded by these sides are a row and a column.
pub(crate) fn is_a_cell([row, col]: [[bool; 2]; 2], is_square: bool) -> bool {
    row[ROWS] && col[COLS] || is_square && row.contains(&true) && col.contains(&true)
}

/// The sides of the grid that bound the values in one column of a table, or in all of a list.
pub(crate) fn sides_of_values(
    constraints: &Constraints,
    parameter: usize,
    column: usize,
) -> [bool; 2] {
    let is_bounded_by =
        |side| constraints.cell_rules(parameter, Some(column)).any(|(rule, _)| rule.uses(side));
    [ROWS, COLS].map(is_bounded_by)
}

fn equals_side(variables: &Variables, variable: usize, side: usize) -> bool {
    let is_equation = |it: &&Condition| {
        matches!(it.subject, Formula::Variable(_))
            && matches!(it.predicate, Predicate::Compare(Comparator::Equal, Formula::Variable(_)))
    };
    let mut equations = variables.conditions.iter().filter(is_equation);
    matches!(variables.all[variable], Variable::Item(..))
        && equations.any(|it| it.uses(variable) && it.uses(side))
}

/// Two variables in a row that must each be below a side of the grid are taken to name a cell.
fn points(variables: &Variables) -> Vec<(usize, usize)> {
    let is_side = |formula: &Formula| matches!(formula, Formula::Variable(ROWS | COLS));
    let is_below_a_side = |predicate: &Predicate| match predicate {
        Predicate::Compare(Comparator::Less, side) => is_side(side),
        Predicate::Compare(
            Comparator::AtMost,
            Formula::Operation(Operator::Subtract, side, one),
        ) => is_side(side) && **one == Formula::Number(1),
        _ => false,
    };
    let is_index = |variable: &usize| {
        let mut own =
            variables.conditions.iter().filter(|it| it.subject == Formula::Variable(*variable));
        matches!(variables.all[*variable], Variable::Item(..))
            && own.any(|it| is_below_a_side(&it.predicate))
    };
    let mut indexes: Vec<usize> = (0..variables.all.len()).filter(is_index).collect();
    indexes.sort_by_key(|&index| variables.all[index]);
    let row_first = |&[one, other]: &[usize; 2]| {
        let is_x_y =
            [one, other].map(|it| variables.sides_of(it)) == [[false, true], [true, false]];
        if is_x_y { (other, one) } else { (one, other) }
    };
    // The two items of a list belong together, whatever single numbers stand round them.
    let parameter = |index: usize| variables.all[index].parameter();
    let (mut pairs, mut singles) = (Vec::new(), Vec::new());
    for items in indexes.chunk_by(|&one, &other| parameter(one) == parameter(other)) {
        pairs.extend_from_slice(items.as_chunks().0);
        singles.extend(items.first().filter(|_| items.len() == 1));
    }
    pairs.iter().chain(singles.as_chunks().0).map(row_first).collect()
}
