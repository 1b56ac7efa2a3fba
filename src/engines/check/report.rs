//! The verdict on one solution: as a page, as a line, and as JSON.

use serde_json::json;

use super::verdict::{Confirmed, Coverage, Diagnosis, Pass, Timed, Verdict};
use crate::harness::{Finding, Kind, field, rule_fields};
use crate::model::{Input, to_json};
use crate::text::drawing::Style;
use crate::text::{clipped, counted, glimpse, grouped, printable};

/// As many as fit a line of 100 columns.
const EDGES_PER_LINE: usize = 4;
const TIMED_GRID_CHARACTERS: usize = 40;
/// More earlier inputs than this would bury the failing one. The JSON has them all.
const MOST_EARLIER_INPUTS: usize = 5;

/// All that is said of one solution.
pub(crate) struct Summary {
    pub file: String,
    /// The same, safe to print.
    pub label: String,
    pub seed: u64,
    pub problem: Option<String>,
    /// The language, and which function of the file was called.
    pub checked: Option<String>,
    /// What to know of how a description was read.
    pub remarks: Vec<String>,
    pub cases: u64,
    pub verdict: Verdict,
}

impl Summary {
    fn word(&self) -> &'static str {
        match &self.verdict {
            Verdict::Pass(_) => "pass",
            Verdict::Error(_) => "error",
            Verdict::Fail(confirmed) => match confirmed.failure.finding().fault.kind {
                Kind::Crash | Kind::OutOfRoom => "crash",
                Kind::NotRun => "error",
                Kind::OutOfTime | Kind::Stalled => "timeout",
                Kind::WrongAnswer | Kind::Misstated | Kind::Malformed | Kind::BrokenRelation => {
                    "wrong-answer"
                }
            },
        }
    }

    pub fn line(&self) -> String {
        let gist = match &self.verdict {
            Verdict::Pass(pass) => pass.gist(self.cases),
            Verdict::Fail(confirmed) => confirmed.gist(),
            Verdict::Error(why) => {
                why.lines().next().unwrap_or_default().trim_end_matches(':').into()
            }
        };
        let problem = self.problem.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        format!("{}{problem}: {}: {}", self.label, self.word(), printable(gist))
    }

    pub fn page(&self, style: Style) -> String {
        let mut seed = self.seed.to_string();
        let mut page = match &self.verdict {
            Verdict::Error(why) => return format!("error: {}: {}\n", self.label, printable(why)),
            Verdict::Pass(pass) => format!("{}\n{}", self.line(), pass.details()),
            Verdict::Fail(confirmed) => {
                seed += &format!(", failing at grid {}", grouped(self.cases));
                let failure = confirmed.failure.render(style);
                format!("{}: {}\n{failure}{}", self.label, self.word(), confirmed.details())
            }
        };
        field(&mut page, "checked", self.checked.as_deref().unwrap_or_default());
        for remark in &self.remarks {
            field(&mut page, "note", remark);
        }
        field(&mut page, "seed", &seed);
        page
    }

    pub fn json(&self) -> String {
        let mut object = match &self.verdict {
            Verdict::Pass(pass) => to_json(pass),
            Verdict::Error(why) => json!({ "message": why }),
            Verdict::Fail(confirmed) => {
                let Finding { input, expected, fault } = confirmed.failure.finding();
                json!({
                    "input": input.grid_json(),
                    "args": input.arguments(),
                    "expected": expected.to_json(),
                    "actual": fault.actual,
                    "message": fault.detail,
                    "printed": fault.printed,
                    "mistake": confirmed.mistake.as_ref().map(|mistake| mistake.name),
                    "after": confirmed.after.iter().map(Input::grid_json).collect::<Vec<_>>(),
                    "repeats": confirmed.repeats,
                })
            }
        };
        object["file"] = json!(self.file);
        object["problem"] = json!(self.problem);
        object["verdict"] = json!(self.word());
        object["cases"] = json!(self.cases);
        object["seed"] = json!(self.seed);
        object["notes"] = json!(self.remarks);
        object["checked"] = json!(self.checked);
        // JSON escapes only the ASCII control characters by itself.
        let escaped = |character: char| match printable(character).chars().count() {
            1 => character.to_string(),
            _ => format!("\\u{:04x}", character as u32),
        };
        object.to_string().chars().map(escaped).collect()
    }
}

impl Pass {
    fn gist(&self, cases: u64) -> String {
        if self.exhaustive {
            format!("all {} grids", grouped(cases))
        } else if let Some(coverage) = &self.coverage {
            coverage.gist(cases)
        } else if self.slow.is_some() {
            format!("{}, but slow and unchecked on large ones", counted(cases, "grid"))
        } else {
            counted(cases, "grid")
        }
    }

    fn details(&self) -> String {
        let mut text = String::new();
        if let Some(coverage) = &self.coverage {
            coverage.add_fields(&mut text);
        } else if !self.exhaustive {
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
        if let Some(slowest) = &self.slowest {
            field(&mut text, "slowest", &slowest.describe());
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
        if 2 * self.largest_run.0 * self.largest_run.1 < self.most_cells {
            field(
                text,
                "not run",
                &format!("the largest grids, of up to {} cells", grouped(self.most_cells)),
            );
        }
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

impl Confirmed {
    fn gist(&self) -> String {
        let Finding { input, expected, fault } = self.failure.finding();
        let state = if self.after.is_empty() { "" } else { " (only after another grid)" };
        let result = match &fault.actual {
            Some(actual) => format!("got {}", glimpse(actual)),
            None => fault.detail.clone(),
        };
        format!("on {}{state} expected {}, {result}", glimpse(input), glimpse(expected.to_json()))
    }

    fn details(&self) -> String {
        let mut text = String::new();
        field(&mut text, "printed", &self.failure.finding().fault.printed);
        if let Some(Diagnosis { name, about, matches, tried }) = &self.mistake {
            field(&mut text, "mistake", &format!("{name}: {about}"));
            let evidence =
                format!("The same wrong answer on {matches} of {tried} grids that expose it.");
            field(&mut text, "", &evidence);
        }
        if !self.after.is_empty() {
            let before = counted(self.after.len(), "other grid");
            let note = format!(
                "state survives between calls: this grid passes alone, and fails after {before}"
            );
            field(&mut text, "note", &note);
            for input in self.after.iter().take(MOST_EARLIER_INPUTS) {
                field(&mut text, "after", &input.to_string());
            }
        }
        if !self.repeats {
            let note =
                "this did not happen again in a fresh process: the answer varies from run to run";
            field(&mut text, "note", note);
        }
        rule_fields(&mut text, self.failure.rules());
        text
    }
}
