//! The names, order and kinds of the arguments: from the first example, or else from the
//! reference's function, or else from how the rules use each name.

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use super::syntax::{Along, Comparator, Rule, Stated, THE_GRID, Term};
use crate::model::{Notation, Parameter, Signature};
use crate::reader::literal::Assignment;

/// More than any function has. It bounds the time that solving the rules takes.
const MOST_PARAMETERS: usize = 12;

pub(crate) const ANSWER: &str = "answer";

/// Each name that stands for a length or an item, as in `m == grid.length`, and what it stands for.
pub(crate) fn definitions(rules: &[Stated]) -> Vec<(&str, &Term)> {
    let is_part = |term: &&Term| match term {
        Term::Item(_, indexes) => matches!(indexes[..], [Term::Number(_)]),
        other => matches!(other, Term::Length(..)),
    };
    let mut found = Vec::new();
    for stated in rules {
        let Rule::Chain(lists, comparisons) = &stated.rule else { continue };
        for run in equal_runs(lists, comparisons) {
            if let Some(part) = run.iter().copied().find(is_part) {
                found.extend(run.iter().filter_map(|term| Some((term.bare_name()?, part))));
            }
        }
    }
    found
}

/// The stretches of a chain in which all terms are equal.
pub(crate) fn equal_runs<'a>(lists: &'a [Vec<Term>], between: &[Comparator]) -> Vec<Vec<&'a Term>> {
    let mut runs: Vec<Vec<&Term>> = Vec::new();
    for (at, _) in between.iter().enumerate().filter(|(_, link)| **link == Comparator::Equal) {
        match runs.last_mut() {
            Some(run) if at > 0 && between[at - 1] == Comparator::Equal => {
                run.extend(&lists[at + 1])
            }
            _ => runs.push(lists[at].iter().chain(&lists[at + 1]).collect()),
        }
    }
    runs
}

/// What the rules imply of every name that is no index and no length, in the order of appearance.
pub(crate) fn implied(rules: &[Stated]) -> Vec<Parameter> {
    let mut found: Vec<Parameter> = Vec::new();
    for stated in rules {
        let (mut uses, mut indexes) = (Vec::new(), Vec::new());
        for term in stated.rule.parts() {
            match term {
                Term::Item(name, of) => {
                    uses.push((name, of.len()));
                    indexes.extend(of.iter().flat_map(Term::parts).filter_map(Term::bare_name));
                }
                Term::Length(name, level) => uses.push((name, level + 1)),
                Term::Count(name, _) | Term::Sum(name) => uses.push((name, 1)),
                _ => {}
            }
        }
        match &stated.rule {
            Rule::Sorted(name, order) => {
                uses.push((name, 1 + usize::from(order.along != Along::Cells)))
            }
            Rule::Distinct(name, _) => uses.push((name, 1)),
            Rule::Words(name) | Rule::DistinctRows(name, _) => uses.push((name, 2)),
            _ => {}
        }
        for (name, depth) in uses.into_iter().filter(|(name, _)| !indexes.contains(&name.as_str()))
        {
            let at = found.iter().position(|known| known.name == *name).unwrap_or_else(|| {
                found.push(Parameter::new(name, depth, Notation::Numbers));
                found.len() - 1
            });
            found[at].depth = found[at].depth.max(depth);
            if stated.rule.has_characters_for(|it| it == name) {
                found[at].notation = Notation::Characters;
            }
        }
    }
    let defined = definitions(rules);
    // Without a grid for them to be the sides of, `m` and `n` are arguments like any other.
    // So they are where the layout names the sides of the first table that it reads.
    let mut read =
        rules.iter().filter(|it| matches!(it.rule, Rule::Stdin(_))).flat_map(|it| it.rule.terms());
    let first = read.find_map(|term| {
        found.iter().find(|it| it.depth == 2 && term.bare_name() == Some(&it.name))
    });
    let is_shaped = first
        .is_some_and(|table| rules.iter().any(|it| it.rule == Rule::Shaped(table.name.clone())));
    let has_grid = !is_shaped && found.iter().any(|it| it.depth == 2 || it.name == THE_GRID);
    let is_size = |name: &str| {
        has_grid && ["m", "n"].contains(&name) || defined.iter().any(|(it, _)| *it == name)
    };
    found.retain(|it| it.depth > 0 || !is_size(&it.name));
    found.retain(|it| it.name != ANSWER && it.name != THE_GRID);
    let is_words = |it: &Parameter| it.depth == 1 || is_list_of_words(&it.name, rules, &[]);
    for words in found.iter_mut().filter(|it| it.is_text() && is_words(it)) {
        words.notation = Notation::Strings;
    }
    found
}

