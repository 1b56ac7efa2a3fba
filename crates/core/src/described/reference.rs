//! A reference together with the rules that only running code can check.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde_json::Value;

use super::Code;
use super::constraints::answers::as_number;
use super::constraints::checking::Breach;
use super::inputs::generator::Generator;
use crate::generate::domain::UNBOUNDED;
use crate::model::{Answer, Function, Input, Kind, Outcome, Run, Solver};
use crate::text::glimpse;
use crate::timeouts;

pub(super) struct ValidatingReference {
    generator: Arc<Generator>,
    reference: Box<dyn Solver>,
    is_valid: Option<Box<dyn Solver>>,
    /// The inputs that `is_valid` has rejected since the reference last ran out of time.
    rejections: usize,
    /// What `is_valid` has said of the inputs that were sent ahead.
    refusals: HashMap<Input, Option<Run>>,
}

impl Solver for ValidatingReference {
    fn name(&self) -> &str {
        self.reference.name()
    }

    fn run(&mut self, input: &Input, limit: Duration) -> Result<Run> {
        if let Some(refusal) = self.refusal(input)? {
            self.rejections += 1;
            return Ok(refusal);
        }
        let run = self.reference.run(input, limit)?;
        if matches!(run.outcome, Outcome::Failed(Kind::OutOfTime, _)) {
            self.rejections = 0;
        }
        Ok(Run { outcome: self.held_to_bounds(input, run.outcome), ..run })
    }

    fn check_validity(&mut self, input: &Input) -> Result<Run> {
        let unasked = Outcome::Failed(Kind::OutOfTime, "it was not asked".into());
        Ok(self.refusal(input)?.unwrap_or_else(|| Run::of(self.held_to_bounds(input, unasked))))
    }

    /// The reference must see only valid inputs, so `is_valid` is waited for here.
    fn send_ahead(&mut self, inputs: &[Input]) -> Result<()> {
        let Some(is_valid) = &mut self.is_valid else { return self.reference.send_ahead(inputs) };
        if self.generator.constraints.tests.is_none() {
            is_valid.send_ahead(inputs)?;
        }
        self.refusals.clear();
        let mut valid = Vec::new();
        for input in inputs {
            let refusal = self.refusal(input)?;
            let was_stopped = matches!(refusal, Some(Run { outcome: Outcome::NotRun(_), .. }));
            valid.extend(refusal.is_none().then(|| input.clone()));
            self.refusals.insert(input.clone(), refusal);
            // The rest may be as hard, and not worth asking about.
            if was_stopped {
                break;
            }
        }
        self.reference.send_ahead(&valid)
    }

    fn keeps_to_limits(&self) -> bool {
        self.reference.keeps_to_limits()
    }

    /// The reference's own reach grows with its answers, and it gives none if all small inputs are
    /// rejected. So rejections add to it too, slowly.
    fn reach(&self) -> usize {
        let own = self.reference.reach().saturating_add(self.rejections.isqrt());
        self.is_valid.as_ref().map_or(own, |is_valid| own.min(is_valid.reach()))
    }

    fn start(&mut self) -> Result<()> {
        self.is_valid.iter_mut().try_for_each(|is_valid| is_valid.start())?;
        self.reference.start()
    }

    fn restart(&mut self, traced: bool) {
        self.is_valid.iter_mut().for_each(|is_valid| is_valid.restart(traced));
        self.reference.restart(traced);
        self.refusals.clear();
    }

    fn allow_warm_runs(&mut self, allowed: bool) {
        self.reference.allow_warm_runs(allowed);
    }
}

impl ValidatingReference {
    pub fn new(generator: &Arc<Generator>, code: &Code) -> Self {
        let silent =
            Function::new("no reference", |_| Outcome::Answered(Answer::Unknown)).into_factory();
        Self {
            generator: Arc::clone(generator),
            reference: code.reference.as_ref().or(code.stand_in.as_ref()).unwrap_or(&silent)(),
            is_valid: code.is_valid.as_ref().map(|factory| factory()),
            rejections: 0,
            refusals: HashMap::new(),
        }
    }

    /// What stands in for an answer, unless `is_valid` accepts each test of the input.
    fn refusal(&mut self, input: &Input) -> Result<Option<Run>> {
        if let Some(refusal) = self.is_valid.as_ref().and_then(|_| self.refusals.remove(input)) {
            return Ok(refusal);
        }
        if self.is_valid.is_none() {
            return Ok(None);
        }
        input.each_test().find_map(|test| self.refusal_of_test(&test).transpose()).transpose()
    }

    fn refusal_of_test(&mut self, input: &Input) -> Result<Option<Run>> {
        let Some(is_valid) = &mut self.is_valid else { return Ok(None) };
        let run = is_valid.run(input, timeouts::is_valid(input))?;
        let outcome = match run.outcome {
            Outcome::Failed(kind, why) if kind.is_limit() => {
                Outcome::NotRun(format!("in `is_valid`, {why}"))
            }
            not_run @ Outcome::NotRun(_) => not_run,
            other => match other.into_answer().map(|answer| answer.to_json()) {
                Ok(Value::Bool(true)) => return Ok(None),
                Ok(Value::Bool(false)) => Outcome::Invalid("`is_valid` rejects it".into()),
                Ok(other) => {
                    let why = format!("`is_valid` gives {}, not true or false", glimpse(other));
                    Outcome::Failed(Kind::Malformed, why)
                }
                Err(why) => Outcome::Failed(Kind::Crash, format!("in `is_valid`, {why}")),
            },
        };
        Ok(Some(Run { outcome, ..run }))
    }

    /// Where a rule bounds the answer, an input is valid only if its answer is known to keep that.
    fn held_to_bounds(&self, input: &Input, outcome: Outcome) -> Outcome {
        let constraints = &self.generator.constraints;
        let answer = match &outcome {
            _ if constraints.answer_bounds.is_empty() => return outcome,
            Outcome::Failed(kind, why) if kind.is_limit() => return Outcome::NotRun(why.clone()),
            Outcome::Answered(Answer::Unknown) => {
                let why = "a rule bounds the answer, and only a reference can tell which inputs keep it; \
                           to search without that rule, put a # before it";
                return Outcome::NotRun(why.into());
            }
            Outcome::Answered(answer) => answer,
            _ => return outcome,
        };
        let Some(number) = as_number(answer).map(|it| it.clamp(-UNBOUNDED, UNBOUNDED)) else {
            let why = format!("a rule bounds the answer, but it is {}", glimpse(answer.to_json()));
            return Outcome::Failed(Kind::Malformed, why);
        };
        let known = constraints.variables.values_in(input.tables());
        for &(ref bound, rule) in &constraints.answer_bounds {
            if !bound.may_hold((number, number), &known) {
                return Outcome::Invalid(
                    constraints.explain(&Breach { rule, place: String::new() }),
                );
            }
        }
        outcome
    }
}
