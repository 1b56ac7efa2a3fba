//! A child process in a group of its own, held to limits on time, memory and output.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, PipeReader, Read, Seek};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use command_fds::CommandFdExt;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::process_tree::{self, usage_of};
use gridfuzz_core::model::hash_of;

/// As much as most judges allow.
pub(super) const MEMORY: u64 = 1 << 30;
pub(super) const LINE_END: &[u8] = b"\n";

/// How often a busy child's memory and CPU time are measured. Each look reads all of `/proc`.
const LOOK_EVERY: Duration = Duration::from_millis(50);
/// Time is CPU time, so that a busy machine is no fault of the child's. One that sleeps is stopped
/// once the wall clock shows this many times its limit.
pub(super) const BACKSTOP: u32 = 3;
/// Once a child has closed its pipe it is about to exit, so the wait for that is short.
const EXIT_WAIT: Duration = Duration::from_micros(250);
/// The bytes of one read, and as many reads as empty two full pipes twice over.
const READ_SIZE: usize = 8 << 10;
const DRAINING_READS: usize = 32;

/// How to start a program.
#[derive(Clone)]
pub(super) struct Launch {
    program: OsString,
    arguments: Vec<OsString>,
    variables: Vec<(&'static str, OsString)>,
    pub scratch: PathBuf,
    /// Where it runs. None for the user's own working folder.
    pub folder: Option<PathBuf>,
    /// Otherwise only the start and the end are kept.
    pub keeps_all_prints: bool,
}

impl Launch {
    /// By default it runs in the scratch folder, so that whatever it writes is cleared away.
    pub fn new(program: impl AsRef<OsStr>, scratch: &Path) -> Self {
        let variables = vec![("TMPDIR", scratch.into())];
        Self {
            program: program.as_ref().into(),
            arguments: Vec::new(),
            variables,
            scratch: scratch.into(),
            folder: Some(scratch.into()),
            keeps_all_prints: false,
        }
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.as_ref().into()));
        self
    }

    pub fn env(mut self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.variables.push((name, value.as_ref().into()));
        self
    }

    /// Passes on the user's list of folders in a variable, with `more` after them. It runs elsewhere than
    /// they do, so each is made absolute.
    pub fn search_path(self, name: &'static str, more: Option<&Path>) -> Result<Self> {
        let own = env::var_os(name).filter(|it| !it.is_empty());
        let here = env::current_dir()?;
        let folders = own.iter().flat_map(env::split_paths).map(|folder| here.join(folder));
        let joined = env::join_paths(folders.chain(more.map(PathBuf::from)))?;
        Ok(if joined.is_empty() { self } else { self.env(name, joined) })
    }

    /// In another folder, unless it is to run in the user's own.
    pub fn moved_to(self, folder: &Path) -> Self {
        Self { folder: self.folder.map(|_| folder.into()), ..self }
    }

    /// Tells it from any other command, and from the same one once its program has been replaced.
    pub fn fingerprint(&self) -> u64 {
        let file = fs::metadata(&self.program).ok().map(|it| (it.len(), it.modified().ok()));
        let variables: Vec<_> = self.variables.iter().filter(|it| it.0 != "TMPDIR").collect();
        hash_of((&self.program, file, &self.arguments, variables))
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.arguments.iter().any(|argument| argument.to_string_lossy().contains(word))
    }

    pub fn start(&self, wiring: Wiring) -> Result<Process> {
        let ((replies, reply_end), (prints, print_end)) = (io::pipe()?, io::pipe()?);
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.variables.iter().cloned()).process_group(0);
        command.stdin(Stdio::null()).stdout(print_end.try_clone()?).stderr(print_end);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let mut output = None;
        match wiring {
            Wiring::Tool => {}
            Wiring::Contest(input, file) => {
                command.stdin(input).stdout(file.try_clone()?);
                // Nothing is written to this pipe. It closes when the program ends.
                command.preserved_fds(vec![reply_end.into()]);
                output = Some(file);
            }
            Wiring::Driver(requests) => {
                command.env("GRIDFUZZ_IN", format!("/dev/fd/{}", requests.as_raw_fd()));
                command.env("GRIDFUZZ_OUT", format!("/dev/fd/{}", reply_end.as_raw_fd()));
                // They are opened up in the child alone, so no other thread's child inherits them.
                command.preserved_fds(vec![requests.into(), reply_end.into()]);
            }
        }
        let child = process_tree::spawn(&mut command, &self.scratch)
            .with_context(|| format!("cannot start `{}`", self.program.display()))?;
        let pipes = [Some(replies), Some(prints)];
        Ok(Process {
            child,
            pipes,
            output,
            received: Vec::new(),
            searched: 0,
            reply: Vec::new(),
            printed: Printed { keeps_all: self.keeps_all_prints, ..Printed::default() },
            time: Duration::ZERO,
        })
    }
}

