//! The regression corpus: one text file per grid, in a folder per problem.

mod format;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

pub(crate) use format::Stored;
use format::Unusable;

use crate::model::{Input, Rules};
use crate::text::printable;

/// Problem, file name and contents of each file that was in `corpus/` at build time.
static BUILT_IN_FILES: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/corpus.rs"));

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
pub(crate) struct Corpus {
    pub folder: Option<PathBuf>,
    built_in: bool,
    writable: bool,
}

impl Corpus {
    pub const BUILT_IN: Self = Self { folder: None, built_in: true, writable: false };

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), built_in: false, writable: true }
    }

    pub fn with_built_in(self) -> Self {
        Self { built_in: true, ..self }
    }

    pub fn read_only(self) -> Self {
        Self { writable: false, ..self }
    }

    pub fn chosen_folder() -> Option<PathBuf> {
        env::var_os("GRIDFUZZ_CORPUS").filter(|folder| !folder.is_empty()).map(PathBuf::from)
    }

    pub fn is_writable(&self) -> bool {
        self.writable
    }

    /// The problem's cases, by file name. A folder that does not exist yet has none.
    pub fn load(&self, rules: &dyn Rules) -> Result<Vec<Stored>, CorpusError> {
        Ok(self.load_and_sort_out(rules)?.0)
    }

    /// The cases, and those that a description's present rules do not allow, which stay where
    /// they are. For any other problem, such a file is an error.
    pub fn load_and_sort_out(
        &self,
        rules: &dyn Rules,
    ) -> Result<(Vec<Stored>, Vec<CorpusError>), CorpusError> {
        let info = rules.info();
        let (mut cases, mut outdated) = (Vec::new(), Vec::new());
        if let Some(root) = &self.folder {
            for path in case_files(&root.join(&info.name))? {
                let bytes = fs::read(&path).map_err(at(&path))?;
                match Stored::parse(rules, nearby(&path), &bytes) {
                    Err(Unusable::Invalid(why)) if info.is_described() => {
                        outdated.push(at(&path)(why))
                    }
                    parsed => cases.push(parsed.map_err(at(&path))?),
                }
            }
        }
        if !self.built_in || !info.has_built_in_cases {
            return Ok((cases, outdated));
        }
        for &(problem, name, bytes) in BUILT_IN_FILES {
            let path = Path::new("built-in").join(problem).join(name);
            if problem == info.name && is_case_file(&path) {
                let stored = Stored::parse(rules, &path, bytes).map_err(at(&path))?;
                if cases.iter().all(|other| other.input != stored.input) {
                    cases.push(Stored { is_built_in: true, ..stored });
                }
            }
        }
        Ok((cases, outdated))
    }

    /// Takes the problem's folder for writing, waiting for other processes that have it. There is
    /// no writer if this corpus is only to be read.
    pub fn open(&self, rules: &dyn Rules) -> Result<Option<Writer>, CorpusError> {
        let (Some(root), true) = (&self.folder, self.writable) else { return Ok(None) };
        let folder = root.join(&rules.info().name);
        fs::create_dir_all(&folder).map_err(at(&folder))?;
        // Where a folder cannot be locked, writes are still atomic and overwrite nothing.
        let lock = fs::File::open(&folder).ok().filter(|folder| folder.lock().is_ok());
        Ok(Some(Writer { cases: self.load(rules)?, folder, _lock: lock }))
    }
}

pub(crate) fn is_case_file(path: &Path) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
}

fn case_files(folder: &Path) -> Result<Vec<PathBuf>, CorpusError> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listing =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listing.map_err(at(folder))?;
    paths.retain(|path| is_case_file(path));
    paths.sort();
    Ok(paths)
}

/// One problem's folder, held against other writers, with the cases that are in it now.
pub(crate) struct Writer {
    pub cases: Vec<Stored>,
    pub folder: PathBuf,
    _lock: Option<fs::File>,
}

impl Writer {
    /// The file in this folder that has the input. A built-in case is no reason not to save it.
    pub fn holding(&self, input: &Input) -> Option<&Stored> {
        self.cases.iter().find(|stored| !stored.is_built_in && stored.input == *input)
    }

    /// Writes a new file, numbering the name if it is taken. Gives its path.
    pub fn add(&mut self, name: &str, mut stored: Stored) -> Result<String, CorpusError> {
        let name =
            name.replace(|character: char| !character.is_alphanumeric() && character != '_', "-");
        let mut draft =
            draft(&self.folder, stored.to_string().as_bytes()).map_err(at(&self.folder))?;
        for number in 1.. {
            let file =
                if number == 1 { format!("{name}.txt") } else { format!("{name}-{number}.txt") };
            let path = self.folder.join(file);
            match draft.persist_noclobber(&path) {
                Ok(_) => {
                    stored.origin = printable(nearby(&path).display());
                    stored.path = path;
                    break;
                }
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    draft = taken.file
                }
                Err(failed) => return Err(at(&path)(failed.error)),
            }
        }
        let origin = stored.origin.clone();
        self.cases.push(stored);
        Ok(origin)
    }
}

/// Replaces or creates a file, so that a reader sees all of it or none.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), CorpusError> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let persist =
        |draft: tempfile::NamedTempFile| draft.persist(path).map(drop).map_err(io::Error::from);
    draft(folder, bytes).and_then(persist).map_err(at(path))
}

fn draft(folder: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    // An ordinary new file, not the private one that a temporary file would be.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(bytes)?;
    Ok(draft)
}
