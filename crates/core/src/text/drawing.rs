//! Drawing grids and routes for a terminal.

use std::fmt::{Display, Write};
use std::ops::Range;

use super::{Ink, Style};

/// The page that [`Problem::draw`](crate::Problem::draw) draws on.
pub struct Drawing {
    text: String,
    style: Style,
}

/// A text and its colour.
pub type Cell = (String, Ink);

const MOST_ROWS: usize = 100;
const MOST_BANDS: usize = 5;
const MOST_ITEMS: usize = 40;

impl Drawing {
    #[doc(hidden)]
    pub fn new(style: Style) -> Self {
        Self { text: String::new(), style }
    }

    #[doc(hidden)]
    pub fn finish(self) -> String {
        self.text
    }

    /// Adds a line of text, wrapped between words.
    pub fn line(&mut self, text: impl Display) {
        self.text += &self.style.wrap(&text.to_string());
        self.end_line();
    }

    /// Adds a table of `cell(row, column)` with numbered rows and columns. A wide one is cut into
    /// bands, and a very long one loses its middle.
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
    /// A map of one character to a cell, whose rows and columns have these numbers.
    pub(crate) fn numbered(&mut self, rows: &[i64], cols: &[i64], cell: impl Fn(i64, i64) -> char) {
        let [margin, pitch] = [rows, cols]
            .map(|lines| 1 + lines.iter().map(|it| it.to_string().len()).max().unwrap_or(0));
        let ruler: String = cols.iter().map(|col| format!("{col:>pitch$}")).collect();
        self.rows([vec![(format!("{:margin$}{ruler}", ""), Ink::Faint)]]);
        for &row in rows {
            let cells = cols.iter().map(|&col| format!("{:>pitch$}", cell(row, col))).collect();
            self.rows([vec![(format!("{row:>margin$}"), Ink::Faint), (cells, Ink::Plain)]]);
        }
    }

    pub fn is_full(&self) -> bool {
        self.style.full
    }

    /// Like [`Self::table`], in colour, and never leaving out the cell at `focus`.
    pub fn map(
        &mut self,
        (rows, cols): (usize, usize),
        focus: (usize, usize),
        cell: impl Fn(usize, usize) -> Cell,
    ) {
        if rows == 0 || cols == 0 {
            return;
        }
        let positions = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        let widest = positions.map(|(row, col)| cell(row, col).0.chars().count()).max();
        let widest = widest.unwrap_or(1).max(1);
        let margin = (rows - 1).to_string().len() + 2;
        let room = self.style.width.saturating_sub(margin + 1);
        // Single characters stay legible without gaps, and a map reads best in one piece.
        let pitch = if widest == 1 && cols * 2 > room { 1 } else { widest + 1 };
        let band = (room / pitch).max(1);

        let bands = self.shown(cols.div_ceil(band), MOST_BANDS, focus.1 / band, 1);
        self.with_gaps(
            &bands,
            |gap| format!("columns {}", span(gap, band, cols)),
            |this, index| {
                let columns = index * band..cols.min((index + 1) * band);
                this.ruler(margin, pitch, columns.clone());
                let shown_rows = this.shown(rows, MOST_ROWS, focus.0, 8);
                this.with_gaps(
                    &shown_rows,
                    |gap| format!("rows {}", span(gap, 1, rows)),
                    |this, row| {
                        this.put(&format!("{row:>margin$} "), Ink::Faint);
                        for col in columns.clone() {
                            let (text, ink) = cell(row, col);
                            this.put(&format!("{text:>pitch$}"), ink);
                        }
                        this.end_line();
                    },
                );
            },
        );
    }

    /// Adds rows of cells as they are, without numbering or bands.
    pub fn rows(&mut self, rows: impl IntoIterator<Item = Vec<Cell>>) {
        for row in rows {
            self.text.push_str("  ");
            row.iter().for_each(|(text, ink)| self.put(text, *ink));
            self.end_line();
        }
    }

    /// Adds small titled maps of one-character cells, side by side as far as they fit.
    pub fn panels(
        &mut self,
        (rows, cols): (usize, usize),
        titles: &[String],
        cell: impl Fn(usize, usize, usize) -> Cell,
    ) {
        let longest_title = titles.iter().map(|title| title.chars().count()).max().unwrap_or(0);
        let pitch = longest_title.max(2 * cols) + 3;
        let indexes: Vec<usize> = (0..titles.len()).collect();
        for shelf in indexes.chunks((self.style.width / pitch).max(1)) {
            self.line("");
            let title = |&panel: &usize| (format!("{:pitch$}", titles[panel]), Ink::Plain);
            self.rows([shelf.iter().map(title).collect()]);
            self.rows((0..rows).map(|row| {
                let panel_row = |&panel: &usize| {
                    let cells = (0..cols).map(|col| cell(panel, row, col));
                    let spaced = cells.map(|(text, ink)| (text + " ", ink));
                    spaced.chain([(" ".repeat(pitch - 2 * cols), Ink::Plain)]).collect::<Vec<_>>()
                };
                shelf.iter().flat_map(panel_row).collect()
            }));
        }
    }

    /// Adds a line for each of `count` things, leaving out the middle of a long list.
    pub fn list(&mut self, count: usize, things: &str, item: impl Fn(usize) -> String) {
        let shown = self.shown(count, MOST_ITEMS, 0, MOST_ITEMS / 4);
        self.with_gaps(
            &shown,
            |gap| format!("{} {things}", gap.len()),
            |this, index| {
                this.line(format_args!("  {}", item(index)));
            },
        );
    }

    pub fn fits(&self, columns: usize) -> bool {
        columns <= self.style.width
    }

    /// All of `0..count` if that is few enough, else `keep` at each end and round `focus`.
    fn shown(&self, count: usize, most: usize, focus: usize, keep: usize) -> Vec<usize> {
        let all = self.style.full || count <= most;
        let near = |index: usize, anchor: usize| index.abs_diff(anchor) < keep;
        (0..count)
            .filter(|&index| all || [0, focus, count - 1].iter().any(|&at| near(index, at)))
            .collect()
    }

    fn with_gaps(
        &mut self,
        shown: &[usize],
        name: impl Fn(Range<usize>) -> String,
        mut draw: impl FnMut(&mut Self, usize),
    ) {
        let mut next = 0;
        for &index in shown {
            if index > next {
                self.put(&format!("  ... {} left out", name(next..index)), Ink::Faint);
                self.end_line();
            }
            draw(self, index);
            next = index + 1;
        }
    }

    /// Numbers as many of the columns as there is room for.
    fn ruler(&mut self, margin: usize, pitch: usize, columns: Range<usize>) {
        let digits = (columns.end - 1).to_string().len();
        let step = [1, 5, 10].into_iter().find(|step| step * pitch > digits).unwrap_or(10);
        let mut ruler = String::new();
        for col in columns.clone().filter(|col| col % step == 0) {
            let end = margin + 1 + (col - columns.start + 1) * pitch;
            let _ = write!(ruler, "{col:>0$}", end.saturating_sub(ruler.len()));
        }
        self.put(&ruler, Ink::Faint);
        self.end_line();
    }

    fn put(&mut self, text: &str, ink: Ink) {
        self.text += &self.style.paint(text, ink);
    }

    fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }
}

fn span(groups: Range<usize>, group: usize, total: usize) -> String {
    format!("{} to {}", groups.start * group, total.min(groups.end * group) - 1)
}
