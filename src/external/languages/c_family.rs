//! What C and C++ share: two compilers, either of which may refuse a file, and sanitizers.

use anyhow::Result;

use super::{Launch, Toolchain, Workshop, first_that_builds};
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

pub(super) const fn compiler(names: &'static [&'static str], install: &'static str) -> Toolchain {
    Toolchain { names, asking: &["-dumpversion"], install, ..Toolchain::USUAL }
}

/// Writes the copy, and builds with the first of the compilers that takes it.
pub(super) fn compile(
    shop: &mut Workshop,
    compilers: [Toolchain; 2],
    arguments: impl Fn(&Tool) -> Vec<String>,
) -> Result<Launch> {
    // A project's header of common includes is often not saved with the solution.
    for include in shop.source.find(r"(?m)^[ \t]*#[ \t]*include.*") {
        let header = shop.source.text[include.clone()].split('"').nth(1);
        if header.is_some_and(|it| it != "bits/stdc++.h" && !shop.home.join(it).exists()) {
            shop.source.blank(include);
        }
    }
    shop.write(&shop.copy, &shop.source.text)?;

    let tools = match compilers.map(|compiler| compiler.find(shop)) {
        [Err(missing), Err(_)] => return Err(missing),
        found => found.into_iter().flatten(),
    };
    first_that_builds(tools, |tool| {
        let checks = match shop.is_optimised {
            true => vec!["-O2"],
            false if has_sanitizers(shop, &tool)? => [&CHECKED[..], &SANITIZERS].concat(),
            false => CHECKED.into(),
        };
        let compiler = tool.launch.clone().args(checks).args(["-iquote"]).args([&shop.home]);
        shop.compile(&compiler.args(arguments(&tool)).args(["-w", "-pthread", "-o", "solution"]))
    })?;
    Ok(shop.built("solution"))
}

/// They may not be installed, and on some kernels they build but cannot start.
fn has_sanitizers(shop: &Workshop, tool: &Tool) -> Result<bool> {
    shop.write("probe.c", "int main(void) {}\n")?;
    let building = tool.launch.clone().args(SANITIZERS).args(["probe.c", "-o", "probe"]);
    let probe = shop.built("probe").env("ASAN_OPTIONS", "detect_leaks=0");
    Ok(shop.attempt(&building)?.0 && shop.attempt(&probe)?.0)
}
