//! A finding, ready to be shown.

use std::fmt::{self, Write};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use serde_json::Value;

use super::judge::{Finding, Kind};
use crate::model::{Grid, Rules, catch};
use crate::text::drawing::{Drawing, Style};
use crate::text::{clipped, printable};

/// The most characters shown of an answer: a few lines.
const LONGEST_ANSWER: usize = 400;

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
            Kind::Crash | Kind::OutOfRoom => "crashes",
            Kind::OutOfTime | Kind::Stalled => "does not finish",
        };
        let (rows, cols) = (self.grid().rows(), self.grid().cols());
        format!("{} {failing} on this {rows}×{cols} grid", printable(&fault.solver))
    }

    pub(crate) fn render(&self, style: Style) -> String {
        let Finding { input, expected, fault } = self.finding();
        let expected = expected.to_json();
        let mut report = format!("{}: {}\n", self.rules.info().name, self.headline());
        field(&mut report, "grid", &input.to_string());
        field(&mut report, "expected", &clipped(&expected.to_string(), LONGEST_ANSWER));
        if let Some(actual) = &fault.actual {
            field(&mut report, "actual", &clipped(&actual.to_string(), LONGEST_ANSWER));
            field(&mut report, "differs", &first_difference(&expected, actual).unwrap_or_default());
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
