//! Grids in brackets, in any language.
//!
//! Text is passed over until a number directly follows an opening bracket. That bracket opens a
//! row, the one before it the grid, and from there on every token has to fit.

use super::code;
use super::labels::Label;
use super::lines::Line;
use super::tokens::{self, Token, integer};
use super::{LEFT_OUT, Place, ReadError, ensure_short, would_change};
use crate::model::Rules;
use crate::text::clipped;

const DEEPEST: usize = 32;

pub(super) enum Found {
    Grid {
        line: usize,
        rows: Vec<Vec<i64>>,
    },
    /// A row with no bracket round it and its fellows.
    Row(Vec<i64>),
    Label(Label),
    /// A number outside any grid.
    Number,
}

struct Frame {
    bracket: char,
    place: Place,
    /// The word before the bracket, if any.
    constructor: String,
    cells: Vec<i64>,
    rows: Vec<Vec<i64>>,
}

/// What the line has held so far, outside grids.
#[derive(Clone, Copy, Default, PartialEq)]
enum Context {
    /// Nothing, a label or a declaration.
    #[default]
    Start,
    Rows,
    Grid,
    Text,
}

#[derive(Default)]
pub(super) struct Literal {
    open: Vec<Frame>,
    /// Whether the open brackets are known to hold a grid.
    committed: bool,
    /// Square brackets left open round a finished grid, as in a list of grids.
    outer: Vec<Place>,
    /// The words since the last bracket, which are a constructor if another one follows.
    words: Vec<(Place, String)>,
    after_comma: bool,
    /// Whether this grid's cells are separated by commas, once two have shown it.
    uses_commas: Option<bool>,
    in_comment: bool,
    bytes: usize,
    context: Context,
}

