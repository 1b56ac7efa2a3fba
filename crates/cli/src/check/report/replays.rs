//! How each pasted input or stored case went, in words.

use super::{painted, word_for};
use crate::check::replay::{Replay, Replays};
use crate::check::verdict::Verdict;
use gridfuzz_core::harness::{Skip, Tried};
use gridfuzz_core::model::Answer;
use gridfuzz_core::text::{Page, counted, grouped, printable, whole_or_absent};

impl Replay {
    pub(super) fn word(&self) -> &'static str {
        match &self.status {
            Tried::Passed { .. } => "pass",
            Tried::Failed(finding) => word_for(finding.fault.kind),
            Tried::Skipped(Skip::Disputed(_)) => "left-out",
            Tried::Skipped(Skip::Invalid(_)) if !self.is_pasted => "left-out",
            _ => "unchecked",
        }
    }

    pub(super) fn detail(&self) -> String {
        match &self.status {
            Tried::Passed { .. } => String::new(),
            Tried::Failed(finding) => finding.fault.detail.clone(),
            Tried::Skipped(why) => why.to_string(),
        }
    }

    fn add_details(&self, page: &mut Page) {
        let full = page.style.full;
        let shown = |answer| match full {
            true => format!("{answer}"),
            false => whole_or_absent(answer).unwrap_or("too long to show without --full".into()),
        };
        page.verbatim("input", &self.case.input.in_short());
        page.field("printed", &self.printed);
        if !matches!(self.case.answer, Answer::Unknown) {
            page.verbatim("expected", &shown(self.case.answer.to_json()));
        }
        if let Tried::Failed(finding) = &self.status {
            page.verbatim(
                "actual",
                &finding.fault.actual.as_ref().map(|it| shown(it.to_json())).unwrap_or_default(),
            );
        }
        page.field("detail", &self.detail());
    }
}

impl Replays {
    /// How many stored cases pass.
    pub(super) fn tally(&self) -> Option<String> {
        let passed = grouped(self.passed().count());
        let cases = counted(self.list.len(), "stored case");
        (!self.are_pasted && !self.list.is_empty()).then(|| format!("passes {passed} of {cases}"))
    }

    pub(super) fn add_to(&self, page: &mut Page, verdict: &Verdict) {
        for replay in &self.list {
            let heading = format!("{}: {}", replay.case.origin, painted(replay.word(), page.style));
            if !replay.is_pasted {
                let why = match &replay.status {
                    Tried::Skipped(why) => format!(": {}", printable(why)),
                    _ => String::new(),
                };
                page.line(&(heading + &why));
                continue;
            }
            page.line(&heading);
            // One that could not be shrunk is about to be shown anyway.
            if !matches!(verdict, Verdict::Fail(it) if it.failure.finding().input == replay.case.input)
            {
                replay.add_details(page);
            }
        }
    }
}
