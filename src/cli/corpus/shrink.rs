use anyhow::Result;

use super::writer;
use crate::cli::Status;
use crate::cli::terminal::{Progress, say};
use crate::corpus::format::FAILURE;
use crate::corpus::goal::Goal;
use crate::corpus::{Corpus, Stored, write_whole};
use crate::harness::oracle::expected;
use crate::harness::shrink::{self, Budget, size};
use crate::harness::solver::{Solver, Subject};
use crate::harness::watchdog::supervise_one;
use crate::text::counted;
use crate::{Case, Problem};

pub(super) fn shrink<P: Problem>(corpus: &Corpus) -> Result<Status> {
    let mut writer = writer::<P>(corpus)?;
    let mut shrunk = 0;
    for index in 0..writer.cases.len() {
        let progress = Progress::new(P::NAME);
        progress.show(index as f64 / writer.cases.len() as f64, writer.cases[index].origin.clone());
        let mut stored = writer.cases.remove(index);
        let smaller = smaller(&stored, &writer.cases).filter(|smaller| *smaller != stored.case);
        drop(progress);
        if let Some(smaller) = smaller {
            let change = format!("{} to {}", measure(&stored.case), measure(&smaller));
            (stored.answer, stored.case) = (expected(&smaller).answer, smaller);
            write_whole(&stored.path, stored.to_string().as_bytes())?;
            say(format_args!("{}: {change}\n", stored.origin))?;
            shrunk += 1;
        }
        writer.cases.insert(index, stored);
    }
    say(format_args!("{}: {shrunk} of {} shrunk\n", P::NAME, counted(writer.cases.len(), "case")))?;
    Ok(Status::Well)
}

/// A grid that still does what `stored` was kept for, and all that none of the `others` does.
/// A failure that has been mended has nothing left to shrink by.
fn smaller<P: Problem>(stored: &Stored<P>, others: &[Stored<P>]) -> Option<Case<P>> {
    let purpose = stored.kept_for.as_deref()?;
    let is_failure = purpose == FAILURE;
    let met = Goal::all().filter(|goal| goal.met_by(&stored.case, &stored.answer));
    let goals: Vec<_> =
        met.filter(|goal| goal.label() == purpose || !goal.covered_by(others)).collect();
    if !is_failure && goals.iter().all(|goal| goal.label() != purpose) {
        return None;
    }
    let (start, taken): (_, Vec<_>) =
        (stored.case.clone(), others.iter().map(|other| other.case.clone()).collect());
    let shrunk = supervise_one(move |watch| {
        let mut solver = Subject::Own.watched(watch);
        let mut failing =
            |case: &Case<P>| solver.fault(case, &expected(case).answer).map(|fault| fault.kind);
        let kind = if is_failure { Some(failing(&start)?) } else { None };
        Some(shrink::shrink(start.clone(), Budget::FULL, |case| {
            !taken.contains(case)
                && Goal::kept_by(&goals, &start, case)
                && (kind.is_none() || failing(case) == kind)
        }))
    });
    shrunk.ok()?
}

fn measure<P: Problem>(case: &Case<P>) -> String {
    format!("{}×{} with {} filled", case.rows(), case.cols(), size::<P>(case).1)
}
