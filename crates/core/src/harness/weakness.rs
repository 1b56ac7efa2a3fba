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
    pub fn weakness(&self) -> Option<Weakness> {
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
        if !self.has_run_out_of_inputs && self.compared < FEW_INPUTS {
            return Some(Weakness {
                cause: "few inputs were compared",
                figures: format!("only {compared} compared"),
                help: "give it more time",
            });
        }
        let share = self.answers.commonest_share();
        // If all had one, the run is inconclusive, or a rule says that they must.
        (self.answers.total >= FEW_INPUTS && (ONE_ANSWER_SHARE..1.0).contains(&share)).then(|| {
            Weakness {
                cause: "nearly all inputs had one answer",
                figures: format!(
                    "{:.1}% of the answers were {}",
                    100.0 * share,
                    glimpse(&self.answers.commonest)
                ),
                help: "add examples with other answers, or rules that make those likelier",
            }
        })
    }

    /// What a pass does not cover, if its search stayed far below the largest size.
    pub fn shortfall(&self, rules: &dyn Rules) -> Option<String> {
        let (info, largest) = (rules.info(), area(self.largest_compared));
        (largest < info.most_cells() / 2 || info.is_capped).then(|| {
            format!(
                "{} was searched on grids of up to {} only, where the rules allow {}{}",
                info.name,
                counted(largest, "cell"),
                if info.is_capped { "over " } else { "" },
                grouped(info.most_cells()),
            )
        })
    }
}
