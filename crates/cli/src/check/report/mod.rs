//! The verdict on one solution: as a page, as a line, and as JSON.

mod failure;
mod json;
mod pass;
mod replays;

use std::path::Path;
use std::sync::Arc;

use super::replay::Replays;
use super::verdict::Verdict;
use crate::check::{Corpus, Setup};
use gridfuzz_core::harness::{FailureKind, Inconclusive};
use gridfuzz_core::model::Kind;
use gridfuzz_core::text::{Ink, Page, Style, grouped, printable};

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
    /// What to know of how a description was read, and how the solution was built and run.
    pub remarks: Vec<String>,
    /// How many inputs were compared.
    pub cases: u64,
    pub replays: Replays,
    /// The file of the corpus that has the failure.
    pub saved: Option<String>,
    pub verdict: Verdict,
}

fn word_for(kind: Kind) -> &'static str {
    match kind.into() {
        FailureKind::Crash => "crash",
        FailureKind::Timeout => "timeout",
        _ => "wrong-answer",
    }
}

fn painted(word: &str, style: Style) -> String {
    let ink = match word {
        "pass" => Ink::Good,
        "error" | "inconclusive" | "unchecked" | "left-out" => Ink::Mark,
        _ => Ink::Alert,
    };
    style.paint(word, ink)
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
        let setup =
            Setup { corpus: corpus.clone(), ..Setup::new(Arc::clone(confirmed.failure.spec())) };
        match setup.save(
            &confirmed.failure,
            &solution,
            confirmed.worst.as_ref().map(|it| &it.input),
        ) {
            Ok(saved) => self.saved = saved.map(|(path, _)| path),
            Err(error) => self.remarks.push(format!("not saved: {error:#}")),
        }
    }

    /// Adds those that it does not have.
    pub fn add_remarks(&mut self, remarks: impl IntoIterator<Item = String>) {
        for remark in remarks {
            if !self.remarks.contains(&remark) {
                self.remarks.push(remark);
            }
        }
    }

    fn notes(&self) -> Vec<String> {
        match &self.verdict {
            Verdict::Pass(pass) => [pass.notes(), self.remarks.clone()].concat(),
            _ => self.remarks.clone(),
        }
    }

    fn word(&self) -> &'static str {
        match &self.verdict {
            verdict if verdict.inconclusive().is_some() => "inconclusive",
            Verdict::Pass(_) => "pass",
            Verdict::Error(_) => "error",
            Verdict::Fail(confirmed) => word_for(confirmed.failure.finding().fault.kind),
        }
    }

    /// The verdict and its gist.
    pub fn outcome(&self, style: Style) -> String {
        let gist = match &self.verdict {
            Verdict::Pass(pass) => pass.gist(self.cases, self.replays.are_all),
            Verdict::Fail(confirmed) => confirmed.gist(),
            Verdict::Error(why) => {
                why.lines().next().unwrap_or_default().trim_end_matches(':').into()
            }
        };
        format!("{}: {}", painted(self.word(), style), printable(gist))
    }

    /// An error's cause is left to standard error.
    fn headline(&self, style: Style) -> String {
        let problem = self.problem.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        let outcome = match self.verdict {
            Verdict::Error(_) => painted(self.word(), style),
            _ => self.outcome(style),
        };
        format!("{}{}: {outcome}", self.label, printable(problem))
    }

    /// It has room for no details, so it says in short what the page would warn of.
    pub fn line(&self, style: Style) -> String {
        let mut parts = match &self.verdict {
            Verdict::Pass(pass) => pass.warnings(),
            Verdict::Fail(confirmed) if confirmed.failure.is_flaky => {
                vec!["it did not happen again".into()]
            }
            _ => Vec::new(),
        };
        if let Some(Inconclusive { cause, remedy }) = self.verdict.inconclusive() {
            parts.splice(..0, [printable(cause), format!("next: {remedy}")]);
        }
        parts.extend(self.replays.tally());
        parts.extend(self.saved.iter().map(|path| format!("saved in {path}")));
        parts.extend(self.notes().iter().map(|remark| format!("note: {}", printable(remark))));
        parts.insert(0, self.headline(style));
        style.fit(&parts.join("; ")) + "\n"
    }

    /// For an error, it has only what was replayed before.
    pub fn page(&self, style: Style) -> String {
        let mut page = Page::new(style);
        let title = format!("{}: {}", self.label, painted(self.word(), style));
        if matches!(self.verdict, Verdict::Fail(_)) {
            page.line(&title);
            page.gap();
        }
        self.replays.add_to(&mut page, &self.verdict);
        page.gap();
        match &self.verdict {
            Verdict::Error(_) => {}
            Verdict::Pass(pass) => {
                page.line(&self.headline(style));
                pass.add_details(&mut page);
                self.add_circumstances(&mut page);
                pass.inconclusive.iter().for_each(|it| it.add_to(&mut page));
            }
            Verdict::Fail(confirmed) => {
                confirmed.add_details(&mut page, style.full || self.replays.are_pasted);
                self.add_circumstances(&mut page);
                page.gap();
                page.line(&title);
                confirmed.failure.add_closing(&mut page, Ink::Plain);
            }
        }
        page.finish()
    }

    fn add_circumstances(&self, page: &mut Page) {
        page.field("checked", self.checked.as_deref().unwrap_or_default());
        for remark in &self.notes() {
            page.field("note", remark);
        }
        match &self.verdict {
            _ if self.replays.are_all || self.replays.has_failure() => {}
            Verdict::Fail(confirmed) if confirmed.worst.is_none() => {
                page.field(
                    "seed",
                    &format!("{}, failing at input {}", self.seed, grouped(self.cases)),
                );
            }
            _ => page.field("seed", &self.seed.to_string()),
        }
        page.field("corpus", &self.replays.tally().unwrap_or_default());
        page.verbatim("saved", self.saved.as_deref().unwrap_or_default());
    }
}
