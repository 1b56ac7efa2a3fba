//! Warm runs: a whole program is started once, and each input gets a fresh copy of its state.
//!
//! Its `driver` is sent the name of a file that has the input, and for a generator a seed, which
//! replaces the first argument. The reply is all that the program prints, then its exit status as one
//! byte, and then [`REPLY_END`]. No copy is perfect, so each fresh process is held to the warm run on
//! the same input.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::driver::Driver;
use super::endings;
use super::process::{End, Launch, ProcessLimits};
use gridfuzz_core::model::{Answer, How, Input, Kind, Outcome, Run, Spec, WarmRunsDiffer};

const REPLY_END: &[u8] = b"gridfuzz: end of the run\n";

/// After a sample, the next is due in this many times as long as it took: 5% of the time.
const SAMPLE_GAP: u32 = 19;
/// One costly sample must not end the sampling.
const LONGEST_GAP: Duration = Duration::from_secs(4);
/// A run that takes this long is no sample, and being stopped after it is no stall of the machine.
const LONG_RUN: Duration = Duration::from_secs(1);
/// A warm run that was stopped differs from a fresh one that is this many times as quick.
const FAR_QUICKER: u32 = 4;

enum Ending {
    /// The hash of its answer.
    Answered(Option<u64>),
    StoppedAfter(Duration),
    Failed,
}

pub(super) struct Warm {
    live: Option<Driver>,
    launch: Launch,
    /// By the fingerprint of each input.
    endings: HashMap<u64, Ending>,
    /// None before the first, which is always one.
    next_sample: Option<Instant>,
}

impl Warm {
    pub fn new(launch: Launch) -> Self {
        Self { live: None, launch, endings: HashMap::new(), next_sample: None }
    }

    pub fn send_ahead(&mut self, spec: &Spec, inputs: &[Input]) -> Result<()> {
        let Some(mut driver) = self.live.take() else { return Ok(()) };
        driver.send_ahead(inputs, |input, place| self.request(spec, input, place))?;
        self.live = Some(driver);
        Ok(())
    }

    fn request(&self, spec: &Spec, input: &Input, place: usize) -> Result<String> {
        Ok(self.store(&spec.inputs.contest_text(input), place)? + "\n")
    }

    /// Writes an input to a file, and gives the name of that.
    fn store(&self, text: &str, place: usize) -> Result<String> {
        let name = format!("gridfuzz-input-{place}");
        let path = self.launch.folder.clone().unwrap_or_default().join(&name);
        // Some file systems go to the disk for a file that is emptied and written again.
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.write_all(text.as_bytes())?;
        file.set_len(text.len() as u64)?;
        Ok(name)
    }

    /// The live driver, or else a new one.
    fn driver(&mut self) -> Result<Driver> {
        if let Some(driver) = self.live.take() {
            return Ok(driver);
        }
        match Driver::start(&self.launch)? {
            (driver, Ok(_)) => Ok(driver),
            (_, Err(how)) => bail!(WarmRunsDiffer(format!("a warm run {how}"))),
        }
    }

    /// Runs a tool, and gives its exit status and its output. None if it had to be stopped.
    pub fn call(
        &mut self,
        stdin: &str,
        seed: &str,
        limits: ProcessLimits,
    ) -> Result<Option<(u8, Vec<u8>)>> {
        let mut driver = self.driver()?;
        driver.send(&format!("{} {seed}\n", self.store(stdin, 0)?));
        let End::Replied = driver.process.wait(limits, Some(REPLY_END))? else { return Ok(None) };
        let mut output = std::mem::take(&mut driver.process.reply);
        self.live = Some(driver);
        Ok(output.pop().map(|status| (status, output)))
    }

    pub fn run(&mut self, spec: &Spec, input: &Input, limits: ProcessLimits) -> Result<Run> {
        self.live.take_if(|driver| driver.is_busy_before(input));
        let mut driver = self.driver()?;
        if !driver.takes_from_batch() {
            driver.send(&self.request(spec, input, 0)?);
        }
        let process = &mut driver.process;
        let (end, time) = (process.wait(limits, Some(REPLY_END))?, process.time);
        let outcome = match (&end, process.reply.strip_suffix(&[0])) {
            (End::Replied, Some(text)) => {
                Outcome::Answered(Answer::Printed(String::from_utf8_lossy(text).into()))
            }
            _ => endings::without_answer(end, process, limits),
        };
        self.live = matches!(end, End::Replied).then_some(driver);
        Ok(Run { time, how: How::Warm, ..Run::of(outcome) })
    }

    pub fn record(&mut self, input: &Input, run: &Run) {
        let ending = match &run.outcome {
            Outcome::Answered(answer) => Ending::Answered(answer.hashed()),
            Outcome::Failed(Kind::OutOfTime, _) => Ending::StoppedAfter(run.time),
            _ => Ending::Failed,
        };
        self.endings.insert(input.fingerprint(), ending);
    }

    pub fn has_differed(&self, input: &Input, fresh: &Run) -> bool {
        match (self.endings.get(&input.fingerprint()), &fresh.outcome) {
            (Some(Ending::Answered(hash)), Outcome::Answered(answer)) => *hash != answer.hashed(),
            (Some(Ending::Answered(_)), Outcome::Failed(kind, _)) => *kind != Kind::OutOfTime,
            (Some(Ending::StoppedAfter(time)), Outcome::Answered(_)) => {
                *time >= LONG_RUN && *time > FAR_QUICKER * fresh.time
            }
            (Some(Ending::Failed), Outcome::Answered(_)) => true,
            _ => false,
        }
    }

    pub fn wants_sample(&self, run_time: Duration) -> bool {
        self.next_sample.is_none_or(|due| run_time < LONG_RUN && due <= Instant::now())
    }

    pub fn note_sample(&mut self, took: Duration) {
        self.next_sample = Some(Instant::now() + LONGEST_GAP.min(SAMPLE_GAP * took));
    }
}
