//! The `Inputs` of a description.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::generator::Generator;
use super::{arguments, drawing, edits, extremes, many_tests, symmetry};
use crate::described::constraints::checking::Breach;
use crate::described::constraints::variables::Variable;
use crate::described::constraints::{contest, turned_answers};
use crate::generate::domain::{Domain, UNBOUNDED};
use crate::generate::palette::uniform;
use crate::generate::sweep;
use crate::model::{
    Answer, Dice, Edit, Input, Inputs, Mismatch, Signature, Slot, Symmetry, Table, Test,
};
use crate::text::drawing::Drawing;

/// Tiny grids are enumerated up to this many, in up to this many cells, from this many values.
const MOST_TINY: usize = 1_500;
const TINY_AREA: usize = 9;
const TINY_VALUES: usize = 3;
/// The share of grids with no cell and of boards with none listed, where the rules allow that.
const EMPTY: f64 = 0.02;

pub(crate) struct Described {
    pub generator: Generator,
    /// Makes and edits the grids that are too large for `generator`, if the rules allow any.
    pub full_size: Option<Generator>,
    /// Stands in where the generator finds no input.
    pub first_valid: Input,
    /// Those whose grid has no cells.
    pub empty: Vec<Test>,
    pub tiny: OnceLock<Vec<Input>>,
}

impl Described {
    fn generator_for(&self, cells: usize) -> &Generator {
        let is_too_large = cells > self.generator.largest_area;
        self.full_size.as_ref().filter(|_| is_too_large).unwrap_or(&self.generator)
    }

    fn signature(&self) -> &Arc<Signature> {
        &self.generator.constraints.signature
    }

    fn input(&self, tests: Vec<Test>) -> Input {
        Input::of(self.signature(), tests)
    }

    /// An input with this test in it.
    fn whole(&self, test: Option<Test>, sweep: Option<usize>, dice: &mut Dice) -> Option<Input> {
        Some(self.input(many_tests::around(&self.generator, test?, sweep, dice)?))
    }

    /// The nearest valid test with this main table.
    fn with_main(&self, test: &[Table], table: Table) -> Option<Test> {
        let main = self.signature().main;
        edits::mended(&self.generator, edits::replaced(test, main, table), main)
    }

    /// Every small main table of the named values, each with other arguments drawn at random.
    fn enumerate_tiny(&self) -> Vec<Input> {
        let (generator, mut tiny, mut seen) = (&self.generator, self.empty.clone(), HashSet::new());
        for (rows, cols) in crate::generate::shapes::sizes(TINY_AREA) {
            let (area, blank) = (rows * cols, Table::filled(rows, cols, blank(generator)));
            let Some(blank) = self.with_main(self.first_valid.tables(), blank) else { continue };
            let mut values = generator.grid_values(&generator.variables.values_in(&blank)).named();
            values.truncate(TINY_VALUES);
            let count = values.len().pow(area as u32);
            if tiny.len() + count > MOST_TINY {
                break;
            }
            for number in 0..count {
                let others = Dice::seeded(0, number as u64, |dice| {
                    dice.aim_at(area);
                    self.generate(dice)
                });
                let digit = |row, col| {
                    values[number / values.len().pow((row * cols + col) as u32) % values.len()]
                };
                let test = self.with_main(others.tables(), Table::from_fn(rows, cols, digit));
                tiny.extend(test.filter(|it| seen.insert(it.clone())));
            }
        }
        tiny.into_iter().map(|test| self.input(vec![test])).collect()
    }
}

/// The value that shrinking clears cells to: what usually means nothing, or the nearest to it.
pub(crate) fn blank(generator: &Generator) -> i64 {
    let domain: Domain = generator.grid_values(&generator.variables.bounds).domain;
    let signature = &generator.constraints.signature;
    let usual = if signature.parameters[signature.main].is_text() { &b".0a"[..] } else { &[0] };
    usual.iter().copied().find(|&value| domain.contains(value)).map_or(domain.nearest(0), i64::from)
}

