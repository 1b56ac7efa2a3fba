//! Showing a fuzz target's failure, with the command that replays it, and ending the process.

use std::fmt::Display;
use std::io::IsTerminal;
use std::{process, thread};

use signal_hook::low_level::exit;

use super::artifacts;
use super::console::Event;
use super::invocation::Invocation;
use super::monitor::Monitor;
use crate::corpus::nearby;
use crate::harness::{Failure, Finding, Setup, Subject, Watch};
use crate::model::{Input, solver_thread};
use crate::text::{Page, Style, printable, shell_word};
use crate::timeouts::suspect_ticks;

pub(super) struct Reporter {
    pub setup: Setup,
    pub monitor: Monitor,
    pub invocation: Invocation,
    /// What the thread that fuzzes is busy with.
    pub watch: Watch,
    /// The name that `cargo fuzz run` knows it by.
    pub target: &'static str,
}

impl Reporter {
    /// Shrinks, saves and shows a finding, and gives its identity. It returns only if the run goes on.
    /// `origin` is the file that its input came from.
    pub fn report(&self, finding: Finding, origin: Option<&str>) -> String {
        self.monitor.send(Event::Found);
        let input = finding.input.clone();
        let shrink = || self.setup.shrink_and_save(finding, origin);
        let shrunk = artifacts::guarding(&self.invocation, &input, shrink);
        self.show(shrunk.unwrap_or_else(|error| self.give_up(error, Some(&input))))
    }

    /// The same for a failure that has been shrunk and saved.
    pub fn show(&self, mut failure: Failure) -> String {
        failure.commands.push(self.replay_note(&failure.finding().input));

        let colour = std::io::stderr().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
        let report = failure.render(Style { colour, ..Style::PLAIN });
        let fault = &failure.finding().fault;
        let ends_the_run = fault.is_final() || self.setup.reported.is_none();
        self.monitor.send(Event::Failure { identity: fault.identity(), report, ends_the_run });
        if ends_the_run {
            self.fail();
        }
        fault.identity()
    }

    /// Ends the run where nothing can be judged, as when the reference fails on `input`.
    pub fn give_up(&self, why: impl Display, input: Option<&Input>) -> ! {
        let identity = format!("gridfuzz: {}\n", printable(why));
        let mut page = Page::new(Style::PLAIN);
        page.block(&identity);
        if let Some((label, text)) = input.map(|input| self.replay_note(input)) {
            page.verbatim(label, &text);
        }
        self.monitor.send(Event::Failure { identity, report: page.finish(), ends_the_run: true });
        self.fail()
    }

    fn fail(&self) -> ! {
        self.monitor.finish();
        if self.invocation.needs_a_crash() {
            process::abort();
        }
        // libFuzzer answers an abort, and even `process::exit`, with a stack trace of our own frames.
        exit(self.invocation.status_of_failure())
    }

    /// Ends the process after Ctrl-C, with the verdict so far.
    pub fn on_interrupt(&self) -> ! {
        if let Some((task, ticks)) = self.watch.current()
            && ticks >= suspect_ticks(&self.setup.spec, task.input())
        {
            let (who, grid) = (task.doer(), task.input().in_short());
            let seconds = self.setup.tick.as_secs_f64() * ticks as f64;
            let why = format!(
                "no verdict: {who} may hang on {grid}; it was stopped after {seconds:.0} s"
            );
            self.give_up(why, Some(task.input()));
        }
        self.monitor.send(Event::Records(self.setup.final_records()));
        let went_well = self.monitor.finish();
        exit(if went_well { Invocation::INTERRUPTED } else { self.invocation.status_of_failure() })
    }

    /// Gives the verdict when the process exits, as libFuzzer has it do at the end of its time.
    pub fn on_exit(&self) {
        if let Some((task, _)) = self.watch.current() {
            let why = format!("{} ends the process on {}", task.doer(), task.input().in_short());
            self.give_up(why, Some(task.input()));
        }
        // This thread's own variables may be gone by now, and storing a holder runs the problem's code.
        let send = || self.monitor.send(Event::Records(self.setup.final_records()));
        thread::scope(|scope| drop(solver_thread().spawn_scoped(scope, send)));
        // libFuzzer overlooks a worker that fails while the run is wrapping up.
        if !self.monitor.finish() {
            exit(self.invocation.status_of_failure());
        }
    }

    /// Writes the input as an artifact, and gives a label with the command that replays it.
    fn replay_note(&self, input: &Input) -> (&'static str, String) {
        let file = match artifacts::write(&self.invocation, &self.setup.spec, input) {
            Ok(file) => shell_word(nearby(&file).display()),
            Err(error) => return ("warning", format!("no artifact was written: {error}")),
        };
        let mut command = String::new();
        if let Subject::Mistake(mistake) = self.setup.subject {
            let name = self.setup.spec.own.mistakes[mistake].solver.name;
            command = format!("GRIDFUZZ_MISTAKE={} ", shell_word(name));
        }
        ("replay", format!("{command}cargo fuzz run {} {file}", self.target))
    }
}
