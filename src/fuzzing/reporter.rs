//! Saving and showing a fuzz target's failure, with the command that replays it.

use std::io::IsTerminal;
use std::path::PathBuf;

use super::invocation::Invocation;
use super::monitor::{Event, Monitor, Outlet};
use crate::corpus::{Corpus, nearby, write_whole};
use crate::harness::shrink::fingerprint;
use crate::harness::solver::Subject;
use crate::text::drawing::Style;
use crate::text::shell_word;
use crate::{Case, Failure, Problem};

pub(super) struct Reporter<P: Problem> {
    target: &'static str,
    /// Where libFuzzer writes failing inputs. None when this process is only replaying one.
    artifact_prefix: Option<String>,
    replayed: Option<PathBuf>,
    corpus: Corpus,
    subject: Subject<P>,
    outlet: Outlet,
}

impl<P: Problem> Reporter<P> {
    pub fn new(
        target: &'static str,
        invocation: &Invocation,
        corpus: &Corpus,
        subject: &Subject<P>,
        monitor: &Monitor,
    ) -> Self {
        let prefix = invocation.flag("artifact_prefix").unwrap_or("./");
        Self {
            target,
            artifact_prefix: invocation.role.fuzzes().then(|| prefix.into()),
            replayed: invocation.corpus_folder().filter(|path| path.is_file()).map(PathBuf::from),
            corpus: corpus.clone(),
            subject: subject.clone(),
            outlet: monitor.outlet.clone(),
        }
    }

    pub fn report(&self, case: &Case<P>, mut failure: Failure) {
        self.corpus.save_failure(case, &self.subject, &mut failure);
        self.show(case, failure);
    }

    pub fn show(&self, case: &Case<P>, mut failure: Failure) {
        let shrunk = self.artifact_prefix.as_ref().and_then(|prefix| {
            let path = PathBuf::from(format!("{prefix}shrunk-{:016x}", fingerprint(case)));
            write_whole(&path, &case.to_bytes()).is_ok().then_some(path)
        });
        if let Some(input) = shrunk.as_ref().or(self.replayed.as_ref()) {
            let mistake = match &self.subject {
                Subject::Mistake(mistake) => {
                    format!("GRIDFUZZ_MISTAKE={} ", shell_word(mistake.name))
                }
                _ => String::new(),
            };
            let input = shell_word(nearby(input).display());
            failure.note("replay", format_args!("{mistake}cargo fuzz run {} {input}", self.target));
        }
        let colour = std::io::stderr().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
        self.outlet.send(Event::Failure(failure.render(Style { colour, ..Style::PLAIN })));
    }
}
