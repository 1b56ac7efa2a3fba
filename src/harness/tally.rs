//! Counting how much was really compared, and which edge cases it reached.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::oracle::Expected;
use crate::text::{counted, grouped};
use crate::{Case, Problem};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub by_reference: u64,
    pub by_certificate: u64,
    /// Hits, in the order of [`Problem::EDGES`].
    pub edges: Vec<u64>,
}

/// The indexes of the edge cases that a grid shows.
pub(crate) fn edges_shown<P: Problem>(case: &Case<P>, answer: &P::Answer) -> Vec<usize> {
    (0..P::EDGES.len()).filter(|&edge| (P::EDGES[edge].shown_by)(case, answer)).collect()
}

impl Tally {
    pub fn new<P: Problem>() -> Self {
        Self { by_reference: 0, by_certificate: 0, edges: vec![0; P::EDGES.len()] }
    }

    pub fn checked(&self) -> u64 {
        self.by_reference + self.by_certificate
    }

    pub fn record<P: Problem>(&mut self, expected: &Expected<P>, edges: &[usize]) {
        *if expected.certified { &mut self.by_certificate } else { &mut self.by_reference } += 1;
        edges.iter().for_each(|&edge| self.edges[edge] += 1);
    }

    pub fn add(&mut self, other: &Self) {
        self.by_reference += other.by_reference;
        self.by_certificate += other.by_certificate;
        self.edges.iter_mut().zip(&other.edges).for_each(|(hits, more)| *hits += more);
    }

    pub fn table<P: Problem>(&self) -> String {
        let mut table = format!(
            "  {} checked: {} by the reference, {} by a certificate\n",
            counted(self.checked(), "grid"),
            grouped(self.by_reference),
            grouped(self.by_certificate),
        );
        for (edge, &hits) in P::EDGES.iter().zip(&self.edges) {
            let hits = if hits == 0 { "never reached".into() } else { grouped(hits) };
            let _ = writeln!(table, "    {:26}{hits:>14}", edge.name);
        }
        table
    }
}
