//! The six languages. Each has a file that adjusts and builds a solution, and a driver beside it
//! that speaks the protocol in `runner`.

mod cpp;
mod csharp;
mod java;
mod javascript;
mod python;
mod rust;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail};

use super::entry::Entry;
use super::process::{End, Launch, Limits};
use super::source::{Source, pattern};
use crate::text::clipped;

static ALL: [Language; 6] =
    [cpp::CPP, python::PYTHON, java::JAVA, javascript::JAVASCRIPT, csharp::CSHARP, rust::RUST];

/// The copy's name: one that tools take as a plain file, and that is easy to find in their output.
const STEM: &str = "gridfuzz_solution";

const COMPILING: Limits =
    Limits { time: Duration::from_secs(120), memory: 4 << 30, output: 64 << 20 };

/// Comments, strings and characters in C++, Java and C#.
const C_LIKE: &str = r#"(?ms)//[^\n]*|/\*.*?\*/|^#if 0\b.*?^#e(?:ndif|lse)|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#;

pub(super) struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    pub syntax: Syntax,
    pub comments_and_strings: &'static str,
    /// Lines of a trace that are about the driver or the runtime.
    noise: &'static str,
    pub build: fn(Workshop) -> Result<Launch>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Compiled,
    Script,
    Indented,
}

impl Language {
    pub fn of(path: &Path) -> Result<&'static Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        ALL.iter().find(|language| language.extensions.contains(&&*extension)).with_context(|| {
            let known: Vec<_> =
                ALL.iter().map(|language| format!(".{}", language.extensions[0])).collect();
            format!(
                "the name does not end in one of {}; for any other language, use --cmd",
                known.join(" ")
            )
        })
    }

    /// How LeetCode writes a function's name in this language.
    pub fn spell(&self, snake_case: &str) -> String {
        let word_start = match self.extensions[0] {
            "rs" => return snake_case.into(),
            "cs" => r"(?:^|_)(.)",
            _ => r"_(.)",
        };
        pattern(word_start)
            .replace_all(snake_case, |letter: &regex::Captures| letter[1].to_uppercase())
            .into()
    }
}

/// What building one solution needs.
pub(super) struct Workshop {
    source: Source,
    entry: Entry,
    /// The folder of the user's file, where its own includes and imports lie.
    home: PathBuf,
    scratch: PathBuf,
    /// The name of the adjusted copy in the scratch folder.
    copy: String,
    pub tidy: Tidy,
}

impl Workshop {
    pub fn new(
        language: &Language,
        path: &Path,
        scratch: PathBuf,
        mut source: Source,
        entry: Entry,
    ) -> Result<Self> {
        if language.syntax == Syntax::Compiled {
            entry.clear_rivals(&mut source);
        }
        let copy = format!("{STEM}.{}", language.extensions[0]);
        let shown = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let in_any_folder = pattern(&format!(
            r#"(?:{}/|\./)?{}"#,
            regex::escape(&scratch.to_string_lossy()),
            regex::escape(&copy)
        ));
        let tidy = Tidy { rules: Some((pattern(language.noise), in_any_folder, shown)) };
        let home =
            std::path::absolute(path)?.parent().context("the file is in no folder")?.to_owned();
        Ok(Self { source, entry, home, scratch, copy, tidy })
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        fs::write(self.scratch.join(name), text)
            .with_context(|| format!("cannot write in {}", self.scratch.display()))
    }

    /// The first of `names` on the path, or in the folder that `home` names.
    fn tool(&self, names: &[&str], home: Option<(&str, &str)>, install: &str) -> Result<Launch> {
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
    fn attempt(&self, tool: &Launch) -> Result<(bool, String)> {
        let mut process = tool.start(|_, _| Ok(()))?;
        match process.wait(COMPILING, false)? {
            End::Exited(status) => Ok((status.success(), process.printed.text())),
            _ => bail!("the compiler was stopped, as it took too much time or memory"),
        }
    }

    /// Runs a compiler. If it fails, `retry` may choose another command from what it printed.
    fn compile(&self, compiler: &Launch, retry: impl FnOnce(&str) -> Option<Launch>) -> Result<()> {
        let (mut built, mut message) = self.attempt(compiler)?;
        if let Some(second) = (!built).then(|| retry(&message)).flatten() {
            (built, message) = self.attempt(&second)?;
        }
        if built {
            Ok(())
        } else {
            Err(anyhow!("it does not compile:\n{}", self.tidy.output(&message)))
        }
    }

    /// Blanks each method that `marker` annotates, since its test framework is not at hand.
    fn remove_tests(&mut self, marker: &str) {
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
    fn lift(&mut self, regex: &str) -> Vec<String> {
        let found = self.source.find_at_top_level(regex);
        found.into_iter().map(|range| self.source.blank(range).replace('\n', " ")).collect()
    }
}

/// Makes a tool's or a solution's output short, and about the user's own file.
#[derive(Clone)]
pub(super) struct Tidy {
    /// Noise to drop, the copy's path, and the name to show for it.
    rules: Option<(regex::Regex, regex::Regex, String)>,
}

impl Tidy {
    pub const NONE: Self = Self { rules: None };

    pub fn output(&self, text: &str) -> String {
        const KEPT_AT_EACH_END: usize = 15;
        let text = match &self.rules {
            Some((noise, copy, shown)) if !text.is_empty() => {
                let is_ours = |line: &&str| line.contains(STEM) || !noise.is_match(line);
                let lines: Vec<&str> = text.lines().filter(is_ours).collect();
                copy.replace_all(&lines.join("\n"), regex::NoExpand(shown)).into()
            }
            _ => text.to_owned(),
        };
        let mut lines: Vec<String> = text.trim().lines().map(|line| clipped(line, 300)).collect();
        if lines.len() > 2 * KEPT_AT_EACH_END + 1 {
            lines.splice(KEPT_AT_EACH_END..lines.len() - KEPT_AT_EACH_END, ["...".into()]);
        }
        lines.join("\n")
    }
}
