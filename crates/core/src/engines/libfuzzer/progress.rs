//! What a fuzz run has come to so far, in words.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;

use crate::corpus::{Stored, nearby};
use crate::harness::{FEWEST_INPUTS, FinalRecord, SaveNote, Setup, Subject, Tally};
use crate::text::{Page, Style, counted, listed, printable};

pub(super) struct Progress {
    /// The names of the solvers under test.
    solvers: String,
    /// If not, it may end before it has searched, and that is no failure.
    pub must_tell: bool,
    /// The new grids of all the run's processes.
    pub total: Tally,
    /// The indexes of the edge cases that a stored grid shows.
    stored_edges: HashSet<usize>,
    records: BTreeMap<String, FinalRecord>,
    /// It saves the holders of all the run's processes.
    setup: Setup,
    saved: usize,
    /// What the finds that could not be written were for.
    not_saved: HashSet<String>,
}

impl Progress {
    pub fn new(setup: &Setup, stored: &[Stored]) -> Self {
        let spec = &setup.spec;
        Self {
            solvers: printable(listed(setup.solvers().iter().map(|solver| solver.name()))),
            must_tell: true,
            total: Tally::new(spec),
            stored_edges: stored
                .iter()
                .flat_map(|case| spec.edges_shown(&case.input, &case.answer))
                .collect(),
            records: BTreeMap::new(),
            setup: setup.clone(),
            saved: 0,
            not_saved: HashSet::new(),
        }
    }

