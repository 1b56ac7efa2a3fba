//! Copies the corpus into the build, so that an installed gridfuzz carries it.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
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
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("corpus.rs"), format!("&[{}]", rows.join("\n")))
}
