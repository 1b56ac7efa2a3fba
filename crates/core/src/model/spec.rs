//! A problem, as one value. The trait `Problem` and a description both fill it in.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use super::inputs::GeneratorFactory;
use super::{
    Answer, CheckerFactory, Function, Input, Inputs, Kind, Signature, SolverFactory, Symmetry,
};

/// All that the engines, the harness and the corpus know of a problem.
pub struct Spec {
    /// The name in reports, and of the problem's folder in a corpus.
    pub name: String,
    pub rules: Rules,
    pub inputs: Box<dyn Inputs>,
    pub code: Code,
    /// None for a description. A search then has to learn which inputs can be finished.
    pub costs: Option<DeclaredWork>,
    pub own: Own,
}

impl Spec {
    /// Whether it comes from a description. If it is written in code, its generator knows its extremes,
    /// and its reference answers any input.
    pub fn is_described(&self) -> bool {
        self.costs.is_none()
    }

    pub fn has_reference(&self) -> bool {
        self.code.reference.is_some()
    }

    /// Whether no input may be made or edited here, as nothing could tell if the result is valid.
    pub fn is_closed(&self) -> bool {
        self.rules.signature.is_free_text() || self.code.is_closed()
    }

    pub fn checker_name(&self) -> &'static str {
        if self.code.has_checker_program { "the checker" } else { "`is_correct`" }
    }

    /// What its user calls the reference.
    pub fn reference_name(&self) -> &'static str {
        if self.is_rust() { "the slow function" } else { "the reference" }
    }

    /// Whether its code is a Rust test's, to which advice on files and flags is of no use.
    pub fn is_rust(&self) -> bool {
        self.code.converts_arguments.is_some()
    }

    /// Roughly how many visits to cells it takes to solve an input plainly.
    pub fn work(&self, input: &Input) -> u64 {
        self.costs.map_or(input.area() as u64, |costs| (costs.plain)(input))
    }

    /// That and the handling of the input. Every budget and time limit is counted in this unit.
    pub fn cost(&self, input: &Input) -> u64 {
        self.work(input).saturating_add(input.handling_cost())
    }

    /// The same for a solution that is right but naive, which must not be taken for hung.
    pub fn naive_cost(&self, input: &Input) -> u64 {
        self.costs.map_or_else(|| self.cost(input), |costs| (costs.naive)(input))
    }

    /// Whether the statement leaves the answer open, so that only the problem's own solvers are judged on it.
    pub fn disputed(&self, input: &Input) -> bool {
        self.own.is_disputed.is_some_and(|it| it(input))
    }

    pub fn valid_tiny(&self) -> Vec<Input> {
        self.inputs.tiny().filter(|input| self.inputs.validate(input).is_ok()).collect()
    }

    /// The indexes of the edge cases that an input shows.
    pub fn edges_shown(&self, input: &Input, answer: &Answer) -> Vec<usize> {
        let edges = &self.own.edges;
        (0..edges.len()).filter(|&edge| (edges[edge].shown_by)(input, answer)).collect()
    }
}

/// What a problem's constraints come to.
#[derive(Default)]
pub struct Rules {
    /// None if it is the only problem of that name.
    pub namesake: Option<Namesake>,
    /// The file of its description, which tells it from other problems of its name.
    pub description_file: Option<DescriptionFile>,
    pub signature: Arc<Signature>,
    /// The value of a cell that holds nothing of interest.
    pub blank: i64,
    /// Whether the main argument may hold a space.
    pub allows_spaces: bool,
    /// The most cells that a grid has in a search.
    pub largest_area: usize,
    /// Where the rules allow more than that, the cells of the few that are made at full size.
    pub full_area: Option<usize>,
    /// Whether the rules allow grids that are larger still.
    pub is_capped: bool,
    /// Whether the tiny inputs are all the inputs there are.
    pub tiny_are_all: bool,
    /// How many inputs the sweep has.
    pub sweep_length: usize,
    /// A description's rules, as they were understood.
    pub stated: Vec<String>,
    /// Those of them that bound the answer, and cannot be kept without a reference.
    pub on_answer: Vec<String>,
    /// The description that a judge's statement was made into.
    pub translation: Option<String>,
    /// Whether a rule says that all inputs have the same answer.
    pub has_one_answer: bool,
    /// Whether a rule lets an answer differ from the reference's.
    pub has_other_answers: bool,
    /// Whether a checker, or a rule that allows any order, leaves no single cell of an answer to blame.
    pub judges_whole_answers: bool,
    /// What a user should know of how the rules were read.
    pub remarks: Vec<String>,
    pub doubts: Vec<Doubt>,
    /// Whether its solutions are contest programs.
    pub is_contest: bool,
    /// Whether its input starts with a count of tests.
    pub has_tests: bool,
    /// Whether its drawing marks points or listed cells.
    pub has_marks: bool,
    /// The files that such a program reads and writes, if the judge names any.
    pub files: Option<[String; 2]>,
    pub examples: Vec<Example>,
    pub symmetries: Vec<Symmetry>,
}

impl Rules {
    /// The most cells of any grid that is made.
    pub fn most_cells(&self) -> usize {
        self.full_area.unwrap_or(self.largest_area)
    }
}

/// The code that inputs and answers are held to.
#[derive(Clone, Default)]
pub struct Code {
    pub reference: Option<SolverFactory>,
    pub is_valid: Option<SolverFactory>,
    /// Like `is_valid`, but it reads all the tests of an input at once.
    pub validator: Option<SolverFactory>,
    pub is_correct: Option<CheckerFactory>,
    /// Whether that is a program in testlib's form, which also replaces the rules on answers.
    pub has_checker_program: bool,
    pub generator: Option<GeneratorFactory>,
    /// For Rust functions: it only converts an input to their parameters' types, which may not hold it.
    pub converts_arguments: Option<Function>,
    /// A reason not to trust the reference.
    pub doubt: Option<Doubt>,
}

impl Code {
    pub fn validates(&self) -> bool {
        self.is_valid.is_some() || self.validator.is_some()
    }

    /// Whoever brings a generator may have rules that no description has.
    pub fn is_closed(&self) -> bool {
        self.generator.is_some() && !self.validates()
    }
}

/// The visits to cells that an input takes to solve: plainly, and by a right but naive solution.
#[derive(Clone, Copy)]
pub struct DeclaredWork {
    pub plain: fn(&Input) -> u64,
    pub naive: fn(&Input) -> u64,
}

/// What only a problem that is written in code brings along.
#[derive(Default)]
pub struct Own {
    /// The fastest comes first.
    pub fast_solvers: Vec<Function>,
    pub relations: Vec<Property>,
    pub edges: Vec<EdgeCase>,
    pub mistakes: Vec<KnownMistake>,
    /// The corpus that gridfuzz ships, if this is one of the problems in it.
    pub built_in_files: Option<BuiltInFiles>,
    pub is_disputed: Option<fn(&Input) -> bool>,
    /// What marks a disputed grid, in words that can follow "grids with".
    pub dispute: &'static str,
    /// The edge cases that only such grids show.
    pub disputed_edges: &'static [&'static str],
}

/// A problem, with what its LeetCode statement says of it.
pub struct BuiltIn {
    /// Its name on the command line.
    pub name: &'static str,
    /// Most commands need only one problem, so each is made on first use.
    pub spec: LazyLock<Arc<Spec>>,
    /// Its number on LeetCode, which serves as a name too.
    pub number: &'static str,
    /// What it asks for.
    pub title: &'static str,
    /// Its constraints, in words.
    pub constraints: &'static str,
    /// The function that solutions define, in snake case.
    pub function: &'static str,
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
