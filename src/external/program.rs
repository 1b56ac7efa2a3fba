//! Someone's program as a `Solver`.
//!
//! A driver keeps one process alive and talks over two pipes of its own, named by `GRIDFUZZ_IN`
//! and `GRIDFUZZ_OUT`, so the solution can print and read as it likes. The driver writes `ready`,
//! then answers each line `ROWS COLUMNS CELL...` with one of:
//!
//! - `= JSON`: the solution's answer;
//! - `!`: it threw, and the trace has been printed;
//! - `?`: it cannot be checked, through no fault of its logic, and the reason has been printed.

use std::io::{self, PipeWriter, Seek, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use serde_json::Value;

use super::process::{End, Launch, Limits, Process, Wiring};
use super::tidy::{Tidy, shortened};
use crate::model::{Answer, Input, Outcome, Rules, Run, Solver, SolverFactory};
use crate::text::clipped;

/// More than judges allow, so that only runaway memory reaches it.
const MEMORY: u64 = 1 << 30;
/// A hang's report mentions memory from this many MiB on, which is above any runtime's own needs.
const NOTABLE_MEMORY: u64 = 200;
/// Debug prints are fine: this many bytes, and more for each step of a naive solution.
const OUTPUT: u64 = 16 << 20;
const OUTPUT_PER_STEP: u64 = 64;
/// The most characters kept of a reply that is not JSON.
const LONGEST_NONSENSE: usize = 2_000;
/// Enough for a cold virtual machine on a busy computer.
const START_UP: Limits = Limits { time: Duration::from_secs(12), memory: MEMORY, output: 64 << 20 };

/// A leak is no failure, and neither is `free` on memory from `new`.
const ASAN_OPTIONS: &str =
    "detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:quarantine_size_mb=16";

/// A program that is built, and can be started any number of times.
#[derive(Clone)]
pub(crate) struct Program {
    pub(super) launch: Launch,
    /// A contest program has no driver, and takes a process for each input.
    pub(super) driver: Option<Tidy>,
}

impl Program {
    pub fn into_factory(self, rules: &Arc<dyn Rules>) -> SolverFactory {
        let rules = Arc::clone(rules);
        Arc::new(move || {
            let (program, rules) = (self.clone(), Arc::clone(&rules));
            Box::new(Runner { program, rules, live: None, traced: false })
        })
    }
}

struct Runner {
    program: Program,
    rules: Arc<dyn Rules>,
    /// A driver that waits for its next request.
    live: Option<(Process, PipeWriter)>,
    traced: bool,
}

impl Solver for Runner {
    fn name(&self) -> &str {
        "the solution"
    }

    fn run(&mut self, input: &Input, time: Duration) -> Result<Run> {
        let output = OUTPUT + OUTPUT_PER_STEP * self.rules.naive_cost(input);
        let limits = Limits { time, memory: MEMORY, output };
        self.start()?;
        match self.live.take() {
            Some(driver) => self.ask(driver, input, limits),
            None => self.run_once(input, limits),
        }
    }

    fn keeps_to_limits(&self) -> bool {
        true
    }

    fn start(&mut self) -> Result<()> {
        if self.live.is_some() || self.program.driver.is_none() {
            return Ok(());
        }
        let options = format!("{ASAN_OPTIONS}:symbolize={}", u8::from(self.traced));
        let launch = self.program.launch.clone().env("ASAN_OPTIONS", options);
        let (request_end, requests) = io::pipe()?;
        let mut process = launch.start(Wiring::Driver(request_end))?;
        let how = match process.wait(START_UP, true)? {
            End::Replied if process.reply == b"ready\n" => {
                self.live = Some((process, requests));
                return Ok(());
            }
            End::Replied | End::Exited(_) => "does not load",
            End::OutOfTime | End::OutOfMemory | End::Flooded => "never finishes loading",
        };
        bail!("{} {how}:\n{}", self.name(), self.printed(&process))
    }

    fn restart(&mut self, traced: bool) {
        (self.live, self.traced) = (None, traced);
    }

    fn is_running(&self) -> bool {
        self.live.is_some()
    }
}

impl Runner {
    fn ask(&mut self, driver: (Process, PipeWriter), input: &Input, limits: Limits) -> Result<Run> {
        let (mut process, mut requests) = driver;
        let request = input.grid().plain().trim_end().replace('\n', " ") + "\n";
        let started = Instant::now();
        // If it has died, waiting for the reply will tell how.
        let _ = requests.write_all(request.as_bytes());
        let end = process.wait(limits, true)?;
        let (time, printed) = (started.elapsed(), self.printed(&process));
        if !matches!(end, End::Replied) {
            return Ok(Run { outcome: without_answer(end, &process, limits), time, printed });
        }
        let outcome = match String::from_utf8_lossy(&process.reply).split_at_checked(1) {
            Some(("=", answer)) => {
                let as_text = |_| Value::from(clipped(answer.trim(), LONGEST_NONSENSE));
                let answer = serde_json::from_str(answer).unwrap_or_else(as_text);
                Outcome::Answered(Answer::Json(Arc::new(answer)))
            }
            Some(("!", _)) => Outcome::Crashed("it threw an exception or panicked".into()),
            _ => bail!("{} needs something that is missing:\n{printed}", self.name()),
        };
        self.live = Some((process, requests));
        Ok(Run { outcome, time, printed })
    }

    fn run_once(&self, input: &Input, limits: Limits) -> Result<Run> {
        let mut file = tempfile::tempfile_in(&self.program.launch.scratch)?;
        file.write_all(input.grid().plain().as_bytes())?;
        file.rewind()?;
        let mut process = self.program.launch.start(Wiring::Contest(file))?;
        let started = Instant::now();
        let end = process.wait(limits, false)?;
        let time = started.elapsed();
        let outcome = match end {
            End::Exited(status) if status.success() => {
                Outcome::Answered(Answer::Printed(String::from_utf8_lossy(&process.reply).into()))
            }
            _ => without_answer(end, &process, limits),
        };
        Ok(Run { outcome, time, printed: self.printed(&process) })
    }

    fn printed(&self, process: &Process) -> String {
        match &self.program.driver {
            Some(tidy) if process.printed.bytes > 0 => tidy.output(&process.printed.text()),
            _ => shortened(&process.printed.text()),
        }
    }
}

fn without_answer(end: End, process: &Process, limits: Limits) -> Outcome {
    match end {
        End::Exited(status) if !status.success() => {
            Outcome::Crashed(format!("it ended with {status}"))
        }
        End::Exited(_) | End::Replied => {
            Outcome::Crashed("it exited instead of returning an answer".into())
        }
        End::OutOfMemory => Outcome::OutOfRoom(format!(
            "it was stopped on taking more than {} GiB of memory",
            limits.memory >> 30
        )),
        End::Flooded => Outcome::OutOfRoom(format!(
            "it was stopped on a flood of output, over {} MiB",
            limits.output >> 20
        )),
        End::OutOfTime => Outcome::OutOfTime(overtime(process, limits.time)),
    }
}

fn overtime(process: &Process, time: Duration) -> String {
    let mut detail = format!("there was no answer within {:.1} s", time.as_secs_f64());
    let (memory, output) = (process.memory() >> 20, process.printed.bytes >> 20);
    if memory > NOTABLE_MEMORY {
        detail += &format!(", by when it had taken {memory} MiB of memory");
    }
    if output > 0 {
        detail += &format!(", only a flood of output ({output} MiB)");
    }
    detail
}
