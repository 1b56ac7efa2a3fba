//! Someone's program as a `Solver`.
//!
//! A driver keeps one process alive and talks over two pipes of its own, named by `GRIDFUZZ_IN`
//! and `GRIDFUZZ_OUT`, so the solution can print and read as it likes. The driver writes `ready`,
//! with any note for the report on the same line. It then answers each line, a JSON array of the
//! arguments, with one of:
//!
//! - `= JSON`: the function's answer, or the argument whose index is in `GRIDFUZZ_IN_PLACE`. For a
//!   value that JSON cannot hold whole, it writes something that is no JSON, such as its type;
//! - `!`, `! stack` or `! memory`: it threw, for no such reason or because that was full, and the
//!   trace has been printed;
//! - `~`: its language cannot hold this input, so it was not called;
//! - `? WHY`: it cannot be checked, through no fault of its logic, and the details have been
//!   printed. Whatever goes wrong in the driver itself is of this kind.
//!
//! Several lines may be waiting at once. Each reply is flushed before the next line is begun, so
//! that a crash or a hang is pinned to its own input.

use std::collections::VecDeque;
use std::io::{self, PipeWriter, Seek, Write};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, bail};
use regex::Regex;
use serde_json::Value;

use super::process::{BACKSTOP, End, Launch, Limits, Process, Wiring};
use super::process_tree::Scratch;
use super::replies;
use super::source::pattern;
use super::tidy::{Tidy, shortened};
use crate::model::{
    Answer, Checker, CheckerFactory, Input, Kind, Outcome, Parameter, Rules, Ruling, Run, Solver,
    SolverFactory,
};
use crate::text::glimpse;
use crate::timeouts;

/// More than judges allow, so that only runaway memory reaches it.
const MEMORY: u64 = 1 << 30;
/// A hang's report mentions memory from this many MiB on, which is above any runtime's own needs.
const NOTABLE_MEMORY: u64 = 200;
/// Debug prints are fine: this many bytes, and more for each step of a naive solution.
const OUTPUT: u64 = 16 << 20;
const OUTPUT_PER_STEP: u64 = 64;
const START_UP: Limits = Limits { time: timeouts::START_UP, memory: MEMORY, output: 64 << 20 };
/// No more bytes are sent ahead than a pipe holds on macOS, since a driver that hangs reads no further.
const MOST_AHEAD: usize = 16 << 10;

/// A leak is no failure, and neither is `free` on memory from `new`.
const ASAN_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:print_legend=0:allow_addr2line=1:quarantine_size_mb=16";

/// A program that is built, and can be started any number of times.
#[derive(Clone)]
pub(crate) struct Program {
    pub(super) launch: Launch,
    pub(super) protocol: Protocol,
    /// None for a command, whose source is not known.
    pub(super) tidy: Option<Tidy>,
    pub(super) fallback: Option<Arc<Fallback>>,
    /// What to know of how it was built or loaded.
    pub(super) note: Arc<OnceLock<String>>,
    /// The most cells on which a full stack would be a failure on a judge too.
    pub(super) stack_cells: usize,
    /// What may have caused a failure, other than the solution.
    pub(super) caveat: Option<String>,
    pub(super) _scratch: Arc<Scratch>,
}

/// Another build of the same file. It takes over for good once the first fails in a certain way.
pub(super) struct Fallback {
    program: Program,
    /// Matches what the first prints then.
    sign: Regex,
    /// What to tell the user, with `$1` and so on for the groups of the sign.
    remark: &'static str,
    noted: OnceLock<String>,
}

#[derive(Clone)]
pub(super) enum Protocol {
    /// The parameters, in the notation that the function declares.
    Driver(Vec<Parameter>),
    /// A process for each input.
    Contest,
}

impl Program {
    pub(super) fn new(launch: Launch, protocol: Protocol, scratch: Arc<Scratch>) -> Self {
        let (tidy, fallback, note, caveat) = Default::default();
        Self { launch, protocol, tidy, fallback, note, stack_cells: 0, caveat, _scratch: scratch }
    }

    pub(super) fn falling_back_on(self, program: Self, sign: &str, remark: &'static str) -> Self {
        let fallback = Fallback { program, sign: pattern(sign), remark, noted: OnceLock::new() };
        Self { fallback: Some(Arc::new(fallback)), ..self }
    }

