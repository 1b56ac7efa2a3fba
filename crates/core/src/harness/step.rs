//! The step that an input takes: the reference is asked, and the solvers are run and judged.

use std::time::Duration;

use anyhow::Result;

use super::judge::{Fault, Finding};
use super::session::Session;
use super::tally::Tally;
use super::tried::{AnswerSource, Expected, Reply, Skip, Tried};
use crate::corpus::Stored;
use crate::model::{Answer, Ask, Input, Kind};
use crate::timeouts::{BOUNDED_ANSWER, NEEDED_ANSWER, RETRYING, must_finish_alone};

/// How often a stored case is tried that did not always fail: enough for one failure in a hundred.
const FLAKY_TRIES: u32 = 1_000;

/// The part of a step that differs between engines: what the reference is asked, and how long the
/// solvers get.
pub trait Runner {
    fn expect(&mut self, session: &mut Session, input: &Input) -> Result<Reply>;
    fn run(&mut self, session: &mut Session, input: &Input, expected: &Expected) -> Result<Tried>;

    /// Lets the reference start on inputs that are `to_ask`, and the solver on those `to_run`.
    fn send_ahead(
        &mut self,
        _session: &mut Session,
        _to_ask: &[Input],
        _to_run: &[Input],
    ) -> Result<()> {
        Ok(())
    }

    /// Whether a failure of the search stands, or was no fault of the solver's.
    fn confirm(&mut self, _session: &mut Session, _finding: &Finding) -> Result<bool> {
        Ok(true)
    }
}

/// A runner that treats every input alike.
#[derive(Clone, Copy)]
pub struct Limits {
    pub ask: Ask,
    pub timeout: Duration,
}

impl Limits {
    /// For solvers in this process, which the watchdog looks after instead.
    pub fn in_process() -> Self {
        Self { ask: NEEDED_ANSWER, timeout: Duration::MAX }
    }
}

impl Runner for Limits {
    fn expect(&mut self, session: &mut Session, input: &Input) -> Result<Reply> {
        session.reference.ask(input, self.ask)
    }

    /// What is too hard for the reference may be too hard for a right solver.
    fn run(&mut self, session: &mut Session, input: &Input, expected: &Expected) -> Result<Tried> {
        if let AnswerSource::Unanswered(why) = &expected.source
            && expected.is_unknown()
            && !session.can_stop_solvers()
        {
            return Ok(Tried::Skipped(Skip::TooHard(why.clone())));
        }
        let may_be_slow = expected.is_unknown() && !must_finish_alone(&session.spec, input);
        Ok(match session.check(input, expected, self.timeout)? {
            Tried::Failed(finding) if may_be_slow && finding.fault.kind == Kind::OutOfTime => {
                Tried::Skipped(Skip::Slow(finding))
            }
            tried => tried,
        })
    }
}

fn are_printed(one: &Answer, other: &Answer) -> bool {
    matches!((one, other), (Answer::Printed(_), Answer::Printed(_)))
}

impl Session {
    /// Asks the reference and runs the solvers. If the input is that of a `stored` case, the
    /// reference must agree with its answer; where the reference is too slow, that answer counts.
    pub fn step(
        &mut self,
        runner: &mut dyn Runner,
        input: &Input,
        stored: Option<&Stored>,
    ) -> Result<Tried> {
        let reply = match stored {
            Some(_) => runner.expect(self, input)?,
            None => self.begin_step(runner, input)?,
        };
        self.finish_step(runner, input, stored, reply)
    }

    /// The reference's half of the step for a new input. A search takes it for a whole batch first.
    pub fn begin_step(&mut self, runner: &mut dyn Runner, input: &Input) -> Result<Reply> {
        if self.is_disputed(input) {
            Ok(Err(Skip::Disputed(self.spec.own.dispute)))
        } else {
            runner.expect(self, input)
        }
    }

    /// Asks the reference, unless the input is disputed.
    pub fn expect(&mut self, input: &Input, ask: Ask) -> Result<Reply> {
        self.begin_step(&mut Limits { ask, ..Limits::in_process() }, input)
    }

