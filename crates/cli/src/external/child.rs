//! A program as a `Solver`.
//!
//! A function's `driver` is sent a JSON array of the arguments on a line, and answers with one of:
//!
//! - `= JSON`: the function's answer, or the argument whose index is in `GRIDFUZZ_IN_PLACE`. For a
//!   value that JSON cannot hold whole, it writes something that is no JSON, such as its type;
//! - `!`, `! stack` or `! memory`: it threw, for no such reason or because that was full, and the
//!   trace has been printed;
//! - `~`: its language cannot hold this input, so it was not called;
//! - `? WHY`: it cannot be checked, through no fault of its logic, and the details have been
//!   printed. Whatever goes wrong in the driver itself is of this kind.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::contest::Contest;
use super::driver::Driver;
use super::process::{End, LINE_END, MEMORY, ProcessLimits};
use super::program::{Program, Protocol};
use super::{endings, replies};
use gridfuzz_core::model::{
    Answer, CheckerFactory, CodeFailure, Input, Kind, Outcome, Parameter, Ruling, Run, Solver,
    SolverFactory, Spec,
};
use gridfuzz_core::text::glimpse;
use gridfuzz_core::timeouts;

/// Debug prints are fine: this many bytes, and more for each step of a naive solution.
const OUTPUT: u64 = 16 << 20;
const OUTPUT_PER_STEP: u64 = 64;

/// What the source of an `is_correct` shows of how it judges.
#[derive(Clone, Copy)]
pub(super) struct CheckerManner {
    pub uses_expected: bool,
    /// A function that must return a string accepts with an empty one.
    pub declares_result: bool,
}

impl Program {
    /// Messages call it by `name`. The rules say what a contest program reads.
    pub fn into_factory(self, name: &str, spec: &Arc<Spec>) -> SolverFactory {
        let child = self.children(name, spec);
        Arc::new(move || Box::new(child()))
    }

    pub(super) fn into_checker(
        self,
        name: &str,
        spec: &Arc<Spec>,
        manner: CheckerManner,
    ) -> CheckerFactory {
        let child = self.children(name, spec);
        Arc::new(move || {
            let mut child = child();
            Box::new(move |input, expected, actual| child.judge(manner, input, expected, actual))
        })
    }

    fn children(self, name: &str, spec: &Arc<Spec>) -> impl Fn() -> Child + use<> {
        let (name, spec) = (name.to_owned(), Arc::clone(spec));
        move || {
            let (program, name, spec) = (self.clone(), name.clone(), Arc::clone(&spec));
            let (live, contest, unchecked, runs_warm, traced, loading) = Default::default();
            Child { live, contest, unchecked, program, name, spec, runs_warm, traced, loading }
        }
    }
}

/// A function gets `more` after the input's own arguments.
fn request(mut arguments: Vec<String>, more: &[&Value]) -> String {
    arguments.extend(more.iter().map(ToString::to_string));
    format!("[{}]\n", arguments.join(","))
}

/// An output cannot be cut up by test, so `is_correct` gets each argument as a list with an item for each.
fn of_all_tests(parameters: &[Parameter], input: &Input) -> Vec<String> {
    let tests: Vec<_> = input.each_test().map(|test| test.written_as(parameters)).collect();
    let list = |index: usize| {
        format!("[{}]", tests.iter().map(|test| &*test[index]).collect::<Vec<_>>().join(","))
    };
    (0..parameters.len()).map(list).collect()
}

struct Child {
    /// One of these is for a function, and one for a whole program. They come first, to end before
    /// their folder goes.
    live: Option<Driver>,
    contest: Option<Contest>,
    /// The same program as a judge would build it, once that is needed.
    unchecked: Option<Box<Self>>,
    program: Program,
    name: String,
    spec: Arc<Spec>,
    runs_warm: bool,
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
        match (&mut self.live, &self.program.protocol, &mut self.contest) {
            (Some(driver), Protocol::Driver(parameters), _) => {
                driver.send_ahead(inputs, |input, _| Ok(request(input.written_as(parameters), &[])))
            }
            (_, _, Some(contest)) if self.runs_warm => contest.send_ahead(inputs),
            _ => Ok(()),
        }
    }

    fn keeps_to_limits(&self) -> bool {
        true
    }

    fn start(&mut self) -> Result<()> {
        if self.live.is_some() || self.contest.is_some() {
            return Ok(());
        }
        self.contest = Contest::of(&self.program, &self.name, &self.spec)?;
        if self.contest.is_some() {
            return Ok(());
        }
        let launch = self.program.sanitized(&self.program.launch, self.traced);
        let (driver, said) = Driver::start(&launch)?;
        let how = match said {
            Ok(note) => {
                if !note.is_empty() {
                    self.program.note.get_or_init(|| note);
                }
                (self.loading, self.live) = (driver.process.time, Some(driver));
                return Ok(());
            }
            Err(how) => how,
        };
        let printed = self.program.printed(&driver.process);
        if self.falls_back(&printed)? {
            return self.start();
        }
        bail!("{} {how}:\n{printed}", self.name)
    }

    fn restart(&mut self, traced: bool) {
        (self.live, self.traced) = (None, traced);
    }

    fn allow_warm_runs(&mut self, allowed: bool) {
        self.runs_warm = allowed;
    }

    fn is_running(&self) -> bool {
        self.live.is_some()
    }

    fn loading_time(&self) -> Duration {
        self.loading
    }
}

