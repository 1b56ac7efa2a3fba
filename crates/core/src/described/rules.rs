//! A description as `Rules`.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::generator::Generator;
use super::syntax::Rule;
use super::{contest, drawing, edits, extremes, many_tests, symmetry, turned_answers};
use crate::generate::domain::Domain;
use crate::generate::palette::uniform;
use crate::generate::sweep;
use crate::model::{Answer, Dice, Edit, Info, Input, Mismatch, Rules, Symmetry, Table};
use crate::text::drawing::Drawing;

/// Tiny grids are enumerated up to this many, in up to this many cells, from this many values.
const MOST_TINY: usize = 1_500;
const TINY_AREA: usize = 9;
const TINY_VALUES: usize = 3;
/// The share of grids with no cell and of boards with none listed, where the rules allow that.
const EMPTY: f64 = 0.02;

pub struct Described {
    pub info: Info,
    /// The description that a judge's statement was made into.
    pub translation: Option<String>,
    pub(super) generator: Arc<Generator>,
    /// Makes and edits the grids that are too large for that one, if the rules allow any.
    pub(super) full_size: Option<Generator>,
    /// Stands in where the generator finds no input.
    pub(super) first_valid: Input,
    /// Those whose grid has no cells.
    pub(super) empty: Vec<Input>,
    pub(super) tiny: OnceLock<Vec<Input>>,
}

impl Described {
    fn generator_for(&self, cells: usize) -> &Generator {
        let is_too_large = cells > self.generator.largest_area;
        self.full_size.as_ref().filter(|_| is_too_large).unwrap_or(&self.generator)
    }

    /// An input with this test in it.
    fn whole(&self, test: Option<Input>, dice: &mut Dice) -> Option<Input> {
        many_tests::around(&self.generator, test?, dice)
    }

    fn emptied(&self, test: &Input) -> Option<Input> {
        let mut tables = test.tables();
        tables[self.info.signature.grid] = Table::filled(0, 0, 0);
        edits::mended(&self.generator, tables)
    }

    /// Every small grid of the named values, each with other arguments drawn at random.
    fn enumerate_tiny(&self) -> Vec<Input> {
        let (generator, grid) = (&self.generator, self.info.signature.grid);
        let (mut tiny, mut seen) = (self.empty.clone(), HashSet::new());
        for (rows, cols) in crate::generate::shapes::sizes(TINY_AREA) {
            let (mut tables, area) = (self.first_valid.tables(), rows * cols);
            tables[grid] = Table::filled(rows, cols, self.info.blank.into());
            let Some(blank) = edits::mended(generator, tables) else { continue };
            let known = generator.variables.values_in(&blank.tables());
            let mut values = generator.grid_values(&known).named();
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
                let mut tables = others.tables();
                let digit = |row, col| {
                    values[number / values.len().pow((row * cols + col) as u32) % values.len()]
                };
                tables[grid] = Table::from_fn(rows, cols, digit);
                tiny.extend(
                    edits::mended(generator, tables).filter(|it| seen.insert(it.fingerprint())),
                );
            }
        }
        tiny
    }
}

/// The value that shrinking clears cells to: what usually means nothing, or the nearest to it.
pub(super) fn blank(generator: &Generator) -> i32 {
    let domain: Domain = generator.grid_values(&generator.variables.bounds).domain;
    let signature = &generator.constraints.signature;
    let usual = if signature.parameters[signature.grid].is_text() { &b".0a"[..] } else { &[0] };
    usual
        .iter()
        .copied()
        .find(|&value| domain.contains(value))
        .map_or(domain.nearest(0) as i32, i32::from)
}

impl Rules for Described {
    fn info(&self) -> &Info {
        &self.info
    }

    fn validate(&self, input: &Input) -> Result<(), String> {
        let constraints = &self.generator.constraints;
        if input.is_one_grid() && !self.info.signature.is_one_grid() {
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
            let emptied =
                test.filter(|_| self.generator.has_board).and_then(|test| self.emptied(&test));
            test = emptied.or_else(|| Some(self.empty[dice.index(self.empty.len())].clone()));
        }
        self.whole(test, dice).unwrap_or_else(|| self.first_valid.clone())
    }

    fn sweep(&self, index: usize, dice: &mut Dice) -> Input {
        let generator = self.generator_for(dice.aim().unwrap_or_default());
        let test = generator.build(Some(index), dice);
        // There is no room for other tests beside one at full size.
        let alone = test.clone().filter(|it| it.area() > self.generator.largest_area);
        alone
            .filter(|input| self.validate(input).is_ok())
            .or_else(|| self.whole(test, dice))
            .unwrap_or_else(|| self.generate(dice))
    }

