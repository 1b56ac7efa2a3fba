//! Splitting input into lines of plain characters.

use std::io::{BufRead, ErrorKind};

use super::{Place, ReadError, ensure_short};
use crate::model::Rules;

pub(super) struct Line {
    pub number: usize,
    pub bytes: usize,
    /// What has been dealt with is overwritten with spaces, so that columns stay true.
    pub chars: Vec<char>,
}

impl Line {
    pub fn place(&self, index: usize) -> Place {
        Place { line: self.number, column: index + 1 }
    }

    pub fn text(&self) -> String {
        self.chars.iter().collect::<String>().trim().into()
    }

    pub fn is_blank(&self) -> bool {
        self.chars.iter().all(|character| character.is_whitespace())
    }

    pub fn has_brackets(&self) -> bool {
        self.chars.iter().any(|&character| "[]{}()".contains(character))
    }
}

pub(super) struct Lines<R> {
    input: R,
    number: usize,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, number: 0, after_carriage_return: false }
    }

    /// A line ends with LF, CRLF or CR.
    pub fn next_line(&mut self, rules: &dyn Rules) -> Result<Option<Line>, ReadError> {
        self.number += 1;
        let mut bytes = Vec::new();
        loop {
            let buffer = match self.input.fill_buf() {
                Ok([]) if bytes.is_empty() => return Ok(None),
                Ok([]) => break,
                Ok(buffer) => buffer,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(ReadError(error.to_string())),
            };
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
            let length = end.unwrap_or(buffer.len());
            ensure_short(rules, bytes.len() + length, self.number)?;
            bytes.extend(&buffer[..length]);
            self.after_carriage_return = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        let chars = String::from_utf8_lossy(&bytes).chars().filter_map(plain_character).collect();
        let line = Line { number: self.number, bytes: bytes.len() + 1, chars };
        match line.chars.iter().position(|&character| character == '\0') {
            Some(index) => {
                Err(line.place(index).error("a NUL byte, so this is not UTF-8 or UTF-16 text"))
            }
            None => Ok(Some(line)),
        }
    }
}

/// The ASCII character that a typographic, full-width or box-drawing one stands for. Invisible ones vanish.
pub(crate) fn plain_character(character: char) -> Option<char> {
    Some(match character {
        '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}' => {
            return None;
        }
        '\t' => '\t',
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        '│' | '┃' | '║' => '|',
        '─' | '━' => '-',
        '═' => '=',
        '\u{2500}'..='\u{257f}' => '+',
        '【' => '[',
        '】' => ']',
        '、' => ',',
        '“' | '”' => '"',
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}
