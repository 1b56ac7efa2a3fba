//! What libFuzzer has started this process for, read off its command line.

use std::path::{Path, PathBuf};
use std::{env, process};

use anyhow::Result;

use crate::engines::run::Settings;

/// libFuzzer's own limit is the length of its longest seed, or 4,096 bytes, and a worker gets only a
/// few seeds. This fits several arguments of a million cells. Only what is used gets memory.
const MAX_LEN: u64 = 1 << 26;
/// libFuzzer's exit status for a failing input.
const FAILED: i32 = 77;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ProcessRole {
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
    /// `cargo fuzz fmt`, or a run on files. `-help`, and the parent under `-jobs`, fuzz no more than those.
    Replaying,
}

impl ProcessRole {
    pub fn fuzzes(self) -> bool {
        self.leads() || self == Self::Working
    }

    pub fn leads(self) -> bool {
        matches!(self, Self::Alone | Self::Coordinating)
    }
}

pub(super) struct Invocation {
    pub role: ProcessRole,
    /// Whether the target was copied away from its sources, as a fuzzing service does.
    pub is_hosted: bool,
    arguments: Vec<PathBuf>,
}

impl Invocation {
    /// libFuzzer's exit status after Ctrl-C, by which the parent of a worker knows it.
    pub const INTERRUPTED: i32 = 72;

    pub fn of_this_process(fuzz_crate: &Path) -> Self {
        let is_hosted = !fuzz_crate.join("Cargo.toml").exists();
        Self::new(env::args_os().skip(1).map(PathBuf::from).collect(), is_hosted)
    }

    fn new(arguments: Vec<PathBuf>, is_hosted: bool) -> Self {
        let mut this = Self { role: ProcessRole::Alone, is_hosted, arguments };
        let on = |name| this.is_on(name);
        this.role = if on("merge") || on("merge_inner") || on("set_cover_merge") {
            ProcessRole::Merging
        } else if on("minimize_crash") || on("minimize_crash_internal_step") {
            ProcessRole::Minimising
        } else if this.paths().any(Path::is_file) || on("help") || on("jobs") {
            ProcessRole::Replaying
        } else if on("fork") {
            ProcessRole::Coordinating
        } else if this.fork_folder().is_some() {
            ProcessRole::Working
        } else {
            ProcessRole::Alone
        };
        this
    }

    /// The flags that a run must have, unless the user has set them otherwise.
    fn lacking_flags(&self, settings: &Settings) -> Vec<String> {
        let mut defaults = Vec::new();
        if self.role.leads() || self.role == ProcessRole::Merging {
            defaults.push(("max_len", MAX_LEN));
        }
        if self.role.leads() {
            // Weighing which input to edit can take longer than checking a small one.
            defaults.push(("entropic", 0));
            // libFuzzer's seed has 32 bits, and to it a seed or a time of 0 means none.
            defaults.extend(settings.seed.map(|seed| ("seed", u64::from(seed as u32).max(1))));
            defaults.extend(settings.time.map(|time| ("max_total_time", time.as_secs().max(1))));
            defaults.extend(settings.cases.map(|cases| ("runs", cases.min(i32::MAX as u64))));
        }
        if self.role.leads() && cfg!(untraced_comparisons) {
            // libFuzzer would insert constants from its empty tables, and recommend them at the end.
            defaults.push(("use_cmp", 0));
        }
        if self.role.leads() && !self.is_verbose() {
            defaults.extend([("verbosity", 0), ("print_funcs", 0)]);
        }
        if self.role == ProcessRole::Coordinating {
            defaults.extend([("ignore_ooms", 0), ("ignore_timeouts", 0)]);
        }
        defaults.retain(|(name, _)| self.flag(name).is_none());
        defaults.iter().map(|(name, value)| format!("-{name}={value}")).collect()
    }

    /// Starts this process again with those, as libFuzzer takes settings from nowhere else. A run
    /// `from_scratch` also loses its corpus folders.
    pub fn restart_with_defaults(&self, settings: &Settings, from_scratch: bool) -> Result<()> {
        let mut arguments: Vec<PathBuf> =
            self.lacking_flags(settings).iter().map(PathBuf::from).collect();
        arguments.extend(self.arguments.iter().filter(|it| is_flag(it) || !from_scratch).cloned());
        if arguments == self.arguments {
            return Ok(());
        }
        let mut command = process::Command::new(env::current_exe()?);
        command.args(arguments);
        #[cfg(unix)]
        return Err(std::os::unix::process::CommandExt::exec(&mut command).into());
        #[cfg(not(unix))]
        process::exit(command.status()?.code().unwrap_or(1))
    }

    /// Whether libFuzzer prints its own lines. A fuzzing service reads them.
    pub fn is_verbose(&self) -> bool {
        self.flag("verbosity").map_or(self.is_hosted, |level| level != "0")
    }

    /// `-runs=0` only replays, and a fuzzing service tries a new target with a few runs.
    pub fn is_meant_to_search(&self) -> bool {
        !self.is_hosted && self.flag("runs").is_none_or(|runs| runs != "0")
    }

