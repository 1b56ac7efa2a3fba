//! A finding, ready to be shown. Its report ends with what matters most, since on a terminal only
//! the end stays in sight.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use anyhow::{Error, anyhow};
use serde_json::Value;

use super::inconclusive::Inconclusive;
use super::judge::{Finding, Turned};
use crate::model::{Answer, Grid, How, Input, Kind, Spec, catch};
use crate::text::drawing::Drawing;
use crate::text::{FIELD_INDENT, Ink, Page, Style, clipped, glimpse, printable};

/// The most characters shown of an answer: a few lines.
const LONGEST_ANSWER: usize = 400;
/// The most characters shown of an argument. The largest grids of the built-in problems fit.
const LONGEST_ARGUMENT: usize = 50_000;

/// What a screen of 24 lines has left for the input and the answers, after the headlines and a prompt.
const CLOSING_LINES: usize = 18;
/// Text that goes into a pipe may end up on a screen this narrow.
const NARROW_SCREEN: usize = 80;
const STDIN: &str = "stdin";
const SEE_ABOVE: &str = " (more above)";

/// An input on which a solver fails. It prints as a report, with a drawing.
pub struct Failure {
    // Neither is ever changed, so a caller may carry a failure through `catch_unwind`.
    spec: AssertUnwindSafe<Arc<Spec>>,
    finding: AssertUnwindSafe<Finding>,
    /// Labelled paths and commands for the report.
    notes: Vec<(&'static str, String)>,
    #[doc(hidden)]
    pub is_flaky: bool,
    /// Whether it was shrunk until no step helped.
    #[doc(hidden)]
    pub is_smallest: bool,
    /// The inputs that must run first, if state survives between calls.
    #[doc(hidden)]
    pub after: Vec<Input>,
    /// Why the solver may be right after all.
    #[doc(hidden)]
    pub inconclusive: Option<Inconclusive>,
}

/// A label and its text.
type Labelled = (String, String);

/// What kind of thing has gone wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FailureKind {
    /// An answer has a wrong value, type or shape, or breaks a relation or a symmetry.
    WrongAnswer,
    /// A panic, or the end of the stack or the memory.
    Crash,
    /// It does not finish, or not in time.
    Timeout,
}

impl From<Kind> for FailureKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Crash | Kind::OutOfMemory | Kind::OutOfStack => Self::Crash,
            Kind::OutOfTime | Kind::TooSlow | Kind::Stalled => Self::Timeout,
            _ => Self::WrongAnswer,
        }
    }
}

impl Failure {
    /// What has gone wrong.
    pub fn kind(&self) -> FailureKind {
        self.finding.fault.kind.into()
    }

    /// Each argument, in the function's order, as a corpus file has it.
    pub fn arguments(&self) -> Vec<Value> {
        self.finding.input.arguments()
    }

    /// The right answer, if it is known. One that JSON cannot hold is a string, as Rust prints it.
    pub fn expected(&self) -> Option<Value> {
        let answer = &self.finding.expected;
        (!matches!(answer, Answer::Unknown)).then(|| answer.to_json())
    }

    /// The solver's answer in the same form, if it gave one.
    pub fn actual(&self) -> Option<Value> {
        self.finding.fault.actual.as_ref().map(Answer::to_json)
    }

    /// The first grid among the arguments.
    ///
    /// # Panics
    /// If there is none, or a [`Grid`] cannot hold it: it is empty, or has a cell beyond 32 bits.
    #[track_caller]
    pub fn grid(&self) -> &Grid {
        self.finding
            .input
            .as_grid()
            .expect("no argument fits a `Grid`; `Failure::arguments` has them all")
    }

    /// The rows and columns of that grid, either of which may be 0. A list is one row.
    pub fn shape(&self) -> (usize, usize) {
        self.finding.input.main_table().shape()
    }
}

/// These are public only for the command.
#[doc(hidden)]
impl Failure {
    pub fn new(spec: &Arc<Spec>, finding: Finding) -> Self {
        let spec = AssertUnwindSafe(Arc::clone(spec));
        let inconclusive = finding.fault.doubt.clone().map(Inconclusive::from);
        let finding = AssertUnwindSafe(finding);
        let (notes, is_flaky, is_smallest, after) = Default::default();
        Self { spec, finding, notes, is_flaky, is_smallest, after, inconclusive }
    }

    pub fn spec(&self) -> &Arc<Spec> {
        &self.spec
    }

    pub fn finding(&self) -> &Finding {
        &self.finding
    }

