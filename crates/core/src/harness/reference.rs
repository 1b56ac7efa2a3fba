//! Asking for the right answer.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::tried::{AnswerSource, Expected, Reply, Skip};
use super::watchdog::{Task, Watch};
use crate::model::{Answer, Ask, CodeFailure, Input, Outcome, Run, Solver, Spec};
use crate::text::glimpse;
use crate::timeouts::{self, NEEDED_ANSWER};

/// A problem's reference, behind the rules that only running code can check. Either may be slow, fail or hang.
pub struct Reference {
    pub name: String,
    spec: Arc<Spec>,
    solver: Option<Box<dyn Solver>>,
    is_valid: Option<Box<dyn Solver>>,
    validator: Option<Box<dyn Solver>>,
    /// The inputs that `is_valid` has rejected since the reference last ran out of time.
    rejections: usize,
    /// What `is_valid` has said of the inputs that were sent ahead.
    refusals: HashMap<Input, Option<Skip>>,
    watch: Watch,
    remembered: Option<HashMap<Input, Expected>>,
}

impl Reference {
    pub(super) fn new(spec: &Arc<Spec>, watch: Watch) -> Self {
        let [solver, is_valid, validator] =
            [&spec.code.reference, &spec.code.is_valid, &spec.code.validator]
                .map(|it| it.as_ref().map(|make| make()));
        let name = match &solver {
            Some(solver) if solver.keeps_to_limits() => solver.name().into(),
            _ => format!("the reference of {}", spec.name),
        };
        let (rejections, refusals, remembered) = Default::default();
        Self {
            name,
            spec: Arc::clone(spec),
            solver,
            is_valid,
            validator,
            rejections,
            refusals,
            watch,
            remembered,
        }
    }

    /// Its solver, `is_valid` and the validator, as far as it has them.
    pub fn programs(&mut self) -> impl Iterator<Item = &mut Box<dyn Solver>> {
        self.is_valid.iter_mut().chain(&mut self.validator).chain(&mut self.solver)
    }

    /// The most cells that are worth trying, given the reach `of_solvers`. A reach grows with answers, and there are none
    /// if all small inputs are rejected. So rejections add to it too, slowly.
    pub(super) fn reach(&self, of_solvers: usize) -> usize {
        let [own, of_is_valid] = [&self.solver, &self.is_valid]
            .map(|it| it.as_ref().map_or(usize::MAX, |it| it.reach()));
        own.min(of_solvers).saturating_add(self.rejections.isqrt()).min(of_is_valid)
    }

    /// The reference must see only valid inputs, so `is_valid` is waited for here.
    pub fn send_ahead(&mut self, inputs: &[Input]) -> Result<()> {
        let sees_just_these = !self.spec.rules.has_tests && self.validator.is_none();
        if let Some(is_valid) = self.is_valid.as_mut().filter(|_| sees_just_these) {
            is_valid.send_ahead(inputs)?;
        }
        self.refusals.clear();
        let mut valid = Vec::new();
        for input in inputs {
            let refusal = self.refusal(input)?;
            let was_stopped = matches!(refusal, Some(Skip::UnknownValidity(_)));
            valid.extend(refusal.is_none().then(|| input.clone()));
            self.refusals.extend(self.spec.code.validates().then(|| (input.clone(), refusal)));
            // The rest may be as hard, and not worth asking about.
            if was_stopped {
                break;
            }
        }
        self.solver.as_mut().map_or(Ok(()), |solver| solver.send_ahead(&valid))
    }

    /// Keeps the answers from now on, for a caller that will come to some inputs again.
    pub fn remember(&mut self) {
        self.remembered.get_or_insert_default();
    }

    pub fn forget(&mut self) {
        self.remembered = None;
    }

    pub fn ask(&mut self, input: &Input, ask: Ask) -> Result<Reply> {
        if let Some(expected) = self.remembered.as_ref().and_then(|known| known.get(input)) {
            return Ok(Ok(expected.clone()));
        }
        if let Some(skip) = self.refusal(input)? {
            self.rejections += usize::from(matches!(ask, Ask::Answer { .. }));
            return Ok(Err(skip));
        }
        // A reference with declared costs answers any input, so nothing need go unchecked.
        let ask = if self.spec.is_described() { ask } else { NEEDED_ANSWER };
        let run = match (&mut self.solver, ask, &self.spec.code.converts_arguments) {
            (Some(solver), Ask::Answer { within }, _) => {
                let task = (!solver.keeps_to_limits()).then(|| Task::Reference(input.clone()));
                self.watch.during(task, || solver.run(input, within))?
            }
            (None, _, Some(converts_arguments)) => converts_arguments.call(input),
            _ => Run::of(Outcome::Answered(Answer::Unknown)),
        };
        let (answer, source) = match run.outcome {
            Outcome::Answered(Answer::Unknown) => (Answer::Unknown, AnswerSource::Unasked),
            Outcome::Answered(answer) => (answer, AnswerSource::Reference),
            Outcome::Certified(answer) => (answer, AnswerSource::Certificate),
            Outcome::Failed(kind, why) if kind.is_limit() => {
                self.rejections = 0;
                (Answer::Unknown, AnswerSource::Unanswered(why))
            }
            Outcome::Failed(_, why) => {
                bail!(CodeFailure::new(&self.name, input, why, &run.printed))
            }
            Outcome::NotRun(why) => return Ok(Err(not_run(input, why))),
        };
        let expected = Expected { answer, source, time: run.time };
        if let Some(skip) = self.out_of_bounds(input, &expected)? {
            return Ok(Err(skip));
        }
        if let Some(known) = self.remembered.as_mut().filter(|_| !expected.is_unknown()) {
            known.insert(input.clone(), expected.clone());
        }
        Ok(Ok(expected))
    }

