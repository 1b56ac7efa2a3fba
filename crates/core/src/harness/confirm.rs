//! From a finding in this process to a failure: run again, shrunk and saved.
//!
//! A failure that goes by the order of a `HashMap`, by threads or by what earlier calls left behind does
//! not come every time. So its repeats are counted first, and each smaller input is tried often enough.

use std::time::Duration;

use anyhow::Result;

use super::failure::Failure;
use super::judge::Finding;
use super::session::Session;
use super::setup::{Setup, as_finding};
use super::shrink::Budget;
use super::step::Limits;
use super::tried::{Expected, Tried};
use crate::corpus::{KEPT_FOR_FLAKY, Stored};
use crate::model::Kind;
use crate::text::counted;
use crate::timeouts::REPEATING;

/// The most that the search among smaller sizes may cost: some ten thousand tries of a small input.
const SEARCHING_SMALLER: u64 = 2_000_000;
/// A failure that stays away one time in twenty is then nearly sure to be seen doing so.
const RUNS: u32 = 100;
/// While shrinking, an input is tried often enough to expect this many failures, within a limit.
const EXPECTED_FAILURES: u32 = 4;
const MOST_TRIES: u32 = 40;

impl Setup {
    /// The report of a finding, shrunk and in the corpus as far as either can be done.
    /// `origin` is the file that its input came from.
    pub fn shrink_and_save(&self, finding: Finding, origin: Option<&str>) -> Result<Failure> {
        let kind = finding.fault.kind;
        let mut failure = match kind {
            Kind::WrongStoredAnswer | Kind::Stalled => Failure::new(&self.spec, finding),
            _ => self.shrink(finding)?,
        };
        if let Some(origin) = origin {
            failure.note("from", origin);
        }
        if kind == Kind::WrongStoredAnswer && self.spec.is_described() {
            let name = &self.spec.name;
            let advice = "give each description a line `name: ...` of its own";
            failure.note("note", format_args!("if two problems share the name {name}, {advice}"));
        }
        if kind == Kind::WrongStoredAnswer || failure.inconclusive.is_some() {
            return Ok(failure);
        }
        if failure.is_flaky && self.passes_when_replayed(failure.finding()) {
            let cause = "it passes on its own, so it may need what earlier calls leave behind";
            failure.note("warning", format_args!("{cause}; nothing saved will catch it"));
        }
        match self.save(&failure, &failure.finding().fault.solver, None) {
            Ok(Some((path, true))) => failure.note("saved", path),
            Ok(Some((path, false))) => failure.note("saved", format_args!("already in {path}")),
            Ok(None) => {}
            Err(error) => failure.note("warning", format_args!("not saved: {error}")),
        }
        Ok(failure)
    }

    /// Runs a flaky failure on a new thread, as the replay of its stored case will.
    fn passes_when_replayed(&self, Finding { input, expected, .. }: &Finding) -> bool {
        let case = Stored::with_origin("", input.clone(), expected.clone());
        let tried = self.replay_all(&[Stored { kept_for: Some(KEPT_FOR_FLAKY.into()), ..case }]);
        tried.is_ok_and(|tried| !matches!(tried[0], Tried::Failed(_)))
    }

    pub fn shrink(&self, finding: Finding) -> Result<Failure> {
        let budget = self.budget;
        let shrunk = self.run(move |session| {
            session.tries = Repeats::of(session, &finding)?.tries_needed();
            let share = Budget { cost: budget.cost / u64::from(session.tries), ..budget };
            let limits = Limits::in_process();
            let mut shrunk = session.shrink(finding, share, limits)?;
            let further = Budget { cost: share.cost.min(SEARCHING_SMALLER), ..share };
            if let Some(smaller) = session.search_smaller(&shrunk, further, limits)? {
                shrunk = session.shrink(smaller, share, limits)?;
            }
            // With no budget, no shrinking was wanted.
            shrunk.is_finished |= budget.cost == 0;
            session.ensure_reference_agrees(&shrunk.smallest)?;
            let repeats = Repeats::of(session, &shrunk.smallest)?;
            let mut failure = session.failure(shrunk);
            repeats.add_to(&mut failure);
            Ok(failure)
        });
        shrunk.or_else(|error| Ok(Failure::new(&self.spec, as_finding(error)?)))
    }
}

/// How often a finding has failed when it was run again.
struct Repeats {
    runs: u32,
    failures: u32,
}

impl Repeats {
    fn of(session: &mut Session, finding: &Finding) -> Result<Self> {
        let (expected, stopwatch) = (Expected::of(&finding.expected), session.clock.stopwatch());
        let mut this = Self { runs: 0, failures: 0 };
        while this.runs < RUNS && stopwatch.now() < REPEATING {
            let tried = session.check(&finding.input, &expected, Duration::MAX)?;
            this.runs += 1;
            this.failures += u32::from(tried.finding().is_some());
        }
        Ok(this)
    }

    fn tries_needed(&self) -> u32 {
        match self.failures {
            all if all == self.runs => 1,
            some => MOST_TRIES.min(EXPECTED_FAILURES * self.runs / some.max(1)),
        }
    }

    fn add_to(&self, failure: &mut Failure) {
        failure.is_flaky = self.failures < self.runs;
        if failure.is_flaky {
            let (failures, runs) = (self.failures, counted(self.runs, "more run"));
            failure.note(
                "flaky",
                format_args!("it does not always repeat: {failures} of {runs} failed"),
            );
        }
    }
}