/// What a child reads, and where it replies.
pub(super) enum Wiring {
    /// It reads nothing, and only prints.
    Tool,
    /// It has files as its standard input and output, as on a judge. Node would leave behind what a pipe
    /// has no room for when it exits.
    Contest(File, File),
    /// It reads this pipe and replies on another, both named by variables.
    Driver(PipeReader),
}

#[derive(Clone, Copy)]
pub(super) struct ProcessLimits {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
}

#[derive(Clone, Copy)]
pub(super) enum End {
    Replied,
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    Flooded,
}

/// What was printed, or its start and its end.
#[derive(Default)]
pub(super) struct Printed {
    kept: Vec<u8>,
    keeps_all: bool,
    /// How many came in the last wait.
    pub bytes: u64,
}

impl Printed {
    /// The bytes kept of each, which is more than a report shows.
    const HALF: usize = 32 << 10;

    fn push(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len() as u64;
        self.kept.extend(bytes);
        if !self.keeps_all && self.kept.len() > 2 * Self::HALF {
            self.kept.splice(Self::HALF..self.kept.len() - Self::HALF, *b"\n");
        }
    }

    pub fn clear(&mut self) {
        self.kept.clear();
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.kept).into()
    }
}

pub(super) struct Process {
    child: Child,
    /// Replies and prints, until each is closed.
    pipes: [Option<PipeReader>; 2],
    /// The standard output of a contest program.
    output: Option<File>,
    /// The replies that have not been waited for yet, and how many of their bytes hold no end of one.
    received: Vec<u8>,
    searched: usize,
    pub reply: Vec<u8>,
    pub printed: Printed,
    /// How long the last wait took, less what the child did not spend on a CPU. Several busy threads
    /// count as one, and the time before the first look counts in full.
    pub time: Duration,
}

impl Process {
    /// Waits for the process to exit or, given an `ending`, for the reply before it. What it has printed
    /// by then may still be in the pipe, for [`Self::drain`].
    pub fn wait(&mut self, limits: ProcessLimits, ending: Option<&[u8]>) -> Result<End> {
        (self.time, self.printed.bytes) = (Duration::ZERO, 0);
        if self.takes_a_reply(ending) {
            return Ok(End::Replied);
        }
        let (mut waited, mut idle, mut next_look) = (Duration::ZERO, Duration::ZERO, LOOK_EVERY);
        let (mut last_round, mut first_look) = (Instant::now(), None);
        loop {
            self.read_some(if self.pipes[0].is_none() { EXIT_WAIT } else { LOOK_EVERY })?;
            // Counting each round as not much longer than was asked for leaves out a pause.
            waited +=
                std::mem::replace(&mut last_round, Instant::now()).elapsed().min(2 * LOOK_EVERY);
            self.time = waited - idle;
            if self.takes_a_reply(ending) {
                return Ok(End::Replied);
            }
            let written =
                self.output.as_ref().map_or(Ok(0), |file| file.metadata().map(|it| it.len()))?;
            if self.printed.bytes + self.received.len() as u64 + written > limits.output {
                return Ok(End::Flooded);
            }
            let is_look_due = waited >= next_look;
            if (is_look_due || self.pipes[0].is_none())
                && let Some(status) = self.child.try_wait()?
            {
                self.drain()?;
                if self.takes_a_reply(ending) {
                    return Ok(End::Replied);
                }
                self.reply = std::mem::take(&mut self.received);
                if let Some(file) = &mut self.output {
                    file.rewind()?;
                    file.take(limits.output + 1).read_to_end(&mut self.reply)?;
                }
                return Ok(End::Exited(status));
            }
            if !is_look_due {
                continue;
            }
            next_look = waited + LOOK_EVERY;
            if let Some(usage) = usage_of(self.child.id()) {
                let (waited_then, cpu_then) = *first_look.get_or_insert((waited, usage.cpu));
                idle = (waited - waited_then).saturating_sub(usage.cpu.saturating_sub(cpu_then));
                self.time = waited - idle;
                if usage.bytes > limits.memory {
                    return Ok(End::OutOfMemory);
                }
            }
            if self.time >= limits.time || waited / BACKSTOP >= limits.time {
                return Ok(End::OutOfTime);
            }
        }
    }

