//! Running a whole program as a judge does: on standard input, or on named files.

use std::fs::{self, File, FileTimes};
use std::io::{self, Seek, Write};
use std::sync::Arc;
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;

use super::endings;
use super::process::{End, Process, ProcessLimits, Wiring};
use super::program::{Program, Protocol, Whole};
use super::warm::Warm;
use gridfuzz_core::model::{Answer, How, Input, Kind, Outcome, Run, Spec, WarmRunsDiffer};

/// What a fresh process gets on top of a warm run's time.
const STARTING: Duration = Duration::from_secs(3);
const NAME_THE_FILES: &str =
    "if the judge uses files, name them in the description, as in `files: input.txt output.txt`";

pub(super) struct Contest {
    warm: Option<Warm>,
    /// Where it runs. Each has its own, since checks side by side share their reference.
    folder: TempDir,
    /// The names of its input and its output. A command runs among the user's files, so it has none.
    files: Option<[String; 2]>,
    /// Whether any run has read its standard input. A later one may be stopped before it does.
    has_read: bool,
    program: Program,
    whole: Arc<Whole>,
    name: String,
    spec: Arc<Spec>,
}

impl Contest {
    /// None for a function.
    pub fn of(program: &Program, name: &str, spec: &Arc<Spec>) -> Result<Option<Self>> {
        let Protocol::Contest(whole) = &program.protocol else { return Ok(None) };
        let (folder, mut program) = (TempDir::new_in(&program.launch.scratch)?, program.clone());
        let files = spec.rules.files.clone().filter(|_| program.launch.folder.is_some());
        program.launch = program.launch.moved_to(folder.path());
        let warm = whole
            .warm
            .as_ref()
            .map(|launch| Warm::new(program.sanitized(launch, false).moved_to(folder.path())));
        let (whole, name, spec) = (Arc::clone(whole), name.into(), Arc::clone(spec));
        Ok(Some(Self { warm, folder, files, has_read: false, program, whole, name, spec }))
    }

    pub fn send_ahead(&mut self, inputs: &[Input]) -> Result<()> {
        // Named files hold one input at a time.
        match &mut self.warm {
            Some(warm) if self.files.is_none() => warm.send_ahead(&self.spec, inputs),
            _ => Ok(()),
        }
    }

    /// Only an answer or a timeout is taken from a warm run. Any other end needs a fresh process to tell.
    pub fn run_warm(&mut self, input: &Input, limits: ProcessLimits) -> Result<Run> {
        self.lay_out_files(input)?;
        let Some(warm) = &mut self.warm else { return self.run_fresh(input, limits, false) };
        let mut run = warm.run(&self.spec, input, limits)?;
        let wants_sample = warm.wants_sample(run.time);
        if let Outcome::Answered(Answer::Printed(text)) = &run.outcome {
            run.outcome = self.answer(text.as_bytes());
        }
        self.warm.iter_mut().for_each(|warm| warm.record(input, &run));
        let stands =
            matches!(run.outcome, Outcome::Answered(_) | Outcome::Failed(Kind::OutOfTime, _));
        if stands && !wants_sample {
            return Ok(run);
        }
        let limits = ProcessLimits { time: limits.time.saturating_add(STARTING), ..limits };
        let started = Instant::now();
        let fresh = self.run_fresh(input, limits, false)?;
        self.warm.iter_mut().for_each(|warm| warm.note_sample(started.elapsed()));
        Ok(if stands { run } else { fresh })
    }

    pub fn run_fresh(&mut self, input: &Input, limits: ProcessLimits, traced: bool) -> Result<Run> {
        self.lay_out_files(input)?;
        let mut stdin = tempfile::tempfile_in(self.folder.path())?;
        stdin.write_all(self.spec.inputs.contest_text(input).as_bytes())?;
        stdin.rewind()?;
        stdin.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
        let launch = self.program.sanitized(&self.program.launch, traced);
        let stdout = tempfile::tempfile_in(self.folder.path())?;
        let mut process = launch.start(Wiring::Contest(stdin.try_clone()?, stdout))?;
        let outcome = match process.wait(limits, None)? {
            End::Exited(status) if status.success() => {
                endings::of_a_thread(&process).unwrap_or_else(|| self.answer(&process.reply))
            }
            end => endings::without_answer(end, &process, limits),
        };
        self.has_read |= was_read(&stdin)?;
        self.ensure_it_is_to_blame(&outcome, &process)?;
        let printed = self.program.printed(&process);
        let run = Run { time: process.time, printed, how: How::Fresh, ..Run::of(outcome) };

        if self.warm.take_if(|warm| warm.has_differed(input, &run)).is_some() {
            let (name, input) = (&self.name, input.in_short());
            bail!(WarmRunsDiffer(format!(
                "a warm run of {name} differs from a fresh one on {input}"
            )));
        }
        Ok(run)
    }

    fn lay_out_files(&self, input: &Input) -> io::Result<()> {
        let Some([input_name, output_name]) = &self.files else { return Ok(()) };
        for name in [input_name, output_name] {
            // Neither is there at first.
            let _ = fs::remove_file(self.folder.path().join(name));
        }
        fs::write(self.folder.path().join(input_name), self.spec.inputs.contest_text(input))
    }

    /// What it has written to the named file, if there is one. A reference often just prints.
    fn answer(&self, printed: &[u8]) -> Outcome {
        let mut bytes = printed.to_vec();
        if let Some([_, name]) = &self.files {
            match fs::read(self.folder.path().join(name)) {
                Ok(written) => bytes = written,
                Err(_) if self.program.is_reference => {}
                Err(_) => return Outcome::Failed(Kind::Malformed, format!("it writes no {name}")),
            }
        }
        Outcome::Answered(Answer::Printed(String::from_utf8_lossy(&bytes).into()))
    }

    /// The error is for a run that says nothing of the program's logic.
    fn ensure_it_is_to_blame(&self, outcome: &Outcome, process: &Process) -> Result<()> {
        let name = &self.name;
        if matches!(outcome, Outcome::Failed(Kind::Crash, _))
            && endings::lacks_a_package(&process.printed.text())
        {
            bail!("{name} needs something that is missing:\n{}", self.program.printed(process));
        }
        if self.files.is_some() {
            return Ok(());
        }
        if let (Some(file), false) = (&self.whole.named_file, self.has_read) {
            // An exception that is not about the file shows that the program never got so far.
            let printed = self.program.printed(process);
            let cause = printed
                .lines()
                .rfind(|line| line.contains("Error: ") || line.contains("Exception"));
            ensure!(
                cause.is_some_and(|line| !line.contains(file) && !line.contains("Sanitizer")),
                "{name} reads no standard input, and names {file}; {NAME_THE_FILES}\n{printed}"
            );
        }
        if matches!(outcome, Outcome::Answered(_)) && process.reply.is_empty() {
            for entry in fs::read_dir(self.folder.path())? {
                let file = entry?.file_name().to_string_lossy().to_lowercase();
                let is_output = file.ends_with(".out") || file.starts_with("out");
                ensure!(!is_output, "{name} prints nothing, and writes {file}; {NAME_THE_FILES}");
            }
            ensure!(
                self.has_read,
                "{name} reads and prints nothing; it is run as a whole program, so no function is called for it"
            );
        }
        Ok(())
    }
}

/// Reading moves the offset. Through `/dev/stdin` or `mmap`, it only sets the time of access.
fn was_read(mut stdin: &File) -> io::Result<bool> {
    Ok(stdin.stream_position()? > 0 || stdin.metadata()?.accessed()? > UNIX_EPOCH)
}
