//! What the arguments, the output and the exit status of each kind of `tool` mean.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridfuzz_core::model::{
    Answer, CheckerFactory, CodeFailure, Complexity, GeneratorFactory, Input, Kind, Outcome,
    Ruling, Run, Solver, SolverFactory, Spec,
};
use gridfuzz_core::text::glimpse;
use gridfuzz_core::{reader, timeouts};

use super::endings;
use super::program::Program;
use super::read_watch::ReadWatch;
use super::tidy::shortened;
use super::tool::Tool;

/// A generator that prints one input for this many seeds ignores them. One that prints the same
/// input four times in five is taken for such once in two hundred runs.
const MOST_REPEATS: u32 = 25;
/// The statuses with which a validator accepts: the usual one, and Kattis's.
const VALID: [i32; 2] = [0, 42];
/// No problem has this for an answer.
const NONSENSE: &str = "gridfuzz: this is no answer\n";

impl Program {
    pub fn into_generator(self, name: String, spec: Arc<Spec>) -> GeneratorFactory {
        Arc::new(move || {
            let (tool, spec) = (Tool::new(&self, &name)?, Arc::clone(&spec));
            let mut generator = GeneratorProgram { tool, spec, first: None, repeats: Some(0) };
            Ok(Box::new(move |seed| generator.input(seed)))
        })
    }

    pub fn into_validator(self, name: String, spec: Arc<Spec>) -> SolverFactory {
        Arc::new(move || {
            let tool = Tool::new(&self, &name);
            Box::new(ValidatorProgram {
                tool,
                name: name.clone(),
                spec: Arc::clone(&spec),
                needs_fresh: true,
                simplest_rejected: None,
            })
        })
    }

    pub fn into_testlib_checker(self, name: String, spec: Arc<Spec>) -> CheckerFactory {
        Arc::new(move || {
            let spec = Arc::clone(&spec);
            let mut checker = Tool::new(&self, &name).and_then(|tool| {
                Ok(CheckerProgram {
                    tool,
                    spec,
                    watch: ReadWatch::new()?,
                    has_rejected_nonsense: false,
                })
            });
            Box::new(move |input, expected, actual| match &mut checker {
                Ok(checker) => checker.judge(input, expected, actual),
                Err(error) => bail!("{error:#}"),
            })
        })
    }
}

struct GeneratorProgram {
    tool: Tool,
    spec: Arc<Spec>,
    first: Option<Input>,
    /// How often it has printed that. None once it has printed another.
    repeats: Option<u32>,
}

impl GeneratorProgram {
    fn input(&mut self, seed: u32) -> Result<Input> {
        let (arguments, name) =
            ([seed.to_string()], format!("{}, given the seed {seed},", self.tool.name));
        let exit = self.tool.run_or_explain("", &arguments, timeouts::GENERATOR)?;
        ensure!(
            exit.status == Some(0),
            "{}",
            format!("{name} fails: {}\n{}", exit.ending, exit.message).trim_end()
        );
        let text =
            String::from_utf8(exit.output).with_context(|| format!("{name} prints no text"))?;
        ensure!(!text.trim().is_empty(), "{name} prints nothing");
        let input = reader::one_as_printed(&self.spec, &text)
            .map_err(|why| anyhow!("{name} prints what the description does not allow: {why}"))?;

        let is_first = *self.first.get_or_insert_with(|| input.clone()) == input;
        self.repeats = self.repeats.filter(|_| is_first).map(|count| count + 1);
        ensure!(
            self.repeats != Some(MOST_REPEATS),
            "{} prints the same input for {MOST_REPEATS} seeds; have it seed its random numbers from its first argument",
            self.tool.name
        );
        Ok(input)
    }
}

/// It answers true, or else why not.
struct ValidatorProgram {
    tool: Result<Tool>,
    name: String,
    spec: Arc<Spec>,
    /// Whether the next run is to confirm something.
    needs_fresh: bool,
    /// A report quotes the reason for the simplest input that was rejected.
    simplest_rejected: Option<Complexity>,
}

impl Solver for ValidatorProgram {
    fn name(&self) -> &str {
        &self.name
    }

