use std::io::{self, Write};

use anyhow::Result;
use clap::Args;

use super::input::Input;
use super::{Status, terminal};
use crate::harness::solver::to_json;
use crate::statement::{Name, with_problem};
use crate::text::drawing::Style;
use crate::{Drawing, Problem};

/// Print the answer for each grid, as a line of JSON or with its proof
#[derive(Args)]
#[command(after_help = "\
Grids can be pasted from a statement, a wrong-answer page, source code or a spreadsheet.

Examples:
  echo '[[1,2,3],[0,0,4],[7,6,5]]' | gridfuzz solve forest --explain
  gridfuzz gen 909 --count 5 | gridfuzz solve 909")]
pub(super) struct Solve {
    /// A name or LeetCode number
    #[arg(ignore_case = true)]
    problem: Name,

    #[command(flatten)]
    input: Input,

    /// Draw the grid, and why the answer is what it is
    #[arg(long)]
    explain: bool,

    /// Leave nothing out of a long explanation
    #[arg(long, requires = "explain")]
    full: bool,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        with_problem!(self.problem, P => self.solve::<P>())
    }

    fn solve<P: Problem>(&self) -> Result<Status> {
        let style = Style { full: self.full, ..terminal::style() };
        let mut out = io::stdout().lock();
        for (number, case) in self.input.cases::<P>()?.enumerate() {
            let case = case?;
            let answer = to_json(&P::solve(&case)).to_string();
            if !self.explain {
                out.write_all((answer + "\n").as_bytes())?;
                continue;
            }
            let mut drawing = Drawing::new(style);
            if number > 0 {
                drawing.line("");
            }
            P::draw(&case, &mut drawing);
            // A large matrix has just been laid out.
            if self.full || drawing.fits(answer.len() + 8) {
                drawing.line(format_args!("answer: {answer}"));
            }
            out.write_all(drawing.finish().as_bytes())?;
        }
        Ok(Status::Well)
    }
}
