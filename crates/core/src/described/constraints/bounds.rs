//! Working out how large and how small everything can be, and refusing rules that do not say.

use anyhow::{Error, Result, anyhow};

use super::cell_lists::is_list_of_cells;
use super::checking::{Constraints, FEW_COLUMNS};
use super::formula::{ANYTHING, Formula, Interval, Predicate};
use super::variables::{COLS, Condition, ROWS, Variable, Variables};
use crate::described::rule::syntax::{Comparator, Operator, Term};
use crate::generate::domain::UNBOUNDED;
use crate::model::{CHARACTERS, Signature};

/// No grid or list of a search is larger than this, whatever the rules allow.
pub(crate) const MOST_CELLS: usize = 1_000_000;
/// A grid at full size takes seconds, so only a few are made, of up to this many cells.
pub(crate) const MOST_CELLS_AT_FULL_SIZE: usize = 10_000_000;
/// A bound beyond this is what arithmetic has left of no bound.
const PRACTICALLY_UNBOUNDED: i128 = UNBOUNDED >> 20;

/// Sets the bounds of the variables.
pub(crate) fn settle(constraints: &mut Constraints) -> Result<()> {
    let signature = &constraints.signature;
    let is_list = !signature.has_grid() || is_list_of_cells(constraints, signature.main);
    // A length starts from -1, which shows afterwards whether any rule has spoken of its least.
    let widest = |it: &Variable| match (it, signature.parameters[it.parameter()].depth) {
        (Variable::Item(..), _) => ANYTHING,
        (Variable::Rows(_), ..2) | (Variable::Cols(_), 0) => (1, 1),
        _ => (-1, UNBOUNDED),
    };
    let variables = &mut constraints.variables;
    variables.bounds = variables.all.iter().map(widest).collect();
    let mut narrowed = variables.clone();
    narrowed.narrow_bounds();
    // Of a grid, they must say so outright. `0 <= k <= m` does not.
    let mut sides = variables.clone();
    sides.conditions.retain(|it| (COLS + 1..variables.all.len()).all(|other| !it.uses(other)));
    sides.narrow_bounds();
    for (index, variable) in variables.all.iter().enumerate() {
        // Few solutions expect an empty list or grid, unless the rules say that one can come.
        let least = if index <= COLS && !is_list {
            sides.bounds[index].0
        } else {
            narrowed.bounds[index].0
        };
        if !matches!(variable, Variable::Item(..)) && least < 0 {
            variables.bounds[index].0 = 1;
        }
    }
    let unnarrowed = variables.clone();
    if !variables.narrow_bounds() {
        let rule = first_contradiction(&unnarrowed);
        return Err(constraints.stated[rule].error("this contradicts the other rules"));
    }
    check_variables(constraints)?;
    (0..constraints.signature.parameters.len())
        .try_for_each(|index| check_cells(constraints, index))
}

/// The signature of a problem with no argument of two dimensions, now that its bounds are known. Its main
/// argument is the list that can be longest or, if no length varies, a single number.
pub(crate) fn sized(Constraints { signature, variables, .. }: &Constraints) -> Signature {
    let (mut signature, mut longest) = (Signature::clone(signature), 0);
    signature.main = signature.parameters.iter().position(|it| it.depth == 0).unwrap_or(0);
    for (variable, &(low, high)) in variables.all.iter().zip(&variables.bounds) {
        match *variable {
            Variable::Item(argument, _) => {
                signature.parameters[argument].least = 0.clamp(low, high) as i64
            }
            Variable::Cols(list) if low < high && high > longest => {
                (signature.main, longest) = (list, high)
            }
            _ => {}
        }
    }
    signature
}

