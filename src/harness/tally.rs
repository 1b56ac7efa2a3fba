//! Counting how much was really compared, and which edge cases it reached.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::reference::Expected;
use crate::model::Rules;
use crate::text::{counted, grouped};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tally {
    by_reference: u64,
    by_certificate: u64,
    /// Hits, in the order of the problem's edge cases.
    pub edges: Vec<u64>,
}

impl Tally {
    pub fn new(rules: &dyn Rules) -> Self {
        Self { by_reference: 0, by_certificate: 0, edges: vec![0; rules.info().edges.len()] }
    }

    pub fn checked(&self) -> u64 {
        self.by_reference + self.by_certificate
    }

    pub fn record(&mut self, expected: &Expected, edges: &[usize]) {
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
        for (hits, more) in self.edges.iter_mut().zip(&other.edges) {
            *hits += more;
        }
    }

    pub fn table(&self, rules: &dyn Rules) -> String {
        let mut table = format!(
            "  {} checked: {} by the reference, {} by a certificate\n",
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
