//! From a file or a command line to a program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::build_dir::{BuildDir, Built, Call, Refusal, complaint};
use super::cache::Cache;
use super::child::CheckerManner;
use super::entry::{self, Wanted};
use super::languages::python::{self, PYTHON, PYTHON_2};
use super::languages::{Language, ONLINE_JUDGE};
use super::process::Launch;
use super::process_tree::Scratch;
use super::program::{Program, Protocol, Rebuild, Whole};
use super::source::{Source, pattern};
use super::standalone::cut_project_dependencies;
use super::tidy::Tidy;
use super::versions::Entry;
use gridfuzz_core::model::{CheckerFactory, Signature, Spec};
use gridfuzz_core::text::printable;

/// How Rust tells of an overflow, and how a report does.
const OVERFLOW: &str = r"panicked at (.+):\n(attempt to .+ with overflow)";
const WRAPS: &str = "$2 at $1; it wraps on LeetCode, so it does here too";
const NEEDS_PYTHON_2: &str = "Python 3 cannot run it, so it is taken for Python 2";
const TOO_NEW: &str = "it uses `$1`, which judges have and the version here lacks";

/// A string that ends as the names of input files do.
const INPUT_FILE: &str = r#"(?i)["']([\w./\\-]*\.(?:in|inp|txt))["']"#;

/// The signs that a file may be a program with arguments, and that it surely is one.
const MAY_TAKE_ARGUMENTS: &str = r"\b(?:argv|argparse|args|[mM]ain)\b";
const READS_ARGUMENTS: &str =
    r"\.argv\b|\barg[vs]\s*\[\s*\w|,\s*argv\s*\)|argparse|os\.Args|env::args";

#[derive(Clone)]
pub(crate) enum Solution {
    File(PathBuf),
    /// A command line, for a program that reads one input and prints its answer.
    Command(String),
}

impl Solution {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Command(line) => line.clone(),
        }
    }

    /// For a piece of code that has one flag for a file and another for a command.
    pub fn either(file: &Option<PathBuf>, command: &Option<String>) -> Option<Self> {
        file.clone().map(Self::File).or(command.clone().map(Self::Command))
    }

    /// Builds a generator, a checker or a validator, as a judge would.
    pub fn build_tool(&self, cache: Option<Cache>) -> Result<Program> {
        match self {
            Self::File(path) => {
                SourceFile { is_optimised: true, ..SourceFile::read(path, cache)? }.build_whole()
            }
            Self::Command(line) => Program::of_command(line),
        }
    }

    /// The name, safe to print and on one line.
    pub fn label(&self) -> String {
        printable(self.name()).replace('\n', "\\n")
    }
}

impl Program {
    pub fn of_command(line: &str) -> Result<Self> {
        let words = shlex::split(line).context("the command has a quote that is not closed")?;
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let scratch = Arc::new(Scratch::new()?);
        let mut launch = Launch::new(program, scratch.path()).args(arguments);
        launch.folder = None;
        Ok(Self::new(launch, Protocol::Contest(Arc::default()), scratch))
    }
}

/// A file in one of the languages.
#[derive(Clone)]
pub(crate) struct SourceFile {
    path: PathBuf,
    language: &'static Language,
    source: Source,
    /// Whether it is built for timing.
    pub is_optimised: bool,
    cache: Option<Cache>,
}

impl SourceFile {
    pub fn read(path: &Path, cache: Option<Cache>) -> Result<Self> {
        let language = Language::of(path)?;
        let mut source = Source::read(path, &(language.grammar)())?;
        for function in &mut source.functions {
            function.parameters = (language.arguments)(&function.all_parameters);
        }
        Ok(Self { path: path.into(), language, source, is_optimised: false, cache })
    }

    /// The file as Python 2, if it has LeetCode's template for that.
    pub fn as_python_2(&self) -> Option<Self> {
        let has_template =
            self.language.name == PYTHON.name && python::has_template_of_2(&self.source);
        has_template.then(|| Self { language: &PYTHON_2, ..self.clone() })
    }

    pub fn language(&self) -> &str {
        self.language.name
    }

    pub fn constants(&self) -> &[i64] {
        &self.source.constants
    }

