//! Showing a fuzz target's failure, with the command that replays it.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;

use super::invocation::Invocation;
use super::monitor::{Event, Outlet};
use crate::corpus::{nearby, write_whole};
use crate::generate::bytes;
use crate::harness::{Fault, Finding, Setup, Subject};
use crate::model::Input;
use crate::text::{Style, printable, shell_word};

pub(super) struct Reporter {
    pub setup: Setup,
    target: &'static str,
    /// Where libFuzzer writes failing inputs. None when this process is only replaying one.
    artifact_prefix: Option<String>,
    replayed: Option<PathBuf>,
    outlet: Outlet,
}

impl Reporter {
    pub fn new(
        target: &'static str,
        invocation: &Invocation,
        setup: Setup,
        outlet: Outlet,
    ) -> Self {
        let prefix = invocation.flag("artifact_prefix").unwrap_or("./");
        Self {
            setup,
            target,
            artifact_prefix: invocation.role.fuzzes().then(|| prefix.into()),
            replayed: invocation.first_path().filter(|path| path.is_file()).map(PathBuf::from),
            outlet,
        }
    }

    /// Shrinks, saves and shows a finding, or shows the error that ends the run instead.
    pub fn report(&self, finding: Result<Finding>, origin: Option<&str>) -> Option<Fault> {
        self.outlet.send(Event::Found);
        let mut failure =
            match finding.and_then(|finding| self.setup.shrink_and_save(finding, origin)) {
                Ok(failure) => failure,
                Err(error) => {
                    let report = format!("gridfuzz: {}", printable(error));
                    self.outlet.send(Event::Failure { identity: report.clone(), report });
                    return None;
                }
            };
        if let Some(command) = self.replay_command(&failure.finding().input) {
            failure.note("replay", command);
        }
        let colour = std::io::stderr().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
        let (fault, report) =
            (&failure.finding().fault, failure.render(Style { colour, ..Style::PLAIN }));
        self.outlet.send(Event::Failure { identity: fault.identity(), report });
        Some(fault.clone())
    }

    fn replay_command(&self, input: &Input) -> Option<String> {
        let file = self.write_artifact(input).or_else(|| self.replayed.clone())?;
        let mut command = String::new();
        if let Subject::Mistake(mistake) = self.setup.subject {
            let name = self.setup.rules.info().mistakes[mistake].solver.name;
            command = format!("GRIDFUZZ_MISTAKE={} ", shell_word(name));
        }
        let file = shell_word(nearby(&file).display());
        Some(format!("{command}cargo fuzz run {} {file}", self.target))
    }

    fn write_artifact(&self, input: &Input) -> Option<PathBuf> {
        let prefix = self.artifact_prefix.as_ref()?;
        let path = PathBuf::from(format!("{prefix}shrunk-{:016x}", input.fingerprint()));
        write_whole(&path, &bytes::encode(input)).ok()?;
        Some(path)
    }
}
