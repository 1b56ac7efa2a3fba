//! What C and C++ share: two compilers, either of which may refuse a file, and sanitizers.

use anyhow::Result;

use super::{BuildDir, Built, Toolchain, first_that_builds};
use crate::external::toolchain::Tool;

pub(super) const NOISE: &str = r"^\s+#\d+ 0x|^(=>|  )0x[0-9a-f]+:|^Shadow byte|^  [A-Z][A-Za-z ]+: +[0-9a-f ]{2,}$|^={20}|ABORTING$|^AddressSanitizer|^HINT|^In file included|^\s+from |^$";

/// The last two make libstdc++ and libc++ check their bounds.
const CHECKED: [&str; 4] = [
    "-O1",
    "-g1",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
];
const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
/// Without the sanitizers, this tells a full stack from any other segfault.
const STACK_GUARD: &str = "gridfuzz_stack_guard.c";

pub(super) const fn compiler(names: &'static [&'static str], install: &'static str) -> Toolchain {
    Toolchain { names, asking: &["-dumpversion"], install, ..Toolchain::USUAL }
}

/// Writes the copy, and builds with the first of the compilers that takes it.
pub(super) fn compile(
    dir: &mut BuildDir,
    compilers: [Toolchain; 2],
    arguments: impl Fn(&Tool) -> Vec<String>,
) -> Result<Built> {
    // A project's header of common includes is often not saved with the solution.
    for include in dir.source.find(r"(?m)^[ \t]*#[ \t]*include.*") {
        let header = dir.source.text[include.clone()].split('"').nth(1);
        if header.is_some_and(|it| it != "bits/stdc++.h" && !dir.home.join(it).exists()) {
            dir.source.blank(include);
        }
    }
    dir.write(&dir.copy, &dir.source.text)?;
    dir.write(STACK_GUARD, include_str!("stack_guard.c"))?;

    let tools = match compilers.map(|compiler| compiler.find(dir)) {
        [Err(missing), Err(_)] => return Err(missing),
        found => found.into_iter().flatten(),
    };
    first_that_builds(tools, |tool| {
        let checks = match dir.is_optimised {
            true => vec!["-O2", STACK_GUARD],
            false if has_sanitizers(dir, &tool)? => [&CHECKED[..], &SANITIZERS].concat(),
            false => [&CHECKED[..], &[STACK_GUARD]].concat(),
        };
        let compiler = tool.launch.clone().args(checks).args(["-iquote"]).args([&dir.home]);
        dir.compile(&compiler.args(arguments(&tool)).args(["-w", "-pthread", "-o", "solution"]))
    })?;
    Ok(dir.native(dir.built("solution")))
}

/// They may not be installed, and on some kernels they build but cannot start.
fn has_sanitizers(dir: &BuildDir, tool: &Tool) -> Result<bool> {
    dir.write("probe.c", "int main(void) {}\n")?;
    let building = tool.launch.clone().args(SANITIZERS).args(["probe.c", "-o", "probe"]);
    let probe = dir.built("probe").env("ASAN_OPTIONS", "detect_leaks=0");
    Ok(dir.attempt(&building)?.0 && dir.attempt(&probe)?.0)
}