/// None if the example does not name its arguments.
pub(crate) fn of_example(example: &[Assignment], implied: &[Parameter]) -> Option<Vec<Parameter>> {
    let parameter = |(name, value): &Assignment| {
        let name = name.as_ref()?;
        let (mut depth, mut inner) = (0, Some(value));
        while let Some(Value::Array(items)) = inner {
            (depth, inner) = (depth + 1, items.first());
        }
        let in_rules = implied.iter().find(|it| it.name == *name);
        let depth_in_rules = in_rules.map_or(0, |it| it.depth);
        Some(match inner {
            // A string is a row if the rules index into it, and else one character.
            Some(Value::String(text)) if text.len() != 1 || depth_in_rules > depth => {
                Parameter::new(name, depth + 1, Notation::Strings)
            }
            Some(Value::String(_)) => Parameter::new(name, depth, Notation::Characters),
            Some(_) => Parameter::new(name, depth, Notation::Numbers),
            None => {
                let notation = in_rules.map_or(Notation::Numbers, |it| it.notation);
                Parameter::new(name, depth.max(depth_in_rules), notation)
            }
        })
    };
    example.iter().map(parameter).collect::<Option<Vec<_>>>().filter(|found| !found.is_empty())
}

/// The function's order. A parameter whose name the rules do not use takes one that is left over.
pub(crate) fn of_function(names: &[&str], implied: &[Parameter]) -> Vec<Parameter> {
    let mut left_over = implied.iter().filter(|it| !names.contains(&it.name.as_str()));
    let all_are_implied = names.len() <= implied.len();
    let parameter = |name: &&str| {
        let is_size = !all_are_implied && ["m", "n"].contains(name);
        let named = implied.iter().find(|it| it.name == *name);
        let found = named.or_else(|| if is_size { None } else { left_over.next() });
        let unknown = Parameter::new(name, 0, Notation::Numbers);
        found.cloned().unwrap_or(unknown)
    };
    names.iter().map(parameter).collect()
}

/// Whether an example or a rule shows that the rows of a table of text may differ in length.
fn is_list_of_words(name: &str, rules: &[Stated], examples: &[Assignment]) -> bool {
    let is_uneven = |rows: &Vec<Value>| {
        let length = |row: &Value| row.as_str().map(str::len).or(row.as_array().map(Vec::len));
        rows.iter().any(|row| length(row) != length(&rows[0]))
    };
    let mut values = examples.iter().filter(|(of, _)| of.as_deref() == Some(name));
    rules.iter().any(|stated| matches!(&stated.rule, Rule::Words(it) if it == name))
        || values.any(|(_, value)| value.as_array().is_some_and(is_uneven))
}

/// `1 <= it[i].length <= 9` is written of a list of words and of a grid alike. One table must be the
/// grid, and of any other the rules have to say which it is.
fn refuse_words_or_grid(parameters: &[Parameter], rules: &[Stated]) -> Result<()> {
    let mut tables: Vec<_> =
        parameters.iter().filter(|it| it.depth == 2 && !it.is_ragged).collect();
    tables.sort_by_key(|it| it.is_text() && !is_treated_as_grid(&it.name, rules));
    for Parameter { name, .. } in tables.into_iter().skip(1).filter(|it| it.is_text()) {
        let width = Term::Length(name.clone(), 1);
        let bounds_width = |stated: &&Stated| match &stated.rule {
            Rule::Chain(_, links) if !links.contains(&Comparator::Equal) => {
                stated.rule.terms().contains(&&width)
            }
            _ => false,
        };
        if let Some(bound) = rules.iter().find(bounds_width)
            && !is_treated_as_grid(name, rules)
        {
            return Err(bound.error(format_args!(
                "`{name}` may be a list of words or a grid. Add `{name}[i].length varies` if its rows \
                 may differ in length, and `width == {name}[i].length` if not"
            )));
        }
    }
    Ok(())
}

