use anyhow::Result;
use clap::Args;

use super::arguments::Problems;
use super::{Status, terminal};
use crate::problems::built_in::BuiltIn;
use crate::text::drawing::Drawing;

/// Describe the problems, with their constraints, edge cases and known mistakes
#[derive(Args)]
#[command(after_help = "Example:\n  gridfuzz list snakes")]
pub(super) struct List {
    #[command(flatten)]
    problems: Problems,
}

impl List {
    pub fn run(self) -> Result<Status> {
        let pages: Vec<_> = self.problems.chosen().into_iter().map(describe).collect();
        terminal::say(pages.join("\n"))?;
        Ok(Status::Well)
    }
}

fn describe(problem: &BuiltIn) -> String {
    let mut page = Drawing::new(terminal::style());
    page.line(format_args!("{} (LeetCode {}): {}", problem.name(), problem.number, problem.title));
    page.line(format_args!("  constraints: {}", problem.constraints));
    page.line("  edge cases:");
    for edge in &problem.rules.info().edges {
        page.line(format_args!("    {}: {}", edge.name, edge.about));
    }
    page.line("  known mistakes:");
    for mistake in &problem.rules.info().mistakes {
        page.line(format_args!("    {}: {}", mistake.solver.name, mistake.about));
    }
    page.finish()
}
