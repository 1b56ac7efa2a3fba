use anyhow::Result;

use super::{Call, Language, Launch, Workshop};
use crate::external::process_tree;
use crate::external::source::{Source, pattern};

pub(super) const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    is_compiled: false,
    grammar: || tree_sitter_javascript::LANGUAGE.into(),
    noise: r"^\s+at .*(driver\.cjs|node:)",
    build,
};

fn build(mut shop: Workshop, call: Option<&Call>) -> Result<Launch> {
    let node = shop.tool(&["node", "nodejs"], None, "Node.js")?;
    // Node must give up before the real stack ends. Deeper than this, it takes seconds to.
    let stack = format!("--stack-size={}", (process_tree::stack() / 1024 * 3 / 4).min(16_000));
    let node = node.args([stack]);
    let Some(Call { function, .. }) = call else {
        // A slip in the syntax is an error, where at run time it would look like a crash.
        shop.compile(&node.clone().args(["--check"]).args([&shop.original]), |_| None)?;
        return Ok(node.args([&shop.original]));
    };

    let source = &mut shop.source;
    if source.text.starts_with("#!") {
        source.overwrite(0, "//");
    }
    for export in source.find(r"\bexport\s*\{[^}]*\}|\bexport\s+(?:default\b)?") {
        source.blank(export);
    }
    allow_redeclaring(source);
    remove_test_calls(source, &function.name);
    shop.write(&shop.copy, &imports_as_requires(&shop.source.text))?;
    shop.write("driver.cjs", include_str!("driver.cjs"))?;
    shop.write("queues.cjs", include_str!("queues.cjs"))?;

    let arguments =
        ["driver.cjs", &shop.copy, function.class().unwrap_or_default(), &function.name];
    Ok(node.args(arguments).args([&shop.home]))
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

/// A call at the top level might never come back, and a test framework is not at hand.
fn remove_test_calls(source: &mut Source, function: &str) {
    for call in source.find_at_top_level(r"(?m)^[\w.]+\s*\(") {
        let Some(end) =
            source.closing(call.end - 1).filter(|_| source.code[call.clone()].ends_with('('))
        else {
            continue;
        };
        let stands_alone = source.code[end..].trim_start_matches(' ').starts_with([';', '\n'])
            || end == source.code.len();
        let is_control = ["for", "if", "while", "function"]
            .contains(&source.code[call.clone()].trim_end_matches([' ', '(']));
        if stands_alone && !is_control && source.code[call.start..end].contains(function) {
            source.blank(call.start..end);
        }
    }
}

fn imports_as_requires(text: &str) -> String {
    let import =
        pattern(r#"(?m)^import\s+(?:\*\s+as\s+)?(\{[^}]*\}|[\w$]+)\s+from\s*("[^"]*"|'[^']*')"#);
    let require = |found: &regex::Captures| {
        format!("const {} = require({})", found[1].replace(" as ", ": "), &found[2])
    };
    import.replace_all(text, require).into()
}
