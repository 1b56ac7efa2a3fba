//! What becomes of a solution when `check` is interrupted, killed or paused.

#![cfg(all(feature = "cli", target_os = "linux"))]

use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::common::{Folder, has};

/// It leaves its own process id and that of a stray child in a file, and then spins until told.
const SPINNER: &str = "def cutOffTree(f):
    import os, subprocess
    child = subprocess.Popen(['sleep', '999'], start_new_session='STRAY' in os.environ)
    open('pids', 'w').write(f'{os.getpid()} {child.pid}')
    os.system('cp pids \"$PIDS.new\" && mv \"$PIDS.new\" \"$PIDS\"')
    while not os.path.exists(os.environ['PIDS'] + '.enough'): pass
    return 7";

struct Checking {
    here: Folder,
    temporary: Folder,
    gridfuzz: Child,
}

impl Checking {
    /// Starts `check` after a shell command, and waits until the solution spins.
    fn start(before: &str) -> Self {
        let (here, temporary) = (Folder::new(), Folder::new());
        here.write("a.py", SPINNER);
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{before}; exec \"$0\" check a.py >report")]);
        shell.arg(env!("CARGO_BIN_EXE_gridfuzz")).current_dir(here.path(""));
        shell.env("TMPDIR", temporary.path("")).env("PIDS", here.path("pids"));
        let gridfuzz = shell.spawn().unwrap();
        eventually(|| here.path("pids").exists());
        Self { here, temporary, gridfuzz }
    }

    fn send(&self, signal: &str) {
        let kill = format!("kill -{signal} {}", self.gridfuzz.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Whether the solution and its child are both in one of these states, where `-` means gone.
    fn are_all(&self, states: &str) -> bool {
        self.here.read("pids").split(' ').all(|pid| states.contains(state_of(pid)))
    }
}

impl Drop for Checking {
    fn drop(&mut self) {
        let _ = self.gridfuzz.kill();
        let _ = self.gridfuzz.wait();
    }
}

fn state_of(pid: &str) -> char {
    let status = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    status.rsplit_once(") ").and_then(|(_, rest)| rest.chars().next()).unwrap_or('-')
}

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never came to pass");
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn an_interruption_leaves_no_process_and_no_file() {
    for signal in ["INT", "TERM"].into_iter().filter(|_| has(&["python3"])) {
        let mut checking = Checking::start("export STRAY=1");
        checking.send(signal);
        assert_eq!(checking.gridfuzz.wait().unwrap().code(), Some(130));
        assert!(checking.are_all("-"));
        assert_eq!(checking.temporary.names("."), [""; 0]);
    }
}

#[test]
fn no_solution_outlives_a_check_that_is_killed() {
    for signal in ["KILL", "QUIT"].into_iter().filter(|_| has(&["python3"])) {
        let mut checking = Checking::start(":");
        checking.send(signal);
        checking.gridfuzz.wait().unwrap();
        eventually(|| checking.are_all("-Z"));
    }
}

#[test]
fn a_pause_stops_the_solution_too() {
    if has(&["python3"]) {
        let checking = Checking::start(":");
        checking.send("TSTP");
        eventually(|| {
            checking.are_all("T") && state_of(&checking.gridfuzz.id().to_string()) == 'T'
        });
        checking.send("CONT");
        eventually(|| checking.are_all("RS"));
    }
}

#[test]
fn a_hang_up_that_is_ignored_does_not_end_the_run() {
    if has(&["python3"]) {
        let mut checking = Checking::start("trap '' HUP");
        checking.send("HUP");
        checking.here.write("pids.enough", "");
        assert_eq!(checking.gridfuzz.wait().unwrap().code(), Some(1));
        assert!(checking.here.read("report").starts_with("a.py: wrong-answer"));
    }
}

#[test]
fn an_interruption_ends_a_command_that_waits_for_a_paste() {
    if has(&["python3"]) {
        let (here, temporary) = (Folder::new(), Folder::new());
        here.write("p.txt", "1 <= m, n <= 2\n0 <= grid[i][j] <= 9");
        here.write("r.py", "def f(grid): return 0");
        let mut command = here.command(&["solve", "p.txt", "--against", "r.py"]);
        let gridfuzz = command.env("TMPDIR", temporary.path("")).spawn().unwrap();
        let mut solving = Checking { here, temporary, gridfuzz };
        eventually(|| !solving.temporary.names("").is_empty());
        solving.send("INT");
        eventually(|| state_of(&solving.gridfuzz.id().to_string()) == 'Z');
        assert_eq!(solving.gridfuzz.wait().unwrap().code(), Some(130));
        assert_eq!(solving.temporary.names(""), [""; 0]);
    }
}
