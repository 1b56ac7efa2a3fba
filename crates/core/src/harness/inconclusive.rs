//! The third outcome, beside a pass and a failure: the run could not tell.

use anyhow::{Error, Result, anyhow, ensure};
use serde::Serialize;

use super::judge::Finding;
use super::tally::{FEWEST_INPUTS, Tally, area};
use crate::model::{Doubt, Spec};
use crate::text::{Page, Style, counted};

/// A pass would say nothing if the reference finishes no grid of this many cells.
const FEWEST_CELLS: usize = 4;

#[derive(Clone, Debug, Serialize)]
pub struct Inconclusive {
    /// What was not checked, or is in doubt.
    pub cause: String,
    /// The one thing to do next.
    pub remedy: String,
}

impl Inconclusive {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into() }
    }

    /// For a solver that was stopped although it had a generous allowance.
    pub fn of_stop(Finding { input, fault, .. }: &Finding, remedy: &str) -> Self {
        Self::new(format!("it was stopped on {}: {}", input.in_short(), fault.detail), remedy)
    }

    pub fn add_to(&self, page: &mut Page) {
        page.field("because", &self.cause);
        page.field("next", &self.remedy);
    }

    /// For an engine that has only a failure or an error to end with.
    pub fn into_error(self, spec: &Spec, tally: &Tally) -> Error {
        let mut page = Page::new(Style::PLAIN);
        page.verdict(&spec.name, "inconclusive", &tally.coverage(spec));
        self.add_to(&mut page);
        anyhow!("{}", page.finish().trim_end())
    }
}

impl From<Doubt> for Inconclusive {
    fn from(Doubt { cause, remedy, .. }: Doubt) -> Self {
        Self { cause, remedy }
    }
}

impl Tally {
    /// Comes before every pass of a search, and says why it would show nothing.
    pub fn inconclusive(&self, spec: &Spec) -> Result<Option<Inconclusive>> {
        ensure!(
            !(spec.has_reference() && self.answers.are_all_echoes()),
            "the reference gave every grid back unchanged; does its function lack a `return`?"
        );
        if let Some(found) = self.too_few_inputs(spec).or_else(|| self.unused_checker(spec)) {
            return Ok(Some(found));
        }
        for (place, symmetry) in spec.rules.symmetries.iter().enumerate() {
            if !self.evidence.symmetries.contains(&place) {
                return Ok(Some(Inconclusive::new(
                    format!("no input gave another valid one when {}", symmetry.name),
                    "let `is_valid` accept such inputs, or take that symmetry out of the rules",
                )));
            }
        }
        let has_seen_one = self.evidence.answers.len() == 1;
        // Any two programs that print nothing agree, on all the inputs there are.
        let may_be_all = self.is_exhaustive(spec) && self.answers.commonest != "";
        Ok((has_seen_one && !may_be_all && !spec.rules.has_one_answer).then(|| {
            let remedy = if spec.is_closed() {
                "have the generator print inputs with other answers"
            } else {
                "add an example with another answer or, if there is none, the rule `answer never varies`"
            };
            Inconclusive::new(
                "every input had the same answer, so a solution that always gives it would pass",
                remedy,
            )
        }))
    }

    /// The same, as an error.
    pub fn ensure_conclusive(&self, spec: &Spec) -> Result<()> {
        self.inconclusive(spec)?.map_or(Ok(()), |it| Err(it.into_error(spec, self)))
    }

    /// A checker that holds an answer to the right one can do nothing without that.
    pub fn unused_checker(&self, spec: &Spec) -> Option<Inconclusive> {
        (spec.code.is_correct.is_some() && self.without_answer > 0).then(|| {
            let (name, inputs) = (spec.checker_name(), counted(self.without_answer, "input"));
            Inconclusive::new(
                format!("{name} could not judge {inputs} whose right answer is not known"),
                format!(
                    "add a reference, or have {name} judge without looking at the right answer"
                ),
            )
        })
    }

    pub fn too_few_inputs(&self, spec: &Spec) -> Option<Inconclusive> {
        let was_too_slow = self.only_run + self.unknown_validity > 0;
        let is_tiny = area(self.largest_compared) < FEWEST_CELLS.min(spec.rules.largest_area);
        let fewest = if self.is_exhaustive(spec) { 1 } else { FEWEST_INPUTS };
        if self.compared >= fewest && !(was_too_slow && is_tiny) {
            return None;
        }
        let compared = format!("only {} could be compared", counted(self.compared, "input"));
        let Some((input, why)) = &self.simplest_unanswered else {
            let remedy = match self.unsupported {
                0 if self.has_run_out_of_inputs && spec.is_closed() => {
                    "have the generator print more different inputs"
                }
                0 => "give it more time",
                _ => "lower the bounds, as its language cannot hold such large integers",
            };
            return Some(Inconclusive::new(compared, remedy));
        };
        let remedy = match 2 * self.invalid > self.unanswered() || !spec.has_reference() {
            true if spec.code.generator.is_some() => "have the generator print valid inputs".into(),
            true if spec.code.validator.is_some() => {
                "write more of what the validator asks as rules, or give a generator with --gen"
                    .into()
            }
            true => {
                "write what you can of `is_valid` or a bound on the answer as other rules".into()
            }
            false => format!("make {} quicker", spec.reference_name()),
        };
        Some(Inconclusive::new(format!("{compared}; on {}, {why}", input.in_short()), remedy))
    }

    /// Whether the search has compared every input that it can make.
    fn is_exhaustive(&self, spec: &Spec) -> bool {
        !spec.is_closed()
            && self.has_run_out_of_inputs
            && self.unanswered() == self.invalid
            && self.unchecked() == 0
    }
}
