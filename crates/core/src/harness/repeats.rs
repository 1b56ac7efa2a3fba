//! Finding out whether a failure in this process comes every time. One that goes by the order of a
//! `HashMap`, by threads or by what earlier calls left behind does not.

use std::time::Duration;

use anyhow::Result;

use super::failure::Failure;
use super::judge::Finding;
use super::reference::Expected;
use super::session::Session;
use crate::text::counted;
use crate::timeouts::REPEATING;

/// A failure that stays away one time in twenty is then nearly sure to be seen doing so.
const RUNS: u32 = 100;
/// While shrinking, an input is tried often enough to expect this many failures, within a limit.
const EXPECTED_FAILURES: u32 = 4;
const MOST_TRIES: u32 = 40;

pub(super) struct Repeats {
    runs: u32,
    failures: u32,
}

impl Repeats {
    pub fn of(session: &mut Session, finding: &Finding) -> Result<Self> {
        let (expected, stopwatch) = (Expected::of(&finding.expected), session.clock.stopwatch());
        let mut this = Self { runs: 0, failures: 0 };
        while this.runs < RUNS && stopwatch.now() < REPEATING {
            let tried = session.check(&finding.input, &expected, Duration::MAX)?;
            this.runs += 1;
            this.failures += u32::from(tried.finding().is_some());
        }
        Ok(this)
    }

    pub fn tries_needed(&self) -> u32 {
        match self.failures {
            all if all == self.runs => 1,
            some => MOST_TRIES.min(EXPECTED_FAILURES * self.runs / some.max(1)),
        }
    }

    pub fn add_to(&self, failure: &mut Failure) {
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
