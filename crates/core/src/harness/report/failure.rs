//! Laying out a failure on one screen.
//!
//! The verdict, the input and the notes come first in importance. The answers, what was printed and the drawing share
//! the lines that are left, in that order. What must be whole and is too long for the screen stands above it.

use anyhow::{Error, anyhow};
use serde_json::Value;

use super::side_by_side::SideBySide;
use crate::harness::failure::Failure;
use crate::harness::judge::{Finding, Turned};
use crate::model::{Answer, Input, Kind, Spec, catch};
use crate::text::drawing::Drawing;
use crate::text::{FIELD_INDENT, Ink, Page, Style, clipped, glimpse, printable, window};

/// What a terminal of 24 lines has left, between the command and the next prompt.
const SCREEN_LINES: usize = 22;
/// A longer input would leave the answers no room.
const MOST_INPUT_LINES: usize = 12;
/// Enough for the exception of a trace, and for the frames next to it.
const MOST_PRINTED_LINES: usize = 7;
/// The most characters shown of an argument. The largest grids of the built-in problems fit.
const LONGEST_ARGUMENT: usize = 50_000;

/// These are public only for the command.
#[doc(hidden)]
impl Failure {
    pub fn render(&self, style: Style) -> String {
        let doubt = if self.inconclusive.is_some() { "inconclusive: " } else { "" };
        let sentence = format!("{doubt}{}", self.headline(&self.finding().fault.solver));
        let headline =
            format!("{}: {}", printable(&self.spec().name), style.paint(&sentence, Ink::Alert));
        self.render_within(&headline, "", false, style)
    }

    /// The caller's `closing` follows the failure's own notes. With `has_all_prints`, nothing that was printed is cut.
    pub fn render_within(
        &self,
        headline: &str,
        closing: &str,
        has_all_prints: bool,
        style: Style,
    ) -> String {
        let Finding { input, fault, .. } = self.finding();
        let headline = style.fit(headline) + "\n";
        // Where a stored case is at fault, the input is shown as its file has it.
        let is_as_stored = fault.kind == Kind::WrongStoredAnswer && input.tests().len() == 1;
        let mut input =
            input_lines(self.spec(), input, self.stdin().filter(|_| !is_as_stored), style);
        let mut above = String::new();
        if style.height(&input) > MOST_INPUT_LINES {
            above = std::mem::take(&mut input) + "\n";
        }
        let closing = self.own_closing(style) + closing;

        let mut room = if style.full { usize::MAX } else { SCREEN_LINES };
        let mut room_after = |lines: &[&String]| {
            room = room.saturating_sub(lines.iter().map(|lines| style.height(lines)).sum());
            room
        };
        let side_by_side = SideBySide::of(self.spec(), self.finding());
        let room_for_answers = room_after(&[&headline, &input, &closing]);
        let answers = self.answer_lines(side_by_side.as_ref(), room_for_answers, style);

        let room_for_prints = room_after(&[&answers]);
        let mut page = Page::new(style);
        let cause = line_of_cause(&fault.printed);
        let whole = Style { full: style.full || has_all_prints, ..style };
        page.verbatim("printed", &excerpt(&fault.printed, cause, room_for_prints, whole));
        let mut printed = page.finish();
        if has_all_prints && style.height(&printed) > room_for_prints {
            above = std::mem::take(&mut printed) + "\n" + &above;
        }

        // Plain rows add nothing if there is only one, or a program's input shows them already.
        let has_rows = self.finding().input.main_table().rows > 1 && !self.spec().rules.is_contest;
        let helps = match self.spec().is_described() {
            true => self.spec().rules.has_marks || has_rows,
            // A problem's own drawing would show an expected table a second time.
            false => side_by_side.is_none(),
        };
        let room_for_drawing = if helps || style.full { room_after(&[&printed]) } else { 0 };
        let drawing = self.drawing(room_for_drawing, style);
        [above, headline, drawing, input, answers, printed, closing].concat()
    }

    /// As many of its paragraphs as there is room for, each with a blank line after it.
    fn drawing(&self, room: usize, style: Style) -> String {
        let mut drawing = Drawing::new(style);
        if room > 0
            && let Err(panic) =
                catch(|| self.spec().inputs.draw(&self.finding().input, &mut drawing))
        {
            drawing.line(format_args!("(the drawing {panic})"));
        }
        let mut shown = String::new();
        for paragraph in drawing.finish().trim_end().split_terminator("\n\n") {
            let longer = format!("{shown}{paragraph}\n\n");
            if style.height(&longer) > room {
                break;
            }
            shown = longer;
        }
        shown
    }

