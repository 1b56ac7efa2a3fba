//! The verdict on one solution: as a page, as a line, and as JSON.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Settings, Solution};
use crate::harness::failure::field;
use crate::harness::solver::{Kind, to_json};
use crate::statement::Name;
use crate::text::drawing::Style;
use crate::text::{clipped, counted, grouped, printable};
use crate::{Failure, Grid};

pub(crate) struct Report {
    file: String,
    label: String,
    seed: u64,
    pub(super) problem: Option<Name>,
    /// The language, and which function of the file was called.
    pub(super) checked: Option<String>,
    pub(super) cases: u64,
    pub verdict: Verdict,
}

pub(crate) enum Verdict {
    Pass(Pass),
    Fail(Box<Finding>),
    Error(String),
}

#[derive(Default, Serialize)]
pub(crate) struct Pass {
    pub(super) exhaustive: bool,
    pub(super) out_of_time: bool,
    pub(super) edges_reached: Vec<&'static str>,
    pub(super) edges_missed: Vec<&'static str>,
    /// Grids whose answer the statement leaves open.
    pub(super) left_out: u64,
    /// Large grids that it did not finish, or was not given after that.
    pub(super) unchecked: u64,
    pub(super) slowest: Option<Timed>,
    /// The easiest grid on which it was stopped.
    pub(super) slow: Option<Timed>,
}

#[derive(Serialize)]
pub(super) struct Timed {
    input: Grid,
    pub seconds: f64,
}

pub(crate) struct Finding {
    pub(super) failure: Failure,
    pub(super) printed: String,
    pub(super) mistake: Option<Diagnosis>,
    /// The grids that must run first, if state survives between calls.
    pub(super) after: Vec<Grid>,
    pub(super) repeats: bool,
}

pub(super) struct Diagnosis {
    pub name: &'static str,
    pub about: &'static str,
    pub matches: usize,
    pub tried: usize,
}

impl Timed {
    pub fn new(grid: &Grid, time: Duration) -> Self {
        Self { input: grid.clone(), seconds: time.as_secs_f64() }
    }

    fn describe(&self) -> String {
        let time = if self.seconds < 1.0 {
            format!("{:.1} ms", self.seconds * 1e3)
        } else {
            format!("{:.1} s", self.seconds)
        };
        let (rows, cols, cells) =
            (self.input.rows(), self.input.cols(), clipped(&self.input.to_string(), 40));
        format!("{time} on the {rows}×{cols} grid {cells}")
    }
}

impl Report {
    pub(super) fn new(solution: &Solution, settings: &Settings) -> Self {
        let (file, label, verdict) =
            (solution.name(), solution.label(), Verdict::Error(String::new()));
        Self {
            file,
            label,
            seed: settings.seed,
            problem: settings.problem,
            checked: None,
            cases: 0,
            verdict,
        }
    }

