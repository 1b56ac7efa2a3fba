//! A [`Problem`] as [`Rules`].

use std::fmt::Display;
use std::sync::OnceLock;

use arbitrary::{Arbitrary, Unstructured};
use serde_json::Value;

use super::case::Case;
use super::problem::Problem;
use crate::described::{Code, Described, Description};
use crate::generate::bytes;
use crate::harness::Subject;
use crate::model::{
    Answer, Dice, EdgeCase, Function, Info, Input, Kind, KnownMistake, Outcome, Property, Rules,
    Solver, TypedAnswer, catch, has_null, in_process_checker,
};
use crate::text::drawing::Drawing;

pub struct Typed<P> {
    // Both are built on first use, since decoding a fuzzer's bytes makes a `Typed` and needs neither.
    info: OnceLock<Info>,
    described: OnceLock<Option<Described>>,
    /// Adds what the trait has no place for.
    pub amend: fn(&mut Info),
    pub naive_cost: fn(&Case<P>) -> u64,
}

impl<P: Problem> Default for Typed<P> {
    fn default() -> Self {
        Self {
            info: OnceLock::new(),
            described: OnceLock::new(),
            amend: |_| {},
            naive_cost: P::work,
        }
    }
}

impl<P: Problem> Typed<P> {
    /// The problem's description, which the sweep comes from.
    fn described(&self) -> Option<&Described> {
        let read = || {
            let description = Description::parse(P::NAME, None, P::DESCRIPTION)?;
            let signature = description.signature(None)?;
            anyhow::ensure!(
                signature.is_one_grid(),
                "it must have one argument, a grid of numbers"
            );
            description.rules(signature, Code::default())
        };
        let refuse = |error| panic!("the description of {}: {error:#}", P::NAME);
        let described = || (!P::DESCRIPTION.is_empty()).then(|| read().unwrap_or_else(refuse));
        self.described.get_or_init(described).as_ref()
    }
}

fn case<P: Problem>(input: &Input) -> &Case<P> {
    Case::trusted_ref(input.grid())
}

fn typed<P: Problem>(answer: &Answer) -> &P::Answer {
    answer.downcast().expect("a problem's reference gives the problem's type of answer")
}

fn info<P: Problem>() -> Info {
    let mut info = Info {
        name: P::NAME.into(),
        blank: P::BLANK.into(),
        built_in_files: P::BUILT_IN,
        largest_area: usize::MAX,
        has_reference: true,
        ..Info::default()
    };
    info.checker = Some(in_process_checker(|input, expected, actual| {
        Some(P::is_correct(case(input), expected.downcast()?, actual.downcast()?))
    }));

    info.fast_solvers.push(fast_solver("the fast solver", P::solve));
    for solver in P::OTHER_SOLVERS {
        info.fast_solvers.push(fast_solver(solver.name, solver.solve));
    }
    for relation in P::RELATIONS {
        info.relations.push(Property {
            name: relation.name,
            check: Box::new(|input, answer| (relation.check)(case(input), typed::<P>(answer))),
        });
    }
    for edge in P::EDGES {
        info.edges.push(EdgeCase {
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
        info.mistakes.push(KnownMistake { solver, about: mistake.about });
    }
    info
}

fn fast_solver<P: Problem>(name: &'static str, solve: fn(&Case<P>) -> P::Answer) -> Function {
    Function::new(name, move |input| Outcome::Answered(Answer::typed(solve(case(input)))))
}

/// A function with LeetCode's signature.
pub(super) fn foreign<P: Problem, A>(
    solve: impl Fn(Vec<Vec<i32>>) -> A + Send + Sync + 'static,
) -> Subject
where
    A: TryInto<P::Answer, Error: Display>,
{
    let function =
        Function::new("the solver", move |input| match solve(input.grid().to_rows()).try_into() {
            Ok(answer) => Outcome::Answered(Answer::typed(answer)),
            Err(why) => Outcome::Failed(Kind::Malformed, why.to_string()),
        });
    Subject::Foreign(function.into_factory())
}

impl<P: Problem> Rules for Typed<P> {
    fn info(&self) -> &Info {
        self.info.get_or_init(|| {
            let mut info = info::<P>();
            if let Some(Described { info: described, .. }) = self.described() {
                info.largest_area = described.largest_area;
                info.sweep_length = described.sweep_length;
                info.has_one_answer = described.has_one_answer;
            }
            (self.amend)(&mut info);
            info
        })
    }

    fn reference(&self) -> Box<dyn Solver> {
        Box::new(Function::new("the reference", |input| match P::certified(case(input)) {
            Some(answer) => Outcome::Certified(Answer::typed(answer)),
            None => Outcome::Answered(Answer::typed(P::reference(case(input)))),
        }))
    }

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
        let swept = self.described().map(|described| described.sweep(index, dice));
        swept
            .and_then(|input| (self as &dyn Rules).mended(input))
            .unwrap_or_else(|| self.generate(dice))
    }

    fn extremes(&self, dice: &mut Dice) -> Vec<(String, Input)> {
        let mut extremes = self.described().map(|it| it.extremes(dice)).unwrap_or_default();
        extremes.retain(|(_, input)| self.validate(input).is_ok());
        extremes
    }

    fn uniform(&self, longest_side: usize, dice: &mut Dice) -> Option<Input> {
        (self as &dyn Rules).mended(self.described()?.uniform(longest_side, dice)?)
    }

    fn sweep_shape(&self, index: usize) -> String {
        self.described().map(|described| described.sweep_shape(index)).unwrap_or_default()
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

    fn cost(&self, input: &Input) -> u64 {
        P::work(case(input)).saturating_add(input.handling_cost())
    }

    fn naive_cost(&self, input: &Input) -> u64 {
        (self.naive_cost)(case(input))
    }

    fn disputed(&self, input: &Input) -> bool {
        P::disputed(case(input))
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
        Ok(Self::trusted(bytes::decode(&Typed::<P>::default(), source.take_rest()).grid().clone()))
    }
}
