//! The problem that a command is about: a built-in one, or a description with its reference.

use std::ffi::OsStr;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Error, Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::against::{Against, CodeSources};
use super::files::read_text;
use super::terminal::warn;
use crate::built_in::built_in;
use gridfuzz_core::described::{Description, Draft};
use gridfuzz_core::model::{BuiltIn, Code, DescriptionFile, Namesake, Signature, Spec, hash_of};
use gridfuzz_core::text::{clipped, shell_word};

#[derive(Clone)]
pub(super) enum Named {
    BuiltIn(&'static BuiltIn),
    File(PathBuf),
}

/// Takes a built-in problem's name or number.
pub(super) fn built_in_name() -> impl TypedValueParser<Value = &'static BuiltIn> {
    let names = built_in().iter().map(|it| PossibleValue::new(it.name).alias(it.number));
    PossibleValuesParser::new(names).map(|word| {
        let is_named = |it: &&&BuiltIn| it.name.eq_ignore_ascii_case(&word) || it.number == word;
        *built_in().iter().find(is_named).expect("clap has accepted it")
    })
}

/// Takes a name or a number, or else a path. A word that is neither gets clap's suggestions.
#[derive(Clone)]
pub(super) struct NameOrPath;

impl TypedValueParser for NameOrPath {
    type Value = Named;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Named, clap::Error> {
        let path = Path::new(value);
        let is_path = path.is_file() || path.extension().is_some() || path.components().count() > 1;
        match built_in_name().parse_ref(command, argument, value) {
            Ok(problem) => Ok(Named::BuiltIn(problem)),
            Err(_) if is_path => Ok(Named::File(path.into())),
            Err(error) => Err(error),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(built_in().iter().map(|problem| PossibleValue::new(problem.name))))
    }
}

impl Named {
    pub fn open(&self, against: &Against) -> Result<Arc<Spec>> {
        match self {
            Self::BuiltIn(problem) => against.refuse_for_built_in().map(|()| problem.spec.clone()),
            Self::File(path) => Ok(Arc::new(Loaded::new(path, against)?.spec(&[])?)),
        }
    }
}

#[derive(Args)]
pub(super) struct GeneratorFlags {
    /// Your own generator, which prints one input for the seed in its first argument; it needs no description
    #[arg(long = "gen", value_name = "FILE")]
    pub gen_file: Option<PathBuf>,
    /// The same as a command, to which the seed is added
    #[arg(long, value_name = "PROGRAM ARGS", conflicts_with = "gen_file")]
    pub gen_cmd: Option<String>,
}

impl GeneratorFlags {
    pub fn is_given(&self) -> bool {
        self.gen_file.is_some() || self.gen_cmd.is_some()
    }
}

/// For commands that need answers.
pub(super) fn with_reference(spec: Arc<Spec>) -> Result<Arc<Spec>> {
    let advice = "give a brute force with --against FILE";
    ensure!(spec.has_reference(), "a described problem needs a reference: {advice}");
    Ok(spec)
}

/// For commands that can do without a reference, but then cannot keep every rule.
pub(super) fn warn_of_unkept_rules(spec: &Spec) {
    for rule in spec.rules.on_answer.iter().filter(|_| !spec.has_reference()) {
        warn(format_args!("warning: the rule `{rule}` is not kept without --against"));
    }
}

/// Far more than any statement has. It bounds the time that reading takes.
const MOST_MEBIBYTES: u64 = 4;

/// With these, an error fits a screen.
const MOST_ERROR_LINES: usize = 15;
const LONGEST_ERROR_LINE: usize = 200;
/// What tools and people call the statement of every problem, each in a folder of its own.
const COMMON_NAMES: [&str; 9] = [
    "question",
    "problem",
    "statement",
    "description",
    "constraints",
    "task",
    "readme",
    "readme_en",
    "index",
];

