//! What a run in this process comes to.

use std::fmt::{self, Display};
use std::io::{self, Write};

use crate::corpus::CorpusError;
use crate::harness::{Failure, FinalRecord, Find};

/// How a [`Campaign`](crate::Campaign) or a [`Comparison`](crate::Comparison) went. It prints as a
/// summary, with the edge cases reached and any failure.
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
    pub summary: String,
    #[doc(hidden)]
    pub finds: Vec<Find>,
    pub(crate) records: Vec<FinalRecord>,
    pub(crate) passed_over: Vec<CorpusError>,
    /// What a pass does not cover, and what to know of how a description was read.
    pub(crate) warnings: Vec<String>,
}

impl Report {
    /// Fails a test if there was a failure.
    ///
    /// # Panics
    /// With the shrunk grid, a drawing and the seed.
    #[track_caller]
    pub fn assert_passed(&self) {
        if self.failure.is_some() {
            panic!(
                "{}  seed      {seed} (GRIDFUZZ_SEED={seed} sets it again)\n",
                self.failures(),
                seed = self.seed
            );
        }
        // `eprintln!` would be swallowed by a test that passes.
        for line in
            self.records.iter().map(|it| &it.line).chain(self.finds.iter().map(|it| &it.note))
        {
            let _ = writeln!(io::stderr(), "gridfuzz: {line}");
        }
        for warning in &self.warnings {
            let _ = writeln!(io::stderr(), "gridfuzz: warning: {warning}");
        }
    }

    fn failures(&self) -> String {
        let (count, mut text) = (1 + self.further_failures.len(), String::new());
        for (number, failure) in (1..).zip(self.failure.iter().chain(&self.further_failures)) {
            if count > 1 {
                text += &format!("\n--- failure {number} of {count} ---\n");
            }
            text += &failure.to_string();
        }
        text
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)?;
        self.passed_over.iter().try_for_each(|case| writeln!(f, "passed over {case}"))?;
        self.finds
            .iter()
            .map(|find| &find.note)
            .chain(&self.warnings)
            .try_for_each(|note| writeln!(f, "{note}"))?;
        if self.failure.is_some() { write!(f, "\n{}", self.failures()) } else { Ok(()) }
    }
}
