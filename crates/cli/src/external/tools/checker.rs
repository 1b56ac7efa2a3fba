//! A checker in testlib's form: it is given the files INPUT, OUTPUT and ANSWER, and its exit status is the verdict.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use gridfuzz_core::model::{Answer, CheckerFactory, CodeFailure, Input, Ruling, Spec};
use gridfuzz_core::text::glimpse;
use gridfuzz_core::timeouts;

use super::read_watch::ReadWatch;
use super::{Program, Tool, endings};
use crate::external::tidy::shortened;

/// No problem has this for an answer.
const NONSENSE: &str = "gridfuzz: this is no answer\n";

impl Program {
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
        // Some file systems go to the disk for a file that is emptied and written again. A new file
        // also gets a new watch, so that earlier reads of it do not count.
        let _ = fs::remove_file(&path);
        fs::write(&path, text)?;
        Ok(path.display().to_string())
    }
}
