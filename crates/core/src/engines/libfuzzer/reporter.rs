//! Showing a fuzz target's failure, with the command that replays it, and ending the process.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process;

use anyhow::{Error, Result};
use signal_hook::low_level::exit;

use super::console::Event;
use super::invocation::Invocation;
use super::monitor::Monitor;
use crate::corpus::{nearby, write_whole};
use crate::generate::bytes;
use crate::harness::{Failure, Finding, Setup, Subject};
use crate::model::Input;
use crate::text::{Style, printable, shell_word};

pub(super) struct Reporter {
    pub setup: Setup,
    pub monitor: Monitor,
    pub invocation: Invocation,
    /// The name that `cargo fuzz run` knows it by.
    pub target: &'static str,
}

impl Reporter {
    /// Shrinks, saves and shows a finding. If the run goes on after it, this gives its identity.
    /// `origin` is the file that its input came from.
    pub fn report(&self, finding: Finding, origin: Option<&str>) -> Option<String> {
        self.monitor.send(Event::Found);
        let input = finding.input.clone();
        let mut failure = match self.setup.shrink_and_save(finding, origin) {
            Ok(failure) => failure,
            Err(error) => {
                self.report_error(&error, Some(&input));
                return None;
            }
        };
        self.add_replay_command(&mut failure);
        let colour = std::io::stderr().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
        let report = failure.render(Style { colour, ..Style::PLAIN });
        let fault = &failure.finding().fault;
        let ends_the_run = fault.is_final() || self.setup.known.is_none();
        self.monitor.send(Event::Failure { identity: fault.identity(), report, ends_the_run });
        (!ends_the_run).then(|| fault.identity())
    }

    /// Shows why nothing can be judged, as when the reference fails on `input`. That ends the run.
    pub fn report_error(&self, error: &Error, input: Option<&Input>) {
        let mut report = format!("gridfuzz: {}\n", printable(error));
        if let Some(Err(error)) = input.map(|input| self.write_artifact(input)) {
            report += &format!("gridfuzz: warning: no artifact was written: {error}\n");
        }
        self.monitor.send(Event::Failure { identity: report.clone(), report, ends_the_run: true });
    }

    /// Ends the process after a failure has been reported.
    pub fn fail(&self) -> ! {
        self.monitor.finish();
        if self.invocation.needs_a_crash() {
            process::abort();
        }
        // libFuzzer answers an abort, and even `process::exit`, with a stack trace of our own frames.
        exit(self.invocation.status_of_failure())
    }

    /// Ends the process after Ctrl-C, with the verdict so far.
    pub fn stop(&self) -> ! {
        let went_well = self.monitor.finish();
        let invocation = &self.invocation;
        exit(if went_well { Invocation::INTERRUPTED } else { invocation.status_of_failure() })
    }

    fn add_replay_command(&self, failure: &mut Failure) {
        let file = match self.write_artifact(&failure.finding().input) {
            Ok(Some(artifact)) => artifact,
            Ok(None) => match self.invocation.first_path().filter(|path| path.is_file()) {
                Some(replayed) => replayed.to_owned(),
                None => return,
            },
            Err(error) => {
                return failure.note("warning", format_args!("no artifact was written: {error}"));
            }
        };
        let mut command = String::new();
        if let Subject::Mistake(mistake) = self.setup.subject {
            let name = self.setup.rules.info().mistakes[mistake].solver.name;
            command = format!("GRIDFUZZ_MISTAKE={} ", shell_word(name));
        }
        let file = shell_word(nearby(&file).display());
        failure.note("replay", format_args!("{command}cargo fuzz run {} {file}", self.target));
    }

    /// Writes the input where cargo-fuzz looks for it, unless this process only runs given files.
    fn write_artifact(&self, input: &Input) -> Result<Option<PathBuf>> {
        if !self.invocation.role.fuzzes() {
            return Ok(None);
        }
        let path = self.invocation.artifact_path(&format!("crash-{:016x}", input.fingerprint()));
        write_whole(&path, &bytes::encode(input))?;
        Ok(Some(path))
    }
}
