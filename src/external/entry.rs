//! Finding the function to call in a solution, among its versions, helpers and tests.

use std::ops::Range;

use super::source::{Scope, Source, Syntax, pattern};

pub(super) struct Entry {
    pub chosen: Definition,
    others: Vec<Definition>,
}

pub(super) struct Definition {
    pub name: String,
    /// Whether the name is LeetCode's, with no suffix such as `2` or `_bfs`.
    exact: bool,
    /// The namespaces and classes round it, outermost first.
    pub owners: Vec<Scope>,
    pub parameters: String,
    pub line: usize,
    pub item: Range<usize>,
}

/// The versions of `function`, which is given in snake case and found in any case.
pub(super) fn find(source: &Source, syntax: Syntax, function: &str) -> Option<Entry> {
    let mut found = definitions(source, syntax, function);
    found.dedup_by_key(|definition| (definition.line, definition.name.clone()));
    // What LeetCode would call, and of equals the last, as it is usually the latest.
    found.sort_by_key(|definition| {
        (definition.exact, definition.class() == Some("Solution"), definition.line)
    });
    Some(Entry { chosen: found.pop()?, others: found })
}

fn definitions(source: &Source, syntax: Syntax, function: &str) -> Vec<Definition> {
    let signature_end =
        pattern(r"\A(?:\s|const\b|noexcept\b|override\b|final\b|throws[\w\s,.]+|->[^{;]+)*(\{|=>)");
    let assigned =
        pattern(r"\A\s*[=:]\s*(?:function\b|\(|\w+\s*=>|\w+\s*\(\s*(?:function\b|\(|\w+\s*=>))");
    let qualifier = pattern(r"(\w+)(?:\s*::\s*|\.prototype\.)\z");
    let spelling = function.replace('_', "");
    let define = |found: Range<usize>| {
        let (before, name, after) =
            (&source.code[..found.start], &source.code[found.clone()], &source.code[found.end..]);
        let open = found.end + after.len() - after.trim_start().len();
        let close = source.code[open..].starts_with('(').then(|| source.closing(open)).flatten();
        let parameters = close.map(|close| source.code[open + 1..close - 1].to_owned());
        let mut owners = source.scopes_at(found.start);
        let mut end = found.end;
        if syntax == Syntax::Indented {
            before.trim_end().ends_with("def").then_some(())?;
            owners = enclosing_class(before)?;
        } else if syntax != Syntax::Script || !assigned.is_match(after) {
            let body = close? + signature_end.captures(&source.code[close?..])?.get(1)?.start();
            end = if source.code[body..].starts_with('{') {
                source.closing(body)?
            } else {
                body + source.code[body..].find(';')? + 1
            };
        }
        // In a script, an object literal such as `module.exports = { ... }` can hold the function.
        let nested = owners.iter().filter(|owner| owner.keyword.is_empty()).count();
        (nested <= usize::from(syntax == Syntax::Script)).then_some(())?;
        parameters.as_deref().is_none_or(takes_one_argument).then_some(())?;
        owners.extend(qualifier.captures(before).map(|class| class_named(&class[1])));
        Some(Definition {
            name: name.into(),
            exact: name.replace('_', "").eq_ignore_ascii_case(&spelling),
            owners,
            parameters: parameters.unwrap_or_default(),
            line: source.line_of(found.start),
            item: source.item_start(found.start)..end,
        })
    };
    source
        .find(&format!(r"(?i)\b{}\w*", function.replace('_', "_?")))
        .into_iter()
        .filter_map(define)
        .collect()
}

fn class_named(name: &str) -> Scope {
    Scope { keyword: "class".into(), name: name.into(), item: 0..0, body: 0..0 }
}

/// The class that the Python definition at the end of `before` belongs to. It has none at the top
/// level, and is of no use inside a function.
fn enclosing_class(before: &str) -> Option<Vec<Scope>> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = before.lines().rev().filter(|line| !line.trim().is_empty());
    let depth = indent(lines.next()?);
    if depth == 0 {
        return Some(Vec::new());
    }
    let header = lines
        .find(|line| indent(line) < depth && !line.trim_start().starts_with([')', ']', '}']))?;
    Some(vec![class_named(&pattern(r"\Aclass\s+(\w+)").captures(header)?[1])])
}

fn takes_one_argument(parameters: &str) -> bool {
    let mut depth = 0;
    let splits = |character: char| {
        depth += i32::from("<([{".contains(character)) - i32::from(">)]}".contains(character));
        depth == 0 && character == ','
    };
    let receiver = pattern(r"\A[&\s]*(?:mut\s+)?(?:self|cls)\b");
    let is_required = |parameter: &&str| {
        !parameter.trim().is_empty() && !parameter.contains('=') && !receiver.is_match(parameter)
    };
    parameters.split(splits).filter(is_required).count() == 1
}

impl Definition {
    pub fn class(&self) -> Option<&str> {
        self.owners
            .last()
            .filter(|owner| owner.is_type() || owner.keyword == "impl")
            .map(|owner| &*owner.name)
    }

    /// The names of its namespaces and classes.
    pub fn path(&self) -> Vec<&str> {
        self.owners.iter().map(|owner| &*owner.name).filter(|name| !name.is_empty()).collect()
    }

    /// The parameters without their names, which do not tell overloads apart.
    fn types(&self) -> String {
        pattern(r"\w+\s*\z|\s").replace_all(&self.parameters, "").into()
    }
}

impl Entry {
    pub fn description(&self) -> String {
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
    pub fn clear_rivals(&self, source: &mut Source) {
        let holds_chosen = |scope: &Scope| self.chosen.owners.contains(scope);
        let types: Vec<_> = source
            .scopes
            .iter()
            .filter(|scope| scope.is_type())
            .map(|scope| (scope.clone(), source.scopes_at(scope.item.start)))
            .collect();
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
        for other in self
            .others
            .iter()
            .filter(|other| other.name == self.chosen.name && other.path() == self.chosen.path())
        {
            match other.owners.last() {
                Some(block) if block.keyword == "impl" && !holds_chosen(block) => {
                    drop(source.blank(block.item.clone()))
                }
                // A Rust parameter's name comes first, but Rust has no overloads either.
                _ if other.types() == self.chosen.types() || other.parameters.contains(": ") => {
                    drop(source.blank(other.item.clone()))
                }
                _ => {}
            }
        }
    }
}
