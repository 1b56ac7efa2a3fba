//! A whole program that helps with a check: a generator, a checker or a validator.
//!
//! Unlike a solution, it takes arguments, and its exit status is an answer.

mod checker;
mod generator;
mod read_watch;
mod validator;

use std::io::{Seek, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use gridfuzz_core::model::{Outcome, WarmRunsDiffer};
use tempfile::TempDir;

use super::endings;
use super::process::{End, MEMORY, ProcessLimits, Wiring};
use super::program::{Program, Protocol};
use super::warm::Warm;

/// Room for an input of ten million numbers.
const MOST_OUTPUT: u64 = 256 << 20;

/// How a run ended.
#[derive(Default)]
struct Exit {
    /// None if it was stopped at a limit, or ended by a signal.
    status: Option<i32>,
    output: Vec<u8>,
    /// Only a fresh process gives these: what it wrote to standard error, and its end in words.
    message: String,
    ending: String,
    is_at_limit: bool,
}

impl Exit {
    /// Whether it has its message and its end in words, as after a fresh process.
    fn is_explained(&self) -> bool {
        !self.ending.is_empty()
    }
}

struct Tool {
    /// It comes first, to end before its folder goes.
    warm: Option<Warm>,
    /// Whether any warm run has been taken at its word.
    has_trusted_warm: bool,
    /// Where it runs, unless it is a command.
    folder: TempDir,
    program: Program,
    name: String,
}

impl Tool {
    fn new(program: &Program, name: &str) -> Result<Self> {
        let folder = TempDir::new_in(&program.launch.scratch)?;
        Ok(Self {
            warm: None,
            has_trusted_warm: false,
            folder,
            program: program.clone(),
            name: name.into(),
        })
    }

    /// Runs it warm if it can be. Between its runs, only a lone argument may change.
    fn run(&mut self, stdin: &str, arguments: &[String], time: Duration) -> Result<Exit> {
        if let Protocol::Contest(whole) = &self.program.protocol
            && let Some(launch) = whole.warm.clone().filter(|_| self.program.may_run_warm)
        {
            self.warm.get_or_insert_with(|| {
                Warm::new(launch.moved_to(self.folder.path()).args(arguments))
            });
        }
        let Some(warm) = &mut self.warm else { return self.run_fresh(stdin, arguments, time) };
        let seed = if let [seed] = arguments { seed } else { "" };
        let started = Instant::now();
        let ended = warm.call(stdin, seed, limits(time)).ok().flatten();
        let ended = ended.map(|(status, output)| (Some(i32::from(status)), output));
        if !warm.wants_sample(started.elapsed())
            && let Some((status, output)) = ended
        {
            self.has_trusted_warm = true;
            return Ok(Exit { status, output, ..Exit::default() });
        }

        let started = Instant::now();
        let fresh = self.run_fresh(stdin, arguments, time)?;
        self.warm.iter_mut().for_each(|warm| warm.note_sample(started.elapsed()));
        let agrees = ended.as_ref().is_some_and(|it| it.0 == fresh.status && it.1 == fresh.output);
        // A generator that ignores its seed differs at the first sample, when no harm has been done.
        if fresh.status.is_some() && !agrees {
            (self.warm, self.program.may_run_warm) = (None, false);
            if self.has_trusted_warm && ended.is_some() {
                bail!(WarmRunsDiffer(format!(
                    "a warm run of {} differs from a fresh one",
                    self.name
                )));
            }
        }
        Ok(fresh)
    }

    /// The same, but unless it ends with 0, a fresh process has the last word and says why.
    fn run_or_explain(
        &mut self,
        stdin: &str,
        arguments: &[String],
        time: Duration,
    ) -> Result<Exit> {
        let exit = self.run(stdin, arguments, time)?;
        if exit.status == Some(0) || exit.is_explained() {
            return Ok(exit);
        }
        self.run_fresh(stdin, arguments, time)
    }

    fn run_fresh(&mut self, stdin: &str, arguments: &[String], time: Duration) -> Result<Exit> {
        let mut file = tempfile::tempfile_in(self.folder.path())?;
        file.write_all(stdin.as_bytes())?;
        file.rewind()?;
        let launch = self.program.launch.clone().moved_to(self.folder.path()).args(arguments);
        let mut process =
            launch.start(Wiring::Contest(file, tempfile::tempfile_in(self.folder.path())?))?;
        let end = process.wait(limits(time), None)?;
        let message = self.program.printed(&process);
        if let Some(program) = self.program.fallback_after(&message)? {
            (self.warm, self.program) = (None, program);
            return self.run_fresh(stdin, arguments, time);
        }

        let mut exit =
            Exit { output: std::mem::take(&mut process.reply), message, ..Exit::default() };
        if let End::Exited(status) = end {
            (exit.status, exit.ending) = (status.code(), format!("it ended with {status}"));
        } else if let Outcome::Failed(_, why) = endings::without_answer(end, &process, limits(time))
        {
            (exit.is_at_limit, exit.ending) = (true, why);
        }
        Ok(exit)
    }
}

fn limits(time: Duration) -> ProcessLimits {
    ProcessLimits { time, memory: MEMORY, output: MOST_OUTPUT }
}
