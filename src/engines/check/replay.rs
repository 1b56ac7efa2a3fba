//! Running a solution on inputs that the user has: pasted ones, or the cases of a corpus.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use super::blind::limits;
use super::search::patience;
use super::slowness::{is_large, time_allowed};
use super::trials::{Trial, Trials};
use super::verdict::{Confirmed, Pass, Verdict};
use crate::corpus::Stored;
use crate::engines::trust;
use crate::harness::{Expected, Fault, Finding, KEPT_FOR_FAILURE, Kind, Reply, Session};
use crate::model::{Answer, Input};
use crate::text::counted;

#[derive(Clone, Default)]
pub(crate) struct Replays {
    pub(super) list: Vec<Replay>,
    /// If so, they are all that is run.
    pub(super) are_pasted: bool,
}

#[derive(Clone)]
pub(super) struct Replay {
    /// Safe to print.
    pub name: String,
    pub input: Input,
    /// As it was stored, until the reference has answered.
    pub expected: Answer,
    /// Whether a pass must speak for it. A case that is kept for coverage may be too slow to wait for.
    is_required: bool,
    pub printed: String,
    pub fared: Fared,
}

/// Each text says why.
#[derive(Clone)]
pub(super) enum Fared {
    Passed,
    Failed(Box<Fault>),
    /// No solution is judged on it.
    LeftOut(String),
    Unchecked(String),
}

impl Replays {
    pub fn pasted(inputs: Vec<Input>) -> Self {
        let case = |(number, input)| Stored {
            origin: format!("input {number}"),
            ..Stored::new(input, Answer::Unknown, String::new())
        };
        Self { are_pasted: true, ..Self::stored((1..).zip(inputs).map(case).collect()) }
    }

    pub fn stored(cases: Vec<Stored>) -> Self {
        let replay = |case: Stored| Replay {
            name: case.origin,
            input: case.input,
            expected: case.answer,
            is_required: case.kept_for.is_none_or(|purpose| purpose == KEPT_FOR_FAILURE),
            printed: String::new(),
            fared: Fared::Unchecked("it was not reached".into()),
        };
        Self { list: cases.into_iter().map(replay).collect(), are_pasted: false }
    }

    pub(super) fn has_failure(&self) -> bool {
        self.list.iter().any(|replay| matches!(replay.fared, Fared::Failed(_)))
    }

    /// How many were compared.
    pub(super) fn compared(&self) -> u64 {
        self.list.iter().filter(|it| matches!(it.fared, Fared::Passed | Fared::Failed(_))).count()
            as u64
    }

    /// Runs them all, and shrinks the first that fails. There is no verdict if a search should follow.
    pub(super) fn run(
        &mut self,
        session: &mut Session,
        time: Duration,
        progress: &dyn Fn(f64, String),
    ) -> Result<Option<Verdict>> {
        if self.list.is_empty() {
            return Ok(None);
        }
        for example in &Arc::clone(&session.rules).info().examples {
            trust::answer_of(session, example)?;
        }
        let (stopwatch, count) = (session.clock.stopwatch(), self.list.len());
        let trials = Trials::new(session.clock.stopwatch(), time);
        let mut runner = Runner {
            session,
            trials,
            patience: patience(time),
            are_pasted: self.are_pasted,
            failure: None,
        };
        for (index, replay) in self.list.iter_mut().enumerate() {
            // A solution that hangs on one case may hang on them all.
            if runner.failure.is_some() && stopwatch.now() >= time {
                break;
            }
            progress(index as f64 / count as f64, replay.name.clone());
            replay.fared = runner.run(replay)?;
        }
        if let Some(confirmed) = runner.failure {
            return Ok(Some(Verdict::Fail(Box::new(confirmed))));
        }
        if !self.are_pasted {
            // The search can trace leftover state only to inputs that it ran itself.
            runner.session.solver().restart(false);
            runner.session.solver().start()?;
            return Ok(None);
        }
        let left_out =
            self.list.iter().filter(|it| matches!(it.fared, Fared::LeftOut(_))).count() as u64;
        let (slowest, dispute) = (runner.trials.pass.slowest, runner.session.rules.info().dispute);
        Ok(Some(Verdict::Pass(Box::new(Pass { slowest, left_out, dispute, ..Pass::default() }))))
    }

