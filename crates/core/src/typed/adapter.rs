//! A [`Problem`] as a [`Spec`].

use std::marker::PhantomData;

use arbitrary::{Arbitrary, Unstructured};
use serde_json::Value;

use super::case::Case;
use super::problem::Problem;
use super::returned::Judgement;
use crate::described::Description;
use crate::generate::bytes;
use crate::model::{
    Answer, Code, DeclaredWork, Dice, EdgeCase, Function, Input, Inputs, Kind, KnownMistake,
    Outcome, Own, Property, Rules, Spec, TypedAnswer, catch, enter_own_solver, has_null,
    in_process_checker,
};
use crate::text::drawing::Drawing;

/// A problem's own validation and generator.
struct Typed<P> {
    /// Those of its description, which the sweep comes from.
    described: Option<Box<dyn Inputs>>,
    problem: PhantomData<fn() -> P>,
}

/// # Panics
/// If the problem has a description, and that is bad.
pub fn spec_of<P: Problem>() -> Spec {
    let mut rules = Rules { blank: P::BLANK.into(), largest_area: usize::MAX, ..Rules::default() };
    let mut inputs = Box::new(Typed::<P> { described: None, problem: PhantomData });
    if !P::DESCRIPTION.is_empty() {
        let described = described::<P>()
            .unwrap_or_else(|error| panic!("the description of {}: {error:#}", P::NAME));
        let Rules { largest_area, sweep_length, has_one_answer, .. } = described.rules;
        rules = Rules { largest_area, sweep_length, has_one_answer, ..rules };
        inputs.described = Some(described.inputs);
    }
    let reference = Function::new("the reference", |input| match P::certified(case(input)) {
        Some(answer) => Outcome::Certified(Answer::typed(answer)),
        None => Outcome::Answered(Answer::typed(P::reference(case(input)))),
    });
    let is_correct = in_process_checker(|input, expected, actual| {
        Some(P::is_correct(case(input), expected.downcast()?, actual.downcast()?).into_result())
    });
    let code = Code {
        reference: Some(reference.into_factory()),
        is_correct: Some(is_correct),
        ..Code::default()
    };
    let work = |input: &Input| P::work(case(input));
    let costs = Some(DeclaredWork { plain: work, naive: work });
    Spec { name: P::NAME.into(), rules, inputs, code, costs, own: own::<P>() }
}

fn described<P: Problem>() -> anyhow::Result<Spec> {
    let description = Description::parse(P::NAME, None, P::DESCRIPTION)?;
    let signature = description.signature(None)?;
    anyhow::ensure!(signature.is_one_grid(), "it must have one argument, a grid of numbers");
    description.spec(signature, Code::default(), &[])
}

/// For a valid input of the problem.
pub fn case<P: Problem>(input: &Input) -> &Case<P> {
    Case::trusted_ref(input.grid())
}

fn typed<P: Problem>(answer: &Answer) -> &P::Answer {
    answer.downcast().expect("a problem's reference gives the problem's type of answer")
}

fn own<P: Problem>() -> Own {
    let mut own = Own { built_in_files: P::BUILT_IN, ..Own::default() };
    own.is_disputed = Some(|input| P::disputed(case(input)));
    own.fast_solvers.push(fast_solver("the fast solver", P::solve));
    for solver in P::OTHER_SOLVERS {
        own.fast_solvers.push(fast_solver(solver.name, solver.solve));
    }
    for relation in P::RELATIONS {
        own.relations.push(Property {
            name: relation.name,
            check: Box::new(|input, answer| (relation.check)(case(input), typed::<P>(answer))),
        });
    }
    for edge in P::EDGES {
        own.edges.push(EdgeCase {
            name: edge.name,
            about: edge.about,
            shown_by: Box::new(|input, answer| (edge.shown_by)(case(input), typed::<P>(answer))),
        });
    }
    for mistake in P::MISTAKES {
        let solver = Function::new(mistake.name, |input| match (mistake.solve)(case(input)) {
            Some(answer) => Outcome::Answered(Answer::typed(answer)),
            None => Outcome::Failed(Kind::OutOfTime, "it ran out of steps".into()),
        });
        own.mistakes.push(KnownMistake { solver, about: mistake.about });
    }
    own
}