    pub fn note(&mut self, label: &'static str, text: impl fmt::Display) {
        self.notes.push((label, text.to_string()));
    }

    /// The input as a whole program reads it. None for a function.
    pub fn stdin(&self) -> Option<String> {
        let is_whole = self.spec.rules.is_contest || self.finding.fault.how != How::Called;
        is_whole.then(|| self.spec.inputs.contest_text(&self.finding.input))
    }

    /// What `solver` does wrong, as a sentence without its full stop.
    pub fn headline(&self, solver: &str) -> String {
        let (solver, input) = (printable(solver), self.spec.inputs.name_input(&self.finding.input));
        if let Some(turned) = &self.finding.fault.turned {
            return format!(
                "{solver} gives another answer when {input} is {}",
                turned.symmetry.name
            );
        }
        let failing = match self.finding.fault.kind {
            Kind::WrongAnswer | Kind::WrongStoredAnswer => "gives a wrong answer",
            Kind::Malformed => "gives an answer of the wrong type or shape",
            Kind::BrokenRelation => "breaks a relation",
            Kind::Crash | Kind::OutOfMemory | Kind::OutOfStack => "crashes",
            Kind::TooSlow => "is too slow",
            Kind::OutOfTime | Kind::Stalled => "does not finish",
        };
        format!("{solver} {failing} on {input}")
    }

    pub fn render(&self, style: Style) -> String {
        let mut page = Page::new(style);
        self.add_evidence(&mut page);
        self.add_notes(&mut page);
        page.gap();
        self.add_closing(&mut page, Ink::Alert);
        page.finish()
    }

    /// Adds the drawing, and whatever is too long for the closing.
    pub fn add_evidence(&self, page: &mut Page) {
        let mut drawing = Drawing::new(page.style);
        if let Err(panic) = catch(|| self.spec.inputs.draw(&self.finding.input, &mut drawing)) {
            drawing.line(format_args!("(the drawing {panic})"));
        }
        page.block(&drawing.finish());
        page.gap();
        let fields = self.fields(page.style);
        for (index, (label, text)) in fields.iter().enumerate() {
            if is_too_long(&fields, index, page.style) {
                add_verbatim(page, label, text);
            }
        }
    }

    pub fn add_notes(&self, page: &mut Page) {
        for (label, text) in &self.notes {
            page.verbatim(label, text);
        }
    }

    /// Adds the headline, the input and both answers, within one screen.
    pub fn add_closing(&self, page: &mut Page, ink: Ink) {
        let mut headline = self.headline(&self.finding.fault.solver);
        if self.inconclusive.is_some() {
            headline = format!("inconclusive: it may only seem that {headline}");
        }
        let headline = page.style.paint(&headline, ink);
        page.line(&format!("{}: {headline}", printable(&self.spec.name)));
        let fields = self.fields(page.style);
        for (index, (label, text)) in fields.iter().enumerate() {
            if is_too_long(&fields, index, page.style) {
                let room = screen_width(page.style) - FIELD_INDENT - "...".len() - SEE_ABOVE.len();
                let start = clipped(text.lines().next().unwrap_or_default(), room);
                page.verbatim(label, &(start + SEE_ABOVE));
            } else if label == "detail" || label == "cause" {
                page.field(label, text);
            } else {
                add_verbatim(page, label, text);
            }
        }
        self.inconclusive.iter().for_each(|it| it.add_to(page));
    }

    fn fields(&self, style: Style) -> Vec<Labelled> {
        let Finding { input, expected, fault } = self.finding();
        let mut fields = input_fields(&self.spec, input, self.stdin(), style);
        let mut add = |label: &str, text: String| fields.push((label.into(), text));
        let longest = if style.full { usize::MAX } else { LONGEST_ANSWER };
        // What a contest program printed is shown as it was printed.
        let shown = |answer: &Answer| match answer.to_json() {
            Value::String(text) if text.is_empty() && self.spec.rules.is_contest => {
                "nothing".into()
            }
            Value::String(text) if self.spec.rules.is_contest => clipped(&text, longest),
            _ => clipped(&answer.to_string(), longest),
        };
        match expected {
            Answer::Unknown if !self.spec.has_reference() || fault.turned.is_some() => {}
            Answer::Unknown => add("expected", "not known: no reference has answered it".into()),
            _ => add("expected", shown(expected)),
        }
        if let Some(actual) = &fault.actual {
            add("actual", shown(actual));
            add(
                "differs",
                first_difference(&expected.parts(), &actual.parts()).unwrap_or_default(),
            );
        }
        if let Some(Turned { input, answer, .. }) = fault.turned.as_deref() {
            let stdin = self.stdin().map(|_| self.spec.inputs.contest_text(input));
            let mut lines = Vec::new();
            for (name, text) in input_fields(&self.spec, input, stdin, style) {
                lines.push(if name == STDIN { text } else { format!("{name} = {text}") });
            }
            add("but on", lines.join("\n"));
            add("it gives", shown(answer));
        }
        add("detail", fault.detail.clone());
        if fault.kind == Kind::Crash {
            add("cause", cause_of_crash(&fault.printed).unwrap_or_default());
        }
        fields.retain(|(_, text)| !text.is_empty());
        fields
    }
}

