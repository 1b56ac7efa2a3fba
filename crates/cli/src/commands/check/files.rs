//! The solutions and the inputs that the command line names, alone or by their folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::commands::files::{MOST_MEBIBYTES, name_of, read_text, unless_dash};
use crate::commands::terminal::warn;
use crate::external::is_solution;
use gridfuzz_core::corpus::is_hidden;
use gridfuzz_core::text::printable;

/// A folder stands for the solutions right in it. `others` are files that have another part in this
/// check, such as the reference.
pub(super) fn solutions(paths: &[PathBuf], others: &[&Path]) -> Result<Vec<PathBuf>> {
    let others: Vec<_> = others.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            found.extend(in_folder(path, &others)?);
        } else {
            found.push(path.clone());
        }
    }
    Ok(found)
}

fn in_folder(folder: &Path, others: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let unreadable = || format!("cannot read {}", folder.display());
    let (mut found, mut passed_over) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(folder).with_context(unreadable)? {
        let entry = entry.with_context(unreadable)?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if is_hidden(&path) || path.canonicalize().is_ok_and(|path| others.contains(&path)) {
            continue;
        }
        if is_solution(&path) && !path.is_dir() {
            found.push(path);
        } else {
            passed_over.push(if path.is_dir() { name + "/" } else { name });
        }
    }
    found.sort();
    passed_over.sort();
    if !passed_over.is_empty() {
        let (folder, names) = (folder.display(), passed_over.join(", "));
        warn(printable(format_args!("warning: not checked, in {folder}: {names}")));
    }
    ensure!(!found.is_empty(), "there is no solution right in the folder {}", folder.display());
    Ok(found)
}

/// Text with inputs in it.
pub(super) struct Pasted {
    pub name: String,
    pub text: String,
    /// Whether it is one of a folder of tests, and so as a contest program reads it.
    pub is_test: bool,
    /// The right output, from the file beside an `.in` file.
    pub output: Option<String>,
}

fn is_in_file(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("in"))
}

pub(super) fn pasted(path: &Path) -> Result<Vec<Pasted>> {
    let is_test = unless_dash(path).is_some_and(Path::is_dir);
    let mut paths = vec![path.to_owned()];
    if is_test {
        let entries =
            fs::read_dir(path).with_context(|| format!("cannot read {}", path.display()))?;
        paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
        paths.retain(|it| !is_hidden(it) && is_in_file(it));
        paths.sort();
        ensure!(!paths.is_empty(), "there is no `.in` file right in the folder {}", path.display());
    }
    let read = |path: &PathBuf| {
        // Where there are both, `.ans` is the judge's and `.out` the solution's own.
        let outputs = ["ans", "out"].map(|extension| path.with_extension(extension));
        let output = outputs.into_iter().find(|it| is_in_file(path) && it.is_file());
        let output = output.map(|it| read_text(Some(&it), MOST_MEBIBYTES)).transpose()?;
        let file = unless_dash(path);
        Ok(Pasted { name: name_of(file), text: read_text(file, MOST_MEBIBYTES)?, is_test, output })
    };
    paths.iter().map(read).collect()
}