    /// Looks for the function of each of `problems`, given by its name and its function's name in
    /// snake case. Also gives the index of the one problem that the file solves.
    pub fn function_of(
        &self,
        problems: &[(&str, &str)],
        wanted: Option<&str>,
    ) -> Result<(Entry, usize)> {
        let mut found = problems.iter().enumerate().filter_map(|(index, (_, function))| {
            Some((entry::by_name(&self.source, function, wanted)?, index))
        });
        let of_any_name = || {
            let selector = wanted.filter(|_| problems.len() == 1)?;
            Some((entry::by_selector(&self.source, selector)?, 0))
        };
        let Some((entry, index)) = found.next().or_else(of_any_name) else {
            self.check_syntax()?;
            let names: Vec<_> =
                problems.iter().map(|(_, name)| self.language.spell(name)).collect();
            return Err(self.source.lacks(&format!(
                "of one grid named {}; for any other problem, use --problem FILE and --against; \
                 for a program that reads its input, use --cmd",
                wanted.map_or(names.join(" or "), String::from)
            )));
        };
        if let Some((_, other)) = found.next() {
            let (one, other) = (problems[index].0, problems[other].0);
            bail!("the file solves both {one} and {other}; choose one with --problem");
        }
        Ok((entry, index))
    }

    pub fn function(&self, wanted: Wanted) -> Result<Entry> {
        entry::by_arguments(&self.source, wanted)
            .or_else(|error| self.check_syntax().and(Err(error)))
    }

    /// A slip in the syntax can hide a function, and an interpreter explains it best. A compiler
    /// would also speak of all that LeetCode supplies unasked.
    fn check_syntax(&self) -> Result<()> {
        if self.source.unclear_line.is_some() && !self.language.is_compiled {
            self.build_whole()?;
        }
        Ok(())
    }

    /// `is_valid` or `is_correct`, with a parameter for each of the arguments, if the file has it. `is_meant` says
    /// that the user has named the file for that.
    pub fn checker(&self, name: &str, arguments: &[&str], is_meant: bool) -> Result<Option<Entry>> {
        entry::checker(&self.source, name, arguments, is_meant)
    }

    /// Whether a file for `--checker` is a program in testlib's form, and not the home of `is_valid`
    /// or `is_correct`. Such a program may have a helper of either name, but then calls it.
    pub fn is_checker_program(&self) -> bool {
        let has = |regex: &str| !self.source.find(regex).is_empty();
        let functions =
            Vec::from_iter(self.source.functions.iter().filter(|it| entry::is_checker(it)));
        match functions.is_empty() {
            true => has(MAY_TAKE_ARGUMENTS),
            false => has(READS_ARGUMENTS) && functions.iter().all(|it| !self.never_uses(&it.name)),
        }
    }

    /// Whether the file defines a function of this name, and mentions it nowhere else.
    pub fn never_uses(&self, name: &str) -> bool {
        let is_defined = self.source.functions.iter().any(|function| function.name == name);
        is_defined && self.source.find(&format!(r"\b{name}\b")).len() == 1
    }

    /// The language, and which function is called.
    pub fn describe(&self, entry: &Entry) -> String {
        format!("{}, {}", self.language.name, entry.description())
    }

    /// Builds a function with a driver. For a built-in problem there is no signature, and the
    /// function is taken to be as LeetCode declares it.
    pub fn build_function(&self, entry: &Entry, signature: Option<&Signature>) -> Result<Program> {
        let mut source = self.source.clone();
        entry.clear_rivals(&mut source, self.language);
        let function = entry.chosen.clone();
        let parameters = match signature {
            Some(signature) => entry.as_declared(&signature.parameters),
            None => Signature::default().parameters,
        };
        let in_place = signature.filter(|_| function.returns_nothing).map(|it| it.main);
        let call =
            Call { function, parameters, in_place, takes_declared_types: signature.is_some() };
        let refusal = match self.build(&source, Some(&call)) {
            Err(error) if error.is::<Refusal>() && self.language.is_compiled => error,
            ended => return ended,
        };
        let cut = cut_project_dependencies(&mut source, &call.function, complaint(&refusal));
        if !cut.is_empty()
            && let Ok(program) = self.build(&source, Some(&call))
        {
            let note = format!("it does not build whole, so this is without {}", cut.join(", "));
            return Ok(Program { note: Arc::new(note.into()), ..program });
        }
        Err(refusal)
    }

