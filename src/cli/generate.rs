use std::io::{self, BufWriter, Write};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::Status;
use super::terminal::warn;
use crate::dice::fresh_seed;
use crate::statement::{Name, with_problem};
use crate::{Case, Edge, Problem, text};

/// Print generated grids
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridfuzz gen forest --count 100 --seed 1
  gridfuzz gen snakes --edge chained-ladders
  gridfuzz gen matrix --format plain | ./a.out")]
pub(super) struct Generate {
    /// A name or LeetCode number
    #[arg(ignore_case = true)]
    problem: Name,

    /// How many grids
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,

    /// The same seed gives the same grids [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Only grids that show this edge case; `gridfuzz list` names them
    #[arg(long, value_name = "NAME")]
    edge: Option<String>,

    /// How to write the grids
    #[arg(long, value_enum, default_value_t = Format::Json)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// One compact JSON grid a line
    Json,
    /// A line `ROWS COLUMNS`, then the rows, as contest programs read them
    Plain,
}

impl Generate {
    pub fn run(self) -> Result<Status> {
        with_problem!(self.problem, P => self.generate::<P>())
    }

    fn generate<P: Problem>(&self) -> Result<Status> {
        let edge = self.edge.as_deref().map(edge_named::<P>).transpose()?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        if self.seed.is_none() && io::IsTerminal::is_terminal(&io::stderr()) {
            warn(format_args!("seed {seed}"));
        }
        let cases = (0..).map(|index| Case::<P>::seeded(seed, index));
        let wanted =
            |case: &Case<P>| edge.is_none_or(|edge| (edge.shown_by)(case, &P::solve(case)));
        let mut out = BufWriter::new(io::stdout().lock());
        for case in cases.filter(wanted).take(self.count) {
            match self.format {
                Format::Json => writeln!(out, "{case}")?,
                Format::Plain => write!(out, "{}", text::plain(&case))?,
            }
        }
        out.flush()?;
        Ok(Status::Well)
    }
}

fn edge_named<P: Problem>(name: &str) -> Result<&'static Edge<P>> {
    if let Some(edge) = P::EDGES.iter().find(|edge| edge.name == name) {
        return Ok(edge);
    }
    let mut names: Vec<&str> = P::EDGES.iter().map(|edge| edge.name).collect();
    let known = names.join(", ");
    names.sort_by(|a, b| strsim::jaro(b, name).total_cmp(&strsim::jaro(a, name)));
    let close = names.first().filter(|close| strsim::jaro(close, name) > 0.7);
    let suggestion = close.map(|close| format!("Did you mean `{close}`? ")).unwrap_or_default();
    bail!("{} has no edge case `{name}`. {suggestion}It has: {known}", P::NAME)
}
