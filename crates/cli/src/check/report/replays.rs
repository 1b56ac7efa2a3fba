//! How each pasted input or stored case went, in words.

use super::word_for;
use crate::check::replay::{Replay, Replays};
use crate::check::verdict::Verdict;
use gridfuzz_core::harness::{Skip, Tried};
use gridfuzz_core::text::{Page, counted, glimpse, grouped};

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
}

impl Replays {
    /// How many of them pass, and which fail. A lone pasted input needs no count.
    pub(super) fn tally(&self) -> Option<String> {
        let noun = if self.are_pasted { "input" } else { "stored case" };
        let (passed, all) = (grouped(self.passed().count()), counted(self.list.len(), noun));
        let mut text = format!("passes {passed} of {all}");
        let failing =
            self.list.iter().filter(|it| it.is_pasted && matches!(it.status, Tried::Failed(_)));
        let names = Vec::from_iter(failing.map(|it| &*it.case.origin));
        if !names.is_empty() {
            text += &format!("; fails {}", glimpse(names.join(", ")));
        }
        (self.list.len() > usize::from(self.are_pasted)).then_some(text)
    }

    /// A pass must not seem to cover the cases that were not judged.
    pub(super) fn advice(&self) -> Vec<String> {
        let skipped = self.list.iter().filter(|it| matches!(it.status, Tried::Skipped(_)));
        skipped.map(|it| format!("{} is {}: {}", it.case.origin, it.word(), it.detail())).collect()
    }

    /// A short report lists only the pasted inputs on which the solution printed something.
    pub(super) fn add_to(&self, page: &mut Page, verdict: &Verdict) {
        for replay in &self.list {
            // One that could not be shrunk is about to be shown anyway.
            let is_shown_below = matches!(verdict, Verdict::Fail(it) if it.failure.finding().input == replay.case.input);
            let printed = if replay.is_pasted { &*replay.printed } else { "" };
            if !is_shown_below && (page.style.full || !printed.is_empty()) {
                page.verdict(&replay.case.origin, replay.word(), &replay.detail());
                page.verbatim("printed", printed);
            }
        }
    }
}
