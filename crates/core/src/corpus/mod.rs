//! The regression corpus: one text file per grid, in a folder per problem.

mod format;
#[cfg(test)]
mod tests;
mod writer;

use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use format::Unusable;
pub use format::{KEPT_FOR_FAILURE, KEPT_FOR_FLAKY, KEPT_FOR_RECORD, Stored};
use pathdiff::diff_paths;
pub use writer::{Writer, write_whole};

use crate::model::{Namesake, Spec};
use crate::text::printable;

/// A corpus file or folder that cannot be read or written. The message names it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {}", printable(.path.display()), printable(.cause))]
pub struct CorpusError {
    path: PathBuf,
    cause: String,
}

fn at<E: ToString>(path: &Path) -> impl FnOnce(E) -> CorpusError {
    move |cause| CorpusError { path: nearby(path).to_owned(), cause: cause.to_string() }
}

/// A path from the working folder if it lies in there, which is shorter to read.
pub(crate) fn nearby(path: &Path) -> &Path {
    env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path)
}

#[derive(Clone)]
pub struct Corpus {
    pub folder: Option<PathBuf>,
    built_in: bool,
}

impl Corpus {
    pub const BUILT_IN: Self = Self { folder: None, built_in: true };

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), built_in: false }
    }

    pub fn with_built_in(self) -> Self {
        Self { built_in: true, ..self }
    }

    pub fn chosen_folder() -> Option<PathBuf> {
        env::var_os("GRIDFUZZ_CORPUS").filter(|folder| !folder.is_empty()).map(PathBuf::from)
    }

    /// Whether a folder is a checkout of gridfuzz, whose `corpus/` is the one that gets built in.
    pub fn is_checkout(folder: &Path) -> bool {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        manifest.lines().take(2).eq(["[package]", "name = \"gridfuzz\""])
    }

    /// The problem's cases, by file name. A folder that does not exist yet has none.
    pub fn load(&self, spec: &Spec) -> Result<Vec<Stored>, CorpusError> {
        Ok(self.load_and_sort_out(spec)?.0)
    }

    /// The cases, and what is passed over: subfolders, and cases that a description's present rules
    /// do not allow. For any other problem, such a case is an error.
    pub fn load_and_sort_out(
        &self,
        spec: &Spec,
    ) -> Result<(Vec<Stored>, Vec<CorpusError>), CorpusError> {
        let (mut cases, mut passed_over) = (Vec::new(), Vec::new());
        for (path, may_be_anothers) in self.entries_of(spec)? {
            if !is_case_file(&path) {
                if path.is_dir() {
                    passed_over.push(at(&path)("cases in a subfolder are not read"));
                }
                continue;
            }
            let bytes = fs::read(&path).map_err(at(&path))?;
            match Stored::parse(spec, nearby(&path), &bytes) {
                Err(Unusable::Invalid(why)) if spec.is_described() => {
                    passed_over.push(at(&path)(why))
                }
                parsed => {
                    let case = Stored { may_be_anothers, ..parsed.map_err(at(&path))? };
                    cases.extend(unless_anothers(case, &path, spec));
                }
            }
        }
        for &(problem, name, bytes) in
            spec.own.built_in_files.filter(|_| self.built_in).unwrap_or(&[])
        {
            let path = Path::new("built-in").join(problem).join(name);
            if problem == spec.name && is_case_file(&path) {
                let stored = Stored::parse(spec, &path, bytes).map_err(at(&path))?;
                if cases.iter().all(|other| other.input != stored.input) {
                    cases.push(Stored { is_built_in: true, ..stored });
                }
            }
        }
        Ok((cases, passed_over))
    }

    /// What its own folder holds, and then what the folder of its bare name does. Each comes with
    /// whether a namesake may have put it there.
    fn entries_of(&self, spec: &Spec) -> Result<Vec<(PathBuf, bool)>, CorpusError> {
        let Some(root) = &self.folder else { return Ok(Vec::new()) };
        let (own, mut found) = (own_folder(root, spec)?, Vec::new());
        let has_own_folder = own != root.join(&spec.name);
        if has_own_folder {
            found.extend(entries(&own)?.into_iter().flatten().map(|path| (path, false)));
        }
        let is_shared = has_own_folder || matches!(spec.rules.namesake, Some(Namesake::Number(_)));
        found.extend(problem_entries(root, &spec.name)?.into_iter().map(|path| (path, is_shared)));
        Ok(found)
    }

    /// Takes the problem's folder for writing, waiting for other processes that have it. There is
    /// no writer if the corpus has no folder.
    pub fn open(&self, spec: &Spec) -> Result<Option<Writer>, CorpusError> {
        let Some(root) = &self.folder else { return Ok(None) };
        let folder = own_folder(root, spec)?;
        fs::create_dir_all(&folder).map_err(at(&folder))?;
        // Where a folder cannot be locked, writes are still atomic and overwrite nothing.
        let lock = fs::File::open(&folder).ok().filter(|folder| folder.lock().is_ok());
        let way = spec.rules.description_file.as_ref().and_then(|file| {
            let way = diff_paths(&file.canonical_path, folder.canonicalize().ok()?)?;
            Some(format!(
                "{} {:016x}",
                printable(way.display()).replace('\n', "\\n"),
                file.hash_of_text
            ))
        });
        Ok(Some(Writer {
            cases: self.load(spec)?,
            folder,
            numbers: Default::default(),
            described_in: way,
            _lock: lock,
        }))
    }
}

