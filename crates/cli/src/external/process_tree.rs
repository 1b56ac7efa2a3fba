//! This process and its descendants: limits that they inherit, what they use, and leaving none behind.
//!
//! Every child belongs to a scratch folder, and so do its descendants, by a variable that they
//! inherit. Checks on several threads can therefore each clear up after their own solution.

use std::ffi::OsStr;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result};
use rustix::process::{self as os, Pid, Resource, Rlimit, Signal, WaitOptions};
use tempfile::TempDir;

use gridfuzz_core::model::lock;

/// As much as judges give.
pub(super) const STACK: u64 = 256 << 20;

pub(super) const SCRATCH_PREFIX: &str = "gridfuzz-";
const OWNER_VARIABLE: &str = "GRIDFUZZ_SCRATCH";

/// No process can act on its own SIGKILL. This shell is told the live process groups, a line at each
/// change, and ends the last that it heard of when its input closes.
const GUARD: &str =
    r#"while read -r line; do groups=$line; done; [ -z "$groups" ] || kill -s KILL -- $groups"#;

pub(super) fn set_inherited_limits() {
    for (resource, wanted) in [(Resource::Stack, STACK), (Resource::Core, 0)] {
        let maximum = os::getrlimit(resource).maximum;
        let current = Some(wanted.min(maximum.unwrap_or(wanted)));
        let _ = os::setrlimit(resource, Rlimit { current, maximum });
    }
}

/// The stack that a child's main thread gets, in bytes.
pub(super) fn stack() -> u64 {
    os::getrlimit(Resource::Stack).current.unwrap_or(STACK)
}

struct Registry {
    /// Children that this process was started with, as after a shell's `exec`, and the guard.
    inherited: Vec<u32>,
    folders: Vec<PathBuf>,
    /// The children that were started here and not yet ended, each with its folder.
    started: Vec<(u32, PathBuf)>,
    guard: io::Result<Child>,
}

fn registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(|| {
        // A descendant that outlives its parent then becomes our child, where it can be found.
        #[cfg(target_os = "linux")]
        let _ = os::set_child_subreaper(Some(os::getpid()));
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", GUARD]).process_group(0).current_dir("/");
        let guard = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        Mutex::new(Registry {
            inherited: children(),
            folders: Vec::new(),
            started: Vec::new(),
            guard,
        })
    });
    lock(&REGISTRY)
}

impl Registry {
    fn tell_guard(&mut self) {
        let groups: Vec<_> = self.started.iter().map(|(group, _)| format!("-{group}")).collect();
        if let Ok(Child { stdin: Some(input), .. }) = &mut self.guard {
            let _ = input.write_all((groups.join(" ") + "\n").as_bytes());
        }
    }

    fn forget(&mut self, is_ended: impl Fn(&(u32, PathBuf)) -> bool) {
        self.started.retain(|child| !is_ended(child));
        self.tell_guard();
    }

    fn signal_groups(&self, signal: Signal) {
        for group in self.started.iter().filter_map(|&(group, _)| Pid::from_raw(group as i32)) {
            let _ = os::kill_process_group(group, signal);
        }
    }

    fn owner(&self, pid: u32) -> Option<PathBuf> {
        if let Some((_, folder)) = self.started.iter().find(|(child, _)| *child == pid) {
            return Some(folder.clone());
        }
        let variables = fs::read(format!("/proc/{pid}/environ")).ok()?;
        let prefix = format!("{OWNER_VARIABLE}=");
        let mut variables = variables.split(|&byte| byte == 0);
        let folder = variables.find_map(|variable| variable.strip_prefix(prefix.as_bytes()))?;
        Some(OsStr::from_bytes(folder).into())
    }

    /// One whose owner cannot be told may be anyone's, so it stays until the last folder goes.
    fn is_stray(&self, pid: u32) -> bool {
        let is_in_use = match self.owner(pid) {
            Some(folder) => self.folders.contains(&folder),
            None => !self.folders.is_empty(),
        };
        !is_in_use && !self.inherited.contains(&pid)
    }

