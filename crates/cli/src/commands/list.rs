use anyhow::{Error, Result, ensure};
use clap::Args;

use super::against::Against;
use super::arguments::AnyProblems;
use super::problem::warn_of_unkept_rules;
use super::{Status, terminal};
use crate::built_in::built_in;
use gridfuzz_core::described::Draft;
use gridfuzz_core::model::{BuiltIn, Notation, Parameter, Spec};
use gridfuzz_core::text::drawing::Drawing;
use gridfuzz_core::text::{counted, printable};

/// Show a problem's rules as understood, or the built-in problems
#[derive(Args)]
#[command(after_help = "Examples:\n  gridfuzz list snakes\n  gridfuzz list oranges.txt")]
pub(super) struct List {
    #[command(flatten)]
    problems: AnyProblems,

    #[command(flatten)]
    against: Against,
}

impl List {
    pub fn run(self) -> Result<Status> {
        let mut pages = Vec::new();
        let specs = self.problems.open(&self.against);
        if let Some(Draft { text, .. }) = specs.as_ref().err().and_then(Error::downcast_ref) {
            terminal::say(printable(text))?;
        }
        for spec in &specs? {
            ensure!(!spec.rules.signature.is_free_text(), "a generator has no rules to list");
            warn_of_unkept_rules(spec);
            let built_in =
                built_in().iter().find(|it| it.name == spec.name && !spec.is_described());
            pages.push(match (built_in, &spec.rules.translation) {
                (Some(problem), _) => describe(problem),
                (_, Some(text)) => as_description(text, spec),
                _ => as_understood(spec),
            });
        }
        terminal::say(pages.join("\n"))?;
        Ok(Status::Well)
    }
}

fn describe(problem: &BuiltIn) -> String {
    let mut page = Drawing::new(terminal::style());
    page.line(format_args!("{} (LeetCode {}): {}", problem.name, problem.number, problem.title));
    page.line(format_args!("  constraints: {}", problem.constraints));
    page.line("  edge cases:");
    for edge in &problem.spec.own.edges {
        page.line(format_args!("    {}: {}", edge.name, edge.about));
    }
    page.line("  known mistakes:");
    for mistake in &problem.spec.own.mistakes {
        page.line(format_args!("    {}: {}", mistake.solver.name, mistake.about));
    }
    page.finish()
}

/// Ready to be saved and edited.
fn as_description(text: &str, spec: &Spec) -> String {
    let notes: String =
        spec.rules.remarks.iter().map(|remark| format!("# note: {remark}\n")).collect();
    printable(format_args!("{text}{notes}"))
}

fn as_understood(spec: &Spec) -> String {
    let mut page = Drawing::new(terminal::style());
    let (noun, size) =
        (spec.rules.signature.noun(), spec.rules.signature.cells_in_words(spec.rules.largest_area));
    let examples = counted(spec.rules.examples.len(), "example");
    page.line(format_args!("{}: {noun}s of up to {size}; {examples}", printable(&spec.name)));
    page.line("  arguments:");
    for parameter in &spec.rules.signature.parameters {
        page.line(format_args!("    {}: {}", parameter.name, kind(parameter)));
    }
    page.line("  rules:");
    for rule in spec.rules.stated.iter() {
        page.line(format_args!("    {rule}"));
    }
    for remark in &spec.rules.remarks {
        page.line(format_args!("  note: {remark}"));
    }
    for doubt in &spec.rules.doubts {
        page.line(format_args!("  {}", doubt.cause));
    }
    page.finish()
}

fn kind(parameter: &Parameter) -> &'static str {
    match (parameter.depth, parameter.notation) {
        (0, Notation::Numbers) => "an integer",
        (0, _) => "a character",
        (1, Notation::Numbers) => "a list of integers",
        (1, Notation::Characters) => "a list of characters",
        (1, Notation::Strings | Notation::FreeText) => "a string",
        _ if parameter.is_ragged => "a list of words, which may differ in length",
        _ if !parameter.letter_columns.is_empty() => "rows of integers and characters",
        (_, Notation::Numbers) => "rows of integers",
        (_, Notation::Characters) => "rows of characters",
        (_, Notation::Strings | Notation::FreeText) => "rows as strings",
    }
}
