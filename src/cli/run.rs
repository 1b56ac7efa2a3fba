use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;

use super::Status;
use super::arguments::{CorpusFolder, Problems, seconds};
use super::terminal::{self, Progress, say, warn};
use crate::dice::fresh_seed;
use crate::harness::shrink::Budget;
use crate::statement::{Name, Statement, with_problem};
use crate::text::counted;
use crate::{Campaign, Case};

/// Test the fast solvers on the corpus, every tiny grid, and generated grids
#[derive(Args)]
#[command(after_help = "\
In a checkout, or with a corpus folder named, failures and missing edge cases are saved there.

Examples:
  gridfuzz run
  gridfuzz run forest snakes --seed 7 --cases 100000")]
pub(super) struct Run {
    #[command(flatten)]
    problems: Problems,

    /// The same seed gives the same grids [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Stop after this many generated grids of each problem
    #[arg(long, value_name = "N", conflicts_with = "time")]
    cases: Option<u64>,

    /// Stop after this long in all
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    time: Duration,

    /// How many threads [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,

    #[command(flatten)]
    corpus: CorpusFolder,
}

impl Run {
    pub fn run(self) -> Result<Status> {
        let (seed, started) = (self.seed.unwrap_or_else(fresh_seed), Instant::now());
        say(format_args!("seed {seed}\n"))?;
        // Generated grids can add nothing where the tiny ones are all there are.
        let weight = |name: &Name| if with_problem!(name, P => P::EXHAUSTIVE) { 1 } else { 4 };
        let problems = self.problems.chosen();
        let mut status = Status::Well;
        for (done, name) in problems.iter().enumerate() {
            let left = self.time.saturating_sub(started.elapsed());
            let time = left * weight(name) / problems[done..].iter().map(weight).sum();
            status = status.max(with_problem!(name, P => self.campaign::<P>(seed, time))?);
        }
        let verdict = if status == Status::Well { "no failure" } else { "FAILED" };
        say(format_args!("\n{verdict}, in {:.1} s\n", started.elapsed().as_secs_f64()))?;
        Ok(status)
    }

    fn campaign<P: Statement>(&self, seed: u64, time: Duration) -> Result<Status> {
        let mut campaign = Campaign::new(P::VALUE).seed(seed);
        (campaign.corpus, campaign.budget) = (self.corpus.corpus(), Budget::FULL);
        if let Some(jobs) = self.jobs {
            campaign = campaign.jobs(jobs.into());
        }
        campaign =
            if let Some(cases) = self.cases { campaign.cases(cases) } else { campaign.time(time) };
        let planned = self.cases.map(|cases| cases as f64 + Case::<P>::tiny().count() as f64);

        let (progress, started) = (Progress::new(P::NAME), Instant::now());
        let report = campaign.run_with(|grids| {
            let done = planned
                .map_or(started.elapsed().div_duration_f64(time), |planned| grids as f64 / planned);
            progress.show(done, counted(grids, "grid"));
        })?;
        drop(progress);

        say(format_args!("\n{}", report.summary))?;
        for note in &report.notes {
            if note.starts_with("warning") { warn(note) } else { say(format_args!("  {note}\n"))? }
        }
        let Some(mut failure) = report.failure else { return Ok(Status::Well) };
        failure.note(
            "replay",
            format_args!("gridfuzz run {} --seed {seed} --cases {}", P::NAME, report.generated),
        );
        say(format_args!("\n{}", failure.render(terminal::style())))?;
        Ok(Status::Wrong)
    }
}
