//! What is known of a failure, in words.

use crate::check::verdict::{Confirmed, Diagnosis};
use gridfuzz_core::harness::{Finding, add_rules};
use gridfuzz_core::text::{Page, counted, whole_or_absent};

/// More earlier inputs than this would bury the failing one. JSON and a corpus have them all.
const MOST_EARLIER_INPUTS: usize = 5;

impl Confirmed {
    pub(super) fn gist(&self) -> String {
        let Finding { input, expected, fault } = self.failure.finding();
        if let Some(worst) = &self.worst {
            return format!("{}: {}", fault.detail, worst.describe());
        }
        let mut gist = format!("on {}", input.in_short());
        if !self.failure.after.is_empty() {
            gist += &format!(" (only after another {})", input.signature().noun());
        }
        let expected = Some(expected.to_json()).filter(|answer| !answer.is_null());
        if let Some(expected) = expected.and_then(whole_or_absent) {
            gist += &format!(" expected {expected}");
        }
        if let Some(turned) = &fault.turned {
            return format!("{gist}, the answer changes when the grid is {}", turned.symmetry.name);
        }
        match fault.actual.as_ref().map(whole_or_absent) {
            Some(Some(actual)) => format!("{gist}, got {actual}"),
            Some(None) => gist,
            None => format!("{gist}, {}", fault.detail),
        }
    }

    pub(super) fn add_details(&self, page: &mut Page, has_all_prints: bool) {
        self.failure.add_evidence(page);
        add_rules(page, self.failure.spec());
        let printed = &self.failure.finding().fault.printed;
        page.field("printed", printed);
        if !has_all_prints && printed.lines().any(|line| line.ends_with("...")) {
            page.field("", "(--full leaves nothing out)");
        }
        if let Some(worst) = &self.worst {
            worst.add_fields(page, "worst");
        }
        if let Some(Diagnosis { name, about, matches, tried }) = &self.mistake {
            page.field("mistake", &format!("{name}: {about}"));
            let evidence =
                format!("The same wrong answer on {matches} of {tried} grids that expose it.");
            page.field("", &evidence);
        }
        if !self.failure.after.is_empty() {
            let noun = self.failure.spec().rules.signature.noun();
            let before = counted(self.failure.after.len(), &format!("other {noun}"));
            let note = format!(
                "state survives between calls: this {noun} passes alone, and fails after {before}"
            );
            page.field("note", &note);
            for input in self.failure.after.iter().take(MOST_EARLIER_INPUTS) {
                page.verbatim("after", &input.to_string());
            }
        }
        if self.failure.is_flaky {
            let note =
                "this did not happen again in a fresh process: the solution varies from run to run";
            page.field("note", note);
        }
        self.failure.add_notes(page);
    }
}
