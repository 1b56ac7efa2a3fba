//! Giving the literals of a paste to the arguments of a problem, by their names or else in order.

use serde_json::Value;

use super::literal::{self, Assignment};
use super::{Reader, left_over, place, words};
use crate::model::{Input, Notation};
use crate::text::pattern;

impl Reader<'_> {
    pub(super) fn of_literals(&self, text: &str, line: usize) -> Result<Vec<Input>, String> {
        let (parameters, mut values) = (&self.signature.parameters, Vec::new());
        let is_alone = parameters.len() == 1 && parameters[0].depth == 2;
        let is_string =
            matches!(&parameters[..], [it] if it.depth == 1 && it.notation == Notation::Strings);
        // The places of the values that may be the rest of the one before, as in `n = 1,000`.
        let mut loose = Vec::new();
        for ((name, value), starts_a_line) in literal::with_line_starts(text, line)? {
            match value {
                Value::Object(fields)
                    if fields.iter().any(|(name, it)| it.is_array() || self.is_argument(name)) =>
                {
                    values.extend(fields.into_iter().map(|(name, value)| (Some(name), value)))
                }
                Value::Array(grids) if is_alone && grids.iter().any(|it| it[0].is_array()) => {
                    values.extend(grids.into_iter().map(|grid| (None, grid)))
                }
                // Where a string is due, `[]` is more likely two of its characters than an empty one.
                Value::Array(items) if is_string && name.is_none() && items.is_empty() => {
                    return Err(words::two_ways(line));
                }
                value => {
                    // C joins strings, even across lines.
                    let may_be_joined =
                        value.is_string() && matches!(values.last(), Some((Some(_), _)));
                    if name.is_none() && !value.is_array() && (may_be_joined || !starts_a_line) {
                        loose.push(values.len());
                    }
                    values.push((name, value));
                }
            }
        }
        self.refuse_other_names(&values)?;
        // Rows may lack the brackets round them all, if nothing between them suggests a second grid.
        let is_row = |(name, row): &Assignment| {
            let has_characters = parameters[0].notation == Notation::Characters;
            name.is_none() && (row[0].is_number() || has_characters && lists_characters(row))
        };
        if is_alone && values.iter().all(is_row) {
            if pattern!(r"(?s)[\]})] *\n *[^\[({\t ].*[\[({]").is_match(text) {
                return Err(
                    "these rows can be of one grid or of several; put each grid in brackets".into(),
                );
            }
            values = vec![(None, values.into_iter().map(|(_, row)| row).collect())];
        }
        let (mut rest, mut found) = (&values[..], Vec::new());
        while !rest.is_empty() {
            if !found.is_empty() && loose.binary_search(&(values.len() - rest.len())).is_ok() {
                return Err(place(line, found.len() - 1) + &left_over(&rest[0].1));
            }
            let input = self.take_input(&mut rest).and_then(|input| self.valid(input));
            found.push(input.map_err(|why| place(line, found.len()) + &why)?);
        }
        Ok(found)
    }

    fn is_argument(&self, name: &str) -> bool {
        self.signature.parameters.iter().any(|it| it.name == name)
    }

    /// A lone argument may go by any name, or by a numbered one, but another value must not pass for it.
    fn refuse_other_names(&self, values: &[Assignment]) -> Result<(), String> {
        let parameters = &self.signature.parameters;
        let names = Vec::from_iter(values.iter().filter_map(|(name, _)| name.as_ref()));
        let has_own_name = parameters.len() == 1 && names.iter().any(|name| self.is_argument(name));
        let is_numbered = |name: &str| pattern!(r"_?\d+$").replace(name, "") == parameters[0].name;
        let answer = pattern!("(?i)^(?:ans|answer|expected|output|result|want)$");
        for name in names.into_iter().filter(|name| values.len() > 1 && !self.is_argument(name)) {
            if answer.is_match(name) {
                return Err(format!("`{name}` is no argument; an answer goes after `Expected:`"));
            } else if has_own_name && !is_numbered(name) {
                return Err(format!(
                    "`{name}` is no argument; the only one is `{}`",
                    parameters[0].name
                ));
            }
        }
        Ok(())
    }

    /// Takes a value for each argument off the front, or else one value as `gen` prints them.
    fn take_input(&self, rest: &mut &[Assignment]) -> Result<Input, String> {
        let parameters = &self.signature.parameters;
        let is_board = |rows: &[Value]| {
            parameters[0].notation == Notation::Characters && rows.iter().all(lists_characters)
        };
        let whole = match &rest[0] {
            (Some(name), tests) if name == "tests" => serde_json::from_value(tests.clone()).ok(),
            // The two rows of a board would pass for a grid of one column and a word.
            (None, Value::Array(all)) if parameters.len() > 1 && !is_board(all) => {
                Some(vec![all.clone()])
            }
            _ => None,
        };
        if let Some(Ok(input)) = whole.map(|tests| Input::read(self.signature, &tests)) {
            *rest = &rest[1..];
            return Ok(input);
        }
        let own;
        (own, *rest) = rest.split_at(parameters.len().min(rest.len()));
        let mut values = Vec::new();
        for (parameter, (name, value)) in parameters.iter().zip(own) {
            let named = own.iter().find(|(name, _)| name.as_ref() == Some(&parameter.name));
            values.push(match (named, name) {
                (Some((_, value)), _) => value.clone(),
                (_, Some(name)) if parameters.len() > 1 => {
                    return Err(format!("it has `{name}` where `{}` belongs", parameter.name));
                }
                _ => value.clone(),
            });
        }
        Input::read(self.signature, &[values])
    }
}

fn lists_characters(row: &Value) -> bool {
    row[0].as_str().is_some_and(|first| first.chars().count() == 1)
}
