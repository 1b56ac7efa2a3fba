//! This process and its descendants: limits that they inherit, Ctrl-C, and leaving none behind.
//!
//! Every child belongs to a scratch folder, and so do its descendants, by a variable that they
//! inherit. Checks on several threads can therefore each clear up after their own solution.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{ffi::OsStr, fs, io};

use anyhow::{Context, Result};
use rustix::process::{self as os, Pid, Resource, Rlimit, Signal, WaitOptions};
use tempfile::TempDir;

/// Enough to recurse through every cell, and little enough for endless recursion to end soon.
const STACK: u64 = 64 << 20;

const OWNER_VARIABLE: &str = "GRIDFUZZ_SCRATCH";

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn prepare_this_process() -> Result<()> {
    match ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed)) {
        // It was prepared before.
        Err(ctrlc::Error::MultipleHandlers) => return Ok(()),
        result => result?,
    }
    for (resource, wanted) in [(Resource::Stack, STACK), (Resource::Core, 0)] {
        let maximum = os::getrlimit(resource).maximum;
        let current = Some(wanted.min(maximum.unwrap_or(wanted)));
        let _ = os::setrlimit(resource, Rlimit { current, maximum });
    }
    Ok(())
}

pub(crate) fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// The stack that a child's main thread gets, in bytes.
pub(super) fn stack() -> u64 {
    os::getrlimit(Resource::Stack).current.unwrap_or(STACK)
}

struct Registry {
    /// Children that this process was started with, as after a shell's `exec`. They are not ours.
    inherited: Vec<u32>,
    folders: Vec<PathBuf>,
    /// The children that were started here and not yet ended, each with its folder.
    started: Vec<(u32, PathBuf)>,
}

fn registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(|| {
        // A descendant that outlives its parent then becomes our child, where it can be found.
        #[cfg(target_os = "linux")]
        let _ = os::set_child_subreaper(Some(os::getpid()));
        Mutex::new(Registry { inherited: children(), folders: Vec::new(), started: Vec::new() })
    });
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Registry {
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
}

/// A temporary folder. When it goes, so does every process that was started for it.
pub(super) struct Scratch {
    path: PathBuf,
    _folder: TempDir,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("gridfuzz-").tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        let path = std::path::absolute(folder.path())?;
        registry().folders.push(path.clone());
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
        // Ending one hands us its own children.
        while let Some(stray) = children().into_iter().find(|&child| registry.is_stray(child)) {
            let Some(pid) = Pid::from_raw(stray as i32) else { break };
            let killed = os::kill_process(pid, Signal::KILL);
            if killed.and_then(|()| os::waitpid(Some(pid), WaitOptions::empty())).is_err() {
                break;
            }
        }
        registry.started.retain(|(_, folder)| *folder != self.path);
    }
}

pub(super) fn spawn(command: &mut Command, scratch: &Path) -> io::Result<Child> {
    // Held throughout, or another thread could take the new child for a stray.
    let mut registry = registry();
    let child = command.env(OWNER_VARIABLE, scratch).spawn()?;
    registry.started.push((child.id(), scratch.into()));
    Ok(child)
}

/// Ends a child and its process group.
pub(super) fn end(child: &mut Child) {
    let _ = os::kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
    let _ = child.wait();
    registry().started.retain(|(pid, _)| *pid != child.id());
}

/// The memory that a process group holds, in bytes. Without `/proc` it is 0.
pub(super) fn memory_of(group: u32) -> u64 {
    let pages = processes().filter(|process| process.group == group).map(|process| process.pages);
    pages.sum::<u64>() * rustix::param::page_size() as u64
}

struct Status {
    pid: u32,
    parent: u32,
    group: u32,
    pages: u64,
}

fn children() -> Vec<u32> {
    processes().filter(|other| other.parent == process::id()).map(|child| child.pid).collect()
}

fn processes() -> impl Iterator<Item = Status> {
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| {
        let pid = entry.file_name().to_str()?.parse().ok()?;
        let line = fs::read(entry.path().join("stat")).ok()?;
        let line = String::from_utf8_lossy(&line);
        // The fields of proc_pid_stat(5), from the one after the name in parentheses.
        let fields: Vec<&str> = line.rsplit_once(')')?.1.split_whitespace().collect();
        let (parent, group, pages) =
            (fields.get(1)?.parse(), fields.get(2)?.parse(), fields.get(21)?.parse());
        Some(Status { pid, parent: parent.ok()?, group: group.ok()?, pages: pages.ok()? })
    })
}
