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
pub(crate) struct Input {
    grid: Arc<Grid>,
    /// None for a lone grid of numbers.
    rest: Option<Arc<Rest>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Rest {
    signature: Arc<Signature>,
    /// The arguments in their order, with the grid left out.
    others: Vec<Table>,
}

/// What shrinking lowers. The fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Complexity {
    /// Those of all the arguments.
    pub cells: usize,
    /// The grid's cells that are not blank.
    pub filled: usize,
    /// The absolute values of those and of the other arguments, added up.
    magnitude: u128,
    /// Of two grids that tie otherwise, the one with fewer rows reads better.
    rows: usize,
}

impl Input {
    pub fn new(grid: Grid) -> Self {
        Self { grid: Arc::new(grid), rest: None }
    }

    /// From a table for each parameter.
    pub fn of(signature: &Arc<Signature>, mut tables: Vec<Table>) -> Result<Self, String> {
        for (table, _) in
            tables.iter_mut().zip(&signature.parameters).filter(|(_, it)| it.is_ragged)
        {
            *table = Table::of_words(&table.words());
        }
        let (table, name) =
            (tables.remove(signature.grid), &signature.parameters[signature.grid].name);
        let cells: Result<Vec<i32>, _> = table.cells.iter().map(|&cell| cell.try_into()).collect();
        let cells = cells.map_err(|_| format!("`{name}` has a cell beyond 32 bits"))?;
        if cells.is_empty() {
            return Err(format!("`{name}` has no cells"));
        }
        // JSON cannot say how wide an empty table is, so all of them must be equal.
        tables.iter_mut().filter(|table| table.rows == 0).for_each(|table| table.cols = 0);
        let grid = Arc::new(Grid::from_cells(table.rows, table.cols, cells));
        let rest = Rest { signature: Arc::clone(signature), others: tables };
        Ok(Self { grid, rest: (!signature.is_one_grid()).then(|| Arc::new(rest)) })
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

    pub fn is_one_grid(&self) -> bool {
        self.rest.is_none()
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
        let cells = self.grid.cells().iter().map(|&cell| cell.into()).collect();
        let grid = Table { rows: self.grid.rows(), cols: self.grid.cols(), cells };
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

    /// The grid as JSON, with any characters as characters.
    pub fn grid_json(&self) -> Value {
        self.arguments().swap_remove(self.signature().grid)
    }

    /// All of it if that fits in a line about something else, and otherwise only its size.
    pub fn in_short(&self) -> String {
        let size = || format!("a grid of {}×{}", self.grid.rows(), self.grid.cols());
        whole_or_absent(self).unwrap_or_else(size)
    }

    /// The cells of all the arguments.
    pub fn cells(&self) -> usize {
        self.area() + self.others().iter().map(|table| table.cells.len()).sum::<usize>()
    }

    /// The part of [`Rules::cost`](super::Rules::cost) that is not solving.
    pub fn handling_cost(&self) -> u64 {
        HANDLING_PER_CELL * self.cells() as u64 + HANDLING_PER_INPUT
    }

    pub fn complexity(&self, blank: i32) -> Complexity {
        let (mut filled, mut in_grid) = (0, 0);
        for cell in self.grid.cells().iter().filter(|&&cell| cell != blank) {
            filled += 1;
            in_grid += u64::from(cell.unsigned_abs());
        }
        let others = self.others().iter().flat_map(|table| &table.cells);
        let in_others: u128 = others.map(|cell| u128::from(cell.unsigned_abs())).sum();
        let magnitude = u128::from(in_grid) + in_others;
        Complexity { cells: self.cells(), filled, magnitude, rows: self.grid.rows() }
    }

    /// For file names, and for knowing an input again without keeping it.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.grid.hash(&mut hasher);
        Hash::hash_slice(self.others(), &mut hasher);
        hasher.finish()
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
