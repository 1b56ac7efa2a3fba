//! Words and drawings for people. It knows nothing of grids or problems.

pub mod drawing;
mod page;
mod style;

use std::fmt::Display;
use std::ops::Range;

pub(crate) use page::FIELD_INDENT;
pub use page::Page;
pub use style::{Ink, Style};

/// The characters of an input or an answer that fit in a line about something else.
const GLIMPSE: usize = 100;

/// A pattern that is compiled once, where it is first used.
macro_rules! pattern {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("it is valid"));
        &*COMPILED
    }};
}
pub(crate) use pattern;

/// A whole number with its digits grouped in threes.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let sign = usize::from(text.starts_with('-'));
    for at in (sign + 1..=text.len().saturating_sub(3)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// A number and a regular noun that agrees with it.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// Names in a sentence: `a`, `a and b`, or `a, b and c`.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    match &Vec::from_iter(names)[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        one_or_none => one_or_none.concat(),
    }
}

/// Someone else's text, with everything that could steer a terminal spelled out as an escape.
pub fn printable(text: impl Display) -> String {
    let mut safe = String::new();
    for character in text.to_string().replace("\r\n", "\n").chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || character.is_control() && !matches!(character, '\n' | '\t') {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// The start of `text`, if all of it is more than `most` characters.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// `text` at the right of so many columns. A Chinese character takes two.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(textwrap::core::display_width(text))) + text
}

/// The `most` of `count` items that have the one at `focus` in their middle, as far as they can.
pub(crate) fn window(count: usize, focus: usize, most: usize) -> Range<usize> {
    let start = focus.saturating_sub(most / 2).min(count.saturating_sub(most));
    start..count.min(start + most)
}

/// As much of a value as fits in a line about something else.
pub fn glimpse(value: impl Display) -> String {
    clipped(&value.to_string(), GLIMPSE)
}

/// For a line from which the value may be copied, so that part of it would mislead.
pub fn whole_or_absent(value: impl Display) -> Option<String> {
    Some(value.to_string()).filter(|text| text.chars().count() <= GLIMPSE)
}

/// `word` as one argument of a shell command that a report suggests.
pub fn shell_word(word: impl Display) -> String {
    let word = printable(word);
    let harmless = |character: char| character.is_alphanumeric() || "/._-:".contains(character);
    if !word.is_empty() && word.chars().all(harmless) {
        word
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// None if the rest of the text's first line is blank.
pub(crate) fn next_word_on_line(text: &str) -> Option<&str> {
    text.lines().next()?.split_whitespace().next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_group_from_the_right() {
        let groups = [0, 999, 1000, -123, -24310, 1_000_000].map(grouped);
        assert_eq!(groups, ["0", "999", "1,000", "-123", "-24,310", "1,000,000"]);
    }

    #[test]
    fn foreign_text_cannot_steer_a_terminal_or_a_shell() {
        assert_eq!(printable("a\x1b[2J\r\n\u{9b}\u{202e}é"), "a\\u{1b}[2J\n\\u{9b}\\u{202e}é");
        assert_eq!(shell_word("it's $(here)"), r"'it'\''s $(here)'");
    }
}
