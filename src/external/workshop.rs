//! The folder in which one solution is adjusted and built.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail};

use super::outline::Definition;
use super::process::{End, Launch, Limits, Wiring};
use super::source::Source;
use super::tidy::Tidy;
use crate::model::Parameter;

const COMPILING: Limits =
    Limits { time: Duration::from_secs(120), memory: 4 << 30, output: 64 << 20 };

/// The function that a driver is to call.
pub(super) struct Call {
    pub function: Definition,
    /// Those of the problem, in the notation that the function declares.
    pub parameters: Vec<Parameter>,
    /// The argument that is the answer, if the function returns nothing.
    pub in_place: Option<usize>,
    pub is_described: bool,
}

/// What building one solution needs.
pub(super) struct Workshop {
    pub source: Source,
    /// The user's own file.
    pub original: PathBuf,
    /// The folder of the user's file, where its own includes and imports lie.
    pub home: PathBuf,
    pub scratch: PathBuf,
    /// The name of the adjusted copy in the scratch folder.
    pub copy: String,
    pub tidy: Tidy,
    /// Whether it is to be timed, and so built as a judge would, without checks.
    pub is_optimised: bool,
}

impl Workshop {
    pub fn new(path: &Path, scratch: &Path, source: Source, tidy: Tidy) -> Result<Self> {
        let original = std::path::absolute(path)?;
        let home = original.parent().context("the file is in no folder")?.to_owned();
        Ok(Self {
            source,
            original,
            home,
            scratch: scratch.into(),
            copy: tidy.copy.clone(),
            tidy,
            is_optimised: false,
        })
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        fs::write(self.scratch.join(name), text)
            .with_context(|| format!("cannot write in {}", self.scratch.display()))
    }

    /// The first of `names` on the path, or in the folder that `home` names.
    pub fn tool(
        &self,
        names: &[&str],
        home: Option<(&str, &str)>,
        install: &str,
    ) -> Result<Launch> {
        let at_home = home.and_then(|(variable, within)| {
            Some(PathBuf::from(env::var_os(variable)?).join(within))
        });
        let find = |name: &&str| {
            which::which(name).or_else(|_| which::which_in(name, at_home.as_ref(), ".")).ok()
        };
        let program = names
            .iter()
            .find_map(find)
            .with_context(|| format!("`{}` was not found; install {install}", names[0]))?;
        Ok(Launch::new(std::path::absolute(program)?, &self.scratch))
    }

    /// Runs a tool. Gives whether it succeeded, and what it printed.
    pub fn attempt(&self, tool: &Launch) -> Result<(bool, String)> {
        let mut process = tool.start(Wiring::Tool)?;
        match process.wait(COMPILING, false)? {
            End::Exited(status) => Ok((status.success(), process.printed.text())),
            _ => bail!("the compiler was stopped, as it took too much time or memory"),
        }
    }

    /// Runs a compiler. If it fails, `retry` may choose another command from what it printed.
    pub fn compile(
        &self,
        compiler: &Launch,
        retry: impl FnOnce(&str) -> Option<Launch>,
    ) -> Result<()> {
        let (mut built, mut message) = self.attempt(compiler)?;
        if !built && let Some(second) = retry(&message) {
            (built, message) = self.attempt(&second)?;
        }
        if built {
            Ok(())
        } else {
            Err(anyhow!("it does not compile:\n{}", self.tidy.output(&message)))
        }
    }

    /// Blanks each method that `marker` annotates, since its test framework is not at hand.
    pub fn remove_tests(&mut self, marker: &str) {
        for test in self.source.find(&format!(r"(?s){marker}.*?\b(?:void|class)\b[^{{]*\{{")) {
            let is_class = self.source.code[test.clone()].contains("class ");
            let end = if is_class {
                self.source.code[test.clone()].find('\n').map(|end| test.start + end)
            } else {
                self.source.closing(test.end - 1)
            };
            self.source.blank(test.start..end.unwrap_or(test.start));
        }
    }

    /// Takes every match out of the source, and gives them on one line.
    pub fn lift(&mut self, regex: &str) -> Vec<String> {
        let found = self.source.find_at_top_level(regex);
        found.into_iter().map(|range| self.source.blank(range).replace('\n', " ")).collect()
    }
}