impl Literal {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty() || self.in_comment
    }

    pub fn finish(&mut self) -> Result<(), ReadError> {
        let is_grid = self.committed || self.looks_like_grid();
        let unclosed =
            self.open.last().filter(|_| is_grid).map(|frame| frame.place).or(self.outer.pop());
        *self = Self::default();
        unclosed.map_or(Ok(()), |place| Err(place.error("the bracket opened here is not closed")))
    }

    pub fn line(&mut self, line: &Line, rules: &dyn Rules) -> Result<Vec<Found>, ReadError> {
        self.bytes = line.bytes + if self.open.is_empty() { 0 } else { self.bytes };
        if let Some(first) = self.open.first() {
            ensure_short(rules, self.bytes, first.place.line)?;
        }
        if self.open.is_empty() {
            self.context = Context::Start;
            self.words.clear();
        }
        let mut at = if self.committed { 0 } else { declaration_length(&line.chars) };
        let mut found = Vec::new();
        while let Some((index, token)) = {
            let in_grid =
                !self.open.is_empty() || matches!(self.context, Context::Rows | Context::Grid);
            tokens::next(&line.chars, &mut at, &mut self.in_comment, in_grid)
        } {
            let place = line.place(index);
            let is_comma = matches!(token, Token::Comma);
            match token {
                Token::Call(name) if !self.committed || code::is_conversion(&name) => continue,
                Token::Open(bracket) => self.open(bracket, place)?,
                Token::Word(word) | Token::Call(word) => self.words.push((place, word)),
                token if self.commits(&token, place)? => {
                    let (start, converters) = self.surroundings(&token);
                    let closed = self.within_grid(token, place)?;
                    if closed.is_some() {
                        refuse_changes(line, start, at, converters)?;
                    }
                    found.extend(closed);
                }
                token => found.extend(self.outside_grid(token, place)?),
            }
            self.after_comma = is_comma;
        }
        Ok(found)
    }

    fn open(&mut self, bracket: char, place: Place) -> Result<(), ReadError> {
        if self.open.len() + self.outer.len() == DEEPEST {
            return Err(place.error(format_args!("brackets may be nested at most {DEEPEST} deep")));
        }
        if self.open.last().is_some_and(|frame| !frame.cells.is_empty()) {
            return Err(
                place.error("a bracket opens among the cells of a row; is a closing one missing?")
            );
        }
        if self.open.is_empty()
            && (self.words.len() > 2 || bracket == '(' && self.words.last().is_some_and(is_prose))
        {
            self.context = Context::Text;
        }
        // Python's prompt for a further line looks the same as rows that are left out.
        let is_prompt = |at: &Place| at.column == 1 && at.line == place.line;
        let is_gap = |(at, word): &&(Place, String)| word.starts_with("..") && !is_prompt(at);
        if let Some((at, _)) = self.words.iter().find(is_gap).filter(|_| !self.open.is_empty()) {
            return Err(at.error(LEFT_OUT));
        }
        let word = self.words.drain(..).next_back().map(|(_, word)| word);
        let constructor = word.filter(|word| !word.starts_with("..")).unwrap_or_default();
        self.open.push(Frame { bracket, place, constructor, cells: Vec::new(), rows: Vec::new() });
        Ok(())
    }

    /// Where the bracket that a token closes was opened, and how many calls round it only convert it.
    fn surroundings(&self, token: &Token) -> (Option<Place>, usize) {
        let (Token::Close(_), Some((closing, outer))) = (token, self.open.split_last()) else {
            return (None, 0);
        };
        let converts = |it: &&Frame| it.bracket == '(' && code::only_converts(&it.constructor);
        (Some(closing.place), outer.iter().rev().take_while(converts).count())
    }

    fn looks_like_grid(&self) -> bool {
        matches!(&self.open[..], [.., outer, inner] if outer.bracket == inner.bracket && inner.bracket != '(')
    }

    /// Whether `token` is part of a grid, which it may be the first to show.
    fn commits(&mut self, token: &Token, place: Place) -> Result<bool, ReadError> {
        let starts_row = matches!(token, Token::Number(_)) && self.words.is_empty();
        self.committed |= self.looks_like_grid()
            || match (self.open.len(), self.context) {
                (0, _) => false,
                (1, Context::Text) => false,
                (1, Context::Grid) if starts_row => {
                    return Err(place.error("a row follows the end of the grid"));
                }
                (1, Context::Start | Context::Rows) if self.open[0].bracket == '[' => {
                    !matches!(token, Token::Close(_))
                }
                _ => starts_row,
            };
        Ok(self.committed)
    }

    fn outside_grid(&mut self, token: Token, place: Place) -> Result<Option<Found>, ReadError> {
        let had_bracket = !self.open.is_empty();
        self.open.clear();
        self.words.clear();
        match (&token, self.context) {
            (Token::Close(']'), _) if !had_bracket && self.outer.pop().is_some() => {}
            (Token::Close(']'), Context::Grid) | (Token::Close(_), Context::Rows)
                if !had_bracket =>
            {
                return Err(place.error("this bracket closes nothing"));
            }
            (Token::Number(_), Context::Rows) => {
                return Err(place.error("a number stands outside the brackets of a row"));
            }
            (Token::Label(label), _) => {
                self.context = Context::Start;
                return Ok(Some(Found::Label(*label)));
            }
            (Token::Comma | Token::Other(';'), Context::Rows)
            | (Token::Comma | Token::Close(_), Context::Grid) => {}
            (Token::Number(_), Context::Start) if !had_bracket => {
                self.context = Context::Text;
                return Ok(Some(Found::Number));
            }
            (Token::Other('='), _) => self.context = Context::Start,
            _ => self.context = Context::Text,
        }
        Ok(None)
    }

    fn within_grid(&mut self, token: Token, place: Place) -> Result<Option<Found>, ReadError> {
        if let Some((place, word)) = self.words.first() {
            return Err(place.error(format_args!("`{}` is not an integer", clipped(word, 30))));
        }
        let Some(frame) = self.open.last_mut() else { return Ok(None) };
        match token {
            Token::Number(_) if !frame.rows.is_empty() => {
                Err(place.error("a number stands where a row should"))
            }
            Token::Number(text) => {
                if !frame.cells.is_empty()
                    && *self.uses_commas.get_or_insert(self.after_comma) != self.after_comma
                {
                    return Err(place.error("some cells are separated by commas, and some are not"));
                }
                frame.cells.push(integer(&text).map_err(|why| place.error(why))?);
                Ok(None)
            }
            Token::Comma if self.after_comma || frame.cells.is_empty() && frame.rows.is_empty() => {
                Err(place.error("nothing comes before this comma"))
            }
            Token::Close(bracket) => self.close(bracket, place),
            Token::Other(character) => {
                Err(place.error(format_args!("`{character}` does not belong in a grid")))
            }
            _ => Ok(None),
        }
    }

    fn close(&mut self, bracket: char, place: Place) -> Result<Option<Found>, ReadError> {
        let Some(mut frame) = self.open.pop() else { return Ok(None) };
        if !matches!((frame.bracket, bracket), ('[', ']') | ('{', '}') | ('(', ')')) {
            let Place { line, column } = frame.place;
            let why = format!(
                "`{bracket}` does not close the `{}` at line {line}, column {column}",
                frame.bracket
            );
            return Err(place.error(why));
        }
        // Parentheses round a single row only convert it, as in `Vec::from([1, 2])`.
        let converts = frame.bracket == '(' && frame.rows.len() == 1 && !self.open.is_empty();
        let is_known = match self.open.last() {
            _ if frame.bracket != '(' => true,
            Some(outer) if converts => {
                outer.bracket == '(' || code::only_converts(&frame.constructor)
            }
            _ => !frame.rows.is_empty() || code::lists_its_arguments(&frame.constructor),
        };
        if !is_known {
            let name = clipped(&frame.constructor, 30);
            return Err(frame
                .place
                .error(format_args!("`{name}(...)` is not known to be a row or an integer")));
        }
        let found = if frame.rows.is_empty() || converts {
            let row = frame.rows.pop().unwrap_or(frame.cells);
            if let Some(parent) = self.open.last_mut() {
                parent.rows.push(row);
                return Ok(None);
            }
            self.context = Context::Rows;
            Found::Row(row)
        } else {
            if self.open.iter().any(|outer| !outer.rows.is_empty()) {
                return Err(frame.place.error("this row holds rows, where it should hold numbers"));
            }
            if let Some(outer) = self.open.iter().find(|it| code::rearranges(&it.constructor)) {
                return Err(outer.place.error(would_change(&outer.constructor)));
            }
            self.outer.extend(
                self.open.drain(..).filter(|outer| outer.bracket == '[').map(|outer| outer.place),
            );
            self.context = Context::Grid;
            Found::Grid { line: frame.place.line, rows: frame.rows }
        };
        (self.committed, self.uses_commas) = (false, None);
        Ok(Some(found))
    }
}