/// None if the case in the file at `path` names another description of the same name. If there is no such
/// file any more, only the same text shows that it is this one, which has been moved.
fn unless_anothers(mut case: Stored, path: &Path, spec: &Spec) -> Option<Stored> {
    let named = case.described_in.as_ref().and_then(|it| it.rsplit_once(' '));
    if let (Some((way, hash)), Some(own)) = (named, &spec.rules.description_file) {
        match path.with_file_name(way).canonicalize() {
            Ok(named) if named != own.canonical_path => return None,
            Ok(_) => {}
            Err(_) => case.may_be_anothers |= u64::from_str_radix(hash, 16) != Ok(own.hash_of_text),
        }
    }
    Some(case)
}

/// Where a problem's new cases go.
fn own_folder(root: &Path, Spec { name, rules, .. }: &Spec) -> Result<PathBuf, CorpusError> {
    if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(at(root)(format!(
            "`{name}` can name no folder in it; give the description a line `name: ...`"
        )));
    }
    // A corpus in the description's own folder has no namesakes, and may be cloned under any name.
    let is_within = |home: &Path| {
        let root = std::path::absolute(root).unwrap_or_default();
        root.ancestors()
            .find_map(|it| it.canonicalize().ok())
            .is_some_and(|it| it.starts_with(home))
    };
    Ok(root.join(match &rules.namesake {
        Some(Namesake::Number(number @ 2..)) => format!("{name}-{number}"),
        Some(Namesake::InFolder(home)) if !is_within(home) => {
            format!("{}-{name}", home.file_name().unwrap_or_default().display())
        }
        _ => name.clone(),
    }))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub fn is_case_file(path: &Path) -> bool {
    !is_hidden(path) && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"))
}

/// The path itself if it is a file, and otherwise all the files below it, by name.
pub fn files_under(path: &Path) -> Result<Vec<PathBuf>, CorpusError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for entry in entries(path)?.unwrap_or_default() {
        // Links to folders are passed over, since they can lead round in a ring.
        if !(entry.is_symlink() && entry.is_dir()) {
            files.extend(files_under(&entry)?);
        }
    }
    Ok(files)
}

fn problem_entries(root: &Path, problem: &str) -> Result<Vec<PathBuf>, CorpusError> {
    if let Some(paths) = entries(&root.join(problem))? {
        return Ok(paths);
    }
    // A problem's own folder would otherwise pass for an empty corpus.
    let is_case = |path: &&PathBuf| {
        is_case_file(path) && fs::read_to_string(path).is_ok_and(|text| format::is_case(&text))
    };
    match entries(root)?.unwrap_or_default().iter().find(is_case) {
        None => Ok(Vec::new()),
        Some(path) => Err(at(path)(
            "this case is in no problem's folder; if it is in its own, name the folder above as the corpus",
        )),
    }
}

/// None if there is no such folder, which is not the same as one that cannot be read.
fn entries(folder: &Path) -> Result<Option<Vec<PathBuf>>, CorpusError> {
    let kind = fs::symlink_metadata(folder).err().map(|error| error.kind());
    if matches!(kind, Some(ErrorKind::NotFound | ErrorKind::NotADirectory)) {
        return Ok(None);
    }
    let listing =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listing.map_err(at(folder))?;
    paths.retain(|path| !is_hidden(path));
    paths.sort();
    Ok(Some(paths))
}
