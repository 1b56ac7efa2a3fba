//! What a run without a failure has covered, in words.

use std::collections::HashSet;

use crate::harness::tally::{Tally, area};
use crate::model::Spec;
use crate::text::{counted, grouped};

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

    /// How the answers were judged if there is no reference. None if each had a known right answer.
    pub fn without_reference(&self, spec: &Spec) -> Option<String> {
        if spec.has_reference() || self.known_answers() == self.compared {
            return None;
        }
        if self.without_answer == 0 {
            return Some(format!("judged by {}", spec.checker_name()));
        }
        let sought = match spec.rules.symmetries.is_empty() {
            true => "crashes and hangs",
            false => "crashes, hangs and symmetries",
        };
        Some(match self.known_answers() {
            0 => format!("tested only for {sought}"),
            known => format!("tested only for {sought}, and on {}", counted(known, "known answer")),
        })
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
    pub(crate) fn exceptions(&self, spec: &Spec) -> String {
        let (mut lines, reference) = (String::new(), spec.reference_name());
        if self.certified > 0 {
            lines += &format!(
                "  {} checked by a proof that is cheaper than {reference}\n",
                grouped(self.certified)
            );
        }
        if self.unanswered() > 0 {
            lines += &format!(
                "  {} skipped as invalid or too hard for {reference}\n",
                grouped(self.unanswered())
            );
        }
        lines.extend(self.empty_note().map(|note| format!("  {note}\n")));
        lines
    }

    /// A line for each edge case. `stored` has the indexes of those that a stored grid shows.
    pub(crate) fn hits(&self, spec: &Spec, stored: &HashSet<usize>) -> String {
        let mut table = String::new();
        for (index, edge) in spec.own.edges.iter().enumerate() {
            let hits = match self.edges[index] {
                0 if stored.contains(&index) => "only stored".into(),
                0 => "never reached".into(),
                hits => grouped(hits),
            };
            table += &format!("    {:26}{hits:>14}\n", edge.name);
        }
        table
    }
}
