//! A reference in LeetCode's template for Python 2, which is good Python 3 too. Nothing says which it is
//! meant for, so it runs as both, and they must agree.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use gridfuzz_core::harness::cannot_judge;
use gridfuzz_core::model::{Doubt, Input, Kind, Outcome, Run, Solver, SolverFactory, Spec};
use gridfuzz_core::text::glimpse;

pub(crate) fn in_both_pythons(
    as_3: SolverFactory,
    as_2: SolverFactory,
    spec: &Arc<Spec>,
) -> SolverFactory {
    let spec = Arc::clone(spec);
    Arc::new(move || Box::new(Both { as_3: as_3(), as_2: Some(as_2()), spec: Arc::clone(&spec) }))
}

/// Where Python 2 is not installed, nobody is blamed for an answer that it might change.
pub(crate) fn without_python_2(file: &str) -> Doubt {
    Doubt {
        cause: format!(
            "{file} has `class Solution(object)`, so it may be meant for Python 2, which is not installed"
        ),
        explains: |kind, _| kind == Kind::WrongAnswer,
        remedy: "install Python 2.7 or, if it is Python 3, write `class Solution:`".into(),
    }
}

struct Both {
    as_3: Box<dyn Solver>,
    /// None once Python 2 has shown that it cannot run the file.
    as_2: Option<Box<dyn Solver>>,
    spec: Arc<Spec>,
}

impl Solver for Both {
    fn name(&self) -> &str {
        self.as_3.name()
    }

    fn run(&mut self, input: &Input, limit: Duration) -> Result<Run> {
        let third = self.as_3.run(input, limit)?;
        let Some(Ok(second)) = self.as_2.as_mut().map(|it| it.run(input, limit)) else {
            self.as_2 = None;
            return Ok(third);
        };
        match (&third.outcome, &second.outcome) {
            (Outcome::Answered(one), Outcome::Answered(other))
                if self.spec.inputs.compare(one, other).is_some() =>
            {
                let headline =
                    format!("{} may be Python 2 or 3, and the two disagree", self.name());
                let why =
                    format!("Python 3 gives {}, and Python 2 {}", glimpse(one), glimpse(other));
                let next = "If it is Python 3, write `class Solution:`. If not, look for a `/` that \
                            should be `//`.";
                Err(cannot_judge(&self.spec, &headline, input, &why, next))
            }
            (Outcome::Failed(Kind::Crash, _), Outcome::Answered(_)) => Ok(second),
            _ => Ok(third),
        }
    }

    fn keeps_to_limits(&self) -> bool {
        true
    }

    fn start(&mut self) -> Result<()> {
        self.as_3.start()
    }

    fn restart(&mut self, traced: bool) {
        self.as_2.iter_mut().chain([&mut self.as_3]).for_each(|solver| solver.restart(traced));
    }
}
