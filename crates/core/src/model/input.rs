//! All that a solver is given.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde_json::Value;

use super::grid::Grid;
use super::signature::{Parameter, Signature, Table};
use crate::text::{counted, whole_or_absent};

/// Copying, validating and writing out a cell takes about as long as this many visits to it.
const HANDLING_PER_CELL: u64 = 8;
/// The same for an input, however small.
const HANDLING_PER_INPUT: u64 = 50;

/// The arguments of one call: a grid, and any others. It is cheap to clone, and prints as a line of
/// JSON: the grid, or an array of all the arguments if there are several.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Input {
    grid: Arc<Grid>,
    /// None for a lone grid of numbers.
    rest: Option<Arc<Rest>>,
    /// None unless it has several tests. The fields above are then those of the test in focus, which
    /// is the one that edits change.
    tests: Option<Arc<Tests>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Tests {
    all: Vec<Input>,
    focus: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct Rest {
    signature: Arc<Signature>,
    /// The arguments in their order, with the grid left out.
    others: Vec<Table>,
    /// The rows and columns of a grid with no cells. A `Grid` must have one, which then stands in.
    empty_shape: Option<(usize, usize)>,
}

/// What shrinking lowers. The fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    /// Those of all the arguments.
    pub cells: usize,
    /// The grid's cells that are not blank.
    pub filled: usize,
    /// The absolute values of those and of the other arguments, added up.
    magnitude: u128,
    /// Of two grids that tie otherwise, the one with fewer rows reads better.
    shape: (usize, usize),
}

impl Input {
    pub fn new(grid: Grid) -> Self {
        Self { grid: Arc::new(grid), rest: None, tests: None }
    }

    /// From a table for each parameter.
    pub fn of(signature: &Arc<Signature>, mut tables: Vec<Table>) -> Result<Self, String> {
        for (table, _) in
            tables.iter_mut().zip(&signature.parameters).filter(|(_, it)| it.is_ragged)
        {
            *table = Table::of_words(&table.words());
        }
        for (table, parameter) in tables.iter_mut().zip(&signature.parameters) {
            if table.rows == 0 && !parameter.has_own_width {
                table.cols = 0;
            }
        }
        let (table, name) =
            (tables.remove(signature.grid), &signature.parameters[signature.grid].name);
        let cells: Result<Vec<i32>, _> = table.cells.iter().map(|&cell| cell.try_into()).collect();
        let cells = cells.map_err(|_| format!("`{name}` has a cell beyond 32 bits"))?;
        let empty_shape = cells.is_empty().then_some((table.rows, table.cols));
        let grid = match empty_shape {
            Some(_) => Grid::filled(1, 1, 0),
            None => Grid::from_cells(table.rows, table.cols, cells),
        };
        let rest = Rest { signature: Arc::clone(signature), others: tables, empty_shape };
        let rest = (empty_shape.is_some() || !signature.is_one_grid()).then(|| Arc::new(rest));
        Ok(Self { grid: Arc::new(grid), rest, tests: None })
    }

    /// From one test or more, with the last in focus.
    pub fn of_tests(all: Vec<Self>) -> Self {
        Self::focused(all.len() - 1, all)
    }

    fn focused(focus: usize, all: Vec<Self>) -> Self {
        let test = all[focus].clone();
        Self { tests: (all.len() > 1).then(|| Arc::new(Tests { all, focus })), ..test }
    }

    /// From the JSON values of each test.
    pub fn read_tests(signature: &Arc<Signature>, tests: &[Vec<Value>]) -> Result<Self, String> {
        let all: Vec<Self> =
            tests.iter().map(|values| Self::read(signature, values)).collect::<Result<_, _>>()?;
        if all.is_empty() { Err("it has no test".into()) } else { Ok(Self::of_tests(all)) }
    }

    /// Itself, unless it has several.
    pub fn tests(&self) -> &[Self] {
        self.tests.as_ref().map_or(std::slice::from_ref(self), |tests| &tests.all)
    }

    pub fn focus(&self) -> usize {
        self.tests.as_ref().map_or(0, |tests| tests.focus)
    }

    pub fn with_focus_on(&self, test: usize) -> Self {
        Self::focused(test, self.tests().to_vec())
    }

    /// With another test in place of the one in focus.
    pub fn with_test(&self, test: Self) -> Self {
        let Some(tests) = &self.tests else { return test };
        let mut all = tests.all.clone();
        all[tests.focus] = test;
        Self::focused(tests.focus, all)
    }

