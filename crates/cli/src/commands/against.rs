//! The reference of a described problem, and the checker, validator and generator that come with it.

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

    /// A checker in testlib's form, or a file that defines `is_valid` or `is_correct` [default: the reference's]
    #[arg(long, value_name = "FILE", global = true)]
    checker: Option<PathBuf>,

    /// A checker that is given INPUT OUTPUT ANSWER, and exits with 0 for right and 1 or 2 for wrong
    #[arg(long, value_name = "PROGRAM ARGS", conflicts_with = "checker", global = true)]
    checker_cmd: Option<String>,
    /// A program that reads an input, and exits with 0 or 42 if it is valid
    #[arg(long, value_name = "FILE", global = true)]
    validator: Option<PathBuf>,
    /// The same as a command
    #[arg(long, value_name = "PROGRAM ARGS", conflicts_with = "validator", global = true)]
    validator_cmd: Option<String>,
    /// The function to call, where several could be: NAME, Class.NAME or NAME:LINE
    #[arg(long, value_name = "NAME", global = true)]
    pub function: Option<String>,

    /// Compile everything anew, and keep nothing in the build cache
    #[arg(long, global = true, env = "GRIDFUZZ_NO_CACHE", value_parser = FalseyValueParser::new(), help_heading = None)]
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
        self.against.iter().chain(&self.checker).chain(&self.validator).map(PathBuf::as_path)
    }

    pub fn has_programs(&self) -> bool {
        let commands = [&self.against_cmd, &self.checker_cmd, &self.validator_cmd];
        self.files().next().is_some() || commands.iter().any(|it| it.is_some())
    }

    pub fn refuse_for_built_in(&self) -> Result<()> {
        ensure!(
            !self.has_programs(),
            "a reference, a checker or a validator goes with a description or with --gen; a built-in problem has its own"
        );
        Ok(())
    }
}

/// What a problem's `Code` is built from: the reference, and the programs that come with it.
pub(super) struct CodeSources {
    reference: Option<Solution>,
    /// The reference's source. None for a command.
    file: Option<SourceFile>,
    /// The reference's function. None for a contest program.
    pub entry: Option<Entry>,
    checker: Option<Solution>,
    validator: Option<Solution>,
    generator: Option<Solution>,
    has_warm_runs: bool,
    cache: Option<Cache>,
}

fn the_reference(solution: &Solution) -> String {
    format!("the reference {}", solution.label())
}

impl CodeSources {
    pub fn find(against: &Against, description: &Description) -> Result<Self> {
        let mut this = Self {
            reference: Solution::either(&against.against, &against.against_cmd),
            file: None,
            entry: None,
            checker: Solution::either(&against.checker, &against.checker_cmd),
            validator: Solution::either(&against.validator, &against.validator_cmd),
            generator: None,
            has_warm_runs: false,
            cache: against.files().next().and_then(|_| against.cache()),
        };
        let Some(solution @ Solution::File(path)) = &this.reference else { return Ok(this) };
        let file =
            SourceFile::read(path, this.cache.clone()).with_context(|| the_reference(solution))?;
        if !description.is_contest() {
            let signature = description.signature(None).ok();
            let parameters = signature.as_ref().map(|signature| &signature.parameters[..]);
            let wanted =
                Wanted { parameters, name: against.function.as_deref(), name_is_optional: true };
            let mut entry = file.function(wanted);
            // With no example, the function may know of arguments that the rules take for sizes.
            if entry.is_err() && !description.has_fixed_signature() {
                entry = file.function(Wanted { parameters: None, ..wanted }).or(entry);
            }
            this.entry = Some(entry.with_context(|| the_reference(solution))?.overlooking_guards());
        }
        this.file = Some(file);
        Ok(this)
    }

    /// Only `check` has a generator, and warm runs.
    pub fn prepare_to_search(
        &mut self,
        against: &Against,
        generator: Option<Solution>,
        has_warm_runs: bool,
    ) {
        (self.generator, self.has_warm_runs, self.cache) =
            (generator, has_warm_runs, against.cache());
    }

