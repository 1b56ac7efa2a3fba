//! Someone's solution as a `Solver`.
//!
//! A driver keeps one process alive and talks over two pipes of its own, named by `GRIDFUZZ_IN`
//! and `GRIDFUZZ_OUT`, so the solution can print and read as it likes. The driver writes `ready`,
//! then answers each line `ROWS COLUMNS CELL...` with one of:
//!
//! - `= JSON`: the solution's answer;
//! - `!`: it threw, and the trace has been printed;
//! - `?`: it cannot be checked, through no fault of its logic, and the reason has been printed.

use std::fs::{self, File};
use std::io::{self, PipeWriter, Write};
use std::marker::PhantomData;
use std::os::fd::AsRawFd;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rustix::io::{FdFlags, fcntl_setfd};
use serde_json::Value;

use super::languages::Tidy;
use super::process::{End, Launch, Limits, Process};
use crate::Case;
use crate::harness::solver::{Fault, Kind, Solver, to_json};
use crate::statement::Statement;
use crate::text::{clipped, plain};

const NAME: &str = "the solution";
const MEMORY: u64 = 1 << 30;
const START_UP: Limits = Limits { time: Duration::from_secs(12), memory: MEMORY, output: 64 << 20 };

pub(super) enum Program {
    Driven(Launch, Tidy),
    /// Contest style: a process for each grid.
    PerGrid(Launch),
}

/// How a grid went.
#[derive(Clone)]
pub(super) struct Outcome {
    pub fault: Option<Fault>,
    /// Whether it was stopped at a limit, which on a large grid a right solution can reach.
    pub stopped: bool,
    pub time: Duration,
    pub printed: String,
}

pub(super) struct Runner<P> {
    program: Program,
    live: Option<(Process, PipeWriter)>,
    /// Replaces the usual time limit while it is a `Solver`, if that is longer.
    pub hurry: Duration,
    /// Whether crashes should be traced to source lines, which is slow.
    pub symbolise: bool,
    /// What stopped it from working as a `Solver`, which has no way to say so.
    trouble: Option<anyhow::Error>,
    pub runs: u64,
    problem: PhantomData<P>,
}

impl<P: Statement> Runner<P> {
    pub fn new(program: Program) -> Self {
        Self {
            program,
            live: None,
            hurry: Duration::MAX,
            symbolise: false,
            trouble: None,
            runs: 0,
            problem: PhantomData,
        }
    }

    /// Several times what ordinary Python needs.
    pub fn time_allowed(&self, case: &Case<P>) -> Duration {
        let quadratic = case.area().min(400).pow(2) as u64;
        Duration::from_secs(2) + Duration::from_micros(10 * (P::work(case) + quadratic))
    }

    /// Whether the next grid will run in a process that has seen others.
    pub fn is_warm(&self) -> bool {
        self.live.is_some()
    }

    /// Starts the driver, if there is one and it is not running.
    pub fn start(&mut self) -> Result<()> {
        if let (None, Program::Driven(launch, tidy)) = (&self.live, &self.program) {
            self.live = Some(start_driver(launch, tidy, self.symbolise)?);
        }
        Ok(())
    }

    pub fn restart(&mut self) {
        self.live = None;
    }

    pub fn take_trouble(&mut self) -> Result<()> {
        self.trouble.take().map_or(Ok(()), Err)
    }

    pub fn run(&mut self, case: &Case<P>, expected: &P::Answer, time: Duration) -> Result<Outcome> {
        self.runs += 1;
        let limits = Limits { time, memory: MEMORY, output: (16 << 20) + 64 * P::effort(case) };
        self.start()?;
        let (mut process, requests) = match (self.live.take(), &self.program) {
            (Some((process, requests)), _) => (process, Some(requests)),
            (None, Program::Driven(launch, _) | Program::PerGrid(launch)) => {
                (start_with_input(launch, case)?, None)
            }
        };
        let started = Instant::now();
        if let Some(mut requests) = requests.as_ref() {
            // If it has died, waiting for the reply will tell how.
            let _ =
                requests.write_all((plain(case).trim_end().replace('\n', " ") + "\n").as_bytes());
        }
        let end = process.wait(limits, requests.is_some())?;
        let time = started.elapsed();

        let reply = String::from_utf8_lossy(&process.reply);
        let printed = match &self.program {
            Program::Driven(_, tidy) => tidy.output(&process.printed.text()),
            Program::PerGrid(_) => Tidy::NONE.output(&process.printed.text()),
        };
        let expected = to_json(expected);
        let fault = |kind, detail: String| Some(Fault::new(NAME, kind, detail));
        let fault = match &end {
            End::Replied => match reply.split_at_checked(1) {
                Some(("=", answer)) => {
                    compare(serde_json::from_str(answer).ok(), answer, &expected)
                }
                Some(("!", _)) => fault(Kind::Crash, "it threw an exception or panicked".into()),
                _ => bail!("the solution needs something that is missing:\n{printed}"),
            },
            End::Exited(status) if status.success() && requests.is_none() => {
                compare(contest_answer(&reply, &expected), &reply, &expected)
            }
            End::Exited(status) if status.success() => {
                fault(Kind::Crash, "it exited instead of returning an answer".into())
            }
            End::Exited(status) => fault(Kind::Crash, format!("it ended with {status}")),
            End::OutOfMemory => {
                fault(Kind::Crash, "it was stopped on taking more than 1 GiB of memory".into())
            }
            End::Flooded => fault(
                Kind::Crash,
                format!("it was stopped on a flood of output, over {} MiB", limits.output >> 20),
            ),
            End::OutOfTime => fault(Kind::Hang, overtime(&process, limits.time)),
        };
        if let (End::Replied, Some(requests)) = (&end, requests) {
            self.live = Some((process, requests));
        }
        let stopped = matches!(end, End::OutOfTime | End::OutOfMemory | End::Flooded);
        Ok(Outcome { fault, stopped, time, printed })
    }
}

