use anyhow::Result;

use super::{BuildDir, Built, Call, Language, Toolchain, clashing_types, complaint};

pub(super) const JAVA: Language = Language {
    has_overloads: true,
    noise: r"^\s+at (gridfuzz\.|java\.base/(jdk\.internal\.reflect|java\.lang\.(reflect|invoke)))|^Note: |^Picked up ",
    ..Language::new("Java", &["java"], || tree_sitter_java::LANGUAGE.into(), build)
};

const JAVAC: Toolchain = Toolchain {
    names: &["javac"],
    home: Some(("JAVA_HOME", "bin")),
    asking: &["-version"],
    before_version: "^javac ",
    install: "a JDK",
    ..Toolchain::USUAL
};
const RUNTIME: Toolchain = Toolchain { names: &["java"], before_version: r#"version ""#, ..JAVAC };

/// These make a virtual machine start sooner.
const QUICK_START: [&str; 3] = ["-XX:-UsePerfData", "-XX:+UseSerialGC", "-Xshare:auto"];
const LIMITS: [&str; 4] =
    ["-Xss32m", "-Xmx640m", "-XX:-OmitStackTraceInFastThrow", "-Dfile.encoding=UTF-8"];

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

fn build(mut dir: BuildDir, call: Option<&Call>) -> Result<Built> {
    let javac = JAVAC.find(&dir)?;
    let mut java = Toolchain { oldest: javac.version, ..RUNTIME }.find(&dir)?.launch;
    let package = dir.lift(r"\bpackage\s+[\w.\s]+;").into_iter().next().unwrap_or_default();
    // Imports may stand between versions. Those of a test framework or a project are not at hand.
    let mut imports = dir.lift(r"\bimport\s+[\w.\s*]+;");
    imports.retain(|import| import.split_whitespace().any(|word| word.starts_with("java")));
    // A public class would have to be named after the copy.
    dir.lift(r"\bpublic\b");
    dir.remove_tests(r"@(?:[\w.]+\.)?(?:Test|ParameterizedTest|Before\w*|After\w*)\b");
    let write_copy = |types: &[String]| {
        let supplied = PACKAGES.iter().map(|it| format!("{it}.*")).chain(types.iter().cloned());
        let supplied: String = supplied.map(|it| format!("import {it};")).collect();
        let mut insertions = vec![(0, format!("{package}{}{supplied}", imports.concat()))];
        insertions.extend(
            call.map(|call| (call.function.item.start, "@gridfuzz.GridfuzzDriver.Chosen ".into())),
        );
        dir.write(&dir.copy, &dir.source.with_insertions(insertions))
    };
    write_copy(&[])?;
    let files = [&dir.copy, "gridfuzz/GridfuzzDriver.java", "javafx/util/Pair.java"];
    dir.write(files[1], include_str!("GridfuzzDriver.java"))?;
    dir.write(files[2], include_str!("Pair.java"))?;

    let compiler = javac.launch.args(QUICK_START.map(|flag| format!("-J{flag}")));
    let compiler = compiler.args(["-J-XX:TieredStopAtLevel=1", "-proc:none", "-nowarn"]);
    let compiler = compiler.args(["-encoding", "UTF-8", "-cp", ".", "-d", "."]).args(files);
    let compiled = dir.compile(&compiler).or_else(|error| {
        let own = imports.iter().filter_map(|it| it.split_whitespace().last()?.strip_suffix(".*;"));
        let own: Vec<&str> = own.filter(|it| !PACKAGES.contains(it)).collect();
        match &clashing_types(&error, &own)[..] {
            [] => Err(error),
            types => write_copy(types).and_then(|()| dir.compile(&compiler)),
        }
    });
    match compiled {
        Err(error) if complaint(&error).contains("--enable-preview") => {
            dir.compile(&compiler.args([
                "--enable-preview",
                "-source",
                &javac.version.0.to_string(),
            ]))?;
            java = java.args(["--enable-preview"]);
        }
        ended => ended?,
    }

    let package: String = package.trim_end_matches(';').split_whitespace().skip(1).collect();
    let main = dir.source.functions.iter().rfind(|function| function.name == "main");
    let function =
        call.map(|call| &call.function).or(main).ok_or_else(|| dir.source.lacks("`main`"))?;
    let class = match &function.path()[..] {
        // Methods with no class round them are in one that is named after the file.
        [] => dir.copy.trim_end_matches(".java").into(),
        path => format!("{package}.{}", path.join("$")),
    };
    let java = java.args(QUICK_START).args(LIMITS).args(["-cp", "."]);
    Ok(java
        .args(call.map(|_| "gridfuzz.GridfuzzDriver"))
        .args([class.trim_start_matches('.')])
        .into())
}
