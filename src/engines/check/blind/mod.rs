//! Checking a solution of a described problem, where nobody has said what an input costs.
//!
//! The examples come first, and `trust` has the reference prove itself on them. Then `bands` of
//! sizes share the time, and a `forecast` spares each program the inputs that it would not finish.

mod coverage;
mod forecast;
pub(super) mod limits;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use self::coverage::Counter;
use self::forecast::{Forecast, Profile};
use self::limits::HUGE;
use super::trials::{Trial, Trials};
use super::verdict::{Confirmed, Pass, Timed, Verdict, ensure_enough};
use crate::engines::trust;
use crate::generate::bands::Bands;
use crate::harness::{Clock, Expected, FEWEST_INPUTS, Finding, Kind, Reply, Session};
use crate::model::{Answer, Input};
use crate::text::{counted, grouped};

/// Small inputs have the start to themselves: this long, or a quarter of a short run.
const HEAD_START: Duration = Duration::from_secs(1);
/// A program that is slow to start gets up to that quarter for this many of them.
const FIRST_INPUTS: u64 = 150;
/// A quick solution has had enough after this many random inputs for each second that it was given.
const INPUTS_PER_SECOND: f64 = 3_000.0;

/// Until the reference has answered once, nothing says how long it takes to start.
const FIRST_LIMIT: Duration = Duration::from_secs(3);
/// After that it gets a multiple of its quickest run, time for a linear pass in Python,
/// and a share of the time so far, so that a long check waits for harder inputs.
const LIMIT_PER_CELL: Duration = Duration::from_micros(8);
const SHARE_OF_ELAPSED: u32 = 40;
/// No one input may take more than one part in this many of the time.
const SHARE_OF_TIME: u32 = 6;

/// A reference has answered almost nothing if it has answered too few inputs for a pass, or none
/// with this many cells.
const FEWEST_CELLS: usize = 4;

/// `compared` is added to even if there is an error.
pub(super) fn run(
    session: &mut Session,
    seed: u64,
    time: Duration,
    progress: &dyn Fn(f64, String),
    compared: &mut u64,
) -> Result<Verdict> {
    let most = (INPUTS_PER_SECOND * time.as_secs_f64()) as u64;
    let mut search = Search {
        bands: Bands::for_one_run(&*session.rules, seed, most),
        stopwatch: session.clock.stopwatch(),
        trials: Trials::new(session.clock.stopwatch(), time),
        session,
        time,
        progress,
        reference: Forecast::default(),
        solution: Forecast::default(),
        quickest_reference: None,
        simplest_unanswered: None,
        counter: Counter::default(),
    };
    let verdict = search.follow();
    *compared += search.counter.compared;
    verdict
}

struct Search<'a> {
    session: &'a mut Session,
    stopwatch: Clock,
    time: Duration,
    progress: &'a dyn Fn(f64, String),
    bands: Bands,
    reference: Forecast,
    solution: Forecast,
    quickest_reference: Option<Duration>,
    /// With what happened, in case the reference proves to be of no use.
    simplest_unanswered: Option<(Input, String)>,
    counter: Counter,
    trials: Trials,
}

