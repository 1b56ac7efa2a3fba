use anyhow::Result;

use super::c_family::{self, compiler};
use super::{BuildDir, Built, Call, Language, complaint};
use crate::external::toolchain::Installation;
use gridfuzz_core::model::{Notation, Parameter};

pub(super) const CPP: Language = Language {
    has_overloads: true,
    noise: c_family::NOISE,
    ..Language::new(
        "C++",
        &["cpp", "cc", "cxx", "c++", "h", "hpp"],
        || tree_sitter_cpp::LANGUAGE.into(),
        build,
    )
};

/// `-idirafter` supplies a header only where the library lacks it.
const FLAGS: [&str; 4] = ["-fpermissive", "-Wno-narrowing", "-idirafter", "."];
/// The first g++ that knows C++23. So does every clang++ from 12 on.
const KNOWS_CPP_23: (u32, u32) = (11, 0);

fn build(mut dir: BuildDir, call: Option<&Call>) -> Result<Built> {
    dir.write("driver.cpp", include_str!("driver.cpp"))?;
    dir.write("bits/stdc++.h", include_str!("stdc++.h"))?;
    let dialects = &|tool: &Installation| {
        let standard = if tool.version >= KNOWS_CPP_23 { "-std=gnu++2b" } else { "-std=gnu++17" };
        let newest = [&FLAGS[..], &[standard]].concat();
        match call {
            // This reaches a method that was left private.
            Some(_) => vec![[newest, vec!["-fno-access-control"]].concat()],
            // The compiler's own standard takes some code that later ones refuse.
            None => vec![newest, FLAGS.into()],
        }
    };
    let macros = call.map(|call| macros(&dir, call));
    let mut compile = |more: &[String]| {
        let compilers = [compiler(&["g++", "c++"], "g++ or clang++"), compiler(&["clang++"], "")];
        let driver = macros.as_ref().map(|macros| [macros, more, &["driver.cpp".into()]].concat());
        c_family::compile(&mut dir, compilers, dialects, driver)
    };
    match compile(&[]) {
        // The file may have a name of its own that `std` has too.
        Err(error) if call.is_some() && complaint(&error).contains("ambiguous") => {
            compile(&["-DGRIDFUZZ_WITHOUT_STD".into()]).or(Err(error))
        }
        built => built,
    }
}

/// What the driver needs to know of the function.
fn macros(
    dir: &BuildDir,
    Call { function, parameters, in_place, takes_declared_types }: &Call,
) -> Vec<String> {
    let qualified = [function.path(), vec![&function.name]].concat().join("::");
    let callee = match function.class() {
        Some(_) => format!("std::make_unique<{}>()->{}", function.path().join("::"), function.name),
        None => qualified.clone(),
    };
    // The compiler can tell the types, unless the name stands for more than one signature.
    let namesakes = dir.source.functions.iter().filter(|other| other.name == function.name);
    let is_plain = namesakes.count() == 1
        && !function.preamble.contains("template")
        && function.parameters.iter().all(|it| !it.is_optional && it.type_text != "auto");
    let arguments = if *takes_declared_types && is_plain {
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
        Notation::Strings | Notation::FreeText => ("std::string", parameter.depth - 1),
    };
    format!("{}{innermost}{}", "std::vector<".repeat(lists), ">".repeat(lists))
}
