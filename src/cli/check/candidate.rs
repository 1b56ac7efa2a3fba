//! Checking one solution, from its file or command to its summary.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::Check;
use crate::cli::problem::{Loaded, Named};
use crate::cli::terminal::Progress;
use crate::engines::check::{self, Options, Summary, TimeLimit, Verdict};
use crate::external::{self, Entry, Program, Solution, SourceFile, Wanted};
use crate::harness::{Clock, Setup, Subject};
use crate::model::Rules;
use crate::problems::built_in::BUILT_IN;
use crate::text::shell_word;

pub(super) struct Candidate<'a> {
    pub check: &'a Check,
    /// None for a built-in problem.
    pub loaded: Option<&'a Loaded>,
    pub options: Options,
    pub solution: &'a Solution,
}

type Built = (Arc<dyn Rules>, Program);

impl Candidate<'_> {
    /// A file that may be in two languages is wrong only if it is wrong in both.
    pub fn summary(&self) -> Summary {
        let Solution::File(path) = self.solution else { return self.summary_of(None) };
        let readings = match SourceFile::read(path) {
            Ok(file) => file.readings(),
            Err(error) => return blank_summary(self.solution, self.options).ending_in(&error),
        };
        let mut first = self.summary_of(Some(&readings[0]));
        let [one, other] = &readings[..] else { return first };
        if matches!(first.verdict, Verdict::Pass(_)) {
            first.remarks.push(format!("it passes as {}", one.language()));
            return first;
        }
        let mut both = [(first, one), (self.summary_of(Some(other)), other)];
        both.sort_by_key(|(summary, _)| std::cmp::Reverse(merit(summary)));
        let [(mut best, as_best), (worse, as_worse)] = both;
        let how = if matches!(best.verdict, Verdict::Pass(_)) { "it passes" } else { "this is" };
        let (language, other_language) = (as_best.language(), as_worse.language());
        best.remarks.push(format!("{how} as {language}; as {other_language}: {}", worse.outcome()));
        best
    }

    /// There is no file for a command.
    fn summary_of(&self, file: Option<&SourceFile>) -> Summary {
        let mut summary = blank_summary(self.solution, self.options);
        match self.verdict(file, &mut summary) {
            Ok(verdict) => Summary { verdict, ..summary },
            Err(error) => summary.ending_in(&error),
        }
    }

    /// Tells `summary` what is learnt on the way, which holds even if there is an error.
    fn verdict(&self, file: Option<&SourceFile>, summary: &mut Summary) -> Result<Verdict> {
        let has_reference = self.loaded.is_none_or(|loaded| loaded.code.reference.is_some());
        let mut verdict = Verdict::Pass(Box::default());
        if has_reference {
            let (setup, program, progress) = self.build(file, false, summary)?;
            (verdict, summary.cases) =
                check::run(&setup, self.options, move |done, text| progress.show(done, text));
            summary.add_remarks(program.notes(matches!(verdict, Verdict::Fail(_))));
        }
        let (limit, pass) = match (self.check.time_limit, verdict) {
            (Some(limit), Verdict::Pass(pass)) => (limit, *pass),
            (_, verdict) => return Ok(verdict),
        };
        let (setup, program, progress) = self.build(file, true, summary)?;
        let generating = match &self.check.problem {
            Some(Named::File(path)) => {
                format!(
                    "gridfuzz gen {}{}",
                    shell_word(path.display()),
                    self.check.against.as_flags()
                )
            }
            _ => format!("gridfuzz gen {}", setup.rules.info().name),
        };
        let settings = TimeLimit { limit, has_reference, generating };
        let verdict = check::time(&setup, self.options, (settings, pass), move |done, text| {
            progress.show(done, text)
        });
        summary.add_remarks(program.notes(matches!(verdict, Verdict::Fail(_))));
        Ok(verdict)
    }

    fn build(
        &self,
        file: Option<&SourceFile>,
        is_optimised: bool,
        summary: &mut Summary,
    ) -> Result<(Setup, Program, Progress)> {
        let progress = Progress::new(&summary.label);
        progress.show(0.0, "building".into());
        let mut file = file.cloned();
        file.iter_mut().for_each(|file| file.is_optimised = is_optimised);
        let (rules, program) = match self.loaded {
            Some(loaded) => self.build_for_described(file, loaded, summary)?,
            None => self.build_for_built_in(file, summary)?,
        };
        let subject = Subject::Foreign(program.clone().into_factory("the solution", &rules));
        let clock = Clock::new(external::running_time);
        Ok((Setup { subject, clock, ..Setup::new(rules) }, program, progress))
    }

    fn build_for_built_in(&self, file: Option<SourceFile>, summary: &mut Summary) -> Result<Built> {
        let named = match self.check.problem {
            Some(Named::BuiltIn(problem)) => Some(problem),
            _ => None,
        };
        summary.problem = named.map(|problem| problem.name.into());
        let Some(file) = file else {
            let problem = named.context("--cmd needs --problem")?;
            return Ok((problem.rules.clone(), Program::of_command(&self.solution.name())?));
        };
        let problems = named.map_or(&BUILT_IN[..], std::slice::from_ref);
        let names: Vec<_> =
            problems.iter().map(|problem| (problem.name, problem.function)).collect();
        let (entry, index) = file.function_of(&names, self.check.against.function.as_deref())?;
        summary.problem = Some(problems[index].name.into());
        tell_of(&entry, &file, summary);
        Ok((problems[index].rules.clone(), file.build_function(&entry, None)?))
    }

    fn build_for_described(
        &self,
        file: Option<SourceFile>,
        loaded: &Loaded,
        summary: &mut Summary,
    ) -> Result<Built> {
        summary.problem = Some(loaded.description.name().into());
        let function = &self.check.against.function;
        let program = match &file {
            None => Program::of_command(&self.solution.name())?,
            Some(file) if loaded.description.is_contest() => {
                summary.checked = Some(format!("{}, as a whole program", file.language()));
                file.build_whole()?
            }
            Some(file) => {
                let entry = file.function(Wanted {
                    parameters: Some(&loaded.signature.parameters),
                    name: function.as_deref(),
                    name_is_optional: *function == loaded.function,
                })?;
                loaded.ensure_order_is_known(&entry.parameter_names())?;
                tell_of(&entry, file, summary);
                file.build_function(&entry, Some(&loaded.signature))?
            }
        };
        // Timing does without the solution's constants, so that `gen` can make its inputs.
        let constants = file.as_ref().filter(|file| !file.is_optimised).map(SourceFile::constants);
        let rules = loaded.rules(constants.unwrap_or_default())?;
        summary.add_remarks(rules.info().remarks.clone());
        Ok((Arc::new(rules), program))
    }
}

pub(super) fn blank_summary(solution: &Solution, options: Options) -> Summary {
    Summary::new(solution.name(), solution.label(), options.seed)
}

fn tell_of(entry: &Entry, file: &SourceFile, summary: &mut Summary) {
    summary.checked = Some(file.describe(entry));
    summary.add_remarks(entry.note_on_others());
}

/// Of two readings of a file, the one that says more. A failure says nothing while the other
/// reading runs and has not failed.
fn merit(summary: &Summary) -> (u8, u64) {
    let rank = match summary.verdict {
        Verdict::Pass(_) => 3,
        Verdict::Error(_) if summary.cases > 0 => 2,
        Verdict::Fail(_) => 1,
        Verdict::Error(_) => 0,
    };
    (rank, summary.cases)
}