impl Search<'_> {
    fn follow(&mut self) -> Result<Verdict> {
        let rules = Arc::clone(&self.session.rules);
        for example in &rules.info().examples {
            let answer = trust::answer_of(self.session, example)?;
            let Some(answer) = answer else { continue };
            // An example is one that the solution is meant to finish.
            let expected = Expected { answer, certified: false, time: Duration::ZERO };
            if let Some(confirmed) =
                self.run_solution(&example.input, &expected, Profile::of(&example.input))?
            {
                return Ok(Verdict::Fail(Box::new(confirmed)));
            }
        }
        self.stopwatch = self.session.clock.stopwatch();
        let mut started = Duration::ZERO;
        let mut seen: HashSet<u64> =
            rules.info().examples.iter().map(|example| example.input.fingerprint()).collect();
        while started < self.time && self.bands.choose(self.prefers_small(started)) {
            self.show(&counted(self.counter.compared, "input"));
            if let Some(input) = self.bands.draw(&*rules)
                && seen.insert(input.fingerprint())
                && let Some(confirmed) = self.attempt(&input)?
            {
                return Ok(Verdict::Fail(Box::new(confirmed)));
            }
            let now = self.stopwatch.now();
            self.bands.charge(now - std::mem::replace(&mut started, now));
        }
        self.pass()
    }

    fn prefers_small(&self, now: Duration) -> bool {
        now < self.time / 4 && (now < HEAD_START || self.counter.compared < FIRST_INPUTS)
    }

    fn show(&self, message: &str) {
        (self.progress)(self.stopwatch.now().div_duration_f64(self.time), message.into());
    }

    fn attempt(&mut self, input: &Input) -> Result<Option<Confirmed>> {
        let (profile, now) = (Profile::of(input), self.stopwatch.now());
        let solution_may_finish = self.solution.is_worth_trying(profile, now);
        let reference_may_finish = self.reference.is_worth_trying(profile, now);
        if !solution_may_finish && (input.area() > HUGE || !reference_may_finish) {
            self.trials.pass.unchecked += 1;
            return Ok(None);
        }
        let limit = if reference_may_finish { self.limit(input) } else { Duration::ZERO };
        let Some(expected) = self.ask_reference(input, profile, limit)? else { return Ok(None) };
        self.run_solution(input, &expected, profile)
    }

    fn limit(&self, input: &Input) -> Duration {
        let Some(quickest) = self.quickest_reference else { return FIRST_LIMIT };
        let more = LIMIT_PER_CELL * input.area() as u32 + self.stopwatch.now() / SHARE_OF_ELAPSED;
        limits::like(quickest) + more.min(self.time / SHARE_OF_TIME)
    }

    /// What the solution is to be held to, if the input is known to be valid.
    fn ask_reference(
        &mut self,
        input: &Input,
        profile: Profile,
        limit: Duration,
    ) -> Result<Option<Expected>> {
        let started = self.stopwatch.now();
        self.session.reference.limit = limit;
        let reply = self.session.reference.reply(input)?;
        let (time, coverage) = (self.stopwatch.now() - started, &mut self.counter.coverage);
        match &reply {
            Reply::Unvetted(_) => coverage.unvetted += 1,
            _ => coverage.vetted += 1,
        }
        match &reply {
            Reply::Answered(Expected { time, .. }) => {
                self.reference.note(profile, true, *time);
                self.quickest_reference =
                    Some(self.quickest_reference.map_or(*time, |it| it.min(*time)));
            }
            Reply::Invalid(why) => {
                coverage.rejected += 1;
                self.bands.note_rejection();
                self.note_unanswered(input, why);
            }
            Reply::TooHard(why) | Reply::Unvetted(why) if !limit.is_zero() => {
                self.reference.note(profile, false, time);
                self.note_unanswered(input, why);
            }
            Reply::TooHard(_) | Reply::Unvetted(_) => {}
        }
        Ok(reply.expected())
    }

    fn note_unanswered(&mut self, input: &Input, why: &str) {
        let blank = self.session.rules.info().blank;
        let is_simpler = |(old, _): &(Input, _)| input.complexity(blank) < old.complexity(blank);
        if self.simplest_unanswered.as_ref().is_none_or(is_simpler) {
            self.simplest_unanswered = Some((input.clone(), why.into()));
        }
    }

    fn run_solution(
        &mut self,
        input: &Input,
        expected: &Expected,
        profile: Profile,
    ) -> Result<Option<Confirmed>> {
        let is_compared = !matches!(expected.answer, Answer::Unknown);
        let hang_limit = limits::for_a_hang(input, expected.time).filter(|_| is_compared);
        let limit = hang_limit.unwrap_or(2 * self.limit(input));
        match self.trials.run(
            self.session,
            (input, &expected.answer),
            limit,
            hang_limit.is_some(),
        )? {
            Trial::Passed(time) => {
                self.solution.note(profile, true, time);
                let has_commonest_answer = self.counter.record(input, &expected.answer);
                if is_compared {
                    self.bands.offer(input, has_commonest_answer);
                }
                Ok(None)
            }
            Trial::Suspect(finding, _) if finding.fault.kind == Kind::NotRun => {
                self.trials.pass.unchecked += 1;
                Ok(None)
            }
            Trial::Slow(finding) => {
                self.solution.note(profile, false, finding.fault.time);
                self.trials.pass.unchecked += 1;
                if self.trials.pass.slow.as_ref().is_none_or(|old| input.area() < old.input.area())
                {
                    self.trials.pass.slow = Some(Timed::new(input, finding.fault.time));
                }
                Ok(None)
            }
            Trial::Suspect(finding, limit) => {
                self.counter.compared += 1;
                self.confirm(*finding, limit)
            }
        }
    }

    fn confirm(&mut self, finding: Finding, limit: Duration) -> Result<Option<Confirmed>> {
        self.show("confirming and shrinking a failure");
        let usual = self.limit(&finding.input);
        limits::confirm(self.session, &mut self.trials, (finding, limit), usual)
    }

    fn pass(&mut self) -> Result<Verdict> {
        let rules = Arc::clone(&self.session.rules);
        let mut coverage = std::mem::take(&mut self.counter.coverage);
        coverage.most_cells = rules.info().largest_area;
        let (compared, (rows, cols)) = (self.counter.compared, coverage.largest_compared);
        if let Some((input, why)) = &self.simplest_unanswered
            && (compared < FEWEST_INPUTS.min(coverage.vetted / 2)
                || rows * cols < FEWEST_CELLS.min(coverage.most_cells))
        {
            let (name, tried) = (&self.session.reference.name, coverage.vetted + coverage.unvetted);
            let headline =
                format!("{name} answers almost nothing ({compared} of {} inputs)", grouped(tried));
            return Err(trust::blame(self.session, &headline, input, why));
        }
        // A problem may have fewer inputs than that in all.
        if compared == 0 || self.stopwatch.now() >= self.time {
            ensure_enough(compared, "compared", self.time)?;
        }
        if self.counter.has_only_echoes() {
            let name = &self.session.reference.name;
            bail!("{name} gave every grid back unchanged; does its function lack a `return`?");
        }
        let out_of_time = !self.bands.has_finished_sweep();
        let pass =
            Pass { out_of_time, coverage: Some(coverage), ..std::mem::take(&mut self.trials.pass) };
        Ok(Verdict::Pass(Box::new(pass)))
    }
}
