//! Choosing the function to call in a file, among its versions, helpers and tests.

use anyhow::{Result, bail, ensure};

use super::outline::{self, Definition};
use super::source::{Source, pattern};
use super::types::fits;
use super::versions::{Entry, folded, is_named, selects};
use gridfuzz_core::model::Parameter;
use gridfuzz_core::text::counted;

pub(crate) const IS_VALID: &str = "is_valid";
pub(crate) const IS_CORRECT: &str = "is_correct";

/// What is known of the function of a described problem.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted<'a> {
    pub parameters: Option<&'a [Parameter]>,
    /// From `--function`.
    pub name: Option<&'a str>,
    /// Whether that name may be meant for another file, and so need not be in this one.
    pub name_is_optional: bool,
}

/// Whether it is `main` or a test, whose calls say nothing of what is a helper.
pub(super) fn is_scaffolding(function: &Definition) -> bool {
    let is_test =
        |name: &str| pattern(r"\A(?i:_*tests?)(?:[^a-z]|\z)|(?:Test|_test)s?\z").is_match(name);
    is_named(function, "main")
        || is_test(&function.name)
        || function.path().into_iter().any(|owner| owner != "Test" && is_test(owner))
        || pattern(r"[@\[](?:[\w.]+\.)?(?:\w*[tT]est\w*|Fact|Theory)\b")
            .is_match(&function.preamble)
}

pub(super) fn is_checker(function: &Definition) -> bool {
    is_named(function, IS_VALID) || is_named(function, IS_CORRECT)
}

/// The functions that can be reached from outside. In a script, an object literal such as
/// `module.exports = { ... }` may hold one.
fn callable(source: &Source) -> Vec<&Definition> {
    let blocks =
        |function: &Definition| function.owners.iter().filter(|it| it.keyword.is_empty()).count();
    source.functions.iter().filter(|function| blocks(function) <= 1).collect()
}

fn callers<'a>(
    source: &'a Source,
    function: &'a Definition,
) -> impl Iterator<Item = &'a Definition> {
    let is_other = |other: &&Definition| other.name != function.name && !is_scaffolding(other);
    source.functions.iter().filter(is_other).filter(|other| other.calls.contains(&function.name))
}

/// Keeps those that `is_preferred`, unless there are none.
fn prefer(functions: &mut Vec<&Definition>, is_preferred: impl Fn(&Definition) -> bool) {
    if functions.iter().any(|function| is_preferred(function)) {
        functions.retain(|function| is_preferred(function));
    }
}

/// For a built-in problem: one of the versions of its function, which may have a suffix such as `2`.
pub(super) fn by_name(source: &Source, name: &str, selector: Option<&str>) -> Option<Entry> {
    let mut versions = of_one_grid(source);
    versions.retain(|function| folded(&function.name).starts_with(&folded(name)));
    Entry::among(&versions, name, selector)
}

/// For a built-in problem that the user has named, where a function of any name will do.
pub(super) fn by_selector(source: &Source, selector: &str) -> Option<Entry> {
    let mut found = of_one_grid(source);
    found.retain(|function| selects(selector, function));
    Entry::among(&found, selector, None)
}

fn of_one_grid(source: &Source) -> Vec<&Definition> {
    callable(source).into_iter().filter(|function| function.required().count() == 1).collect()
}

/// For a described problem: the function that fits the arguments, and that no other calls.
pub(super) fn by_arguments(source: &Source, wanted: Wanted) -> Result<Entry> {
    let mut found = callable(source);
    let count = wanted.parameters.map(<[Parameter]>::len);
    found.retain(|it| count.map_or(!it.parameters.is_empty(), |count| it.takes(count)));
    let taking = count.map_or("arguments".into(), |count| counted(count, "argument"));
    let mut likely = likely_entries(source, found.clone(), wanted.parameters);

    let has = |selector: &&str| found.iter().any(|function| selects(selector, function));
    if let Some(selector) = wanted.name.filter(|name| !wanted.name_is_optional || has(name)) {
        if !likely.iter().any(|function| selects(selector, function)) {
            likely.extend(found.into_iter().filter(|function| selects(selector, function)));
        }
        return Entry::among(&likely, selector, Some(selector))
            .ok_or_else(|| source.lacks(&format!("`{selector}` that takes {taking}")));
    }
    let mut names: Vec<&str> = likely.iter().map(|function| &*function.name).collect();
    names.sort_unstable();
    names.dedup();
    if names.len() > 1 {
        bail!("{} could each be the function; choose one with --function", names.join(" and "));
    }
    Entry::among(&likely, "", None).ok_or_else(|| source.lacks(&format!("that takes {taking}")))
}

fn likely_entries<'a>(
    source: &Source,
    mut found: Vec<&'a Definition>,
    due: Option<&[Parameter]>,
) -> Vec<&'a Definition> {
    let is_constructor = |it: &Definition| {
        Some(&*it.name) == it.class() || ["__init__", "constructor", "new"].contains(&&*it.name)
    };
    found.retain(|it| !is_checker(it) && !is_scaffolding(it) && !is_constructor(it));
    // `is_valid` may call the solution, so its calls count only in the second place.
    prefer(&mut found, |function| callers(source, function).all(is_checker));
    prefer(&mut found, |function| due.is_none_or(|due| fits(&function.parameters, due)));
    let is_own_type = |name: &str| source.scopes.iter().any(|it| it.is_type() && it.name == name);
    prefer(&mut found, |function| !function.required().any(|it| is_own_type(&it.type_text)));
    prefer(&mut found, |function| callers(source, function).next().is_none());
    found
}

/// `is_valid` or `is_correct`. One that the file itself calls is a mere helper, unless it has just
/// that name and takes the same parameters as its caller. It could then be either.
pub(super) fn checker(
    source: &Source,
    name: &str,
    arguments: &[&str],
    is_meant: bool,
) -> Result<Option<Entry>> {
    let names = |it: &Definition| -> Vec<String> {
        it.parameters.iter().map(|it| it.name.clone()).collect()
    };
    let users = |function| callers(source, function).filter(|caller| !is_checker(caller));
    let mut found = callable(source);
    found.retain(|function| {
        let is_alike = |user: &Definition| function.name == name && names(user) == names(function);
        is_named(function, name) && users(function).all(is_alike)
    });
    let asserted = pattern(&format!(r"\bassert!?[\s(]*(?:\w+(?:\.|::))?{name}\b"));
    for user in found.iter().flat_map(|function| users(function)).filter(|_| !is_meant) {
        let unasserted = asserted.replace_all(&source.code[user.item.clone()], "");
        ensure!(
            !outline::names(&unasserted).contains(&name),
            "`{}` calls `{name}`, which could be its helper or a rule; rename a helper, or name \
             the file with --checker for a rule",
            user.name
        );
    }
    if let Some(odd) = found.iter().find(|function| !function.takes(arguments.len())) {
        let count = counted(arguments.len(), "argument");
        bail!("`{}` at line {} must take {count}: {}", odd.name, odd.line, arguments.join(", "));
    }
    Ok(Entry::among(&found, name, None))
}
