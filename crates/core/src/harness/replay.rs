//! Running the inputs that are known already: examples and stored cases.

use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::{
    Finding, Limits, Runner, Session, Setup, Skip, Tally, Tried, as_finding, expected_of_example,
};
use crate::corpus::Stored;
use crate::model::{Answer, Input, lock};

/// Runs the description's examples and then `cases`, up to the first failure. Gives that, and where
/// its input is from. `check` passes no cases, as it lists how each of its own has gone.
pub fn replay(
    session: &mut Session,
    runner: &mut dyn Runner,
    cases: &[Stored],
    tally: &mut Tally,
    mut on_pass: impl FnMut(&Input, &Answer),
) -> Result<Option<(Finding, String)>> {
    let spec = Arc::clone(&session.spec);
    for example in &spec.rules.examples {
        let Some(expected) = expected_of_example(session, example)? else { continue };
        let tried = runner.run(session, &example.input, &expected)?;
        tally.record(&spec, &example.input, &tried);
        if let Some(finding) = tried.finding() {
            return Ok(Some((finding, format!("the example at line {}", example.line))));
        }
        on_pass(&example.input, session.best_answer(&expected));
    }
    for case in cases {
        match session.examine(runner, &case.input, Some(case), tally)? {
            Tried::Failed(finding) => return Ok(Some((*finding, case.origin.clone()))),
            Tried::Passed { expected, .. } => on_pass(&case.input, session.best_answer(&expected)),
            Tried::Skipped(Skip::TooHard(_) | Skip::UnknownValidity(_)) => {
                tally.unjudged.push(case.clone())
            }
            _ => {}
        }
    }
    *lock(&session.stored_holders) = session.records.observed();
    Ok(None)
}

impl Setup {
    /// How each case goes in this process, even after one has failed. One session serves until a solver hangs.
    pub fn replay_all(&self, cases: &[Stored]) -> Result<Vec<Tried>> {
        let all = Arc::new(Mutex::new(Vec::new()));
        while lock(&all).len() < cases.len() {
            let (rest, done) = (cases[lock(&all).len()..].to_vec(), Arc::clone(&all));
            let ended = self.run(move |session| {
                let tally = &mut Tally::new(&session.spec);
                for case in &rest {
                    let tried = session.examine(
                        &mut Limits::in_process(),
                        &case.input,
                        Some(case),
                        tally,
                    )?;
                    lock(&done).push(tried);
                }
                Ok(())
            });
            if let Err(error) = ended {
                lock(&all).push(Tried::Failed(Box::new(as_finding(error)?)));
            }
        }
        Ok(std::mem::take(&mut lock(&all)))
    }
}
