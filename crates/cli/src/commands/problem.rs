//! The problem that a command is about: a built-in one, or a description with its reference.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Error, Result, bail, ensure};
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};

use super::against::{Against, ReferenceFile};
use super::files::read_text;
use super::terminal::warn;
use crate::built_in::BuiltIn;
use gridfuzz_core::described::{Code, Described, Description};
use gridfuzz_core::model::{DescriptionFile, Info, Namesake, Rules, Signature, hash_of};

#[derive(Clone)]
pub(super) enum Named {
    BuiltIn(&'static BuiltIn),
    File(PathBuf),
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
        match EnumValueParser::<&BuiltIn>::new().parse_ref(command, argument, value) {
            Ok(problem) => Ok(Named::BuiltIn(problem)),
            Err(_) if is_path => Ok(Named::File(path.into())),
            Err(error) => Err(error),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(BuiltIn::all().iter().map(|problem| PossibleValue::new(problem.name))))
    }
}

impl Named {
    pub fn open(&self, against: &Against) -> Result<Arc<dyn Rules>> {
        match self {
            Self::BuiltIn(problem) => against.refuse_for_built_in().map(|()| problem.rules.clone()),
            Self::File(path) => Ok(Arc::new(Loaded::new(path, against)?.rules(&[])?)),
        }
    }
}

/// For commands that need answers.
pub(super) fn with_reference(rules: Arc<dyn Rules>) -> Result<Arc<dyn Rules>> {
    let advice = "give a brute force with --against FILE";
    ensure!(rules.info().has_reference, "a described problem needs a reference: {advice}");
    Ok(rules)
}

/// For commands that can do without a reference, but then cannot keep every rule.
pub(super) fn warn_of_unkept_rules(info: &Info) {
    for rule in info.rules_on_answer.iter().filter(|_| !info.has_reference) {
        warn(format_args!("warning: the rule `{rule}` is not kept without --against"));
    }
}

/// Far more than any statement has. It bounds the time that reading takes.
const MOST_MEBIBYTES: u64 = 4;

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

/// A description, with its reference.
pub(super) struct Loaded {
    path: PathBuf,
    pub description: Description,
    pub signature: Signature,
    reference: ReferenceFile,
    /// The rules without any code, and that code once it is built.
    bare: Arc<dyn Rules>,
    code: OnceLock<Result<Code, String>>,
    /// The name of the reference's function.
    pub function: Option<String>,
    pub is_in_place: bool,
}

impl Loaded {
    pub fn new(path: &Path, against: &Against) -> Result<Self> {
        let in_file = || path.display().to_string();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_common = COMMON_NAMES.iter().any(|it| it.eq_ignore_ascii_case(&stem));
        let home = path.canonicalize().ok().and_then(|it| Some(it.parent()?.to_owned()));
        let namesake = home.filter(|_| is_common).map(Namesake::InFolder);
        let text = read_text(Some(path), MOST_MEBIBYTES)?;
        let mut description = Description::parse(&stem, namesake, &text).with_context(in_file)?;
        let hash_of_text = hash_of(&text);
        description.file =
            path.canonicalize().ok().map(|it| DescriptionFile { canonical_path: it, hash_of_text });
        let reference = ReferenceFile::find(against, &description)?;
        let signature = reference.signature(&description).with_context(in_file)?;
        // The rules are made once without any code, so that a slip in them shows before a build.
        let bare = description.rules(signature.clone(), Code::default()).with_context(in_file)?;
        let (function, is_in_place) = (reference.function_name(), reference.answers_in_place());
        let (bare, code) = (Arc::new(bare), OnceLock::new());
        Ok(Self {
            path: path.into(),
            description,
            signature,
            reference,
            bare,
            code,
            function,
            is_in_place,
        })
    }

    pub fn has_reference(&self) -> bool {
        self.reference.is_given()
    }

    /// The first to ask builds it, and any other thread waits for that.
    pub fn code(&self) -> Result<Code> {
        let build = || self.reference.build(&self.bare).map_err(|error| format!("{error:#}"));
        self.code.get_or_init(build).clone().map_err(Error::msg)
    }

    /// With no example and no reference, only the rules say in what order the arguments come.
    pub fn ensure_order_is_known(&self, parameter_names: &[&str]) -> Result<()> {
        ensure!(
            self.has_reference()
                || self.description.signature(Some(parameter_names))? == self.signature,
            "the rules mention the arguments in another order than the function has them; add an example that names them"
        );
        Ok(())
    }

    pub fn rules(&self, constants: &[i64]) -> Result<Described> {
        let code = Code { constants: constants.into(), ..self.code()? };
        self.description
            .rules(self.signature.clone(), code)
            .with_context(|| self.path.display().to_string())
    }
}

/// A described problem must not share a built-in one's folder in a corpus.
pub(super) fn refuse_built_in_name(rules: &dyn Rules) -> Result<()> {
    let name = &rules.info().name;
    if rules.info().built_in_files.is_none()
        && BuiltIn::all().iter().any(|it| it.name.eq_ignore_ascii_case(name))
    {
        bail!(
            "`{name}` is the name of a built-in problem; give the description a line such as `name: my-{name}`"
        );
    }
    Ok(())
}
