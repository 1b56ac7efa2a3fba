//! All that a fuzz run prints: what it fuzzes, what it finds, signs of life, and its verdict.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::invocation::{Invocation, ProcessRole};
use super::progress::Progress;
use crate::harness::{FinalRecord, SaveNote, Tally};
use crate::text::counted;
use crate::timeouts::TICK;

/// The first sign of life comes after this long, and each later one after twice as long again.
const FIRST_PULSE: Duration = Duration::from_secs(5);
/// But a run is never silent for longer than this.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
/// After Ctrl-C, each worker says goodbye at its next tick. One that takes this many has crashed.
const TICKS_FOR_WORKERS: u32 = 10;

#[derive(Serialize, Deserialize)]
pub(super) enum Event {
    /// More inputs. If any edge case is hit for the first time, the text is the input that shows it.
    Counts(Box<Tally>, String),
    /// The corpus lacked a grid.
    Seeded(SaveNote),
    /// What a process has observed, when it ends.
    Records(Vec<FinalRecord>),
    Note(String),
    /// A grid has failed, and is about to be shrunk.
    Found,
    Failure {
        /// Several workers may find one with the same identity.
        identity: String,
        report: String,
        ends_the_run: bool,
    },
    WorkerStarted,
    /// A worker has ended in good order. One that crashes does not say so.
    WorkerEnded,
}

/// Prints the events of a whole run.
pub(super) struct Console {
    progress: Progress,
    /// Only the process that leads a run speaks for it.
    leads: bool,
    is_verbose: bool,
    started: Instant,
    next_pulse: Duration,
    has_failed: bool,
    /// The identities of the failures so far.
    failures: Vec<String>,
    /// The reports that end the run. They wait for libFuzzer's last lines, to stay in sight.
    last_words: String,
    /// Workers that have started and not ended.
    working: u64,
    events_path: Option<PathBuf>,
    /// Stays readable after libFuzzer has removed the folder.
    events: Option<BufReader<File>>,
    partial_line: Vec<u8>,
}

impl Console {
    pub fn start(mut progress: Progress, invocation: &Invocation) -> Self {
        let role = invocation.role;
        progress.must_tell = invocation.is_meant_to_search();
        if role.leads() {
            say(&progress.opening());
        }
        Self {
            progress,
            leads: role.leads(),
            is_verbose: invocation.is_verbose(),
            started: Instant::now(),
            next_pulse: FIRST_PULSE,
            has_failed: false,
            failures: Vec::new(),
            last_words: String::new(),
            working: 0,
            events_path: invocation.events_file().filter(|_| role == ProcessRole::Coordinating),
            events: None,
            partial_line: Vec::new(),
        }
    }

    pub fn tick(&mut self) {
        self.follow_workers();
        if self.leads && self.started.elapsed() >= self.next_pulse {
            self.next_pulse = self.started.elapsed() + self.next_pulse.min(LONGEST_SILENCE);
            say(&self.progress.pulse(self.seconds()));
        }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Counts(more, grid) => {
                for name in self.progress.add(&more) {
                    say(&format!("first hit of {name}, after {:.2} s: {grid}", self.seconds()));
                }
            }
            Event::Seeded(save) => {
                if self.progress.note_save(&save) {
                    say(&save.note);
                }
            }
            Event::Records(_) if self.has_failed => {}
            Event::Records(records) => {
                for save in self.progress.add_records(records) {
                    self.show(Event::Seeded(save));
                }
            }
            Event::Note(note) => say(&note),
            Event::WorkerStarted => self.working += 1,
            Event::WorkerEnded => self.working = self.working.saturating_sub(1),
            Event::Found => {
                self.has_failed = true;
                say(&format!("failure after {:.2} s", self.seconds()));
            }
            Event::Failure { identity, .. } if self.failures.contains(&identity) => {}
            Event::Failure { identity, report, ends_the_run } => {
                self.failures.push(identity);
                if ends_the_run {
                    self.last_words += &format!("\n{report}");
                } else {
                    print(&format!("\n{report}\n"));
                }
            }
        }
    }

    /// Prints how the run has ended, and says whether that was well.
    pub fn conclude(mut self) -> bool {
        self.wait_for_workers();
        if !self.last_words.is_empty() {
            print(&self.last_words);
        } else if !self.failures.is_empty() {
            say(&format!("{} in all", counted(self.failures.len(), "distinct failure")));
        } else if self.has_failed {
            say("the run was stopped while it shrank a failure; the input is among the artifacts");
        } else if self.working > 0 {
            say("a worker ran out of memory or time, or crashed; its input is among the artifacts");
        } else if !self.leads {
            return true;
        } else {
            match self.progress.verdict(self.seconds(), self.is_verbose) {
                Ok(verdict) => {
                    print(&format!("\n{verdict}"));
                    return true;
                }
                Err(why) => say(&why.to_string()),
            }
        }
        false
    }

    fn wait_for_workers(&mut self) {
        for _ in 0..TICKS_FOR_WORKERS {
            self.follow_workers();
            if self.working == 0 {
                return;
            }
            thread::sleep(TICK);
        }
    }

    fn follow_workers(&mut self) {
        if let (None, Some(path)) = (&self.events, &self.events_path) {
            // This fails until libFuzzer has made the folder. The workers wait for it.
            let file = File::options().create(true).append(true).read(true).open(path);
            self.events = file.ok().map(BufReader::new);
        }
        while let Some(events) = &mut self.events
            && events.read_until(b'\n', &mut self.partial_line).is_ok()
            && self.partial_line.ends_with(b"\n")
        {
            if let Ok(event) = serde_json::from_slice(&std::mem::take(&mut self.partial_line)) {
                self.show(event);
            }
        }
    }

    fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }
}

fn say(line: &str) {
    print(&format!("gridfuzz: {line}\n"));
}

/// In one piece, so that libFuzzer's lines do not cut into it. A closed pipe is no finding.
fn print(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}