impl Inputs for Described {
    fn bound_broken_by(&self, input: &Input, answer: i128) -> Option<String> {
        let (constraints, answer) =
            (&self.generator.constraints, answer.clamp(-UNBOUNDED, UNBOUNDED));
        let known = constraints.variables.values_in(input.tables());
        let (_, rule) =
            constraints.answer_bounds.iter().find(|it| !it.0.may_hold((answer, answer), &known))?;
        Some(constraints.explain(&Breach { rule: *rule, place: String::new() }))
    }

    fn validate(&self, input: &Input) -> Result<(), String> {
        let constraints = &self.generator.constraints;
        if input.signature().is_one_grid() && !self.signature().is_one_grid() {
            return Err("it is one grid of numbers, and the problem's arguments are not".into());
        }
        if input.tests().len() > 1 && constraints.tests.is_none() {
            return Err("it has several tests, and the problem has no `tests:` rule".into());
        }
        many_tests::breach(constraints, input)
            .map_or(Ok(()), |breach| Err(constraints.explain(&breach)))
    }

    fn generate(&self, dice: &mut Dice) -> Input {
        let mut test = self.generator.build(None, dice);
        if !self.empty.is_empty() && dice.chance(EMPTY) {
            // A board keeps its size, which may be huge.
            let emptied = test
                .filter(|_| self.generator.has_board)
                .and_then(|it| self.with_main(&it, Table::filled(0, 0, 0)));
            test = emptied.or_else(|| Some(self.empty[dice.index(self.empty.len())].clone()));
        }
        self.whole(test, None, dice).unwrap_or_else(|| self.first_valid.clone())
    }

    fn sweep(&self, index: usize, dice: &mut Dice) -> Input {
        let generator = self.generator_for(dice.aim().unwrap_or_default());
        let test = generator.build(Some(index), dice);
        // There is no room for other tests beside one at full size.
        test.clone()
            .map(|test| self.input(vec![test]))
            .filter(|it| it.area() > self.generator.largest_area && self.validate(it).is_ok())
            .or_else(|| self.whole(test, Some(index), dice))
            .unwrap_or_else(|| self.generate(dice))
    }

    fn extremes(&self, dice: &mut Dice) -> Vec<(String, Input)> {
        let mut single = extremes::extremes(&self.generator, dice);
        single.extend(self.empty.first().map(|test| ("the grid is empty".into(), test.clone())));
        let mut found =
            Vec::from_iter(single.into_iter().map(|(what, it)| (what, self.input(vec![it]))));
        let most = many_tests::with_most(&self.generator, None, dice);
        found.extend(
            most.map(|tests| ("the tests are as many as can be".into(), self.input(tests))),
        );
        found.retain(|(_, input)| self.validate(input).is_ok());
        found
    }

    fn uniform(&self, longest_side: usize, dice: &mut Dice) -> Option<Input> {
        let tests = self.generator.constraints.tests.as_ref();
        let count = tests.map_or(1, |it| {
            dice.pick(1..=longest_side.max(1)).clamp(*it.count.start(), *it.count.end())
        });
        let tests = (0..count).map(|_| self.generator.uniform(longest_side, dice));
        Some(self.input(tests.collect::<Option<_>>()?))
            .filter(|it| count == 1 || self.validate(it).is_ok())
    }

    fn any_value(&self, input: &Input, slot: Slot, cell: usize, dice: &mut Dice) -> i64 {
        let Generator { constraints, variables, .. } = &self.generator;
        let known = variables.values_in(&input.tests()[slot.test]);
        let (item, column) = (Variable::Item(slot.argument, cell), cell % input.table(slot).cols);
        let values = if variables.index(item).is_some() {
            let (low, high) = variables.range(item, &known);
            self.generator.values(Domain::range(low, high))
        } else if slot.argument == constraints.signature.main {
            self.generator.grid_values(&known)
        } else {
            self.generator.values(constraints.domain(slot.argument, Some(column), &known))
        };
        if dice.chance(0.5) { values.notable(dice) } else { uniform(&values.domain, dice) }
    }

