//! Counting what a check of a described problem has really covered.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::engines::check::verdict::Coverage;
use crate::model::{Answer, Input};

/// After this many grids that all came back unchanged, it is no longer chance.
const ECHOES: u64 = 200;

#[derive(Default)]
pub(super) struct Counter {
    pub coverage: Coverage,
    pub compared: u64,
    /// How often each answer came, by its hash.
    answers: HashMap<u64, u64>,
    commonest_count: u64,
    /// Whether any answer was something other than the grid itself.
    has_real_answer: bool,
}

impl Counter {
    /// Two functions that only print would always agree, as both seem to answer in place.
    pub fn has_only_echoes(&self) -> bool {
        !self.has_real_answer && self.compared >= ECHOES
    }

    /// Counts an input that the solution has finished. Says whether it had the commonest answer.
    pub fn record(&mut self, input: &Input, expected: &Answer) -> bool {
        let size = (input.grid().rows(), input.grid().cols());
        let grow = |largest: &mut (usize, usize)| {
            if input.area() > largest.0 * largest.1 {
                *largest = size;
            }
        };
        grow(&mut self.coverage.largest_run);
        if matches!(expected, Answer::Unknown) {
            self.coverage.only_run += 1;
            return false;
        }
        grow(&mut self.coverage.largest_compared);
        self.compared += 1;

        let (answer, mut hasher) = (expected.to_json(), DefaultHasher::new());
        self.has_real_answer = self.has_real_answer || answer != input.grid_json();
        answer.hash(&mut hasher);
        let count = self.answers.entry(hasher.finish()).or_default();
        *count += 1;
        let is_commonest = *count > self.commonest_count;
        if is_commonest {
            (self.commonest_count, self.coverage.commonest_answer) = (*count, answer);
        }
        self.coverage.commonest_share = self.commonest_count as f64 / self.compared as f64;
        is_commonest
    }
}