    /// The problem's arguments: as its example has them, or else as this function declares them.
    pub fn signature(&self, description: &Description) -> Result<Signature> {
        let Some(entry) = self.entry.as_ref().filter(|_| !description.has_fixed_signature()) else {
            return description.signature(None);
        };
        let signature = description.signature(Some(&entry.parameter_names()))?;
        Ok(Signature { parameters: entry.as_declared(&signature.parameters), ..signature })
    }

    pub fn build(&self, spec: &Arc<Spec>) -> Result<Code> {
        let (mut code, signature) = (Code::default(), &spec.rules.signature);
        if self.reference.is_some() || self.checker.is_some() || self.validator.is_some() {
            external::prepare_this_process(terminal::end_interrupted)?;
        }
        if let Some(solution) = &self.reference {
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
        let checker_program = self.add_functions(&mut code, spec)?;
        if let Some((program, name)) = self.tool("the checker", checker_program)? {
            code.is_correct = Some(program.into_testlib_checker(name, Arc::clone(spec)));
            code.has_checker_program = true;
        }
        if let Some((program, name)) = self.tool("the validator", self.validator.as_ref())? {
            code.validator = Some(program.into_validator(name, Arc::clone(spec)));
        }
        if let Some((program, name)) = self.tool("the generator", self.generator.as_ref())? {
            code.generator = Some(program.into_generator(name, Arc::clone(spec)));
        }
        Ok(code)
    }

    /// Builds it, and gives it its name for messages.
    fn tool(&self, role: &str, tool: Option<&Solution>) -> Result<Option<(Program, String)>> {
        let Some(tool) = tool else { return Ok(None) };
        let name = format!("{role} {}", tool.label());
        let mut program = tool.build_tool(self.cache.clone()).with_context(|| name.clone())?;
        program.may_run_warm = self.has_warm_runs;
        Ok(Some((program, name)))
    }

    /// Adds `is_valid` and `is_correct`, from the checker's file or else the reference's. Gives the
    /// checker if it is a program instead.
    fn add_functions(&self, code: &mut Code, spec: &Arc<Spec>) -> Result<Option<&Solution>> {
        if let Some(checker @ Solution::File(path)) = &self.checker {
            let name = format!("the checker {}", checker.label());
            let file = SourceFile::read(path, self.cache.clone()).with_context(|| name.clone())?;
            let is_reference =
                self.reference.as_ref().is_some_and(|it| it.name() == checker.name());
            if is_reference || !file.is_checker_program() {
                add_checkers(code, &file, &name, spec, true).with_context(|| name.clone())?;
                ensure!(
                    code.is_valid.is_some() || code.is_correct.is_some(),
                    "{name} defines neither `{IS_VALID}` nor `{IS_CORRECT}`, and is no program that takes arguments"
                );
                return Ok(None);
            }
        }

        match (&self.file, &self.reference) {
            (Some(file), Some(solution)) if self.entry.is_some() => {
                let name = the_reference(solution);
                add_checkers(code, file, &name, spec, false).with_context(|| name.clone())?;
            }
            (Some(file), Some(solution)) => {
                let lacking = [(IS_VALID, &self.validator), (IS_CORRECT, &self.checker)]
                    .into_iter()
                    .filter(|it| it.1.is_none());
                let unused = lacking.map(|it| it.0).find(|name| file.never_uses(name));
                if let Some(name) = unused {
                    bail!(
                        "{} runs as a whole, so its `{name}` must go in a file of its own: see --checker",
                        the_reference(solution)
                    );
                }
            }
            _ => {}
        }
        Ok(self.checker.as_ref())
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
    let mut arguments = Vec::from_iter(signature.parameters.iter().map(|it| &*it.name));
    if let Some(entry) = file.checker(IS_VALID, &arguments, is_meant)? {
        let program = file.build_function(&entry, Some(signature))?;
        code.is_valid = Some(program.into_factory(&format!("`{IS_VALID}` in {name}"), spec));
    }
    arguments.extend(["expected", "actual"]);
    if let Some(entry) = file.checker(IS_CORRECT, &arguments, is_meant)? {
        code.is_correct =
            Some(file.build_is_correct(&entry, &format!("`{IS_CORRECT}` in {name}"), spec)?);
    }
    Ok(())
}
