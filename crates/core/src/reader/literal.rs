//! Values as any language writes them, in one grammar:
//!
//! ```text
//! paste = ([title] [declaration] value)*
//! value = (number | string | true | false | null | [constructor] open value,* close) conversion*
//! ```
//!
//! Nothing is evaluated. Whatever the grammar leaves over is an error, so `* 3` and `.T` need no code.

use std::fmt::Display;

use regex_lite::Regex;
use serde_json::{Deserializer, Number, Value};

use crate::text::{clipped, pattern};

/// It bounds the recursion, and no input is a tenth as deep.
const DEEPEST: usize = 32;
/// The characters that an error quotes.
const QUOTED: usize = 20;
/// No type or declaration is longer, and a bound keeps a long line from taking quadratic time.
const LONGEST_NAME: usize = 200;

/// A value, and the name before it if there is one.
pub(crate) type Assignment = (Option<String>, Value);

/// All the values of a text that starts on line `first_line`.
pub(crate) fn assignments(text: &str, first_line: usize) -> Result<Vec<Assignment>, String> {
    Ok(Vec::from_iter(with_line_starts(text, first_line)?.into_iter().map(|it| it.0)))
}

/// The same, each with whether it starts a line.
pub(super) fn with_line_starts(
    text: &str,
    first_line: usize,
) -> Result<Vec<(Assignment, bool)>, String> {
    let (mut parser, mut found) = (Parser { text, rest: text, first_line }, Vec::new());
    parser.skip_spacing();
    while !parser.rest.is_empty() {
        while parser.skip_title() {}
        let start = Parser { ..parser };
        let name = parser.declaration();
        let value = parser.value(0)?;
        let written = &start.rest[..start.rest.len() - parser.rest.len()];
        if written.split_once('{').is_some_and(|(declared, _)| !has_sizes(&value, declared)) {
            return Err(start.error("the declared size is not that of the values; remove it"));
        }
        found.push(((name, value), start.starts_a_line()));
        let is_apart = parser.skip_spacing() | parser.take(pattern!("^[,;]")).is_some();
        if !is_apart && !parser.rest.is_empty() {
            return Err(
                parser.error("this is left over after a value; write the value out in full")
            );
        }
        parser.skip_spacing();
    }
    Ok(found)
}

/// Whether a value fills the sizes in `int grid[2][3] =` or `[2][3]int`. C and Go add zeros if it does not.
fn has_sizes(value: &Value, declared: &str) -> bool {
    let of_a_type = pattern!(r"\w +\w+ *(?:\[[\w +]*\])+\s*=?\s*$|(?:\[\w*\])+\w+$");
    let sizes = of_a_type.find(declared).map_or("", |it| it.as_str());
    let mut items = vec![value];
    for size in pattern!(r"\[([\w +]*)\]").captures_iter(sizes) {
        let lists = Vec::from_iter(items.iter().filter_map(|item| item.as_array()));
        if size[1].parse().is_ok_and(|size: usize| lists.iter().any(|list| list.len() != size)) {
            return false;
        }
        items = lists.into_iter().flatten().collect();
    }
    true
}

/// The value at the start of a text, and whatever follows it.
pub(crate) fn first_value(text: &str) -> Result<(Value, &str), String> {
    let mut parser = Parser { text, rest: text, first_line: 1 };
    Ok((parser.value(0)?, parser.rest))
}

/// A number as people and programs write it: with a sign, a suffix, or its digits in groups.
pub(super) fn number(text: &str) -> Result<Number, &'static str> {
    const SUFFIXES: [&str; 10] = ["i32", "i64", "u8", "u32", "u64", "usize", "LL", "L", "u", "U"];
    let bare = SUFFIXES.iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text);
    let bare = bare.trim_start_matches('+').replace(['_', '\''], "");
    bare.parse().map_err(|_| match bare.trim_start_matches('-').as_bytes() {
        [b'0', b'0'..=b'9', ..] => "starts with 0, so it could be octal, or several cells",
        _ => "is not an integer",
    })
}

struct Parser<'a> {
    text: &'a str,
    /// The end of the text, which has not been read yet.
    rest: &'a str,
    first_line: usize,
}