    fn end_strays(&self) {
        // Ending one hands us its own children.
        while let Some(stray) = children().into_iter().find(|&child| self.is_stray(child)) {
            let Some(pid) = Pid::from_raw(stray as i32) else { break };
            if os::kill_process(pid, Signal::KILL) == Err(rustix::io::Errno::PERM) {
                break;
            }
            // The thread that started it may have collected it first.
            let _ = os::waitpid(Some(pid), WaitOptions::empty());
        }
    }
}

/// A temporary folder. When it goes, so does every process that was started for it.
pub(super) struct Scratch {
    path: PathBuf,
    _folder: TempDir,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        // Held throughout, or Ctrl-C could miss the new folder.
        let (mut registry, private) = (registry(), fs::Permissions::from_mode(0o700));
        let folder = tempfile::Builder::new().prefix(SCRATCH_PREFIX).permissions(private).tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        let path = std::path::absolute(folder.path())?;
        registry.folders.push(path.clone());
        Ok(Self { path, _folder: folder })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut registry = registry();
        registry.folders.retain(|folder| *folder != self.path);
        registry.end_strays();
        registry.forget(|(_, folder)| *folder == self.path);
    }
}

pub(super) fn spawn(command: &mut Command, scratch: &Path) -> io::Result<Child> {
    // Held throughout, or another thread could take the new child for a stray.
    let mut registry = registry();
    let child = command.env(OWNER_VARIABLE, scratch).spawn()?;
    registry.started.push((child.id(), scratch.into()));
    registry.tell_guard();
    Ok(child)
}

/// Ends a child and its process group.
pub(super) fn end(child: &mut Child) {
    let _ = os::kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
    let _ = child.wait();
    registry().forget(|(pid, _)| *pid == child.id());
}

/// Ends every child, removes every scratch folder, and calls `end`. Any other thread that has a child or
/// wants one waits for the registry until then, so it cannot take what it sees for a crash.
pub(super) fn abandon_all(end: fn() -> !) -> ! {
    let mut registry = registry();
    registry.signal_groups(Signal::KILL);
    let folders = std::mem::take(&mut registry.folders);
    registry.end_strays();
    registry.forget(|_| true);
    for folder in folders {
        let _ = fs::remove_dir_all(folder);
    }
    end()
}

pub(super) fn with_children_stopped(wait: impl FnOnce()) {
    // Held throughout, so that no child is started meanwhile.
    let registry = registry();
    registry.signal_groups(Signal::STOP);
    wait();
    registry.signal_groups(Signal::CONT);
}

/// What a process group holds, and has used so far.
pub(super) struct Usage {
    pub bytes: u64,
    pub cpu: Duration,
}

/// None without `/proc`.
pub(super) fn usage_of(group: u32) -> Option<Usage> {
    let members = processes().filter(|process| process.group == group);
    let (pages, ticks) =
        members.map(|it| (it.pages, it.ticks)).reduce(|a, b| (a.0 + b.0, a.1 + b.1))?;
    Some(Usage {
        bytes: pages * rustix::param::page_size() as u64,
        cpu: Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32,
    })
}

struct ProcessStatus {
    pid: u32,
    parent: u32,
    group: u32,
    pages: u64,
    /// Of the CPU, with those of the children that it has waited for.
    ticks: u64,
}

fn children() -> Vec<u32> {
    processes().filter(|other| other.parent == process::id()).map(|child| child.pid).collect()
}

fn processes() -> impl Iterator<Item = ProcessStatus> {
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| {
        let pid = entry.file_name().to_str()?.parse().ok()?;
        let line = fs::read(entry.path().join("stat")).ok()?;
        let line = String::from_utf8_lossy(&line);
        // The fields of proc_pid_stat(5), from the one after the name in parentheses.
        let fields: Vec<&str> = line.rsplit_once(')')?.1.split_whitespace().collect();
        let number = |field: usize| fields.get(field)?.parse::<u64>().ok();
        let (parent, group, pages) = (number(1)? as u32, number(2)? as u32, number(21)?);
        Some(ProcessStatus { pid, parent, group, pages, ticks: (11..=14).filter_map(number).sum() })
    })
}