impl<P: Statement> Solver<P> for Runner<P> {
    fn fault(&mut self, case: &Case<P>, expected: &P::Answer) -> Option<Fault> {
        let time = self.time_allowed(case).min(self.hurry);
        self.run(case, expected, time).map_err(|trouble| self.trouble = Some(trouble)).ok()?.fault
    }

    fn answers_for(&self, case: &Case<P>) -> bool {
        self.trouble.is_none() && !P::disputed(case)
    }
}

fn start_driver(launch: &Launch, tidy: &Tidy, symbolise: bool) -> Result<(Process, PipeWriter)> {
    let (request_end, requests) = io::pipe()?;
    let mut process = launch.start(|command, reply_end| {
        fcntl_setfd(&request_end, FdFlags::empty())?;
        fcntl_setfd(reply_end, FdFlags::empty())?;
        command.env("GRIDFUZZ_IN", format!("/dev/fd/{}", request_end.as_raw_fd()));
        command.env("GRIDFUZZ_OUT", format!("/dev/fd/{}", reply_end.as_raw_fd()));
        // A leak is no failure, and neither is `free` on memory from `new`.
        let asan = "detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:quarantine_size_mb=16";
        command.env("ASAN_OPTIONS", format!("{asan}:symbolize={}", u8::from(symbolise)));
        Ok(())
    })?;
    let how = match process.wait(START_UP, true)? {
        End::Replied if process.reply == b"ready\n" => return Ok((process, requests)),
        End::Replied | End::Exited(_) => "does not load",
        End::OutOfTime | End::OutOfMemory | End::Flooded => "never finishes loading",
    };
    bail!("the solution {how}:\n{}", tidy.output(&process.printed.text()))
}

fn start_with_input<P: Statement>(launch: &Launch, case: &Case<P>) -> Result<Process> {
    let path = launch.scratch.join("grid");
    fs::write(&path, plain(case))?;
    launch.start(|command, reply_end| {
        command.stdin(File::open(&path)?).stdout(reply_end.try_clone()?);
        Ok(())
    })
}

fn overtime(process: &Process, time: Duration) -> String {
    let mut detail = format!("there was no answer within {:.1} s", time.as_secs_f64());
    let (memory, output) = (process.memory() >> 20, process.printed.bytes >> 20);
    if memory > 200 {
        detail += &format!(", by when it had taken {memory} MiB of memory");
    }
    if output > 0 {
        detail += &format!(", only a flood of output ({output} MiB)");
    }
    detail
}

/// Whole numbers with any spacing, in the shape of the expected answer if they are as many.
fn contest_answer(printed: &str, expected: &Value) -> Option<Value> {
    let words = printed
        .split(|character: char| character.is_whitespace() || "[],\u{feff}".contains(character));
    let numbers: Vec<i64> = words
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok())
        .collect::<Option<_>>()?;
    match (expected.get(0).and_then(Value::as_array), &numbers[..]) {
        (Some(row), _) => Some(to_json(&numbers.chunks(row.len()).collect::<Vec<_>>())),
        (None, [number]) => Some((*number).into()),
        (None, _) => None,
    }
}

fn compare(actual: Option<Value>, text: &str, expected: &Value) -> Option<Fault> {
    if let Some(actual) = actual.as_ref().filter(|actual| same_shape(actual, expected)) {
        return Fault::unless_equal(NAME, actual, expected);
    }
    let due = match expected.as_array() {
        Some(rows) => {
            format!("a {}×{} grid of integers", rows.len(), rows[0].as_array().map_or(0, Vec::len))
        }
        None => "one integer".into(),
    };
    let actual = actual.unwrap_or_else(|| clipped(text.trim(), 2_000).into());
    Some(Fault {
        actual: Some(actual),
        ..Fault::new(NAME, Kind::Malformed, format_args!("the answer must be {due}"))
    })
}

fn same_shape(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len()
                && actual
                    .iter()
                    .zip(expected)
                    .all(|(actual, expected)| same_shape(actual, expected))
        }
        _ => expected.is_number() && (actual.is_i64() || actual.is_u64()),
    }
}
