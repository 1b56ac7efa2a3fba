//! Running a child process on one input after another, up to a confirmed failure.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::confirm::confirm_and_shrink;
use super::costs::{Costs, DeclaredCosts, Generous, LearnedCosts};
use super::verdict::{Confirmed, Timed};
use super::{OnStatus, Options, hang};
use gridfuzz_core::harness::{
    Clock, Expected, Failure, Finding, Reply, Runner, Session, Skip, Tried,
};
use gridfuzz_core::model::{Answer, Ask, Input, Kind};
use gridfuzz_core::timeouts::{self, INQUIRY_SHARE, LONGEST_UNWATCHED};

/// What a process has seen is kept, and run again if state survives between calls. So it is started
/// afresh after this many inputs, or when they cost this much to handle, which is some 100 MB.
const LONGEST_HISTORY: usize = 100_000;
const COSTLIEST_HISTORY: u64 = 200_000_000;
/// Hashes differ from one process to the next, so a search starts a dozen. The first is replaced after
/// this many inputs, and each later one lasts twice as long.
const FIRST_HISTORY: usize = 16;

pub(crate) struct ChildRunner<'a> {
    pub options: Options,
    pub progress: OnStatus<'a>,
    /// The first failure. Any later one is neither confirmed nor shrunk.
    pub(super) confirmed: Option<Confirmed>,
    pub(super) slowest: Option<Timed>,
    /// Under `--time-limit`, the inputs that took over half of that or were stopped, to be timed again.
    pub(super) slow: Vec<(Input, Answer)>,
    costs: Box<dyn Costs>,
    stopwatch: Clock,
    left_for_inquiries: Duration,
    /// A search has its failures confirmed when it has looked for smaller ones.
    is_searching: bool,

    /// The inputs that the live process has seen, and what keeping them costs.
    history: Vec<Input>,
    history_cost: u64,
    longest_history: usize,
    /// When the last batches were sent, and how long it then was until the reference was waited for.
    turn_began: Option<Duration>,
    unwatched: Duration,
    /// Whether the reference has been working in that time.
    was_sent_ahead: bool,
    /// Its quickest run, which is all overhead, such as starting a contest program.
    quickest: Option<Duration>,
}

impl Runner for ChildRunner<'_> {
    fn expect(&mut self, session: &mut Session, input: &Input) -> Result<Reply> {
        let started = self.stopwatch.now();
        let Some(ask) = self.costs.ask(input, started) else { return Ok(Err(Skip::Spared)) };
        if let Some(turn_began) = self.turn_began.take() {
            self.unwatched = started - turn_began;
        }
        let mut reply = session.reference.ask(input, ask)?;
        if let (Ok(expected), true) = (&mut reply, self.was_sent_ahead) {
            // The solution's limit depends on this time, which must not be too short.
            expected.time += self.unwatched;
        }
        if let Ask::Answer { .. } = ask {
            self.costs.note_reply(input, &reply, self.stopwatch.now() - started);
        }
        Ok(reply)
    }

    fn run(&mut self, session: &mut Session, input: &Input, expected: &Expected) -> Result<Tried> {
        let tried = match timeouts::hang(&session.spec, input, expected.reference_time()) {
            Some(timeout) => self.check(session, input, expected, timeout)?,
            None => self.check_where_it_may_be_slow(session, input, expected)?,
        };
        let mut finding = match self.costs.review(input, tried, self.stopwatch.now()) {
            Tried::Failed(finding) if self.confirmed.is_none() => finding,
            tried => return Ok(tried),
        };
        finding.fault.history = std::mem::take(&mut self.history);
        finding.fault.reference_time = expected.reference_time();
        session.solver().restart(false);
        Ok(match self.is_searching || self.confirm(session, &finding)? {
            true => Tried::Failed(finding),
            false => Tried::Passed { expected: expected.clone(), time: Duration::ZERO },
        })
    }

    fn send_ahead(
        &mut self,
        session: &mut Session,
        to_ask: &[Input],
        to_run: &[Input],
    ) -> Result<()> {
        if self.history.len() > self.longest_history || self.history_cost > COSTLIEST_HISTORY {
            session.solver().restart(false);
            (self.history, self.history_cost) = (Vec::new(), 0);
            self.longest_history = LONGEST_HISTORY.min(2 * self.longest_history);
        }
        // A turned input would come between those of a batch.
        if !session.spec.rules.symmetries.is_empty() {
            return Ok(());
        }
        let (now, mut wanted) = (self.stopwatch.now(), to_ask.to_vec());
        wanted.retain(|input| matches!(self.costs.ask(input, now), Some(Ask::Answer { .. })));
        self.was_sent_ahead = !wanted.is_empty() && self.unwatched <= LONGEST_UNWATCHED;
        // The reference is the slower, so it is woken first and gets the idle core.
        if self.was_sent_ahead {
            session.reference.send_ahead(&wanted)?;
        }
        self.turn_began = (!wanted.is_empty()).then(|| self.stopwatch.now());
        if to_run.is_empty() { Ok(()) } else { session.solver().send_ahead(to_run) }
    }

    fn confirm(&mut self, session: &mut Session, finding: &Finding) -> Result<bool> {
        // Outside a search, a failure has been confirmed as it came.
        if self.confirmed.is_some() {
            return Ok(true);
        }
        if self.options.is_plain_stress {
            self.confirmed = Some(Confirmed::new(Failure::new(&session.spec, finding.clone())));
            return Ok(true);
        }
        let done = self.stopwatch.now().div_duration_f64(self.options.time);
        (self.progress)(done, "confirming and shrinking a failure".into());
        self.confirmed = confirm_and_shrink(session, finding)?;
        session.run_warm(self.is_searching);
        session.solver().restart(false);
        Ok(self.confirmed.is_some())
    }
}

