//! One run in this process, for a `Campaign`, a `Comparison` or `gridfuzz run`: the examples and the
//! stored cases, then new inputs by the `counted` or the `timed` loop, and last the largest size.

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::report::Report;
use super::search::full_size_input;
use crate::corpus::Stored;
use crate::generate::records::Records;
use crate::harness::{
    Expected, Failure, FinalRecord, Finding, Inconclusive, Session, Setup, Subject, Tally,
    ThreadedReference, as_finding, with_smallest_input,
};
use crate::model::{Answer, Input, Kind, Spec, fresh_seed};
use crate::text::{Page, Style, counted, grouped, printable};
use crate::timeouts;

/// For the timed loop: enough for an unoptimised build to reach grids of ten thousand cells.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

/// What its user has set of a run. A fuzz target takes the same.
#[derive(Clone, Default)]
pub struct Settings {
    pub seed: Option<u64>,
    pub time: Option<Duration>,
    /// How many inputs to generate.
    pub cases: Option<u64>,
    pub corpus: Option<PathBuf>,
    pub keeps_going: bool,
    /// How many threads the counted loop has.
    pub jobs: Option<usize>,
}

pub(super) struct TestRun {
    pub setup: Setup,
    pub stored: Vec<Stored>,
    pub seed: u64,
    /// How much is left.
    pub time: Option<Duration>,
    pub tally: Tally,
    /// How many stored, tiny and generated inputs the counted loop has taken.
    pub counts: Option<[u64; 3]>,
}

/// A finding, and where its input is from if it was not generated.
pub(super) type Found = (Finding, Option<String>);

/// Is told now and then how many inputs have been handed out, and of how many.
pub type OnProgress<'a> = &'a mut dyn FnMut(u64, u64);

pub fn run(mut setup: Setup, settings: &Settings, progress: OnProgress) -> Result<Report> {
    let spec = &setup.spec.clone();
    let (stored, passed_over) = setup.corpus.load_and_sort_out(spec)?;
    // A problem with edge cases would fill a folder that nobody has asked for.
    if settings.corpus.is_some() {
        setup.fill_gaps_in(&stored);
    }
    setup.reported = settings.keeps_going.then(Vec::new);
    let (seed, time) = (settings.seed.unwrap_or_else(fresh_seed), settings.time);
    let mut run = TestRun { setup, stored, seed, time, tally: Tally::new(spec), counts: None };

    let mut failures = run.failures(settings, progress)?;
    let (mut warnings, mut save_notes) = (Vec::new(), run.setup.take_save_notes());
    // With no input to generate, only given ones are run.
    if failures.is_empty() && settings.cases != Some(0) {
        match run.failure_beyond_reach(time.unwrap_or(DEFAULT_TIME))? {
            Some(failure) => failures.push(failure),
            None => warnings = warnings_of_pass(spec, &run.tally)?,
        }
    }
    let records = if failures.is_empty() { run.setup.final_records() } else { Vec::new() };
    // Whoever observes a number has asked for its record, but the built-in solvers' are not the user's.
    let are_built_in =
        spec.own.built_in_files.is_some() && matches!(run.setup.subject, Subject::Own);
    if settings.corpus.is_some() || !are_built_in {
        save_notes.extend(records.iter().filter_map(|record| run.setup.save_record(record)));
    }
    let (mut details, mut notes) = (run.details(), Vec::new());
    for FinalRecord { line, .. } in records {
        if are_built_in { details += &format!("  {line}\n") } else { notes.push(line) }
    }
    let skipped = passed_over.iter().map(|case| format!("passed over {case}"));
    notes.extend(warnings.into_iter().chain(skipped).map(|warning| format!("warning: {warning}")));
    let mut coverage = run.tally.coverage(spec);
    if !spec.own.edges.is_empty() {
        let reached = run.tally.edges.iter().filter(|&&hits| hits > 0).count();
        coverage += &format!("; {reached} of {}", counted(spec.own.edges.len(), "edge case"));
    }
    let mut failures = failures.into_iter();
    Ok(Report {
        seed,
        checked: run.tally.compared,
        failure: failures.next(),
        further_failures: failures.collect(),
        generated: run.counts.map_or(0, |[.., generated]| generated),
        save_notes,
        problem: spec.name.clone(),
        coverage,
        details,
        notes,
    })
}

impl TestRun {
    fn details(&self) -> String {
        let (spec, mut page) = (&self.setup.spec, Page::new(Style::PLAIN));
        page.line(&format!("  seed {}", self.seed));
        if let Some([stored, tiny, generated]) = self.counts.map(|counts| counts.map(grouped)) {
            page.line(&format!("  {stored} stored, {tiny} tiny and {generated} generated inputs"));
        }
        self.tally.add_exceptions(spec, &mut page);
        self.tally.add_hits(spec, &Default::default(), &mut page);
        page.finish()
    }

