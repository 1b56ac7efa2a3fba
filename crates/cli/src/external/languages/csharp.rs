use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{
    BuildDir, Built, Call, Language, Launch, ONLINE_JUDGE, Source, Toolchain, clashing_types,
    complaint, first_that_builds,
};
use crate::external::outline::Definition;

pub(super) const CSHARP: Language = Language {
    has_overloads: true,
    noise: r"^\s+at (GridfuzzDriver|System\.Reflection|System\.RuntimeMethodHandle|InvokeStub)",
    ..Language::new("C#", &["cs"], || tree_sitter_c_sharp::LANGUAGE.into(), build)
};

const TOOLCHAIN: Toolchain = Toolchain {
    names: &["dotnet"],
    home: Some(("DOTNET_ROOT", "")),
    asking: &["--list-sdks"],
    oldest: (6, 0),
    install: "the .NET SDK, 6 or later",
    ..Toolchain::USUAL
};

/// What `dotnet new console` and AtCoder import unasked.
const IMPLICIT_USINGS: [&str; 7] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Net.Http",
    "System.Threading",
    "System.Threading.Tasks",
];

/// Calls the SDK's compiler directly, which needs no project and takes about a second.
fn build(mut dir: BuildDir, call: Option<&Call>) -> Result<Built> {
    let tool = TOOLCHAIN.find(&dir)?;
    let dotnet = tool
        .launch
        .env("DOTNET_EnableDiagnostics", "0")
        .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    let runtimes = dir.attempt(&dotnet.clone().args(["--list-runtimes"]))?.printed;
    let (sdk, runtime) = (newest(&tool.said, "")?, newest(&runtimes, "Microsoft.NETCore.App ")?);

    // Directives may stand between versions, where the compiler does not take them.
    let mut directives = dir.lift(r"(?m)^[ \t]*using\s+(?:static\s+)?[\w.]+\s*;");
    directives.retain(|directive| directive.contains(" System") || declares(&dir, directive));
    dir.remove_tests(r"\[(?:Fact|Theory|Test\w*|SetUp)\b");
    dir.write("GridfuzzDriver.cs", include_str!("GridfuzzDriver.cs"))?;
    dir.write("Usings.cs", &IMPLICIT_USINGS.map(|it| format!("global using {it};\n")).concat())?;

    let libraries = fs::read_dir(&runtime)?.flatten().map(|entry| entry.path()).filter(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("System.") && name.ends_with(".dll") && !name.contains("Native")
    });
    let compiler = dotnet.clone().args([sdk.join("Roslyn/bincore/csc.dll")]);
    let compiler = compiler.args([
        "-nologo",
        "-noconfig",
        "-warn:0",
        "-unsafe",
        "-debug:embedded",
        "-out:solution.dll",
        if dir.is_optimised { "-optimize+" } else { "-optimize-" },
    ]);
    let compiler = compiler
        .args(libraries.map(|path| format!("-r:\"{}\"", path.display())))
        .args([&dir.copy])
        .args([if call.is_some() { "GridfuzzDriver.cs" } else { "Usings.cs" }]);
    let function = call.map(|call| &call.function);
    if let Err(error) = compile(&mut dir, &compiler, directives.concat(), function) {
        let own =
            directives.iter().filter_map(|it| it.trim_end_matches(';').split_whitespace().last());
        let mut aliases = String::new();
        for full_name in clashing_types(&error, &own.collect::<Vec<_>>()) {
            aliases += &format!(
                "using {} = {full_name};",
                full_name.rsplit('.').next().unwrap_or_default()
            );
        }
        if aliases.is_empty() {
            return Err(error);
        }
        compile(&mut dir, &compiler, directives.concat() + &aliases, function).or(Err(error))?;
    }

    let version = runtime.file_name().unwrap_or_default().to_string_lossy();
    let settings = serde_json::json!({ "runtimeOptions": { "framework": { "name": "Microsoft.NETCore.App", "version": version } } });
    dir.write("solution.runtimeconfig.json", &settings.to_string())?;
    Ok(dotnet.args([dir.scratch.join("solution.dll")]).into())
}

/// The folder of the last entry of a list that `dotnet` gives.
fn newest(listing: &str, prefix: &str) -> Result<PathBuf> {
    let last = listing
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix(prefix)?.strip_suffix(']')?.split_once(" ["));
    let (version, folder) = last.with_context(|| format!("install {}", TOOLCHAIN.install))?;
    Ok(Path::new(folder).join(version))
}

fn compile(
    dir: &mut BuildDir,
    compiler: &Launch,
    directives: String,
    function: Option<&Definition>,
) -> Result<()> {
    // But for this word, a method that was pasted without its class is a top-level function.
    if function.is_some_and(|function| function.owners.is_empty()) {
        dir.lift(r"\b(?:public|private)\b");
    }
    let compile = |at: usize, insertion: &str, flag: &str| {
        let insertions = vec![(0, directives.clone()), (at, insertion.into())];
        dir.write(&dir.copy, &dir.source.with_insertions(insertions))?;
        dir.compile(&compiler.clone().args([flag]))
    };
    let Some(function) = function else {
        return compile(0, "", &format!("-define:{ONLINE_JUDGE}"));
    };
    if function.owners.is_empty() {
        let serve = format!("GridfuzzDriver.Serve({});", function.name);
        let places = places_to_serve(&dir.source, function);
        return first_that_builds(places, |at| compile(at, &serve, "-define:TOP_LEVEL_FUNCTION"));
    }
    let with_mark = |flag| compile(function.item.start, "[GridfuzzChosen]", flag);
    match with_mark("-main:GridfuzzDriver") {
        Err(error) if complaint(&error).contains("CS8804") => {
            with_mark("-define:TOP_LEVEL_STATEMENTS")
        }
        ended => ended,
    }
}

/// A top-level function can only be reached from among the top-level statements. Before them all
/// is best. If it needs their variables, the compiler objects, and the next best is where the file
/// itself first calls it.
fn places_to_serve(source: &Source, function: &Definition) -> [usize; 2] {
    let statements = source.spans(&["global_statement"]);
    let is_function = |start: usize| source.functions.iter().any(|it| it.item.start == start);
    let first_call = statements
        .iter()
        .find(|it| !is_function(it.start) && source.mentions((*it).clone(), &function.name));
    let end = statements.last().map_or(0, |last| last.end);
    [statements.first().map_or(0, |first| first.start), first_call.map_or(end, |call| call.start)]
}

/// Whether the file itself has what a `using` names. Other namespaces are not at hand.
fn declares(dir: &BuildDir, directive: &str) -> bool {
    let name = directive.trim_end_matches([';', ' ']).rsplit([' ', '.']).next().unwrap_or_default();
    !dir.source.find(&format!(r"\b(?:namespace|class)\s+[\w.]*\b{name}\b")).is_empty()
}
