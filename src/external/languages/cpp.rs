use anyhow::Result;

use super::{C_LIKE, Language, Launch, Syntax, Workshop};

pub(super) const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "h", "hpp"],
    syntax: Syntax::Compiled,
    comments_and_strings: C_LIKE,
    noise: r"^\s+#\d+ 0x|^(=>|  )0x[0-9a-f]+:|^Shadow byte|^  [A-Z][A-Za-z ]+: +[0-9a-f ]{2,}$|^={20}|ABORTING$|^AddressSanitizer|^HINT|^In file included|^\s+from |^$",
    build,
};

/// `-fno-access-control` reaches a method that was left private.
const FLAGS: [&str; 8] = [
    "-std=c++2b",
    "-O1",
    "-g1",
    "-w",
    "-fpermissive",
    "-fno-access-control",
    "-D_GLIBCXX_ASSERTIONS",
    "-pthread",
];
const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

fn build(mut shop: Workshop) -> Result<Launch> {
    let compiler = shop.tool(&["g++", "clang++"], None, "g++ or clang++")?;
    // A project's header of common includes is often not saved with the solution.
    for include in shop.source.find(r"(?m)^[ \t]*#[ \t]*include.*") {
        let header = shop.source.text[include.clone()].split('"').nth(1);
        if header.is_some_and(|header| !shop.home.join(header).exists()) {
            shop.source.blank(include);
        }
    }
    shop.write(&shop.copy, &shop.source.text)?;
    shop.write("driver.cpp", include_str!("driver.cpp"))?;

    let chosen = &shop.entry.chosen;
    let call = match chosen.class() {
        Some(_) => format!("std::make_unique<{}>()->{}", chosen.path().join("::"), chosen.name),
        None => [chosen.path(), vec![&chosen.name]].concat().join("::"),
    };
    let sanitizers = if has_sanitizers(&shop, compiler.clone())? { &SANITIZERS[..] } else { &[] };
    let compiler = compiler.args(FLAGS).args(sanitizers).args(["-iquote"]).args([&shop.home]);
    let compiler =
        compiler.args([&format!("-DGRIDFUZZ_CALL={call}"), "driver.cpp", "-o", "solution"]);
    shop.compile(&compiler, |message| {
        message.contains("c++2b").then(|| compiler.clone().args(["-std=c++17"]))
    })?;
    Ok(Launch::new(shop.scratch.join("solution"), &shop.scratch))
}

/// They may not be installed, and on some kernels they build but cannot start.
fn has_sanitizers(shop: &Workshop, compiler: Launch) -> Result<bool> {
    shop.write("probe.cpp", "int main() {}\n")?;
    let probe = Launch::new(shop.scratch.join("probe"), &shop.scratch)
        .env("ASAN_OPTIONS", "detect_leaks=0");
    Ok(shop.attempt(&compiler.args(SANITIZERS).args(["probe.cpp", "-o", "probe"]))?.0
        && shop.attempt(&probe)?.0)
}
