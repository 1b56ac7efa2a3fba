use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;

use super::Status;
use super::arguments::{CorpusFolder, Problems, seconds};
use super::terminal::{self, StatusBar, say, warn};
use gridfuzz_core::engines::run::{Settings, run};
use gridfuzz_core::harness::Setup;
use gridfuzz_core::model::{BuiltIn, fresh_seed};
use gridfuzz_core::text::{Style, counted, shell_word};

/// A problem gets this many times the time of one whose tiny grids are all there are, where
/// generated grids can add nothing.
const USUAL_SHARE: u32 = 4;

/// Test the built-in fast solvers, without cargo-fuzz
#[derive(Args)]
#[command(after_help = "\
In a checkout, or with a corpus folder named, failures and missing edge cases are saved there.

Examples:
  gridfuzz run
  gridfuzz run forest snakes --seed 7 --cases 100000")]
pub(super) struct RunCommand {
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

    /// Also show the seed, the hits of each edge case, the records and each file saved
    #[arg(long)]
    full: bool,

    #[command(flatten)]
    corpus: CorpusFolder,
}

impl RunCommand {
    pub fn run(self) -> Result<Status> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let weight =
            |problem: &&BuiltIn| if problem.spec.rules.tiny_are_all { 1 } else { USUAL_SHARE };
        let problems = self.problems.chosen();
        let mut status = Status::Well;
        for problem in &problems {
            let time = self.time * weight(problem) / problems.iter().map(weight).sum();
            status = status.max(self.campaign(problem, seed, time)?);
        }
        Ok(status)
    }

    fn campaign(&self, problem: &BuiltIn, seed: u64, time: Duration) -> Result<Status> {
        let setup = Setup { corpus: self.corpus.corpus(), ..Setup::new(problem.spec.clone()) };
        let settings = Settings {
            seed: Some(seed),
            cases: self.cases,
            time: self.cases.is_none().then_some(time),
            jobs: self.jobs.map(usize::from),
            corpus: setup.corpus.folder.clone(),
            keeps_going: false,
        };

        let (progress, started) = (StatusBar::new(problem.name), Instant::now());
        let mut report = run(setup, &settings, &mut |grids, planned| {
            let done = match self.cases {
                Some(_) => grids as f64 / planned as f64,
                None => started.elapsed().div_duration_f64(time),
            };
            progress.show(done, counted(grids, "grid"));
        })?;
        drop(progress);

        let mut command =
            format!("gridfuzz run {} --seed {seed} --cases {}", problem.name, report.generated);
        if let Some(folder) = self.corpus.chosen() {
            command += &format!(" --corpus={}", shell_word(folder.display()));
        }
        report.failure.iter_mut().for_each(|it| it.commands.push(("replay", command.clone())));
        report.save_notes.iter().filter(|save| !save.is_saved).for_each(|save| warn(&save.note));
        say(report.render(Style { full: self.full, ..terminal::style() }))?;
        Ok(Status::wrong_if(report.failure.is_some()))
    }
}
