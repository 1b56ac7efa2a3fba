//! A failing grid, shrunk and ready to be shown.

use std::fmt::{self, Write};

use serde_json::Value;

use super::oracle::expected;
use super::panics::catch;
use super::shrink::{Budget, shrink};
use super::solver::{Fault, Kind, Solver, to_json};
use crate::text::drawing::Style;
use crate::text::{clipped, printable};
use crate::{Case, Drawing, Grid, Problem};

/// A grid on which a solver fails. It prints as a report, with a drawing.
pub struct Failure {
    problem: &'static str,
    grid: Grid,
    pub(crate) expected: Value,
    pub(crate) fault: Fault,
    /// Labelled lines for the end of the report.
    notes: Vec<(&'static str, String)>,
    draw: fn(&Grid, Style) -> String,
}

/// Shrinks a failing grid, keeping the kind of failure.
pub(crate) fn shrink_fault<P: Problem>(
    solver: &mut impl Solver<P>,
    case: Case<P>,
    mut fault: Fault,
    budget: Budget,
) -> (Case<P>, Fault) {
    let smallest = shrink(case, budget, |case| {
        let found = solver.answers_for(case).then(|| solver.fault(case, &expected(case).answer));
        found
            .flatten()
            .filter(|found| found.kind == fault.kind)
            .map(|found| fault = found)
            .is_some()
    });
    (smallest, fault)
}

impl Failure {
    pub(crate) fn new<P: Problem>(case: &Case<P>, fault: Fault) -> Self {
        let draw = |grid: &Grid, style| {
            let mut drawing = Drawing::new(style);
            let drawn =
                Case::<P>::new(grid.clone()).map(|case| catch(|| P::draw(&case, &mut drawing)));
            if let Ok(Err(panic)) = drawn {
                drawing.line(format_args!("(the drawing {panic})"));
            }
            drawing.finish()
        };
        let expected = to_json(&expected(case).answer);
        Self {
            problem: P::NAME,
            grid: case.grid().clone(),
            expected,
            fault,
            notes: Vec::new(),
            draw,
        }
    }

    /// The failing grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn note(&mut self, label: &'static str, text: impl fmt::Display) {
        self.notes.push((label, text.to_string()));
    }

    pub(crate) fn headline(&self) -> String {
        let failing = match self.fault.kind {
            Kind::WrongAnswer => "gives a wrong answer",
            Kind::Malformed => "gives an answer of the wrong type or shape",
            Kind::BrokenRelation => "breaks a relation",
            Kind::Crash => "crashes",
            Kind::Hang => "does not finish",
        };
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        format!("{} {failing} on this {rows}×{cols} grid", printable(&self.fault.solver))
    }

    pub(crate) fn render(&self, style: Style) -> String {
        let mut report = format!("{}: {}\n", self.problem, self.headline());
        field(&mut report, "grid", &self.grid.to_string());
        field(&mut report, "expected", &clipped(&self.expected.to_string(), 400));
        if let Some(actual) = &self.fault.actual {
            field(&mut report, "actual", &clipped(&actual.to_string(), 400));
            field(
                &mut report,
                "differs",
                &first_difference(&self.expected, actual).unwrap_or_default(),
            );
        }
        field(&mut report, "detail", &self.fault.detail);
        let _ = write!(report, "\n{}\n", (self.draw)(&self.grid, style));
        self.notes.iter().for_each(|(label, text)| field(&mut report, label, text));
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
    let rows = expected.as_array()?.iter().zip(actual.as_array()?);
    rows.enumerate().find_map(|(row, (expected, actual))| {
        let mut cells = expected.as_array()?.iter().zip(actual.as_array()?).enumerate();
        let (col, (expected, actual)) = cells.find(|(_, (expected, actual))| expected != actual)?;
        Some(format!("first at ({row},{col}): {actual} instead of {expected}"))
    })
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
