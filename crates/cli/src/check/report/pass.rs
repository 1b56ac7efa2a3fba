//! What a pass is worth, in words.

use crate::check::verdict::{Pass, Searched, Timed, Timing, WorstCase};
use gridfuzz_core::text::{Page, counted, grouped, whole_or_absent};

impl Pass {
    pub(super) fn gist(&self, cases: u64, are_pasted: bool) -> String {
        let compared = if are_pasted {
            format!("only the {}", counted(cases, "pasted input"))
        } else if self.searched.exhaustive {
            format!("all {} grids", grouped(cases))
        } else if self.searched.most_cells.is_some() && cases > 0 {
            let [compared, run] = [self.tally.largest_compared, self.tally.largest_run]
                .map(|it| self.searched.signature.size_in_words(it));
            let beyond =
                if compared == run { String::new() } else { format!("; only run up to {run}") };
            let done = if self.without_reference.is_some() { "run" } else { "compared" };
            format!("{} {done}, up to {compared}{beyond}", counted(cases, "input"))
        } else {
            counted(cases, "grid")
        };
        let mut parts = vec![compared];
        parts.extend(self.searched.is_capped.then(|| "the rules allow larger inputs".into()));
        if let Some(Timing { timed, seconds, .. }) = &self.time_limit {
            parts.push(format!("{} within {seconds} s", counted(*timed, "input")));
        }
        parts.extend(self.without_reference.iter().map(|how| format!("with no reference, {how}")));
        parts.join("; ")
    }

    /// What belongs among the notes, so that programs see it too.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(Timing { loading, seconds, slowest: Some(slowest), .. }) = &self.time_limit
            && loading + slowest.timed.seconds > *seconds
        {
            notes.push(format!("loading takes {loading:.2} s; a judge that counts it would find the solution too slow"));
        }
        notes
    }

    /// What the pass does not cover, and the gist does not say.
    pub(super) fn warnings(&self) -> Vec<String> {
        let (tally, Searched { edges_missed, out_of_time, .. }) = (&self.tally, &self.searched);
        let (rows, cols) = tally.largest_run;
        let most = self.searched.most_cells.unwrap_or(0);
        let mut warnings = Vec::new();
        let mut warn = |applies: bool, warning: String| warnings.extend(applies.then_some(warning));
        warn(tally.only_run > 0, format!("{} too hard for the reference", grouped(tally.only_run)));
        let unknown = tally.unknown_validity;
        warn(unknown > 0, format!("{} not known to be valid", grouped(unknown)));
        warn(2 * rows * cols < most, "the largest size was not run".into());
        warn(tally.unchecked() > 0, format!("{} unchecked", grouped(tally.unchecked())));
        warn(tally.unsupported > 0, "its language cannot hold the largest integers".into());
        warn(!edges_missed.is_empty(), format!("missed {}", edges_missed.join(", ")));
        warn(*out_of_time, "time ran out before every shape was tried".into());
        if let Some(Timing { unfinished, finished_sweep, .. }) = self.time_limit {
            warn(unfinished > 0, format!("{} could not be timed", counted(unfinished, "input")));
            warn(!finished_sweep, "time ran out before all the shapes were timed".into());
        }
        warnings
    }

    pub(super) fn add_details(&self, page: &mut Page) {
        let Searched { exhaustive, edges_reached, most_cells, .. } = &self.searched;
        if most_cells.is_some() {
            self.add_coverage(page);
        } else if !exhaustive {
            page.field("reached", &edges_reached.join(", "));
        }
        if self.tally.disputed > 0 {
            let (grids, dispute) = (counted(self.tally.disputed, "grid"), self.dispute);
            let why = format!("{grids} with {dispute}, whose answer the statement leaves open");
            page.field("left out", &why);
        }
        if let Some(timing) = &self.time_limit {
            timing.slowest.iter().for_each(|worst| worst.add_fields(page, "slowest"));
        } else if let Some(slowest) = &self.slowest {
            page.field("slowest", &slowest.describe());
            if !self.reached_the_heaviest() {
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
        if tally.invalid > 0 {
            let share = 100.0 * tally.invalid as f64 / tally.validated() as f64;
            let inputs = counted(tally.validated(), "input");
            let by = "by `is_valid` or a bound on the answer";
            page.field("rejected", &format!("{share:.0}% of {inputs}, {by}"));
        }
    }
}

impl WorstCase {
    pub(super) fn describe(&self) -> String {
        format!("{}{}", if self.was_stopped { "over " } else { "" }, self.timed.describe())
    }

    pub(super) fn add_fields(&self, page: &mut Page, label: &str) {
        page.field(label, &format!("{}\n{}", self.describe(), self.shape));
        page.verbatim("", &self.command);
    }
}

impl Timed {
    fn describe(&self) -> String {
        let time = if self.seconds < 1.0 {
            format!("{:.1} ms", self.seconds * 1e3)
        } else {
            format!("{:.1} s", self.seconds)
        };
        format!("{time} on {}", self.input.in_short())
    }
}
