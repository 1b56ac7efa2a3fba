//! All that a solver is given.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock, OnceLock};

use serde_json::Value;

use super::grid::Grid;
use super::hash_of;
use super::signature::{Parameter, Signature, Test};
use super::table::Table;
use crate::text::{counted, whole_or_absent};

/// Copying, validating and writing out a cell takes about as long as this many visits to it.
const HANDLING_PER_CELL: u64 = 8;
/// The same for an input, however small.
const HANDLING_PER_INPUT: u64 = 50;

/// One test or, under a `tests:` rule, several. It is cheap to clone, and prints as a line of JSON: its
/// one argument, or an array of them all.
#[derive(Clone)]
pub struct Input(Arc<Contents>);

struct Contents {
    signature: Arc<Signature>,
    tests: Vec<Test>,
    /// The main argument of the largest test. Where only one can be shown or edited, it stands for the input.
    main: Slot,
    size: usize,
    /// That argument as the solvers of a [`Problem`](crate::Problem) take it.
    grid: OnceLock<Option<Grid>>,
}

/// Names one table of an input.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot {
    pub test: usize,
    pub argument: usize,
}

/// What shrinking lowers. The fields count in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    /// Those of all the arguments.
    pub cells: usize,
    /// The main argument's cells that are not blank.
    pub filled: usize,
    /// The absolute values of those and of the other arguments, added up.
    magnitude: u128,
    /// Of two grids that tie otherwise, the one with fewer rows reads better.
    shape: (usize, usize),
}

impl Input {
    pub fn new(grid: Grid) -> Self {
        let input = Self::of_table(Table::from(&grid));
        input.0.grid.get_or_init(|| Some(grid));
        input
    }

    /// For a problem that takes one grid of numbers.
    pub fn of_table(table: Table) -> Self {
        static ONE_GRID: LazyLock<Arc<Signature>> = LazyLock::new(Arc::default);
        Self::of(&ONE_GRID, vec![[table].into()])
    }

    /// There must be a test.
    pub fn of(signature: &Arc<Signature>, tests: Vec<Test>) -> Self {
        let size_of = |test: usize| signature.size_of(&tests[test]);
        let largest = (0..tests.len()).max_by_key(|&test| size_of(test)).expect("there is a test");
        Self(Arc::new(Contents {
            signature: Arc::clone(signature),
            main: Slot { test: largest, argument: signature.main },
            size: (0..tests.len()).map(size_of).sum(),
            tests,
            grid: OnceLock::new(),
        }))
    }

    /// From the JSON values of each test.
    pub fn read(signature: &Arc<Signature>, tests: &[Vec<Value>]) -> Result<Self, String> {
        let all: Vec<Test> = tests.iter().map(|it| signature.read(it)).collect::<Result<_, _>>()?;
        if all.is_empty() { Err("it has no test".into()) } else { Ok(Self::of(signature, all)) }
    }

    pub fn signature(&self) -> &Signature {
        &self.0.signature
    }

    pub fn tests(&self) -> &[Test] {
        &self.0.tests
    }

    pub fn with_tests(&self, tests: Vec<Test>) -> Self {
        Self::of(&self.0.signature, tests)
    }

    pub fn with_test(&self, index: usize, test: Test) -> Self {
        let mut tests = self.0.tests.clone();
        tests[index] = test;
        self.with_tests(tests)
    }

    /// Each test as an input of its own.
    pub fn each_test(&self) -> impl Iterator<Item = Self> {
        self.tests().iter().map(|test| self.with_tests(vec![test.clone()]))
    }

    pub fn main(&self) -> Slot {
        self.0.main
    }

    /// The arguments of the largest test.
    pub fn tables(&self) -> &[Table] {
        &self.0.tests[self.0.main.test]
    }

    pub fn table(&self, slot: Slot) -> &Table {
        &self.0.tests[slot.test][slot.argument]
    }

    pub fn main_table(&self) -> &Table {
        self.table(self.0.main)
    }

    /// None unless the main argument is a grid with cells, all of which fit in 32 bits.
    pub fn as_grid(&self) -> Option<&Grid> {
        let narrow = || self.signature().has_grid().then(|| self.main_table().narrowed())?;
        self.0.grid.get_or_init(narrow).as_ref()
    }

