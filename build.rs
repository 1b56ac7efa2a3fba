//! Lists the corpus files, so that an installed gridfuzz carries them.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=corpus");
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("cargo sets it"));
    let entries = |dir: PathBuf| fs::read_dir(dir).into_iter().flatten().flatten();

    let mut rows = Vec::new();
    for problem in entries(folder("CARGO_MANIFEST_DIR").join("corpus")) {
        for file in entries(problem.path()) {
            let (problem, name, path) = (problem.file_name(), file.file_name(), file.path());
            let (problem, name) = (problem.to_string_lossy(), name.to_string_lossy());
            if let Some(path) = path.to_str().filter(|_| path.is_file()) {
                rows.push(format!("({problem:?}, {name:?}, include_bytes!({path:?})),"));
            }
        }
    }
    rows.sort();
    fs::write(folder("OUT_DIR").join("corpus.rs"), format!("&[{}]", rows.join("\n")))
}