impl<'a> Parser<'a> {
    fn error(&self, why: impl Display) -> String {
        let read = &self.text[..self.text.len() - self.rest.len()];
        let line = self.first_line + read.matches('\n').count();
        match self.rest.lines().next() {
            Some(here) => format!("line {line}, at `{}`: {why}", clipped(here, QUOTED)),
            None => format!("line {line}: {why}"),
        }
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn take(&mut self, pattern: &Regex) -> Option<&'a str> {
        Some(self.advance(pattern.find(self.rest)?.end()))
    }

    /// As much of the rest as a name can take up.
    fn ahead(&self) -> &'a str {
        self.rest.char_indices().nth(LONGEST_NAME).map_or(self.rest, |(end, _)| &self.rest[..end])
    }

    /// Skips spaces, comments, markup and Python's prompts, and says whether there were any.
    fn skip_spacing(&mut self) -> bool {
        let spacing = pattern!(
            r"^(?:\n\.\.\. |\s|```\w*|[`\\]|>>>|---+|(?:#|//).*|/\*(?s:.*?)\*/|</?(?:strong|b|pre|code)>)+"
        );
        !self.rest.starts_with(|next: char| next.is_alphanumeric() || ",[]".contains(next))
            && self.take(spacing).is_some()
    }

    fn starts_a_line(&self) -> bool {
        let read = &self.text[..self.text.len() - self.rest.len()];
        read.trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|it| it == '\n')
    }

    /// Skips a line of prose above a value.
    fn skip_title(&mut self) -> bool {
        let title = pattern!(r#"^(?:[^\[\]{}()="\n]|\([A-Za-z][^()\[\]\n]*\))+\n\s*\S"#);
        let is_title = self.starts_a_line()
            && self.rest.starts_with(char::is_alphabetic)
            && title.is_match(self.rest)
            && !pattern!(r"(?i)^(?:\w+ *: *\S|(?:true|false)\s)").is_match(self.rest);
        is_title && self.take(pattern!("^.*")).is_some() && self.skip_spacing()
    }

    /// The name in `int grid[2][3] =`, `let grid: Vec<Vec<u8>> =`, `var grid [][]int =` or `grid:`.
    fn declaration(&mut self) -> Option<String> {
        let declaration = pattern!(
            r#"^(?:[\w:.]+(?:<[^=(){}\n]*>)?(?:\[[\w,]*\])* [ &*]*)*?(?:self\.)?"?([A-Za-z_][\w\\]*)"?(?:(?:\[[\w +]*\])+|: *[\[&]*[A-Za-z][^=\n]*| \[[\w\[\]]+)? *(?::?=|:[\s\[])"#
        );
        let found = declaration.captures(self.ahead())?;
        self.advance(found[0].trim_end_matches('[').len());
        Some(found[1].replace('\\', ""))
    }

    fn value(&mut self, depth: usize) -> Result<Value, String> {
        self.skip_spacing();
        let value = self.bare_value(depth)?;
        let conversion = pattern!(
            r#"^(?:\.(?:(?i:to_?(?:vec|owned|list|string|(?:char)?array))|into|iter|collect)\(\)|\.map\((?:\|\w+\| *\w+\.to_vec\(\)|Vec::from)\)|,\s*dtype=[\w.<'"]+)+"#
        );
        if self.rest.starts_with('.')
            || self.rest.trim_start_matches([',', ' ', '\n']).starts_with("dtype")
        {
            self.take(conversion);
        }
        Ok(value)
    }

    fn bare_value(&mut self, depth: usize) -> Result<Value, String> {
        // Most pastes are JSON, the largest among them, and only JSON has objects and escapes.
        if depth == 0 && !self.rest.starts_with(char::is_numeric) || self.rest.starts_with('"') {
            let mut json = Deserializer::from_str(self.rest).into_iter();
            // Go's `[2][3]int` starts as JSON does.
            if let Some(Ok(value)) = json.next()
                && !pattern!(r"^[\[\w]").is_match(&self.rest[json.byte_offset()..])
            {
                self.advance(json.byte_offset());
                return Ok(value);
            }
        }
        if self.rest.trim_start_matches(['-', '+']).starts_with(char::is_numeric) {
            let is_part = |next: char| next.is_alphanumeric() || "_.'+-".contains(next);
            let length = self.rest.find(|next| !is_part(next)).unwrap_or(self.rest.len());
            let number =
                number(&self.rest[..length]).map_err(|why| self.error(format!("this {why}")))?;
            self.advance(length);
            return Ok(number.into());
        }
        if let Some(word) = self.take(pattern!(r"^(?:(?i:true|false)|null|None)\b")) {
            return Ok(word.to_lowercase().parse().unwrap_or(Value::Null));
        }
        if let Some(quoted) =
            self.take(pattern!(r#"^b?(?:'(?:\\\W|[^'\\\n])*'|"(?:\\\W|[^"\\\n])*")"#))
        {
            let quoted = quoted.trim_start_matches('b');
            return Ok(pattern!(r"\\(.)").replace_all(&quoted[1..quoted.len() - 1], "$1").into());
        }
        self.list(depth)
    }

    fn list(&mut self, depth: usize) -> Result<Value, String> {
        // Go's types, as in `[][]int{`; any other type; a macro; a call; and a bare bracket.
        let opening = pattern!(
            r"^&?(?:(?:\[\w*\])+\w+\{|(?:[\w:. ]|<[\w:<>, ]*>|\[[\d,]*\])*(?:\(\))?\s*\{|\w+!\[|(?:[\w:. ]|<[\w:<>, ]*>)*\(|\[)"
        );
        let start = Self { ..*self };
        let Some(found) = opening.find(self.ahead()) else {
            return Err(self.error("this is no value; code is not run, and no row may be left out"));
        };
        if depth == DEEPEST {
            return Err(self.error(format!("brackets may be nested at most {DEEPEST} deep")));
        }
        let (constructor, close) = match self.advance(found.end()).split_at(found.end() - 1) {
            (name, "(") => (name.trim(), ')'),
            (name, "{") => (name, '}'),
            (name, _) => (name, ']'),
        };
        let (mut items, mut uses_commas, mut has_comma) = (Vec::new(), None, false);
        let mut is_apart = self.skip_spacing();
        while !self.rest.starts_with(close) {
            if self.rest.is_empty() || self.rest.starts_with([']', '}', ')']) {
                return Err(start.error("the bracket opened here is not closed"));
            }
            // NumPy prints no commas, but then none may be there.
            if !items.is_empty()
                && (!is_apart || *uses_commas.get_or_insert(has_comma) != has_comma)
            {
                return Err(self.error("a comma or a closing bracket should come here"));
            }
            items.push(self.value(depth + 1)?);
            is_apart = self.skip_spacing();
            has_comma = self.rest.starts_with(',');
            self.advance(has_comma.into());
            is_apart |= self.skip_spacing() | has_comma;
        }
        self.advance(1);
        match close {
            ')' => call(constructor, items, has_comma).ok_or_else(|| {
                start.error("this call is not known to leave its values as they are")
            }),
            _ => Ok(items.into()),
        }
    }
}

/// What a call comes to, if it only lists its arguments, or only converts its one argument.
fn call(function: &str, mut arguments: Vec<Value>, ends_with_comma: bool) -> Option<Value> {
    let lists = pattern!(r"(?:^|[.:])(?:of|asList|\w*(?:[lL]ist|[aA]rray)Of|List|Seq|Vector)$");
    let converts = match arguments[..] {
        [Value::Number(_)] => pattern!(r"^(?:(?:np|numpy)\.u?int\d+)?$"),
        _ => pattern!(
            r"(?:^|[ .:])(?:|(?:as)?array|tensor|matrix|list|tuple|from|(?:ArrayList|vector)<.*>)$"
        ),
    };
    let is_tuple = function.is_empty() && ends_with_comma;
    if arguments.len() == 1 && !is_tuple && converts.is_match(function) {
        return arguments.pop();
    }
    (function.is_empty() || lists.is_match(function)).then(|| arguments.into())
}
