//! Naming the known mistake that a solution makes, only where the evidence is strong.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde_json::Value;

use gridfuzz_core::generate::schedule::Size;
use gridfuzz_core::harness::{Finding, Limits, Session, judge_mistake};
use gridfuzz_core::model::{Answer, Function, Input, Kind, KnownMistake};

/// How many wrong answers to gather, and how many must match at least.
const SAMPLE: usize = 40;
const FEWEST_MATCHES: usize = 10;
/// The percentage of the mistake's wrong answers that the solution must give too.
const SHARED: usize = 90;
/// The percentage the other way round. It is lower, since a solution can have a second bug.
const EXPLAINED: usize = 70;

/// A sample is of grids a little larger than the shrunk one: up to this many times its cells, and
/// this many more. None may cost over this many times as much.
const AREA_RATIO: usize = 3;
const MORE_CELLS: usize = 24;
const COST_RATIO: u64 = 50;

/// A name is only a hint, so a sample holds a report up by no more than this.
const SAMPLING: Duration = Duration::from_millis(400);

/// The index of the one mistake that gives the solution's wrong answer on the shrunk grid, on nearly every grid
/// where the mistake is wrong, and on most where the solution is.
pub(super) fn diagnose(
    session: &mut Session,
    smallest: &Finding,
    limits: Limits,
) -> Result<Option<usize>> {
    if smallest.fault.kind != Kind::WrongAnswer {
        return Ok(None);
    }
    let actual = smallest.fault.actual.as_ref().map(Answer::to_json);
    let (spec, mut named) = (Arc::clone(&session.spec), Vec::new());
    for (index, KnownMistake { solver, .. }) in spec.own.mistakes.iter().enumerate() {
        if wrong_answer(session, Some(solver), &smallest.input, limits)? != actual {
            continue;
        }
        let (matches, tried) = agreement(session, [Some(solver), None], &smallest.input, limits)?;
        if matches < FEWEST_MATCHES || 100 * matches < SHARED * tried {
            continue;
        }
        let (explained, own) = agreement(session, [None, Some(solver)], &smallest.input, limits)?;
        if 100 * explained >= EXPLAINED * own {
            named.push(index);
        }
    }
    Ok(if named.len() == 1 { named.pop() } else { None })
}

/// That of a known `mistake` or, with none, of the solution.
fn wrong_answer(
    session: &mut Session,
    mistake: Option<&Function>,
    input: &Input,
    limits: Limits,
) -> Result<Option<Value>> {
    let fault = match mistake {
        Some(mistake) => {
            judge_mistake(&session.spec, mistake, input, &session.reference.answer(input)?)
        }
        None => session.find_fault(input, limits)?.map(|finding| finding.fault),
    };
    Ok(fault.and_then(|fault| fault.actual).map(|answer| answer.to_json()))
}

/// Gathers wrong answers of the first solver. Gives how many of them the other gives too, and how many there are.
fn agreement(
    session: &mut Session,
    [one, other]: [Option<&Function>; 2],
    smallest: &Input,
    limits: Limits,
) -> Result<(usize, usize)> {
    let (spec, stopwatch) = (Arc::clone(&session.spec), session.clock.stopwatch());
    let (mut matches, mut sample) = (0, HashSet::new());
    for number in (0..).take_while(|_| stopwatch.now() < SAMPLING) {
        let input = Size::Between(smallest.area()..=AREA_RATIO * smallest.area() + MORE_CELLS)
            .seeded(&spec, 0, number);
        let is_cheap = spec.cost(&input) < COST_RATIO * spec.cost(smallest);
        if is_cheap
            && !spec.disputed(&input)
            && let Some(answer) = wrong_answer(session, one, &input, limits)?
            && sample.insert(input.fingerprint())
        {
            matches += usize::from(wrong_answer(session, other, &input, limits)? == Some(answer));
        }
        if sample.len() == SAMPLE {
            break;
        }
    }
    Ok((matches, sample.len()))
}
