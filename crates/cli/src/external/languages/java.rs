use anyhow::Result;

use super::{BuildDir, Built, Call, Language, ONLINE_JUDGE, Toolchain, clashing_types, complaint};
use crate::external::process_tree::STACK;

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
/// The heap is a judge's.
const LIMITS: [&str; 3] = ["-Xmx1024m", "-XX:-OmitStackTraceInFastThrow", "-Dfile.encoding=UTF-8"];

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

/// What a warm run cannot share with the others. The class `Warm` stands in for each group.
const PER_RUN: [&str; 2] = [
    r"\b((?:java\.lang\.)?System)\s*\.\s*exit\b",
    r"\b((?:java\.io\.)?FileDescriptor)\s*\.\s*(?:in|out)\b",
];

fn build(mut dir: BuildDir, call: Option<&Call>) -> Result<Built> {
    let javac = JAVAC.find(&dir)?;
    let mut java = Toolchain { oldest: javac.version, ..RUNTIME }.find(&dir)?.launch;
    let package = dir.lift(r"\bpackage\s+[\w.\s]+;").into_iter().next().unwrap_or_default();
    // Imports may stand between versions. Those of a test framework or a project are not at hand.
    let mut imports = dir.lift(r"\bimport\s+[\w.\s*]+;");
    imports
        .retain(|it| call.is_none() || it.split_whitespace().any(|word| word.starts_with("java")));
    let public = dir.source.find_at_top_level(r"\bpublic\s+(?:final\s+)?class\s+(\w+)").pop();
    let public = public.map_or("Main".into(), |name| dir.source.text[name].to_owned());
    // A public class would have to be named after the copy.
    dir.lift(r"\bpublic\b");
    dir.remove_tests(r"@(?:[\w.]+\.)?(?:Test|ParameterizedTest|Before\w*|After\w*)\b");
    let mut insertions = Vec::new();
    if let Some(call) = call {
        insertions.push((call.function.item.start, "@gridfuzz.GridfuzzDriver.Chosen ".into()));
    } else {
        for class in PER_RUN.map(|regex| dir.source.find(regex)).concat() {
            insertions.push((class.start, "gridfuzz.Warm".into()));
            dir.source.blank(class);
        }
    }
    let write_copy = |types: &[String]| {
        let supplied = PACKAGES.iter().map(|it| format!("{it}.*")).chain(types.iter().cloned());
        let supplied: String =
            supplied.filter(|_| call.is_some()).map(|it| format!("import {it};")).collect();
        let mut insertions = insertions.clone();
        insertions.insert(0, (0, format!("{package}{}{supplied}", imports.concat())));
        dir.write(&dir.copy, &dir.source.with_insertions(insertions))
    };
    write_copy(&[])?;
    let (driver, text) = match call {
        Some(_) => ("gridfuzz/GridfuzzDriver.java", include_str!("GridfuzzDriver.java")),
        None => ("gridfuzz/Warm.java", include_str!("Warm.java")),
    };
    let files = [&dir.copy, driver, "javafx/util/Pair.java"];
    dir.write(driver, text)?;
    dir.write(files[2], include_str!("Pair.java"))?;

    let compiler = javac.launch.args(QUICK_START.map(|flag| format!("-J{flag}")));
    let compiler = compiler.args(["-J-XX:TieredStopAtLevel=1", "-proc:none", "-nowarn"]);
    // Otherwise each `+` on strings is linked when it first runs, in every warm run anew.
    let compiler = compiler.args((!dir.is_optimised).then_some("-XDstringConcat=inline"));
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
    // Of several, judges run that of the public class, or of `Main`.
    let mains = dir.source.functions.iter().filter(|function| function.name == "main");
    let main = mains.max_by_key(|function| function.path() == [&public]);
    let function =
        call.map(|call| &call.function).or(main).ok_or_else(|| dir.source.lacks("`main`"))?;
    let class = match &function.path()[..] {
        // Methods with no class round them are in one that is named after the file.
        [] => dir.copy.trim_end_matches(".java").into(),
        path => format!("{package}.{}", path.join("$")),
    };
    let (java, class) = (java.args(QUICK_START).args(LIMITS), class.trim_start_matches('.'));
    if call.is_some() {
        return Ok(java.args(["-Xss32m", "-cp", ".", "gridfuzz.GridfuzzDriver", class]).into());
    }
    // A whole program runs in a folder within the scratch folder.
    let java = java.args([&format!("-Xss{STACK}"), &format!("-D{ONLINE_JUDGE}=true"), "-cp", ".."]);
    // Classes live for one run, which is too short for the second compiler to pay.
    let warm = Some(java.clone().args(["-XX:TieredStopAtLevel=1", "gridfuzz.Warm", class]));
    Ok(Built { warm, ..java.args([class]).into() })
}