impl<'a> ChildRunner<'a> {
    /// For the inputs that the user has brought.
    pub fn new(session: &Session, options: Options, progress: OnStatus<'a>) -> Self {
        Self {
            options,
            progress,
            confirmed: None,
            slowest: None,
            slow: Vec::new(),
            costs: Box::new(Generous { spec: session.spec.clone(), search_time: options.time }),
            stopwatch: session.clock.stopwatch(),
            left_for_inquiries: options.time / INQUIRY_SHARE,
            is_searching: false,

            history: Vec::new(),
            history_cost: 0,
            longest_history: FIRST_HISTORY,
            turn_began: None,
            unwatched: Duration::ZERO,
            was_sent_ahead: false,
            quickest: None,
        }
    }

    /// What came before is no part of the search's time.
    pub fn start_searching(&mut self, session: &mut Session) {
        session.run_warm(true);
        let (spec, time) = (Arc::clone(&session.spec), self.options.time);
        self.costs = match spec.is_described() {
            true => Box::new(LearnedCosts::new(time, spec.has_reference())),
            false => Box::new(DeclaredCosts::new(spec, time)),
        };
        (self.is_searching, self.left_for_inquiries) = (true, time / INQUIRY_SHARE);
        self.stopwatch = session.clock.stopwatch();
    }

    /// From here on each input is waited for long, and a failure is confirmed at once.
    pub(super) fn stop_searching(&mut self, session: &mut Session) {
        session.run_warm(false);
        session.solver().restart(false);
        let (spec, search_time) = (Arc::clone(&session.spec), self.options.time);
        (self.costs, self.is_searching) = (Box::new(Generous { spec, search_time }), false);
    }

    pub fn has_time(&self) -> bool {
        self.stopwatch.now() < self.options.time
    }

    fn check(
        &mut self,
        session: &mut Session,
        input: &Input,
        expected: &Expected,
        timeout: Duration,
    ) -> Result<Tried> {
        if !session.solver().is_running() {
            (self.history, self.history_cost) = (Vec::new(), 0);
        }
        let tried = session.check(input, expected, timeout)?;
        let time = match &tried {
            Tried::Passed { time, .. } => *time,
            Tried::Failed(finding) if finding.fault.kind == Kind::OutOfTime => Duration::MAX,
            _ => Duration::ZERO,
        };
        if self.options.time_limit.is_some_and(|limit| time > limit / 2) {
            self.slow.push((input.clone(), expected.answer.clone()));
        }
        if let Tried::Passed { .. } = tried {
            // A process's first input also pays for warming up, so it does not count as the slowest.
            let was_warming_up = self.history.is_empty() && session.solver().is_running();
            let is_slowest =
                self.slowest.as_ref().is_none_or(|old| time.as_secs_f64() > old.seconds);
            if is_slowest && !was_warming_up {
                self.slowest = Some(Timed::new(input, time));
            }
            self.quickest = Some(self.quickest.map_or(time, |old| old.min(time)));
            self.history.push(input.clone());
            self.history_cost += input.handling_cost();
        }
        Ok(tried)
    }

    /// Being stopped is a failure only if an inquiry shows it to be a hang.
    fn check_where_it_may_be_slow(
        &mut self,
        session: &mut Session,
        input: &Input,
        expected: &Expected,
    ) -> Result<Tried> {
        // An earlier input of its batch may have shown that it is not worth trying.
        let Some(ask) = self.costs.ask(input, self.stopwatch.now()) else {
            return Ok(Tried::Skipped(Skip::Spared));
        };
        let timeout = self.costs.timeout(input, self.stopwatch.now());
        let mut tried = self.check(session, input, expected, timeout)?;
        // A stalled machine or what earlier inputs left in memory is no reason to give a size up.
        if matches!(&tried, Tried::Failed(it) if it.fault.may_be_caused_by_load())
            && self.has_time()
        {
            session.solver().restart(false);
            tried = self.check(session, input, expected, timeout)?;
        }
        let stopped = match tried {
            Tried::Failed(finding) if finding.fault.kind == Kind::OutOfTime => finding,
            tried => return Ok(tried),
        };
        if !self.has_time() {
            return Ok(Tried::Skipped(Skip::Slow(stopped)));
        }
        let (stopwatch, overhead) = (session.clock.stopwatch(), self.quickest.unwrap_or_default());
        let tried = hang::inquire(session, &stopped, ask, overhead, self.left_for_inquiries)?;
        self.left_for_inquiries = self.left_for_inquiries.saturating_sub(stopwatch.now());
        session.solver().restart(false);
        Ok(tried)
    }
}
