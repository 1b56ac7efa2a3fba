//! What a pass is worth, in words.

use super::{Summary, add_notes_within};
use crate::check::verdict::{Pass, Timed, Timing};
use gridfuzz_core::text::{Page, counted, grouped, whole_or_absent};

impl Summary {
    /// Adds one line, and a second for what the user should do.
    pub(super) fn add_pass(&self, pass: &Pass, page: &mut Page) {
        page.verdict(&self.label, self.word(), &self.gist());
        if page.style.full {
            pass.add_details(page);
            self.add_circumstances(page);
            page.field("replayed", &self.replays.tally().unwrap_or_default());
        }
        match &pass.inconclusive {
            Some(inconclusive) => inconclusive.add_to(page),
            None if page.style.full => page.field("next", &pass.advice().join("\n")),
            None => add_notes_within(1, "note", &self.advice(), page),
        }
    }
}

impl Pass {
    pub(super) fn gist(&self, cases: u64, are_pasted: bool) -> String {
        let mut parts = Vec::new();
        if are_pasted {
            parts.push(format!("only the {}", counted(cases, "pasted input")));
            parts.extend(self.tally.without_reference(&self.spec));
        } else if self.is_exhaustive() {
            parts.push(format!("all {} grids", grouped(cases)));
        } else {
            parts.push(self.tally.coverage(&self.spec));
            parts.extend(self.spec.rules.is_capped.then(|| "the rules allow larger inputs".into()));
        }
        if let Some(Timing { timed, seconds, .. }) = &self.time_limit {
            parts.push(format!("{} within {seconds} s", grouped(timed)));
        }
        parts.join("; ")
    }

    /// What belongs among the notes, so that programs see it too.
    pub(super) fn slow_loading(&self) -> Option<String> {
        let Timing { loading, seconds, slowest, .. } = self.time_limit.as_ref()?;
        (loading + slowest.as_ref()?.seconds > *seconds)
            .then(|| format!("loading takes {loading:.2} s; a judge that counts it would find the solution too slow"))
    }

    /// The gaps of the pass that the user can close.
    pub(super) fn advice(&self) -> Vec<String> {
        let (tally, (_, edges_missed)) = (&self.tally, self.edges());
        let (rows, cols) = tally.largest_run;
        let mut advice = Vec::from_iter(self.slow_loading());
        let mut advise = |applies: bool, text: &str| advice.extend(applies.then(|| text.into()));
        let has_timed_all = self.time_limit.as_ref().is_none_or(|timing| timing.finished_sweep);
        advise(
            tally.without_answer > 0 && self.time_limit.is_none(),
            "--against BRUTE_FORCE would check every answer",
        );
        advise(
            tally.unsupported > 0,
            "its language cannot hold the largest integers; lower the bounds",
        );
        advise(
            2 * rows * cols < self.most_cells().unwrap_or(0),
            "the largest size was not run; raise --time",
        );
        advise(
            !edges_missed.is_empty(),
            &format!("{} not reached; raise --time", counted(edges_missed.len(), "edge case")),
        );
        advise(!has_timed_all, "not every shape was timed; raise --time");
        advice
    }

    /// What else it does not cover.
    fn gaps(&self) -> Vec<String> {
        let (tally, (_, edges_missed)) = (&self.tally, self.edges());
        let not_timed = self.time_limit.as_ref().map_or(0, |timing| timing.unfinished);
        let mut gaps = Vec::new();
        for (count, what) in [
            (tally.only_run, "too hard for the reference"),
            (tally.unknown_validity, "not known to be valid"),
            (tally.unchecked(), "unchecked"),
            (not_timed, "could not be timed"),
        ] {
            gaps.extend((count > 0).then(|| format!("{} {what}", grouped(count))));
        }
        gaps.extend(
            (!edges_missed.is_empty()).then(|| format!("missed {}", edges_missed.join(", "))),
        );
        gaps.extend(
            self.is_out_of_time().then(|| "time ran out before every shape was tried".into()),
        );
        gaps
    }

    fn add_details(&self, page: &mut Page) {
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
        page.field("left open", &self.gaps().join("\n"));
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
