use anyhow::{Error, Result};

use super::{
    BuildDir, Built, Call, DEPENDENCIES, Language, ONLINE_JUDGE, Toolchain, complaint,
    first_that_builds, pattern,
};

pub(super) const RUST: Language = Language {
    noise: r"^note: run with `RUST_BACKTRACE",
    ..Language::new("Rust", &["rs"], || tree_sitter_rust::LANGUAGE.into(), build)
};

const TOOLCHAIN: Toolchain = Toolchain {
    names: &["rustc"],
    before_version: "^rustc ",
    oldest: (1, 58),
    install: "Rust 1.58 or later",
    ..Toolchain::USUAL
};
/// The editions to try, each with the first compiler that has it.
const EDITIONS: [(&str, (u32, u32)); 3] =
    [("--edition=2024", (1, 85)), ("--edition=2021", (1, 56)), ("--edition=2015", (1, 0))];
const FLAGS: [&str; 3] = ["-Cdebug-assertions=off", "--cap-lints=allow", "--crate-type=bin"];

fn build(mut dir: BuildDir, call: Option<&Call>) -> Result<Built> {
    let tool = TOOLCHAIN.find(&dir)?;
    let text = match call {
        Some(call) => with_driver(&mut dir, call)?,
        None => dir.source.text.clone(),
    };
    dir.write(&dir.copy, &text)?;
    let level = if dir.is_optimised { "-Copt-level=3" } else { "-Copt-level=1" };
    let rustc = tool.launch.args(FLAGS).args([
        level,
        &dir.copy,
        &format!("--emit=link,dep-info={DEPENDENCIES}"),
    ]);
    let rustc = rustc.args(call.is_none().then(|| format!("--cfg={ONLINE_JUDGE}")));
    // The driver needs a newer edition than plain `rustc` takes.
    let editions = EDITIONS.iter().take(EDITIONS.len() - usize::from(call.is_some()));
    let editions = editions.filter(|(_, since)| tool.version >= *since);
    // Judges let integers wrap, and right solutions rely on it. The checks only show where.
    let checks = if dir.is_optimised { "-Coverflow-checks=off" } else { "-Coverflow-checks=on" };
    let rustc = rustc.args([checks, "-o", "solution"]);
    first_that_builds(editions, |(edition, _)| dir.compile(&rustc.clone().args([edition])))
        .map_err(|error| naming_missing_crate(&dir, error))?;
    Ok(dir.built("solution").env("RUST_BACKTRACE", "0").into())
}

/// The compiler says the same of a slip such as `sdt::cmp`, so the file must import the name, or
/// LeetCode must have such a crate.
fn naming_missing_crate(dir: &BuildDir, error: Error) -> Error {
    let is_crate = |name: &&str| {
        ["itertools", "rand", "regex"].contains(name)
            || !dir.source.find(&format!(r"\b(?:use|extern\s+crate)\s+{name}\b")).is_empty()
    };
    let unknown = pattern(r"(?:crate|crate or module|crate for) `(\w+)`");
    let mut names = unknown.captures_iter(complaint(&error)).map(|found| found.extract::<1>().1[0]);
    match names.find(is_crate).map(String::from) {
        Some(name) => {
            error.context(format!("it needs the crate `{name}`, and only `std` is at hand"))
        }
        None => error,
    }
}

fn with_driver(dir: &mut BuildDir, call: &Call) -> Result<String> {
    // The rest of the user's crate is not at hand, and versions may repeat a line.
    dir.lift(r"(?m)^(?:pub\s+)?(?:use\s+(?:crate|super)::[^;]*|mod\s+\w+\s*);");
    let mut seen = Vec::new();
    for item in
        dir.source.find_at_top_level(r"(?m)^(?:pub\s+)?(?:use\s[^;]*|struct\s+Solution\s*);")
    {
        let words = dir.source.code[item.clone()].trim_start_matches("pub ").to_owned();
        if seen.contains(&words) {
            dir.source.blank(item);
        }
        seen.push(words);
    }
    for main in dir.source.find_at_top_level(r"\bfn\s+(main)\s*\(") {
        dir.source.overwrite(main.start, "mai_");
    }

    // The call goes beside the function, where even a private one can be reached.
    let chosen = &call.function;
    let block = chosen.owners.last().filter(|_| chosen.class().is_some());
    let mut text = dir.source.text.clone();
    let declared = !dir.source.find(r"\b(?:struct|enum|type)\s+Solution\b").is_empty();
    let imported = !dir.source.find(r"\buse\s+(?:crate|super)::(?:Solution|\*)").is_empty();
    let missing = if declared { "" } else { "#[derive(Default)] pub struct Solution;" };
    let (here, at_root) = if imported { ("", missing) } else { (missing, "") };
    text.insert_str(
        block.map_or(chosen.item.end, |block| block.item.end),
        &format!("{here} {}", solve_impl(call)),
    );
    text += &format!(
        "\n{at_root} use std::cmp::*; use std::collections::*; mod gridfuzz_driver; use gridfuzz_driver::main;\n"
    );
    dir.write("gridfuzz_driver.rs", include_str!("driver.rs"))?;
    Ok(text)
}

/// One line, so that the lines after it keep their numbers.
fn solve_impl(Call { function, in_place, takes_declared_types, .. }: &Call) -> String {
    let callee = match function.class() {
        Some(class) if function.has_receiver => format!("({class} {{}}).{}", function.name),
        Some(class) => format!("{class}::{}", function.name),
        None => function.name.clone(),
    };
    let (mut takes, mut arguments) = (String::new(), Vec::new());
    for (index, parameter) in function.parameters.iter().enumerate() {
        let owned = if *takes_declared_types {
            owned(&parameter.type_text)
        } else {
            "Vec<Vec<i32>>".into()
        };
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
