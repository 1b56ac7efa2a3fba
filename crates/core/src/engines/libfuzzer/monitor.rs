//! Telling the user what a fuzz run finds, as it happens.
//!
//! Under `--jobs`, libFuzzer hides the workers' output. They append their events to a file in its
//! scratch folder instead, and a thread of the parent follows that file.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{process, thread};

use serde::{Deserialize, Serialize};

use super::invocation::{Invocation, Role};
use crate::harness::{Tally, lock};
use crate::model::{Input, Rules};
use crate::text::{counted, glimpse};
use crate::timeouts::TICK;

/// Each later table comes after twice as long, so that a long run prints few.
const FIRST_TABLE: Duration = Duration::from_secs(5);

#[derive(Serialize, Deserialize)]
pub(super) enum Event {
    FirstHit {
        edge: String,
        grid: String,
    },
    Counts(Box<Tally>),
    Note(String),
    /// A grid has failed, and is about to be shrunk.
    Found,
    /// Several workers may find one with the same identity.
    Failure {
        identity: String,
        report: String,
    },
    WorkerStarted,
    /// A worker has come to the end of its time. One that crashes does not say so.
    WorkerEnded,
}

/// Where events go.
#[derive(Clone)]
pub(super) enum Outlet {
    Here(Arc<Mutex<Console>>),
    Parent(Arc<File>),
}

impl Outlet {
    pub fn send(&self, event: Event) {
        match self {
            Self::Here(console) => lock(console).show(event),
            Self::Parent(file) => {
                // One write to a file in append mode keeps the lines of several workers whole.
                let line = serde_json::to_string(&event).unwrap_or_default() + "\n";
                let written = (&**file).write_all(line.as_bytes());
                if let (Err(_), Event::Failure { report, .. }) = (written, event) {
                    eprintln!("{report}");
                }
            }
        }
    }
}

/// Counts this process's grids.
pub(super) struct Monitor {
    pub outlet: Outlet,
    rules: Arc<dyn Rules>,
    role: Role,
    unsent: Tally,
    sent_at: Instant,
    hit: Vec<bool>,
}

impl Monitor {
    pub fn new(rules: &Arc<dyn Rules>, invocation: &Invocation) -> Self {
        let role = invocation.role;
        let events = invocation.fork_folder().map(|folder| folder.join("gridfuzz-events"));
        let outlet = if role == Role::Working
            && let Some(path) = &events
            && let Ok(file) = File::options().create(true).append(true).open(path)
        {
            let outlet = Outlet::Parent(Arc::new(file));
            outlet.send(Event::WorkerStarted);
            outlet
        } else {
            Outlet::Here(Console::start(rules, events.filter(|_| role == Role::Coordinating)))
        };
        let (unsent, hit) = (Tally::new(&**rules), vec![false; rules.info().edges.len()]);
        Self { outlet, rules: Arc::clone(rules), role, unsent, sent_at: Instant::now(), hit }
    }

    /// Takes the tally of one input.
    pub fn record(&mut self, input: &Input, tally: &Tally) {
        if !self.role.fuzzes() {
            return;
        }
        self.unsent.add(tally);
        for (edge, &hits) in tally.edges.iter().enumerate() {
            if hits > 0 && !std::mem::replace(&mut self.hit[edge], true) {
                let edge = self.rules.info().edges[edge].name.into();
                self.outlet.send(Event::FirstHit { edge, grid: glimpse(input) });
            }
        }
        if self.sent_at.elapsed() > TICK {
            let counts = std::mem::replace(&mut self.unsent, Tally::new(&*self.rules));
            self.outlet.send(Event::Counts(counts.into()));
            self.sent_at = Instant::now();
        }
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        self.outlet.send(Event::Counts(self.unsent.clone().into()));
        match &self.outlet {
            Outlet::Parent(_) => self.outlet.send(Event::WorkerEnded),
            Outlet::Here(console) if self.role.leads() => {
                // libFuzzer overlooks a worker that fails while the run is wrapping up.
                if !lock(console).conclude() {
                    process::exit(1);
                }
            }
            Outlet::Here(_) => {}
        }
    }
}

/// Prints the events of a whole run.
pub(super) struct Console {
    rules: Arc<dyn Rules>,
    total: Tally,
    announced: Vec<String>,
    started: Instant,
    next_table: Duration,
    /// The identities of the failures so far.
    failures: Vec<String>,
    /// Workers that have started and not ended.
    working: u64,
    events_path: Option<PathBuf>,
    /// Stays readable after libFuzzer has removed the folder.
    events: Option<BufReader<File>>,
    partial_line: Vec<u8>,
}

impl Console {
    fn start(rules: &Arc<dyn Rules>, events_path: Option<PathBuf>) -> Arc<Mutex<Self>> {
        let has_workers = events_path.is_some();
        let console = Arc::new(Mutex::new(Self {
            rules: Arc::clone(rules),
            total: Tally::new(&**rules),
            announced: Vec::new(),
            started: Instant::now(),
            next_table: FIRST_TABLE,
            failures: Vec::new(),
            working: 0,
            events_path,
            events: None,
            partial_line: Vec::new(),
        }));
        if has_workers {
            let console = Arc::clone(&console);
            thread::spawn(move || {
                loop {
                    lock(&console).follow_workers();
                    thread::sleep(TICK / 10);
                }
            });
        }
        console
    }

    /// Prints how a run has ended, and says whether that was well.
    fn conclude(&mut self) -> bool {
        self.follow_workers();
        if !self.failures.is_empty() {
            say(format!("gridfuzz: {} in all\n", counted(self.failures.len(), "distinct failure")));
            return false;
        }
        if self.working > 0 {
            say("gridfuzz: a worker ran out of memory or crashed; its input is among the artifacts\n".into());
            return false;
        }
        if self.total.has_enough_to_tell()
            && let Err(why) = self.total.ensure_worth(&*self.rules, None)
        {
            say(format!("gridfuzz: {why}\n"));
            return false;
        }
        if self.total.compared > 0 {
            self.print_table();
        }
        true
    }

    fn follow_workers(&mut self) {
        if let (None, Some(path)) = (&self.events, &self.events_path) {
            // Created here too, to have it open before the first worker is done.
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

    fn show(&mut self, event: Event) {
        match event {
            Event::FirstHit { edge, grid } if !self.announced.contains(&edge) => {
                say(format!(
                    "gridfuzz: first hit of {edge}, after {:.2} s: {grid}\n",
                    self.seconds()
                ));
                self.announced.push(edge);
            }
            Event::FirstHit { .. } => {}
            Event::Counts(more) => {
                self.total.add(&more);
                if self.started.elapsed() >= self.next_table {
                    self.next_table *= 2;
                    self.print_table();
                }
            }
            Event::Note(note) => say(format!("gridfuzz: {note}\n")),
            Event::WorkerStarted => self.working += 1,
            Event::WorkerEnded => self.working = self.working.saturating_sub(1),
            Event::Found => say(format!("gridfuzz: failure after {:.2} s\n", self.seconds())),
            Event::Failure { identity, report } if !self.failures.contains(&identity) => {
                self.failures.push(identity);
                say(format!("\n{report}\n"));
            }
            Event::Failure { .. } => {}
        }
    }

    fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    fn print_table(&self) {
        say(format!(
            "gridfuzz: {} after {:.0} s\n{}",
            self.rules.info().name,
            self.seconds(),
            self.total.table(&*self.rules)
        ));
    }
}

/// In one piece, so that libFuzzer's lines do not cut into it. A closed pipe is no finding.
fn say(text: String) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}