/// For a literal that was opened at `start`, and ends at this index of the line.
fn refuse_changes(
    line: &Line,
    start: Option<Place>,
    end: usize,
    converters: usize,
) -> Result<(), ReadError> {
    let start = start.filter(|start| start.line == line.number);
    let before = || code::change_before(&line.chars[..start?.column - 1]);
    match code::change_after(&line.chars[end..], converters).or_else(before) {
        None => Ok(()),
        Some(code) => Err(line.place(end - 1).error(would_change(&code))),
    }
}

/// A word before `(` that is not a constructor such as `List.of`, as in "from (0,0)".
fn is_prose((_, word): &(Place, String)) -> bool {
    !word.contains(['.', ':', '!'])
}

/// The length of what comes before `=`, if that is a declaration whose type has brackets of its
/// own, as in Rust's `let grid: [[i32; 3]; 3] =`.
fn declaration_length(chars: &[char]) -> usize {
    let Some(equals) = chars.iter().position(|&character| character == '=') else { return 0 };
    let before = &chars[..equals];
    let has_type = before.windows(2).any(|two| two[0] == '[' && "iuV".contains(two[1]));
    let has_row = before
        .windows(2)
        .any(|two| "[{(".contains(two[0]) && (two[1].is_ascii_digit() || two[1] == '-'));
    if has_type && !has_row { equals } else { 0 }
}