    /// Adds counts, and gives the names of the edge cases that no new grid has shown before.
    pub fn add(&mut self, more: &Tally) -> Vec<&'static str> {
        let first_hit =
            self.edges_where(|edge| self.total.edges[edge] == 0 && more.edges[edge] > 0);
        self.total.add(more);
        first_hit
    }

    /// Gives those that it has saved, or could not.
    pub fn add_records(&mut self, mut records: Vec<FinalRecord>) -> Vec<SaveNote> {
        records.retain(|new| self.records.get(&new.name).is_none_or(|old| new.value > old.value));
        let save_notes =
            records.iter().filter_map(|record| self.setup.save_record(record)).collect();
        self.records.extend(records.into_iter().map(|record| (record.name.clone(), record)));
        save_notes
    }

    fn edges_where(&self, holds: impl Fn(usize) -> bool) -> Vec<&'static str> {
        let edges = &self.setup.spec.own.edges;
        (0..edges.len()).filter(|&edge| holds(edge)).map(|edge| edges[edge].name).collect()
    }

    /// Says whether it is news. Every worker comes upon a gap that cannot be filled.
    pub fn note_save(&mut self, save: &SaveNote) -> bool {
        if !save.is_saved {
            return self.not_saved.insert(save.goal.clone());
        }
        self.saved += 1;
        self.stored_edges.extend(&save.edges);
        true
    }

    /// What is fuzzed against what.
    pub fn opening(&self) -> String {
        let spec = &self.setup.spec;
        let mut line = format!("fuzzing {}: {}", printable(&spec.name), self.solvers);
        if spec.has_reference() {
            line += &format!(" against {}", spec.reference_name());
        } else {
            line += " on its own";
        }
        if let (Subject::Own, count @ 1..) = (&self.setup.subject, spec.own.relations.len()) {
            line += &format!(", and {}", counted(count, "relation"));
        }
        line
    }

    /// A sign of life.
    pub fn pulse(&self, seconds: f64) -> String {
        let inputs = counted(self.total.compared, self.setup.spec.rules.signature.noun());
        format!("{inputs} checked in {seconds:.0} s")
    }

    /// For a run without a failure. The error says why that shows nothing.
    pub fn verdict(&self, seconds: f64, with_hits: bool) -> Result<String> {
        let (spec, name) = (&self.setup.spec, printable(&self.setup.spec.name));
        if !self.must_tell && self.total.compared < FEWEST_INPUTS {
            let inputs = counted(self.total.compared, "new input");
            return Ok(format!("{name}: no verdict, as the run ended after {inputs}\n"));
        }
        self.total.ensure_conclusive(spec)?;

        let mut page = Page::new(Style::PLAIN);
        page.verdict(
            &spec.name,
            "pass",
            &format!("{}, in {seconds:.0} s", self.total.coverage(spec)),
        );
        if spec.has_reference() {
            page.line(&format!("  {} agreed with {}", self.solvers, spec.reference_name()));
        }
        self.total.add_exceptions(spec, &mut page);
        if !spec.own.edges.is_empty() {
            page.line(&format!("  {}", self.edge_cases()));
        }
        if with_hits {
            self.total.add_hits(spec, &self.stored_edges, &mut page);
        }
        self.records.values().for_each(|record| page.line(&format!("  {}", record.line)));
        page.line(&format!("  {}", self.savings()));
        Ok(page.finish())
    }

    fn edge_cases(&self) -> String {
        let unhit = |is_stored| {
            self.edges_where(|edge| {
                self.total.edges[edge] == 0 && self.stored_edges.contains(&edge) == is_stored
            })
        };
        let (only_stored, missing, count) = (unhit(true), unhit(false), self.total.edges.len());
        let mut line =
            format!("{} of {} reached", count - missing.len(), counted(count, "edge case"));
        if !only_stored.is_empty() {
            line += &format!("; {} only by a stored grid", listed(only_stored));
        }
        if !missing.is_empty() {
            line += &format!("; {} never reached", listed(missing));
        }
        line
    }

    fn savings(&self) -> String {
        let Some(folder) = &self.setup.corpus.folder else {
            return "nothing was saved, as this run keeps no corpus".into();
        };
        let folder = printable(nearby(folder).display());
        let saved = format!("{} saved in {folder}", counted(self.saved, "new case"));
        match (self.saved, self.not_saved.len()) {
            (0, 0) => "nothing was new to the corpus, so nothing was saved".into(),
            (_, 0) => saved,
            (_, lost) => format!("{saved}; {lost} could not be written"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::corpus::Corpus;
    use crate::model::{Answer, EdgeCase};
    use crate::testing::{digits, input, sum};

    /// A run on a problem with the edge cases `one`, `two` and `three`, which go by the grid's sum.
    fn progress(stored: &[&str], grids: u64) -> Progress {
        let mut spec = digits();
        for (total, name) in (1..).zip(["one", "two", "three"]) {
            let shown_by = Box::new(move |input: &_, _: &_| sum(input) == total);
            spec.own.edges.push(EdgeCase { name, about: "", shown_by });
        }
        let setup = Setup { corpus: Corpus::at("cases"), ..Setup::new(Arc::new(spec)) };
        let case = |grid: &&str| Stored::new(input(grid), Answer::Unknown, String::new());
        let mut progress = Progress::new(&setup, &Vec::from_iter(stored.iter().map(case)));
        let total = &mut progress.total;
        (total.compared, total.largest_compared, total.largest_run) = (grids, (2, 3), (2, 3));
        progress
    }

    #[test]
    fn a_pass_tells_new_hits_from_stored_ones_and_from_none() {
        let mut progress = progress(&["[[1]]", "[[2]]"], 1_234);
        let mut hit = Tally::new(&progress.setup.spec);
        hit.edges[0] = 1;
        assert_eq!([progress.add(&hit), progress.add(&hit)], [vec!["one"], Vec::new()]);
        assert_eq!(
            progress.verdict(9.9, false).unwrap(),
            "digits: pass: 1,234 grids compared, up to 2×3, in 10 s
  the fast solver agreed with the reference
  2 of 3 edge cases reached; two only by a stored grid; three never reached
  nothing was new to the corpus, so nothing was saved
"
        );
    }

    #[test]
    fn only_a_find_that_was_written_counts_as_saved_and_as_stored() {
        let mut progress = progress(&[], 10);
        for (is_saved, edges) in [(true, vec![0, 2]), (false, vec![1]), (false, vec![1])] {
            progress.note_save(&SaveNote {
                goal: "a".into(),
                note: String::new(),
                is_saved,
                edges,
            });
        }
        let verdict = progress.verdict(1.0, false).unwrap();
        assert!(verdict.contains("one and three only by a stored grid; two never"), "{verdict}");
        assert!(verdict.ends_with("1 new case saved in cases; 1 could not be written\n"));
    }

    #[test]
    fn a_few_grids_are_no_pass() {
        let error = progress(&[], 9).verdict(1.0, false).unwrap_err().to_string();
        assert!(error.starts_with("digits: inconclusive: 9 grids compared"), "{error}");
        let verdict =
            Progress { must_tell: false, ..progress(&[], 9) }.verdict(1.0, false).unwrap();
        assert_eq!(verdict, "digits: no verdict, as the run ended after 9 new inputs\n");
    }
}