/// A description, with the user's code for it.
pub(super) struct Loaded {
    /// The file or the command that messages name.
    origin: String,
    pub description: Description,
    pub sources: CodeSources,
    /// The problem without any code, so that a slip in its rules shows before a build.
    pub bare: Arc<Spec>,
    code: OnceLock<Result<Code, String>>,
}

impl Loaded {
    pub fn new(path: &Path, against: &Against) -> Result<Self> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_common = COMMON_NAMES.iter().any(|it| it.eq_ignore_ascii_case(&stem));
        let (text, origin) = (read_text(Some(path), MOST_MEBIBYTES)?, path.display().to_string());
        let namesake = in_its_folder(path).filter(|_| is_common);
        let mut description =
            Description::parse(&stem, namesake, &text).map_err(|error| in_file(error, &origin))?;
        description.file = description_file(path, &text);
        Self::of(description, origin, against)
    }

    /// With no description, the generator names the problem. Most have the same few names, so its
    /// folder counts too.
    pub fn of_generator(generator: &GeneratorFlags, against: &Against) -> Result<Self> {
        let Some(path) = &generator.gen_file else {
            let command = generator.gen_cmd.clone().unwrap_or_default();
            let here = std::env::current_dir().ok().map(Namesake::InFolder);
            let name = command.replace(|it: char| !it.is_alphanumeric(), "-");
            return Self::of(
                Description::of_generator(name.trim_matches('-'), here),
                command,
                against,
            );
        };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut description = Description::of_generator(&stem, in_its_folder(path));
        let bytes =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        description.file = description_file(path, bytes);
        Self::of(description, path.display().to_string(), against)
    }

    fn of(description: Description, origin: String, against: &Against) -> Result<Self> {
        let sources = CodeSources::find(against, &description)?;
        let signature = sources.signature(&description).map_err(|error| in_file(error, &origin))?;
        let bare = description
            .spec(signature, Code::default(), &[])
            .map_err(|error| in_file(error, &origin))?
            .into();
        Ok(Self { origin, description, sources, bare, code: OnceLock::new() })
    }

    /// The first to ask builds it, and any other thread waits for that.
    pub fn code(&self) -> Result<Code> {
        let build = || self.sources.build(&self.bare).map_err(|error| format!("{error:#}"));
        self.code.get_or_init(build).clone().map_err(Error::msg)
    }

    pub fn spec(&self, constants: &[i64]) -> Result<Spec> {
        self.description
            .spec(Signature::clone(&self.bare.rules.signature), self.code()?, constants)
            .map_err(|error| in_file(error, &self.origin))
    }
}

/// Names the file. Where a draft has all that is wrong with it, the error is kept short.
fn in_file(mut error: Error, file: &str) -> Error {
    if let Some(Draft { why, .. }) = error.downcast_mut() {
        let mut lines = Vec::from_iter(why.lines().map(|line| clipped(line, LONGEST_ERROR_LINE)));
        if lines.len() > MOST_ERROR_LINES {
            lines.splice(MOST_ERROR_LINES - 1.., ["...".into()]);
        }
        lines.push(format!(
            "`gridfuzz list {}` prints a draft. Save it under another name, read it, and mend it.",
            shell_word(file)
        ));
        *why = lines.join("\n");
    }
    error.context(file.to_owned())
}

fn in_its_folder(file: &Path) -> Option<Namesake> {
    Some(Namesake::InFolder(file.canonicalize().ok()?.parent()?.to_owned()))
}

fn description_file(path: &Path, contents: impl Hash) -> Option<DescriptionFile> {
    Some(DescriptionFile {
        canonical_path: path.canonicalize().ok()?,
        hash_of_text: hash_of(contents),
    })
}

/// A described problem must not share a built-in one's folder in a corpus.
pub(super) fn refuse_built_in_name(spec: &Spec) -> Result<()> {
    let name = &spec.name;
    if spec.own.built_in_files.is_none()
        && built_in().iter().any(|it| it.name.eq_ignore_ascii_case(name))
    {
        bail!(
            "`{name}` is the name of a built-in problem; give the description a line such as `name: my-{name}`"
        );
    }
    Ok(())
}