    /// Whether a failure must end in libFuzzer's own report of a crash. A fuzzing service looks for
    /// that, and libFuzzer then writes the input that it is minimising or merging.
    pub fn needs_a_crash(&self) -> bool {
        self.is_hosted || matches!(self.role, ProcessRole::Minimising | ProcessRole::Merging)
    }

    pub fn status_of_failure(&self) -> i32 {
        self.flag("error_exitcode").and_then(|status| status.parse().ok()).unwrap_or(FAILED)
    }

    /// Where libFuzzer would write a failing input of this name.
    pub fn artifact_path(&self, name: &str) -> PathBuf {
        format!("{}{name}", self.flag("artifact_prefix").unwrap_or("./")).into()
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.flag(name).is_some_and(|value| value != "0")
    }

    pub fn flag(&self, name: &str) -> Option<&str> {
        self.arguments.iter().rev().find_map(|flag| {
            flag.to_str()?.strip_prefix('-')?.strip_prefix(name)?.strip_prefix('=')
        })
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.arguments.iter().map(PathBuf::as_path).filter(|argument| !is_flag(argument))
    }

    /// The folder that libFuzzer reads its first inputs from, and adds to; or the file to run.
    pub fn first_path(&self) -> Option<&Path> {
        self.paths().next()
    }

    /// The file through which workers tell their parent what they find.
    pub fn events_file(&self) -> Option<PathBuf> {
        Some(self.fork_folder()?.join("gridfuzz-events"))
    }

    /// The scratch folder that libFuzzer makes for a run with `--jobs`, and removes after it.
    fn fork_folder(&self) -> Option<PathBuf> {
        const PREFIX: &str = "libFuzzerTemp.FuzzWithFork";
        if self.role == ProcessRole::Coordinating {
            return Some(env::temp_dir().join(format!("{PREFIX}{}.dir", process::id())));
        }
        let folder = Path::new(self.flag("stop_file")?).parent()?;
        folder.file_name()?.to_str()?.starts_with(PREFIX).then(|| folder.to_owned())
    }
}

fn is_flag(argument: &Path) -> bool {
    argument.as_os_str().as_encoded_bytes().starts_with(b"-")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn invocation(line: &str) -> Invocation {
        Invocation::new(line.split(' ').map(PathBuf::from).collect(), false)
    }

    #[test]
    fn a_run_gets_room_for_large_inputs_and_minds_its_workers_unless_told_otherwise() {
        let lacking = |line| invocation(line).lacking_flags(&Settings::default()).join(" ");
        assert_eq!(lacking("src"), "-max_len=67108864 -entropic=0 -verbosity=0 -print_funcs=0");
        assert_eq!(lacking("-merge=1 src tests"), "-max_len=67108864");
        assert_eq!(
            lacking("src -fork=2 -max_len=99 -entropic=1 -verbosity=1"),
            "-ignore_ooms=0 -ignore_timeouts=0"
        );
        assert_eq!(lacking("Cargo.toml"), "");
    }

    #[test]
    fn the_settings_of_a_target_become_flags_unless_those_are_given() {
        let time = Some(std::time::Duration::from_secs(7));
        let settings = Settings { seed: Some(5), time, cases: Some(9), ..Settings::default() };
        let lacking = |line| invocation(line).lacking_flags(&settings).join(" ");
        assert!(lacking("src").contains("-seed=5 -max_total_time=7 -runs=9"));
        assert!(lacking("src -max_total_time=1").contains("-seed=5 -runs=9"));
        assert_eq!(lacking("Cargo.toml"), "");
    }

    #[test]
    fn a_hosted_target_leaves_libfuzzer_its_lines_and_its_crashes() {
        let hosted = Invocation::new(vec!["src".into()], true);
        assert_eq!(
            hosted.lacking_flags(&Settings::default()).join(" "),
            "-max_len=67108864 -entropic=0"
        );
        assert!(hosted.needs_a_crash() && !invocation("src").needs_a_crash());
    }

    #[test]
    fn roles_follow_from_the_command_line() {
        let role = |line| invocation(line).role;
        assert_eq!(role("-create_missing_dirs=1 no/such/folder"), ProcessRole::Alone);
        assert_eq!(role("-artifact_prefix=x/ -fork=0 src"), ProcessRole::Alone);
        assert_eq!(role("src -fork=2"), ProcessRole::Coordinating);
        assert_eq!(
            role("-stop_file=t/libFuzzerTemp.FuzzWithFork7.dir/STOP src"),
            ProcessRole::Working
        );
        assert_eq!(role("-fork=2 -merge_inner=1"), ProcessRole::Merging);
        assert_eq!(role("-minimize_crash=1 Cargo.toml"), ProcessRole::Minimising);
        assert_eq!(role("Cargo.toml"), ProcessRole::Replaying);
        assert_eq!(role("-jobs=2 src"), ProcessRole::Replaying);
    }
}
