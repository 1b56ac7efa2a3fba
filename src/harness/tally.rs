//! Counting how much was really compared, and which edge cases it reached.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::reference::Expected;
use crate::model::{Input, Rules};
use crate::text::{counted, grouped};

/// A run has shown nothing if it has checked fewer inputs than the first, and passed over the second.
pub(crate) const FEWEST_INPUTS: u64 = 10;
const MOST_PASSED_OVER: u64 = 100;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    by_reference: u64,
    by_certificate: u64,
    /// Inputs that the reference ruled out, or had no answer for.
    pub passed_over: u64,
    /// The most cells of a grid that was checked.
    largest: usize,
    /// Hits, in the order of the problem's edge cases.
    pub edges: Vec<u64>,
}

impl Tally {
    pub fn new(rules: &dyn Rules) -> Self {
        Self { edges: vec![0; rules.info().edges.len()], ..Self::default() }
    }

    pub fn checked(&self) -> u64 {
        self.by_reference + self.by_certificate
    }

    pub fn record(&mut self, input: &Input, expected: &Expected, edges: &[usize]) {
        self.largest = self.largest.max(input.area());
        if expected.certified {
            self.by_certificate += 1;
        } else {
            self.by_reference += 1;
        }
        for &edge in edges {
            self.edges[edge] += 1;
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.by_reference += other.by_reference;
        self.by_certificate += other.by_certificate;
        self.passed_over += other.passed_over;
        self.largest = self.largest.max(other.largest);
        for (hits, more) in self.edges.iter_mut().zip(&other.edges) {
            *hits += more;
        }
    }

    /// Whether enough inputs were tried to know if the run is worth anything.
    pub fn has_enough_to_tell(&self) -> bool {
        self.checked() >= FEWEST_INPUTS || self.passed_over >= MOST_PASSED_OVER
    }

    /// What a pass does not cover, if it stayed far below the largest size.
    pub fn shortfall(&self, rules: &dyn Rules) -> Option<String> {
        let info = rules.info();
        (self.largest < info.largest_area / 2).then(|| {
            format!(
                "{} was compared on grids of up to {} only, where the rules allow {}",
                info.name,
                counted(self.largest, "cell"),
                grouped(info.largest_area),
            )
        })
    }

    /// Why the run shows nothing, if so.
    pub fn why_worthless(&self) -> Option<String> {
        (self.checked() < FEWEST_INPUTS && self.passed_over >= MOST_PASSED_OVER).then(|| {
            format!(
                "only {} of {} could be checked: `is_valid` or a bound on the answer rules out the \
                 rest, or the reference is too slow for them",
                self.checked(),
                counted(self.checked() + self.passed_over, "input"),
            )
        })
    }

    pub fn table(&self, rules: &dyn Rules) -> String {
        if rules.info().is_described() {
            return format!(
                "  {} checked, and {} passed over as invalid or too hard for the reference\n  \
                 the largest had {} of the {} that the rules allow\n",
                counted(self.checked(), "input"),
                grouped(self.passed_over),
                grouped(self.largest),
                counted(rules.info().largest_area, "cell"),
            );
        }
        let mut table = format!(
            "  {} checked: {} by the reference, {} by a cheaper proof\n",
            counted(self.checked(), "grid"),
            grouped(self.by_reference),
            grouped(self.by_certificate),
        );
        for (edge, &hits) in rules.info().edges.iter().zip(&self.edges) {
            let hits = if hits == 0 { "never reached".into() } else { grouped(hits) };
            let _ = writeln!(table, "    {:26}{hits:>14}", edge.name);
        }
        table
    }
}
