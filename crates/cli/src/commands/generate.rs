use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::Status;
use super::against::Against;
use super::arguments::OneProblem;
use super::problem::warn_of_unkept_rules;
use super::terminal::warn;
use gridfuzz_core::generate::schedule::{Size, numbered};
use gridfuzz_core::harness::{Session, Setup};
use gridfuzz_core::model::{Ask, EdgeCase, Input, Spec, fresh_seed};
use gridfuzz_core::text::grouped;
use gridfuzz_core::timeouts::BOUNDED_ANSWER;

/// After this many grids in a row that will not do, what is wanted is taken to be out of reach.
/// The rarest built-in edge case comes about once in a thousand.
const MOST_MISSES: u64 = 100_000;

/// Print generated inputs
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridfuzz gen oranges.txt --count 100
  gridfuzz gen forest --count 100 --seed 1
  gridfuzz gen snakes --edge chained-ladders
  gridfuzz gen matrix --format plain | ./a.out")]
pub(super) struct Generate {
    #[command(flatten)]
    problem: OneProblem,

    /// How many grids
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,

    /// The same seed gives the same grids [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Only grids that show this edge case; `gridfuzz list` names them
    #[arg(long, value_name = "NAME")]
    edge: Option<String>,

    /// Give inputs of the sweep from this number on, as `check --time-limit` names them
    #[arg(long, value_name = "N", conflicts_with = "edge")]
    sweep: Option<u32>,

    /// The most cells of those [default: the largest size]
    #[arg(long, value_name = "N", requires = "sweep")]
    cells: Option<usize>,

    /// How to write the grids
    #[arg(long, value_enum, default_value_t = OutputFormat::Json)]
    format: OutputFormat,

    #[command(flatten)]
    against: Against,
}

#[derive(Clone, Copy, ValueEnum)]
enum OutputFormat {
    /// A line of JSON each: the grid, or an array of all the arguments if there are several
    Json,
    /// A line `ROWS COLUMNS`, then the rows, as contest programs read them; or as a `stdin:` rule has it
    Plain,
}

impl Generate {
    pub fn run(self) -> Result<Status> {
        let spec = self.problem.named.open(&self.against)?;
        warn_of_unkept_rules(&spec);
        let seed = self.seed.unwrap_or_else(fresh_seed);
        if self.seed.is_none() && io::IsTerminal::is_terminal(&io::stderr()) {
            warn(format_args!("seed {seed}"));
        }
        spec.rules.remarks.iter().for_each(|remark| warn(format_args!("note: {remark}")));
        // Only running code can validate an input, and only a bound on the answer needs that answer.
        let ask = match spec.rules.on_answer.is_empty() {
            true => spec.is_described().then_some(Ask::ValidityOnly),
            false => spec.has_reference().then_some(BOUNDED_ANSWER),
        };
        Setup::new(spec).run(move |session| self.print(session, seed, ask))
    }

    fn print(&self, session: &mut Session, seed: u64, ask: Option<Ask>) -> Result<Status> {
        let spec = Arc::clone(&session.spec);
        let edge = self.edge.as_deref().map(|name| edge_named(&spec, name)).transpose()?;
        let mut is_wanted = |input: &Input| match (edge, ask) {
            (Some(edge), _) => Ok((edge.shown_by)(input, &spec.own.fast_solvers[0].answer(input)?)),
            (None, Some(ask)) => Ok(session.reference.ask(input, ask)?.is_ok()),
            (None, None) => Ok(true),
        };
        let cells = self.cells.unwrap_or(spec.rules.most_cells());
        let mut inputs = (0..).map(|index| match self.sweep {
            Some(first) => Size::Near(cells).swept(&spec, seed, u64::from(first) + index),
            None => numbered(&spec, seed, index),
        });
        let mut out = BufWriter::new(io::stdout().lock());
        for _ in 0..self.count {
            let input = next_wanted(&mut inputs, &mut is_wanted)?;
            match self.format {
                OutputFormat::Json => writeln!(out, "{input}")?,
                OutputFormat::Plain => write!(out, "{}", spec.inputs.contest_text(&input))?,
            }
        }
        out.flush()?;
        Ok(Status::Well)
    }
}

fn next_wanted(
    inputs: &mut impl Iterator<Item = Input>,
    mut is_wanted: impl FnMut(&Input) -> Result<bool>,
) -> Result<Input> {
    for input in inputs.take(MOST_MISSES as usize) {
        if is_wanted(&input)? {
            return Ok(input);
        }
    }
    bail!(
        "none of {} generated inputs in a row is valid and of the kind asked for",
        grouped(MOST_MISSES)
    )
}

fn edge_named<'a>(spec: &'a Spec, name: &str) -> Result<&'a EdgeCase> {
    if let Some(edge) = spec.own.edges.iter().find(|edge| edge.name == name) {
        return Ok(edge);
    }
    let names: Vec<&str> = spec.own.edges.iter().map(|edge| edge.name).collect();
    bail!("{} has no edge case `{name}`. It has: {}", spec.name, names.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridfuzz_core::testing::input;

    #[test]
    fn an_edge_case_that_is_out_of_reach_is_an_error() {
        let error = next_wanted(&mut std::iter::repeat(input("[[1]]")), |_| Ok(false)).unwrap_err();
        assert!(error.to_string().contains("none of 100,000 generated inputs"));
    }
}