    fn takes_a_reply(&mut self, ending: Option<&[u8]>) -> bool {
        let Some(ending) = ending else { return false };
        let Some(at) = memchr::memmem::find(&self.received[self.searched..], ending) else {
            self.searched = self.received.len().saturating_sub(ending.len());
            return false;
        };
        let length = std::mem::take(&mut self.searched) + at;
        self.reply = self.received.drain(..length + ending.len()).take(length).collect();
        true
    }

    pub fn memory(&self) -> u64 {
        usage_of(self.child.id()).map_or(0, |usage| usage.bytes)
    }

    /// Takes what is in the pipes now, and no more, in case something keeps writing.
    pub fn drain(&mut self) -> io::Result<()> {
        for _ in 0..DRAINING_READS {
            if !self.read_some(Duration::ZERO)? {
                break;
            }
        }
        Ok(())
    }

    fn read_some(&mut self, timeout: Duration) -> io::Result<bool> {
        let mut open: Vec<_> =
            self.pipes.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        match poll(&mut open, Timespec::try_from(timeout).ok().as_ref()) {
            Err(rustix::io::Errno::INTR) => return Ok(true),
            result => result?,
        };
        let has_news = open.iter().filter(|pipe| !pipe.revents().is_empty());
        let ready: Vec<_> = has_news.map(|pipe| pipe.as_fd().as_raw_fd()).collect();
        for (which, slot) in self.pipes.iter_mut().enumerate() {
            let Some(pipe) = slot.as_mut().filter(|pipe| ready.contains(&pipe.as_raw_fd())) else {
                continue;
            };
            let mut buffer = [0; READ_SIZE];
            match pipe.read(&mut buffer)? {
                0 => *slot = None,
                length if which == 0 => self.received.extend(&buffer[..length]),
                length => self.printed.push(&buffer[..length]),
            }
        }
        Ok(!ready.is_empty())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        process_tree::end(&mut self.child);
    }
}

#[cfg(target_os = "linux")]
#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::external::process_tree::Scratch;

    const LIMITS: ProcessLimits =
        ProcessLimits { time: Duration::from_secs(600), memory: 1 << 30, output: 999 };

    fn is_alive(pid: &str) -> bool {
        Path::new("/proc").join(pid.trim()).exists()
    }

    #[test]
    fn a_scratch_folder_takes_its_own_strays_with_it_and_no_others() {
        let leave_stray = |scratch: &Scratch| {
            let script = "setsid sh -c 'echo $$ >pid; exec sleep 999' >/dev/null 2>&1 &
                until [ -s pid ] && grep -q sleep /proc/$(cat pid)/comm; do :; done; cat pid";
            let launch = Launch::new("sh", scratch.path()).args(["-c", script]);
            let mut shell = launch.start(Wiring::Tool).unwrap();
            assert!(matches!(shell.wait(LIMITS, None).unwrap(), End::Exited(_)));
            shell.printed.text()
        };
        let (one, other) = (Scratch::new().unwrap(), Scratch::new().unwrap());
        let (ones, others) = (leave_stray(&one), leave_stray(&other));
        assert!(is_alive(&ones) && is_alive(&others));
        drop(one);
        assert!(!is_alive(&ones) && is_alive(&others));
        drop(other);
        assert!(!is_alive(&others));
    }

    /// A child that had inherited another's pipe would keep it open, or read its request.
    #[test]
    fn children_on_several_threads_keep_to_their_own_pipes() {
        let echo = |number: usize| {
            let scratch = Scratch::new().unwrap();
            let script =
                "read line <$GRIDFUZZ_IN; echo $line $(ls /dev/fd/ | wc -l) >$GRIDFUZZ_OUT";
            let (request_end, mut requests) = io::pipe().unwrap();
            let launch = Launch::new("sh", scratch.path()).args(["-c", script]);
            let mut shell = launch.start(Wiring::Driver(request_end)).unwrap();
            writeln!(requests, "{number}").unwrap();
            assert!(matches!(shell.wait(LIMITS, Some(LINE_END)).unwrap(), End::Replied));
            let reply = String::from_utf8(shell.reply.clone()).unwrap();
            reply.strip_prefix(&format!("{number} ")).unwrap().to_owned()
        };
        let open_files_alone = echo(0);
        std::thread::scope(|scope| {
            for thread in 1..=4 {
                let alone = &open_files_alone;
                scope.spawn(move || (0..25).for_each(|_| assert_eq!(&echo(thread), alone)));
            }
        });
    }
}
