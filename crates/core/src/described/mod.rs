//! A problem that comes from a text file. docs/descriptions.md is the reference for that text.
//!
//! Each folder uses only those before it: `rule`, `constraints`, `prose`, `inputs`.

mod constraints;
mod inputs;
mod prose;

mod rule;

#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::{Error, Result, ensure};

use self::constraints::bounds::{MOST_CELLS, MOST_CELLS_AT_FULL_SIZE};
use self::constraints::roles::Role;
use self::constraints::{bounds, resolve, slips};
use self::inputs::described::{Described, blank};
use self::inputs::free_text::FreeText;
use self::inputs::generator::Generator;
use self::inputs::{empty, many_tests, symmetry};
pub use self::prose::pasted::read_with_answers;
use self::prose::statement::Statement;
pub use self::prose::unclear::Draft;
pub(crate) use self::prose::unclear::in_rust_words;
use self::prose::{atcoder, doubts, draft, numbers, pasted};
use self::rule::parameters;
use self::rule::syntax::{Rule, THE_GRID};
use crate::model::{
    Code, DescriptionFile, Input, Namesake, Notation, Own, Parameter, Rules, Signature, Spec,
};
use crate::reader::literal;

/// A description that has been read, and whose parameters may still be taken from the reference's function.
pub struct Description {
    name: String,
    namesake: Option<Namesake>,
    pub file: Option<DescriptionFile>,
    statement: Statement,
    /// The text that it was read from, if that is not the user's own.
    translation: Option<String>,
}