    /// Builds `is_correct`. Messages call it by `name`.
    pub fn build_is_correct(
        &self,
        entry: &Entry,
        name: &str,
        spec: &Arc<Spec>,
    ) -> Result<CheckerFactory> {
        let program = self.build_function(entry, Some(&spec.rules.signature))?;
        let manner = CheckerManner {
            uses_expected: entry
                .uses_parameter(spec.rules.signature.parameters.len(), &self.source),
            declares_result: entry.chosen.declares_result,
        };
        Ok(program.into_checker(name, spec, manner))
    }

    /// Builds a contest program, which has its own `main`.
    pub fn build_whole(&self) -> Result<Program> {
        self.build(&self.source, None)
    }

    /// A Python file is Python 3, until it shows that it needs Python 2.
    fn build(&self, source: &Source, call: Option<&Call>) -> Result<Program> {
        let built = self.build_as_is(source, call);
        if self.language.name != PYTHON.name || !python::may_need_version_2(source) {
            return built;
        }
        let as_2 = Self { language: &PYTHON_2, ..self.clone() }.rebuild(source, call);
        match built {
            Ok(mut program) => {
                program.fall_back_on(as_2, &python::sign_of_version_2(), NEEDS_PYTHON_2);
                Ok(program)
            }
            Err(error) if error.is::<Refusal>() => as_2().context(error),
            Err(error) => Err(error),
        }
    }

    fn rebuild(self, source: &Source, call: Option<&Call>) -> Rebuild {
        let (source, call) = (source.clone(), call.cloned());
        Arc::new(move || self.build_as_is(&source, call.as_ref()))
    }

    fn build_as_is(&self, source: &Source, call: Option<&Call>) -> Result<Program> {
        let language = self.language;
        let scratch = Arc::new(Scratch::new()?);
        let tidy = Tidy::new(&self.path, language.extensions[0], language.noise);
        let original = std::path::absolute(&self.path)?;
        let dir = BuildDir {
            source: source.clone(),
            home: original.parent().context("the file is in no folder")?.into(),
            original,
            scratch: scratch.path().into(),
            copy: tidy.copy.clone(),
            tidy: tidy.clone(),
            is_optimised: self.is_optimised,
            // An interpreter only checks the syntax, which is quick.
            cache: self.cache.clone().filter(|_| language.is_compiled),
            written: Default::default(),
            toolchains: Default::default(),
        };
        let Built { mut launch, warm, too_new } = (language.build)(dir, call)?;
        let protocol = match call {
            Some(call) => Protocol::Driver(call.parameters.clone()),
            None => Protocol::Contest(Arc::new(self.whole(warm))),
        };
        if let Some(index) = call.and_then(|call| call.in_place) {
            launch = launch.env("GRIDFUZZ_IN_PLACE", index.to_string());
        } else if call.is_none() {
            launch = launch.env(ONLINE_JUDGE, "1");
        }
        let mut program = Program { tidy: Some(tidy), ..Program::new(launch, protocol, scratch) };
        if language.is_compiled && !self.is_optimised {
            let as_a_judge = Self { is_optimised: true, ..self.clone() }.rebuild(source, call);
            program.fall_back_on(Arc::clone(&as_a_judge), OVERFLOW, WRAPS);
            program.without_checks = Some(as_a_judge);
        }
        if !too_new.is_empty() {
            let sign = format!(
                r"(?m)^(?:Name|Attribute|Import|Type|Reference)Error: .*\b({})\b(?:'| is not)",
                too_new.join("|")
            );
            program.fall_back_on(
                Arc::new(|| bail!("install a newer {}", language.name)),
                &sign,
                TOO_NEW,
            );
        }
        Ok(program)
    }

    fn whole(&self, warm: Option<Launch>) -> Whole {
        let named_file = pattern(INPUT_FILE).captures(&self.source.text);
        // Such a file is then one for trying the program at home.
        let named_file = named_file.filter(|_| !self.source.text.contains(ONLINE_JUDGE));
        Whole {
            warm: warm.map(|launch| launch.env(ONLINE_JUDGE, "1")),
            named_file: named_file.map(|found| found[1].into()),
        }
    }
}
