//! What compilers have made before, and the failures that reports offer to replay, in the user's cache folder.
//!
//! An entry is one run of a compiler, in one file: a checksum, a line of JSON, and the files that it
//! made. It is put in place whole, so processes need no lock. Any trouble with one is a miss.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use gridfuzz_core::model::hash_of;

/// Room for some hundred programs, beside a few precompiled headers of 100 to 200 MB.
const MOST_BYTES: u64 = 1 << 30;
/// Nothing in the folder is ever removed unless its name ends in one of these.
const SUFFIX: &str = ".gridfuzz-build";
const FAILURE_SUFFIX: &str = ".failure";

/// How a run of a compiler went.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Compiled {
    pub has_succeeded: bool,
    pub printed: String,
}

#[derive(Serialize, Deserialize)]
struct CacheEntry {
    compiled: Compiled,
    /// What it read outside the scratch folder, each with the hash of its bytes.
    read: Vec<(PathBuf, u64)>,
    /// What it made in there, each with its length.
    made: Vec<(PathBuf, usize)>,
}

#[derive(Clone)]
pub(crate) struct Cache {
    folder: PathBuf,
    most_bytes: u64,
}

impl Cache {
    /// None if its folder cannot be written in.
    pub fn open() -> Option<Self> {
        let chosen = std::env::var_os("GRIDFUZZ_CACHE").filter(|it| !it.is_empty());
        let folder =
            chosen.map(PathBuf::from).or(dirs::cache_dir().map(|it| it.join("gridfuzz")))?;
        fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder)).ok()?;
        Some(Self { folder, most_bytes: MOST_BYTES })
    }

    fn path(&self, key: u64) -> PathBuf {
        self.folder.join(format!("{key:016x}{SUFFIX}"))
    }

    /// Puts what the compiler made into `scratch`, unless something that it read has changed.
    pub(super) fn restore(&self, key: u64, scratch: &Path) -> Option<Compiled> {
        let bytes = fs::read(self.path(key)).ok()?;
        let (checksum, body) = bytes.split_first_chunk()?;
        (u64::from_le_bytes(*checksum) == hash_of((key, body))).then_some(())?;
        let (line, mut rest) = body.split_at(memchr::memchr(b'\n', body)? + 1);
        let CacheEntry { compiled, read, made } = serde_json::from_slice(line).ok()?;
        for (path, hash) in read {
            fs::read(path).ok().filter(|bytes| hash_of(bytes) == hash)?;
        }
        for (name, length) in made {
            let (path, bytes) = (scratch.join(name), rest.split_off(..length)?);
            fs::create_dir_all(path.parent()?).ok()?;
            let file =
                File::options().write(true).create(true).truncate(true).mode(0o700).open(path);
            file.ok()?.write_all(bytes).ok()?;
        }
        // What was used last is removed last.
        let _ = File::open(self.path(key)).and_then(|file| file.set_modified(SystemTime::now()));
        Some(compiled)
    }

    /// The paths that were `made` are within `scratch`.
    pub(super) fn store(
        &self,
        key: u64,
        compiled: &Compiled,
        read: Vec<PathBuf>,
        scratch: &Path,
        made: Vec<PathBuf>,
    ) -> io::Result<()> {
        let (mut entry, mut contents) = (
            CacheEntry { compiled: compiled.clone(), read: Vec::new(), made: Vec::new() },
            Vec::new(),
        );
        for path in read {
            let hash = hash_of(fs::read(&path)?);
            entry.read.push((path, hash));
        }
        for name in made {
            let length = io::copy(&mut File::open(scratch.join(&name))?, &mut contents)?;
            entry.made.push((name, length as usize));
        }
        let body = [serde_json::to_vec(&entry)?, b"\n".into(), contents].concat();
        let mut file = tempfile::Builder::new().suffix(SUFFIX).tempfile_in(&self.folder)?;
        file.write_all(&hash_of((key, &body)).to_le_bytes())?;
        file.write_all(&body)?;
        file.persist(self.path(key))?;
        self.trim()
    }

    /// Gives the file that has the `report`.
    pub fn keep_failure(&self, report: &str) -> io::Result<PathBuf> {
        let path = self.folder.join(format!("{:08x}{FAILURE_SUFFIX}", hash_of(report) as u32));
        let mut file = tempfile::Builder::new().suffix(SUFFIX).tempfile_in(&self.folder)?;
        file.write_all(report.as_bytes())?;
        file.persist(&path)?;
        self.trim().map(|()| path)
    }

    fn trim(&self) -> io::Result<()> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(&self.folder)?.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            // Another process may have removed it meanwhile.
            if let Ok(file) = entry.metadata()
                && (name.ends_with(SUFFIX) || name.ends_with(FAILURE_SUFFIX))
            {
                entries.push((file.modified()?, file.len(), entry.path()));
            }
        }
        entries.sort();
        let mut total = 0;
        for (_, length, path) in entries.iter().rev() {
            total += length;
            if total > self.most_bytes {
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    #[test]
    fn the_entries_used_least_lately_go_first_and_no_other_file_does() {
        let (folder, scratch) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (cache, scratch) =
            (Cache { folder: folder.path().into(), most_bytes: 2_500 }, scratch.path());
        fs::write(folder.path().join("notes"), [0; 9_000]).unwrap();
        fs::write(scratch.join("made"), [7; 1_000]).unwrap();
        let compiled = Compiled { has_succeeded: true, printed: String::new() };
        let store =
            |key| cache.store(key, &compiled, Vec::new(), scratch, vec!["made".into()]).unwrap();
        for key in [1, 2] {
            store(key);
            let file = File::open(cache.path(key)).unwrap();
            file.set_modified(UNIX_EPOCH + Duration::from_secs(key)).unwrap();
        }
        assert!(cache.restore(1, scratch).is_some());
        store(3);
        assert_eq!([1, 2, 3].map(|key| cache.restore(key, scratch).is_some()), [true, false, true]);
        assert!(folder.path().join("notes").exists());
    }
}
