//! What C and C++ share: two compilers, either of which may refuse a file, and sanitizers.

use std::fs;
use std::sync::Mutex;

use anyhow::Result;

use super::{BuildDir, Built, DEPENDENCIES, Launch, ONLINE_JUDGE, Toolchain, first_that_builds};
use crate::external::toolchain::Installation;

pub(super) const NOISE: &str = r"^\s+#\d+ 0x|^(=>|  )0x[0-9a-f]+:|^Shadow byte|^  [A-Z][A-Za-z ]+: +[0-9a-f ]{2,}$|^={20}|ABORTING$|^AddressSanitizer|^HINT|^In file included|^\s+from |^$";

/// The last two make libstdc++ and libc++ check their bounds.
const CHECKED: [&str; 4] = [
    "-O1",
    "-g1",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
];
/// Judges take an array of no items, and a null pointer to no bytes.
const SANITIZERS: [&str; 3] = [
    "-fsanitize=address,undefined",
    "-fno-sanitize=vla-bound,nonnull-attribute",
    "-fno-sanitize-recover=all",
];
/// Without the sanitizers, this tells a full stack from any other segfault.
const STACK_GUARD: &str = "gridfuzz_stack_guard.c";
const WARM_DRIVER: &str = "gridfuzz_warm.c";
const PROBE: &str = "int main(void) {}\n";

/// Where gcc finds a precompiled `bits/stdc++.h` beside it, that takes the place of this header.
const PRECOMPILED: &str = "precompiled/bits/stdc++.h";
const FORWARDING: &str = "#ifndef GRIDFUZZ_SKIMMING\n#include_next <bits/stdc++.h>\n#endif\n";

pub(super) const fn compiler(names: &'static [&'static str], install: &'static str) -> Toolchain {
    Toolchain { names, asking: &["-dumpversion"], install, ..Toolchain::USUAL }
}

/// Writes the copy, and builds with the first of the compilers that takes it.
///
/// `dialects` gives each way to try with a compiler, as the flags that say what language the code is in.
/// `driver` is the driver and its macros, or none for a whole program.
pub(super) fn compile(
    dir: &mut BuildDir,
    compilers: [Toolchain; 2],
    dialects: &dyn Fn(&Installation) -> Vec<Vec<&'static str>>,
    driver: Option<Vec<String>>,
) -> Result<Built> {
    dir.write(STACK_GUARD, include_str!("stack_guard.c"))?;
    dir.write(WARM_DRIVER, include_str!("warm.c"))?;
    dir.write(PRECOMPILED, FORWARDING)?;
    dir.write("probe.c", PROBE)?;

    let mut tools: Vec<Installation> = match compilers.map(|compiler| compiler.find(dir)) {
        [Err(missing), Err(_)] => return Err(missing),
        found => found.into_iter().flatten().collect(),
    };
    for tool in &mut tools {
        for variable in ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"] {
            tool.launch = tool.launch.clone().search_path(variable, None)?;
        }
    }
    // A project's header of common includes is often not saved with the solution. The compiler lists one
    // that it does not find by its bare name.
    dir.write(&dir.copy, &dir.source.text)?;
    let listed = skim(dir, &tools[0].launch, ["-MM", "-MG"])?.replace('\n', " ");
    for include in dir.source.find(r"(?m)^[ \t]*#[ \t]*include.*") {
        let header = dir.source.text[include.clone()].split('"').nth(1);
        if header.is_some_and(|it| listed.contains(&format!(" {} ", it.replace(' ', "\\ ")))) {
            dir.source.blank(include);
        }
    }
    dir.write(&dir.copy, &dir.source.text)?;

    // The solution comes last, since the compiler lists only what the last file reads.
    let whole = [&format!("-D{ONLINE_JUDGE}"), WARM_DRIVER, &dir.copy].map(String::from);
    let sources = driver.as_deref().unwrap_or(&whole);
    let has_everything =
        sources.contains(&"driver.cpp".into()) || dir.source.text.contains("bits/stdc++.h");
    first_that_builds(tools, |tool| {
        let (checks, guard) = match dir.is_optimised {
            true => (vec!["-O2"], Some(STACK_GUARD)),
            false if has_sanitizers(dir, &tool)? => ([&CHECKED[..], &SANITIZERS].concat(), None),
            false => (CHECKED.into(), Some(STACK_GUARD)),
        };
        first_that_builds(dialects(&tool), |dialect| {
            let compiler = tool.launch.clone().args(&checks).args(dialect);
            // The cache knows what the last build read, but not of a header that has come since.
            dir.write("skimmed", &skim(dir, &compiler, ["-E", "-P"])?)?;
            let compiler = compiler.args(["-w", "-pthread", "-MD", "-MF", DEPENDENCIES]);
            let prepare = || if has_everything { precompile(dir, &compiler) } else { Ok(()) };
            let building = looking_at_home(dir, &compiler).args(["-Iprecompiled"]);
            dir.compile_after(
                prepare,
                &building.args(guard).args(sources).args(["-lm", "-o", "solution"]),
            )
        })
    })?;
    // Otherwise each fork would look up the library's functions again.
    let warm = dir.built("solution").env("LD_BIND_NOW", "1");
    Ok(Built { warm: Some(warm), ..dir.built("solution").into() })
}

/// A header beside the file is found in angle brackets too, but not in place of a standard one.
fn looking_at_home(dir: &BuildDir, compiler: &Launch) -> Launch {
    compiler.clone().args(["-iquote"]).args([&dir.home]).args(["-idirafter"]).args([&dir.home])
}

/// Runs the preprocessor on the copy, and gives what it makes. It skips `bits/stdc++.h`, which takes long.
fn skim(dir: &BuildDir, compiler: &Launch, flags: [&str; 2]) -> Result<String> {
    let macros = ["-DGRIDFUZZ_SKIMMING", &format!("-D{ONLINE_JUDGE}")];
    let compiler = looking_at_home(dir, compiler).args(["-Iprecompiled"]).args(macros).args(flags);
    dir.attempt(&compiler.args([&dir.copy, "-o", "skimmed"]))?;
    Ok(String::from_utf8_lossy(&fs::read(dir.scratch.join("skimmed")).unwrap_or_default()).into())
}

/// If this fails, or the result does not suit the file, the header itself is read.
fn precompile(dir: &BuildDir, compiler: &Launch) -> Result<()> {
    // Of two builds side by side, the second then finds it in the cache.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let compiler = compiler.clone().args([
        "-x",
        "c++-header",
        PRECOMPILED,
        "-o",
        &format!("{PRECOMPILED}.gch"),
    ]);
    dir.compile_shared(&compiler, FORWARDING).map(drop)
}

/// They may not be installed, and on some kernels they build but cannot start.
fn has_sanitizers(dir: &BuildDir, tool: &Installation) -> Result<bool> {
    let building = tool.launch.clone().args(SANITIZERS).args(["probe.c", "-o", "probe"]);
    let probe = dir.built("probe").env("ASAN_OPTIONS", "detect_leaks=0");
    Ok(dir.compile_shared(&building, PROBE)? && dir.attempt(&probe)?.has_succeeded)
}
