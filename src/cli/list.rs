use anyhow::Result;
use clap::Args;

use super::arguments::Problems;
use super::{Status, terminal};
use crate::Drawing;
use crate::statement::{Statement, with_problem};

/// Describe the problems, with their constraints, edge cases and known mistakes
#[derive(Args)]
#[command(after_help = "Example:\n  gridfuzz list snakes")]
pub(super) struct List {
    #[command(flatten)]
    problems: Problems,
}

impl List {
    pub fn run(self) -> Result<Status> {
        let pages = self
            .problems
            .chosen()
            .into_iter()
            .map(|name| with_problem!(name, P => describe::<P>()));
        terminal::say(pages.collect::<Vec<_>>().join("\n"))?;
        Ok(Status::Well)
    }
}

fn describe<P: Statement>() -> String {
    let mut page = Drawing::new(terminal::style());
    page.line(format_args!("{} (LeetCode {}): {}", P::NAME, P::NUMBER, P::TITLE));
    page.line(format_args!("  constraints: {}", P::CONSTRAINTS));
    page.line("  edge cases:");
    P::EDGES.iter().for_each(|edge| page.line(format_args!("    {}: {}", edge.name, edge.about)));
    page.line("  known mistakes:");
    P::MISTAKES
        .iter()
        .for_each(|mistake| page.line(format_args!("    {}: {}", mistake.name, mistake.about)));
    page.finish()
}
