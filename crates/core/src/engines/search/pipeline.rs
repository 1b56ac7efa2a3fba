//! Keeping the reference, the solver and the generator busy at once.
//!
//! While the solver runs one batch of small inputs and the reference answers the next, a third is
//! drawn. So the solver sees an input only when it is known to be valid. A large input goes through
//! alone, because its times matter.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::generate::bands::{Sizes, Turn};
use crate::generate::explorer::{Drawn, Explorer, Lesson};
use crate::harness::{Clock, Finding, Reply, Runner, Session, Skip, Tally, Tried};
use crate::model::Input;

/// Given the time so far, whether to go on.
type GoesOn<'a> = &'a dyn Fn(Duration, &Tally) -> bool;

pub(super) struct Pipeline<'a> {
    pub session: &'a mut Session,
    pub runner: &'a mut dyn Runner,
    pub explorer: &'a mut Explorer,
    pub tally: &'a mut Tally,
    /// Nothing is run while there is one.
    pub finding: Option<Finding>,
    pub time_on_large: Duration,
    stopwatch: Clock,
    /// How much of the time has been charged to some turn.
    charged: Duration,
    to_ask: Option<(Turn, Vec<Drawn>)>,
    to_run: Option<(Turn, Vec<Asked>)>,
}

/// An input that the reference has seen.
struct Asked {
    input: Input,
    reply: Reply,
    /// With no reference, the explorer learns from the solver's answer, which is still to come.
    untaught: Option<Drawn>,
}

impl Asked {
    /// Whether the solver is sure to be run on it.
    fn is_due(&self) -> bool {
        self.untaught.is_some() || self.reply.as_ref().is_ok_and(|expected| !expected.is_unknown())
    }
}

impl<'a> Pipeline<'a> {
    pub fn new(
        session: &'a mut Session,
        runner: &'a mut dyn Runner,
        explorer: &'a mut Explorer,
        tally: &'a mut Tally,
    ) -> Self {
        let stopwatch = session.clock.stopwatch();
        let (finding, time_on_large, charged, to_ask, to_run) = Default::default();
        Self {
            session,
            runner,
            explorer,
            tally,
            finding,
            time_on_large,
            stopwatch,
            charged,
            to_ask,
            to_run,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.stopwatch.now()
    }

    /// Draws a batch, and moves the earlier ones on. False once there is a finding, or nothing to go on with.
    pub fn take_turn(&mut self, sizes: Sizes, goes_on: GoesOn) -> Result<bool> {
        self.charged = self.elapsed();
        if !goes_on(self.charged, self.tally) {
            return Ok(false);
        }
        self.send_ahead()?;
        self.explorer.bands.reach = self.session.reach();
        let next = self.explorer.batch(&Arc::clone(&self.session.spec), sizes)?;
        let turn = next.as_ref().map(|&(turn, _)| turn);
        self.charge(turn);
        self.advance(goes_on)?;
        if turn.is_some_and(|turn| turn.is_small) {
            self.to_ask = next;
        } else {
            // The last batch is finished first. Then a large input is answered, and run.
            self.send_ahead()?;
            self.advance(goes_on)?;
            self.to_ask = next;
            self.advance(goes_on)?;
            self.advance(goes_on)?;
        }
        Ok(self.finding.is_none() && turn.is_some())
    }

    fn send_ahead(&mut self) -> Result<()> {
        let to_ask = self.to_ask.iter().flat_map(|(_, batch)| batch).map(|it| it.input.clone());
        let to_run = self.to_run.iter().flat_map(|(_, batch)| batch);
        let to_run = to_run.filter(|asked| asked.is_due()).map(|asked| asked.input.clone());
        let (to_ask, to_run): (Vec<_>, Vec<_>) = (to_ask.collect(), to_run.collect());
        self.runner.send_ahead(self.session, &to_ask, &to_run)?;
        self.charge(self.to_ask.as_ref().map(|&(turn, _)| turn));
        Ok(())
    }

    /// Runs the batch that has been answered, and takes the answers to the next.
    fn advance(&mut self, goes_on: GoesOn) -> Result<()> {
        if let Some((turn, batch)) = self.to_run.take() {
            self.run(turn, batch, goes_on)?;
            self.charge(Some(turn));
        }
        if let Some((turn, batch)) = self.to_ask.take().filter(|_| self.finding.is_none()) {
            self.to_run = Some((turn, self.ask(turn, batch, goes_on)?));
            self.charge(Some(turn));
        }
        Ok(())
    }

    fn ask(&mut self, turn: Turn, batch: Vec<Drawn>, goes_on: GoesOn) -> Result<Vec<Asked>> {
        let (mut answered, mut others) = (Vec::new(), Vec::new());
        for drawn in batch {
            if !goes_on(self.elapsed(), self.tally) {
                break;
            }
            let input = drawn.input.clone();
            let reply = self.session.begin_step(self.runner, &input)?;
            let mut untaught = None;
            match &reply {
                Ok(_) if !self.session.spec.has_reference() => untaught = Some(drawn),
                Ok(expected) => self.explorer.learn(turn, drawn, Lesson::Valid(&expected.answer)),
                Err(Skip::Invalid(_)) => self.explorer.learn(turn, drawn, Lesson::Rejected),
                Err(_) => self.explorer.learn(turn, drawn, Lesson::Nothing),
            }
            let asked = Asked { input, reply, untaught };
            if asked.is_due() { &mut answered } else { &mut others }.push(asked);
        }
        // Only the first kind is sent ahead.
        answered.append(&mut others);
        Ok(answered)
    }

    /// The first input is run even after the end, as the reference may have been waited for long.
    fn run(&mut self, turn: Turn, batch: Vec<Asked>, goes_on: GoesOn) -> Result<()> {
        for (number, Asked { input, reply, untaught }) in batch.into_iter().enumerate() {
            if self.finding.is_some() || number > 0 && !goes_on(self.elapsed(), self.tally) {
                break;
            }
            let tried = self.session.finish_step(self.runner, &input, None, reply)?;
            self.tally.record(&self.session.spec, &input, &tried);
            let mut lesson = Lesson::Nothing;
            if let Tried::Passed { expected, .. } = &tried {
                self.tally.answers.record(&input, self.session.best_answer(expected));
                lesson = Lesson::Valid(self.session.best_answer(expected));
            }
            if let Some(drawn) = untaught {
                self.explorer.learn(turn, drawn, lesson);
            }
            self.finding = tried.finding();
        }
        Ok(())
    }

    /// Counts the time since the last call. With no turn, it is left for the next.
    fn charge(&mut self, turn: Option<Turn>) {
        let Some(turn) = turn else { return };
        let time = self.elapsed() - self.charged;
        self.charged += time;
        self.explorer.bands.charge(turn, time);
        if !turn.is_small {
            self.time_on_large += time;
        }
    }
}
