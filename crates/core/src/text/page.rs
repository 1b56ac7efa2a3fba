//! A report of labelled lines.

use super::{Style, printable};

/// The column at which a field's text starts, unless its label is long.
pub(crate) const FIELD_INDENT: usize = 12;

pub struct Page {
    text: String,
    pub style: Style,
}

impl Page {
    pub fn new(style: Style) -> Self {
        Self { text: String::new(), style }
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// Adds a line that is safe to print, and may have colour.
    pub fn line(&mut self, line: &str) {
        self.text += &(self.style.fit(line) + "\n");
    }

    /// Adds the line that says how a run has ended.
    pub fn verdict(&mut self, subject: &str, word: &str, gist: &str) {
        let line = format!(
            "{}: {}: {}",
            printable(subject),
            self.style.paint_verdict(word),
            printable(gist)
        );
        self.line(line.trim_end_matches(": "));
    }

    /// Adds lines that are laid out already.
    pub fn block(&mut self, lines: &str) {
        self.text += lines;
    }

    /// Adds labelled prose, or nothing if there is no text.
    pub fn field(&mut self, label: &str, text: &str) {
        for mut line in labelled(label, text) {
            if self.style.is_terminal {
                line = self.style.wrap_to_indent(&line, FIELD_INDENT);
            }
            self.text += &(line + "\n");
        }
    }

    /// The same for what must not be wrapped: an input, an answer, a path or a command.
    pub fn verbatim(&mut self, label: &str, text: &str) {
        for line in labelled(label, text) {
            self.text += &(line + "\n");
        }
    }
}

fn labelled(mut label: &str, text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for line in printable(text).lines() {
        lines.push(format!("  {:1$} {line}", std::mem::take(&mut label), FIELD_INDENT - 3));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_terminal_prose_breaks_between_words_and_what_is_copied_does_not() {
        let mut page = Page::new(Style { width: 24, is_terminal: true, ..Style::PLAIN });
        page.field("note", "a well-known slip again");
        page.verbatim("replay", "gridfuzz run forest");
        assert_eq!(
            page.finish(),
            "  note      a well-known\n            slip again\n  replay    gridfuzz run forest\n"
        );
    }
}
