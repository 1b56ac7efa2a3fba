use std::collections::BTreeSet;

use anyhow::Result;

use super::{BuildDir, Built, Call, Language, Toolchain, complaint, pattern};

pub(super) const GO: Language = Language {
    noise: r"^# |^$|^(runtime|reflect|solution/driver)[.:/]|^panic\(|^main\.main\(|^\t|^goroutine \d|^created by ",
    ..Language::new("Go", &["go"], || tree_sitter_go::LANGUAGE.into(), build)
};

const TOOLCHAIN: Toolchain = Toolchain {
    names: &["go"],
    home: Some(("GOROOT", "bin")),
    asking: &["version"],
    before_version: "^go version .*?go",
    oldest: (1, 18),
    install: "Go 1.18 or later",
    ..Toolchain::USUAL
};
/// LeetCode's Go has `min`, `max` and `slices`, which came with this version.
const COMPLETE: (u32, u32) = (1, 21);

/// What LeetCode imports unasked.
const PACKAGES: &str = "bufio bytes cmp container/heap container/list container/ring errors fmt maps \
    math math/big math/bits math/rand os reflect regexp slices sort strconv strings sync time unicode \
    unicode/utf8";
/// How the compiler misses a container of the one other module that LeetCode has.
const CONTAINERS: &str = r"undefined: (?:\w+linkedlist|(?:array|linkedlist)(?:list|queue|stack)|(?:hash|tree)(?:map|set)|redblacktree|binaryheap|priorityqueue)\n";

fn build(mut dir: BuildDir, call: Option<&Call>) -> Result<Built> {
    let go = TOOLCHAIN.find(&dir)?;
    let (major, minor) = go.version;
    dir.write("go.mod", &format!("module solution\ngo {major}.{minor}\n"))?;
    // Go overlooks a module that is right in the temporary folder. Nothing is ever downloaded.
    dir.write("temporary/.keep", "")?;
    let mut compiler = go.launch.env("TMPDIR", dir.scratch.join("temporary"));
    for (variable, value) in
        [("GOPROXY", "off"), ("GOWORK", "off"), ("GO111MODULE", "on"), ("CGO_ENABLED", "0")]
    {
        compiler = compiler.env(variable, value);
    }
    // -e lists every error, so that all the imports can be mended at once.
    compiler =
        compiler.args(["build", "-mod=readonly", "-gcflags=-e", "-o", "solution", &dir.copy]);
    if let Some(Call { function, .. }) = call {
        for main in dir.source.find(r"\bfunc\s+(main)\s*\(") {
            dir.source.overwrite(main.start, "mai_");
        }
        let receiver = function.class().map(|class| format!("new({class}).")).unwrap_or_default();
        let main = format!(
            "package main; import gridfuzz \"solution/driver\"\n\
             func main() {{ gridfuzz.Serve(func() interface{{}} {{ return {receiver}{} }}) }}\n",
            function.name
        );
        dir.write("main.go", &main)?;
        dir.write("driver/driver.go", include_str!("driver.go"))?;
        compiler = compiler.args(["main.go"]);
    }

    // Imports may stand between versions, where the compiler does not take them.
    let specs = dir.source.spans(&["import_spec"]);
    let mut imports: BTreeSet<String> =
        specs.into_iter().map(|it| dir.source.text[it].into()).collect();
    dir.source.blank_all(dir.source.spans(&["package_clause", "import_declaration"]));
    let compile = |imports: &BTreeSet<String>| {
        let imports: String = imports.iter().map(|spec| format!("import {spec};")).collect();
        dir.write(&dir.copy, &format!("package main;{imports}{}", dir.source.text))?;
        dir.compile(&compiler)
    };
    let built = compile(&imports).or_else(|error| {
        match call.is_some() && mend(&mut imports, complaint(&error)) {
            true => compile(&imports),
            false => Err(error),
        }
    });
    match built {
        Err(error) if pattern(CONTAINERS).is_match(complaint(&error)) => {
            Err(error
                .context("it needs `emirpasic/gods`, and only the standard library is at hand"))
        }
        Err(error) if go.version < COMPLETE => {
            Err(error.context(format!("Go {major}.{minor} is older than LeetCode's")))
        }
        built => built.map(|()| dir.built("solution").into()),
    }
}

/// Adds the imports that the compiler misses, and drops those that it finds unused.
fn mend(imports: &mut BTreeSet<String>, complaint: &str) -> bool {
    let before = imports.clone();
    for line in complaint.lines() {
        let is_meant = |spec: &String| spec.find('"').is_some_and(|at| line.contains(&spec[at..]));
        imports.retain(|spec| !(line.contains("not used") && is_meant(spec)));
        let undefined = line.rsplit_once("undefined: ").map(|(_, name)| name);
        let path = PACKAGES.split_whitespace().find(|path| path.rsplit('/').next() == undefined);
        imports.extend(path.map(|path| format!("\"{path}\"")));
    }
    *imports != before
}
