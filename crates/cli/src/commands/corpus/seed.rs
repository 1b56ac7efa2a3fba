use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};

use super::writer;
use crate::commands::Status;
use crate::commands::arguments::{OneProblem, seconds};
use crate::commands::terminal::{StatusBar, say};
use crate::seeding::{self, SeedOptions, is_seeded};
use gridfuzz_core::harness::Setup;
use gridfuzz_core::text::{counted, printable};

/// Store a small, strong test set, made from the reference alone
#[derive(Args)]
#[command(after_help = "\
Example:
  gridfuzz corpus seed oranges.txt --against brute.py --corpus tests")]
pub(super) struct Seed {
    #[command(flatten)]
    pub problem: OneProblem,

    /// How many cases the set is to have, counting those of an earlier run
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u16).range(1..))]
    count: u16,

    /// About how long it may take; with more, a slow reference answers larger cases
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    time: Duration,

    /// Another seed gives other cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Seed {
    pub fn run(&self, setup: &Setup) -> Result<Status> {
        let (name, mut writer) = (&setup.spec.name, writer(setup)?);
        let options = SeedOptions { seed: self.seed, time: self.time, count: self.count.into() };
        let progress = StatusBar::new(name);
        let new =
            seeding::run(setup, options, &writer.cases, move |done, it| progress.show(done, it))?;
        let (earlier, added) = (writer.cases.iter().filter(|it| is_seeded(it)).count(), new.len());
        for (kind, case) in new {
            let why = printable(&case.why);
            say(format_args!("saved {}: {why}\n", writer.add(&format!("seed-{kind}"), case)?))?;
        }
        say(format_args!(
            "{name}: {} added, {} seeded in all\n",
            counted(added, "case"),
            earlier + added
        ))?;
        Ok(Status::Well)
    }
}
