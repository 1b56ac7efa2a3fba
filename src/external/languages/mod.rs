//! The six languages. Each has a file that adjusts and builds a solution, and a driver beside it
//! that speaks the protocol in `program`.

mod cpp;
mod csharp;
mod java;
mod javascript;
mod python;
mod rust;

use std::path::Path;

use anyhow::{Context, Result};

use super::process::Launch;
use super::source::{Syntax, pattern};
use super::workshop::Workshop;

static ALL: [Language; 6] =
    [cpp::CPP, python::PYTHON, java::JAVA, javascript::JAVASCRIPT, csharp::CSHARP, rust::RUST];

/// Comments, strings and characters in C++, Java and C#.
const C_LIKE: &str = r#"(?ms)//[^\n]*|/\*.*?\*/|^#if 0\b.*?^#e(?:ndif|lse)|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#;

pub(super) struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub syntax: Syntax,
    pub comments_and_strings: &'static str,
    /// Lines of a trace that are about the driver or the runtime.
    pub noise: &'static str,
    pub build: fn(Workshop) -> Result<Launch>,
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
