//! Lists the built-in problems, and copies the corpus into the build, so that an installed gridfuzz carries it.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("problems.rs"), problems()?)?;
    fs::write(out.join("corpus.rs"), corpus()?)
}

/// A call of the macro `problems!`, with `forest::Forest` for the line `pub mod forest;` of src/lib.rs. If a macro
/// declared those modules instead, rustfmt and cargo-mutants would not find them.
fn problems() -> io::Result<String> {
    println!("cargo::rerun-if-changed=src/lib.rs");
    let mut list = String::new();
    for line in fs::read_to_string("src/lib.rs")?.lines() {
        if let Some(module) = line.strip_prefix("pub mod ").and_then(|it| it.strip_suffix(';')) {
            let words = module.split('_').map(|word| word[..1].to_uppercase() + &word[1..]);
            list += &format!("{module}::{}, ", String::from_iter(words));
        }
    }
    Ok(format!("problems! {{ {list}}}"))
}

fn corpus() -> io::Result<String> {
    // A fuzz target saves cases in the folder, and reads them there, so that must not rebuild it.
    let is_fuzzing = env::var_os("CARGO_CFG_FUZZING").is_some();
    println!("cargo::rerun-if-changed={}", if is_fuzzing { "src" } else { "corpus" });
    let entries = |dir: PathBuf| fs::read_dir(dir).into_iter().flatten().flatten();

    let mut rows = Vec::new();
    for problem in entries("corpus".into()) {
        for file in entries(problem.path()).filter(|file| file.path().is_file()) {
            let (problem, name) = (problem.file_name(), file.file_name());
            let (problem, name) = (problem.to_string_lossy(), name.to_string_lossy());
            let bytes = fs::read(file.path())?;
            rows.push(format!("({problem:?}, {name:?}, b\"{}\"),", bytes.escape_ascii()));
        }
    }
    rows.sort();
    Ok(format!("&[{}]", rows.join("\n")))
}