    /// For a valid input of a [`Problem`](crate::Problem).
    pub fn grid(&self) -> &Grid {
        self.as_grid().expect("a `Problem` accepts nothing but a `Grid`")
    }

    /// The size of the largest test, as [`Signature::size_of`] measures it: for a grid, its cells.
    pub fn area(&self) -> usize {
        self.signature().size_of(self.tables())
    }

    /// The sizes of all the tests, added up. With one test, it equals [`Self::area`].
    pub fn size(&self) -> usize {
        self.0.size
    }

    /// The cells of all the arguments, in all its tests.
    pub fn cells(&self) -> usize {
        self.tests().iter().flat_map(|test| &**test).map(|table| table.cells.len()).sum()
    }

    /// Whether it is nothing but a grid of numbers, with a cell in it.
    pub fn is_one_grid(&self) -> bool {
        self.signature().is_one_grid() && self.tests().len() == 1 && !self.has_empty_table()
    }

    pub fn has_empty_table(&self) -> bool {
        self.tests().iter().flat_map(|test| &**test).any(|table| table.cells.is_empty())
    }

    /// Each argument as JSON, in the notation of these parameters.
    pub fn written_as(&self, parameters: &[Parameter]) -> Vec<String> {
        parameters.iter().zip(self.tables()).map(|(it, table)| it.write(table)).collect()
    }

    /// Each argument as JSON.
    pub fn arguments(&self) -> Vec<Value> {
        let written = self.written_as(&self.signature().parameters);
        written
            .iter()
            .map(|json| serde_json::from_str(json).expect("it is written as JSON"))
            .collect()
    }

    /// The same for each test.
    pub fn arguments_of_tests(&self) -> Vec<Vec<Value>> {
        self.each_test().map(|test| test.arguments()).collect()
    }

    pub fn main_json(&self) -> Value {
        self.arguments().swap_remove(self.signature().main)
    }

    /// Its rows and columns if it has a grid, and else how many values it has.
    pub fn shape_in_words(&self) -> String {
        let (rows, cols) = self.main_table().shape();
        if self.signature().has_grid() {
            format!("{rows}×{cols}")
        } else {
            counted(
                self.cells(),
                if self.signature().is_free_text() { "character" } else { "value" },
            )
        }
    }

    /// In a few words that can follow "on".
    pub fn name(&self) -> String {
        match self.tests().len() {
            1 if self.signature().has_grid() => format!("this {} grid", self.shape_in_words()),
            1 => "this input".into(),
            count => format!("these {}", counted(count, "test")),
        }
    }

    /// All of it if that fits in a line about something else, and otherwise only its size.
    pub fn in_short(&self) -> String {
        whole_or_absent(self).unwrap_or_else(|| match self.tests().len() {
            1 if self.signature().has_grid() => format!("a grid of {}", self.shape_in_words()),
            1 => format!("an input of {}", self.shape_in_words()),
            count => counted(count, "test"),
        })
    }

    /// The part of [`Spec::cost`](super::Spec::cost) that is not solving.
    pub fn handling_cost(&self) -> u64 {
        HANDLING_PER_CELL * self.cells() as u64 + HANDLING_PER_INPUT
    }

    pub fn complexity(&self, blank: i64) -> Complexity {
        let mut total = Complexity { cells: self.cells(), ..Complexity::default() };
        for (argument, table) in self.tests().iter().flat_map(|test| test.iter().enumerate()) {
            let is_main = argument == self.signature().main;
            for cell in table.cells.iter().filter(|&&cell| !is_main || cell != blank) {
                total.filled += usize::from(is_main);
                total.magnitude += u128::from(cell.unsigned_abs());
            }
            total.shape = (total.shape.0 + table.rows, total.shape.1 + table.cols);
        }
        total
    }

    /// For file names, and for knowing an input again without keeping it.
    pub fn fingerprint(&self) -> u64 {
        hash_of(self)
    }
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        self.tests() == other.tests()
    }
}

impl Eq for Input {}

impl Hash for Input {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tests().hash(hasher);
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.tests().len() > 1 {
            return write!(f, "{}", serde_json::json!({ "tests": self.arguments_of_tests() }));
        }
        match &self.written_as(&self.signature().parameters)[..] {
            [only] => f.write_str(only),
            several => write!(f, "[{}]", several.join(",")),
        }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
