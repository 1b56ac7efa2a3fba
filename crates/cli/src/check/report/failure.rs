//! What is known of a failure, in words.

use super::{Summary, add_first_notes};
use crate::check::verdict::Confirmed;
use gridfuzz_core::harness::Finding;
use gridfuzz_core::text::{Page, Style, counted, whole_or_absent};

/// More earlier inputs than this would bury the failing one. JSON and a corpus have them all.
const MOST_EARLIER_INPUTS: usize = 3;
/// More notes on the build and the rules would crowd out the failure itself.
const MOST_NOTES: usize = 2;

impl Summary {
    pub(super) fn failure_page(&self, confirmed: &Confirmed, style: Style) -> String {
        let (failure, mut page) = (&confirmed.failure, Page::new(style));
        confirmed.add_details(&mut page);
        if style.full {
            self.add_circumstances(&mut page);
        } else {
            add_first_notes(&self.notes(), MOST_NOTES, &mut page);
        }
        page.field("replayed", &self.replays.tally().unwrap_or_default());
        page.verbatim("saved", self.saved.as_deref().unwrap_or_default());
        page.verbatim("replay", &self.replay);

        let (finding, word) = (failure.finding(), style.paint_verdict(self.word()));
        let mut rest = format!(" on {}", failure.spec().inputs.name_input(&finding.input));
        if failure.inconclusive.is_some() || finding.fault.turned.is_some() {
            rest = format!(": {}", failure.headline("it"));
        }
        let headline = format!("{}: {word}{rest}", self.label);
        failure.render_within(&headline, &page.finish(), self.replays.are_pasted, style)
    }
}

impl Confirmed {
    pub(super) fn gist(&self) -> String {
        let Finding { input, fault, .. } = self.failure.finding();
        if let Some(worst) = &self.worst {
            return format!("{}: {}", fault.detail, worst.describe());
        }
        let mut gist = format!("on {}", input.in_short());
        if !self.failure.after.is_empty() {
            gist += &format!(" (only after another {})", input.signature().noun());
        }
        if let Some(expected) = self.failure.expected().and_then(whole_or_absent) {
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

    fn add_details(&self, page: &mut Page) {
        if let Some(worst) = &self.worst {
            worst.add_fields(page, "worst");
        }
        if let Some(mistake) = self.mistake.map(|index| &self.failure.spec().own.mistakes[index]) {
            page.field("mistake", &format!("{}: {}", mistake.solver.name, mistake.about));
        }
        if !self.failure.after.is_empty() {
            let noun = self.failure.spec().rules.signature.noun();
            let before = counted(self.failure.after.len(), &format!("other {noun}"));
            page.field("note", &format!("state survives between calls: this {noun} passes alone, and fails after {before}; it is not shrunk"));
            for input in self.failure.after.iter().take(MOST_EARLIER_INPUTS) {
                page.verbatim("after", &input.in_short());
            }
        }
        if self.failure.is_flaky {
            page.field(
                "note",
                "it varies from run to run, and did not fail again; it is not shrunk",
            );
        }
    }
}
