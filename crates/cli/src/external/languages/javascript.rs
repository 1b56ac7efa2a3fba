use anyhow::Result;
use tree_sitter::Node;

use super::{BuildDir, Built, Call, Language, Launch, Source, Toolchain, pattern};
use crate::external::outline::calls_in;
use crate::external::process_tree;
use crate::external::toolchain::Version;

pub(super) const JAVASCRIPT: Language = Language {
    is_compiled: false,
    noise: r"^\s+at .*(driver\.cjs|packages\.cjs|node:|\[eval\])",
    ..Language::new(
        "JavaScript",
        &["js", "mjs", "cjs"],
        || tree_sitter_javascript::LANGUAGE.into(),
        build,
    )
};

pub(super) const NODE: Toolchain = Toolchain {
    names: &["node", "nodejs"],
    before_version: "^v",
    oldest: (16, 9),
    install: "Node.js 16.9 or later",
    ..Toolchain::USUAL
};

/// What solutions use of the language that came after the oldest version, by Node's release notes.
const ADDITIONS: [(Version, &str); 5] = [
    ((17, 0), "structuredClone"),
    ((18, 0), "findLast findLastIndex"),
    ((20, 0), "toSorted toReversed toSpliced with"),
    ((21, 0), "groupBy"),
    ((22, 0), "union intersection difference symmetricDifference isSubsetOf isSupersetOf toArray"),
];

/// In KiB. Deeper than this, Node takes seconds to give up.
const FUNCTION_STACK: u64 = 16_000;

fn build(dir: BuildDir, call: Option<&Call>) -> Result<Built> {
    let tool = NODE.find(&dir)?;
    let too_new = tool.lacks(&ADDITIONS);
    let node = with_large_stack(tool.launch, call);
    let Some(call) = call else {
        // A slip in the syntax is an error, where at run time it would look like a crash.
        dir.compile(&node.clone().args(["--check"]).args([&dir.original]))?;
        return Ok(Built { too_new, ..node.args([&dir.original]).into() });
    };
    Ok(Built { too_new, ..with_driver(dir, node, call)? })
}

/// Node must give up a little before the real stack ends.
pub(super) fn with_large_stack(node: Launch, call: Option<&Call>) -> Launch {
    let most = if call.is_some() { FUNCTION_STACK } else { u64::MAX };
    node.args([format!("--stack-size={}", (process_tree::stack() / 1024 * 7 / 8).min(most))])
}

pub(super) fn with_driver(
    mut dir: BuildDir,
    node: Launch,
    Call { function, .. }: &Call,
) -> Result<Built> {
    let source = &mut dir.source;
    if source.text.starts_with("#!") {
        source.overwrite(0, "//");
    }
    remove_exports(source);
    allow_redeclaring(source);
    remove_test_calls(source, &function.name);
    dir.write(&dir.copy, &imports_as_requires(&with_guards(&dir.source)))?;
    dir.write("packages.cjs", include_str!("packages.cjs"))?;
    dir.write("driver.cjs", include_str!("driver.cjs"))?;
    dir.write("queues.cjs", include_str!("queues.cjs"))?;

    let arguments = ["driver.cjs", &dir.copy, function.class().unwrap_or_default(), &function.name];
    Ok(node.args(arguments).args([&dir.home]).into())
}

pub(super) fn remove_exports(source: &mut Source) {
    source.blank_all(source.find(r"\bexport\s*\{[^}]*\}|\bexport\s+(?:default\b)?"));
}

/// With several versions in a file, the last declaration of each name wins.
fn allow_redeclaring(source: &mut Source) {
    let declared = source.find_at_top_level(r"\b(?:const|let|var|function|class)\s+[\w$]+");
    let name = |found: &std::ops::Range<usize>| {
        source.code[found.clone()].split_whitespace().last().map(str::to_owned)
    };
    let names: Vec<_> = declared.iter().map(name).collect();
    for (index, found) in declared.iter().enumerate() {
        let is_repeated = names.iter().filter(|other| **other == names[index]).count() > 1;
        let last = names.iter().rposition(|other| *other == names[index]).unwrap_or(index);
        let yields_to_function = source.code[declared[last].clone()].starts_with("function");
        let class = source.scopes.iter().find(|scope| {
            scope.is_type() && (scope.item.start..scope.body.start).contains(&found.start)
        });
        match source.code[found.clone()].split_whitespace().next() {
            // A function is hoisted, so an earlier variable of its name would win over it.
            Some("const" | "let" | "var") if yields_to_function => {
                source.overwrite(found.end - 1, "$")
            }
            Some("const") if is_repeated => source.overwrite(found.start, "var  "),
            Some("let") if is_repeated => source.overwrite(found.start, "var"),
            Some("class") if index < last => {
                drop(class.map(|class| class.item.clone()).map(|item| source.blank(item)))
            }
            _ => {}
        }
    }
}

/// A top-level call of the function might never come back.
fn remove_test_calls(source: &mut Source, function: &str) {
    let call = pattern(&format!(r"\b{}\s*\(", regex::escape(function)));
    let mut tests = source.top_level_statements();
    tests.retain(|statement| {
        statement.named_child(0).is_some_and(|inner| inner.kind() == "call_expression")
            && call.is_match(&source.code[statement.byte_range()])
            && calls_in(*statement, &source.text).iter().any(|name| name == function)
    });
    source.blank_all(tests.iter().map(Node::byte_range).collect());
}

/// Lets the file load to its end, though a statement fails for want of its tests' framework or data.
fn with_guards(source: &Source) -> String {
    let mut guards = Vec::new();
    let mut guard = |node: Node, before: &str, after: &str| {
        guards.extend([(node.start_byte(), before.into()), (node.end_byte(), after.into())]);
    };
    for statement in source.top_level_statements() {
        let statement = statement.child_by_field_name("declaration").unwrap_or(statement);
        match statement.kind() {
            "lexical_declaration" | "variable_declaration" => {
                for declarator in statement.named_children(&mut statement.walk()) {
                    let value = declarator.child_by_field_name("value");
                    if let Some(value) = value.filter(|it| !it.kind().contains("function")) {
                        guard(value, "__attempt(() => (", "))");
                    }
                }
            }
            "import_statement" | "export_statement" => {}
            kind if kind.ends_with("_statement") => {
                guard(statement, ";try{", "}catch($thrown){__attempt(() => { throw $thrown })}")
            }
            _ => {}
        }
    }
    source.with_insertions(guards)
}

pub(super) fn imports_as_requires(text: &str) -> String {
    let import =
        pattern(r#"(?m)^import\s+(?:\*\s+as\s+)?(\{[^}]*\}|[\w$]+)\s+from\s*("[^"]*"|'[^']*')"#);
    let require = |found: &regex::Captures| {
        format!("const {} = require({})", found[1].replace(" as ", ": "), &found[2])
    };
    import.replace_all(text, require).into()
}
