//! What a problem does with its inputs: it validates, makes, edits and writes them.

use std::sync::Arc;

use super::{Answer, Dice, Edit, Input, Mismatch, Slot, Symmetry, comparison};
use crate::text::drawing::Drawing;

/// A `Problem` does this in code, and a description by its rules. Unless a method says otherwise, the input
/// that it is given is valid.
pub trait Inputs: Send + Sync {
    /// Accepts any input, or names the rule that it breaks.
    fn validate(&self, input: &Input) -> Result<(), String>;

    /// Makes a valid input, of the size that the dice aim at.
    fn generate(&self, dice: &mut Dice) -> Input;

    /// Reads an answer that a corpus stored as JSON.
    fn read_answer(&self, input: &Input, json: &str) -> serde_json::Result<Answer>;

    /// What is wrong with an answer, if anything.
    fn compare(&self, actual: &Answer, expected: &Answer) -> Option<Mismatch> {
        comparison::compare(actual, expected)
    }

    /// The rule on the answer that this number breaks, if any.
    fn bound_broken_by(&self, _input: &Input, _answer: i128) -> Option<String> {
        None
    }

    /// The input as a contest program reads it.
    fn contest_text(&self, input: &Input) -> String {
        input.grid().plain()
    }

    /// Reads one such input off the front of a text. The reader itself knows a lone grid of numbers.
    fn read_contest_text(&self, _text: &mut &str) -> Result<Input, String> {
        Err("this problem has no layout for standard input".into())
    }

    /// Input number `index` of the sweep, at the size that the dice aim at.
    fn sweep(&self, _index: usize, dice: &mut Dice) -> Input {
        self.generate(dice)
    }

    /// The same in words, for the largest size.
    fn sweep_shape(&self, _index: usize) -> String {
        "a generated grid".into()
    }

    /// An input at each end of each rule, with what is extreme in it.
    fn extremes(&self, _dice: &mut Dice) -> Vec<(String, Input)> {
        Vec::new()
    }

    /// Plain noise, as a stress script would make it. None if that breaks the rules.
    fn uniform(&self, _longest_side: usize, _dice: &mut Dice) -> Option<Input> {
        None
    }

    /// A value that a cell of this table may well be allowed to hold.
    fn any_value(&self, input: &Input, _slot: Slot, _cell: usize, dice: &mut Dice) -> i64 {
        dice.value(0..=input.area() as i32).into()
    }

    /// The input with an argument other than the main one made anew.
    fn with_new_argument(&self, _input: &Input, _slot: Slot, _dice: &mut Dice) -> Option<Input> {
        None
    }

    /// Makes a change to a table, and to whatever must change with it. Neither the input nor the
    /// result need be valid.
    fn edit(&self, input: &Input, slot: Slot, edit: &Edit) -> Option<Input> {
        let edited = edit.apply(input.table(slot));
        (!edited.cells.is_empty()).then(|| Input::of_table(edited))
    }

    /// The input under a symmetry, unless that is the same input or breaks a rule.
    fn turned(&self, _input: &Input, _symmetry: Symmetry) -> Option<Input> {
        None
    }

    /// None if the answers to an input and to the turned one agree, or else any detail for the report.
    fn asymmetry(&self, _input: &Input, _by: Symmetry, _answers: [&Answer; 2]) -> Option<String> {
        None
    }

    /// Tries to repair an invalid input.
    fn repair(&self, input: Input) -> Input {
        input
    }

    /// Inputs with a simpler form of one test, beyond what edits make. They need not be valid.
    fn simplify(&self, _input: &Input, _test: usize) -> Vec<Input> {
        Vec::new()
    }

    /// Every input up to some small size, fewest cells first. They need not be valid.
    fn tiny(&self) -> Box<dyn Iterator<Item = Input> + '_> {
        Box::new(std::iter::empty())
    }

    /// The input in a few words that can follow "on".
    fn name_input(&self, input: &Input) -> String {
        input.name()
    }

    /// Draws the input and, if it can, why the answer is what it is.
    fn draw(&self, input: &Input, drawing: &mut Drawing) {
        input.grid().draw(drawing);
    }
}

impl dyn Inputs + '_ {
    /// The input if it is valid, else what it can be repaired to.
    pub fn mended(&self, input: Input) -> Option<Input> {
        if self.validate(&input).is_ok() {
            return Some(input);
        }
        let repaired = self.repair(input);
        self.validate(&repaired).is_ok().then_some(repaired)
    }
}

/// The user's own generator program. It gives the input that it prints for a seed.
pub type SeededInputs = Box<dyn FnMut(u32) -> anyhow::Result<Input>>;

pub type GeneratorFactory = Arc<dyn Fn() -> anyhow::Result<SeededInputs> + Send + Sync>;
