//! Writing files so that none is lost, and none is ever seen in part.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{CorpusError, Stored, at, nearby};
use crate::text::printable;

/// One problem's folder, held against other writers.
pub struct Writer {
    pub cases: Vec<Stored>,
    pub folder: PathBuf,

    /// The last number that each name has had.
    pub(super) numbers: HashMap<String, u64>,
    /// The way from the folder to the description, if the problem has one in a file.
    pub(super) described_in: Option<String>,
    pub(super) _lock: Option<fs::File>,
}

impl Writer {
    /// Gives the file that has the input, and whether it is new. A weaker test of it does not count.
    pub fn add_unless_held(
        &mut self,
        name: &str,
        case: Stored,
    ) -> Result<(String, bool), CorpusError> {
        // One that lies elsewhere is no reason not to save this one.
        let mut held = self.cases.iter().filter(|old| old.input == case.input && self.has(old));
        if let Some(old) = held.find(|old| !case.is_stronger_than(old)) {
            return Ok((old.origin.clone(), false));
        }
        Ok((self.add(name, case)?, true))
    }

    /// Whether one of the cases is a file in this folder.
    pub fn has(&self, case: &Stored) -> bool {
        !case.is_built_in && case.path.starts_with(nearby(&self.folder))
    }

    /// Puts a case into the file of the one at `index`, whose comments stay. Gives that file.
    pub fn replace(&mut self, index: usize, case: Stored) -> Result<String, CorpusError> {
        let Stored { path, origin, comments, .. } = self.cases[index].clone();
        let described_in = self.described_in.clone();
        let case = Stored { path, origin: origin.clone(), comments, described_in, ..case };
        write_whole(&case.path, case.to_string().as_bytes())?;
        self.cases[index] = case;
        Ok(origin)
    }

    /// Gives the new file. A name that is taken gets a number.
    pub fn add(&mut self, name: &str, mut case: Stored) -> Result<String, CorpusError> {
        case.described_in.clone_from(&self.described_in);
        let name =
            name.replace(|character: char| !character.is_alphanumeric() && character != '_', "-");
        let mut draft =
            draft(&self.folder, case.to_string().as_bytes()).map_err(at(&self.folder))?;
        let number = self.numbers.entry(name.clone()).or_default();
        loop {
            *number += 1;
            let file =
                if *number == 1 { format!("{name}.txt") } else { format!("{name}-{number}.txt") };
            let path = self.folder.join(file);
            match draft.persist_noclobber(&path) {
                Ok(_) => {
                    let (path, origin) =
                        (nearby(&path).to_owned(), printable(nearby(&path).display()));
                    self.cases.push(Stored { path, origin: origin.clone(), ..case });
                    return Ok(origin);
                }
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    draft = taken.file
                }
                Err(failed) => return Err(at(&path)(failed.error)),
            }
        }
    }
}

/// Replaces or creates a file, so that a reader sees all of it or none.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), CorpusError> {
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
