//! Inputs in the layout of a `stdin:` rule.

use serde_json::Value;

use super::constraints::{Constraints, Field};
use super::formula::Formula;
use super::variables::Variable;
use crate::model::{Input, Parameter, Table, text};

/// Rows of numbers have spaces, and rows of characters none.
pub(super) fn write(constraints: &Constraints, layout: &[Vec<Field>], input: &Input) -> String {
    let tables = input.tables();
    let known = constraints.variables.values_in(&tables);
    let field = |field: &Field| match field {
        Field::Number(formula) => formula.span(&known).0.to_string(),
        Field::Argument(index) => rows(&constraints.signature.parameters[*index], &tables[*index]),
    };
    layout.iter().map(|line| line.iter().map(field).collect::<Vec<_>>().join(" ") + "\n").collect()
}

fn rows(parameter: &Parameter, table: &Table) -> String {
    let row = |row: usize| match parameter.is_text() {
        true => text(parameter.row(table, row)),
        false => table.row(row).iter().map(i64::to_string).collect::<Vec<_>>().join(" "),
    };
    (0..table.rows).map(row).collect::<Vec<_>>().join("\n")
}

/// Reads one input off the front of `words`.
pub(super) fn read<'a>(
    constraints: &Constraints,
    layout: &[Vec<Field>],
    words: &mut impl Iterator<Item = &'a str>,
) -> Result<Input, String> {
    let (variables, parameters) = (&constraints.variables, &constraints.signature.parameters);
    let mut next = || words.next().ok_or("it ends too soon for the `stdin:` rule".to_owned());
    let number =
        |word: &str| word.parse::<i64>().map_err(|_| format!("`{word}` is not an integer"));
    let mut known = variables.bounds.clone();
    let mut values = vec![Value::Null; parameters.len()];
    for field in layout.iter().flatten() {
        let index = match field {
            Field::Number(formula) => {
                let value = number(next()?)?.into();
                let (low, high) = formula.span(&known);
                if !(low..=high).contains(&value) {
                    return Err(format!(
                        "{value} is not a size or number that the rules allow there"
                    ));
                }
                if let Formula::Variable(variable) = formula {
                    known[*variable] = (value, value);
                }
                continue;
            }
            Field::Argument(index) => *index,
        };
        let parameter = &parameters[index];
        let length =
            |variable| match variables.index(variable).map(|at| variables.narrowed(at, &known)) {
                None => Ok(1),
                Some(Some((low, high))) if low == high => Ok(low),
                _ => Err(format!(
                    "the size of `{}` does not come before it, or breaks a rule",
                    parameter.name
                )),
            };
        let mut rows = Vec::new();
        for _ in 0..length(Variable::Rows(index))? {
            rows.push(match parameter.is_text() {
                true => Value::from(next()?),
                false => (0..length(Variable::Cols(index))?)
                    .map(|_| number(next()?))
                    .collect::<Result<_, _>>()?,
            });
        }
        values[index] = match parameter.depth {
            2 => rows.into(),
            0 if !parameter.is_text() => rows[0][0].take(),
            _ => rows.swap_remove(0),
        };
        if let (Some(at), Some(value)) =
            (variables.index(Variable::Item(index, 0)), values[index].as_i64())
        {
            known[at] = (value.into(), value.into());
        }
    }
    Input::read(&constraints.signature, &values)
}
