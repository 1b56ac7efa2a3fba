//! What libFuzzer has started this process for, read off its command line.

use std::path::{Path, PathBuf};
use std::{env, process};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// A plain `cargo fuzz run`.
    Alone,
    /// The parent under `--jobs`, which runs no input itself.
    Coordinating,
    /// A child under `--jobs`, whose output libFuzzer hides.
    Working,
    /// `cargo fuzz cmin`, and the merges between jobs.
    Merging,
    /// `cargo fuzz tmin`.
    Minimising,
    /// `cargo fuzz fmt`, or a run on files.
    Replaying,
}

impl Role {
    pub fn fuzzes(self) -> bool {
        self.leads() || self == Self::Working
    }

    pub fn leads(self) -> bool {
        matches!(self, Self::Alone | Self::Coordinating)
    }
}

pub(super) struct Invocation {
    pub role: Role,
    arguments: Vec<PathBuf>,
}

impl Invocation {
    pub fn of_this_process() -> Self {
        Self::new(env::args_os().skip(1).map(PathBuf::from).collect())
    }

    fn new(arguments: Vec<PathBuf>) -> Self {
        let mut this = Self { role: Role::Alone, arguments };
        let on = |name| this.flag(name).is_some_and(|value| value != "0");
        this.role = if on("merge") || on("merge_inner") || on("set_cover_merge") {
            Role::Merging
        } else if on("minimize_crash") || on("minimize_crash_internal_step") {
            Role::Minimising
        } else if this.paths().any(|path| !path.is_dir()) {
            Role::Replaying
        } else if on("fork") {
            Role::Coordinating
        } else if this.fork_folder().is_some() {
            Role::Working
        } else {
            Role::Alone
        };
        this
    }

    pub fn flag(&self, name: &str) -> Option<&str> {
        self.arguments.iter().rev().find_map(|flag| {
            flag.to_str()?.strip_prefix('-')?.strip_prefix(name)?.strip_prefix('=')
        })
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        let arguments = self.arguments.iter().map(PathBuf::as_path);
        arguments.filter(|argument| !argument.as_os_str().as_encoded_bytes().starts_with(b"-"))
    }

    /// The folder that libFuzzer reads its first inputs from, and adds to.
    pub fn corpus_folder(&self) -> Option<&Path> {
        self.paths().next()
    }

    /// The scratch folder that libFuzzer makes for a run with `--jobs`, and removes after it.
    pub fn fork_folder(&self) -> Option<PathBuf> {
        const PREFIX: &str = "libFuzzerTemp.FuzzWithFork";
        if self.role == Role::Coordinating {
            return Some(env::temp_dir().join(format!("{PREFIX}{}.dir", process::id())));
        }
        let folder = Path::new(self.flag("stop_file")?).parent()?;
        folder.file_name()?.to_str()?.starts_with(PREFIX).then(|| folder.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roles_follow_from_the_command_line() {
        let role = |line: &str| Invocation::new(line.split(' ').map(PathBuf::from).collect()).role;
        assert_eq!(role("-artifact_prefix=x/ -fork=0 src"), Role::Alone);
        assert_eq!(role("src -fork=2"), Role::Coordinating);
        assert_eq!(role("-stop_file=t/libFuzzerTemp.FuzzWithFork7.dir/STOP src"), Role::Working);
        assert_eq!(role("-fork=2 -merge_inner=1"), Role::Merging);
        assert_eq!(role("-minimize_crash=1 Cargo.toml"), Role::Minimising);
        assert_eq!(role("Cargo.toml"), Role::Replaying);
    }
}
