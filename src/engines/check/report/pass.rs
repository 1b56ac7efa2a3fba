//! What a pass is worth, in words.

use crate::engines::check::verdict::{Coverage, Pass, Timed, Timing, WorstCase};
use crate::text::{Page, counted, grouped, whole_or_absent};

impl Pass {
    pub(super) fn gist(&self, cases: u64, are_pasted: bool) -> String {
        let compared = if are_pasted {
            format!("only the {}", counted(cases, "pasted input"))
        } else if self.exhaustive {
            format!("all {} grids", grouped(cases))
        } else if let Some(coverage) = &self.coverage {
            coverage.gist(cases)
        } else if self.slow.is_some() {
            format!("{}, but slow and unchecked on large ones", counted(cases, "grid"))
        } else {
            counted(cases, "grid")
        };
        let Some(timing) = &self.time_limit else { return compared };
        let timed = format!("{} within {} s", counted(timing.timed, "input"), timing.seconds);
        match timing.answers_checked {
            true => format!("{compared}; {timed}"),
            false => format!("{timed}, but no answer was checked, as there is no reference"),
        }
    }

    /// What the details warn of and the gist does not.
    pub(super) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let mut warn = |applies: bool, warning: String| warnings.extend(applies.then_some(warning));
        if let Some(coverage) = &self.coverage {
            warn(self.slow.is_some(), "slow".into());
            warn(
                coverage.only_run > 0,
                format!("{} too hard for the reference", grouped(coverage.only_run)),
            );
            warn(
                coverage.unvetted > 0,
                format!("{} not known to be valid", grouped(coverage.unvetted)),
            );
            warn(coverage.misses_the_largest(), "the largest grids were not run".into());
        }
        warn(self.unchecked > 0, format!("{} unchecked", grouped(self.unchecked)));
        warn(!self.edges_missed.is_empty(), format!("missed {}", self.edges_missed.join(", ")));
        warn(self.out_of_time, "time ran out".into());
        warnings.extend(self.time_limit.iter().flat_map(Timing::warnings));
        warnings
    }

    pub(super) fn add_details(&self, page: &mut Page) {
        if let Some(coverage) = &self.coverage {
            coverage.add_fields(page);
        } else if !self.exhaustive && self.edges_reached.len() + self.edges_missed.len() > 0 {
            page.field("reached", &self.edges_reached.join(", "));
            let missed = self.edges_missed.join(", ");
            page.field("missed", if missed.is_empty() { "no edge case" } else { &missed });
        }
        if self.left_out > 0 {
            let (grids, dispute) = (counted(self.left_out, "grid"), self.dispute);
            let why = format!("{grids} with {dispute}, whose answer the statement leaves open");
            page.field("left out", &why);
        }
        if let Some(timing) = &self.time_limit {
            timing.slowest.iter().for_each(|worst| worst.add_fields(page, "slowest"));
            page.field("timing", &timing.warnings().join("\n"));
        } else if let Some(slowest) = &self.slowest {
            page.field("slowest", &slowest.describe());
            if !self.reached_the_heaviest() {
                page.field(
                    "",
                    "Not all of the heaviest inputs were reached; --time-limit tries those.",
                );
            }
        }
        if let Some(slow) = &self.slow {
            page.field("slow", &format!("stopped after {}", slow.describe()));
        }
        if self.unchecked > 0 {
            page.field(
                "unchecked",
                &counted(
                    self.unchecked,
                    if self.coverage.is_some() { "input" } else { "large grid" },
                ),
            );
        }
        if self.out_of_time {
            let note = "time ran out before the end of the plan; --time gives it more";
            page.field("note", note);
        }
    }
}

impl Coverage {
    fn gist(&self, cases: u64) -> String {
        let (compared, run) = (size(self.largest_compared), size(self.largest_run));
        let beyond =
            if compared == run { String::new() } else { format!("; only run up to {run}") };
        format!("{} compared, up to {compared}{beyond}", counted(cases, "input"))
    }

    fn misses_the_largest(&self) -> bool {
        2 * self.largest_run.0 * self.largest_run.1 < self.most_cells
    }

    fn add_fields(&self, page: &mut Page) {
        let share = 100.0 * self.commonest_share;
        let answer = whole_or_absent(&self.commonest_answer).unwrap_or("a long one".into());
        page.field("answers", &format!("{share:.0}% had the commonest, {answer}"));
        if self.only_run > 0 {
            let inputs = counted(self.only_run, "more input");
            let run = format!(
                "{inputs}, too hard for the reference: a crash would show, a wrong answer not"
            );
            page.field("only run", &run);
        }
        if self.rejected > 0 {
            let share = 100.0 * self.rejected as f64 / self.vetted as f64;
            let inputs = counted(self.vetted, "input");
            page.field(
                "rejected",
                &format!("{share:.0}% of {inputs}, by `is_valid` or a bound on the answer"),
            );
        }
        if self.unvetted > 0 {
            let inputs = counted(self.unvetted, "input");
            page.field(
                "not run",
                &format!("{inputs}, with no time to tell whether they are valid"),
            );
        }
        if self.misses_the_largest() {
            page.field(
                "not run",
                &format!("the largest grids, of up to {} cells", grouped(self.most_cells)),
            );
        }
    }
}

impl Timing {
    fn warnings(&self) -> Vec<String> {
        let unfinished = format!(
            "it ran out of memory, stack or output on {}",
            counted(self.unfinished, "input")
        );
        let cut_short = "time ran out before all the shapes were timed".into();
        let warnings = [(self.unfinished > 0, unfinished), (!self.finished_sweep, cut_short)];
        warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)).collect()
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

fn size((rows, cols): (usize, usize)) -> String {
    format!("{rows}×{cols}")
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
