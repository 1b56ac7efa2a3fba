//! How often each answer came in a search.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;

use crate::model::{Answer, Input};

/// After this many grids that all came back unchanged, it is no longer chance.
const MANY_ECHOES: u64 = 200;

#[derive(Clone, Default)]
pub(crate) struct Answers {
    by_hash: HashMap<u64, u64>,
    pub total: u64,
    pub commonest: Value,
    commonest_count: u64,
    /// Whether any came from Rust, or was something other than the grid itself.
    has_real_one: bool,
}

impl Answers {
    /// Counts an answer, and says whether it is now the commonest.
    pub fn record(&mut self, input: &Input, answer: &Answer) -> bool {
        let (json, mut hasher) = (answer.to_json(), DefaultHasher::new());
        self.has_real_one =
            self.has_real_one || matches!(answer, Answer::Typed(_)) || json != input.grid_json();
        json.hash(&mut hasher);
        let count = self.by_hash.entry(hasher.finish()).or_default();
        *count += 1;
        self.total += 1;
        let is_commonest = *count > self.commonest_count;
        if is_commonest {
            (self.commonest_count, self.commonest) = (*count, json);
        }
        is_commonest
    }

    /// Adds those of another thread.
    pub fn add(&mut self, other: &Self) {
        self.total += other.total;
        self.has_real_one |= other.has_real_one;
        if self.commonest == other.commonest {
            self.commonest_count += other.commonest_count;
        } else if other.commonest_count > self.commonest_count {
            (self.commonest_count, self.commonest) =
                (other.commonest_count, other.commonest.clone());
        }
    }

    /// Two functions that only print would always agree, as both seem to answer in place.
    pub fn are_all_echoes(&self) -> bool {
        !self.has_real_one && self.total >= MANY_ECHOES
    }

    pub fn commonest_share(&self) -> f64 {
        self.commonest_count as f64 / self.total.max(1) as f64
    }
}
