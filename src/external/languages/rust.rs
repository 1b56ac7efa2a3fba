use anyhow::Result;

use super::{Call, Language, Launch, Workshop};
use crate::external::source::pattern;

pub(super) const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    is_compiled: true,
    grammar: || tree_sitter_rust::LANGUAGE.into(),
    noise: r"^note: run with `RUST_BACKTRACE",
    build,
};

const FLAGS: [&str; 5] =
    ["-Cdebug-assertions=off", "--cap-lints=allow", "--crate-type=bin", "-o", "solution"];

fn build(mut shop: Workshop, call: Option<&Call>) -> Result<Launch> {
    let rustc = shop.tool(&["rustc"], None, "Rust")?;
    let text = match call {
        Some(call) => with_driver(&mut shop, call)?,
        None => shop.source.text.clone(),
    };
    shop.write(&shop.copy, &text)?;
    // Judges let integers wrap, and right solutions rely on it. Where that is a bug, answers differ.
    let has_checks = !shop.is_optimised && call.is_some_and(|call| !call.is_described);
    let rustc = rustc.args(FLAGS).args([&format!("-Coverflow-checks={has_checks}"), &shop.copy]);
    let rustc = rustc.args([if shop.is_optimised { "-Copt-level=3" } else { "-Copt-level=1" }]);
    let needs_2024 = |message: &str| message.contains("Rust 2024");
    shop.compile(&rustc.clone().args(["--edition=2021"]), |message| {
        needs_2024(message).then(|| rustc.args(["--edition=2024"]))
    })?;
    Ok(Launch::new(shop.scratch.join("solution"), &shop.scratch).env("RUST_BACKTRACE", "0"))
}

fn with_driver(shop: &mut Workshop, call: &Call) -> Result<String> {
    // The rest of the user's crate is not at hand, and versions may repeat a line.
    shop.lift(r"(?m)^(?:pub\s+)?(?:use\s+(?:crate|super)::[^;]*|mod\s+\w+\s*);");
    let mut seen = Vec::new();
    for item in
        shop.source.find_at_top_level(r"(?m)^(?:pub\s+)?(?:use\s[^;]*|struct\s+Solution\s*);")
    {
        let words = shop.source.code[item.clone()].trim_start_matches("pub ").to_owned();
        if seen.contains(&words) {
            shop.source.blank(item);
        }
        seen.push(words);
    }
    for main in shop.source.find_at_top_level(r"\bfn\s+(main)\s*\(") {
        shop.source.overwrite(main.start, "mai_");
    }

    // The call goes beside the function, where even a private one can be reached.
    let chosen = &call.function;
    let block = chosen.owners.last().filter(|_| chosen.class().is_some());
    let mut text = shop.source.text.clone();
    let declared = !shop.source.find(r"\b(?:struct|enum|type)\s+Solution\b").is_empty();
    let imported = !shop.source.find(r"\buse\s+(?:crate|super)::(?:Solution|\*)").is_empty();
    let missing = if declared { "" } else { "#[derive(Default)] pub struct Solution;" };
    let (here, at_root) = if imported { ("", missing) } else { (missing, "") };
    text.insert_str(
        block.map_or(chosen.item.end, |block| block.item.end),
        &format!("{here} {}", solve_impl(call)),
    );
    text += &format!(
        "\n{at_root} use std::cmp::*; use std::collections::*; mod gridfuzz_driver; use gridfuzz_driver::main;\n"
    );
    shop.write("gridfuzz_driver.rs", include_str!("driver.rs"))?;
    Ok(text)
}

/// One line, so that the lines after it keep their numbers.
fn solve_impl(Call { function, in_place, is_described, .. }: &Call) -> String {
    let callee = match function.class() {
        Some(class) if function.has_receiver => format!("({class} {{}}).{}", function.name),
        Some(class) => format!("{class}::{}", function.name),
        None => function.name.clone(),
    };
    let (mut takes, mut arguments) = (String::new(), Vec::new());
    for (index, parameter) in function.parameters.iter().enumerate() {
        let owned =
            if *is_described { owned(&parameter.type_text) } else { "Vec<Vec<i32>>".into() };
        takes +=
            &format!("let mut a{index}: {owned} = crate::gridfuzz_driver::Argument::take(json)?; ");
        let borrow = if parameter.type_text.starts_with('&') { "&mut " } else { "" };
        arguments.push(format!("{borrow}a{index}"));
    }
    let mut answer = format!("{callee}({})", arguments.join(", "));
    if let Some(index) = in_place {
        answer = format!("{{ {answer}; a{index} }}");
    }
    format!(
        "impl crate::gridfuzz_driver::Solve for () {{ fn solve(json: &mut &str) -> Option<String> \
         {{ {takes}Some(format!(\"{{:?}}\", {answer})) }} }}"
    )
}

/// The type that holds what a parameter borrows.
fn owned(type_text: &str) -> String {
    let borrowed =
        pattern(r"\A&\s*(?:'\w+\s*)?(?:mut\b\s*)?").replace(type_text, "").replace('\n', " ");
    match borrowed.strip_prefix('[').and_then(|slice| slice.strip_suffix(']')) {
        Some(item) => format!("Vec<{item}>"),
        None if borrowed == "str" => "String".into(),
        None => borrowed,
    }
}

// Compiled here too, so that rustfmt and clippy see it.
#[cfg(test)]
#[path = "driver.rs"]
#[expect(dead_code)]
mod driver;

#[cfg(test)]
impl driver::Solve for () {
    fn solve(json: &mut &str) -> Option<String> {
        driver::Argument::take(json)
    }
}
