//! Several versions of a function in one file: picking one, naming the others, and clearing them
//! out of its way.

use std::ops::Range;

use super::languages::Language;
use super::outline::{Declared, Definition, Scope, names};
use super::source::{Source, pattern};
use super::types::notation_for;
use gridfuzz_core::model::Parameter;

/// A function, and its other versions in the file.
pub(crate) struct Entry {
    pub(super) chosen: Definition,
    /// In the order of the text.
    others: Vec<Definition>,
}

/// A name without the differences between snake, camel and Pascal case.
pub(super) fn folded(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

pub(super) fn is_named(function: &Definition, name: &str) -> bool {
    folded(&function.name) == folded(name)
}

/// From the vaguest to the one that no other function has.
fn selectors(function: &Definition) -> Vec<String> {
    let Definition { name, line, .. } = function;
    let in_class = function.class().map(|class| format!("{class}.{name}"));
    [Some(name.clone()), in_class, Some(format!("{name}:{line}"))].into_iter().flatten().collect()
}

/// Whether what `--function` was given fits this function.
pub(super) fn selects(selector: &str, function: &Definition) -> bool {
    let selector = folded(&selector.replace("::", "."));
    selectors(function).iter().any(|own| folded(own) == selector)
}

impl Entry {
    /// What LeetCode would call by `name`, and of equals the last, as it is usually the latest.
    pub(super) fn among(
        versions: &[&Definition],
        name: &str,
        selector: Option<&str>,
    ) -> Option<Self> {
        let is_selected = |it: &&&Definition| selector.is_none_or(|selector| selects(selector, it));
        let chosen = versions.iter().filter(is_selected).max_by_key(|it| {
            let is_exact = selector == Some(&it.name);
            (
                is_exact,
                is_named(it, name),
                it.class() == Some("Solution"),
                !it.is_of_a_trait(),
                it.line,
            )
        })?;
        let mut others: Vec<Definition> = versions.iter().copied().cloned().collect();
        others.retain(|other| other.item != chosen.item);
        others.sort_by_cached_key(|other| other.line as i64);
        Some(Self { chosen: (*chosen).clone(), others })
    }

    pub fn name(&self) -> &str {
        &self.chosen.name
    }

    pub fn answers_in_place(&self) -> bool {
        self.chosen.returns_nothing
    }

    /// For a reference, which is taken to be right and so not to have forgotten its `return`.
    pub fn overlooking_guards(mut self) -> Self {
        self.chosen.returns_nothing |= self.chosen.has_only_guards;
        self
    }

    /// Has it answer with the grid as it leaves it, unless it declares a result. Gives a note if
    /// that sets aside what it returns.
    pub fn hold_to_its_grid(&mut self) -> Option<String> {
        let is_changed = !self.chosen.declares_result && !self.chosen.returns_nothing;
        self.chosen.returns_nothing |= is_changed;
        let note = "its answer is the grid as it leaves it, since the reference returns nothing; \
                    to be judged by what it returns, it must declare a type for that";
        is_changed.then(|| note.into())
    }

    /// Whether the function may make use of one of its parameters.
    pub(super) fn uses_parameter(&self, index: usize, source: &Source) -> bool {
        let Some(Declared { name, .. }) = self.chosen.parameters.get(index) else { return true };
        let words = names(&source.code[self.chosen.item.clone()]);
        // The code has its strings blanked, and with them what `f"{name}"` and the like put in.
        let in_string = pattern(&format!(r"\{{[^{{}}\n]*\b{}\b", regex::escape(name)));
        let item = &self.chosen.item;
        let is_put_in = in_string
            .find_iter(&source.text[item.clone()])
            .any(|it| source.code.as_bytes()[item.start + it.end() - 1] == b' ');
        name != "_" && (is_put_in || words.iter().filter(|word| *word == name).count() > 1)
    }

    pub fn parameter_names(&self) -> Vec<&str> {
        self.chosen.required().map(|parameter| &*parameter.name).collect()
    }

    /// The parameters, each in the notation that the function declares.
    pub fn as_declared(&self, due: &[Parameter]) -> Vec<Parameter> {
        let adapted = |(declared, due): (&Declared, &Parameter)| Parameter {
            notation: notation_for(declared, due).unwrap_or(due.notation),
            ..due.clone()
        };
        self.chosen.parameters.iter().zip(due).map(adapted).collect()
    }

    pub(super) fn description(&self) -> String {
        let Definition { name, line, .. } = &self.chosen;
        let class = self.chosen.class().map(|class| format!("{class}.")).unwrap_or_default();
        let lines: Vec<String> = self.others.iter().map(|other| other.line.to_string()).collect();
        match lines.len() {
            0 => format!("{class}{name} at line {line}"),
            more => format!(
                "{class}{name} at line {line}, one of {} versions (not line {})",
                more + 1,
                lines.join(", ")
            ),
        }
    }

    /// Names the other versions, each as `--function` takes it.
    pub fn note_on_others(&self) -> Option<String> {
        let all = || self.others.iter().chain([&self.chosen]);
        let is_unique = |selector: &String| all().filter(|it| selects(selector, it)).count() == 1;
        let names: Vec<String> = self
            .others
            .iter()
            .filter_map(|other| selectors(other).into_iter().find(is_unique))
            .collect();
        (!names.is_empty())
            .then(|| format!("--function picks another version: {}", names.join(", ")))
    }

    /// Blanks what is defined again by the other versions. In a script, only what comes later is in
    /// the way.
    pub(super) fn clear_rivals(&self, source: &mut Source, language: &Language) {
        let groups = groups_of_twins(source, &self.chosen, language.has_overloads);
        let holds_chosen = |item: &Range<usize>| item.contains(&self.chosen.item.start);
        // Where each version has its own copy of a helper, the chosen one's has the same rank.
        let rank = groups
            .iter()
            .find_map(|(_, twins)| Some((twins.iter().position(holds_chosen)?, twins.len())));
        for (is_type, twins) in &groups {
            let same_rank = rank.filter(|(_, count)| *count == twins.len()).map(|(rank, _)| rank);
            let last = is_type.then_some(twins.len() - 1);
            let Some(kept) = twins.iter().position(holds_chosen).or(same_rank).or(last) else {
                continue;
            };
            for (index, twin) in twins.iter().enumerate() {
                if index > kept || index < kept && language.is_compiled {
                    source.blank(twin.clone());
                }
            }
        }
    }
}

/// The definitions that clash with one another, and whether they are of a type. Methods count only
/// if they are versions of the chosen one, since others may differ in ways that are not read here.
fn groups_of_twins(
    source: &Source,
    chosen: &Definition,
    has_overloads: bool,
) -> Vec<(bool, Vec<Range<usize>>)> {
    let mut groups: Vec<(String, bool, Vec<Range<usize>>)> = Vec::new();
    let mut add = |key: String, is_type: bool, item: &Range<usize>| match groups
        .iter_mut()
        .find(|(known, ..)| *known == key)
    {
        Some((.., twins)) => twins.push(item.clone()),
        None => groups.push((key, is_type, vec![item.clone()])),
    };
    let place = |scopes: &[Scope]| scopes.last().map(|scope| scope.body.start);
    for scope in source.scopes.iter().filter(|scope| scope.is_type()) {
        if !source.mentions(scope.item.start..scope.body.start, "partial") {
            let around = place(&source.scopes_at(scope.item.start));
            add(format!("type {} in {around:?}", scope.name), true, &scope.item);
        }
    }
    for function in &source.functions {
        let is_version = function.name == chosen.name && function.path() == chosen.path();
        if function.is_of_a_trait() || !is_version && !function.owners.is_empty() {
            continue;
        }
        let types = function.all_parameters.iter().map(|it| it.type_text.replace(' ', ""));
        let overload: Vec<_> = types.filter(|_| has_overloads).collect();
        match function.owners.last().filter(|owner| owner.keyword == "impl") {
            // In Rust, a version in an `impl` of its own has its helpers there too.
            Some(block) if !chosen.owners.contains(block) => add("impl".into(), false, &block.item),
            Some(_) => add("impl".into(), false, &function.item),
            None => {
                let key = format!("{}{overload:?} in {:?}", function.name, place(&function.owners));
                add(key, false, &function.item);
            }
        }
    }
    groups.retain(|(.., twins)| twins.len() > 1);
    groups.into_iter().map(|(_, is_type, twins)| (is_type, twins)).collect()
}
