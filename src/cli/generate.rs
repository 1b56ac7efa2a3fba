use std::io::{self, BufWriter, Write};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::Status;
use super::terminal::warn;
use crate::generate::schedule::numbered;
use crate::model::{EdgeCase, Input, Rules, fresh_seed};
use crate::problems::built_in::BuiltIn;
use crate::text::grouped;

/// After this many grids in a row that do not show an edge case, it is taken to be out of reach.
/// The rarest of the built-in ones comes about once in a thousand.
const MOST_MISSES: u64 = 100_000;
/// How alike two names must be, from 0 to 1, for one to be suggested. clap uses the same.
const ALIKE: f64 = 0.7;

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
    problem: &'static BuiltIn,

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
        let rules = &*self.problem.rules;
        let edge = self.edge.as_deref().map(|name| edge_named(rules, name)).transpose()?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        if self.seed.is_none() && io::IsTerminal::is_terminal(&io::stderr()) {
            warn(format_args!("seed {seed}"));
        }
        let mut inputs = (0..).map(|index| numbered(rules, seed, index));
        let mut out = BufWriter::new(io::stdout().lock());
        for _ in 0..self.count {
            let input = next_showing(rules, edge, &mut inputs)?;
            match self.format {
                Format::Json => writeln!(out, "{input}")?,
                Format::Plain => write!(out, "{}", input.grid().plain())?,
            }
        }
        out.flush()?;
        Ok(Status::Well)
    }
}

fn next_showing(
    rules: &dyn Rules,
    edge: Option<&EdgeCase>,
    inputs: &mut impl Iterator<Item = Input>,
) -> Result<Input> {
    for input in inputs.take(MOST_MISSES as usize) {
        let Some(edge) = edge else { return Ok(input) };
        if (edge.shown_by)(&input, &rules.info().fast_solvers[0].answer(&input)?) {
            return Ok(input);
        }
    }
    bail!("none of {} generated grids in a row shows that edge case", grouped(MOST_MISSES))
}

fn edge_named<'a>(rules: &'a dyn Rules, name: &str) -> Result<&'a EdgeCase> {
    let info = rules.info();
    if let Some(edge) = info.edges.iter().find(|edge| edge.name == name) {
        return Ok(edge);
    }
    let names: Vec<&str> = info.edges.iter().map(|edge| edge.name).collect();
    let likeness = |other: &str| strsim::jaro(other, name);
    let suggestion = match names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(closest) if likeness(closest) > ALIKE => format!("Did you mean `{closest}`? "),
        _ => String::new(),
    };
    bail!("{} has no edge case `{name}`. {suggestion}It has: {}", info.name, names.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Digits, input};

    #[test]
    fn an_edge_case_that_is_out_of_reach_is_an_error() {
        let never = EdgeCase { name: "never", about: "", shown_by: Box::new(|_, _| false) };
        let mut inputs = std::iter::repeat(input("[[1]]"));
        let error = next_showing(&Digits::new(), Some(&never), &mut inputs).unwrap_err();
        assert!(error.to_string().contains("none of 100,000 generated grids"));
    }
}
