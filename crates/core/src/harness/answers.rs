//! What the answers of a run show: how often each came, and whether they varied at all.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::model::{Answer, Input, Spec, hash_of};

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

/// What the inputs that passed have put to the test.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Evidence {
    /// The hashes of some different answers. Two are enough to show that they vary.
    pub answers: BTreeSet<u64>,
    /// The places of the stated symmetries under which the solver has run.
    pub symmetries: BTreeSet<usize>,
}

impl Evidence {
    pub fn note_answer(&mut self, spec: &Spec, answer: &Answer) {
        match answer {
            _ if self.answers.len() > 1 => {}
            // Two `NO`s for two tests are no other answer than one for one.
            Answer::Printed(text) if spec.rules.has_tests => {
                self.answers.extend(text.trim().split('\n').map(|line| hash_of(line.trim())));
            }
            _ => self.answers.extend(answer.hashed()),
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.answers.extend(other.answers.iter().take(2));
        self.symmetries.extend(&other.symmetries);
    }
}
