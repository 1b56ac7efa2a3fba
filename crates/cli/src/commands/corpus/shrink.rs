use std::sync::Arc;

use anyhow::Result;

use super::audit::audit;
use super::writer;
use crate::commands::Status;
use crate::commands::terminal::{StatusBar, say};
use gridfuzz_core::corpus::{KEPT_FOR_FAILURE, Stored, write_whole};
use gridfuzz_core::harness::{
    self, Budget, Expected, Goal, Limits, Runner, Session, Setup, as_finding, new_case,
};
use gridfuzz_core::model::{Answer, Input};
use gridfuzz_core::text::counted;

pub(super) fn shrink(setup: &Setup) -> Result<Status> {
    let (spec, writer, mut shrunk) = (&setup.spec, writer(setup)?, 0);
    let (mut cases, status) = audit(setup, writer.cases.clone())?;
    let measure = |input: &Input| {
        let filled = input.complexity(spec.rules.blank).filled;
        format!("{} with {filled} filled", input.shape_in_words())
    };
    for index in 0..cases.len() {
        let progress = StatusBar::new(&spec.name);
        progress.show(index as f64 / cases.len() as f64, cases[index].origin.clone());
        let mut others = cases.clone();
        let case = others.remove(index);
        let ended = setup.run(move |session| smaller(session, &case, &others));
        drop(progress);
        // A case that makes a solver hang stays as it is.
        let ended = ended.or_else(|error| as_finding(error).map(|_| None))?;
        let Some((input, answer)) = ended else { continue };

        let case = &mut cases[index];
        let change = format!("{} to {}", measure(&case.input), measure(&input));
        let Stored { edges, mistakes, .. } = new_case(spec, &input, &answer, String::new());
        *case = Stored { input, answer, edges, mistakes, ..case.clone() };
        write_whole(&case.path, case.to_string().as_bytes())?;
        say(format_args!("{}: {change}\n", case.origin))?;
        shrunk += 1;
    }
    let (name, cases) = (&spec.name, counted(writer.cases.len(), "case"));
    say(format_args!("{name}: {shrunk} of {cases} shrunk\n"))?;
    Ok(status)
}

/// An input that still does what `case` was kept for, and all that none of the `others` does.
fn smaller(
    session: &mut Session,
    case: &Stored,
    others: &[Stored],
) -> Result<Option<(Input, Answer)>> {
    let purpose = case.kept_for.as_deref().filter(|_| !case.may_be_anothers);
    let Some(purpose) = purpose else { return Ok(None) };
    let (spec, clock) = (Arc::clone(&session.spec), session.clock.clone());
    let spec = &spec;
    let mut goals = Goal::all(spec);
    goals.retain(|goal| goal.met_by(spec, &case.input, &case.answer));
    goals.retain(|goal| goal.label(spec) == purpose || !goal.covered_by(spec, others));

    let mut failure = None;
    if purpose == KEPT_FOR_FAILURE {
        failure =
            session.find_fault(&case.input, Limits::in_process())?.map(|found| found.fault.kind);
    }
    // A failure that has been mended has nothing left to shrink by, and nor has a goal now unmet.
    if failure.is_none() && goals.iter().all(|goal| goal.label(spec) != purpose) {
        return Ok(None);
    }

    let mut best = None;
    harness::shrink(spec, case.input.clone(), Budget::FULL, &clock, &mut |input| {
        if others.iter().any(|other| other.input == *input) {
            return Ok(false);
        }
        let kept = Goal::kept_by(&goals, spec, &mut session.reference, &case.input, input)?;
        let Some(answer) = kept else { return Ok(false) };
        if let Some(kind) = failure {
            let found = Limits::in_process().run(session, input, &Expected::of(&answer))?.finding();
            if found.is_none_or(|found| found.fault.kind != kind) {
                return Ok(false);
            }
        }
        best = Some((input.clone(), answer));
        Ok(true)
    })?;
    Ok(best)
}
