//! Counting a process's grids, and passing on what it finds as it happens.
//!
//! Under `--jobs`, libFuzzer hides the workers' output. They append their events to a file in its
//! scratch folder instead, which the parent's console follows.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;

use super::console::{Console, Event};
use super::invocation::{Invocation, ProcessRole};
use crate::harness::Tally;
use crate::model::{Input, Spec, lock};
use crate::timeouts::TICK;

/// Shared by the thread that fuzzes and the one that ticks.
pub(super) struct Monitor {
    spec: Arc<Spec>,
    outlet: Outlet,
    counts: Mutex<Counts>,
}

/// Where events go.
enum Outlet {
    /// The console is taken away when the run has ended, so that nothing follows its last words.
    Here(Box<Mutex<Option<Console>>>),
    Parent(File),
}

struct Counts {
    unsent: Tally,
    /// Whether each edge case has been hit in this process.
    was_hit: Vec<bool>,
}

/// A worker waits this many ticks for its parent, which needs one.
const TICKS_FOR_PARENT: u32 = 50;

/// The parent makes the file. A worker that did not wait for that could fail, and libFuzzer remove the
/// folder, before the parent had it open.
fn open_when_followed(path: &Path) -> Option<File> {
    for _ in 0..TICKS_FOR_PARENT {
        match File::options().append(true).open(path) {
            Ok(file) => return Some(file),
            Err(_) => thread::sleep(TICK),
        }
    }
    None
}

impl Monitor {
    pub fn new(
        spec: &Arc<Spec>,
        invocation: &Invocation,
        start_console: impl FnOnce() -> Console,
    ) -> Self {
        let outlet = if invocation.role == ProcessRole::Working
            && let Some(path) = invocation.events_file()
            && let Some(file) = open_when_followed(&path)
        {
            Outlet::Parent(file)
        } else {
            Outlet::Here(Box::new(Mutex::new(Some(start_console()))))
        };
        let was_hit = vec![false; spec.own.edges.len()];
        let counts = Mutex::new(Counts { unsent: Tally::new(spec), was_hit });
        let monitor = Self { spec: Arc::clone(spec), outlet, counts };
        if let Outlet::Parent(_) = monitor.outlet {
            monitor.send(Event::WorkerStarted);
        }
        monitor
    }

    pub fn send(&self, event: Event) {
        match &self.outlet {
            Outlet::Here(console) => {
                if let Some(console) = &mut *lock(console) {
                    console.show(event);
                }
            }
            Outlet::Parent(file) => {
                // One write to a file in append mode keeps the lines of several workers whole.
                let line = serde_json::to_string(&event).unwrap_or_default() + "\n";
                let written = (&*file).write_all(line.as_bytes());
                if let (Err(_), Event::Failure { report, .. }) = (written, event) {
                    eprintln!("{report}");
                }
            }
        }
    }

    /// Takes the tally of one new input.
    pub fn record(&self, input: &Input, tally: &Tally) {
        let mut counts = lock(&self.counts);
        counts.unsent.add(tally);
        let mut is_news = false;
        for (was_hit, &hits) in counts.was_hit.iter_mut().zip(&tally.edges) {
            is_news |= hits > 0 && !std::mem::replace(was_hit, true);
        }
        if is_news {
            self.send_counts(&mut counts, input.in_short());
        }
    }

    /// Passes the counts on, and lets the console catch up.
    pub fn tick(&self) {
        self.send_counts(&mut lock(&self.counts), String::new());
        if let Outlet::Here(console) = &self.outlet
            && let Some(console) = &mut *lock(console)
        {
            console.tick();
        }
    }

    fn send_counts(&self, counts: &mut Counts, last_input: String) {
        let unsent = std::mem::replace(&mut counts.unsent, Tally::new(&self.spec));
        self.send(Event::Counts(Box::new(unsent), last_input));
    }

    /// Comes just before the process ends. Says whether the run went well, as far as it knows.
    pub fn finish(&self) -> bool {
        self.send_counts(&mut lock(&self.counts), String::new());
        match &self.outlet {
            Outlet::Here(console) => lock(console).take().is_some_and(Console::conclude),
            Outlet::Parent(_) => {
                self.send(Event::WorkerEnded);
                true
            }
        }
    }
}