    /// Has runs give all that it prints, however much, with a trace as the runtime wrote it.
    pub fn keep_all_prints(&mut self) {
        self.launch.keeps_all_prints = true;
    }

    /// What a report should say of how it was built, and of how it has run so far.
    pub fn notes(&self, has_failed: bool) -> Vec<String> {
        let noted = self.fallback.as_ref().and_then(|fallback| fallback.noted.get());
        let caveat = self.caveat.as_ref().filter(|_| has_failed);
        [self.note.get(), noted, caveat].into_iter().flatten().cloned().collect()
    }

    /// Messages call it by `name`. The rules say what a contest program reads.
    pub fn into_factory(self, name: &str, rules: &Arc<dyn Rules>) -> SolverFactory {
        let child = self.children(name, rules);
        Arc::new(move || Box::new(child()))
    }

    pub fn into_checker(self, name: &str, rules: &Arc<dyn Rules>) -> CheckerFactory {
        let child = self.children(name, rules);
        Arc::new(move || Box::new(child()))
    }

    fn children(self, name: &str, rules: &Arc<dyn Rules>) -> impl Fn() -> Child + use<> {
        let (name, rules) = (name.to_owned(), Arc::clone(rules));
        move || {
            let (program, name, rules) = (self.clone(), name.clone(), Arc::clone(&rules));
            Child { live: None, program, name, rules, traced: false, loading: Duration::ZERO }
        }
    }
}

struct Driver {
    process: Process,
    requests: PipeWriter,
    /// The inputs that were sent ahead, and whose runs are still to come.
    ahead: VecDeque<Input>,
}

impl Driver {
    fn send(&mut self, lines: &str) {
        self.process.printed.clear();
        // If it has died, waiting for the reply will tell how.
        let _ = self.requests.write_all(lines.as_bytes());
    }
}

/// A function gets `more` after the input's own arguments.
fn request(parameters: &[Parameter], input: &Input, more: &[&Value]) -> String {
    let mut arguments = input.written_as(parameters);
    arguments.extend(more.iter().map(ToString::to_string));
    format!("[{}]\n", arguments.join(","))
}

struct Child {
    /// It comes first, to end before its folder goes.
    live: Option<Driver>,
    program: Program,
    name: String,
    rules: Arc<dyn Rules>,
    traced: bool,
    loading: Duration,
}

impl Solver for Child {
    fn name(&self) -> &str {
        &self.name
    }

    fn run(&mut self, input: &Input, time: Duration) -> Result<Run> {
        self.run_with(input, &[], time)
    }

    fn send_ahead(&mut self, inputs: &[Input]) -> Result<()> {
        let idle = self.live.as_mut().filter(|driver| driver.ahead.is_empty());
        let (Some(driver), Protocol::Driver(parameters)) = (idle, &self.program.protocol) else {
            return Ok(());
        };
        let mut lines = String::new();
        for input in inputs {
            let line = request(parameters, input, &[]);
            if lines.len() + line.len() > MOST_AHEAD {
                break;
            }
            lines += &line;
            driver.ahead.push_back(input.clone());
        }
        driver.send(&lines);
        Ok(())
    }

    fn keeps_to_limits(&self) -> bool {
        true
    }

    fn start(&mut self) -> Result<()> {
        if self.live.is_some() || matches!(self.program.protocol, Protocol::Contest) {
            return Ok(());
        }
        let (request_end, requests) = io::pipe()?;
        let mut process = self.launch().start(Wiring::Driver(request_end))?;
        let how = match process.wait(START_UP, true)? {
            End::Replied if process.reply.starts_with(b"ready") => {
                let note = String::from_utf8_lossy(&process.reply["ready".len()..]);
                if !note.trim().is_empty() {
                    self.program.note.get_or_init(|| note.trim().into());
                }
                process.drain()?;
                self.loading = process.time;
                self.live = Some(Driver { process, requests, ahead: VecDeque::new() });
                return Ok(());
            }
            End::Replied | End::Exited(_) => "does not load",
            End::OutOfTime | End::OutOfMemory | End::Flooded => "never finishes loading",
        };
        process.drain()?;
        let printed = self.printed(&process);
        if self.falls_back(&printed) {
            return self.start();
        }
        bail!("{} {how}:\n{printed}", self.name)
    }

