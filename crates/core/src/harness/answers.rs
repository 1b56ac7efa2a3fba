//! How often each answer came in a search.

use std::collections::HashMap;

use serde_json::Value;

use crate::model::{Answer, Input};

/// After this many grids that all came back unchanged, it is no longer chance.
const MANY_ECHOES: u64 = 200;
/// An answer that first comes after this many others will not be the commonest.
const MOST_DISTINCT: usize = 100_000;

#[derive(Clone, Default)]
pub struct Answers {
    by_hash: HashMap<u64, u64>,
    total: u64,
    pub commonest: Value,
    commonest_count: u64,
    /// Whether any came from Rust, or was something other than the grid itself.
    has_real_one: bool,
}

impl Answers {
    pub fn record(&mut self, input: &Input, answer: &Answer) {
        let Some(hash) = answer.hashed() else { return };
        self.has_real_one = self.has_real_one
            || matches!(answer, Answer::Typed(_))
            || answer.to_json() != input.main_json();
        self.total += 1;
        if self.by_hash.len() == MOST_DISTINCT && !self.by_hash.contains_key(&hash) {
            return;
        }
        let count = self.by_hash.entry(hash).or_default();
        *count += 1;
        if *count > self.commonest_count {
            (self.commonest_count, self.commonest) = (*count, answer.to_json());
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