impl Child {
    /// Where the right answer is unknown, the actual one stands in for it. A right one is accepted
    /// then too, but so may be a wrong one, if the function compares the two.
    fn judge(
        &mut self,
        manner: CheckerManner,
        input: &Input,
        expected: &Answer,
        actual: &Answer,
    ) -> Result<Ruling> {
        let (actual, is_alone) = (actual.to_json(), matches!(expected, Answer::Unknown));
        let time = timeouts::checker(input, expected, actual.to_string().len());
        let expected = if is_alone { actual.clone() } else { expected.to_json() };
        let run = self.run_with(input, &[&expected, &actual], time)?;

        let name = format!("{}, given the answer {},", self.name, glimpse(actual));
        let objection = run.objection(&name, input, manner.declares_result);
        Ok(match objection.map_err(|it| CodeFailure { is_of_checker: true, ..it })? {
            Some(reason) => Ruling::Rejected(reason),
            None if is_alone && manner.uses_expected => Ruling::Undecided,
            None => Ruling::Accepted,
        })
    }

    fn run_with(&mut self, input: &Input, more: &[&Value], time: Duration) -> Result<Run> {
        let run = self.run_this_build(input, more, time);
        let trouble = match &run {
            Ok(Run { outcome: Outcome::Failed(Kind::Crash, _), printed, .. }) => printed,
            Ok(Run {
                outcome: Outcome::Failed(Kind::OutOfStack | Kind::OutOfMemory, _), ..
            }) => {
                return self.run_without_checks(input, more, time)?.map_or(run, Ok);
            }
            Ok(_) => return run,
            Err(error) => &error.to_string(),
        };
        if self.falls_back(trouble)? { self.run_with(input, more, time) } else { run }
    }

    /// Checks take up stack and memory, so the build that a judge would make has the last word. None if
    /// there is no other build, or it crashes too, as this one then has the better trace.
    fn run_without_checks(
        &mut self,
        input: &Input,
        more: &[&Value],
        time: Duration,
    ) -> Result<Option<Run>> {
        if let (None, Some(build)) = (&self.unchecked, &self.program.without_checks) {
            let program = Program { is_reference: self.program.is_reference, ..build()? };
            self.unchecked = Some(Box::new(program.children(&self.name, &self.spec)()));
        }
        let Some(child) = &mut self.unchecked else { return Ok(None) };
        let run = child.run_with(input, more, time)?;
        child.restart(false);
        let has_crashed =
            matches!(run.outcome, Outcome::Failed(kind, _) if kind != Kind::OutOfTime);
        Ok((!has_crashed).then_some(run))
    }

    /// The error is for a program that needs another runtime than this machine has.
    fn falls_back(&mut self, printed: &str) -> Result<bool> {
        let program = self.program.fallback_after(printed).with_context(|| self.name.clone())?;
        let Some(program) = program else { return Ok(false) };
        (self.live, self.contest, self.program) = (None, None, program);
        Ok(true)
    }

    fn run_this_build(&mut self, input: &Input, more: &[&Value], time: Duration) -> Result<Run> {
        let output = OUTPUT + OUTPUT_PER_STEP * self.spec.naive_cost(input);
        let limits = ProcessLimits { time, memory: MEMORY, output };
        self.live.take_if(|driver| driver.is_busy_before(input));
        self.start()?;
        match (self.live.take(), &self.program.protocol, &mut self.contest) {
            (Some(mut driver), Protocol::Driver(parameters), _) => {
                let is_of_batch = driver.takes_from_batch();
                if !is_of_batch {
                    let is_about_all = !more.is_empty() && self.spec.rules.has_tests;
                    let arguments = if is_about_all {
                        of_all_tests(parameters, input)
                    } else {
                        input.written_as(parameters)
                    };
                    driver.send(&request(arguments, more));
                }
                self.reply(driver, is_of_batch, limits)
            }
            (_, _, Some(contest)) if self.runs_warm => contest.run_warm(input, limits),
            (_, _, Some(contest)) => contest.run_fresh(input, limits, self.traced),
            _ => unreachable!("it has been started"),
        }
    }

    /// The prints of a batch cannot be told apart, so an answer in one comes with none.
    fn reply(
        &mut self,
        mut driver: Driver,
        is_of_batch: bool,
        limits: ProcessLimits,
    ) -> Result<Run> {
        let process = &mut driver.process;
        let (end, mut printed) = (process.wait(limits, Some(LINE_END))?, String::new());
        if !is_of_batch || !matches!(end, End::Replied) || !process.reply.starts_with(b"=") {
            process.drain()?;
            printed = self.program.printed(process);
        }
        let time = process.time;
        if !matches!(end, End::Replied) {
            let outcome = endings::without_answer(end, process, limits);
            return Ok(Run { time, printed, ..Run::of(outcome) });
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
            b"! stack" => endings::at_limit(Kind::OutOfStack),
            b"! memory" => endings::at_limit(Kind::OutOfMemory),
            [b'?', b' ', why @ ..] => {
                let colon = if printed.is_empty() { "" } else { ":\n" };
                bail!("{} {}{colon}{printed}", self.name, text(why))
            }
            _ => bail!("{} writes to the driver's own pipe", self.name),
        };
        self.live = Some(driver);
        Ok(Run { time, printed, ..Run::of(outcome) })
    }
}