/// Whether the rules give a table one width, or speak of its cells in a way that words have no use for.
fn is_treated_as_grid(name: &str, rules: &[Stated]) -> bool {
    let width = Term::Length(name.into(), 1);
    let mut found = false;
    for Stated { rule, .. } in rules {
        if let Rule::Chain(lists, comparisons) = rule {
            found |= equal_runs(lists, comparisons).iter().any(|run| run.contains(&&width));
        }
        found |= matches!(rule, Rule::Sorted(it, _) | Rule::Distinct(it, Some(_)) if it == name);
        found |= rule.parts().into_iter().any(|term| match term {
            Term::Count(it, _) | Term::Sum(it) => it == name,
            Term::Item(it, indexes) => {
                it == name && indexes.iter().any(|index| index.bare_name().is_none())
            }
            _ => *term == width && matches!(rule, Rule::Stdin(_)),
        });
    }
    found
}

/// The columns that rules compare with characters, if they compare other columns with numbers.
fn letter_columns(name: &str, rules: &[Stated]) -> Vec<usize> {
    let (mut letters, mut has_numbers) = (Vec::new(), false);
    for Stated { rule, .. } in rules {
        for term in rule.terms() {
            if let Term::Item(it, indexes) = term
                && let [_, Term::Number(column)] = indexes[..]
                && it == name
            {
                match rule.has_characters_for(|it| it == name) {
                    true => letters.push(column as usize),
                    false => has_numbers |= rule.terms().into_iter().any(Term::is_constant),
                }
            }
        }
    }
    if has_numbers { letters } else { Vec::new() }
}

/// `examples` has the values of all of them.
pub(crate) fn signature(
    mut parameters: Vec<Parameter>,
    rules: &[Stated],
    examples: &[Assignment],
) -> Result<Signature> {
    if let Some(deep) = parameters.iter().find(|it| it.depth > 2) {
        bail!("`{}` has more than two dimensions", deep.name);
    }
    if parameters.len() > MOST_PARAMETERS {
        bail!("there are more than {MOST_PARAMETERS} arguments");
    }
    for table in parameters.iter_mut().filter(|it| it.depth == 2) {
        table.letter_columns = letter_columns(&table.name, rules);
        if !table.letter_columns.is_empty() {
            table.notation = Notation::Numbers;
        }
    }
    for table in parameters.iter_mut().filter(|it| it.depth == 2 && it.is_text()) {
        table.is_ragged = is_list_of_words(&table.name, rules, examples);
    }
    refuse_words_or_grid(&parameters, rules)?;
    ensure!(!parameters.is_empty(), "no rule names an argument");
    if let Some(stdin) = rules.iter().find(|stated| matches!(stated.rule, Rule::Stdin(_))) {
        // A contest program's arguments are the grid, if it has one, and then the others as it reads them.
        let read: Vec<_> = stdin.rule.terms().into_iter().filter_map(Term::bare_name).collect();
        let place = |it: &Parameter| read.iter().position(|name| *name == it.name);
        parameters.sort_by_cached_key(|it| place(it).map_or(-1, |at| at as i64));
        if let Some(grid) = parameters.iter().position(Parameter::is_grid) {
            parameters[..=grid].rotate_right(1);
        }
        for text in parameters.iter_mut().filter(|it| it.depth > 0 && it.is_text()) {
            text.notation = Notation::Strings;
        }
    }
    Ok(Signature::new(parameters))
}
