//! What the time that a reference takes says of how long to wait for either program.

use std::time::Duration;

use anyhow::Result;

use crate::engines::check::trials::Trials;
use crate::engines::check::verdict::Confirmed;
use crate::harness::{Failure, Finding, Reply, Session};
use crate::model::{Answer, Input};

/// A reference gets this long, and this many times what it took on an input like the present one.
const LEAST_LIMIT: Duration = Duration::from_millis(200);
const LIKE_RATIO: u32 = 4;

/// Right backtracking has cliffs too. Not finishing is a fault by itself only where the
/// reference was quick and the grid not huge, and after several seconds and many times as long.
const QUICK_REFERENCE: Duration = Duration::from_millis(250);
pub const HUGE: usize = 10_000;
const HANG_TIME: Duration = Duration::from_secs(8);
const HANG_TIME_PER_CELL: Duration = Duration::from_micros(600);
const HANG_RATIO: u32 = 200;

pub fn like(reference_time: Duration) -> Duration {
    LEAST_LIMIT + LIKE_RATIO * reference_time
}

/// The time after which a solution has hung. None if a right one may not finish either.
pub fn for_a_hang(input: &Input, reference_time: Duration) -> Option<Duration> {
    let by_size = HANG_TIME + HANG_TIME_PER_CELL * input.area() as u32;
    (reference_time <= QUICK_REFERENCE && input.area() <= HUGE)
        .then(|| by_size.max(HANG_RATIO * reference_time))
}

/// Confirms and shrinks a finding, with a reference that usually gets `usual` for an input.
pub fn confirm(
    session: &mut Session,
    trials: &mut Trials,
    (finding, limit): (Finding, Duration),
    usual: Duration,
) -> Result<Option<Confirmed>> {
    session.reference.limit = if matches!(finding.expected, Answer::Unknown) {
        Duration::ZERO
    } else if finding.fault.was_stopped() {
        // A smaller input must be as quick for the reference, or it proves nothing.
        (limit / HANG_RATIO).min(QUICK_REFERENCE)
    } else {
        usual
    };
    let Some(mut confirmed) = trials.confirm(session, finding, limit)? else { return Ok(None) };
    // A crash was shrunk without the reference, which may well answer the result, or fail on it.
    let finding = confirmed.failure.finding().clone();
    session.reference.limit = usual;
    if let Reply::Answered(expected) = session.reference.reply(&finding.input)? {
        let finding = Finding { expected: expected.answer, ..finding };
        confirmed.failure = Failure::new(&session.rules, finding);
    }
    Ok(Some(confirmed))
}
