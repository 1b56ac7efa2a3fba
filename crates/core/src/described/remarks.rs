//! What is worth saying of rules that are understood, since they may not say what was meant.

use anyhow::Result;

use super::constraints::{Constraints, Content};
use super::formula::{Interval, Predicate};
use super::generator::Generator;
use super::syntax::{Rule, Stated, Term};
use super::variables::{Variable, Variables};
use crate::generate::domain::{Domain, UNBOUNDED};

const ONE_TEST: &str = "each input has a single test, so state that is not reset between tests goes \
    unseen; in place of the 1 in `stdin:`, write a rule such as `tests: 1 <= t <= 100`";

/// The error is for a rule on all the cells that the others leave without effect. One of them is a slip.
pub(super) fn remarks(generator: &Generator) -> Result<Vec<String>> {
    let (constraints, mut remarks) = (&generator.constraints, Vec::new());
    for (index, stated @ Stated { line, text, .. }) in constraints.stated.iter().enumerate() {
        let is_void = leaves_contents_free(generator, index);
        if is_void && is_on_all_cells(constraints, index) {
            return Err(stated.error(
                "another rule on the same cells allows fewer values, so this one would have no \
                 effect; mend or delete one of the two",
            ));
        } else if is_void || leaves_numbers_free(constraints, index) {
            remarks.push(format!("line {line}, `{text}`, has no effect beside the other rules"));
        } else if is_range_of_one_value(constraints, index) {
            remarks.push(format!("line {line}, `{text}`, is a range of only one value"));
        }
    }
    let starts_with_one =
        |it: &Stated| matches!(&it.rule, Rule::Stdin(lines) if lines[0] == [Term::Number(1)]);
    if constraints.stated.iter().any(starts_with_one) {
        remarks.push(ONE_TEST.into());
    }
    Ok(remarks)
}

/// Whether it is on all the cells of a table whose values do not go by the sizes.
fn is_on_all_cells(constraints: &Constraints, rule: usize) -> bool {
    let Some(own) = constraints.contents.iter().find(|it| it.rule == rule) else { return false };
    let goes_by_sizes = constraints.contents_of(own.parameter).any(|content| match content {
        Content::Cells(_, predicate) => {
            fixed_domain(predicate, &constraints.variables.bounds).is_none()
        }
        _ => false,
    });
    !goes_by_sizes && matches!(&own.content, Content::Cells(place, _) if place.is_everywhere())
}

/// The values that meet a predicate, if they are the same for every input.
fn fixed_domain(predicate: &Predicate, bounds: &[Interval]) -> Option<Domain> {
    (0..bounds.len()).all(|variable| !predicate.uses(variable)).then(|| predicate.domain(bounds))
}

/// Whether a rule on contents rules out nothing that the others allow. One that says again just
/// what another says is no sign of a slip.
fn leaves_contents_free(generator: &Generator, rule: usize) -> bool {
    let Constraints { contents, variables, signature, stated, .. } = &generator.constraints;
    let (own, others): (Vec<_>, Vec<_>) = contents.iter().partition(|it| it.rule == rule);
    let (bounds, mut is_wider) = (&variables.bounds, false);
    let mut allowed_here = Domain::all();
    for it in &own {
        let mut values = Domain::all();
        for other in others.iter().filter(|other| other.parameter == it.parameter) {
            if let Content::Cells(place, predicate) = &other.content
                && place.is_everywhere()
            {
                values = values.and(&predicate.domain(bounds));
            }
        }
        let most_cells = match it.parameter == signature.grid && !generator.is_capped {
            true => generator.largest_area as i128,
            false => UNBOUNDED,
        };
        let (possible, predicate) = match &it.content {
            Content::Cells(_, predicate) => (values, predicate),
            Content::Count(filter, predicate) => {
                let is_absent = values.and(&filter.domain(bounds)).is_empty();
                (Domain::range(0, if is_absent { 0 } else { most_cells }), predicate)
            }
            Content::Sum(predicate) => {
                let (low, high) = values.ends().unwrap_or_default();
                let times = |end: i128| end.saturating_mul(most_cells).clamp(-UNBOUNDED, UNBOUNDED);
                (Domain::range(times(low).min(0), times(high).max(0)), predicate)
            }
            Content::Distinct(Some(filter)) => {
                return values.and(&filter.domain(bounds)).is_empty();
            }
            _ => return false,
        };
        let Some(allowed) = fixed_domain(predicate, bounds) else { return false };
        if !possible.without(&allowed).is_empty() {
            return false;
        }
        allowed_here = allowed_here.and(&allowed);
        is_wider = allowed_here != possible || !matches!(it.content, Content::Cells(..));
    }
    // In `0 <= grid[i][j], k <= 9`, the rule also bounds `k`.
    let is_table =
        |name: &str| signature.parameters.iter().any(|it| it.name == name && it.depth > 0);
    is_wider && stated[rule].rule.terms().iter().all(|term| term.bare_name().is_none_or(is_table))
}

