//! Naming the known mistake that a solution makes, only where the evidence is strong.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::Value;

use super::report::Diagnosis;
use super::runner::Runner;
use crate::harness::oracle::{cost, expected};
use crate::harness::solver::{Fault, Kind, Solver, Subject};
use crate::statement::Statement;
use crate::{Case, Dice, Mistake};

const FEWEST_MATCHES: usize = 10;
const SAMPLE: usize = 40;

/// The one mistake that gives the solution's wrong answer on the shrunk grid, on nearly every grid
/// where the mistake is wrong, and on most where the solution is.
pub(super) fn diagnose<P: Statement>(
    runner: &mut Runner<P>,
    smallest: &Case<P>,
    fault: &Fault,
) -> Result<Option<Diagnosis>> {
    let Some(actual) = fault.actual.as_ref().filter(|_| fault.kind == Kind::WrongAnswer) else {
        return Ok(None);
    };
    let suspects = P::MISTAKES.iter().filter(|mistake| {
        wrong_answer(&mut Subject::Mistake(mistake), smallest).as_ref() == Some(actual)
    });
    let suspects: Vec<&'static Mistake<P>> = suspects.collect();
    if suspects.is_empty() {
        return Ok(None);
    }
    runner.symbolise = false;
    let own_errors = errors(runner, smallest, Duration::from_millis(250));

    let mut named = Vec::new();
    for mistake in suspects {
        let mut mistaken = Subject::Mistake(mistake);
        let (explained, _) = agreement(&mut mistaken, &own_errors);
        if 10 * explained < 7 * own_errors.len() {
            continue;
        }
        let (matches, tried) =
            agreement(runner, &errors(&mut mistaken, smallest, Duration::from_millis(100)));
        if matches >= FEWEST_MATCHES && 10 * matches >= 9 * tried {
            named.push(Diagnosis { name: mistake.name, about: mistake.about, matches, tried });
        }
    }
    runner.take_trouble()?;
    Ok(named.pop().filter(|_| named.is_empty()))
}

fn wrong_answer<P: Statement>(solver: &mut impl Solver<P>, case: &Case<P>) -> Option<Value> {
    solver.answers_for(case).then(|| solver.fault(case, &expected(case).answer))??.actual
}

/// Distinct grids, a little larger than the shrunk one, on which `solver` gives a wrong answer.
fn errors<P: Statement>(
    solver: &mut impl Solver<P>,
    smallest: &Case<P>,
    time: Duration,
) -> Vec<(Case<P>, Value)> {
    let started = Instant::now();
    let mut errors: Vec<(Case<P>, Value)> = Vec::new();
    for index in (0..).take_while(|_| started.elapsed() < time) {
        let case = Dice::seeded(0, index, |dice| {
            let cells = dice.pick(smallest.area()..=3 * smallest.area() + 24);
            Case::<P>::generate(dice.aim_at(cells))
        });
        if cost(&case) < 50 * cost(smallest) && errors.iter().all(|(other, _)| *other != case) {
            errors.extend(wrong_answer(solver, &case).map(|answer| (case, answer)));
        }
        if errors.len() == SAMPLE {
            break;
        }
    }
    errors
}

/// On how many of the grids `solver` gives the same wrong answer, and how many there was time for.
fn agreement<P: Statement>(
    solver: &mut impl Solver<P>,
    errors: &[(Case<P>, Value)],
) -> (usize, usize) {
    let started = Instant::now();
    let in_time = errors.iter().take_while(|_| started.elapsed() < Duration::from_millis(500));
    in_time.fold((0, 0), |(matches, tried), (case, answer)| {
        (matches + usize::from(wrong_answer(solver, case).as_ref() == Some(answer)), tried + 1)
    })
}
