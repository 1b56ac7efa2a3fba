//! The verdict on one solution: as a page, as a line, and as JSON.

mod failure;
mod json;
mod pass;
mod replays;

use std::path::Path;
use std::sync::Arc;

use super::replay::Replays;
use super::verdict::Verdict;
use gridfuzz_core::corpus::Corpus;
use gridfuzz_core::harness::{FailureKind, Inconclusive, Setup};
use gridfuzz_core::model::{Kind, without_repeats};
use gridfuzz_core::text::{Page, Style};

/// All that is said of one solution.
#[derive(Default)]
pub(crate) struct Summary {
    pub file: String,
    /// The same, safe to print.
    pub label: String,
    pub seed: u64,
    pub problem: Option<String>,
    /// The language, and which function of the file was called.
    pub checked: Option<String>,
    /// What the user should look into, such as a guess at how to read a rule. Even a pass shows these.
    pub cautions: Vec<String>,
    /// How the solution was built and run.
    pub remarks: Vec<String>,
    /// How many inputs were compared.
    pub cases: u64,
    pub replays: Replays,
    /// The file of the corpus that has the failure.
    pub saved: Option<String>,
    /// The command that runs a failure again.
    pub replay: String,
    pub verdict: Verdict,
}

fn word_for(kind: Kind) -> &'static str {
    match kind.into() {
        FailureKind::Crash => "crash",
        FailureKind::Timeout => "timeout",
        _ => "wrong-answer",
    }
}

impl Summary {
    pub fn ending_in(self, error: &anyhow::Error) -> Self {
        Self { verdict: Verdict::Error(format!("{error:#}")), ..self }
    }

    /// Stores a failure, so that the next check starts from it.
    pub fn save_in(&mut self, corpus: &Corpus) {
        let Verdict::Fail(confirmed) = &self.verdict else { return };
        // The folders above the file are nothing that a shared corpus should tell.
        let file =
            Some(Path::new(&self.file)).filter(|file| file.is_file()).and_then(Path::file_name);
        let solution = file.map_or("a command".into(), |name| name.to_string_lossy());
        let (failure, slowest) = (&confirmed.failure, confirmed.worst.as_ref().map(|it| &it.input));
        let setup = Setup { corpus: corpus.clone(), ..Setup::new(Arc::clone(failure.spec())) };
        match setup.save(failure, &solution, slowest) {
            Ok(saved) => self.saved = saved.map(|(path, _)| path),
            Err(error) => self.cautions.push(format!("not saved: {error:#}")),
        }
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = [&self.cautions[..], &self.remarks[..]].concat();
        if let Verdict::Pass(pass) = &self.verdict {
            notes.extend(pass.slow_loading());
        }
        // A second build, for timing, makes the same notes again.
        without_repeats(notes)
    }

    fn word(&self) -> &'static str {
        match &self.verdict {
            verdict if verdict.inconclusive().is_some() => "inconclusive",
            Verdict::Pass(_) => "pass",
            Verdict::Error(_) => "error",
            Verdict::Fail(confirmed) => word_for(confirmed.failure.finding().fault.kind),
        }
    }

    /// What follows the verdict on its line.
    fn gist(&self) -> String {
        match &self.verdict {
            Verdict::Pass(pass) => pass.gist(self.cases, &self.replays),
            Verdict::Fail(confirmed) => confirmed.gist(),
            Verdict::Error(why) => {
                why.lines().next().unwrap_or_default().trim_end_matches(':').into()
            }
        }
    }

    pub fn outcome(&self) -> String {
        format!("{}: {}", self.word(), self.gist())
    }

    /// What the user should do about a pass, with the most pressing first.
    fn advice(&self) -> Vec<String> {
        let Verdict::Pass(pass) = &self.verdict else { return Vec::new() };
        without_repeats([pass.advice(), self.replays.advice(), self.cautions.clone()].concat())
    }

    /// For one of several solutions.
    pub fn line(&self, style: Style) -> String {
        let mut parts =
            Vec::from_iter((!matches!(self.verdict, Verdict::Error(_))).then(|| self.gist()));
        if let Some(Inconclusive { cause, remedy }) = self.verdict.inconclusive() {
            parts.extend([cause.clone(), format!("next: {remedy}")]);
        }
        if let Verdict::Fail(confirmed) = &self.verdict {
            parts.extend(confirmed.failure.is_flaky.then(|| "it did not happen again".into()));
            parts.extend(self.replays.tally());
        }

        parts.extend(self.saved.iter().map(|path| format!("saved in {path}")));
        let notes = if let Verdict::Pass(_) = self.verdict { self.advice() } else { self.notes() };
        parts.extend(notes);
        let problem = self.problem.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        let mut page = Page::new(style);
        page.verdict(&format!("{}{problem}", self.label), self.word(), &parts.join("; "));
        page.finish()
    }

    /// For an error, whose cause goes to standard error, it has only what was replayed before.
    pub fn page(&self, style: Style) -> String {
        let mut page = Page::new(style);
        self.replays.add_to(&mut page, &self.verdict);
        match &self.verdict {
            Verdict::Error(_) => {}
            Verdict::Pass(pass) => self.add_pass(pass, &mut page),
            Verdict::Fail(confirmed) => page.block(&self.failure_page(confirmed, style)),
        }
        page.finish()
    }

    /// Adds what a full report says of the run itself.
    fn add_circumstances(&self, page: &mut Page) {
        page.field("problem", self.problem.as_deref().unwrap_or_default());
        page.field("checked", self.checked.as_deref().unwrap_or_default());
        page.field("note", &self.notes().join("\n"));
        page.field("seed", &self.seed.to_string());
    }
}

/// Adds the first few notes, and counts the rest.
fn add_first_notes(notes: &[String], most: usize, page: &mut Page) {
    let (shown, rest) = notes.split_at(most.min(notes.len()));
    let more =
        if rest.is_empty() { String::new() } else { format!(" (--full has {} more)", rest.len()) };
    page.field("note", &(shown.join("\n") + &more));
}
