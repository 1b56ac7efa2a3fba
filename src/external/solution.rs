//! From a file or a command line to a program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::entry::{self, Entry};
use super::languages::Language;
use super::process::Launch;
use super::process_tree::Scratch;
use super::program::Program;
use super::source::{Source, Syntax};
use super::tidy::Tidy;
use super::workshop::Workshop;
use crate::text::printable;

pub(crate) enum Solution {
    File(PathBuf),
    /// A command line, for a program that reads one grid and prints its answer.
    Command(String),
}

impl Solution {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Command(line) => line.clone(),
        }
    }

    /// The name, safe to print and on one line.
    pub fn label(&self) -> String {
        printable(self.name()).replace('\n', "\\n")
    }
}

impl Program {
    pub fn of_command(line: &str, scratch: &Scratch) -> Result<Self> {
        let words = shlex::split(line).context("the command has a quote that is not closed")?;
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let launch = Launch::new(program, scratch.path()).args(arguments).in_working_folder();
        Ok(Self { launch, driver: None })
    }
}

/// A file in one of the languages, and the function in it that is to be called.
pub(crate) struct SourceFile {
    path: PathBuf,
    language: &'static Language,
    source: Source,
    entry: Entry,
}

impl SourceFile {
    /// Looks for the function of each of `problems`, given by its name and its function's name in
    /// snake case. Also gives the index of the one problem that the file solves.
    pub fn open(path: &Path, problems: &[(&str, &str)]) -> Result<(Self, usize)> {
        let language = Language::of(path)?;
        let source = Source::read(path, language.comments_and_strings)?;
        let mut found = problems.iter().enumerate().filter_map(|(index, (_, function))| {
            Some((index, entry::find(&source, language.syntax, function)?))
        });
        let Some((index, entry)) = found.next() else {
            let names: Vec<_> = problems.iter().map(|(_, name)| language.spell(name)).collect();
            bail!(
                "the file defines no function of one grid named {}; for a program that reads its input, use --cmd",
                names.join(" or ")
            );
        };
        if let Some((other, _)) = found.next() {
            let (one, other) = (problems[index].0, problems[other].0);
            bail!("the file solves both {one} and {other}; choose one with --problem");
        }
        Ok((Self { path: path.into(), language, source, entry }, index))
    }

    /// The language, and which function is called.
    pub fn description(&self) -> String {
        format!("{}, {}", self.language.name, self.entry.description())
    }

    pub fn build(self, scratch: &Scratch) -> Result<Program> {
        let Self { path, language, mut source, entry } = self;
        if language.syntax == Syntax::Compiled {
            entry.clear_rivals(&mut source);
        }
        let tidy = Tidy::new(&path, scratch.path(), language.extensions[0], language.noise);
        let workshop = Workshop::new(&path, scratch.path(), source, entry, tidy.clone())?;
        Ok(Program { launch: (language.build)(workshop)?, driver: Some(tidy) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(file: &str, text: &str) -> Result<String> {
        let problems = [
            ("stones", "minimum_moves"),
            ("forest", "cut_off_tree"),
            ("matrix", "update_matrix"),
            ("snakes", "snakes_and_ladders"),
        ];
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join(file), text)?;
        let (file, index) = SourceFile::open(&folder.path().join(file), &problems)?;
        Ok(format!("{} {}", problems[index].0, file.entry.description()))
    }

    #[test]
    fn only_a_definition_tells_the_problem() {
        for (file, text, found) in [
            (
                "a.py",
                "# def cutOffTree(f):\n'''\ndef cutOffTree(f): 0\n'''\ndef update_matrix(m): 0",
                "matrix update_matrix at line 5",
            ),
            (
                "a.py",
                "class A:\n  def minimumMoves(self, g: List[List[int]]):\n    def minimumMoves2(g): 0",
                "stones A.minimumMoves at line 2",
            ),
            (
                "a.cpp",
                "/* int cutOffTree(G g) {} */ int S::minimumMoves(map<int, int> g) const {}",
                "stones S.minimumMoves at line 1",
            ),
            (
                "a.java",
                "class B { int cutOffTree(G g, int i) {}\nint cutOffTree(G g) { cutOffTree(g); } }",
                "forest B.cutOffTree at line 2",
            ),
            (
                "a.cs",
                "class C { int SnakesAndLadders(int[][] b) => 1; }",
                "snakes C.SnakesAndLadders at line 1",
            ),
            (
                "a.js",
                "log('cutOffTree = (');\nexport const updateMatrix = m => m;",
                "matrix updateMatrix at line 2",
            ),
            (
                "a.rs",
                "fn cut_off_tree_2(f: F) {}\nfn cut_off_tree(f: F) -> i32 {}\nfn cut_off_tree_test() {}",
                "forest cut_off_tree at line 2, one of 2 versions (not line 1)",
            ),
        ] {
            assert_eq!(entry(file, text).unwrap(), found);
        }
    }

    #[test]
    fn no_problem_or_two_is_an_error() {
        let error = |text| entry("a.py", text).unwrap_err().to_string();
        assert!(error("print(cutOffTree(x))").contains("defines no function"));
        assert!(
            error("def cutOffTree(f): 0\ndef updateMatrix(m): 0")
                .contains("both forest and matrix")
        );
    }
}
