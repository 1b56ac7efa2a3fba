//! A reference together with the rules that only running code can check.

use std::time::Duration;

use anyhow::Result;
use serde_json::Value;

use super::answers::as_number;
use super::constraints::Breach;
use super::generator::Generator;
use crate::generate::domain::UNBOUNDED;
use crate::model::{Input, Outcome, Run, Solver};
use crate::text::glimpse;

/// What `is_valid` gets, whatever the reference does: a second, and time to visit each cell.
const VETTING: Duration = Duration::from_secs(1);
const VETTING_PER_CELL: Duration = Duration::from_micros(5);

pub(super) struct Vetted {
    pub generator: std::sync::Arc<Generator>,
    pub reference: Box<dyn Solver>,
    pub is_valid: Option<Box<dyn Solver>>,
    /// The inputs that `is_valid` has rejected since the reference last ran out of time.
    pub rejections: usize,
}

impl Solver for Vetted {
    fn name(&self) -> &str {
        self.reference.name()
    }

    /// With no time at all, it only finds out whether the input is valid.
    fn run(&mut self, input: &Input, limit: Duration) -> Result<Run> {
        if let Some(refusal) = self.refusal(input)? {
            self.rejections += 1;
            return Ok(refusal);
        }
        let mut run = match limit.is_zero() {
            true => Run::of(Outcome::OutOfTime("it was not asked".into())),
            false => self.reference.run(input, limit)?,
        };
        if matches!(run.outcome, Outcome::OutOfTime(_)) {
            self.rejections = 0;
        }
        let constraints = &self.generator.constraints;
        if constraints.answer_bounds.is_empty() {
            return Ok(run);
        }
        match &run.outcome {
            Outcome::OutOfTime(why) | Outcome::OutOfRoom(why) | Outcome::OutOfStack(why) => {
                run.outcome = Outcome::Unvetted(why.clone())
            }
            Outcome::Answered(answer) => {
                let known = constraints.variables.values_in(&input.tables());
                let Some(number) = as_number(answer).map(|it| it.clamp(-UNBOUNDED, UNBOUNDED))
                else {
                    let why = format!(
                        "a rule bounds the answer, but it is {}",
                        glimpse(answer.to_json())
                    );
                    return Ok(Run { outcome: Outcome::Malformed(why), ..run });
                };
                let mut bounds = constraints.answer_bounds.iter();
                if let Some(&(_, rule)) =
                    bounds.find(|(bound, _)| !bound.may_hold((number, number), &known))
                {
                    run.outcome = Outcome::Invalid(
                        constraints.explain(&Breach { rule, place: String::new() }),
                    );
                }
            }
            _ => {}
        }
        Ok(run)
    }

    fn keeps_to_limits(&self) -> bool {
        self.reference.keeps_to_limits()
    }

    /// The reference's own reach grows with its answers, and it gives none if all small inputs are
    /// rejected. So rejections add to it too, slowly.
    fn reach(&self) -> usize {
        self.reference.reach().saturating_add(self.rejections.isqrt())
    }

    fn start(&mut self) -> Result<()> {
        self.is_valid.iter_mut().try_for_each(|is_valid| is_valid.start())?;
        self.reference.start()
    }

    fn restart(&mut self, traced: bool) {
        self.reference.restart(traced);
    }
}

impl Vetted {
    /// What stands in for an answer, unless `is_valid` accepts the input.
    fn refusal(&mut self, input: &Input) -> Result<Option<Run>> {
        let Some(is_valid) = &mut self.is_valid else { return Ok(None) };
        let run = is_valid.run(input, VETTING + VETTING_PER_CELL * input.area() as u32)?;
        let outcome = match run.outcome {
            Outcome::OutOfTime(why) | Outcome::OutOfRoom(why) | Outcome::OutOfStack(why) => {
                Outcome::Unvetted(format!("in `is_valid`, {why}"))
            }
            other => match other.into_answer().map(|answer| answer.to_json()) {
                Ok(Value::Bool(true)) => return Ok(None),
                Ok(Value::Bool(false)) => Outcome::Invalid("`is_valid` rejects it".into()),
                Ok(other) => Outcome::Malformed(format!(
                    "`is_valid` gives {}, not true or false",
                    glimpse(other)
                )),
                Err(why) => Outcome::Crashed(format!("in `is_valid`, {why}")),
            },
        };
        Ok(Some(Run { outcome, ..run }))
    }
}
