//! The languages. Each has a file that adjusts and builds a solution, and a driver beside it that
//! speaks the protocol in `child`. TypeScript shares JavaScript's. Some have a second driver, for the
//! `warm` runs of whole programs.

mod c;
mod c_family;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
pub(super) mod python;
mod rust;
mod typescript;

use std::path::Path;

use anyhow::{Context, Result};

use super::build_dir::{BuildDir, Built, Call, clashing_types, complaint, first_that_builds};
use super::compiling::DEPENDENCIES;
use super::outline::Declared;
use super::process::Launch;
use super::source::{Source, pattern};
use super::toolchain::Toolchain;

/// What judges define, so that a program can tell that it is not at home.
pub(super) const ONLINE_JUDGE: &str = "ONLINE_JUDGE";

static ALL: [Language; 9] = [
    cpp::CPP,
    python::PYTHON,
    java::JAVA,
    javascript::JAVASCRIPT,
    typescript::TYPESCRIPT,
    csharp::CSHARP,
    go::GO,
    rust::RUST,
    c::C,
];

/// Whether a file in a folder is taken for a solution. A header is one only if it is named.
pub(crate) fn is_solution(path: &Path) -> bool {
    Language::of(path).is_ok() && path.extension().is_none_or(|it| it != "h" && it != "hpp")
}

pub(super) struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Whether two versions of a function in one file would be an error.
    pub is_compiled: bool,
    /// Whether they would not be if their parameters differed.
    pub has_overloads: bool,
    pub grammar: fn() -> tree_sitter::Language,
    /// Lines of a trace that are about the driver or the runtime.
    pub noise: &'static str,
    /// With nothing to call, it builds a contest program.
    pub build: fn(BuildDir, Option<&Call>) -> Result<Built>,
    /// The parameters that stand for the problem's arguments.
    pub arguments: fn(&[Declared]) -> Vec<Declared>,
}

impl Language {
    /// A compiled language with no overloads and nothing unusual.
    const fn new(
        name: &'static str,
        extensions: &'static [&'static str],
        grammar: fn() -> tree_sitter::Language,
        build: fn(BuildDir, Option<&Call>) -> Result<Built>,
    ) -> Self {
        Self {
            name,
            extensions,
            is_compiled: true,
            has_overloads: false,
            grammar,
            noise: "^$",
            build,
            arguments: <[Declared]>::to_vec,
        }
    }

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