    /// Each is shrunk and saved. There is at most one, unless the run keeps going.
    fn failures(&mut self, settings: &Settings, progress: OnProgress) -> Result<Vec<Failure>> {
        // A problem that declares its costs leaves nothing to learn about sizes.
        let is_counted = settings.cases.is_some() || !self.setup.spec.is_described();
        self.time = self.time.or(Some(DEFAULT_TIME).filter(|_| !is_counted));
        let mut failures = Vec::<Failure>::new();
        loop {
            let stopwatch = self.setup.clock.stopwatch();
            let found = if is_counted { self.counted(settings, progress) } else { self.timed() };
            self.time = self.time.map(|time| time.saturating_sub(stopwatch.now()));
            let found = found.or_else(|error| Ok(Some((as_finding(error)?, None))));
            let save =
                |(finding, origin): Found| self.setup.shrink_and_save(finding, origin.as_deref());
            match (found.and_then(|it| it.map(save).transpose()), failures.last_mut()) {
                (Ok(Some(failure)), _) => failures.push(failure),
                (Ok(None), _) => return Ok(failures),
                (Err(error), None) => return Err(error),
                (Err(error), Some(last)) => {
                    last.note("warning", format_args!("the run ended early: {error:#}"));
                    return Ok(failures);
                }
            }
            let fault = &failures[failures.len() - 1].finding().fault;
            match &mut self.setup.reported {
                Some(reported) if !fault.is_final() => reported.push(fault.identity()),
                _ => return Ok(failures),
            }
        }
    }

    /// Runs a job in a session. It adds to the counts, unless it hangs.
    pub fn counting<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut Session, &mut Tally) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut tally = self.tally.clone();
        let (result, tally) = self.setup.run(move |session| {
            let result = job(session, &mut tally);
            Ok((result.map_err(|error| with_smallest_input(session, error))?, tally))
        })?;
        self.tally = tally;
        Ok(result)
    }

    /// The first among the stored cases that the slow function does not finish, and a grid of full size.
    fn failure_beyond_reach(&mut self, time: Duration) -> Result<Option<Failure>> {
        if self.setup.full_size_solver.is_none() || cfg!(plain_stress) {
            return Ok(None);
        }
        let seed = self.seed;
        let largest = self.counting(move |session, tally| full_size_input(session, seed, tally))?;
        for input in self.tally.unjudged.iter().map(|case| case.input.clone()).chain(largest) {
            if let Some(failure) = run_beyond_reach(&self.setup, input, time, &self.tally)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }
}

/// Runs the function alone on an input that is too hard for the slow one. It gets a thread of its own, as
/// it may well be too slow for that too.
pub(super) fn run_beyond_reach(
    setup: &Setup,
    input: Input,
    time: Duration,
    tally: &Tally,
) -> Result<Option<Failure>> {
    let Some(function) = setup.full_size_solver.clone() else { return Ok(None) };
    let limit = timeouts::generous(&setup.spec, &input, time.max(timeouts::CONFIRMING));
    let subject = Subject::Foreign(ThreadedReference::factory(function, limit, false));
    // With no answer and up to ten million cells, it is no input to keep for a record.
    let alone = Setup { subject, records: Records::default(), ..setup.clone() };
    let expected = Expected::of(&Answer::Unknown);
    match alone.find(move |session| Ok(session.check(&input, &expected, limit)?.finding()))? {
        Some(stopped) if stopped.fault.kind == Kind::OutOfTime => {
            let remedy = "lower the bounds to what it must finish, or give a test more time";
            Err(Inconclusive::of_stop(&stopped, remedy).into_error(&setup.spec, tally))
        }
        found => found.map(|finding| alone.shrink_and_save(finding, None)).transpose(),
    }
}

/// The error is for a run that is inconclusive.
fn warnings_of_pass(spec: &Spec, tally: &Tally) -> Result<Vec<String>> {
    tally.ensure_conclusive(spec)?;
    let (name, remarks) = (&spec.name, &spec.rules.remarks);
    let notes = tally.empty_note().into_iter().chain(remarks.clone());
    let mut warnings = Vec::from_iter(notes.map(|it| format!("{name}: {}", printable(it))));
    warnings.extend(tally.shortfall(spec).filter(|_| spec.is_described()));
    for Stored { origin, .. } in &tally.unjudged {
        warnings.push(format!(
            "{origin} was run but not compared, as the slow function does not finish"
        ));
    }
    Ok(warnings)
}