    fn restart(&mut self, traced: bool) {
        (self.live, self.traced) = (None, traced);
    }

    fn is_running(&self) -> bool {
        self.live.is_some()
    }

    fn loading_time(&self) -> Duration {
        self.loading
    }

    fn has_ample_stack(&self, input: &Input) -> bool {
        input.area() <= self.program.stack_cells
    }
}

impl Checker for Child {
    fn judge(&mut self, input: &Input, expected: &Answer, actual: &Answer) -> Result<Ruling> {
        let actual = actual.to_json();
        let run = self.run_with(input, &[&expected.to_json(), &actual], timeouts::IS_CORRECT)?;
        let why = match run.outcome.into_answer().map(|answer| answer.to_json()) {
            Ok(Value::Bool(true)) => return Ok(Ruling::Accepted),
            Ok(Value::Bool(false)) => return Ok(Ruling::Rejected(String::new())),
            Ok(other) => format!("it gives {}, not true or false", glimpse(other)),
            Err(why) => format!("{why}\n{}", run.printed),
        };
        bail!(
            "{} fails on {} with the answer {}: {why}",
            self.name,
            glimpse(input),
            glimpse(actual)
        )
    }
}

impl Child {
    fn run_with(&mut self, input: &Input, more: &[&Value], time: Duration) -> Result<Run> {
        let run = self.run_this_build(input, more, time);
        let trouble = match &run {
            Ok(Run { outcome: Outcome::Failed(Kind::Crash, _), printed, .. }) => printed,
            Ok(_) => return run,
            Err(error) => &error.to_string(),
        };
        if self.falls_back(trouble) { self.run_with(input, more, time) } else { run }
    }

    fn falls_back(&mut self, printed: &str) -> bool {
        let Some(fallback) = self.program.fallback.clone() else { return false };
        let Some(found) = fallback.sign.captures(printed) else { return false };
        let mut remark = String::new();
        found.expand(fallback.remark, &mut remark);
        fallback.noted.get_or_init(|| remark);
        let keeps_all_prints = self.program.launch.keeps_all_prints;
        (self.live, self.program) = (None, fallback.program.clone());
        self.program.launch.keeps_all_prints = keeps_all_prints;
        true
    }

    fn run_this_build(&mut self, input: &Input, more: &[&Value], time: Duration) -> Result<Run> {
        let output = OUTPUT + OUTPUT_PER_STEP * self.rules.naive_cost(input);
        let limits = Limits { time, memory: MEMORY, output };
        // The replies to what was sent ahead are of no use if another input comes between.
        self.live.take_if(|driver| driver.ahead.front().is_some_and(|next| next != input));
        self.start()?;
        let (Some(mut driver), Protocol::Driver(parameters)) =
            (self.live.take(), &self.program.protocol)
        else {
            return self.run_once(input, limits);
        };
        let was_sent = driver.ahead.pop_front().is_some();
        if !was_sent {
            driver.send(&request(parameters, input, more));
        }
        self.reply(driver, was_sent, limits)
    }

    /// The prints of a batch cannot be told apart, so an answer in one comes with none.
    fn reply(&mut self, mut driver: Driver, is_of_batch: bool, limits: Limits) -> Result<Run> {
        let process = &mut driver.process;
        let (end, mut printed) = (process.wait(limits, true)?, String::new());
        if !is_of_batch || !matches!(end, End::Replied) || !process.reply.starts_with(b"=") {
            process.drain()?;
            printed = self.printed(process);
        }
        let time = process.time;
        if !matches!(end, End::Replied) {
            return Ok(Run { outcome: self.without_answer(end, process, limits), time, printed });
        }
        let text = |bytes| String::from_utf8_lossy(bytes);
        let outcome = match process.reply.trim_ascii_end() {
            [b'=', b' ', written @ ..] => match replies::answer(written) {
                Some(answer) => Outcome::Answered(Answer::Json(Arc::new(answer))),
                None => bail!(
                    "{} gives an answer that cannot be compared, {}; use numbers, strings and lists",
                    self.name,
                    glimpse(text(written))
                ),
            },
            b"~" => Outcome::NotRun("its language cannot hold so large an integer".into()),
            b"!" => Outcome::Failed(Kind::Crash, "it threw an exception or panicked".into()),
            b"! stack" => self.at_limit(Kind::OutOfStack),
            b"! memory" => self.at_limit(Kind::OutOfMemory),
            [b'?', b' ', why @ ..] => bail!("{} {}:\n{printed}", self.name, text(why)),
            _ => bail!("{} writes to the driver's own pipe", self.name),
        };
        self.live = Some(driver);
        Ok(Run { outcome, time, printed })
    }

