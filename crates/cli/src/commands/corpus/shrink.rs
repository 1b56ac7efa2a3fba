use std::sync::Arc;

use anyhow::Result;

use super::audit::{Audited, audit};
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
    let (rules, writer, mut shrunk) = (&*setup.rules, writer(setup)?, 0);
    let Audited { mut cases, status } = audit(setup, writer.cases.clone())?;
    let measure = |input: &Input| {
        let (grid, filled) = (input.main_table(), input.complexity(rules.info().blank).filled);
        format!("{}×{} with {filled} filled", grid.rows, grid.cols)
    };
    for index in 0..cases.len() {
        let progress = StatusBar::new(&rules.info().name);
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
        let Stored { edges, mistakes, .. } = new_case(rules, &input, &answer, String::new());
        *case = Stored { input, answer, edges, mistakes, ..case.clone() };
        write_whole(&case.path, case.to_string().as_bytes())?;
        say(format_args!("{}: {change}\n", case.origin))?;
        shrunk += 1;
    }
    let (name, cases) = (&rules.info().name, counted(writer.cases.len(), "case"));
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
    let (rules, clock) = (Arc::clone(&session.rules), session.clock.clone());
    let rules = &*rules;
    let mut goals = Goal::all(rules);
    goals.retain(|goal| goal.met_by(rules, &case.input, &case.answer));
    goals.retain(|goal| goal.label(rules) == purpose || !goal.covered_by(rules, others));

    let mut failure = None;
    if purpose == KEPT_FOR_FAILURE {
        failure =
            session.find_fault(&case.input, Limits::in_process())?.map(|found| found.fault.kind);
    }
    // A failure that has been mended has nothing left to shrink by, and nor has a goal now unmet.
    if failure.is_none() && goals.iter().all(|goal| goal.label(rules) != purpose) {
        return Ok(None);
    }

    let mut best = None;
    harness::shrink(rules, case.input.clone(), Budget::FULL, &clock, &mut |input| {
        if others.iter().any(|other| other.input == *input) {
            return Ok(false);
        }
        let kept = Goal::kept_by(&goals, rules, &mut session.reference, &case.input, input)?;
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