    /// The solvers' half of the step, given the reference's `reply`.
    pub fn finish_step(
        &mut self,
        runner: &mut dyn Runner,
        input: &Input,
        stored: Option<&Stored>,
        reply: Reply,
    ) -> Result<Tried> {
        let mut expected = match reply {
            Ok(expected) => expected,
            // It was valid when it was stored with its answer.
            Err(Skip::UnknownValidity(why))
                if stored.is_some_and(|it| !matches!(it.answer, Answer::Unknown)) =>
            {
                Expected { source: AnswerSource::Unanswered(why), ..Expected::of(&Answer::Unknown) }
            }
            Err(skip) => return Ok(Tried::Skipped(skip)),
        };
        if let Some(Stored { origin, answer, may_be_anothers, .. }) = stored {
            if expected.is_unknown() {
                // With no reference at all, nothing would ever show that answer to be another's.
                if self.spec.has_reference() || !may_be_anothers {
                    expected.answer = answer.clone();
                }
            } else if !may_be_anothers
                && let Some(fault) = self.contradiction(origin, answer, input, &expected.answer)?
            {
                let fault = Fault { kind: Kind::WrongStoredAnswer, ..fault };
                let finding = Finding { input: input.clone(), expected: expected.answer, fault };
                return Ok(Tried::Failed(Box::new(finding)));
            } else if !may_be_anothers && are_printed(answer, &expected.answer) {
                expected.answer = answer.clone();
            }
        }
        if stored.is_some() && self.is_disputed(input) {
            return Ok(Tried::Skipped(Skip::Disputed(self.spec.own.dispute)));
        }
        let is_flaky = stored.is_some_and(Stored::is_flaky);
        let (tries, started) = (if is_flaky { FLAKY_TRIES } else { self.tries }, self.clock.now());
        let mut tried = runner.run(self, input, &expected)?;
        for _ in 1..tries {
            if !matches!(tried, Tried::Passed { .. }) || self.clock.now() - started > RETRYING {
                break;
            }
            tried = runner.run(self, input, &expected)?;
        }
        Ok(tried)
    }

    /// What is wrong with the answer that a file has `given`, beside the reference's. Of two outputs, the
    /// file's says how a number must be written.
    fn contradiction(
        &mut self,
        file: &str,
        given: &Answer,
        input: &Input,
        of_reference: &Answer,
    ) -> Result<Option<Fault>> {
        if !are_printed(given, of_reference) {
            return self.judge_answer(file, given, input, of_reference);
        }
        let fault = self.judge_answer(file, of_reference, input, given)?;
        Ok(fault.map(|fault| Fault { actual: Some(given.clone()), ..fault }))
    }

    /// An engine's [`Self::step`], which is counted, and seeds the corpus if it passes.
    pub fn examine(
        &mut self,
        runner: &mut dyn Runner,
        input: &Input,
        stored: Option<&Stored>,
        tally: &mut Tally,
    ) -> Result<Tried> {
        let tried = self.step(runner, input, stored)?;
        let edges = tally.record(&self.spec, input, &tried);
        tally.evidence.add(&self.evidence);
        if let (Tried::Passed { expected, .. }, Some(seeder)) = (&tried, &self.seeder) {
            seeder.offer(&mut self.reference, input, &expected.answer, &edges)?;
        }
        Ok(tried)
    }

    pub fn find_fault(&mut self, input: &Input, mut limits: Limits) -> Result<Option<Finding>> {
        Ok(self.step(&mut limits, input, None)?.finding())
    }

    /// What to hold the solvers to, if the input is known to be valid. The reference is only asked for
    /// the answer where that decides it.
    pub fn expect_if_valid(&mut self, input: &Input) -> Result<Option<Expected>> {
        let mut reply = self.expect(input, Ask::ValidityOnly)?;
        if matches!(reply, Err(Skip::UnknownValidity(_))) {
            reply = self.expect(input, BOUNDED_ANSWER)?;
        }
        Ok(reply.ok())
    }
}
