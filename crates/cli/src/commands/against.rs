//! The reference of a described problem, and the `is_valid` and `is_correct` that come with it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::FalseyValueParser;

use super::terminal;
use crate::external::{
    self, Cache, Entry, IS_CORRECT, IS_VALID, Missing, Program, Solution, SourceFile, Wanted,
};
use gridfuzz_core::described::Description;
use gridfuzz_core::model::{Code, Signature, Spec};
use gridfuzz_core::text::shell_word;

#[derive(Args)]
#[command(next_help_heading = "For a described problem")]
pub(super) struct Against {
    /// The reference: a brute force, in any of the languages
    #[arg(long, value_name = "FILE", global = true)]
    against: Option<PathBuf>,

    /// A reference that reads its input and prints the answer; no shell runs it
    #[arg(long, value_name = "PROGRAM ARGS", conflicts_with = "against", global = true)]
    against_cmd: Option<String>,

    /// The file that defines `is_valid` or `is_correct` [default: the reference's]
    #[arg(long, value_name = "FILE", global = true)]
    checker: Option<PathBuf>,

    /// The function to call, where several could be: NAME, Class.NAME or NAME:LINE
    #[arg(long, value_name = "NAME", global = true)]
    pub function: Option<String>,

    /// Compile everything anew, and keep nothing in the build cache
    #[arg(long, global = true, env = "GRIDFUZZ_NO_CACHE", value_parser = FalseyValueParser::new(), help_heading = "Options")]
    no_cache: bool,
}

impl Against {
    pub fn cache(&self) -> Option<Cache> {
        if self.no_cache { None } else { Cache::open() }
    }

    /// The flags that can decide the order of the arguments, for a command that a report suggests.
    pub fn as_flags(&self) -> String {
        let Some(file) = &self.against else { return String::new() };
        let function = self.function.iter().map(|name| format!(" --function={}", shell_word(name)));
        format!(" --against={}{}", shell_word(file.display()), function.collect::<String>())
    }

    pub fn has_reference(&self) -> bool {
        self.against.is_some() || self.against_cmd.is_some()
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.against.iter().chain(&self.checker).map(PathBuf::as_path)
    }

    pub fn refuse_for_built_in(&self) -> Result<()> {
        ensure!(
            !self.has_reference() && self.checker.is_none(),
            "a reference or a checker goes with a description: name its file as the problem"
        );
        Ok(())
    }
}

/// The reference's code, read but not yet built.
pub(super) struct ReferenceFile {
    solution: Option<Solution>,
    file: Option<SourceFile>,
    /// None for a contest program.
    pub entry: Option<Entry>,
    checker: Option<PathBuf>,
    cache: Option<Cache>,
}

fn the_reference(solution: &Solution) -> String {
    format!("the reference {}", solution.label())
}

impl ReferenceFile {
    pub fn find(against: &Against, description: &Description) -> Result<Self> {
        let as_file = against.against.clone().map(Solution::File);
        let solution = as_file.or(against.against_cmd.clone().map(Solution::Command));
        let (checker, cache) =
            (against.checker.clone(), against.files().next().and_then(|_| against.cache()));
        let mut this = Self { solution, file: None, entry: None, checker, cache };
        let Some(solution @ Solution::File(path)) = &this.solution else { return Ok(this) };
        let file =
            SourceFile::read(path, this.cache.clone()).with_context(|| the_reference(solution))?;
        if !description.is_contest() {
            let signature = description.signature(None).ok();
            let parameters = signature.as_ref().map(|signature| &signature.parameters[..]);
            let wanted =
                Wanted { parameters, name: against.function.as_deref(), name_is_optional: true };
            let mut entry = file.function(wanted);
            // With no example, the function may know of arguments that the rules take for sizes.
            if entry.is_err() && !description.is_settled() {
                entry = file.function(Wanted { parameters: None, ..wanted }).or(entry);
            }
            this.entry = Some(entry.with_context(|| the_reference(solution))?.overlooking_guards());
        }
        this.file = Some(file);
        Ok(this)
    }

    /// The problem's arguments: as its example has them, or else as this function declares them.
    pub fn signature(&self, description: &Description) -> Result<Signature> {
        let Some(entry) = self.entry.as_ref().filter(|_| !description.is_settled()) else {
            return description.signature(None);
        };
        let signature = description.signature(Some(&entry.parameter_names()))?;
        Ok(Signature { parameters: entry.as_declared(&signature.parameters), ..signature })
    }

    pub fn build(&self, spec: &Arc<Spec>) -> Result<Code> {
        let (mut code, signature) = (Code::default(), &spec.rules.signature);
        if self.solution.is_some() || self.checker.is_some() {
            external::prepare_this_process(terminal::end_interrupted)?;
        }
        if let Some(solution) = &self.solution {
            let program = match (&self.file, &self.entry) {
                (Some(file), Some(entry)) => file.build_function(entry, Some(signature)),
                (Some(file), None) => file.build_whole(),
                (None, _) => Program::of_command(&solution.name()),
            };
            let program = program.map(Program::into_reference);
            let name = the_reference(solution);
            let mut factory = program.with_context(|| name.clone())?.into_factory(&name, spec);
            if let (Some(file), Some(entry)) = (&self.file, &self.entry) {
                match file.as_python_2().map(|file| file.build_function(entry, Some(signature))) {
                    Some(Ok(program)) => {
                        let as_2 = program.into_factory(&name, spec);
                        factory = external::in_both_pythons(factory, as_2, spec);
                    }
                    Some(Err(error)) if error.is::<Missing>() => {
                        code.doubt = Some(external::without_python_2(&name));
                    }
                    _ => {}
                }
            }
            code.reference = Some(factory);
        }
        match (&self.checker, &self.file, &self.solution) {
            (Some(path), ..) => {
                let name = format!("the checker {}", Solution::File(path.clone()).label());
                let file =
                    SourceFile::read(path, self.cache.clone()).with_context(|| name.clone())?;
                add_checkers(&mut code, &file, &name, spec, true).with_context(|| name.clone())?;
                let has_either = code.is_valid.is_some() || code.is_correct.is_some();
                ensure!(has_either, "{name} defines neither `{IS_VALID}` nor `{IS_CORRECT}`");
            }
            (None, Some(file), Some(solution)) if self.entry.is_some() => {
                let name = the_reference(solution);
                add_checkers(&mut code, file, &name, spec, false).with_context(|| name.clone())?;
            }
            (None, Some(file), Some(solution)) => {
                let unused = [IS_VALID, IS_CORRECT].into_iter().find(|name| file.never_uses(name));
                if let Some(name) = unused {
                    bail!(
                        "{} runs as a whole, so its `{name}` must go in a file of its own: see --checker",
                        the_reference(solution)
                    );
                }
            }
            _ => {}
        }
        Ok(code)
    }
}

fn add_checkers(
    code: &mut Code,
    file: &SourceFile,
    name: &str,
    spec: &Arc<Spec>,
    is_meant: bool,
) -> Result<()> {
    let signature = &spec.rules.signature;
    let count = signature.parameters.len();
    if let Some(entry) = file.checker(IS_VALID, count, is_meant)? {
        let program = file.build_function(&entry, Some(signature))?;
        code.is_valid = Some(program.into_factory(&format!("`{IS_VALID}` in {name}"), spec));
    }
    // It also takes the expected and the actual answer.
    if let Some(entry) = file.checker(IS_CORRECT, count + 2, is_meant)? {
        let program = file.build_function(&entry, Some(signature))?;
        code.is_correct = Some(program.into_checker(&format!("`{IS_CORRECT}` in {name}"), spec));
    }
    Ok(())
}