    /// None if the validator accepts the input, and `is_valid` each of its tests.
    fn refusal(&mut self, input: &Input) -> Result<Option<Skip>> {
        if self.spec.code.validates()
            && let Some(refusal) = self.refusals.remove(input)
        {
            return Ok(refusal);
        }
        if let Some(validator) = &mut self.validator
            && let Some(skip) = refusal_by(&mut **validator, "the validator", input, input)?
        {
            return Ok(Some(skip));
        }
        let Some(is_valid) = &mut self.is_valid else { return Ok(None) };
        for test in input.each_test() {
            if let Some(skip) = refusal_by(&mut **is_valid, "`is_valid`", &test, input)? {
                return Ok(Some(skip));
            }
        }
        Ok(None)
    }

    /// Where a rule bounds the answer, an input is valid only if its answer is known to keep that.
    fn out_of_bounds(
        &self,
        input: &Input,
        Expected { answer, source, .. }: &Expected,
    ) -> Result<Option<Skip>> {
        let why = match source {
            _ if self.spec.rules.on_answer.is_empty() => return Ok(None),
            AnswerSource::Unanswered(why) => why,
            AnswerSource::Unasked if self.solver.is_some() => "it was not asked",
            AnswerSource::Unasked => {
                "a rule bounds the answer, and only a reference can tell which inputs keep it; \
                 to search without that rule, put a # before it"
            }
            _ => {
                let why =
                    || format!("a rule bounds the answer, but it is {}", glimpse(answer.to_json()));
                let number = answer
                    .as_number()
                    .ok_or_else(|| CodeFailure::new(&self.name, input, why(), ""))?;
                return Ok(self.spec.inputs.bound_broken_by(input, number).map(Skip::Invalid));
            }
        };
        Ok(Some(Skip::UnknownValidity(why.into())))
    }

    /// Asks it in a fresh process or thread, where nothing is left of earlier inputs.
    pub(super) fn ask_afresh(&mut self, input: &Input, ask: Ask) -> Result<Reply> {
        self.programs().for_each(|program| program.restart(false));
        self.refusals.clear();
        self.remembered.iter_mut().for_each(|known| drop(known.remove(input)));
        self.ask(input, ask)
    }

    /// For callers that cannot do without the answer.
    pub fn answer(&mut self, input: &Input) -> Result<Answer> {
        match self.ask(input, NEEDED_ANSWER)? {
            Err(Skip::Invalid(why)) => bail!("the input {} is not valid: {why}", glimpse(input)),
            Ok(Expected { source: AnswerSource::Unanswered(why), .. })
            | Err(Skip::UnknownValidity(why) | Skip::Empty(why)) => {
                bail!("{} gives no answer on {}: {why}", self.name, glimpse(input))
            }
            reply => Ok(reply.map_or(Answer::Unknown, |expected| expected.answer)),
        }
    }
}

/// What code that is called `name` has against a `part` of an input.
fn refusal_by(
    code: &mut dyn Solver,
    name: &str,
    part: &Input,
    input: &Input,
) -> Result<Option<Skip>> {
    let run = code.run(part, timeouts::is_valid(part))?;
    Ok(match run.outcome {
        Outcome::Failed(kind, why) if kind.is_limit() => {
            Some(Skip::UnknownValidity(format!("in {name}, {why}")))
        }
        Outcome::NotRun(why) => Some(not_run(input, why)),
        _ => run.objection(code.name(), input, false)?.map(|reason| {
            let colon = if reason.is_empty() { "" } else { ": " };
            Skip::Invalid(format!("{name} rejects it{colon}{reason}"))
        }),
    })
}

fn not_run(input: &Input, why: String) -> Skip {
    if input.has_empty_table() { Skip::Empty(why) } else { Skip::UnknownValidity(why) }
}
