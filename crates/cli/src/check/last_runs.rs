//! What a search leaves open: the inputs that it had no time to wait for, and the largest size.

use anyhow::Result;

use super::runner::ChildRunner;
use gridfuzz_core::engines::search::full_size_input;
use gridfuzz_core::harness::{
    AnswerSource, Expected, Finding, Runner, Session, Skip, Tally, Tried,
};
use gridfuzz_core::model::{Answer, Input};
use gridfuzz_core::timeouts;

/// Gives those inputs a generous allowance, the easiest first, and returns the first that is stopped
/// even so. The runner keeps any failure.
pub(super) fn run(
    session: &mut Session,
    runner: &mut ChildRunner,
    tally: &mut Tally,
) -> Result<Option<Finding>> {
    let mut stopped = std::mem::take(&mut tally.stopped);
    stopped.sort_by_key(|finding| session.spec.naive_cost(&finding.input));
    let mut queue: Vec<(Input, Expected)> = Vec::new();
    for Finding { input, expected: answer, .. } in stopped {
        queue.push((input, Expected { source: AnswerSource::Unasked, ..Expected::of(&answer) }));
    }
    if let Some(input) = full_size_input(session, runner.options.seed, tally)? {
        let unknown = Expected { source: AnswerSource::Unasked, ..Expected::of(&Answer::Unknown) };
        let expected = runner.expect(session, &input)?.unwrap_or(unknown);
        queue.push((input, expected));
    }

    runner.stop_searching(session);
    let (stopwatch, count) = (session.clock.stopwatch(), queue.len());
    for (number, (input, expected)) in (1..).zip(queue) {
        (runner.progress)(1.0, format!("waiting for {}", input.name()));
        // When the time is up, the hardest input speaks for those that are left.
        let is_late = stopwatch.now() > timeouts::costly_input(runner.options.time);
        let tried = match is_late && number < count {
            true => Tried::Skipped(Skip::Spared),
            false => runner.run(session, &input, &expected)?,
        };
        tally.record(&session.spec, &input, &tried);
        if runner.confirmed.is_some() || !tally.stopped.is_empty() {
            break;
        }
    }
    Ok(tally.stopped.first().cloned())
}