/// The farthest that any single number can be from its least.
pub(crate) fn largest_magnitude(Constraints { signature, variables, .. }: &Constraints) -> u64 {
    let mut largest = 0;
    for (variable, &(low, high)) in variables.all.iter().zip(&variables.bounds) {
        let parameter = &signature.parameters[variable.parameter()];
        if matches!(variable, Variable::Item(..)) && parameter.depth == 0 {
            largest = largest
                .max((high - i128::from(parameter.least)).max(i128::from(parameter.least) - low));
        }
    }
    largest as u64
}

fn first_contradiction(variables: &Variables) -> usize {
    let counts: Vec<usize> = (1..variables.conditions.len()).collect();
    let consistent = counts.partition_point(|&count| {
        let conditions = variables.conditions[..count].to_vec();
        Variables { conditions, ..variables.clone() }.narrow_bounds()
    });
    variables.conditions[consistent].rule
}

fn check_variables(constraints: &Constraints) -> Result<()> {
    for (variable, &bounds) in constraints.variables.all.iter().zip(&constraints.variables.bounds) {
        let index = variable.parameter();
        let parameter = &constraints.signature.parameters[index];
        let written = variable.written(&constraints.signature);
        let is_text = matches!(variable, Variable::Item(..)) && parameter.is_text();
        check_fit(constraints, index, &written, bounds, is_text)?;
    }
    Ok(())
}

fn check_cells(constraints: &Constraints, index: usize) -> Result<()> {
    let (parameter, variables) = (&constraints.signature.parameters[index], &constraints.variables);
    let length = variables.index(Variable::Cols(index)).filter(|_| parameter.depth > 0);
    let Some(length) = length else { return Ok(()) };
    let is_grid = index == constraints.signature.main && parameter.depth == 2;
    let has_columns = !is_grid || constraints.columns(index, &variables.bounds).is_some();
    let columns: Vec<Option<usize>> = match usize::try_from(variables.bounds[length].1) {
        Ok(count @ ..=FEW_COLUMNS) if has_columns => (0..count).map(Some).collect(),
        _ => vec![None],
    };
    let written = format!("{}{}", parameter.name, &"[i][j]"[..3 * parameter.depth]);
    for column in columns.into_iter().chain(parameter.letter_columns.iter().copied().map(Some)) {
        if column.is_some_and(|column| variables.index(Variable::Item(index, column)).is_some()) {
            continue;
        }
        let is_text = parameter.has_text_in(column.unwrap_or(usize::MAX));
        let check = |ends| check_fit(constraints, index, &written, ends, is_text);
        let domain = constraints.domain(index, column, &variables.bounds);
        let Some(ends) = domain.ends() else {
            return Err(at_last_mention(
                constraints,
                index,
                format!("no value is left for `{written}`"),
            ));
        };
        // Intervals overstate `m * n` where another rule bounds it, so real sizes have the last word.
        if let Err(error) = check(ends) {
            let fits = |known: &Vec<Interval>| {
                let ends = constraints.domain(index, column, known).ends();
                ends.is_none_or(|ends| check(ends).is_ok())
            };
            let extremes = extreme_choices(variables);
            if extremes.is_empty() || !extremes.iter().all(fits) {
                return Err(error);
            }
        }
    }
    Ok(())
}

/// The variables with the fewest or the most rows, and all the others at their lowest or highest.
fn extreme_choices(variables: &Variables) -> Vec<Vec<Interval>> {
    let mut choices = Vec::new();
    for rows in [-UNBOUNDED, UNBOUNDED] {
        for others in [-UNBOUNDED, UNBOUNDED] {
            choices.extend(
                variables.choose(|variable, _| if variable == ROWS { rows } else { others }),
            );
        }
    }
    choices
}

