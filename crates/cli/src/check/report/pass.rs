//! What a pass is worth, in words.

use crate::check::verdict::{Pass, Timed, Timing};
use gridfuzz_core::text::{Page, counted, grouped, whole_or_absent};

impl Pass {
    pub(super) fn gist(&self, cases: u64, are_pasted: bool) -> String {
        let compared = if are_pasted {
            format!("only the {}", counted(cases, "pasted input"))
        } else if self.is_exhaustive() {
            format!("all {} grids", grouped(cases))
        } else if self.most_cells().is_some() && cases > 0 {
            let [compared, run] = [self.tally.largest_compared, self.tally.largest_run]
                .map(|it| self.spec.rules.signature.size_in_words(it));
            let beyond =
                if compared == run { String::new() } else { format!("; only run up to {run}") };
            let done = if self.spec.has_reference() { "compared" } else { "run" };
            format!("{} {done}, up to {compared}{beyond}", counted(cases, "input"))
        } else {
            counted(cases, self.spec.rules.signature.noun())
        };
        let mut parts = vec![compared];
        parts.extend(
            (self.spec.rules.is_capped && !are_pasted)
                .then(|| "the rules allow larger inputs".into()),
        );
        if let Some(Timing { timed, seconds, .. }) = &self.time_limit {
            parts.push(format!("{} within {seconds} s", counted(*timed, "input")));
        }
        parts.extend(
            self.tally.without_reference(&self.spec).map(|how| format!("with no reference, {how}")),
        );
        parts.join("; ")
    }

    /// What belongs among the notes, so that programs see it too.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(Timing { loading, seconds, slowest: Some(slowest), .. }) = &self.time_limit
            && loading + slowest.seconds > *seconds
        {
            notes.push(format!("loading takes {loading:.2} s; a judge that counts it would find the solution too slow"));
        }
        notes
    }

    /// What the pass does not cover, and the gist does not say.
    pub(super) fn warnings(&self) -> Vec<String> {
        let (tally, (_, edges_missed)) = (&self.tally, self.edges());
        let (rows, cols) = tally.largest_run;
        let most = self.most_cells().unwrap_or(0);
        let mut warnings = Vec::new();
        let mut warn = |applies: bool, warning: String| warnings.extend(applies.then_some(warning));
        warn(tally.only_run > 0, format!("{} too hard for the reference", grouped(tally.only_run)));
        let unknown = tally.unknown_validity;
        warn(unknown > 0, format!("{} not known to be valid", grouped(unknown)));
        warn(2 * rows * cols < most, "the largest size was not run".into());
        warn(tally.unchecked() > 0, format!("{} unchecked", grouped(tally.unchecked())));
        warn(tally.unsupported > 0, "its language cannot hold the largest integers".into());
        warn(!edges_missed.is_empty(), format!("missed {}", edges_missed.join(", ")));
        warn(self.is_out_of_time(), "time ran out before every shape was tried".into());
        if let Some(Timing { unfinished, finished_sweep, .. }) = self.time_limit {
            warn(unfinished > 0, format!("{} could not be timed", counted(unfinished, "input")));
            warn(!finished_sweep, "time ran out before all the shapes were timed".into());
        }
        warnings
    }

    pub(super) fn add_details(&self, page: &mut Page) {
        if self.most_cells().is_some() {
            self.add_coverage(page);
        } else if !self.is_exhaustive() {
            let (reached, _) = self.edges();
            page.field("reached", &reached.join(", "));
        }
        if self.tally.disputed > 0 {
            let (grids, dispute) = (counted(self.tally.disputed, "grid"), self.spec.own.dispute);
            let why = format!("{grids} with {dispute}, whose answer the statement leaves open");
            page.field("left out", &why);
        }
        if let Some(timing) = &self.time_limit {
            timing.slowest.iter().for_each(|worst| worst.add_fields(page, "slowest"));
        } else if let Some(slowest) = &self.slowest {
            page.field("slowest", &slowest.describe());
            if !self.reached_the_heaviest() && !self.spec.is_closed() {
                let advice =
                    "Not all of the heaviest inputs were reached; --time-limit tries those.";
                page.field("", advice);
            }
        }
        page.field("left open", &self.warnings().join("\n"));
    }

    fn add_coverage(&self, page: &mut Page) {
        let tally = &self.tally;
        let share = 100.0 * tally.answers.commonest_share();
        let answer = whole_or_absent(&tally.answers.commonest).unwrap_or("a long one".into());
        if tally.compared > 0 {
            page.field("answers", &format!("{share:.0}% had the commonest, {answer}"));
        }
        if tally.by_checker_alone > 0 && self.spec.has_reference() {
            let inputs = counted(tally.by_checker_alone, "input");
            page.field(
                "checker",
                &format!("alone judged {inputs} that the reference did not finish"),
            );
        }
        if tally.invalid > 0 {
            let share = 100.0 * tally.invalid as f64 / tally.validated() as f64;
            let inputs = counted(tally.validated(), "input");
            let by = if self.spec.code.validator.is_some() {
                "by the validator"
            } else {
                "by `is_valid` or a bound on the answer"
            };
            page.field("rejected", &format!("{share:.0}% of {inputs}, {by}"));
            if let (Some((input, why)), Some(_)) =
                (&tally.simplest_unanswered, &self.spec.code.validator)
            {
                page.field("", &format!("On {}, {why}", input.in_short()));
            }
        }
    }
}

impl Timed {
    pub(super) fn add_fields(&self, page: &mut Page, label: &str) {
        page.field(label, &format!("{}\n{}", self.describe(), self.shape));
        page.verbatim("", &self.command);
    }

    pub(super) fn describe(&self) -> String {
        let time = if self.seconds < 1.0 {
            format!("{:.1} ms", self.seconds * 1e3)
        } else {
            format!("{:.1} s", self.seconds)
        };
        format!(
            "{}{time} on {}",
            if self.was_stopped { "over " } else { "" },
            self.input.in_short()
        )
    }
}
