//! What a pass is worth, in words.

use std::time::Duration;

use super::{Summary, add_first_notes};
use crate::check::Replays;
use crate::check::verdict::{Pass, Timed, Timing};
use gridfuzz_core::text::{Page, counted, glimpse, grouped};

impl Summary {
    /// Adds one line, and a second for what the user should do.
    pub(super) fn add_pass(&self, pass: &Pass, page: &mut Page) {
        page.verdict(&self.label, self.word(), &self.gist());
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
    pub(super) fn gist(&self, cases: u64, replays: &Replays) -> String {
        let mut parts = Vec::new();
        if replays.skips_search {
            parts.push(format!("only the {}", counted(cases, "pasted input")));
            parts.extend(self.tally.without_reference(&self.spec));
        } else if self.is_exhaustive() {
            parts.push(format!("all {} grids", grouped(cases)));
        } else {
            parts.push(self.tally.coverage(&self.spec));
            parts.extend(self.spec.rules.is_capped.then(|| "the rules allow larger inputs".into()));
        }
        parts.extend(replays.tally().filter(|_| !replays.skips_search));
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
        let (tally, timing) = (&self.tally, self.time_limit.as_ref());
        let (rows, cols) = tally.largest_run;
        let lacks_answers = tally.without_answer > 0 && timing.is_none();
        let has_large_integers =
            tally.unsupported > 0 || timing.is_some_and(|it| it.unfinished > 0);
        let stayed_small = 2 * rows * cols < self.most_cells().unwrap_or(0);
        let is_closed = self.spec.is_closed();
        let left_shapes = timing.is_some_and(|it| !it.finished_sweep);
        let mut advice = Vec::from_iter(self.slow_loading());
        for (applies, text) in [
            (lacks_answers, "--against BRUTE_FORCE would check every answer"),
            (has_large_integers, "its language cannot hold the largest integers; lower the bounds"),
            (stayed_small && is_closed, "the generator's inputs are small; --validator adds more"),
            (stayed_small && !is_closed, "the largest size was not run; raise --time"),
            (!self.edges().1.is_empty(), "not every edge case was reached; raise --time"),
            (left_shapes, "not every shape was timed; raise --time"),
        ] {
            advice.extend(applies.then(|| text.into()));
        }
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
        let over = if self.was_stopped { "over " } else { "" };
        format!("{over}{:.1?} on {}", Duration::from_secs_f64(self.seconds), self.input.in_short())
    }
}