/// A value has to fit in a character if it `is_text`, and else in a number.
fn check_fit(
    all: &Constraints,
    index: usize,
    written: &str,
    ends: Interval,
    is_text: bool,
) -> Result<()> {
    let (fitting, excess) = match is_text {
        false => ((i64::MIN, i64::MAX), "beyond 64 bits with a sign"),
        true => (CHARACTERS, "other than a printable character"),
    };
    let why = match (ends.0 < -PRACTICALLY_UNBOUNDED, ends.1 > PRACTICALLY_UNBOUNDED) {
        (true, true) if is_text => {
            format!("`{written}` has no bounds; add a rule such as `{written} is '.' or '#'`")
        }
        (true, true) => {
            format!("`{written}` has no bounds; add a rule such as `1 <= {written} <= 100`")
        }
        (true, _) => {
            format!("`{written}` has no lower bound; add a rule such as `0 <= {written}`")
        }
        (_, true) if all.stdin.is_some() && written.ends_with(".length") => {
            format!(
                "`{written}` has no upper bound; name the sizes where they are read, as in `stdin: h w k; grid[h][w]; a[k]`"
            )
        }
        (_, true) if !all.signature.has_grid() && written.ends_with(".length") => {
            format!("`{written}` has no upper bound; add a rule such as `n == {written}`")
        }
        (_, true) => {
            format!("`{written}` has no upper bound; add a rule such as `{written} <= 100`")
        }
        _ if ends.0 >= fitting.0.into() && ends.1 <= fitting.1.into() => return Ok(()),
        _ => format!("`{written}` can be {excess}, which gridfuzz does not make"),
    };
    Err(at_last_mention(all, index, why))
}

fn at_last_mention(constraints: &Constraints, parameter: usize, why: String) -> Error {
    let name = &constraints.signature.parameters[parameter].name;
    let mentions =
        |part: &&Term| matches!(part, Term::Item(it, _) | Term::Length(it, _) if it == name);
    match constraints.stated.iter().rfind(|stated| stated.rule.parts().iter().any(mentions)) {
        Some(stated) => stated.error(why),
        None => anyhow!("{why}"),
    }
}

/// The variables as the generator has them: with a cell in the grid, and no table above `most_cells`.
pub(crate) fn capped(variables: &Variables, most_cells: usize) -> Option<Variables> {
    let mut capped = variables.clone();
    for side in [ROWS, COLS] {
        capped.bounds[side].0 = capped.bounds[side].0.max(1);
    }
    for (index, variable) in variables.all.iter().enumerate() {
        let Variable::Cols(of) = *variable else { continue };
        let rows =
            variables.index(Variable::Rows(of)).map_or(Formula::Number(1), Formula::Variable);
        let subject =
            Formula::Operation(Operator::Multiply, rows.into(), Formula::Variable(index).into());
        let predicate = Predicate::Compare(Comparator::AtMost, Formula::Number(most_cells as i128));
        capped.conditions.push(Condition { subject, predicate, rule: 0 });
    }
    capped.narrow_bounds().then_some(())?;
    // Intervals alone do not show that the area bounds the side of a square.
    let tallest = heights(&capped).rfind(|&rows| columns(&capped, rows).is_some())?;
    capped.bounds[ROWS].1 = tallest;
    capped.narrow_bounds().then_some(capped)
}

/// The columns that a grid of so many rows can have.
pub(crate) fn columns(variables: &Variables, rows: i128) -> Option<Interval> {
    let mut known = variables.bounds.clone();
    known[ROWS] = (rows, rows);
    variables.narrowed(COLS, &known)
}

/// The counts of rows at which a grid may be largest. One with more rows than a square has so few
/// columns that its largest is the tallest.
fn heights(variables: &Variables) -> impl DoubleEndedIterator<Item = i128> {
    let (fewest, most) = variables.bounds[ROWS];
    (fewest..most.min(fewest + MOST_CELLS_AT_FULL_SIZE.isqrt() as i128)).chain([most])
}

/// The most cells that the grid can have.
pub(crate) fn largest_area(variables: &Variables) -> i128 {
    let area = |rows: i128| Some(rows.saturating_mul(columns(variables, rows)?.1));
    heights(variables).filter_map(area).max().unwrap_or(1)
}
