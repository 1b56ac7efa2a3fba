//! This process and its descendants: limits that they inherit, Ctrl-C, and leaving none behind.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fs, process};

use rustix::process::{self as os, Pid, Resource, Rlimit, Signal, WaitOptions};

/// Enough to recurse through every cell, and little enough for endless recursion to end soon.
const STACK: u64 = 64 << 20;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Children that this process was started with, as after a shell's `exec`. They are not ours.
static INHERITED: OnceLock<Vec<i32>> = OnceLock::new();

pub(crate) fn prepare_this_process() -> anyhow::Result<()> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))?;
    INHERITED.get_or_init(children);
    // A descendant that leaves its process group still ends up as our child.
    #[cfg(target_os = "linux")]
    let _ = os::set_child_subreaper(Some(os::getpid()));
    for (resource, wanted) in [(Resource::Stack, STACK), (Resource::Core, 0)] {
        let maximum = os::getrlimit(resource).maximum;
        let _ = os::setrlimit(
            resource,
            Rlimit { current: Some(wanted.min(maximum.unwrap_or(wanted))), maximum },
        );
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

/// The memory that a process group holds, in bytes. Without `/proc` it is 0.
pub(super) fn memory_of(group: u32) -> u64 {
    let pages = processes().filter(|process| process.group == group).map(|process| process.pages);
    pages.sum::<u64>() * rustix::param::page_size() as u64
}

/// Ends and reaps what solutions have left running.
pub(super) fn end_strays() {
    let is_ours = |pid: &i32| INHERITED.get().is_some_and(|inherited| !inherited.contains(pid));
    // Ending one hands us its own children.
    while let Some(stray) = children().into_iter().find(is_ours).and_then(Pid::from_raw) {
        if os::kill_process(stray, Signal::KILL)
            .and_then(|()| os::waitpid(Some(stray), WaitOptions::empty()))
            .is_err()
        {
            return;
        }
    }
}

struct Status {
    pid: i32,
    parent: u32,
    group: u32,
    pages: u64,
}

fn children() -> Vec<i32> {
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
