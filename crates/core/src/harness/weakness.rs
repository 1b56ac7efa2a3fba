//! What to say of a pass that shows little.

use std::fmt;

use super::tally::{Tally, area};
use crate::model::Rules;
use crate::text::{counted, glimpse, grouped};

/// Each of these is rare enough among ordinary problems for its warning to be read.
const ONE_ANSWER_SHARE: f64 = 0.99;
const REJECTED_SHARE: f64 = 0.5;
const FEW_INPUTS: u64 = 100;

pub struct Weakness {
    /// A few words that can follow "as".
    pub cause: &'static str,
    figures: String,
    help: &'static str,
}

impl fmt::Display for Weakness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a weak pass: {}; {}", self.figures, self.help)
    }
}

impl Tally {
    /// `has_more` says whether there were inputs left to try when the run ended.
    pub fn weakness(&self, has_more: bool) -> Option<Weakness> {
        let compared = counted(self.compared, "input");
        let unanswered = self.too_hard + self.unknown_validity;
        if self.invalid as f64 > REJECTED_SHARE * self.validated() as f64 {
            let (invalid, all) = (grouped(self.invalid), counted(self.validated(), "input"));
            return Some(Weakness {
                cause: "most inputs were rejected",
                figures: format!("`is_valid` or a bound on the answer rejected {invalid} of {all}"),
                help: "write what you can of that as rules, which inputs are built to keep",
            });
        }
        if let Some((input, why)) = &self.simplest_unanswered
            && unanswered > self.compared
        {
            let (unanswered, input) = (grouped(unanswered), input.in_short());
            return Some(Weakness {
                cause: "few inputs were compared",
                figures: format!(
                    "{compared} compared and {unanswered} not, since on {input} {why}"
                ),
                help: "a quicker reference or smaller bounds would help",
            });
        }
        if has_more && self.compared < FEW_INPUTS {
            return Some(Weakness {
                cause: "few inputs were compared",
                figures: format!("only {compared} compared"),
                help: "give it more time",
            });
        }
        if let Some(symmetry) = self.untried_symmetry {
            return Some(Weakness {
                cause: "a symmetry was never checked",
                figures: format!("no input gave another valid one when {}", symmetry.name),
                help: "see whether `is_valid` rejects them all",
            });
        }
        let share = self.answers.commonest_share();
        (self.answers.total >= FEW_INPUTS && share >= ONE_ANSWER_SHARE).then(|| Weakness {
            cause: "nearly all inputs had one answer",
            figures: format!(
                "{:.1}% of the answers were {}",
                100.0 * share,
                glimpse(&self.answers.commonest)
            ),
            help: "add examples with other answers, or rules that make those likelier",
        })
    }

    /// What a pass does not cover, if it stayed far below the largest size.
    pub fn shortfall(&self, rules: &dyn Rules) -> Option<String> {
        let (info, largest) = (rules.info(), area(self.largest_compared));
        (largest < info.largest_area / 2).then(|| {
            format!(
                "{} was tested on grids of up to {} only, where the rules allow {}",
                info.name,
                counted(largest, "cell"),
                grouped(info.largest_area),
            )
        })
    }
}
