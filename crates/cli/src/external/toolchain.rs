//! Finding a compiler or an interpreter that works. Being on the path proves nothing: a version
//! manager leaves shims for what it no longer has, and macOS has stubs.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::build_dir::BuildDir;
use super::cache::Compiled;
use super::process::Launch;
use super::source::pattern;

/// The major and the minor number.
pub(super) type Version = (u32, u32);

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Missing(String);

pub(super) struct Toolchain {
    /// Its programs, the preferred one first.
    pub names: &'static [&'static str],
    /// A variable that names its folder, and where in that the programs are.
    pub home: Option<(&'static str, &'static str)>,
    /// The arguments that make it print its version, and a pattern for what stands before that.
    pub asking: &'static [&'static str],
    pub before_version: &'static str,
    pub oldest: Version,
    /// The first version that is another language.
    pub too_new: Version,
    /// What to tell the user to install.
    pub install: &'static str,
}

/// A toolchain's program, as it was found on this machine.
pub(super) struct Installation {
    pub launch: Launch,
    pub version: Version,
    /// What it printed when it was asked for that.
    pub said: String,
}

impl Installation {
    /// Of names that are listed by the version that brought them, those that this one lacks.
    pub fn lacks(&self, additions: &[(Version, &'static str)]) -> Vec<&'static str> {
        let later = additions.iter().filter(|(version, _)| *version > self.version);
        later.flat_map(|(_, names)| names.split_whitespace()).collect()
    }
}

impl Toolchain {
    pub const USUAL: Self = Self {
        names: &[],
        home: None,
        asking: &["--version"],
        before_version: "^",
        oldest: (0, 0),
        too_new: (u32::MAX, 0),
        install: "",
    };

    /// The first of its programs that runs and is of a fitting version.
    pub fn find(&self, dir: &BuildDir) -> Result<Installation> {
        let mut first_trouble = None;
        for path in self.candidates() {
            let launch = Launch::new(std::path::absolute(&path)?, &dir.scratch);
            let trouble = match self.ask(dir, launch) {
                Ok(tool) if (self.oldest..self.too_new).contains(&tool.version) => return Ok(tool),
                Ok(Installation { version: (major, minor), .. }) => {
                    format!("is version {major}.{minor}")
                }
                Err(error) => format!("does not run ({error:#})"),
            };
            first_trouble.get_or_insert(format!("`{}` {trouble}", path.display()));
        }
        let trouble = first_trouble.unwrap_or(format!("`{}` was not found", self.names[0]));
        bail!(Missing(format!("{trouble}; install {}", self.install)))
    }

    fn candidates(&self) -> Vec<PathBuf> {
        let home = self.home.and_then(|(variable, within)| {
            Some(PathBuf::from(env::var_os(variable)?).join(within))
        });
        let mut found = Vec::new();
        for name in self.names {
            found.extend(which::which_all(name).into_iter().flatten());
            found.extend(which::which_in(name, home.as_ref(), "."));
        }
        found
    }

    fn ask(&self, dir: &BuildDir, launch: Launch) -> Result<Installation> {
        let Compiled { has_succeeded, printed: said } =
            dir.attempt(&launch.clone().args(self.asking))?;
        dir.toolchains.borrow_mut().insert(said.clone());
        let number = pattern(&format!(r"(?m){}(\d{{1,9}})(?:\.(\d{{1,9}}))?", self.before_version));
        // .NET lists its versions, the newest last.
        let Some(found) = number.captures_iter(&said).last().filter(|_| has_succeeded) else {
            bail!("{}", said.trim().lines().next().unwrap_or("it names no version"));
        };
        let version = (found[1].parse()?, found.get(2).map_or(Ok(0), |it| it.as_str().parse())?);
        Ok(Installation { launch, version, said })
    }
}
