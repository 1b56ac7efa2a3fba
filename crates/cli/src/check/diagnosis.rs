//! Naming the known mistake that a solution makes, only where the evidence is strong.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde_json::Value;

use super::verdict::Diagnosis;
use gridfuzz_core::generate::schedule::Size;
use gridfuzz_core::harness::{Fault, Finding, Limits, Session, judge_mistake};
use gridfuzz_core::model::{Answer, Function, Input, Kind};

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

/// A name is only a hint, so together these hold a report up by under a second.
const SAMPLING_THE_SOLUTION: Duration = Duration::from_millis(250);
const SAMPLING_A_MISTAKE: Duration = Duration::from_millis(100);
const COMPARING: Duration = Duration::from_millis(500);

/// The one mistake that gives the solution's wrong answer on the shrunk grid, on nearly every grid
/// where the mistake is wrong, and on most where the solution is.
pub(super) fn diagnose(
    session: &mut Session,
    smallest: &Finding,
    limits: Limits,
) -> Result<Option<Diagnosis>> {
    if smallest.fault.kind != Kind::WrongAnswer {
        return Ok(None);
    }
    let spec = Arc::clone(&session.spec);
    let mut suspects: Vec<_> = spec.own.mistakes.iter().collect();
    suspects.retain(|mistake| {
        let fault = judge_mistake(&spec, &mistake.solver, &smallest.input, &smallest.expected);
        fault.as_ref().and_then(actual) == actual(&smallest.fault)
    });
    if suspects.is_empty() {
        return Ok(None);
    }
    let mut sampler = Sampler { session, smallest: &smallest.input, limits };
    let own = sampler.sample(None, SAMPLING_THE_SOLUTION)?;

    let mut named = Vec::new();
    for mistake in suspects {
        let (explained, _) = sampler.agreement(Some(&mistake.solver), &own)?;
        if 100 * explained < EXPLAINED * own.len() {
            continue;
        }
        let theirs = sampler.sample(Some(&mistake.solver), SAMPLING_A_MISTAKE)?;
        let (matches, tried) = sampler.agreement(None, &theirs)?;
        if matches >= FEWEST_MATCHES && 100 * matches >= SHARED * tried {
            let (name, about) = (mistake.solver.name, mistake.about);
            named.push(Diagnosis { name, about, matches, tried });
        }
    }
    Ok(if named.len() == 1 { named.pop() } else { None })
}

fn actual(fault: &Fault) -> Option<Value> {
    fault.actual.as_ref().map(Answer::to_json)
}

/// Gathers the wrong answers of a `mistake` or, with none, of the solution.
struct Sampler<'a> {
    session: &'a mut Session,
    smallest: &'a Input,
    limits: Limits,
}

impl Sampler<'_> {
    fn wrong_answer(&mut self, mistake: Option<&Function>, input: &Input) -> Result<Option<Value>> {
        let Some(mistake) = mistake else {
            let finding = self.session.find_fault(input, self.limits)?;
            return Ok(finding.and_then(|finding| actual(&finding.fault)));
        };
        let expected = self.session.reference.answer(input)?;
        let fault = judge_mistake(&self.session.spec, mistake, input, &expected);
        Ok(fault.as_ref().and_then(actual))
    }

    fn sample(
        &mut self,
        mistake: Option<&Function>,
        time: Duration,
    ) -> Result<Vec<(Input, Value)>> {
        let (spec, stopwatch) = (Arc::clone(&self.session.spec), self.session.clock.stopwatch());
        let cells = self.smallest.area();
        let mut sample: Vec<(Input, Value)> = Vec::new();
        for number in (0..).take_while(|_| stopwatch.now() < time) {
            let size = Size::Between(cells..=AREA_RATIO * cells + MORE_CELLS);
            let input = size.seeded(&spec, 0, number);
            let is_cheap = spec.cost(&input) < COST_RATIO * spec.cost(self.smallest);
            let is_new = sample.iter().all(|(other, _)| *other != input);
            if is_cheap
                && is_new
                && !spec.disputed(&input)
                && let Some(answer) = self.wrong_answer(mistake, &input)?
            {
                sample.push((input, answer));
            }
            if sample.len() == SAMPLE {
                break;
            }
        }
        Ok(sample)
    }

    /// How many of a sample's wrong answers it gives too, and how many there was time for.
    fn agreement(
        &mut self,
        mistake: Option<&Function>,
        sample: &[(Input, Value)],
    ) -> Result<(usize, usize)> {
        let stopwatch = self.session.clock.stopwatch();
        let (mut matches, mut tried) = (0, 0);
        for (input, answer) in sample.iter().take_while(|_| stopwatch.now() < COMPARING) {
            matches += usize::from(self.wrong_answer(mistake, input)?.as_ref() == Some(answer));
            tried += 1;
        }
        Ok((matches, tried))
    }
}
