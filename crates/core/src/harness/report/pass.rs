//! What a run without a failure has covered, in words.

use std::collections::HashSet;

use crate::harness::tally::{Tally, area};
use crate::model::Spec;
use crate::text::{Page, counted, grouped, printable};

impl Tally {
    /// The rest of a pass's one line: how many inputs were checked, how large they were, and what that is worth.
    pub fn coverage(&self, spec: &Spec) -> String {
        let inputs = counted(self.compared, if spec.is_described() { "input" } else { "grid" });
        let [compared, run] = [self.largest_compared, self.largest_run]
            .map(|it| spec.rules.signature.size_in_words(it));
        let mut text =
            format!("{inputs} {}", if spec.has_reference() { "compared" } else { "run" });
        if self.compared > 0 {
            text += &format!(", up to {compared}");
        }
        if compared != run {
            text += &format!("; only run up to {run}");
        }
        text + &self.without_reference(spec).map_or(String::new(), |how| format!("; {how}"))
    }

    /// How the answers were judged if there is no reference.
    pub fn without_reference(&self, spec: &Spec) -> Option<String> {
        let mut parts = Vec::new();
        if self.without_answer > 0 {
            let others = if spec.rules.symmetries.is_empty() {
                " and hangs"
            } else {
                ", hangs and symmetries"
            };
            parts.push(format!("tested only for crashes{others}"));
        } else if self.by_checker_alone > 0 {
            parts.push(format!("judged by {}", spec.checker_name()));
        }
        if self.known_answers() > 0 {
            parts.push(format!("{} matched", counted(self.known_answers(), "known answer")));
        }
        (!spec.has_reference() && !parts.is_empty()).then(|| parts.join("; "))
    }

    /// What a pass does not cover, if its search stayed far below the largest size.
    pub fn shortfall(&self, spec: &Spec) -> Option<String> {
        let largest = area(self.largest_compared);
        (largest < spec.rules.most_cells() / 2 || spec.rules.is_capped).then(|| {
            format!(
                "{} was searched up to {} only, where the rules allow {}{}",
                spec.name,
                spec.rules.signature.cells_in_words(largest),
                if spec.rules.is_capped { "over " } else { "" },
                spec.rules.signature.cells_in_words(spec.rules.most_cells()),
            )
        })
    }

    pub fn empty_note(&self) -> Option<String> {
        self.empty_refusal.as_ref().map(|why| format!("an empty grid was left out, as {why}"))
    }

    /// A line for each kind of input that was not held to the reference's answer.
    pub fn add_exceptions(&self, spec: &Spec, page: &mut Page) {
        let reference = spec.reference_name();
        for (count, what) in [
            (self.certified, format!("checked by a proof that is cheaper than {reference}")),
            (self.by_checker_alone, format!("judged by {} alone", spec.checker_name())),
            (self.only_run + self.too_hard, format!("too hard for {reference}")),
            (self.invalid, "rejected as invalid".into()),
            (self.unknown_validity, "not known to be valid".into()),
            (
                self.disputed,
                format!("left out, as the statement gives no answer for {}", spec.own.dispute),
            ),
            (self.unchecked(), "not finished, or too large to try".into()),
        ] {
            if count > 0 {
                page.line(&format!("  {} {what}", grouped(count)));
            }
        }
        if let Some((input, why)) = &self.simplest_unanswered {
            page.line(&printable(format_args!("  on {}, {why}", input.in_short())));
        }
        self.empty_note().iter().for_each(|note| page.line(&format!("  {note}")));
    }

    /// A line for each edge case. `stored` has the indexes of those that a stored grid shows.
    pub fn add_hits(&self, spec: &Spec, stored: &HashSet<usize>, page: &mut Page) {
        for (index, edge) in spec.own.edges.iter().enumerate() {
            let hits = match self.edges[index] {
                0 if stored.contains(&index) => "only stored".into(),
                0 => "never reached".into(),
                hits => grouped(hits),
            };
            page.line(&format!("    {:26}{hits:>14}", edge.name));
        }
    }
}
