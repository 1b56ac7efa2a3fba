//! A description as `Rules`.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::generator::Generator;
use super::{contest, edits, extremes};
use crate::generate::domain::Domain;
use crate::generate::palette::uniform;
use crate::generate::sweep;
use crate::model::{Answer, Dice, Edit, Info, Input, Mismatch, NO_LETTER, Rules, Table, text};
use crate::text::drawing::Drawing;

/// Tiny grids are enumerated up to this many, in up to this many cells, from this many values.
const MOST_TINY: usize = 1_500;
const TINY_AREA: usize = 9;
const TINY_VALUES: usize = 3;

pub(crate) struct Described {
    pub info: Info,
    pub(super) generator: Arc<Generator>,
    /// Stands in where the generator finds no input.
    pub(super) first_valid: Input,
    pub(super) tiny: OnceLock<Vec<Input>>,
}

impl Described {
    /// Every small grid of the named values, each with other arguments drawn at random.
    fn enumerate_tiny(&self) -> Vec<Input> {
        let (generator, grid) = (&self.generator, self.info.signature.grid);
        let (mut tiny, mut seen) = (Vec::new(), HashSet::new());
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
        if input.is_one_grid() && !self.info.signature.is_one_grid() {
            return Err("it is one grid of numbers, and the problem's arguments are not".into());
        }
        let constraints = &self.generator.constraints;
        constraints
            .breach(&input.tables())
            .map_or(Ok(()), |breach| Err(constraints.explain(&breach)))
    }

    fn generate(&self, dice: &mut Dice) -> Input {
        self.generator.build(None, dice).unwrap_or_else(|| self.first_valid.clone())
    }

    fn sweep(&self, index: usize, dice: &mut Dice) -> Input {
        self.generator.build(Some(index), dice).unwrap_or_else(|| self.generate(dice))
    }

    fn extremes(&self, dice: &mut Dice) -> Vec<(String, Input)> {
        extremes::extremes(&self.generator, dice)
    }

    fn uniform(&self, longest_side: usize, dice: &mut Dice) -> Option<Input> {
        self.generator.uniform(longest_side, dice)
    }

    fn any_value(&self, input: &Input, dice: &mut Dice) -> i32 {
        let values =
            self.generator.grid_values(&self.generator.variables.values_in(&input.tables()));
        (if dice.chance(0.5) { values.notable(dice) } else { uniform(&values.domain, dice) }) as i32
    }

    fn edit_others(&self, input: &Input, dice: &mut Dice) -> Option<Input> {
        edits::edit_others(&self.generator, input, dice)
    }

    fn sweep_shape(&self, index: usize) -> String {
        let (generator, signature) = (&self.generator, &self.info.signature);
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

    fn contest_text(&self, input: &Input) -> String {
        let constraints = &self.generator.constraints;
        contest::write(constraints, &constraints.layout(), input)
    }

    fn edit(&self, input: &Input, edit: &Edit) -> Option<Input> {
        edits::edit(&self.generator, input, edit)
    }

    fn repair(&self, input: Input) -> Input {
        let fits = input.is_one_grid() == self.info.signature.is_one_grid();
        fits.then(|| edits::mended(&self.generator, input.tables())).flatten().unwrap_or(input)
    }

    fn simplify(&self, input: &Input) -> Vec<Input> {
        edits::simplify(&self.generator, input)
    }

    fn tiny(&self) -> Box<dyn Iterator<Item = Input> + '_> {
        Box::new(self.tiny.get_or_init(|| self.enumerate_tiny()).iter().cloned())
    }

    fn draw(&self, input: &Input, drawing: &mut Drawing) {
        let parameters = &self.info.signature.parameters;
        let grids = parameters.iter().filter(|parameter| parameter.depth == 2).count();
        for (parameter, table) in
            parameters.iter().zip(input.tables()).filter(|(it, _)| it.depth == 2)
        {
            if grids > 1 {
                drawing.line(format_args!("{}:", parameter.name));
            }
            drawing.table(table.rows, table.cols, |row, col| match table.get(row, col) {
                NO_LETTER if parameter.is_ragged => String::new(),
                code if parameter.is_text() => text(&[code]),
                number => number.to_string(),
            });
        }
    }
}