    fn answer_lines(&self, side_by_side: Option<&SideBySide>, room: usize, style: Style) -> String {
        let (spec, Finding { expected, fault, .. }) = (self.spec(), self.finding());
        let shown = |answer: &Answer| {
            // What a contest program printed is shown as it was printed.
            let text = match answer.to_json() {
                Value::String(text) if spec.rules.is_contest && text.is_empty() => "nothing".into(),
                Value::String(text) if spec.rules.is_contest => text,
                _ => answer.to_string(),
            };
            excerpt(&text, 0, room / 2, style)
        };
        let mut page = Page::new(style);
        if side_by_side.is_none() || style.full {
            if !matches!(expected, Answer::Unknown) {
                page.verbatim("expected", &shown(expected));
            }
            page.verbatim("actual", &fault.actual.as_ref().map(shown).unwrap_or_default());
        }
        if let Some(side_by_side) = side_by_side {
            side_by_side.add_to(&mut page, room.saturating_sub(style.height(&fault.detail)));
        }
        if let Some(Turned { input, answer, .. }) = fault.turned.as_deref() {
            page.verbatim("but on", &excerpt(&input.to_string(), 0, room / 2, style));
            page.verbatim("it gives", &shown(answer));
        }
        page.field("detail", &fault.detail);
        page.finish()
    }

    fn own_closing(&self, style: Style) -> String {
        let mut page = Page::new(style);
        self.inconclusive.iter().for_each(|it| it.add_to(&mut page));
        for (label, text) in &self.notes {
            page.field(label, text);
        }
        if style.full {
            page.field("rules", &self.spec().rules.stated.join("\n"));
            page.field("", &advice_on_rules(self.spec()));
        }
        for (label, command) in &self.commands {
            page.verbatim(label, command);
        }
        page.finish()
    }
}

/// The index of the line of a trace that names its cause. Of anything else that was printed, the end matters most.
fn line_of_cause(printed: &str) -> usize {
    const SIGNS: [&str; 5] = ["Error", "Exception", "panic", "Sanitizer", "runtime error"];
    let lines = Vec::from_iter(printed.lines());
    let is_cause = |line: &&str| !line.starts_with(' ') && SIGNS.iter().any(|it| line.contains(it));
    lines.iter().rposition(is_cause).unwrap_or(lines.len().saturating_sub(1))
}

/// The lines of `text` round the one at `focus` that fit in `room`, or all of them if the report is full.
fn excerpt(text: &str, focus: usize, room: usize, style: Style) -> String {
    if style.full {
        return text.into();
    }
    let text = printable(text).replace('\t', "    ");
    let lines = Vec::from_iter(text.lines());
    // The line in focus may take a second line, and another may say what is left out.
    let most = room.saturating_sub(2).clamp(1, MOST_PRINTED_LINES);
    let shown = window(lines.len(), focus, most);

    let mut excerpt = String::new();
    for index in shown.clone() {
        let height = if lines.len() == 1 { most } else { 1 + usize::from(index == focus) };
        excerpt += &(without_middle(lines[index], height * style.width - FIELD_INDENT) + "\n");
    }
    if shown.len() < lines.len() {
        excerpt += "(more lines are left out)";
    }
    excerpt
}

/// The end of a long line stays, as a trace names the file and the line there.
fn without_middle(line: &str, most: usize) -> String {
    let (length, ending) = (line.chars().count(), most / 3);
    if length <= most {
        return line.into();
    }
    clipped(line, most - ending - "...".len())
        + &String::from_iter(line.chars().skip(length - ending))
}

/// The input, ready to paste: what a program reads, or else each argument.
fn input_lines(spec: &Spec, input: &Input, stdin: Option<String>, style: Style) -> String {
    let whole_if_not_huge = |text: String| match text.len() > LONGEST_ARGUMENT && !style.full {
        true => format!("{} (--full or a saved case has all of it)", glimpse(&text)),
        false => text,
    };
    if let Some(text) = stdin.map(whole_if_not_huge) {
        // It is not indented, so that a copy of it is the same input.
        return format!("  stdin\n{}\n", printable(text.strip_suffix('\n').unwrap_or(&text)));
    }
    let (mut page, parameters) = (Page::new(style), &spec.rules.signature.parameters);
    for (parameter, text) in parameters.iter().zip(input.written_as(parameters)) {
        page.verbatim(&format!("{} =", parameter.name), &whole_if_not_huge(text));
    }
    page.finish()
}

/// A rule that stands only in the body of a statement makes a false alarm, which only the user can see through.
pub fn advice_on_rules(spec: &Spec) -> String {
    let in_code = match spec {
        _ if spec.is_closed() => return "If this input is invalid, fix the generator.".into(),
        _ if !spec.is_described() => return String::new(),
        _ if spec.is_rust() => "give `Comparison::is_valid` a closure",
        _ if spec.code.validator.is_some() => "have the validator reject it",
        _ if spec.rules.is_contest => "give a --validator",
        _ if spec.has_reference() => "give the reference a function `is_valid(args...)`",
        _ => "name a file with a function `is_valid(args...)` as --checker",
    };
    format!("If the problem rules this input out, add that rule to its\ndescription, or {in_code}.")
}

/// The error for trouble with the reference on an input, which no solution may be blamed for.
pub fn cannot_judge(spec: &Spec, headline: &str, input: &Input, why: &str, next: &str) -> Error {
    let mut page = Page::new(Style::PLAIN);
    let subject = if spec.is_rust() { "nothing can" } else { "the solution cannot" };
    page.line(&format!("{headline}, so {subject} be judged:"));
    let stdin = spec.rules.is_contest.then(|| spec.inputs.contest_text(input));
    page.block(&input_lines(spec, input, stdin, page.style));
    page.field("detail", why);
    page.field("next", next);
    anyhow!("{}", page.finish().trim_end())
}