    fn extremes(&self, dice: &mut Dice) -> Vec<(String, Input)> {
        let mut found = extremes::extremes(&self.generator, dice);
        let most = many_tests::with_most(&self.generator, dice);
        found.extend(most.map(|input| ("the tests are as many as can be".into(), input)));
        found.extend(self.empty.first().map(|input| ("the grid is empty".into(), input.clone())));
        found.retain(|(_, input)| self.validate(input).is_ok());
        found
    }

    fn uniform(&self, longest_side: usize, dice: &mut Dice) -> Option<Input> {
        let tests = self.generator.constraints.tests.as_ref();
        let count = tests.map_or(1, |it| {
            dice.pick(1..=longest_side.max(1)).clamp(*it.count.start(), *it.count.end())
        });
        let tests = (0..count).map(|_| self.generator.uniform(longest_side, dice));
        Some(Input::of_tests(tests.collect::<Option<_>>()?))
            .filter(|it| count == 1 || self.validate(it).is_ok())
    }

    fn any_value(&self, input: &Input, dice: &mut Dice) -> i32 {
        let values =
            self.generator.grid_values(&self.generator.variables.values_in(&input.tables()));
        (if dice.chance(0.5) { values.notable(dice) } else { uniform(&values.domain, dice) }) as i32
    }

    fn edit_others(&self, input: &Input, dice: &mut Dice) -> Option<Input> {
        Some(input.with_test(edits::edit_others(&self.generator, input, dice)?))
            .filter(|it| it.tests().len() == 1 || self.validate(it).is_ok())
    }

    fn sweep_shape(&self, index: usize) -> String {
        let (generator, signature) = (&self.generator, &self.info.signature);
        if generator.constraints.columns(signature.grid, &generator.variables.bounds).is_some() {
            return "a generated list".into();
        }
        let recipe =
            generator.swept_recipe(index, &generator.grid_values(&generator.variables.bounds));
        sweep::describe(&recipe, |cell| signature.parameters[signature.grid].cell(cell))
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

    fn has_one_answer(&self) -> bool {
        self.generator.constraints.stated.iter().any(|stated| stated.rule == Rule::OneAnswer)
    }

    fn contest_text(&self, input: &Input) -> String {
        let constraints = &self.generator.constraints;
        contest::write(constraints, &constraints.layout(), input)
    }

    fn read_contest_text(&self, text: &mut &str) -> Result<Input, String> {
        let constraints = &self.generator.constraints;
        contest::read(constraints, &constraints.layout(), text)
    }

    fn edit(&self, input: &Input, edit: &Edit) -> Option<Input> {
        Some(input.with_test(edits::edit(self.generator_for(input.area()), input, edit)?))
    }

    fn turned(&self, input: &Input, symmetry: Symmetry) -> Option<Input> {
        symmetry::turned_input(&self.generator, input, symmetry)
    }

    fn asymmetry(&self, input: &Input, by: Symmetry, answers: [&Answer; 2]) -> Option<String> {
        turned_answers::disagreement(self.generator.constraints.leeway, input.shape(), by, answers)
    }

    fn repair(&self, input: Input) -> Input {
        let fits = input.tests()[0].is_one_grid() == self.info.signature.is_one_grid();
        let test =
            fits.then(|| edits::mended(self.generator_for(input.area()), input.tables())).flatten();
        test.map_or(input.clone(), |test| input.with_test(test))
    }

    fn simplify(&self, input: &Input) -> Vec<Input> {
        edits::simplify(&self.generator, input)
            .into_iter()
            .map(|test| input.with_test(test))
            .collect()
    }

    fn tiny(&self) -> Box<dyn Iterator<Item = Input> + '_> {
        Box::new(self.tiny.get_or_init(|| self.enumerate_tiny()).iter().cloned())
    }

    fn name_input(&self, input: &Input) -> String {
        match self.generator.board(&input.tables()).filter(|_| input.tests().len() == 1) {
            Some(columns) => format!("this {}×{} board", columns[0].size(), columns[1].size()),
            None => input.name(),
        }
    }

    fn draw(&self, input: &Input, drawing: &mut Drawing) {
        drawing::draw(&self.generator, input, drawing);
    }
}