    fn word(&self) -> &'static str {
        match &self.verdict {
            Verdict::Pass(_) => "pass",
            Verdict::Error(_) => "error",
            Verdict::Fail(finding) => match finding.failure.fault.kind {
                Kind::Crash => "crash",
                Kind::Hang => "timeout",
                Kind::WrongAnswer | Kind::Malformed | Kind::BrokenRelation => "wrong-answer",
            },
        }
    }

    pub fn line(&self) -> String {
        let gist = match &self.verdict {
            Verdict::Pass(pass) if pass.exhaustive => format!("all {} grids", grouped(self.cases)),
            Verdict::Pass(pass) if pass.slow.is_some() => {
                format!("{}, but slow and unchecked on large ones", counted(self.cases, "grid"))
            }
            Verdict::Pass(_) => counted(self.cases, "grid"),
            Verdict::Error(why) => {
                why.lines().next().unwrap_or_default().trim_end_matches(':').into()
            }
            Verdict::Fail(finding) => {
                let Failure { expected, fault, .. } = &finding.failure;
                let short = |value: &dyn ToString| clipped(&value.to_string(), 100);
                let result = fault
                    .actual
                    .as_ref()
                    .map_or(fault.detail.clone(), |actual| format!("got {}", short(actual)));
                let state =
                    if finding.after.is_empty() { "" } else { " (only after another grid)" };
                format!(
                    "on {}{state} expected {}, {result}",
                    short(finding.failure.grid()),
                    short(expected)
                )
            }
        };
        let problem = self.problem.map(|name| format!(" ({})", name.as_str())).unwrap_or_default();
        format!("{}{problem}: {}: {}", self.label, self.word(), printable(gist))
    }

    pub fn page(&self, style: Style) -> String {
        let mut page = match &self.verdict {
            Verdict::Error(why) => return format!("error: {}: {}\n", self.label, printable(why)),
            Verdict::Pass(pass) => self.line() + "\n" + &pass.details(),
            Verdict::Fail(finding) => format!(
                "{}: {}\n{}{}",
                self.label,
                self.word(),
                finding.failure.render(style),
                finding.details()
            ),
        };
        field(&mut page, "checked", self.checked.as_deref().unwrap_or_default());
        let after = matches!(self.verdict, Verdict::Fail(_))
            .then(|| format!(", failing at grid {}", grouped(self.cases)));
        field(&mut page, "seed", &format!("{}{}", self.seed, after.unwrap_or_default()));
        page
    }

    pub fn json(&self) -> String {
        let mut object = match &self.verdict {
            Verdict::Pass(pass) => to_json(pass),
            Verdict::Error(why) => json!({ "message": why }),
            Verdict::Fail(finding) => json!({
                "input": finding.failure.grid(),
                "expected": finding.failure.expected,
                "actual": finding.failure.fault.actual,
                "message": finding.failure.fault.detail,
                "printed": finding.printed,
                "mistake": finding.mistake.as_ref().map(|mistake| mistake.name),
                "after": finding.after,
                "repeats": finding.repeats,
            }),
        };
        let common: [(&str, Value); 6] = [
            ("file", self.file.as_str().into()),
            ("problem", self.problem.map(Name::as_str).into()),
            ("verdict", self.word().into()),
            ("cases", self.cases.into()),
            ("seed", self.seed.into()),
            ("checked", self.checked.as_deref().into()),
        ];
        common.into_iter().for_each(|(key, value)| object[key] = value);
        // JSON escapes only the ASCII control characters by itself.
        let escaped = |character: char| match printable(character).chars().count() {
            1 => character.to_string(),
            _ => format!("\\u{:04x}", character as u32),
        };
        object.to_string().chars().map(escaped).collect()
    }
}

impl Pass {
    fn details(&self) -> String {
        let mut text = String::new();
        if !self.exhaustive {
            let lines: Vec<String> =
                self.edges_reached.chunks(4).map(|names| names.join(", ")).collect();
            field(&mut text, "reached", &lines.join(",\n"));
            field(
                &mut text,
                "missed",
                &if self.edges_missed.is_empty() {
                    "no edge case".into()
                } else {
                    self.edges_missed.join(", ")
                },
            );
        }
        if self.left_out > 0 {
            let grids = counted(self.left_out, "grid");
            field(
                &mut text,
                "left out",
                &format!("{grids} with a blocked origin, whose answer the statement leaves open"),
            );
        }
        self.slowest.iter().for_each(|slowest| field(&mut text, "slowest", &slowest.describe()));
        self.slow.iter().for_each(|slow| {
            field(&mut text, "slow", &format!("stopped after {}", slow.describe()))
        });
        if self.unchecked > 0 {
            field(&mut text, "unchecked", &counted(self.unchecked, "large grid"));
        }
        if self.out_of_time {
            field(
                &mut text,
                "note",
                "time ran out before the end of the plan; --time gives it more",
            );
        }
        text
    }
}

impl Finding {
    fn details(&self) -> String {
        let mut text = String::new();
        field(&mut text, "printed", &self.printed);
        if let Some(Diagnosis { name, about, matches, tried }) = &self.mistake {
            field(
                &mut text,
                "mistake",
                &format!(
                    "{name}: {about}\nThe same wrong answer on {matches} of {tried} grids that expose it."
                ),
            );
        }
        if !self.after.is_empty() {
            let before = counted(self.after.len(), "other grid");
            field(
                &mut text,
                "note",
                &format!(
                    "state survives between calls: this grid passes alone, and fails after {before}"
                ),
            );
            self.after.iter().take(5).for_each(|grid| field(&mut text, "after", &grid.to_string()));
        }
        if !self.repeats {
            field(
                &mut text,
                "note",
                "this did not happen again in a fresh process: the answer varies from run to run",
            );
        }
        text
    }
}
