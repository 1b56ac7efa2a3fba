use std::io::{self, Write};

use anyhow::Result;
use clap::Args;

use super::against::Against;
use super::arguments::OneProblem;
use super::paste::Paste;
use super::{Status, terminal};
use gridfuzz_core::harness::{Session, Setup};
use gridfuzz_core::text::drawing::Drawing;
use gridfuzz_core::text::{Style, clipped, printable};

/// Print the answer for each grid, or draw its proof
#[derive(Args)]
#[command(after_help = "\
Grids can be pasted from a statement, a wrong-answer page, source code or a spreadsheet.

Examples:
  echo '[[1,2,3],[0,0,4],[7,6,5]]' | gridfuzz solve forest --explain
  gridfuzz solve oranges.txt --against brute.py < examples.txt
  gridfuzz gen 909 --count 5 | gridfuzz solve 909")]
pub(super) struct Solve {
    #[command(flatten)]
    problem: OneProblem,

    #[command(flatten)]
    paste: Paste,

    /// Draw the grid, and why the answer is what it is
    #[arg(long)]
    explain: bool,

    /// Leave nothing out of a long explanation
    #[arg(long, requires = "explain")]
    full: bool,

    #[command(flatten)]
    against: Against,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        Setup::new(self.problem.with_reference(&self.against)?)
            .run(move |session| self.solve(session))
    }

    fn solve(&self, session: &mut Session) -> Result<Status> {
        let spec = session.spec.clone();
        let style = Style { full: self.full, ..terminal::style() };
        let mut out = io::stdout().lock();
        for (number, input) in self.paste.inputs(&spec)?.enumerate() {
            let input = input?;
            let answer = match spec.own.fast_solvers.first() {
                Some(fastest) => fastest.answer(&input)?,
                None => session.reference.answer(&input)?,
            };
            let answer = printable(answer.to_json());
            if !self.explain {
                out.write_all((answer + "\n").as_bytes())?;
                continue;
            }
            let mut drawing = Drawing::new(style);
            if number > 0 {
                drawing.line("");
            }
            spec.inputs.draw(&input, &mut drawing);
            let room = if self.full { usize::MAX } else { style.width - "...".len() };
            drawing.line(clipped(&format!("answer: {answer}"), room));
            out.write_all(drawing.finish().as_bytes())?;
        }
        Ok(Status::Well)
    }
}
