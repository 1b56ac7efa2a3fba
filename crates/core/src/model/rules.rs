//! A problem, as a value.

use std::path::PathBuf;
use std::sync::Arc;

use super::answer::{Answer, Mismatch};
use super::checker::CheckerFactory;
use super::comparison;
use super::dice::Dice;
use super::edit::{Edit, Symmetry};
use super::input::{Input, Slot};
use super::signature::Signature;
use super::solver::{Function, Kind, Solver};
use crate::text::drawing::Drawing;

/// All that the engines, the harness and the corpus know of a problem. Unless a method says
/// otherwise, the input that it is given is valid.
pub trait Rules: Send + Sync {
    fn info(&self) -> &Info;

    /// Each thread has a reference of its own.
    fn reference(&self) -> Box<dyn Solver>;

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

    /// Roughly how many visits to cells it takes to handle an input and solve it plainly. Every
    /// budget and time limit is counted in this unit.
    fn cost(&self, input: &Input) -> u64 {
        input.handling_cost() + input.area() as u64
    }

    /// The same for a solution that is right but naive, which must not be taken for hung.
    fn naive_cost(&self, input: &Input) -> u64 {
        self.cost(input)
    }

    /// Whether the statement leaves the answer open, so that only the problem's own solvers are
    /// judged on it.
    fn disputed(&self, _input: &Input) -> bool {
        false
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

impl dyn Rules + '_ {
    /// The input if it is valid, else what it can be repaired to.
    pub fn mended(&self, input: Input) -> Option<Input> {
        if self.validate(&input).is_ok() {
            return Some(input);
        }
        let repaired = self.repair(input);
        self.validate(&repaired).is_ok().then_some(repaired)
    }

    pub fn valid_tiny(&self) -> Vec<Input> {
        self.tiny().filter(|input| self.validate(input).is_ok()).collect()
    }

    /// The indexes of the edge cases that an input shows.
    pub fn edges_shown(&self, input: &Input, answer: &Answer) -> Vec<usize> {
        let edges = &self.info().edges;
        (0..edges.len()).filter(|&edge| (edges[edge].shown_by)(input, answer)).collect()
    }
}

/// The facts of a problem, and the code that comes with it.
#[derive(Default)]
pub struct Info {
    /// The name in reports, and of the problem's folder in a corpus.
    pub name: String,
    /// None if it is the only problem of that name.
    pub namesake: Option<Namesake>,
    /// The value of a cell that holds nothing of interest.
    pub blank: i64,
    /// The file of its description, which tells it from other problems of its name.
    pub description_file: Option<DescriptionFile>,
    /// The most cells that a grid has in a search.
    pub largest_area: usize,
    /// Where the rules allow more than that, the cells of the few that are made at full size.
    pub full_area: Option<usize>,
    /// Whether the rules allow grids that are larger still.
    pub is_capped: bool,
    /// Whether the tiny inputs are all the inputs there are.
    pub tiny_are_all: bool,
    /// The corpus that gridfuzz ships, if this is one of the problems in it.
    pub built_in_files: Option<BuiltInFiles>,
    /// What marks a disputed grid, in words that can follow "grids with".
    pub dispute: &'static str,
    /// The edge cases that only such grids show.
    pub disputed_edges: &'static [&'static str],
    pub signature: Arc<Signature>,
    /// A description's rules, as they were understood. Unlike rules in code, they may well have
    /// changed since a case was stored.
    pub stated_rules: Option<Vec<String>>,
    /// Those of them that bound the answer, and cannot be kept without a reference.
    pub rules_on_answer: Vec<String>,
    /// The description that a judge's statement was made into.
    pub translation: Option<String>,
    /// Whether a rule says that all inputs have the same answer.
    pub has_one_answer: bool,
    /// What a user should know of how the rules were read.
    pub remarks: Vec<String>,
    pub doubts: Vec<Doubt>,
    /// Whether its solutions are contest programs.
    pub is_contest: bool,
    /// Whether its input starts with a count of tests.
    pub has_tests: bool,
    /// The files that such a program reads and writes, if the judge names any.
    pub files: Option<[String; 2]>,
    /// Whether an answer that differs from the reference's can be right as well.
    pub has_other_answers: bool,
    pub examples: Vec<Example>,
    /// How many inputs the sweep has.
    pub sweep_length: usize,
    /// If not, [`Rules::reference`] only says which inputs are valid.
    pub has_reference: bool,
    /// Whether its code is a Rust test's, to which advice on files and flags is of no use.
    pub is_rust: bool,
    pub symmetries: Vec<Symmetry>,
    pub checker: Option<CheckerFactory>,
    /// The fastest comes first.
    pub fast_solvers: Vec<Function>,
    pub relations: Vec<Property>,
    pub edges: Vec<EdgeCase>,
    pub mistakes: Vec<KnownMistake>,
}

impl Info {
    /// If not, it is written in code: its generator knows its extremes, `cost` follows what solving takes,
    /// and its reference answers any input. If so, a search has to learn which inputs can be finished.
    pub fn is_described(&self) -> bool {
        self.stated_rules.is_some()
    }

    /// The most cells of any grid that is made.
    pub fn most_cells(&self) -> usize {
        self.full_area.unwrap_or(self.largest_area)
    }

    /// What its user calls the reference.
    pub fn reference_name(&self) -> &'static str {
        if self.is_rust { "the slow function" } else { "the reference" }
    }
}

/// The problem, the name and the contents of each file of a corpus that is built into the program.
pub type BuiltInFiles = &'static [(&'static str, &'static str, &'static [u8])];

/// What tells a problem from others of its name.
#[derive(Clone)]
pub enum Namesake {
    /// The folder of its description.
    InFolder(PathBuf),
    /// Its place among the closures of one test, from 1.
    Number(usize),
}

#[derive(Clone)]
pub struct DescriptionFile {
    pub canonical_path: PathBuf,
    /// It shows the description to be the same one after a move.
    pub hash_of_text: u64,
}

/// A reason why a failure may be none, such as a sentence of the statement that no rule answers to.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub cause: String,
    /// Whether it could account for a failure of this kind, with this detail.
    pub explains: fn(Kind, &str) -> bool,
    pub remedy: String,
}

/// An example from the statement.
#[derive(Clone)]
pub struct Example {
    /// Where it stands in the description.
    pub line: usize,
    pub input: Input,
    pub answer: Option<Answer>,
}

/// Says something of an input and its right answer.
type OfSolved<T> = Box<dyn Fn(&Input, &Answer) -> T + Send + Sync>;

/// A check on the fastest solver that needs no reference.
pub struct Property {
    pub name: &'static str,
    pub check: OfSolved<Result<(), String>>,
}

pub struct EdgeCase {
    pub name: &'static str,
    pub about: &'static str,
    pub shown_by: OfSolved<bool>,
}

/// A wrong solver, which has the mistake's name.
pub struct KnownMistake {
    pub solver: Function,
    pub about: &'static str,
}
