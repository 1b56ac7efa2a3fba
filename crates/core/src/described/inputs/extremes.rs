//! For a test set: an input at each end of each rule, and ordinary in all else.

use super::building::TRIES;
use super::edits::mended;
use super::generator::Generator;
use crate::described::constraints::checking::Content;
use crate::described::constraints::variables::{COLS, ROWS};
use crate::generate::domain::UNBOUNDED;
use crate::model::{Dice, Test};

/// The cells of an ordinary grid: enough for something to happen, and few enough for a brute force.
const ORDINARY_CELLS: usize = 30;
/// The lines of a grid whose other side is longest. Strips of one line are often a special case.
const FEW_LINES: i128 = 3;

/// Each comes with what is extreme in it.
pub(crate) fn extremes(generator: &Generator, dice: &mut Dice) -> Vec<(String, Test)> {
    let mut found = Vec::new();
    let Some(ordinary) = generator.build_near(ORDINARY_CELLS, dice) else { return found };
    let (constraints, tables) = (&generator.constraints, ordinary.to_vec());
    let known = generator.variables.values_in(&tables);
    for (index, &variable) in generator.variables.all.iter().enumerate() {
        for (end, wish) in [("highest", UNBOUNDED), ("lowest", -UNBOUNDED)] {
            let input = (0..TRIES).find_map(|_| pinned(generator, index, wish, dice));
            let name = variable.written(&constraints.signature);
            found.extend(input.map(|input| (format!("`{name}` is at its {end}"), input)));
        }
    }
    for (index, parameter) in constraints.signature.parameters.iter().enumerate() {
        let domain = constraints.domain(index, None, &known);
        let mut values = vec![domain.lowest(), domain.highest()];
        let mut fill = |what: String, cell: &mut dyn FnMut() -> i64| {
            let mut tables = tables.clone();
            tables[index].cells.fill_with(cell);
            let why = format!("`{}` has {what} wherever the rules allow", parameter.name);
            found.extend(mended(generator, tables, index).map(|input| (why, input)));
        };
        // A list with a rule for each column has no ends of its own.
        if parameter.depth == 0 || domain.size() > 1 << u64::BITS {
            continue;
        }
        let both = format!("{} or {}", parameter.cell(values[0]), parameter.cell(values[1]));
        fill(both, &mut || dice.one_of(&values));
        for content in constraints.contents_of(index) {
            if let Content::Count(filter, _) = content {
                values.push(filter.domain(&known).and(&domain).or_if_empty(&domain).lowest());
            }
        }
        for value in values {
            fill(parameter.cell(value), &mut || value);
        }
    }
    found
}

/// An input with one variable as near to `wish` as the rules allow.
fn pinned(generator: &Generator, pinned: usize, wish: i128, dice: &mut Dice) -> Option<Test> {
    let variables = &generator.variables;
    let ordinary = variables.values_in(&generator.build(None, dice)?);
    let longest_side = variables.bounds[pinned].1.max(1);
    let known = variables.choose(|variable, _| match variable {
        _ if variable == pinned => wish,
        ROWS | COLS if pinned <= COLS && wish > 0 => {
            FEW_LINES.min(generator.largest_area as i128 / longest_side)
        }
        ROWS | COLS if pinned <= COLS => ordinary[ROWS].0.max(ordinary[COLS].0),
        _ => ordinary[variable].0,
    })?;
    // The earlier variables may leave it no choice, as the rows of a square grid do the columns.
    let (low, high) = variables.range(variables.all[pinned], &known);
    let (lowest, highest) = variables.bounds[pinned];
    let is_extreme = low < high || lowest < highest && low == wish.clamp(lowest, highest);
    let input = is_extreme.then(|| generator.paint(known.clone(), None, dice).ok())??;
    // Painting may have moved a coordinate, or dropped a word that came twice.
    (variables.values_in(&input)[pinned] == known[pinned]).then_some(input)
}
