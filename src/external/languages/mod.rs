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
use super::source::pattern;
use super::workshop::{Call, Workshop};

static ALL: [Language; 6] =
    [cpp::CPP, python::PYTHON, java::JAVA, javascript::JAVASCRIPT, csharp::CSHARP, rust::RUST];

pub(super) struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Whether two versions of a function in one file would be an error.
    pub is_compiled: bool,
    pub grammar: fn() -> tree_sitter::Language,
    /// Lines of a trace that are about the driver or the runtime.
    pub noise: &'static str,
    /// With nothing to call, it builds a contest program.
    pub build: fn(Workshop, Option<&Call>) -> Result<Launch>,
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
