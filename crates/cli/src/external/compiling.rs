//! Running a compiler, unless the cache has what the same run made before.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use anyhow::{Result, bail};

use super::build_dir::{BuildDir, Refusal};
use super::cache::Compiled;
use super::process::{End, Launch, ProcessLimits, Wiring};
use super::source::pattern;
use gridfuzz_core::model::hash_of;

const COMPILING: ProcessLimits =
    ProcessLimits { time: Duration::from_secs(120), memory: 4 << 30, output: 64 << 20 };

/// Where a compiler is told to list the files that it reads, as `make` has them.
pub(super) const DEPENDENCIES: &str = "gridfuzz.d";
/// The variables that can change what a compiler makes.
const VARIABLES: &str = "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH COMPILER_PATH \
    GCC_EXEC_PREFIX SDKROOT JAVA_HOME JDK_JAVAC_OPTIONS JAVA_TOOL_OPTIONS GOFLAGS GOROOT GOOS GOARCH \
    GOAMD64 GOEXPERIMENT RUSTC_BOOTSTRAP";

impl BuildDir {
    /// Runs a tool, whatever the cache has.
    pub fn attempt(&self, tool: &Launch) -> Result<Compiled> {
        let mut process = tool.start(Wiring::Tool)?;
        let End::Exited(status) = process.wait(COMPILING, None)? else {
            bail!("the compiler was stopped, as it took too much time or memory");
        };
        Ok(Compiled { has_succeeded: status.success(), printed: process.printed.text() })
    }

    /// Runs a compiler on what has been written here. If it refuses that, the error is a [`Refusal`].
    pub fn compile(&self, compiler: &Launch) -> Result<()> {
        self.compile_after(|| Ok(()), compiler)
    }

    /// The same, with a preparation that is only needed if the compiler really runs.
    pub fn compile_after(&self, prepare: impl Fn() -> Result<()>, compiler: &Launch) -> Result<()> {
        let sources = hash_of(&*self.written.borrow());
        match self.cached(compiler, sources, prepare)? {
            Compiled { has_succeeded: true, .. } => Ok(()),
            Compiled { printed, .. } => {
                Err(Refusal { shown: self.tidy.output(&printed), message: printed }.into())
            }
        }
    }

    /// Compiles a file of our own that has this `text`, whatever the solution is. Gives whether that worked.
    pub fn compile_shared(&self, compiler: &Launch, text: &str) -> Result<bool> {
        Ok(self.cached(compiler, hash_of(text), || Ok(()))?.has_succeeded)
    }

    fn cached(
        &self,
        compiler: &Launch,
        sources: u64,
        prepare: impl Fn() -> Result<()>,
    ) -> Result<Compiled> {
        let Some(cache) = &self.cache else { return self.attempt(compiler) };
        let variables: Vec<_> = VARIABLES.split_whitespace().map(env::var_os).collect();
        let key = hash_of((compiler.fingerprint(), &*self.toolchains.borrow(), variables, sources));
        if let Some(compiled) = cache.restore(key, &self.scratch) {
            return Ok(compiled);
        }
        prepare()?;
        let _ = fs::remove_file(self.scratch.join(DEPENDENCIES));
        let (before, started) = (self.files(Path::new("")), SystemTime::now());
        let compiled = self.attempt(compiler)?;
        let list = fs::read_to_string(self.scratch.join(DEPENDENCIES)).unwrap_or_default();
        let read = self.dependencies(&list);
        let is_unchanged = |path: &PathBuf| {
            fs::metadata(path).and_then(|it| it.modified()).is_ok_and(|at| at < started)
        };
        // A refusal that names no line, or comes before all was read, may be over by the next time.
        let names_a_line =
            pattern(&format!(r"{}[:(]\d", regex::escape(&self.copy))).is_match(&compiled.printed);
        let has_read_all = list.contains(&self.copy) || !compiler.mentions(DEPENDENCIES);
        if (compiled.has_succeeded || names_a_line && has_read_all) && read.iter().all(is_unchanged)
        {
            let made =
                self.files(Path::new("")).difference(&before).map(|it| it.0.clone()).collect();
            // Failing to store it costs only time.
            let _ = cache.store(key, &compiled, read, &self.scratch, made);
        }
        Ok(compiled)
    }

    /// The files outside the scratch folder that the compiler has listed.
    fn dependencies(&self, list: &str) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for word in pattern(r"(?:\\ |\S)+").find_iter(list) {
            let word = word.as_str().trim_end_matches(':');
            let path =
                PathBuf::from(word.replace("\\ ", " ").replace("\\#", "#").replace("$$", "$"));
            if path.is_absolute() || path.starts_with("..") {
                paths.push(self.scratch.join(path));
            }
        }
        paths
    }

    /// All the files in a folder of the scratch folder, each with when it was written.
    fn files(&self, folder: &Path) -> HashSet<(PathBuf, Option<SystemTime>)> {
        let mut files = HashSet::new();
        for entry in fs::read_dir(self.scratch.join(folder)).into_iter().flatten().flatten() {
            let path = folder.join(entry.file_name());
            match entry.metadata() {
                Ok(file) if file.is_dir() => files.extend(self.files(&path)),
                file => drop(files.insert((path, file.and_then(|it| it.modified()).ok()))),
            }
        }
        files
    }
}
