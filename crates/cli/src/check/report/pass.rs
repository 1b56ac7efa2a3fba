//! What a pass is worth, in words.

use super::{Summary, add_first_notes};
use crate::check::verdict::{Pass, Timed, Timing};
use gridfuzz_core::text::{Page, counted, glimpse, grouped};

impl Summary {
    /// Adds one line, and a second for what the user should do.
    pub(super) fn add_pass(&self, pass: &Pass, page: &mut Page) {
        let stored = self.replays.tally().filter(|_| !self.replays.are_all);
        page.verdict(
            &self.label,
            self.word(),
            &Vec::from_iter([self.gist()].into_iter().chain(stored)).join("; "),
        );
        if page.style.full {
            pass.add_details(page);
            self.add_circumstances(page);
        }
        match &pass.inconclusive {
            Some(inconclusive) => inconclusive.add_to(page),
            None if page.style.full => page.field("next", &pass.advice().join("\n")),
            None => add_first_notes(&self.advice(), 1, page),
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
            parts.push(format!("{} within {seconds} s", counted(timed, "input")));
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
            tally.unsupported > 0 || self.time_limit.as_ref().is_some_and(|it| it.unfinished > 0),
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

    fn add_details(&self, page: &mut Page) {
        let (tally, spec) = (&self.tally, &self.spec);
        tally.add_exceptions(spec, page);
        if self.has_finished.is_some() {
            tally.add_hits(spec, &Default::default(), page);
            let (share, answer) =
                (100.0 * tally.answers.commonest_share(), glimpse(&tally.answers.commonest));
            page.field("answers", &format!("{share:.0}% had the commonest, {answer}"));
        }
        let timed = self.time_limit.as_ref().and_then(|timing| timing.slowest.as_ref());
        timed.or(self.slowest.as_ref()).iter().for_each(|it| it.add_fields(page, "slowest"));
        if self.is_out_of_time() {
            page.field("note", "time ran out before every shape was tried");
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