    fn run(&mut self, input: &Input, limit: Duration) -> Result<Run> {
        let tool = self.tool.as_mut().map_err(|error| anyhow!("{error:#}"))?;
        let text = self.spec.inputs.contest_text(input);
        let mut exit = match std::mem::take(&mut self.needs_fresh) {
            true => tool.run_fresh(&text, &[], limit)?,
            false => tool.run(&text, &[], limit)?,
        };
        let (is_valid, complexity) = (
            exit.status.is_some_and(|it| VALID.contains(&it)),
            input.complexity(self.spec.rules.blank),
        );
        if !is_valid
            && !exit.is_at_limit
            && self.simplest_rejected.is_none_or(|old| complexity < old)
        {
            (exit, self.simplest_rejected) = (tool.run_fresh(&text, &[], limit)?, Some(complexity));
        }
        if endings::is_broken(&exit.message) {
            bail!(CodeFailure::new(&self.name, input, exit.ending, &exit.message));
        }
        Ok(Run::of(match exit.message.lines().last() {
            _ if exit.is_at_limit => Outcome::Failed(Kind::OutOfTime, exit.ending),
            Some(reason) if !is_valid => Outcome::Answered(Answer::typed(glimpse(reason))),
            _ => Outcome::Answered(Answer::typed(is_valid)),
        }))
    }

    fn keeps_to_limits(&self) -> bool {
        true
    }

    fn restart(&mut self, _traced: bool) {
        self.needs_fresh = true;
    }
}

struct CheckerProgram {
    tool: Tool,
    spec: Arc<Spec>,
    watch: ReadWatch,
    has_rejected_nonsense: bool,
}

impl CheckerProgram {
    /// Where the right answer is unknown, the output stands in for it. A right one is accepted then
    /// too, but so may be a wrong one, if the checker reads ANSWER.
    fn judge(&mut self, input: &Input, expected: &Answer, actual: &Answer) -> Result<Ruling> {
        let (output, is_alone) = (actual.printed(), matches!(expected, Answer::Unknown));
        let answer = if is_alone { output.clone() } else { expected.printed() };
        let time = timeouts::checker(input, expected, output.len());
        let files = [
            self.file("input", &self.spec.inputs.contest_text(input))?,
            self.file("output", &output)?,
            self.file("answer", &answer)?,
        ];
        let (exit, has_read_answer) =
            self.watch.during(&files[2], || self.tool.run_or_explain("", &files, time))?;
        let exit = exit?;

        match exit.status {
            Some(0) if is_alone && has_read_answer => Ok(Ruling::Undecided),
            Some(0) => self.ensure_it_can_reject(&files, time).map(|()| Ruling::Accepted),
            Some(1 | 2) if !endings::has_thrown(&exit.message) => {
                let reasons = [exit.message, shortened(&String::from_utf8_lossy(&exit.output))];
                let reason = reasons.into_iter().find(|it| !it.is_empty());
                Ok(Ruling::Rejected(reason.unwrap_or("the checker rejects it".into())))
            }
            _ => {
                let as_answer = if is_alone { ", also as ANSWER" } else { "" };
                let name =
                    format!("{}, given the output {}{as_answer},", self.tool.name, glimpse(actual));
                let failure = CodeFailure::new(&name, input, exit.ending, &exit.message);
                bail!(CodeFailure { is_of_checker: true, is_at_limit: exit.is_at_limit, ..failure })
            }
        }
    }

    fn ensure_it_can_reject(&mut self, files: &[String], time: Duration) -> Result<()> {
        if !self.has_rejected_nonsense {
            self.file("output", NONSENSE)?;
            ensure!(
                self.tool.run("", files, time)?.status != Some(0),
                "{} accepts even nonsense; it gets the files INPUT OUTPUT ANSWER, and must exit with 1 on a wrong answer",
                self.tool.name
            );
            self.has_rejected_nonsense = true;
        }
        Ok(())
    }

    /// Writes one of its three files, and gives the path.
    fn file(&self, name: &str, text: &str) -> Result<String> {
        let path = self.tool.folder.path().join(name);
        // Some file systems go to the disk for a file that is emptied and written again.
        let _ = fs::remove_file(&path);
        fs::write(&path, text)?;
        Ok(path.display().to_string())
    }
}
