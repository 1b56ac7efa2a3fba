use anyhow::Result;

use super::{Language, Launch, Syntax, Workshop};
use crate::external::entry::Definition;

pub(super) const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    syntax: Syntax::Compiled,
    comments_and_strings: r##"(?s)//[^\n]*|/\*.*?\*/|r#".*?"#|"(?:\\.|[^"\\])*"|'(?:\\.[^'\n]*|[^'\\\n])'"##,
    noise: r"^note: run with `RUST_BACKTRACE",
    build,
};

const FLAGS: [&str; 7] = [
    "-Copt-level=1",
    "-Coverflow-checks=on",
    "-Cdebug-assertions=off",
    "--cap-lints=allow",
    "--crate-type=bin",
    "-o",
    "solution",
];

fn build(mut shop: Workshop) -> Result<Launch> {
    let rustc = shop.tool(&["rustc"], None, "Rust")?;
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
    let chosen = &shop.entry.chosen;
    let block = chosen.owners.last().filter(|_| chosen.class().is_some());
    let mut text = shop.source.text.clone();
    let declared = !shop.source.find(r"\b(?:struct|enum|type)\s+Solution\b").is_empty();
    let imported = !shop.source.find(r"\buse\s+(?:crate|super)::(?:Solution|\*)").is_empty();
    let missing = if declared { "" } else { "#[derive(Default)] pub struct Solution;" };
    let (here, at_root) = if imported { ("", missing) } else { (missing, "") };
    text.insert_str(
        block.map_or(chosen.item.end, |block| block.item.end),
        &format!("{here} {}", call(chosen)),
    );
    text += &format!(
        "\n{at_root} use std::cmp::*; use std::collections::*; mod gridfuzz_driver; use gridfuzz_driver::main;\n"
    );
    shop.write(&shop.copy, &text)?;
    shop.write("gridfuzz_driver.rs", include_str!("driver.rs"))?;

    let rustc = rustc.args(FLAGS).args([&shop.copy]);
    let needs_2024 = |message: &str| message.contains("Rust 2024");
    shop.compile(&rustc.clone().args(["--edition=2021"]), |message| {
        needs_2024(message).then(|| rustc.args(["--edition=2024"]))
    })?;
    Ok(Launch::new(shop.scratch.join("solution"), &shop.scratch).env("RUST_BACKTRACE", "0"))
}

fn call(chosen: &Definition) -> String {
    let function = match chosen.class() {
        Some(class) if chosen.parameters.contains("self") => {
            format!("({class} {{}}).{}", chosen.name)
        }
        Some(class) => format!("{class}::{}", chosen.name),
        None => chosen.name.clone(),
    };
    let kind = chosen.parameters.rsplit_once(": ").map_or("", |(_, kind)| kind);
    let borrow = if kind.starts_with('&') { "&mut " } else { "" };
    format!(
        "impl crate::gridfuzz_driver::Solve for () {{ \
         fn solve(mut grid: Vec<Vec<i32>>) -> String {{ format!(\"{{:?}}\", {function}({borrow}grid)) }} }}"
    )
}

// Compiled here too, so that rustfmt and clippy see it.
#[cfg(test)]
#[path = "driver.rs"]
#[expect(dead_code)]
mod driver;

#[cfg(test)]
impl driver::Solve for () {
    fn solve(grid: Vec<Vec<i32>>) -> String {
        format!("{grid:?}")
    }
}