/// What a program reads is not indented, so that a copy of it is the same input.
fn add_verbatim(page: &mut Page, label: &str, text: &str) {
    if label == STDIN {
        page.block(&format!("  {STDIN}\n{}\n", text.strip_suffix('\n').unwrap_or(text)));
    } else {
        page.verbatim(label, text);
    }
}

/// The line of a trace that names what was thrown, in any of the languages.
fn cause_of_crash(printed: &str) -> Option<String> {
    const SIGNS: [&str; 5] = ["Error", "Exception", "panic", "Sanitizer", "runtime error"];
    let is_cause =
        |line: &&str| !line.starts_with([' ', '\t']) && SIGNS.iter().any(|it| line.contains(it));
    printed.lines().rfind(is_cause).map(glimpse)
}

fn screen_width(style: Style) -> usize {
    if style.is_terminal { style.width } else { NARROW_SCREEN }
}

/// Whether the fields overflow the closing, and this one takes more than its share.
fn is_too_long(fields: &[Labelled], index: usize, style: Style) -> bool {
    let height = |(_, text): &Labelled| -> usize {
        let widths = text.lines().map(|line| FIELD_INDENT + line.chars().count());
        widths.map(|width| width.div_ceil(screen_width(style))).sum()
    };
    fields.iter().map(height).sum::<usize>() > CLOSING_LINES
        && height(&fields[index]) > (CLOSING_LINES / fields.len()).max(1)
}

/// Each argument, ready to paste.
fn input_fields(spec: &Spec, input: &Input, stdin: Option<String>, style: Style) -> Vec<Labelled> {
    let parameters = &spec.rules.signature.parameters;
    let names = parameters.iter().map(|parameter| parameter.name.clone());
    let mut fields: Vec<Labelled> = names.zip(input.written_as(parameters)).collect();
    fields.retain(|_| input.tests().len() == 1 && !input.signature().is_free_text());
    fields.extend(stdin.map(|text| (STDIN.into(), text)));
    for (_, text) in &mut fields {
        if text.len() > LONGEST_ARGUMENT && !style.full {
            *text = format!("{} (--json or a saved case has all of it)", glimpse(&text));
        }
    }
    fields
}

/// Adds a described problem's rules. One that stands only in the body of the statement would
/// otherwise make a false alarm that nobody could see through.
pub fn add_rules(page: &mut Page, spec: &Spec) {
    if spec.is_closed() {
        page.field("rules", "If the problem rules this input out, mend the generator.");
    } else if spec.is_described() {
        page.field("rules", &spec.rules.stated.join("\n"));
        let in_code = match spec {
            _ if spec.is_rust() => "give `Comparison::is_valid` a closure",
            _ if spec.code.validator.is_some() => "have the validator reject it",
            _ if spec.rules.is_contest => "give a --validator",
            _ if spec.has_reference() => "give the reference a function `is_valid(args...)`",
            _ => "name a file with a function `is_valid(args...)` as --checker",
        };
        let advice = "If the problem rules this input out, add that rule to its\ndescription";
        page.field("", &format!("{advice}, or {in_code}."));
    }
}

/// The error for trouble with the reference on an input, which no solution may be blamed for.
pub fn cannot_judge(spec: &Spec, headline: &str, input: &Input, why: &str) -> Error {
    let mut page = Page::new(Style::PLAIN);
    let subject = if spec.is_rust() { "nothing can" } else { "the solution cannot" };
    page.line(&format!("{headline}, so {subject} be judged:"));
    let stdin = spec.rules.is_contest.then(|| spec.inputs.contest_text(input));
    for (label, text) in input_fields(spec, input, stdin, page.style) {
        add_verbatim(&mut page, &label, &text);
    }
    page.field("detail", why);
    add_rules(&mut page, spec);
    anyhow!("{}", page.finish().trim_end())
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
