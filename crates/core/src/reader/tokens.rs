//! The words, numbers and brackets of a line of source code or prose.

use super::labels::{self, Label};
use crate::text::clipped;

pub(super) enum Token {
    Open(char),
    Close(char),
    Comma,
    /// Anything that starts like a number.
    Number(String),
    /// A name, a type or a constructor: `vec!`, `List.of`, `vector<int>`.
    Word(String),
    /// A name with empty parentheses: `main()`, `.to_vec()`.
    Call(String),
    Label(Label),
    Other(char),
}

/// The value of an integer as people and programs write it. One beyond 64 bits becomes the
/// largest that fits, which is still too large for a cell.
pub(super) fn integer(text: &str) -> Result<i64, String> {
    const SUFFIXES: [&str; 11] =
        ["i32", "i64", "u32", "u64", "usize", "LL", "L", "u", "U", ".0", ".00"];
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let digits =
        SUFFIXES.iter().find_map(|suffix| unsigned.strip_suffix(suffix)).unwrap_or(unsigned);
    let is_number = digits.starts_with(|first: char| first.is_ascii_digit())
        && digits.chars().all(|digit| digit.is_ascii_digit() || "_'".contains(digit));
    if !is_number {
        return Err(format!("`{}` is not an integer", clipped(text, 30)));
    }
    let digits = digits.chars().filter_map(|digit| digit.to_digit(10));
    if unsigned.starts_with('0') && digits.clone().count() > 1 {
        let text = clipped(text, 30);
        return Err(format!(
            "`{text}` starts with 0, so it could be octal, several cells or part of a number"
        ));
    }
    let size =
        digits.fold(0i64, |size, digit| size.saturating_mul(10).saturating_add(digit.into()));
    Ok(if text.starts_with('-') { -size } else { size })
}

/// Each token with its index. `in_comment` carries a `/* comment */` from line to line.
pub(super) fn next(
    chars: &[char],
    at: &mut usize,
    in_comment: &mut bool,
    in_grid: bool,
) -> Option<(usize, Token)> {
    loop {
        let (start, rest) = (*at, &chars[*at..]);
        let run =
            |part: fn(char) -> bool| 1 + rest[1..].iter().take_while(|&&next| part(next)).count();
        let text = |length: usize| rest[..length].iter().collect();
        let (length, token) = match rest {
            [] => return None,
            ['*', '/', ..] | ['/', '*', ..] => {
                *in_comment = rest[0] == '/';
                (2, None)
            }
            _ if *in_comment => (1, None),
            ['/', '/', ..] | ['#', ..] if in_grid => (rest.len(), None),
            [' ' | '\t' | '\\' | '"' | '\'' | '`' | '&', ..] => (1, None),
            ['[', ..] if go_type_length(rest) > 0 => (go_type_length(rest), None),
            [open @ ('[' | '{' | '('), ..] => (1, Some(Token::Open(*open))),
            [close @ (']' | '}' | ')'), ..] => (1, Some(Token::Close(*close))),
            [',', ..] => (1, Some(Token::Comma)),
            ['0'..='9', ..] | ['-' | '+' | '.', '0'..='9', ..] => {
                let length = run(|next| next.is_alphanumeric() || "_.'+-*/^".contains(next));
                let length = (1..length)
                    .find(|&end| matches!(rest[end..], ['/', '/' | '*', ..]))
                    .unwrap_or(length);
                let number: String = text(length);
                (length, Some(Token::Number(number.trim_end_matches('\'').into())))
            }
            [first, ..] if first.is_alphabetic() || "_.".contains(*first) => {
                match labels::at_start(rest) {
                    Some((label, length)) if !in_grid => (length, Some(Token::Label(label))),
                    _ => {
                        let (length, token) = word(rest);
                        (length, Some(token))
                    }
                }
            }
            [other, ..] => (1, Some(Token::Other(*other))),
        };
        *at += length;
        if let Some(token) = token {
            return Some((start, token));
        }
    }
}

/// The token that starts with a word, and its length.
fn word(chars: &[char]) -> (usize, Token) {
    let length = word_length(chars);
    let (name, rest): (String, _) = (chars[..length].iter().collect(), &chars[length..]);
    let inside = rest.iter().skip(1).take_while(|it| it.is_ascii_digit() || **it == '-').count();
    if rest.first() != Some(&'(') || rest.get(inside + 1) != Some(&')') {
        (length, Token::Word(name))
    } else if inside == 0 {
        (length + 2, Token::Call(name))
    } else if is_numpy_integer(&name) {
        (length + inside + 2, Token::Number(rest[1..=inside].iter().collect()))
    } else {
        (length, Token::Word(name))
    }
}

/// NumPy 2 prints a scalar as `np.int64(1)`.
fn is_numpy_integer(name: &str) -> bool {
    const TYPES: [&str; 9] =
        ["int8", "int16", "int32", "int64", "int_", "intc", "intp", "long", "longlong"];
    let name = name.strip_prefix("np.").or(name.strip_prefix("numpy."));
    name.is_some_and(|name| TYPES.contains(&name.strip_prefix('u').unwrap_or(name)))
}

/// A path with any generics, dimensions and indexes: `std::vector<int>`, `int[3][]`, `vec!`.
fn word_length(chars: &[char]) -> usize {
    let mut length = 1;
    loop {
        let rest = &chars[length..];
        length += match rest {
            [next, ..] if next.is_alphanumeric() || "_.".contains(*next) => 1,
            [':', ':', ..] => 2,
            ['!', ..] => return length + 1,
            ['<', next, ..] if *next != '/' && generics_length(rest) > 0 => generics_length(rest),
            ['[', ..] if dimension_length(rest) > 0 => dimension_length(rest),
            _ => return length,
        };
    }
}

/// Types are short, and a bound keeps the search from taking quadratic time.
const LONGEST_TYPE: usize = 100;

fn generics_length(chars: &[char]) -> usize {
    let mut depth = 0;
    let closes = |&next: &char| {
        depth += i32::from(next == '<') - i32::from(next == '>');
        depth == 0
    };
    chars
        .iter()
        .take(LONGEST_TYPE)
        .take_while(|next| !"{(=".contains(**next))
        .position(closes)
        .map_or(0, |end| end + 1)
}

/// `[]`, `[3]`, `[n - 1]`, `[...]` or C#'s `[,]`.
fn dimension_length(chars: &[char]) -> usize {
    let inside =
        chars.iter().skip(1).take(LONGEST_TYPE).take_while(|next| !"[],".contains(**next)).count();
    match chars {
        ['[', ',', ']', ..] => 3,
        ['[', ..] if chars.get(inside + 1) == Some(&']') => inside + 2,
        _ => 0,
    }
}

/// The dimensions that Go writes before a type, as in `[3][]int`.
fn go_type_length(chars: &[char]) -> usize {
    let first = dimension_length(chars);
    let length = first + dimension_length(&chars[first..]);
    if chars[length..].starts_with(&['i', 'n', 't']) { length } else { 0 }
}
