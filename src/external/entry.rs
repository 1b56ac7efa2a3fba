//! Choosing the function to call in a file, among its versions, helpers and tests.

use anyhow::{Result, bail};

use super::outline::{Definition, Scope};
use super::source::{Source, pattern};
use super::types::{as_declared, fits};
use crate::model::Parameter;
use crate::text::counted;

pub(crate) const IS_VALID: &str = "is_valid";
pub(crate) const IS_CORRECT: &str = "is_correct";

/// A function, and its other versions in the file.
pub(crate) struct Entry {
    pub(super) chosen: Definition,
    others: Vec<Definition>,
}

/// What is known of the function of a described problem.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted<'a> {
    pub parameters: Option<&'a [Parameter]>,
    /// From `--function`.
    pub name: Option<&'a str>,
    /// Whether that name may be meant for another file, and so need not be in this one.
    pub name_is_optional: bool,
}

/// A name without the differences between snake, camel and Pascal case.
fn folded(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

fn is_named(function: &Definition, name: &str) -> bool {
    folded(&function.name) == folded(name)
}

/// Whether it is `main` or a test, whose calls say nothing of what is a helper.
fn is_scaffolding(function: &Definition) -> bool {
    let is_test =
        |name: &str| pattern(r"\A(?i:_*tests?)(?:[^a-z]|\z)|(?:Test|_test)s?\z").is_match(name);
    is_named(function, "main")
        || is_test(&function.name)
        || function.path().into_iter().any(|owner| owner != "Test" && is_test(owner))
        || pattern(r"[@\[](?:[\w.]+\.)?(?:\w*[tT]est\w*|Fact|Theory)\b")
            .is_match(&function.preamble)
}

fn is_checker(function: &Definition) -> bool {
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

/// For a built-in problem: the versions of its function, which may have a suffix such as `2`.
pub(super) fn by_name(source: &Source, name: &str, wanted: Option<&str>) -> Option<Entry> {
    let mut found = callable(source);
    found.retain(|it| it.required().count() == 1 && folded(&it.name).starts_with(&folded(name)));
    found.retain(|function| wanted.is_none_or(|wanted| function.name == wanted));
    Entry::latest(found, name)
}

/// For a described problem: the function that fits the arguments, and that no other calls.
pub(super) fn by_arguments(source: &Source, wanted: Wanted) -> Result<Entry> {
    let mut found = callable(source);
    let count = wanted.parameters.map(<[Parameter]>::len);
    found.retain(|it| count.map_or(!it.parameters.is_empty(), |count| it.takes(count)));
    let taking = count.map_or("arguments".into(), |count| counted(count, "argument"));
    let has = |name: &&str| found.iter().any(|function| is_named(function, name));
    if let Some(name) = wanted.name.filter(|name| !wanted.name_is_optional || has(name)) {
        found.retain(|function| is_named(function, name));
        prefer(&mut found, |function| function.name == name);
        return Entry::latest(found, name)
            .ok_or_else(|| source.lacks(&format!("`{name}` that takes {taking}")));
    }
    let is_constructor = |it: &Definition| {
        Some(&*it.name) == it.class() || ["__init__", "constructor", "new"].contains(&&*it.name)
    };
    found.retain(|it| !is_checker(it) && !is_scaffolding(it) && !is_constructor(it));
    // `is_valid` may call the solution, so its calls count only in the second place.
    prefer(&mut found, |function| callers(source, function).all(is_checker));
    prefer(&mut found, |function| {
        wanted.parameters.is_none_or(|due| fits(&function.parameters, due))
    });
    prefer(&mut found, |function| callers(source, function).next().is_none());

    let mut names: Vec<&str> = found.iter().map(|function| &*function.name).collect();
    names.sort_unstable();
    names.dedup();
    if names.len() > 1 {
        bail!("{} could each be the function; choose one with --function", names.join(" and "));
    }
    Entry::latest(found, "").ok_or_else(|| source.lacks(&format!("that takes {taking}")))
}

/// `is_valid` or `is_correct`. One that the file itself calls is a mere helper, unless it has just
/// that name and takes the same parameters as its caller.
pub(super) fn checker(source: &Source, name: &str, count: usize) -> Result<Option<Entry>> {
    let names = |it: &Definition| -> Vec<String> {
        it.parameters.iter().map(|it| it.name.clone()).collect()
    };
    let is_helper = |function: &Definition| {
        let is_alike =
            |caller: &Definition| function.name == name && names(caller) == names(function);
        callers(source, function).any(|caller| !is_checker(caller) && !is_alike(caller))
    };
    let mut found = callable(source);
    found.retain(|function| is_named(function, name) && !is_helper(function));
    if let Some(odd) = found.iter().find(|function| !function.takes(count)) {
        bail!("`{}` at line {} must take {}", odd.name, odd.line, counted(count, "argument"));
    }
    Ok(Entry::latest(found, name))
}

impl Entry {
    /// What LeetCode would call, and of equals the last, as it is usually the latest.
    fn latest(mut versions: Vec<&Definition>, name: &str) -> Option<Self> {
        versions.sort_by_key(|it| (is_named(it, name), it.class() == Some("Solution"), it.line));
        Some(Self {
            chosen: versions.pop()?.clone(),
            others: versions.into_iter().cloned().collect(),
        })
    }

    pub fn name(&self) -> &str {
        &self.chosen.name
    }

    pub fn parameter_names(&self) -> Vec<&str> {
        self.chosen.required().map(|parameter| &*parameter.name).collect()
    }

    /// The parameters, each in the notation that the function declares.
    pub fn as_declared(&self, due: &[Parameter]) -> Vec<Parameter> {
        as_declared(&self.chosen.parameters, due)
    }

    pub(super) fn description(&self) -> String {
        let Definition { name, line, .. } = &self.chosen;
        let class = self.chosen.class().map(|class| format!("{class}.")).unwrap_or_default();
        let mut others: Vec<usize> = self.others.iter().map(|other| other.line).collect();
        others.sort_unstable();
        let others: Vec<String> = others.iter().map(usize::to_string).collect();
        match others.len() {
            0 => format!("{class}{name} at line {line}"),
            more => format!(
                "{class}{name} at line {line}, one of {} versions (not line {})",
                more + 1,
                others.join(", ")
            ),
        }
    }

    /// Blanks the earlier versions that would not compile beside the chosen one.
    pub(super) fn clear_rivals(&self, source: &mut Source) {
        let holds_chosen = |scope: &Scope| self.chosen.owners.contains(scope);
        let types = source.scopes.iter().filter(|scope| scope.is_type());
        let types: Vec<_> =
            types.map(|scope| (scope.clone(), source.scopes_at(scope.item.start))).collect();
        for (scope, outer) in &types {
            let is_partial = source.code[scope.item.start..scope.body.start].contains("partial ");
            let mut twins = types.iter().filter(|(twin, around)| {
                twin != scope && twin.name == scope.name && around == outer
            });
            if !is_partial
                && !holds_chosen(scope)
                && twins.any(|(twin, _)| holds_chosen(twin) || twin.item.start > scope.item.start)
            {
                source.blank(scope.item.clone());
            }
        }
        let types_of = |function: &Definition| -> Vec<String> {
            function.parameters.iter().map(|it| it.type_text.replace(' ', "")).collect()
        };
        for other in &self.others {
            if other.name != self.chosen.name || other.path() != self.chosen.path() {
                continue;
            }
            let has_no_overloads = other.preamble.trim_end().ends_with("fn");
            if let Some(block) =
                other.owners.last().filter(|it| it.keyword == "impl" && !holds_chosen(it))
            {
                source.blank(block.item.clone());
            } else if has_no_overloads || types_of(other) == types_of(&self.chosen) {
                source.blank(other.item.clone());
            }
        }
    }
}
