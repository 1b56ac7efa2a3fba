//! How text is to look where it is going.

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

#[derive(Clone, Copy)]
pub struct Style {
    pub colour: bool,
    pub width: usize,
    /// Whether a report's prose is wrapped. In a pipe it is not, so that a search finds a phrase.
    pub is_terminal: bool,
    /// Leave nothing out, however long it gets.
    pub full: bool,
}

/// What a piece of text means to the reader. Everything must make sense without it, too.
#[derive(Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub enum Ink {
    Plain,
    Faint,
    Good,
    Mark,
    Alert,
}

/// The rest of a line that is wrapped stands this much further in than its start.
const HANGING_INDENT: usize = 4;

impl Style {
    /// Text that goes into a pipe may end up on a screen of the usual width.
    pub const PLAIN: Self = Self { colour: false, width: 80, is_terminal: false, full: false };

    pub fn paint(self, text: &str, ink: Ink) -> String {
        let code = match ink {
            Ink::Faint if self.colour => "2",
            Ink::Good if self.colour => "32",
            Ink::Mark if self.colour => "1;33",
            Ink::Alert if self.colour => "1;31",
            _ => return text.into(),
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }

    pub fn paint_verdict(self, word: &str) -> String {
        let ink = match word {
            "pass" => Ink::Good,
            "wrong-answer" | "crash" | "timeout" => Ink::Alert,
            _ => Ink::Mark,
        };
        self.paint(word, ink)
    }

    /// How many lines of a screen the text takes.
    pub fn height(self, text: &str) -> usize {
        text.lines().map(|line| display_width(line).div_ceil(self.width).max(1)).sum()
    }

    /// One line, broken between words. A word stays whole, as it may be a grid or a path to copy.
    pub fn wrap(self, line: &str) -> String {
        self.wrap_to_indent(line, line.len() - line.trim_start_matches(' ').len() + HANGING_INDENT)
    }

    pub(super) fn wrap_to_indent(self, line: &str, indent: usize) -> String {
        let indent = " ".repeat(indent);
        let options = Options::new(self.width).subsequent_indent(&indent).break_words(false);
        textwrap::fill(line, options.word_splitter(WordSplitter::NoHyphenation))
    }

    /// Lines of prose, wrapped if this is a terminal.
    pub fn fit(self, text: &str) -> String {
        if !self.is_terminal {
            return text.into();
        }
        text.split('\n').map(|line| self.wrap(line)).collect::<Vec<_>>().join("\n")
    }
}
