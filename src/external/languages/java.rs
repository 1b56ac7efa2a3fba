use anyhow::Result;

use super::{Call, Language, Launch, Workshop};

pub(super) const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    is_compiled: true,
    grammar: || tree_sitter_java::LANGUAGE.into(),
    noise: r"^\s+at (GridfuzzDriver|java\.base/(jdk\.internal\.reflect|java\.lang\.(reflect|invoke)))|^Note: |^Picked up ",
    build,
};

/// What LeetCode imports unasked.
const PACKAGES: [&str; 7] = [
    "java.util",
    "java.util.function",
    "java.util.stream",
    "java.util.concurrent",
    "java.math",
    "java.io",
    "javafx.util",
];

fn build(mut shop: Workshop, call: Option<&Call>) -> Result<Launch> {
    let [javac, java] =
        ["javac", "java"].map(|name| shop.tool(&[name], Some(("JAVA_HOME", "bin")), "a JDK"));
    let package = shop.lift(r"\bpackage\s+[\w.\s]+;").into_iter().next().unwrap_or_default();
    // Imports may stand between versions. Those of a test framework or a project are not at hand.
    let mut imports = shop.lift(r"\bimport\s+[\w.\s*]+;");
    imports.retain(|import| import.split_whitespace().any(|word| word.starts_with("java")));
    imports.extend(PACKAGES.map(|package| format!("import {package}.*;")));
    // A public class would have to be named after the copy.
    shop.lift(r"\bpublic\b");
    shop.remove_tests(r"@(?:[\w.]+\.)?(?:Test|ParameterizedTest|Before\w*|After\w*)\b");
    shop.write(&shop.copy, &format!("{package}{}{}", imports.concat(), shop.source.text))?;
    shop.write("GridfuzzDriver.java", include_str!("GridfuzzDriver.java"))?;
    shop.write("Pair.java", include_str!("Pair.java"))?;

    let quick = ["-XX:-UsePerfData", "-XX:+UseSerialGC", "-Xshare:auto"];
    let javac = javac?.args(quick.map(|flag| format!("-J{flag}"))).args([
        "-J-XX:TieredStopAtLevel=1",
        "-proc:none",
        "-nowarn",
    ]);
    let files = [&shop.copy, "GridfuzzDriver.java", "Pair.java"];
    shop.compile(&javac.args(["-encoding", "UTF-8", "-cp", ".", "-d", "."]).args(files), |_| None)?;

    let package: String = package.trim_end_matches(';').split_whitespace().skip(1).collect();
    let main = shop.source.functions.iter().rfind(|function| function.name == "main");
    let function =
        call.map(|call| &call.function).or(main).ok_or_else(|| shop.source.lacks("`main`"))?;
    let class = format!("{package}.{}", function.path().join("$"));
    let class = class.trim_start_matches('.');
    let limits = ["-Xss32m", "-Xmx640m", "-XX:-OmitStackTraceInFastThrow", "-Dfile.encoding=UTF-8"];
    let java = java?.args(quick).args(limits).args(["-cp", "."]);
    Ok(match call {
        Some(_) => java.args([
            "GridfuzzDriver",
            class,
            &function.name,
            &function.parameters.len().to_string(),
        ]),
        None => java.args([class]),
    })
}
