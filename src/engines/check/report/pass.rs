//! What a pass is worth, in words.

use crate::engines::check::verdict::{Coverage, Pass, Timed, Timing, WorstCase};
use crate::harness::field;
use crate::text::{clipped, counted, glimpse, grouped};

/// As many as fit a line of 100 columns.
const EDGES_PER_LINE: usize = 4;
const TIMED_GRID_CHARACTERS: usize = 40;

impl Pass {
    pub(super) fn gist(&self, cases: u64) -> String {
        let compared = if self.exhaustive {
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

    pub(super) fn details(&self) -> String {
        let mut text = String::new();
        if let Some(coverage) = &self.coverage {
            coverage.add_fields(&mut text);
        } else if !self.exhaustive && self.edges_reached.len() + self.edges_missed.len() > 0 {
            let lines = self.edges_reached.chunks(EDGES_PER_LINE).map(|names| names.join(", "));
            field(&mut text, "reached", &lines.collect::<Vec<_>>().join(",\n"));
            let missed = self.edges_missed.join(", ");
            field(&mut text, "missed", if missed.is_empty() { "no edge case" } else { &missed });
        }
        if self.left_out > 0 {
            let (grids, dispute) = (counted(self.left_out, "grid"), self.dispute);
            let why = format!("{grids} with {dispute}, whose answer the statement leaves open");
            field(&mut text, "left out", &why);
        }
        if let Some(timing) = &self.time_limit {
            timing.slowest.iter().for_each(|worst| worst.add_fields(&mut text, "slowest"));
            field(&mut text, "timing", &timing.warnings().join("\n"));
        } else if let Some(slowest) = &self.slowest {
            field(&mut text, "slowest", &slowest.describe());
            if !self.reached_the_heaviest() {
                field(
                    &mut text,
                    "",
                    "Not all of the heaviest inputs were reached; --time-limit tries those.",
                );
            }
        }
        if let Some(slow) = &self.slow {
            field(&mut text, "slow", &format!("stopped after {}", slow.describe()));
        }
        if self.unchecked > 0 {
            field(
                &mut text,
                "unchecked",
                &counted(
                    self.unchecked,
                    if self.coverage.is_some() { "input" } else { "large grid" },
                ),
            );
        }
        if self.out_of_time {
            let note = "time ran out before the end of the plan; --time gives it more";
            field(&mut text, "note", note);
        }
        text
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

    fn add_fields(&self, text: &mut String) {
        let (share, answer) = (100.0 * self.commonest_share, glimpse(&self.commonest_answer));
        field(text, "answers", &format!("{share:.0}% had the commonest, {answer}"));
        if self.only_run > 0 {
            let inputs = counted(self.only_run, "more input");
            let run = format!(
                "{inputs}, too hard for the reference: a crash would show, a wrong answer not"
            );
            field(text, "only run", &run);
        }
        if self.rejected > 0 {
            let share = 100.0 * self.rejected as f64 / self.vetted as f64;
            let inputs = counted(self.vetted, "input");
            field(
                text,
                "rejected",
                &format!("{share:.0}% of {inputs}, by `is_valid` or a bound on the answer"),
            );
        }
        if self.unvetted > 0 {
            let inputs = counted(self.unvetted, "input");
            field(
                text,
                "not run",
                &format!("{inputs}, with no time to tell whether they are valid"),
            );
        }
        if self.misses_the_largest() {
            field(
                text,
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

    pub(super) fn add_fields(&self, text: &mut String, label: &str) {
        field(text, label, &format!("{}\n{}\n{}", self.describe(), self.shape, self.command));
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
        let grid = self.input.grid();
        let cells = clipped(&self.input.to_string(), TIMED_GRID_CHARACTERS);
        format!("{time} on the {}×{} grid {cells}", grid.rows(), grid.cols())
    }
}