    fn with_new_argument(&self, input: &Input, slot: Slot, dice: &mut Dice) -> Option<Input> {
        let (generator, test) = (&self.generator, &input.tests()[slot.test]);
        test[self.signature().main].cells.first()?;
        let table = arguments::table(
            generator,
            slot.argument,
            test,
            &generator.variables.values_in(test),
            dice,
        );
        let tables = edits::replaced(test, slot.argument, table);
        Some(input.with_test(slot.test, edits::mended(generator, tables, slot.argument)?))
    }

    fn sweep_shape(&self, index: usize) -> String {
        let (generator, signature) = (&self.generator, self.signature());
        if signature.is_sized_by_numbers() {
            return "generated numbers".into();
        } else if !signature.has_grid()
            || generator.constraints.columns(signature.main, &generator.variables.bounds).is_some()
        {
            return "a generated list".into();
        }
        let recipe =
            generator.swept_recipe(index, &generator.grid_values(&generator.variables.bounds));
        sweep::describe(&recipe, |cell| signature.parameters[signature.main].cell(cell))
    }

    fn read_answer(&self, _: &Input, json: &str) -> serde_json::Result<Answer> {
        Ok(match serde_json::from_str(json)? {
            serde_json::Value::String(text) if self.generator.constraints.stdin.is_some() => {
                Answer::Printed((text + "\n").into())
            }
            // A crash is stored even where the reference was too slow to answer.
            serde_json::Value::Null => Answer::Unknown,
            value => Answer::Json(Arc::new(value)),
        })
    }

    fn compare(&self, actual: &Answer, expected: &Answer) -> Option<Mismatch> {
        self.generator.constraints.leeway.compare(actual, expected)
    }

    fn contest_text(&self, input: &Input) -> String {
        contest::write(&self.generator.constraints, input)
    }

    fn read_contest_text(&self, text: &mut &str) -> Result<Input, String> {
        contest::read(&self.generator.constraints, text)
    }

    fn edit(&self, input: &Input, Slot { test, argument }: Slot, edit: &Edit) -> Option<Input> {
        let generator = self.generator_for(input.area());
        Some(input.with_test(test, edits::edit(generator, &input.tests()[test], argument, edit)?))
    }

    fn turned(&self, input: &Input, symmetry: Symmetry) -> Option<Input> {
        // The output for several tests cannot be cut up, to turn each part.
        let [test] = input.tests() else { return None };
        Some(self.input(vec![symmetry::turned(&self.generator, test, symmetry)?]))
    }

    fn asymmetry(&self, input: &Input, by: Symmetry, answers: [&Answer; 2]) -> Option<String> {
        turned_answers::disagreement(
            self.generator.constraints.leeway,
            input.main_table().shape(),
            by,
            answers,
        )
    }

    fn repair(&self, input: Input) -> Input {
        let fits = input.signature().is_one_grid() == self.signature().is_one_grid();
        let (Slot { test, argument }, generator) = (input.main(), self.generator_for(input.area()));
        let mended = fits.then(|| edits::mended(generator, input.tables().to_vec(), argument));
        mended.flatten().map_or(input.clone(), |mended| input.with_test(test, mended))
    }

    fn simplify(&self, input: &Input, test: usize) -> Vec<Input> {
        let simpler = edits::simplify(self.generator_for(input.area()), &input.tests()[test]);
        simpler.into_iter().map(|it| input.with_test(test, it)).collect()
    }

    fn tiny(&self) -> Box<dyn Iterator<Item = Input> + '_> {
        Box::new(self.tiny.get_or_init(|| self.enumerate_tiny()).iter().cloned())
    }

    fn name_input(&self, input: &Input) -> String {
        match self.generator.board(input.tables()).filter(|_| input.tests().len() == 1) {
            Some(columns) => format!("this {}×{} board", columns[0].size(), columns[1].size()),
            None => input.name(),
        }
    }

    fn draw(&self, input: &Input, drawing: &mut Drawing) {
        drawing::draw(&self.generator, input, drawing);
    }
}