fn fast_solver<P: Problem>(name: &'static str, solve: fn(&Case<P>) -> P::Answer) -> Function {
    Function::new(name, move |input| {
        enter_own_solver();
        Outcome::Answered(Answer::typed(solve(case(input))))
    })
}

impl<P: Problem> Inputs for Typed<P> {
    fn validate(&self, input: &Input) -> Result<(), String> {
        match input.as_grid() {
            Some(grid) => P::validate(grid),
            None if input.has_empty_table() => Err("the grid has no cells".into()),
            None => Err("`grid` has a cell beyond 32 bits".into()),
        }
    }

    fn generate(&self, dice: &mut Dice) -> Input {
        Input::new(P::generate(dice))
    }

    fn sweep(&self, index: usize, dice: &mut Dice) -> Input {
        let swept = self.described.as_ref().map(|described| described.sweep(index, dice));
        swept
            .and_then(|input| (self as &dyn Inputs).mended(input))
            .unwrap_or_else(|| self.generate(dice))
    }

    fn extremes(&self, dice: &mut Dice) -> Vec<(String, Input)> {
        let mut extremes = self.described.as_ref().map(|it| it.extremes(dice)).unwrap_or_default();
        extremes.retain(|(_, input)| self.validate(input).is_ok());
        extremes
    }

    fn uniform(&self, longest_side: usize, dice: &mut Dice) -> Option<Input> {
        (self as &dyn Inputs).mended(self.described.as_ref()?.uniform(longest_side, dice)?)
    }

    fn sweep_shape(&self, index: usize) -> String {
        self.described.as_ref().map(|described| described.sweep_shape(index)).unwrap_or_default()
    }

    /// JSON loses some answers: it has no infinity, and `Some(None)` comes back as `None`. Where
    /// that may have happened, the reference says what was meant.
    fn read_answer(&self, input: &Input, json: &str) -> serde_json::Result<Answer> {
        let (stored, read) =
            (serde_json::from_str::<Value>(json)?, serde_json::from_str::<P::Answer>(json));
        let ask = || P::certified(case(input)).unwrap_or_else(|| P::reference(case(input)));
        if (read.is_err() || has_null(&stored))
            && let Ok(answer) = catch(ask)
            && answer.as_json().is_none_or(|json| json == stored)
        {
            return Ok(Answer::typed(answer));
        }
        read.map(Answer::typed)
    }

    fn repair(&self, input: Input) -> Input {
        let Some(mut grid) = input.as_grid().cloned() else { return input };
        P::mend(&mut grid);
        Input::new(grid)
    }

    fn simplify(&self, input: &Input, _test: usize) -> Vec<Input> {
        P::simplify(case(input)).into_iter().map(Input::new).collect()
    }

    fn tiny(&self) -> Box<dyn Iterator<Item = Input> + '_> {
        Box::new(P::tiny().map(Input::new))
    }

    fn draw(&self, input: &Input, drawing: &mut Drawing) {
        P::draw(case(input), drawing);
    }
}

impl<'a, P: Problem> Arbitrary<'a> for Case<P> {
    fn arbitrary(source: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let length = bytes::length_of_first(source.peek_bytes(source.len()).unwrap_or_default());
        Self::arbitrary_take_rest(Unstructured::new(source.bytes(length)?))
    }

    fn arbitrary_take_rest(source: Unstructured<'a>) -> arbitrary::Result<Self> {
        let inputs = Typed::<P> { described: None, problem: PhantomData };
        Ok(Self::trusted(bytes::decode_with(&inputs, None, source.take_rest()).grid().clone()))
    }
}
