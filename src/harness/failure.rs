//! A finding, ready to be shown.

use std::fmt::{self, Write};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use serde_json::Value;

use super::judge::{Finding, Kind};
use crate::model::{Answer, Grid, Input, Rules, catch};
use crate::text::drawing::{Drawing, Style};
use crate::text::{clipped, glimpse, printable};

/// The most characters shown of an answer: a few lines.
const LONGEST_ANSWER: usize = 400;

/// The most characters shown of an argument. The largest grids of the built-in problems fit.
const LONGEST_ARGUMENT: usize = 50_000;

/// A grid on which a solver fails. It prints as a report, with a drawing.
pub struct Failure {
    // Neither is ever changed, so a caller may carry a failure through `catch_unwind`.
    rules: AssertUnwindSafe<Arc<dyn Rules>>,
    finding: AssertUnwindSafe<Finding>,
    /// Labelled lines for the end of the report.
    notes: Vec<(&'static str, String)>,
}

impl Failure {
    pub(crate) fn new(rules: &Arc<dyn Rules>, finding: Finding) -> Self {
        let rules = AssertUnwindSafe(Arc::clone(rules));
        Self { rules, finding: AssertUnwindSafe(finding), notes: Vec::new() }
    }

    /// The failing grid.
    pub fn grid(&self) -> &Grid {
        self.finding.input.grid()
    }

    pub(crate) fn rules(&self) -> &dyn Rules {
        &*self.rules.0
    }

    pub(crate) fn finding(&self) -> &Finding {
        &self.finding
    }

    pub(crate) fn note(&mut self, label: &'static str, text: impl fmt::Display) {
        self.notes.push((label, text.to_string()));
    }

    pub(crate) fn headline(&self) -> String {
        let fault = &self.finding.fault;
        let failing = match fault.kind {
            Kind::WrongAnswer | Kind::Misstated => "gives a wrong answer",
            Kind::Malformed => "gives an answer of the wrong type or shape",
            Kind::BrokenRelation => "breaks a relation",
            Kind::Crash | Kind::OutOfRoom | Kind::OutOfStack => "crashes",
            Kind::TooSlow => "is too slow",
            Kind::NotRun => "cannot be run",
            Kind::OutOfTime | Kind::Stalled => "does not finish",
        };
        let (rows, cols) = (self.grid().rows(), self.grid().cols());
        format!("{} {failing} on this {rows}×{cols} grid", printable(&fault.solver))
    }

    pub(crate) fn render(&self, style: Style) -> String {
        let Finding { input, expected, fault } = self.finding();
        let mut report = format!("{}: {}\n", self.rules.info().name, self.headline());
        input_fields(&mut report, self.rules(), input);
        // What a contest program printed is shown as it was printed.
        let shown = |answer: &Value| match answer {
            Value::String(text) if self.rules.info().is_contest => clipped(text, LONGEST_ANSWER),
            _ => clipped(&answer.to_string(), LONGEST_ANSWER),
        };
        match expected {
            Answer::Unknown => {
                field(&mut report, "expected", "not known: no reference has answered it")
            }
            _ => field(&mut report, "expected", &shown(&expected.to_json())),
        }
        if let Some(actual) = &fault.actual {
            let text = shown(actual);
            field(&mut report, "actual", if text.is_empty() { "nothing" } else { &text });
            let difference = first_difference(&expected.to_json(), actual);
            field(&mut report, "differs", &difference.unwrap_or_default());
        }
        field(&mut report, "detail", &fault.detail);

        let mut drawing = Drawing::new(style);
        if let Err(panic) = catch(|| self.rules.draw(input, &mut drawing)) {
            drawing.line(format_args!("(the drawing {panic})"));
        }
        let _ = write!(report, "\n{}\n", drawing.finish());
        for (label, text) in &self.notes {
            field(&mut report, label, text);
        }
        report
    }
}

/// Adds each argument, ready to paste.
pub(crate) fn input_fields(report: &mut String, rules: &dyn Rules, input: &Input) {
    let parameters = &rules.info().signature.parameters;
    let names = parameters.iter().map(|parameter| parameter.name.as_str());
    let mut fields: Vec<_> = names.zip(input.written_as(parameters)).collect();
    if rules.info().is_contest {
        fields.push(("stdin", rules.contest_text(input)));
    }
    for (name, text) in fields {
        if rules.info().is_described() && text.len() > LONGEST_ARGUMENT {
            field(
                report,
                name,
                &format!("{} (--json or a saved case has all of it)", glimpse(text)),
            );
        } else {
            field(report, name, &text);
        }
    }
}

/// Adds a described problem's rules. One that stands only in the body of the statement would
/// otherwise make a false alarm that nobody could see through.
pub(crate) fn rule_fields(report: &mut String, rules: &dyn Rules) {
    if let Some(understood) = &rules.info().understood {
        field(report, "rules", &understood.join("\n"));
        let advice = "If the problem rules this input out, add that rule to its description,\n\
                      or give the reference a function `is_valid(args...)`.";
        field(report, "", advice);
    }
}

/// Adds labelled lines to a report, or none if there is no text.
pub(crate) fn field(report: &mut String, label: &str, text: &str) {
    for (number, line) in printable(text).lines().enumerate() {
        let _ = writeln!(report, "  {:9} {line}", if number == 0 { label } else { "" });
    }
}

/// Where two answers that are grids part ways.
fn first_difference(expected: &Value, actual: &Value) -> Option<String> {
    for (row, (expected, actual)) in expected.as_array()?.iter().zip(actual.as_array()?).enumerate()
    {
        let cells = expected.as_array()?.iter().zip(actual.as_array()?);
        for (col, (expected, actual)) in cells.enumerate() {
            if expected != actual {
                return Some(format!("first at ({row},{col}): {actual} instead of {expected}"));
            }
        }
    }
    None
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Style::PLAIN))
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