    /// Comes before a pass.
    pub fn ensure_judged(&self) -> Result<()> {
        let has_nothing = self.are_pasted && self.compared() == 0;
        for Replay { name, fared, is_required, .. } in &self.list {
            match fared {
                Fared::Unchecked(why) if *is_required => {
                    bail!("{name} could not be checked: {why}")
                }
                Fared::LeftOut(why) if has_nothing => bail!("{name} is left out: {why}"),
                _ => {}
            }
        }
        Ok(())
    }
}

struct Runner<'a> {
    session: &'a mut Session,
    trials: Trials,
    /// How long to wait on an input that a right program may be slow on.
    patience: Duration,
    are_pasted: bool,
    failure: Option<Confirmed>,
}

impl Runner<'_> {
    fn run(&mut self, replay: &mut Replay) -> Result<Fared> {
        let (rules, input) = (Arc::clone(&self.session.rules), &replay.input);
        if !self.session.judges(input) {
            let dispute = rules.info().dispute;
            return Ok(Fared::LeftOut(format!("the statement leaves grids with {dispute} open")));
        }
        self.session.reference.limit = self.patience;
        let (reference_time, unanswered) = match self.session.reference.reply(input)? {
            Reply::Answered(Expected { answer, time, .. }) => {
                let stored = (&*replay.name, &replay.expected);
                if self.session.judge_stated(stored, input, &answer)?.is_some() {
                    bail!(trust::contradiction(self.session, stored, input, &answer));
                }
                replay.expected = answer;
                (time, String::new())
            }
            Reply::TooHard(why) => (self.patience, why),
            Reply::Invalid(why) => {
                let fared = if self.are_pasted { Fared::Unchecked } else { Fared::LeftOut };
                return Ok(fared(format!("it is not valid: {why}")));
            }
            Reply::Unvetted(why) => {
                return Ok(Fared::Unchecked(format!("it is not known to be valid: {why}")));
            }
        };
        let hang_limit = match rules.info().is_described() {
            true if unanswered.is_empty() => limits::for_a_hang(input, reference_time),
            true => None,
            false => (!is_large(rules.naive_cost(input))).then(|| time_allowed(&*rules, input)),
        };
        let limit = hang_limit.unwrap_or(self.patience);
        let trial = self.trials.run(
            self.session,
            (input, &replay.expected),
            limit,
            hang_limit.is_some(),
        )?;
        Ok(match trial {
            Trial::Passed(_) => {
                replay.printed = std::mem::take(&mut self.session.printed);
                match replay.expected {
                    // A stored case has no answer only if it was kept for a crash.
                    Answer::Unknown if self.are_pasted => Fared::Unchecked(format!(
                        "the solution finishes, but the reference does not: {unanswered}; raise --time"
                    )),
                    _ => Fared::Passed,
                }
            }
            Trial::Slow(finding) => {
                replay.printed = finding.fault.printed;
                Fared::Unchecked(format!(
                    "{}, which may only be slow; raise --time",
                    finding.fault.detail
                ))
            }
            Trial::Suspect(finding, _) if finding.fault.kind == Kind::NotRun => {
                Fared::Unchecked(finding.fault.detail)
            }
            Trial::Suspect(finding, limit) => {
                replay.printed = finding.fault.printed.clone();
                self.confirm(&replay.name, (*finding, limit), reference_time)?
            }
        })
    }

    fn confirm(
        &mut self,
        name: &str,
        (finding, limit): (Finding, Duration),
        reference_time: Duration,
    ) -> Result<Fared> {
        let failed = Fared::Failed(Box::new(finding.fault.clone()));
        if self.failure.is_some() {
            return Ok(failed);
        }
        let (size, usual) = (finding.input.area(), limits::like(reference_time).min(self.patience));
        self.failure = limits::confirm(self.session, &mut self.trials, (finding, limit), usual)?;
        // Otherwise the trouble was the machine's, and it passed in a fresh process.
        let Some(Confirmed { failure, .. }) = &mut self.failure else { return Ok(Fared::Passed) };
        failure.note("from", format_args!("{name}, of {}", counted(size, "cell")));
        Ok(failed)
    }
}
