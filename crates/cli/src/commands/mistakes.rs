use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::Status;
use super::arguments::{CorpusFolder, Problems, seconds};
use super::terminal::{StatusBar, say};
use gridfuzz_core::generate::schedule::numbered;
use gridfuzz_core::harness::{Finding, Goal, Limits, Session, Setup, Subject};
use gridfuzz_core::text::grouped;

/// Measure how soon each known mistake is found
#[derive(Args)]
#[command(after_help = "\
Each hunt has generated grids only: no corpus, and no list of tiny grids. Cases, time and size
are medians over the seeds. The exit status is 1 if any hunt misses.

Example:
  gridfuzz mistakes snakes")]
pub(super) struct Mistakes {
    #[command(flatten)]
    problems: Problems,

    /// How many seeds to hunt each mistake with
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=1000))]
    seeds: u64,

    /// The first of the seeds
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Give up a hunt after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "5")]
    time: Duration,

    /// Print one JSON object per mistake, with every hunt
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    corpus: CorpusFolder,
}

#[derive(Serialize)]
struct Score {
    problem: &'static str,
    mistake: &'static str,
    seeds: u64,
    found: usize,
    cases: Option<u64>,
    seconds: Option<f64>,
    cells: Option<usize>,
    corpus_exposes: bool,
    finds: Vec<Catch>,
}

#[derive(Serialize)]
struct Catch {
    seed: u64,
    cases: u64,
    seconds: f64,
    cells: usize,
    /// Cells that are not blank.
    filled: usize,
}

impl Mistakes {
    pub fn run(self) -> Result<Status> {
        if !self.json {
            say(row(["problem", "mistake", "found", "cases", "time", "cells", "corpus"]
                .map(String::from)))?;
        }
        let mut missed = false;
        for problem in self.problems.chosen() {
            let spec = &*problem.spec;
            let stored = self.corpus.existing()?.load(spec)?;
            for (index, mistake) in spec.own.mistakes.iter().enumerate() {
                let subject = Subject::Mistake(index);
                let setup = Setup { subject, ..Setup::new(problem.spec.clone()) };
                let finds = self.finds(&setup, mistake.solver.name)?;
                let score = Score {
                    problem: problem.name,
                    mistake: mistake.solver.name,
                    seeds: self.seeds,
                    found: finds.len(),
                    cases: median(finds.iter().map(|find| find.cases)),
                    seconds: median(finds.iter().map(|find| find.seconds)),
                    cells: median(finds.iter().map(|find| find.cells)),
                    corpus_exposes: Goal::Mistake(index).covered_by(spec, &stored),
                    finds,
                };
                missed |= (score.found as u64) < self.seeds;
                say(if self.json { serde_json::to_string(&score)? + "\n" } else { score.row() })?;
            }
        }
        Ok(Status::wrong_if(missed))
    }

    fn finds(&self, setup: &Setup, name: &str) -> Result<Vec<Catch>> {
        let (progress, first_seed, seeds, time) =
            (StatusBar::new(name), self.seed, self.seeds, self.time);

        let (caught, _progress) = setup.run(move |session| {
            // A reference may build a table on first use, which is no part of a hunt.
            session.reference.answer(&numbered(&session.spec, 0, 0))?;
            let mut caught = Vec::new();
            for done in 0..seeds {
                progress.show(done as f64 / seeds as f64, "hunting".into());
                caught.extend(hunt(session, first_seed.wrapping_add(done), time)?);
            }
            progress.show(1.0, "shrinking".into());
            Ok((caught, progress))
        })?;
        let shrunk = |(find, finding): (Catch, Finding)| {
            let size = setup.shrink(finding)?.finding().input.complexity(setup.spec.rules.blank);
            Ok(Catch { cells: size.cells, filled: size.filled, ..find })
        };
        caught.into_iter().map(shrunk).collect()
    }
}

fn hunt(session: &mut Session, seed: u64, time: Duration) -> Result<Option<(Catch, Finding)>> {
    let started = Instant::now();
    for index in (0..).take_while(|_| started.elapsed() < time) {
        let input = numbered(&session.spec, seed, index);
        if let Some(finding) = session.find_fault(&input, Limits::in_process())? {
            let seconds = started.elapsed().as_secs_f64();
            return Ok(Some((
                Catch { seed, cases: index + 1, seconds, cells: 0, filled: 0 },
                finding,
            )));
        }
    }
    Ok(None)
}

fn median<T: PartialOrd>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_by(|a, b| a.partial_cmp(b).expect("times are numbers"));
    let middle = values.len() / 2;
    values.into_iter().nth(middle)
}

impl Score {
    fn row(&self) -> String {
        let or_dash = |text: Option<String>| text.unwrap_or("-".into());
        row([
            self.problem.into(),
            self.mistake.into(),
            format!("{}/{}", self.found, self.seeds),
            or_dash(self.cases.map(grouped)),
            or_dash(self.seconds.map(|seconds| format!("{:.3} ms", seconds * 1e3))),
            or_dash(self.cells.map(grouped)),
            if self.corpus_exposes { "exposes" } else { "misses" }.into(),
        ])
    }
}

fn row([problem, mistake, found, cases, time, cells, corpus]: [String; 7]) -> String {
    format!("{problem:8}{mistake:24}{found:>6}{cases:>8}{time:>13}{cells:>7}  {corpus}\n")
}
