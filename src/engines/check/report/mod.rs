//! The verdict on one solution: as a page, as a line, and as JSON.

mod pass;

use serde_json::json;

use super::verdict::{Confirmed, Diagnosis, Verdict};
use crate::harness::{Finding, Kind, field, rule_fields};
use crate::model::{Input, to_json};
use crate::text::drawing::Style;
use crate::text::{counted, glimpse, grouped, printable};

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
    /// What to know of how a description was read, and how the solution was built and run.
    pub remarks: Vec<String>,
    pub cases: u64,
    pub verdict: Verdict,
}

impl Summary {
    /// With nothing known yet.
    pub fn new(file: String, label: String, seed: u64) -> Self {
        let (problem, checked, remarks, cases) = Default::default();
        Self {
            file,
            label,
            seed,
            problem,
            checked,
            remarks,
            cases,
            verdict: Verdict::Error(String::new()),
        }
    }

    pub fn ending_in(self, error: &anyhow::Error) -> Self {
        Self { verdict: Verdict::Error(format!("{error:#}")), ..self }
    }

    /// Adds those that it does not have.
    pub fn add_remarks(&mut self, remarks: impl IntoIterator<Item = String>) {
        for remark in remarks {
            if !self.remarks.contains(&remark) {
                self.remarks.push(remark);
            }
        }
    }

    fn word(&self) -> &'static str {
        match &self.verdict {
            Verdict::Pass(_) => "pass",
            Verdict::Error(_) => "error",
            Verdict::Fail(confirmed) => match confirmed.failure.finding().fault.kind {
                Kind::Crash | Kind::OutOfRoom | Kind::OutOfStack => "crash",
                Kind::NotRun => "error",
                Kind::OutOfTime | Kind::TooSlow | Kind::Stalled => "timeout",
                Kind::WrongAnswer | Kind::Misstated | Kind::Malformed | Kind::BrokenRelation => {
                    "wrong-answer"
                }
            },
        }
    }

    /// It has room for no details, so it says in short what the page would warn of.
    pub fn line(&self) -> String {
        let mut warnings = match &self.verdict {
            Verdict::Pass(pass) => pass.warnings(),
            Verdict::Fail(confirmed) if !confirmed.repeats => {
                vec!["it did not happen again".into()]
            }
            _ => Vec::new(),
        };
        warnings.extend(self.remarks.iter().map(|remark| format!("note: {}", printable(remark))));
        [vec![self.headline()], warnings].concat().join("; ")
    }

    fn headline(&self) -> String {
        let problem = self.problem.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        format!("{}{problem}: {}", self.label, self.outcome())
    }

    /// The verdict and its gist.
    pub fn outcome(&self) -> String {
        let gist = match &self.verdict {
            Verdict::Pass(pass) => pass.gist(self.cases),
            Verdict::Fail(confirmed) => confirmed.gist(),
            Verdict::Error(why) => {
                why.lines().next().unwrap_or_default().trim_end_matches(':').into()
            }
        };
        format!("{}: {}", self.word(), printable(gist))
    }

    pub fn page(&self, style: Style) -> String {
        let mut seed = self.seed.to_string();
        let mut page = match &self.verdict {
            Verdict::Error(why) => return format!("error: {}: {}\n", self.label, printable(why)),
            Verdict::Pass(pass) => format!("{}\n{}", self.headline(), pass.details()),
            Verdict::Fail(confirmed) => {
                if confirmed.worst.is_none() {
                    seed += &format!(", failing at grid {}", grouped(self.cases));
                }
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
            Verdict::Pass(pass) => {
                let mut object = to_json(pass);
                object["heaviest_reached"] = json!(pass.reached_the_heaviest());
                object
            }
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
                    "worst": confirmed.worst,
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

impl Confirmed {
    fn gist(&self) -> String {
        let Finding { input, expected, fault } = self.failure.finding();
        if let Some(worst) = &self.worst {
            return format!("{}: {}", fault.detail, worst.describe());
        }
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
        if let Some(worst) = &self.worst {
            worst.add_fields(&mut text, "worst");
        }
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
                "this did not happen again in a fresh process: the solution varies from run to run";
            field(&mut text, "note", note);
        }
        rule_fields(&mut text, self.failure.rules());
        text
    }
}