    /// From a JSON value for each parameter.
    pub fn read(signature: &Arc<Signature>, values: &[Value]) -> Result<Self, String> {
        let parameters = &signature.parameters;
        if values.len() != parameters.len() {
            let (given, due) = (counted(values.len(), "argument"), parameters.len());
            return Err(format!("it has {given}, and the problem has {due}"));
        }
        let tables = parameters.iter().zip(values).map(|(parameter, value)| parameter.read(value));
        Self::of(signature, tables.collect::<Result<_, _>>()?)
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn into_grid(self) -> Grid {
        Arc::unwrap_or_clone(self.grid)
    }

    /// The cells of the grid.
    pub fn area(&self) -> usize {
        self.grid.area()
    }

    /// The cells of the grids of all its tests.
    pub fn size(&self) -> usize {
        self.tests().iter().map(Self::area).sum()
    }

    pub fn is_one_grid(&self) -> bool {
        self.rest.is_none() && self.tests.is_none()
    }

    /// The grid's rows and columns, either of which may be 0.
    pub fn shape(&self) -> (usize, usize) {
        let empty = self.rest.as_ref().and_then(|rest| rest.empty_shape);
        empty.unwrap_or((self.grid.rows(), self.grid.cols()))
    }

    pub fn has_empty_grid(&self) -> bool {
        self.tests().iter().any(|test| matches!(test.shape(), (0, _) | (_, 0)))
    }

    pub fn signature(&self) -> Arc<Signature> {
        self.rest
            .as_ref()
            .map_or_else(|| Signature::one_grid().into(), |rest| rest.signature.clone())
    }

    /// The arguments but for the grid.
    pub fn others(&self) -> &[Table] {
        self.rest.as_ref().map_or(&[], |rest| &rest.others)
    }

    /// Every argument, in the function's order.
    pub fn tables(&self) -> Vec<Table> {
        let (rows, cols) = self.shape();
        let cells = self.grid.cells()[..rows * cols].iter().map(|&cell| cell.into()).collect();
        let grid = Table { rows, cols, cells };
        let mut tables = self.others().to_vec();
        tables.insert(self.rest.as_ref().map_or(0, |rest| rest.signature.grid), grid);
        tables
    }

    /// Each argument as JSON, in the notation of these parameters.
    pub fn written_as(&self, parameters: &[Parameter]) -> Vec<String> {
        parameters
            .iter()
            .zip(self.tables())
            .map(|(parameter, table)| parameter.write(&table))
            .collect()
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
        self.tests().iter().map(Self::arguments).collect()
    }

    /// The grid as JSON, with any characters as characters.
    pub fn grid_json(&self) -> Value {
        self.arguments().swap_remove(self.signature().grid)
    }

    pub fn name(&self) -> String {
        match self.tests().len() {
            1 => format!("this {}×{} grid", self.shape().0, self.shape().1),
            count => format!("these {}", counted(count, "test")),
        }
    }

    /// All of it if that fits in a line about something else, and otherwise only its size.
    pub fn in_short(&self) -> String {
        let size = || match &self.tests {
            Some(tests) => counted(tests.all.len(), "test"),
            None => format!("a grid of {}×{}", self.grid.rows(), self.grid.cols()),
        };
        whole_or_absent(self).unwrap_or_else(size)
    }

    /// The cells of all the arguments, in all its tests.
    pub fn cells(&self) -> usize {
        let others = self.tests().iter().flat_map(Self::others);
        self.size() + others.map(|table| table.cells.len()).sum::<usize>()
    }

    /// The part of [`Rules::cost`](super::Rules::cost) that is not solving.
    pub fn handling_cost(&self) -> u64 {
        HANDLING_PER_CELL * self.cells() as u64 + HANDLING_PER_INPUT
    }

    pub fn complexity(&self, blank: i32) -> Complexity {
        let mut total = Complexity { cells: self.cells(), filled: 0, magnitude: 0, shape: (0, 0) };
        for test in self.tests() {
            let ((rows, cols), mut in_grid) = (test.shape(), 0);
            // The stand-in for an empty grid does not count.
            total.cells -= test.area() - rows * cols;
            for cell in test.grid.cells()[..rows * cols].iter().filter(|&&cell| cell != blank) {
                total.filled += 1;
                in_grid += u64::from(cell.unsigned_abs());
            }
            let others = test.others().iter().flat_map(|table| &table.cells);
            total.magnitude += u128::from(in_grid)
                + others.map(|cell| u128::from(cell.unsigned_abs())).sum::<u128>();
            total.shape = (total.shape.0 + rows, total.shape.1 + cols);
        }
        total
    }

    /// For file names, and for knowing an input again without keeping it.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for test in self.tests() {
            test.grid.hash(&mut hasher);
            if test.has_empty_grid() {
                test.shape().hash(&mut hasher);
            }
            Hash::hash_slice(test.others(), &mut hasher);
        }
        hasher.finish()
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.tests.is_some() {
            return write!(f, "{}", serde_json::json!({ "tests": self.arguments_of_tests() }));
        }
        let Some(rest) = &self.rest else { return fmt::Display::fmt(&self.grid, f) };
        match &self.written_as(&rest.signature.parameters)[..] {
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