    fn run_once(&self, input: &Input, limits: Limits) -> Result<Run> {
        let mut file = tempfile::tempfile_in(&self.program.launch.scratch)?;
        file.write_all(self.rules.contest_text(input).as_bytes())?;
        file.rewind()?;
        let mut process = self.launch().start(Wiring::Contest(file))?;
        let end = process.wait(limits, false)?;
        let time = process.time;
        let outcome = match end {
            End::Exited(status) if status.success() => {
                Outcome::Answered(Answer::Printed(String::from_utf8_lossy(&process.reply).into()))
            }
            _ => self.without_answer(end, &process, limits),
        };
        Ok(Run { outcome, time, printed: self.printed(&process) })
    }

    fn launch(&self) -> Launch {
        let options = format!("{ASAN_OPTIONS}:symbolize={}", u8::from(self.traced));
        let launch = self.program.launch.clone();
        if self.program.tidy.is_some() { launch.env("ASAN_OPTIONS", options) } else { launch }
    }

    fn printed(&self, process: &Process) -> String {
        let text = process.printed.text();
        match (&self.program.tidy, self.program.launch.keeps_all_prints) {
            _ if text.is_empty() => text,
            (Some(tidy), true) => tidy.renamed(text.trim_end()),
            (Some(tidy), false) => tidy.output(&text),
            (None, true) => text.trim_end().into(),
            (None, false) => shortened(&text),
        }
    }

    /// Unless costs are declared, a grid can be too large for any stack. A full one is then a limit
    /// that was reached, and not yet a bug.
    fn at_limit(&self, kind: Kind) -> Outcome {
        let what = if kind == Kind::OutOfStack { "stack" } else { "memory" };
        let kind = if self.rules.info().declares_costs { Kind::Crash } else { kind };
        Outcome::Failed(kind, format!("it ran out of {what}"))
    }

    fn without_answer(&self, end: End, process: &Process, limits: Limits) -> Outcome {
        let (kind, why) = match end {
            End::Exited(status) if !status.success() => {
                match replies::limit_in_last_words(&process.printed.text()) {
                    Some(kind) => return self.at_limit(kind),
                    None => (Kind::Crash, format!("it ended with {status}")),
                }
            }
            End::Exited(_) | End::Replied => {
                (Kind::Crash, "it exited instead of returning an answer".into())
            }
            End::OutOfMemory => {
                let most = limits.memory >> 30;
                (
                    Kind::OutOfMemory,
                    format!("it was stopped on taking more than {most} GiB of memory"),
                )
            }
            End::Flooded => {
                let most = limits.output >> 20;
                (Kind::OutOfMemory, format!("it was stopped on a flood of output, over {most} MiB"))
            }
            End::OutOfTime => (Kind::OutOfTime, overtime(process, limits.time)),
        };
        Outcome::Failed(kind, why)
    }
}

fn overtime(process: &Process, time: Duration) -> String {
    let mut detail = match process.time >= time {
        true => format!("there was no answer within {:.1} s of CPU time", time.as_secs_f64()),
        false => format!(
            "there was no answer within {:.1} s, most of them off the CPU",
            (BACKSTOP * time).as_secs_f64()
        ),
    };
    let (memory, output) = (process.memory() >> 20, process.printed.bytes >> 20);
    if memory > NOTABLE_MEMORY {
        detail += &format!(", by when it had taken {memory} MiB of memory");
    }
    if output > 0 {
        detail += &format!(", only a flood of output ({output} MiB)");
    }
    detail
}
