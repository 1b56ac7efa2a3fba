//! The parameters of a problem's function, and how their values are written.

use std::fmt::Write;
use std::sync::Arc;

use serde_json::Value;

use super::table::{NO_LETTER, Table};
use crate::text::{counted, glimpse};

/// The characters that an argument may hold: printable ASCII, which every language reads alike.
pub(crate) const CHARACTERS: (i64, i64) = (b' ' as i64, b'~' as i64);
/// A list of no rows cannot say how wide it is, so such a grid is written `{"columns":3}`.
const COLUMNS: &str = "columns";

#[derive(Clone, PartialEq)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    /// The one that gives an input its size: the first grid, or else the list that can be longest. If it
    /// is a single number, all the single numbers do.
    pub main: usize,
}

/// The arguments of one call, in the function's order.
pub type Test = Arc<[Table]>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameter {
    pub name: String,
    /// How many indexes lead to a number or a character: 1 for a list or a word, 2 for a grid.
    pub depth: usize,
    pub notation: Notation,
    /// Whether its rows are words, which may differ in length.
    pub is_ragged: bool,
    /// The columns that hold characters, in a table that otherwise holds numbers.
    pub letter_columns: Vec<usize>,
    /// Whether it has a width even with no rows, as an image has and a list of rows has not.
    pub has_own_width: bool,
    /// For a single number of a problem with no grid, the value nearest to 0 that the rules allow.
    pub least: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Notation {
    #[default]
    Numbers,
    /// `["a","b"]`
    Characters,
    /// `"ab"`
    Strings,
    /// A string of any characters and line breaks: all that a program reads, with no description.
    FreeText,
}

/// One grid of numbers.
impl Default for Signature {
    fn default() -> Self {
        Self::new(vec![Parameter::new("grid", 2, Notation::Numbers)])
    }
}

impl Signature {
    /// Until the bounds are known, the main parameter is the first of those with the most dimensions.
    pub fn new(parameters: Vec<Parameter>) -> Self {
        let rank = |&index: &usize| (parameters[index].is_grid(), parameters[index].depth);
        Self { main: (0..parameters.len()).rev().max_by_key(rank).unwrap_or(0), parameters }
    }

    pub fn main_parameter(&self) -> &Parameter {
        &self.parameters[self.main]
    }

    pub fn has_grid(&self) -> bool {
        self.main_parameter().is_grid()
    }

    pub fn is_free_text(&self) -> bool {
        self.main_parameter().notation == Notation::FreeText
    }

    pub fn is_sized_by_numbers(&self) -> bool {
        self.main_parameter().depth == 0
    }

    /// Whether an input is nothing but a grid of numbers.
    pub fn is_one_grid(&self) -> bool {
        matches!(&self.parameters[..], [only] if only.is_grid() && !only.is_text() && only.letter_columns.is_empty())
    }

    /// Gives each table its one way to be held. None if a list or a single value has another shape.
    pub fn test(&self, mut tables: Vec<Table>) -> Option<Test> {
        for (table, parameter) in tables.iter_mut().zip(&self.parameters) {
            if parameter.depth < 2 && table.rows != 1 || parameter.depth == 0 && table.cols != 1 {
                return None;
            } else if parameter.is_ragged {
                *table = Table::of_words(&table.words());
            } else if table.rows == 0 && !parameter.has_own_width {
                table.cols = 0;
            }
        }
        Some(tables.into())
    }

    /// From a JSON value for each parameter.
    pub fn read(&self, values: &[Value]) -> Result<Test, String> {
        if values.len() != self.parameters.len() {
            let (given, due) = (counted(values.len(), "argument"), self.parameters.len());
            return Err(format!("it has {given}, and the problem has {due}"));
        }
        let tables = self.parameters.iter().zip(values).map(|(it, value)| it.read(value));
        Ok(self.test(tables.collect::<Result<_, _>>()?).expect("each is read in its shape"))
    }
}

impl Parameter {
    pub fn new(name: &str, depth: usize, notation: Notation) -> Self {
        Self { name: name.into(), depth, notation, ..Self::default() }
    }

    pub fn is_grid(&self) -> bool {
        self.depth == 2 && !self.is_ragged
    }

    /// The cells that a row of this argument really has.
    pub fn row<'a>(&self, table: &'a Table, row: usize) -> &'a [i64] {
        let cells = table.row(row);
        if self.is_ragged { &cells[..cells.partition_point(|&it| it != NO_LETTER)] } else { cells }
    }

    pub fn is_text(&self) -> bool {
        self.notation != Notation::Numbers
    }

    pub fn has_text_in(&self, col: usize) -> bool {
        self.is_text() || self.letter_columns.contains(&col)
    }

    /// A value as compact JSON.
    pub fn write(&self, table: &Table) -> String {
        let row = |row: usize| match self.notation {
            Notation::Strings | Notation::FreeText => {
                Value::from(text(self.row(table, row))).to_string()
            }
            _ => {
                let mut list = String::from("[");
                for (col, &cell) in self.row(table, row).iter().enumerate() {
                    list += if col > 0 { "," } else { "" };
                    self.write_cell(cell, col, &mut list);
                }
                list + "]"
            }
        };
        match self.depth {
            0 => self.cell(table.cells[0]),
            1 => row(0),
            _ if table.rows == 0 && table.cols > 0 => format!(r#"{{"{COLUMNS}":{}}}"#, table.cols),
            _ => format!("[{}]", (0..table.rows).map(row).collect::<Vec<_>>().join(",")),
        }
    }

    /// One number or character as JSON.
    pub fn cell(&self, cell: i64) -> String {
        let mut json = String::new();
        self.write_cell(cell, usize::MAX, &mut json);
        json
    }

    fn write_cell(&self, cell: i64, col: usize, json: &mut String) {
        let _ = match cell as u8 as char {
            _ if !self.has_text_in(col) => write!(json, "{cell}"),
            special @ ('"' | '\\') => write!(json, "\"\\{special}\""),
            character => write!(json, "\"{character}\""),
        };
    }

    /// Reads a value. Characters may come one by one or as strings, whatever the notation.
    pub fn read(&self, value: &Value) -> Result<Table, String> {
        let rows = match (self.depth, value) {
            (0, _) => vec![vec![self.read_cell(0, value)?]],
            (1, _) => vec![self.read_row(value)?],
            (_, Value::Array(rows)) => {
                rows.iter().map(|row| self.read_row(row)).collect::<Result<_, _>>()?
            }
            _ => {
                let cols = value[COLUMNS].as_u64().and_then(|cols| cols.try_into().ok());
                let cols = cols.ok_or_else(|| self.misfit(value, "a list of rows"))?;
                return Ok(Table::filled(0, cols, 0));
            }
        };
        if self.is_ragged {
            return Ok(Table::of_words(&rows));
        }
        let cols = rows.first().map_or(0, Vec::len);
        if let Some(odd) = rows.iter().position(|row| row.len() != cols) {
            let (name, cells) = (&self.name, counted(rows[odd].len(), "cell"));
            return Err(format!("row {odd} of `{name}` has {cells} where row 0 has {cols}"));
        }
        Ok(Table { rows: rows.len(), cols, cells: rows.concat() })
    }

    fn read_row(&self, value: &Value) -> Result<Vec<i64>, String> {
        match value {
            Value::Array(cells) => {
                cells.iter().enumerate().map(|(col, cell)| self.read_cell(col, cell)).collect()
            }
            Value::String(text) if self.notation == Notation::FreeText => {
                Ok(text.chars().map(|it| it as i64).collect())
            }
            Value::String(text) if self.is_text() => {
                codes(text).ok_or_else(|| self.misfit(value, "printable ASCII"))
            }
            _ => Err(self.misfit(value, "a list")),
        }
    }

    fn read_cell(&self, col: usize, value: &Value) -> Result<i64, String> {
        if !self.has_text_in(col) {
            // A data frame writes 3 as `3.0`.
            let whole =
                || value.as_f64().filter(|&it| it == f64::from(it as i32)).map(|it| it as i64);
            return value.as_i64().or_else(whole).ok_or_else(|| {
                self.misfit(value, "an integer of up to 64 bits, in plain digits,")
            });
        }
        match value.as_str().and_then(codes).as_deref() {
            Some(&[code]) => Ok(code),
            _ => Err(self.misfit(value, "one character of printable ASCII")),
        }
    }

    fn misfit(&self, value: &Value, due: &str) -> String {
        format!("`{}` has {} where {due} belongs", self.name, glimpse(value))
    }
}

pub fn text(codes: &[i64]) -> String {
    codes.iter().filter_map(|&code| char::from_u32(code as u32)).collect()
}

fn codes(text: &str) -> Option<Vec<i64>> {
    let codes: Vec<i64> = text.bytes().map(i64::from).collect();
    codes.iter().all(|code| (CHARACTERS.0..=CHARACTERS.1).contains(code)).then_some(codes)
}