/// Whether the other rules keep sizes and single numbers well within this one. Statements often
/// repeat an end, as in `1 <= m, n` beside `1 <= m * n`, and that is no slip.
fn leaves_numbers_free(constraints: &Constraints, rule: usize) -> bool {
    let is_slack = |bounds: &[Interval]| {
        let mut own =
            constraints.variables.conditions.iter().filter(|it| it.rule == rule).peekable();
        own.peek().is_some()
            && own.all(|it| {
                let (low, high) = it.subject.span(bounds);
                let around = Domain::range(low - 1, high + 1);
                fixed_domain(&it.predicate, bounds).is_some_and(|it| around.without(&it).is_empty())
            })
    };
    let has_more = constraints.contents.iter().any(|it| it.rule == rule)
        || constraints.relations.iter().any(|(_, it)| *it == rule)
        || matches!(constraints.stated[rule].rule, Rule::Total(..))
        || constraints.answer_bounds.iter().any(|(_, it)| *it == rule);
    if has_more || !is_slack(&constraints.variables.bounds) {
        return false;
    }
    let mut others = unnarrowed(constraints);
    others.conditions.retain(|it| it.rule != rule);
    others.narrow_bounds() && is_slack(&others.bounds)
}

/// The variables with no bounds yet, but that a length is not negative.
fn unnarrowed(constraints: &Constraints) -> Variables {
    let mut variables = constraints.variables.clone();
    for (bounds, variable) in variables.bounds.iter_mut().zip(&variables.all) {
        *bounds = (if matches!(variable, Variable::Item(..)) { -UNBOUNDED } else { 0 }, UNBOUNDED);
    }
    variables
}

/// As in `100 <= x <= 100`, where a minus sign or a superscript may have gone astray.
fn is_range_of_one_value(constraints: &Constraints, rule: usize) -> bool {
    let is_range = match &constraints.stated[rule].rule {
        Rule::Chain(_, comparisons) => {
            comparisons.len() == 2 && comparisons.iter().all(|it| it.direction().is_some())
        }
        _ => constraints.stated[rule].text.contains("in the range"),
    };
    let mut predicates = Vec::new();
    for it in constraints.contents.iter().filter(|it| it.rule == rule) {
        if let Content::Cells(_, predicate)
        | Content::Count(_, predicate)
        | Content::Sum(predicate) = &it.content
        {
            predicates.push(predicate);
        }
    }
    // The conditions of a rule on contents only keep its indexes within the grid.
    if predicates.is_empty() {
        let conditions = constraints.variables.conditions.iter().filter(|it| it.rule == rule);
        predicates.extend(conditions.map(|it| &it.predicate));
    }
    let mut values = Domain::all();
    for predicate in predicates {
        let Some(allowed) = fixed_domain(predicate, &constraints.variables.bounds) else {
            return false;
        };
        values = values.and(&allowed);
    }
    is_range && values.size() == 1
}
