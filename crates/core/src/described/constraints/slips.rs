//! Rules that are understood, but cannot be what was meant.

use anyhow::Result;

use super::checking::{Constraints, Content, Field};
use super::formula::Predicate;
use super::variables::{COLS, Condition, ROWS};
use crate::described::rule::parameters::definitions;
use crate::described::rule::syntax::{Comparator, Rule, Stated, Term};
use crate::generate::domain::Domain;
use crate::model::Parameter;
use crate::text::pattern;

const ONE_TEST: &str = "each input has a single test, so state that is not reset between tests goes \
    unseen; in place of the 1 in `stdin:`, write a rule such as `tests: 1 <= t <= 100`";

/// The error is for a slip that would narrow the search unseen.
pub(crate) fn remarks(constraints: &Constraints) -> Result<Vec<String>> {
    let range = pattern!(r"^(\S+) ?<=?[^<]+<=? ?(\S+)$|in the range \[(\S+), ?(\S+)\]");
    for (index, stated) in constraints.stated.iter().enumerate() {
        if is_void(constraints, index) {
            return Err(stated.error(
                "another rule on the same cells allows fewer values, so this one would have no \
                 effect; mend or delete one of the two",
            ));
        }
        if range.captures(&stated.text).is_some_and(|found| {
            let (_, [low, high]) = found.extract();
            low == high
        }) {
            return Err(stated.error(
                "this is a range of only one value; restore its minus sign, or write it with `==`",
            ));
        }
    }
    let starts_with_one =
        |it: &Stated| matches!(&it.rule, Rule::Stdin(lines) if lines[0] == [Term::Number(1)]);
    Ok(Vec::from_iter(constraints.stated.iter().any(starts_with_one).then(|| ONE_TEST.into())))
}

/// Whether a rule on all the cells of a table allows more values than the other rules do. One that
/// says again just what another says is no sign of a slip.
fn is_void(constraints: &Constraints, rule: usize) -> bool {
    let Constraints { contents, variables, signature, stated, .. } = constraints;
    let Some(first) = contents.iter().find(|it| it.rule == rule) else { return false };
    let (mut here, mut elsewhere, bounds) = (Domain::all(), Domain::all(), &variables.bounds);
    for it in contents.iter().filter(|it| it.parameter == first.parameter) {
        match &it.content {
            // Values that go by the sizes may be fewer on one input and more on another.
            Content::Cells(_, values) if (0..bounds.len()).any(|it| values.uses(it)) => {
                return false;
            }
            Content::Cells(place, values) if place.is_everywhere() => {
                let allowed = if it.rule == rule { &mut here } else { &mut elsewhere };
                *allowed = allowed.and(&values.domain(bounds));
            }
            _ if it.rule == rule => return false,
            _ => {}
        }
    }
    // In `0 <= grid[i][j], k <= 9`, the rule also bounds `k`.
    let is_a_number =
        |name: &str| !signature.parameters.iter().any(|it| it.name == name && it.depth > 0);
    let bounds_more = contents.iter().any(|it| it.rule == rule && it.parameter != first.parameter)
        || stated[rule].rule.terms().iter().any(|term| term.bare_name().is_some_and(is_a_number));
    !bounds_more && here != elsewhere && elsewhere.without(&here).is_empty()
}

/// Whether the `stdin:` rule has a number that goes by this variable.
fn is_read(constraints: &Constraints, variable: usize) -> bool {
    let mut fields = constraints.stdin.iter().flatten().flatten();
    fields.any(|field| matches!(field, Field::Number(formula) if formula.uses(variable)))
}

/// In `stdin: n; grid`, `n` is the columns unless a rule says otherwise. If nothing then gives the rows,
/// it was probably meant for those, or for both.
pub(crate) fn ensure_rows_are_read(constraints: &Constraints, is_square: bool) -> Result<()> {
    let defines_n = definitions(&constraints.stated).iter().any(|(name, _)| *name == "n");
    let (fewest, most) = constraints.variables.bounds[ROWS];
    let is_in_doubt = is_read(constraints, COLS)
        && !is_read(constraints, ROWS)
        && !defines_n
        && !is_square
        && fewest < most;

    match constraints.stated.iter().find(|stated| matches!(stated.rule, Rule::Stdin(_))) {
        Some(stdin) if is_in_doubt => Err(stdin.error(format_args!(
            "say what `n` is, as in `{}` for a square",
            constraints.stdin_with_shape("[n][n]")
        ))),
        _ => Ok(()),
    }
}

/// With no grid, what is read as a single number may have been meant for a table, or for a list's length.
/// Only an example would show that.
pub(crate) fn ensure_numbers_are_meant(constraints: &Constraints) -> Result<()> {
    let Constraints { signature, variables, stated, .. } = constraints;
    let stdin = stated.iter().find(|it| matches!(it.rule, Rule::Stdin(_)));
    let Some(stdin) = stdin.filter(|_| !signature.has_grid()) else { return Ok(()) };
    let is_tied = |length: usize| {
        let is_equation =
            |it: &Condition| matches!(it.predicate, Predicate::Compare(Comparator::Equal, _));
        is_read(constraints, length)
            || variables.conditions.iter().any(|it| is_equation(it) && it.uses(length))
    };

    let is_untied = !signature.is_sized_by_numbers() && !is_tied(COLS) && !is_tied(ROWS);
    for Parameter { name, depth, .. } in signature.parameters.iter().filter(|it| it.depth < 2) {
        let why = if pattern!(r"(?i)^(?:grid|board|matrix|mat|\w+ij)$").is_match(name) {
            format!(
                "`{name}` may be a grid, whose rules are on `{}[i][j]`",
                name.trim_end_matches("ij")
            )
        } else if *depth == 0 && pattern!(r"^[a-zA-Z]_?i$").is_match(name) {
            format!("`{name}` may be a list, whose rules are on `{}[i]`", &name[..1])
        } else if *depth == 0 && is_untied && pattern!("(?i)^[mn]$").is_match(name) {
            format!(
                "`{name}` may be a length, as in `{}`",
                constraints.stdin_with_shape(&format!("[{name}]"))
            )
        } else {
            continue;
        };
        return Err(
            stdin.error(format_args!("{why}; if not, give it another name, or add an example"))
        );
    }
    Ok(())
}
