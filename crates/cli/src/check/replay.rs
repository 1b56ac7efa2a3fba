//! Running a solution on inputs that the user has, and noting how each went.

use std::sync::Arc;

use anyhow::{Error, Result, bail};

use super::runner::ChildRunner;
use super::verdict::Confirmed;
use gridfuzz_core::corpus::{KEPT_FOR_FAILURE, KEPT_FOR_FLAKY, Stored};
use gridfuzz_core::harness::{
    AnswerSource, Finding, Inconclusive, Session, Skip, Tally, Tried, cannot_judge,
    expected_of_example,
};
use gridfuzz_core::model::{Answer, Input, Kind};
use gridfuzz_core::text::{counted, glimpse};

/// Pasted inputs, or the cases of a corpus.
#[derive(Default)]
pub(crate) struct Replays {
    pub(super) list: Vec<Replay>,
    pub(super) are_pasted: bool,
    /// Whether they are all that is run, with no search after them.
    pub(super) skips_search: bool,
}

pub(super) struct Replay {
    /// Its answer is the stored one, until the reference has given another.
    pub case: Stored,
    pub is_pasted: bool,
    has_known_answer: bool,
    pub printed: String,
    pub status: Tried,
}

impl Replays {
    /// A search follows them only if there are `stored` cases to go with it, even none.
    pub fn pasted(inputs: Vec<Stored>, stored: Option<Vec<Stored>>) -> Self {
        let skips_search = stored.is_none();
        let mut list = Vec::from_iter(inputs.into_iter().map(|case| Replay::new(case, true)));
        list.extend(Self::stored(stored.unwrap_or_default()).list);
        Self { list, are_pasted: true, skips_search }
    }

    pub fn stored(cases: Vec<Stored>) -> Self {
        Self {
            list: cases.into_iter().map(|case| Replay::new(case, false)).collect(),
            ..Self::default()
        }
    }

    pub(super) fn has_failure(&self) -> bool {
        self.list.iter().any(|replay| matches!(replay.status, Tried::Failed(_)))
    }

    pub(super) fn passed(&self) -> impl Iterator<Item = &Stored> {
        let passed = self.list.iter().filter(|it| matches!(it.status, Tried::Passed { .. }));
        passed.map(|replay| &replay.case)
    }

    /// Runs them all, even after one has failed.
    pub(super) fn run(
        &mut self,
        session: &mut Session,
        runner: &mut ChildRunner,
        tally: &mut Tally,
    ) -> Result<()> {
        let (spec, count) = (Arc::clone(&session.spec), self.list.len());
        // The reference must prove itself before anything is blamed.
        for example in spec.rules.examples.iter().filter(|_| count > 0) {
            expected_of_example(session, example)?;
        }
        for (index, replay) in self.list.iter_mut().enumerate() {
            let (case, has_failed) = (&replay.case, runner.confirmed.is_some());
            // A solution that hangs on one case may hang on them all.
            if has_failed && !runner.has_time() {
                break;
            }
            (runner.progress)(index as f64 / count as f64, case.origin.clone());
            let tried = session.examine(runner, &case.input, Some(case), tally)?;
            if let Some(Confirmed { failure, .. }) =
                runner.confirmed.as_mut().filter(|_| !has_failed)
                && (count > 1 || !self.are_pasted || failure.finding().input != case.input)
            {
                let unit = if spec.rules.signature.is_free_text() { "character" } else { "cell" };
                let cells = counted(case.input.cells(), unit);
                failure.note("from", format_args!("{}, of {cells}", case.origin));
            }
            replay.settle(session, tried)?;
        }
        Ok(())
    }

    /// The pasted inputs that came with their right answer.
    pub(super) fn known_inputs(&self) -> Vec<Input> {
        self.list.iter().filter(|it| it.has_known_answer).map(|it| it.case.input.clone()).collect()
    }

    /// Comes before a pass. The error is for a pasted input that breaks the rules.
    pub fn inconclusive(&self) -> Result<Option<Inconclusive>> {
        for Replay { case: Stored { origin, kept_for, .. }, status, is_pasted, .. } in &self.list {
            // The reference may be too slow for a case that is only kept for coverage.
            let is_needed = kept_for
                .as_ref()
                .is_none_or(|it| [KEPT_FOR_FAILURE, KEPT_FOR_FLAKY].contains(&&**it));
            let Tried::Skipped(why) = status else { continue };
            let cause = format!("{origin} could not be checked: {why}");
            match why {
                Skip::Invalid(_) if *is_pasted => bail!(cause),
                Skip::Disputed(_) if self.skips_search && self.passed().count() == 0 => {
                    bail!("{origin} is left out: {why}")
                }
                Skip::Invalid(_) | Skip::Disputed(_) | Skip::Slow(_) => {}
                _ if is_needed => {
                    return Ok(Some(Inconclusive::new(
                        cause,
                        "raise --time, or leave that input out",
                    )));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

impl Replay {
    fn new(case: Stored, is_pasted: bool) -> Self {
        let has_known_answer = is_pasted && !matches!(case.answer, Answer::Unknown);
        Self {
            case,
            is_pasted,
            has_known_answer,
            printed: String::new(),
            status: Tried::Skipped(Skip::Spared),
        }
    }

    /// Keeps how a run went, with its answer and its prints.
    fn settle(&mut self, session: &mut Session, mut tried: Tried) -> Result<()> {
        match &tried {
            Tried::Failed(finding) if finding.fault.kind == Kind::WrongStoredAnswer => {
                return Err(self.contradiction(session, finding));
            }
            Tried::Failed(finding) | Tried::Skipped(Skip::Slow(finding)) => {
                (self.case.answer, self.printed) =
                    (finding.expected.clone(), finding.fault.printed.clone())
            }
            Tried::Passed { expected, .. } => {
                (self.case.answer, self.printed) =
                    (expected.answer.clone(), std::mem::take(&mut session.printed));
                // A stored case brings its answer, or else was kept for a crash.
                if let AnswerSource::Unanswered(why) = &expected.source
                    && self.is_pasted
                    && !self.has_known_answer
                {
                    tried = Tried::Skipped(Skip::TooHard(format!(
                        "the solution finishes, but the reference does not: {why}"
                    )));
                }
            }
            Tried::Skipped(_) => {}
        }
        self.status = tried;
        Ok(())
    }

    /// Either the file or the reference is wrong, and nothing says which.
    fn contradiction(&self, session: &Session, finding: &Finding) -> Error {
        let [answer, stored] =
            [&finding.expected, &self.case.answer].map(|it| glimpse(it.to_json()));
        let headline = format!("{} contradicts {}", session.reference.name, self.case.origin);
        let why = format!("it gives {answer}, and the file {stored}\n{}", finding.fault.detail);
        let next = match self.is_pasted {
            true => "",
            false => "If the file is another problem's, give the description a line `name: ...`.",
        };
        cannot_judge(&session.spec, &headline, &finding.input, &why, next)
    }
}
