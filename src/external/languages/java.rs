use anyhow::Result;

use super::{C_LIKE, Language, Launch, Syntax, Workshop};

pub(super) const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    syntax: Syntax::Compiled,
    comments_and_strings: C_LIKE,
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

fn build(mut shop: Workshop) -> Result<Launch> {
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
    let chosen = &shop.entry.chosen;
    let class = format!("{package}.{}", chosen.path().join("$"));
    let limits = ["-Xss32m", "-Xmx640m", "-XX:-OmitStackTraceInFastThrow", "-Dfile.encoding=UTF-8"];
    Ok(java?.args(quick).args(limits).args([
        "-cp",
        ".",
        "GridfuzzDriver",
        class.trim_start_matches('.'),
        &chosen.name,
    ]))
}