impl Description {
    /// `name` and `namesake` say where its cases are in a corpus, unless a line of the text gives a name.
    pub fn parse(name: &str, namesake: Option<Namesake>, text: &str) -> Result<Self> {
        let translation = atcoder::translate(text)?;
        let has_powers = numbers::writes_a_power(text);
        let statement = match &translation {
            Some(translation) => Statement::parse(translation, has_powers)?,
            None => Statement::parse(text, has_powers)
                .map_err(|error| draft::of_contest(text).map_or(error, Error::from))?,
        };
        let Some((line, name)) = statement.name.clone() else {
            return Ok(Self { name: name.into(), namesake, file: None, statement, translation });
        };
        let is_plain = name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it));
        ensure!(
            is_plain && !name.is_empty(),
            "line {line}: a name has only letters, digits, - and _"
        );
        Ok(Self { name, namesake: None, file: None, statement, translation })
    }

    /// For a problem that is known only by its generator. It has no rules, and its input is any text.
    pub fn of_generator(name: &str, namesake: Option<Namesake>) -> Self {
        Self {
            name: name.into(),
            namesake,
            file: None,
            statement: Statement::default(),
            translation: None,
        }
    }

    fn is_of_generator(&self) -> bool {
        self.statement.rules.is_empty()
    }

    /// Whether solutions are programs that read their standard input.
    pub fn is_contest(&self) -> bool {
        self.is_of_generator()
            || self.statement.rules.iter().any(|stated| matches!(stated.rule, Rule::Stdin(_)))
    }

    fn parameters_of_example(&self) -> Option<Vec<Parameter>> {
        let first = literal::assignments(&self.statement.examples.first()?.input, 1).ok()?;
        parameters::of_example(&first, &parameters::implied(&self.statement.rules))
    }

    /// Whether the arguments are as an example gives them, so that a reference has no say.
    pub fn has_fixed_signature(&self) -> bool {
        self.is_contest() || self.parameters_of_example().is_some()
    }

    /// The arguments, given the names of the reference's parameters if they are known.
    pub fn signature(&self, names: Option<&[&str]>) -> Result<Signature> {
        if self.is_of_generator() {
            return Ok(Signature::new(vec![Parameter::new("stdin", 1, Notation::FreeText)]));
        }
        let implied = parameters::implied(&self.statement.rules);
        let of_function = || Some(parameters::of_function(names?, &implied));
        let parameters = self.parameters_of_example().or_else(of_function).unwrap_or(implied);
        let examples = self.statement.examples.iter();
        let values: Vec<_> =
            examples.flat_map(|it| literal::assignments(&it.input, 1)).flatten().collect();
        self.in_translation(parameters::signature(parameters, &self.statement.rules, &values))
    }

    /// An error's lines are those of the translation, so that is its draft.
    fn in_translation<T>(&self, result: Result<T>) -> Result<T> {
        match &self.translation {
            Some(text) => result.map_err(|error| {
                Draft { why: format!("in its translation, {error}"), text: text.clone() }.into()
            }),
            None => result,
        }
    }

    /// `constants` are the numbers in the solution's source, to be tried as values and sizes.
    pub fn spec(&self, signature: Signature, code: Code, constants: &[i64]) -> Result<Spec> {
        if !self.is_of_generator() {
            return self.in_translation(self.resolved(signature, code, constants));
        }
        let (namesake, description_file) = (self.namesake.clone(), self.file.clone());
        let rules = Rules {
            namesake,
            description_file,
            signature: signature.into(),
            is_contest: true,
            ..Rules::default()
        };
        let inputs = Box::new(FreeText(Arc::clone(&rules.signature)));
        Ok(Spec { name: self.name.clone(), rules, inputs, code, costs: None, own: Own::default() })
    }

    fn resolved(&self, mut signature: Signature, code: Code, constants: &[i64]) -> Result<Spec> {
        let settled = |signature: &Signature| {
            let mut constraints =
                resolve::resolve(self.statement.rules.clone(), signature.clone())?;
            bounds::settle(&mut constraints).map(|()| constraints)
        };
        if signature.main_parameter().depth < 2 {
            signature = bounds::sized(&settled(&signature)?);
        }
        let generator_up_to =
            |most_cells| Generator::new(settled(&signature)?, constants, most_cells);
        let generator = generator_up_to(MOST_CELLS)?;
        let full_size = generator.is_capped.then(|| generator_up_to(MOST_CELLS_AT_FULL_SIZE));
        let full_size = full_size.transpose()?;
        slips::ensure_rows_are_read(&generator.constraints, generator.is_square)?;
        if self.statement.examples.is_empty() {
            slips::ensure_numbers_are_meant(&generator.constraints)?;
        }
        let fewest = generator.constraints.tests.as_ref().map_or(1, |tests| *tests.count.start());
        let first_valid =
            Input::of(&generator.constraints.signature, vec![generator.first_valid()?; fewest]);
        if let Some(breach) = many_tests::breach(&generator.constraints, &first_valid) {
            return Err(generator.constraints.stated[breach.rule]
                .error("this leaves no room for the fewest tests"));
        }

        symmetry::ensure_usable(&generator, code.is_correct.is_some())?;

        let constraints = &generator.constraints;
        let mut rules = Rules {
            namesake: self.namesake.clone(),
            description_file: self.file.clone(),
            blank: blank(&generator),
            allows_spaces: constraints
                .domain(signature.main, None, &generator.variables.bounds)
                .contains(b' '),
            largest_area: generator.largest_area,
            full_area: full_size.as_ref().map(|it| it.largest_area),
            is_capped: full_size.as_ref().is_some_and(|it| it.is_capped),
            signature: Arc::clone(&constraints.signature),
            stated: self.understood(&generator, &code),
            on_answer: constraints
                .answer_bounds
                .iter()
                .map(|it| constraints.stated[it.1].text.clone())
                .collect(),
            translation: self.translation.clone(),
            has_one_answer: constraints.stated.iter().any(|stated| stated.rule == Rule::OneAnswer),
            remarks: [self.statement.remarks.clone(), slips::remarks(constraints)?].concat(),
            doubts: doubts::unsettled(
                &self.statement.doubtful_sentences,
                constraints,
                code.validates() || code.is_closed(),
                code.is_correct.is_some(),
            ),
            is_contest: self.is_contest(),
            has_tests: constraints.tests.is_some(),
            has_marks: generator.has_board
                || !generator.roles.points.is_empty()
                || generator.roles.of_arguments.contains(&Role::Cells),
            files: constraints.files.clone(),
            has_other_answers: constraints.leeway.allows_others(),
            judges_whole_answers: constraints.leeway.any_order || code.is_correct.is_some(),
            sweep_length: if code.is_closed() { 0 } else { generator.sweep_length() },
            symmetries: constraints.symmetries.iter().map(|it| it.0).collect(),
            ..Rules::default()
        };
        rules.doubts.extend(code.doubt.clone());
        rules.on_answer.dedup();
        let (empty, tiny) = (empty::inputs(&generator), Default::default());
        let inputs = Box::new(Described { generator, full_size, first_valid, empty, tiny });
        let mut spec =
            Spec { name: self.name.clone(), rules, inputs, code, costs: None, own: Own::default() };
        for written in &self.statement.examples {
            let example = pasted::example(&spec, written, false)?;
            spec.rules.examples.push(example);
        }
        Ok(spec)
    }

    fn understood(&self, generator: &Generator, code: &Code) -> Vec<String> {
        let signature = &generator.constraints.signature;
        let grid = &signature.parameters[signature.main].name;
        let rules = self.statement.rules.iter().map(|it| it.text.replace(THE_GRID, grid));
        let mut rules = Vec::from_iter(rules);
        // A rule on points is several formulas.
        rules.dedup();
        rules.extend(code.is_valid.as_ref().map(|_| "`is_valid` accepts it".into()));
        rules.extend(code.validator.as_ref().map(|_| "the validator accepts it".into()));
        rules
    }
}
