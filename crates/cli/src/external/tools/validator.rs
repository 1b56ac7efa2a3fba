//! A validator: it reads an input, and its exit status says whether that is valid.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use gridfuzz_core::model::{
    Answer, CodeFailure, Complexity, Input, Kind, Outcome, Run, Solver, SolverFactory, Spec,
};
use gridfuzz_core::text::glimpse;

use super::{Program, Tool, endings};

/// The statuses with which a validator accepts: the usual one, and Kattis's.
const VALID: [i32; 2] = [0, 42];

impl Program {
    pub fn into_validator(self, name: String, spec: Arc<Spec>) -> SolverFactory {
        Arc::new(move || {
            let tool = Tool::new(&self, &name);
            Box::new(ValidatorProgram {
                tool,
                name: name.clone(),
                spec: Arc::clone(&spec),
                needs_fresh: true,
                simplest_rejected: None,
            })
        })
    }
}

/// It answers true, or else why not.
struct ValidatorProgram {
    tool: Result<Tool>,
    name: String,
    spec: Arc<Spec>,
    /// Whether the next run is to confirm something.
    needs_fresh: bool,
    /// A report quotes the reason for the simplest input that was rejected.
    simplest_rejected: Option<Complexity>,
}

impl Solver for ValidatorProgram {
    fn name(&self) -> &str {
        &self.name
    }

    fn run(&mut self, input: &Input, limit: Duration) -> Result<Run> {
        let tool = self.tool.as_mut().map_err(|error| anyhow!("{error:#}"))?;
        let text = self.spec.inputs.contest_text(input);
        let mut exit = match std::mem::take(&mut self.needs_fresh) {
            true => tool.run_fresh(&text, &[], limit)?,
            false => tool.run(&text, &[], limit)?,
        };
        let is_valid = exit.status.is_some_and(|it| VALID.contains(&it));
        if !is_valid && !exit.is_at_limit {
            let complexity = input.complexity(self.spec.rules.blank);
            if self.simplest_rejected.is_none_or(|old| complexity < old) {
                self.simplest_rejected = Some(complexity);
                if !exit.is_explained() {
                    exit = tool.run_fresh(&text, &[], limit)?;
                }
            }
        }
        if endings::is_broken(&exit.message) {
            bail!(CodeFailure::new(&self.name, input, exit.ending, &exit.message));
        }
        Ok(Run::of(match exit.message.lines().last() {
            _ if exit.is_at_limit => Outcome::Failed(Kind::OutOfTime, exit.ending),
            Some(reason) if !is_valid => Outcome::Answered(Answer::typed(glimpse(reason))),
            _ => Outcome::Answered(Answer::typed(is_valid)),
        }))
    }

    fn keeps_to_limits(&self) -> bool {
        true
    }

    fn restart(&mut self, _traced: bool) {
        self.needs_fresh = true;
    }
}
