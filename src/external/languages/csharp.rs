use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Call, Language, Launch, Workshop};

pub(super) const CSHARP: Language = Language {
    name: "C#",
    extensions: &["cs"],
    is_compiled: true,
    grammar: || tree_sitter_c_sharp::LANGUAGE.into(),
    noise: r"^\s+at (GridfuzzDriver|System\.Reflection|System\.RuntimeMethodHandle|InvokeStub)",
    build,
};

const INSTALL: &str = "the .NET SDK";

/// Calls the SDK's compiler directly, which needs no project and takes about a second.
fn build(mut shop: Workshop, call: Option<&Call>) -> Result<Launch> {
    let dotnet = shop.tool(&["dotnet"], Some(("DOTNET_ROOT", "")), INSTALL)?;
    let dotnet = dotnet
        .env("DOTNET_EnableDiagnostics", "0")
        .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    let newest = |list: &str, prefix: &str| -> Result<PathBuf> {
        let (_, listing) = shop.attempt(&dotnet.clone().args([list]))?;
        let last = listing
            .lines()
            .rev()
            .find_map(|line| line.strip_prefix(prefix)?.strip_suffix(']')?.split_once(" ["));
        let (version, folder) =
            last.with_context(|| format!("`dotnet {list}` lists none; install {INSTALL}"))?;
        Ok(Path::new(folder).join(version))
    };
    let (sdk, runtime) =
        (newest("--list-sdks", "")?, newest("--list-runtimes", "Microsoft.NETCore.App ")?);

    // Directives may stand between versions, where the compiler does not take them.
    let mut directives = shop.lift(r"(?m)^[ \t]*using\s+(?:static\s+)?[\w.]+\s*;");
    directives.retain(|directive| directive.contains(" System") || declares(&shop, directive));
    shop.remove_tests(r"\[(?:Fact|Theory|Test\w*|SetUp)\b");
    shop.write(&shop.copy, &(directives.concat() + &shop.source.text))?;
    shop.write("GridfuzzDriver.cs", include_str!("GridfuzzDriver.cs"))?;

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
    ]);
    let compiler = compiler
        .args(libraries.map(|path| format!("-r:\"{}\"", path.display())))
        .args([&shop.copy, "GridfuzzDriver.cs"]);
    let has_top_level_statements = |message: &str| message.contains("CS8804");
    let start = if call.is_some() { "-main:GridfuzzDriver" } else { "-define:CONTEST" };
    shop.compile(&compiler.clone().args([start]), |message| {
        has_top_level_statements(message).then(|| compiler.args(["-define:TOP_LEVEL_STATEMENTS"]))
    })?;

    let version = runtime.file_name().unwrap_or_default().to_string_lossy();
    let settings = serde_json::json!({ "runtimeOptions": { "framework": { "name": "Microsoft.NETCore.App", "version": version } } });
    shop.write("solution.runtimeconfig.json", &settings.to_string())?;
    let program = dotnet.args(["solution.dll"]);
    let Some(Call { function, .. }) = call else { return Ok(program) };
    Ok(program.args([
        &function.path().join("."),
        &function.name,
        &function.parameters.len().to_string(),
    ]))
}

/// Whether the file itself has what a `using` names. Other namespaces are not at hand.
fn declares(shop: &Workshop, directive: &str) -> bool {
    let name = directive.trim_end_matches([';', ' ']).rsplit([' ', '.']).next().unwrap_or_default();
    !shop.source.find(&format!(r"\b(?:namespace|class)\s+[\w.]*\b{name}\b")).is_empty()
}
