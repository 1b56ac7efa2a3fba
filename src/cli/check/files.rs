//! The solutions that the command line names, alone or by their folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::terminal::warn;
use crate::corpus::is_hidden;
use crate::external::is_solution;
use crate::text::printable;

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
