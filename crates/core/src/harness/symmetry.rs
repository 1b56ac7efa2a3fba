//! Holding a solver to the symmetries that a description states, which takes no reference.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::judge::{Fault, Finding, Turned};
use super::report::cannot_judge;
use super::session::Session;
use super::watchdog::Task;
use crate::model::{Answer, Ask, Input, Kind, Outcome, Run};
use crate::text::glimpse;
use crate::timeouts::CONFIRMING;

impl Session {
    /// For an input that the solver has just answered. A crash on the turned one is that one's finding.
    pub(super) fn broken_symmetry(
        &mut self,
        input: &Input,
        timeout: Duration,
    ) -> Result<Option<Finding>> {
        let spec = Arc::clone(&self.spec);
        // With no solver, only stored answers are judged.
        let symmetries = if self.solvers.is_empty() { &[][..] } else { &spec.rules.symmetries };
        for (place, &symmetry) in symmetries.iter().enumerate() {
            let Some(turned) = spec.inputs.turned(input, symmetry) else { continue };
            if self.reference.ask(&turned, Ask::ValidityOnly)?.is_err() {
                continue;
            }
            let task = Task::Solver { input: turned.clone(), expected: Answer::Unknown };
            let solver = &mut self.solvers[0];
            let task = Some(task).filter(|_| !solver.keeps_to_limits());
            let Run { outcome, time, printed, how, .. } =
                self.watch.during(task, || solver.run(&turned, timeout))?;
            let (input, fault) = match outcome {
                Outcome::Answered(answer) => {
                    self.evidence.symmetries.insert(place);
                    let Some(detail) =
                        spec.inputs.asymmetry(input, symmetry, [&self.answer, &answer])
                    else {
                        continue;
                    };
                    let turned = Some(Box::new(Turned { symmetry, input: turned, answer }));
                    let fault = Fault::new(solver.name(), Kind::BrokenRelation, detail);
                    (input.clone(), Fault { actual: Some(self.answer.clone()), turned, ..fault })
                }
                // The time limit was worked out for the other input.
                Outcome::Failed(kind, why) if kind != Kind::OutOfTime => {
                    (turned, Fault::new(solver.name(), kind, why))
                }
                _ => continue,
            };
            let fault = Fault { printed, time, timeout, how, ..fault };
            return Ok(Some(Finding { input, expected: Answer::Unknown, fault }));
        }
        Ok(None)
    }

    /// If a reference breaks the symmetry too, it may well be the rule that is wrong.
    pub(super) fn ensure_reference_is_symmetric(
        &mut self,
        input: &Input,
        turned: &Turned,
    ) -> Result<()> {
        let mut answers = Vec::new();
        for input in [input, &turned.input] {
            let reply = self.reference.ask(input, Ask::Answer { within: CONFIRMING })?;
            answers.extend(reply.ok().filter(|it| !it.is_unknown()).map(|it| it.answer));
        }
        match &answers[..] {
            [before, after]
                if self
                    .spec
                    .inputs
                    .asymmetry(input, turned.symmetry, [before, after])
                    .is_some() =>
            {
                let headline = format!("{} breaks a stated symmetry", self.reference.name);
                let (before, after, how) = (glimpse(before), glimpse(after), turned.symmetry.name);
                let why = format!("it gives {before}, and {after} when the grid is {how}");
                Err(cannot_judge(&self.spec, &headline, input, &why, ""))
            }
            _ => Ok(()),
        }
    }
}
