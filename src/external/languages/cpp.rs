use anyhow::Result;

use super::{Call, Language, Launch, Workshop};
use crate::model::{Notation, Parameter};

pub(super) const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "h", "hpp"],
    is_compiled: true,
    grammar: || tree_sitter_cpp::LANGUAGE.into(),
    noise: r"^\s+#\d+ 0x|^(=>|  )0x[0-9a-f]+:|^Shadow byte|^  [A-Z][A-Za-z ]+: +[0-9a-f ]{2,}$|^={20}|ABORTING$|^AddressSanitizer|^HINT|^In file included|^\s+from |^$",
    build,
};

/// `-fno-access-control` reaches a method that was left private.
const FLAGS: [&str; 5] = ["-std=c++2b", "-w", "-fpermissive", "-fno-access-control", "-pthread"];
const CHECKED: [&str; 3] = ["-O1", "-g1", "-D_GLIBCXX_ASSERTIONS"];
const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

fn build(mut shop: Workshop, call: Option<&Call>) -> Result<Launch> {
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

    let checks = match shop.is_optimised {
        true => vec!["-O2"],
        false if has_sanitizers(&shop, compiler.clone())? => [&CHECKED[..], &SANITIZERS].concat(),
        false => CHECKED.into(),
    };
    let compiler = compiler.args(FLAGS).args(checks).args(["-iquote"]).args([&shop.home]);
    let compiler = match call {
        Some(call) => compiler.args(macros(&shop, call)).args(["driver.cpp"]),
        None => compiler.args([&shop.copy]),
    };
    let compiler = compiler.args(["-o", "solution"]);
    shop.compile(&compiler, |message| {
        message.contains("c++2b").then(|| compiler.clone().args(["-std=c++17"]))
    })?;
    Ok(Launch::new(shop.scratch.join("solution"), &shop.scratch))
}

/// What the driver needs to know of the function.
fn macros(
    shop: &Workshop,
    Call { function, parameters, in_place, is_described }: &Call,
) -> Vec<String> {
    let qualified = [function.path(), vec![&function.name]].concat().join("::");
    let callee = match function.class() {
        Some(_) => format!("std::make_unique<{}>()->{}", function.path().join("::"), function.name),
        None => qualified.clone(),
    };
    // The compiler can tell the types, unless the name stands for more than one signature.
    let namesakes = shop.source.functions.iter().filter(|other| other.name == function.name);
    let is_plain = namesakes.count() == 1
        && !function.preamble.contains("template")
        && function.parameters.iter().all(|it| !it.is_optional && it.type_text != "auto");
    let arguments = if *is_described && is_plain {
        format!("decltype(gridfuzz::arguments_of(&{qualified}))")
    } else {
        let declared = function.parameters.iter().map(|it| &it.type_text);
        let mut types: Vec<_> = parameters.iter().zip(declared.clone()).map(usual_type).collect();
        types.extend(declared.take(function.required().count()).skip(types.len()).cloned());
        format!("std::tuple<{}>", types.join(","))
    };
    let mut macros =
        vec![format!("-DGRIDFUZZ_CALL={callee}"), format!("-DGRIDFUZZ_ARGUMENTS={arguments}")];
    macros.extend(in_place.map(|index| format!("-DGRIDFUZZ_IN_PLACE={index}")));
    macros
}

fn usual_type((parameter, declared): (&Parameter, &String)) -> String {
    let (innermost, lists) = match parameter.notation {
        Notation::Numbers if declared.contains("long long") => ("long long", parameter.depth),
        Notation::Numbers => ("int", parameter.depth),
        Notation::Characters => ("char", parameter.depth),
        Notation::Strings => ("std::string", parameter.depth - 1),
    };
    format!("{}{innermost}{}", "std::vector<".repeat(lists), ">".repeat(lists))
}

/// They may not be installed, and on some kernels they build but cannot start.
fn has_sanitizers(shop: &Workshop, compiler: Launch) -> Result<bool> {
    shop.write("probe.cpp", "int main() {}\n")?;
    let probe = Launch::new(shop.scratch.join("probe"), &shop.scratch)
        .env("ASAN_OPTIONS", "detect_leaks=0");
    Ok(shop.attempt(&compiler.args(SANITIZERS).args(["probe.cpp", "-o", "probe"]))?.0
        && shop.attempt(&probe)?.0)
}
