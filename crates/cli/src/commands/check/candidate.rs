//! Checking one solution, from its file or command to its summary.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::files::Pasted;
use super::output::Presentation;
use super::{Check, Shared};
use crate::built_in::built_in;
use crate::check::{self, Options, Replays, Summary, TimeLimit, Verdict};
use crate::commands::paste::{self, Format};
use crate::commands::problem::{Loaded, Named, refuse_built_in_name};
use crate::commands::terminal::StatusBar;
use crate::external::{self, Entry, Program, Solution, SourceFile, Wanted};
use gridfuzz_core::corpus::Stored;
use gridfuzz_core::harness::{Clock, Setup, Subject};
use gridfuzz_core::model::{Answer, Spec};
use gridfuzz_core::text::shell_word;

pub(super) struct Candidate<'a> {
    pub check: &'a Check,
    pub shared: &'a Shared,
    pub options: Options,
    pub solution: &'a Solution,
}

type Prepared = (Arc<Spec>, Program);

impl Candidate<'_> {
    pub fn summary(&self) -> Summary {
        let mut summary = self.best_summary();
        if let Some(corpus) = &self.shared.corpus {
            summary.save_in(corpus);
        }
        if matches!(summary.verdict, Verdict::Fail(_)) && self.check.layout() == Presentation::Pages
        {
            summary.replay = self.check.replay_command(self.solution, &summary);
        }
        summary
    }

    /// LeetCode's template for Python 2 is good Python 3 too, so such a file is wrong only if it is wrong
    /// as both.
    fn best_summary(&self) -> Summary {
        let Solution::File(path) = self.solution else { return self.summary_of(None) };
        let file = match SourceFile::read(path, self.check.against.cache()) {
            Ok(file) => file,
            Err(error) => return blank_summary(self.solution, self.options).ending_in(&error),
        };
        let mut as_3 = self.summary_of(Some(&file));
        let (Some(file), Verdict::Fail(_)) = (file.as_python_2(), &as_3.verdict) else {
            return as_3;
        };
        let mut as_2 = blank_summary(self.solution, self.options);
        match self.fill_in(Some(&file), &mut as_2) {
            Ok(()) => {}
            Err(error) if error.is::<external::Missing>() => {
                as_3.verdict.cast_doubt(external::without_python_2("the solution").into());
                return as_3;
            }
            Err(error) => as_2 = as_2.ending_in(&error),
        }
        if matches!(as_2.verdict, Verdict::Pass(_)) || as_2.cases > as_3.cases {
            as_2.remarks.push(format!("this is as Python 2; as Python 3: {}", as_3.outcome()));
            return as_2;
        }
        as_3.remarks.push(format!("this is as Python 3; as Python 2: {}", as_2.outcome()));
        as_3
    }

    /// There is no file for a command.
    fn summary_of(&self, file: Option<&SourceFile>) -> Summary {
        let mut summary = blank_summary(self.solution, self.options);
        match self.fill_in(file, &mut summary) {
            Ok(()) => summary,
            Err(error) => summary.ending_in(&error),
        }
    }

    /// Tells `summary` what is learnt on the way, which holds even if there is an error.
    fn fill_in(&self, file: Option<&SourceFile>, summary: &mut Summary) -> Result<()> {
        self.stage(file, None, summary)?;
        if let (Some(limit), Verdict::Pass(_)) = (self.check.time_limit, &summary.verdict) {
            self.stage(file, Some(limit), summary)?;
        }
        if let Verdict::Pass(_) = summary.verdict
            && let Some(cause) = summary.replays.inconclusive()?
        {
            summary.verdict.cast_doubt(cause);
        }
        Ok(())
    }

    /// Builds the solution and compares its answers or, given a limit, times it.
    fn stage(
        &self,
        file: Option<&SourceFile>,
        time_limit: Option<Duration>,
        summary: &mut Summary,
    ) -> Result<()> {
        let progress = StatusBar::new(&summary.label);
        progress.show(0.0, "building".into());
        let mut file = file.cloned();
        file.iter_mut().for_each(|file| file.is_optimised = time_limit.is_some());
        let (spec, mut program) = match &self.shared.loaded {
            Some(loaded) => self.build_for_described(file, loaded, summary)?,
            None => self.build_for_built_in(file, summary)?,
        };
        if self.check.full || self.check.input.is_some() {
            program.keep_all_prints();
        }
        if time_limit.is_none() {
            summary.replays = self.replays(&spec, summary)?;
        }

        let subject = Subject::Foreign(program.clone().into_factory("the solution", &spec));
        let clock = Clock::new(external::running_time);
        let setup = Setup { subject, clock, ..Setup::new(spec) };
        let show = move |done, text| progress.show(done, text);
        if let Some(limit) = time_limit {
            let settings = TimeLimit { limit, generating: self.generating(&setup) };
            check::time(&setup, self.options, settings, summary, show);
        } else {
            check::run(&setup, self.options, summary, show);
        }
        summary.remarks.extend(program.notes());
        Ok(())
    }

    /// The pasted inputs, or else the stored cases.
    fn replays(&self, spec: &Spec, summary: &mut Summary) -> Result<Replays> {
        let (mut stored, mut passed_over) = (Vec::new(), Vec::new());
        if let Some(corpus) = &self.shared.corpus {
            refuse_built_in_name(spec)?;
            (stored, passed_over) = corpus.load_and_sort_out(spec)?;
        }
        if self.check.input.is_none() || self.check.search {
            summary
                .cautions
                .extend(passed_over.iter().map(|why| format!("kept, but passed over: {why}")));
        }
        if self.check.input.is_some() {
            return Ok(Replays::pasted(self.pasted(spec)?, self.check.search.then_some(stored)));
        }
        if self.shared.corpus.is_some() && stored.is_empty() {
            summary.remarks.extend([format!("the corpus had no case of {}", spec.name)]);
        }
        Ok(Replays::stored(stored))
    }

    /// Each input with its name. It has an answer if the paste or an example gives one.
    fn pasted(&self, spec: &Spec) -> Result<Vec<Stored>> {
        let mut cases = Vec::new();
        for Pasted { name, text, is_test, output } in &self.shared.pasted {
            let format = if *is_test { Format::Plain } else { self.check.format };
            let inputs = paste::with_answers(spec, text, format).context(name.clone())?;
            ensure!(
                inputs.len() == 1 || !is_test && output.is_none(),
                "{name}: it has {} inputs, and a test has one",
                inputs.len()
            );
            for (number, (input, mut answer)) in (1..).zip(inputs) {
                if let Answer::Unknown = answer {
                    let example = spec.rules.examples.iter().find(|it| it.input == input);
                    let beside = output.as_deref().map(|it| Answer::Printed(it.into()));
                    answer = beside.or_else(|| example?.answer.clone()).unwrap_or(answer);
                }
                let origin = if *is_test { name.clone() } else { format!("input {number}") };
                cases.push(Stored::with_origin(origin, input, answer));
            }
        }
        Ok(cases)
    }

    /// The start of a command that makes this problem's inputs.
    fn generating(&self, setup: &Setup) -> String {
        match &self.check.problem {
            Some(Named::File(path)) => {
                let flags = self.check.against.as_flags();
                format!("gridfuzz gen {}{flags}", shell_word(path.display()))
            }
            _ => format!("gridfuzz gen {}", setup.spec.name),
        }
    }

    fn build_for_built_in(
        &self,
        file: Option<SourceFile>,
        summary: &mut Summary,
    ) -> Result<Prepared> {
        let named = match self.check.problem {
            Some(Named::BuiltIn(problem)) => Some(problem),
            _ => None,
        };
        summary.problem = named.map(|problem| problem.name.into());
        let Some(file) = file else {
            let problem = named.context("--cmd needs --problem")?;
            return Ok((problem.spec.clone(), Program::of_command(&self.solution.name())?));
        };
        let problems = named.as_ref().map_or(built_in(), std::slice::from_ref);
        let names: Vec<_> =
            problems.iter().map(|problem| (problem.name, problem.function)).collect();
        let (entry, index) = file.function_of(&names, self.check.against.function.as_deref())?;
        summary.problem = Some(problems[index].name.into());
        tell_of(&entry, &file, summary);
        Ok((problems[index].spec.clone(), file.build_function(&entry, None)?))
    }

    fn build_for_described(
        &self,
        file: Option<SourceFile>,
        loaded: &Loaded,
        summary: &mut Summary,
    ) -> Result<Prepared> {
        summary.problem = Some(loaded.bare.name.clone());
        let (function, signature) =
            (self.check.against.function.as_deref(), &*loaded.bare.rules.signature);
        let of_reference = loaded.sources.entry.as_ref();
        let program = match &file {
            None => Program::of_command(&self.solution.name())?,
            Some(file) if loaded.description.is_contest() => {
                summary.checked = Some(format!("{}, as a whole program", file.language()));
                file.build_whole()?
            }
            Some(file) => {
                let entry = file.function(Wanted {
                    parameters: Some(&signature.parameters),
                    name: function,
                    name_is_optional: function == of_reference.map(Entry::name),
                });
                let mut entry = match self.check.against.has_reference()
                    || loaded.description.has_fixed_signature()
                {
                    true => entry?,
                    false => by_the_rules_alone(entry, loaded)?,
                };
                if of_reference.is_some_and(Entry::answers_in_place) {
                    summary.cautions.extend(entry.hold_to_its_grid());
                }
                tell_of(&entry, file, summary);
                file.build_function(&entry, Some(signature))?
            }
        };
        // Timing does without the solution's constants, so that `gen` can make its inputs.
        let constants = file.as_ref().filter(|file| !file.is_optimised).map(SourceFile::constants);
        let spec = loaded.spec(constants.unwrap_or_default())?;
        summary.cautions.extend(spec.rules.remarks.clone());

        Ok((Arc::new(spec), program))
    }
}

pub(super) fn blank_summary(solution: &Solution, options: Options) -> Summary {
    Summary {
        file: solution.name(),
        label: solution.label(),
        seed: options.seed,
        ..Summary::default()
    }
}

fn tell_of(entry: &Entry, file: &SourceFile, summary: &mut Summary) {
    summary.checked = Some(file.describe(entry));
    summary.cautions.extend(entry.note_on_others());
}

/// With no example and no reference, only the rules say what the arguments are, and in what order they come.
fn by_the_rules_alone(entry: Result<Entry>, Loaded { description, .. }: &Loaded) -> Result<Entry> {
    let entry = entry
        .context("only the rules name the arguments; an example with `Input:` can name more")?;
    ensure!(
        description.signature(Some(&entry.parameter_names()))? == description.signature(None)?,
        "the rules mention the arguments in another order than the function has them; add an example that names them"
    );
    Ok(entry)
}
