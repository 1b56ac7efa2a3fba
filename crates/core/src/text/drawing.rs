//! Drawing grids and routes for a terminal.

use std::fmt::Display;

use textwrap::core::display_width;

use super::{Ink, Style, padded, window};

/// The page that [`Problem::draw`](crate::Problem::draw) draws on. A blank line ends a paragraph, and the report of a
/// failure shows as many paragraphs as fit its screen.
pub struct Drawing {
    text: String,
    style: Style,
    /// Of one table.
    pub(crate) most_rows: usize,
}

/// A text and its colour.
pub type Cell = (String, Ink);

/// Enough for the largest forest.
const MOST_ROWS: usize = 50;
/// Of a list. Nobody reads more.
const MOST_ITEMS: usize = 40;

impl Drawing {
    #[doc(hidden)]
    pub fn new(style: Style) -> Self {
        Self { text: String::new(), style, most_rows: MOST_ROWS }
    }

    #[doc(hidden)]
    pub fn finish(self) -> String {
        self.text
    }

    /// Adds a line of text, wrapped between words.
    pub fn line(&mut self, text: impl Display) {
        self.text += &(self.style.wrap(&text.to_string()) + "\n");
    }

    /// Adds a table of `cell(row, column)` with numbered rows and columns. Of a large one, only a corner is shown.
    pub fn table<T: Display>(
        &mut self,
        rows: usize,
        cols: usize,
        cell: impl Fn(usize, usize) -> T,
    ) {
        self.map((rows, cols), (0, 0), |row, col| (cell(row, col).to_string(), Ink::Plain));
    }
}

/// These are public only for the built-in problems.
#[doc(hidden)]
impl Drawing {
    pub fn is_full(&self) -> bool {
        self.style.full
    }

    pub fn fits(&self, columns: usize) -> bool {
        columns <= self.style.width
    }

    /// Like [`Self::table`], in colour, and cropped round the cell at `focus`.
    pub fn map(
        &mut self,
        (rows, cols): (usize, usize),
        focus: (usize, usize),
        cell: impl Fn(usize, usize) -> Cell,
    ) {
        let shown_rows = window(rows, focus.0, if self.style.full { rows } else { self.most_rows });
        let mut widest = 1;
        for row in shown_rows.clone() {
            widest = (0..cols).map(|col| display_width(&cell(row, col).0)).fold(widest, usize::max);
        }
        let room = self.style.width.saturating_sub(format!("  {rows} ").len());
        // Single characters stay legible without gaps, and a map reads best in one piece.
        let pitch = if widest == 1 && cols * 2 > room { 1 } else { widest + 1 };
        let shown_cols =
            window(cols, focus.1, if self.style.full { cols } else { (room / pitch).max(1) });

        let [top, side] =
            [&shown_cols, &shown_rows].map(|it| Vec::from_iter(it.clone().map(|line| line as i64)));
        self.numbered(&side, &top, pitch, |row, col| cell(row as usize, col as usize));
        if (shown_rows.len(), shown_cols.len()) != (rows, cols) {
            self.rows([vec![(format!("  (a part of {rows}×{cols})"), Ink::Faint)]]);
        }
    }

    /// Adds the cells of the rows and columns that have these numbers, each `pitch` characters wide.
    pub(crate) fn numbered(
        &mut self,
        rows: &[i64],
        cols: &[i64],
        pitch: usize,
        cell: impl Fn(i64, i64) -> Cell,
    ) {
        let Some(margin) = rows.iter().map(|row| format!("  {row}").len()).max() else { return };
        let widest_number = cols.iter().map(|col| col.to_string().len()).max().unwrap_or(0);
        let mut ruler = String::new();
        for (index, col) in cols.iter().enumerate() {
            // Narrow columns get a number only now and then.
            let room = (margin + 1 + (index + 1) * pitch).saturating_sub(ruler.len());
            if pitch > widest_number || col % 5 == 0 {
                ruler += &format!("{col:>room$}");
            }
        }
        self.rows([vec![(ruler, Ink::Faint)]]);
        for &row in rows {
            let mut line = vec![(format!("{row:>margin$} "), Ink::Faint)];
            for &col in cols {
                let (text, ink) = cell(row, col);
                line.push((padded(&text, pitch), ink));
            }
            self.rows([line]);
        }
    }

    /// Adds rows of cells as they are, without numbers.
    pub fn rows(&mut self, rows: impl IntoIterator<Item = Vec<Cell>>) {
        for row in rows {
            let line =
                String::from_iter(row.iter().map(|(text, ink)| self.style.paint(text, *ink)));
            self.text += &format!("{}\n", line.trim_end());
        }
    }

    /// Adds a line for each of `count` things, or for the first of a long list.
    pub fn list(&mut self, count: usize, things: &str, item: impl Fn(usize) -> String) {
        let shown = if self.style.full { count } else { count.min(MOST_ITEMS) };
        (0..shown).for_each(|index| self.line(format_args!("  {}", item(index))));
        if shown < count {
            self.rows([vec![(format!("  ({} more {things})", count - shown), Ink::Faint)]]);
        }
    }
}
