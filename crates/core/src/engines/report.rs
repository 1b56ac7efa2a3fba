//! What a run in this process comes to.

use std::fmt::{self, Display};
use std::io::{self, Write};

use crate::harness::{Failure, SaveNote};
use crate::text::{Page, Style, counted, printable};

/// How a [`Campaign`](crate::Campaign) or a [`Comparison`](crate::Comparison) went. It prints as the line of a pass, or
/// as each failure. With `{:#}`, it leaves nothing out, and says how often each edge case was reached.
#[derive(Debug)]
#[non_exhaustive]
#[must_use = "a failure is only in the report; `assert_passed` panics on one"]
pub struct Report {
    /// The seed that gives the same grids again.
    pub seed: u64,
    /// How many grids were checked.
    pub checked: u64,
    /// The first failure, shrunk.
    pub failure: Option<Failure>,
    /// With `keep_going`, the other distinct failures.
    pub further_failures: Vec<Failure>,
    /// How many generated grids it takes to come as far again.
    #[doc(hidden)]
    pub generated: u64,
    #[doc(hidden)]
    pub save_notes: Vec<SaveNote>,
    pub(crate) problem: String,
    pub(crate) coverage: String,
    /// The lines that only a full report has.
    pub(crate) details: String,
    /// The records of the user's own numbers, and warnings. Even a test that passes prints these.
    pub(crate) notes: Vec<String>,
}

impl Report {
    /// Fails a test if there was a failure.
    ///
    /// # Panics
    /// With the shrunk input, both answers, and the command that runs the test again.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.failure.is_none(), "{}", self.failures(Style::PLAIN));
        // `eprintln!` would be swallowed by a test that passes.
        for line in self.notes.iter().chain(self.save_notes.iter().map(|it| &it.note)) {
            let _ = writeln!(io::stderr(), "gridfuzz: {line}");
        }
    }

    #[doc(hidden)]
    pub fn render(&self, style: Style) -> String {
        let mut page = Page::new(style);
        match self.failure {
            Some(_) => page.block(&self.failures(style)),
            None => page.verdict(&self.problem, "pass", &self.coverage),
        }
        for note in &self.notes {
            page.line(&format!("  {}", printable(note)));
        }
        let saved = Vec::from_iter(self.save_notes.iter().filter(|save| save.is_saved));
        if style.full {
            page.block(&self.details);
            saved.iter().for_each(|save| page.line(&format!("  {}", save.note)));
        } else if !saved.is_empty() {
            page.line(&format!("  saved {} that the corpus lacked", counted(saved.len(), "case")));
        }
        page.finish()
    }

    fn failures(&self, style: Style) -> String {
        let (count, mut text) = (1 + self.further_failures.len(), String::new());
        for (number, failure) in (1..).zip(self.failure.iter().chain(&self.further_failures)) {
            if count > 1 {
                text += &format!("\n--- failure {number} of {count} ---\n");
            }
            text += &failure.render(style);
        }
        text
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Style { full: f.alternate(), ..Style::PLAIN }))?;
        let mut not_saved = self.save_notes.iter().filter(|save| !save.is_saved);
        not_saved.try_for_each(|save| writeln!(f, "  {}", save.note))
    }
}
