//! Copies the corpus into the build, so that an installed gridfuzz carries it.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // In a checkout the fuzz targets read the folder itself, so a saved case need not rebuild them.
    let (corpus, watched) = match cfg!(feature = "harness-only") {
        true => ("../../corpus", "../../build.rs"),
        false => ("corpus", "corpus"),
    };
    println!("cargo::rerun-if-changed={watched}");
    let entries = |dir: PathBuf| fs::read_dir(dir).into_iter().flatten().flatten();

    let mut rows = Vec::new();
    for problem in entries(corpus.into()) {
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
