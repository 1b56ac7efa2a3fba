//! Filling the gaps of a corpus from the inputs that a run comes across.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::goal::Goal;
use super::reference::Reference;
use super::shrink::{Budget, shrink};
use crate::corpus::{Corpus, CorpusError, Stored};
use crate::model::{Answer, Input, Spec, lock};

/// At first an input is passed over unless the budget pays for this many tries of its cost, since a
/// cheaper one may come.
const FEWEST_TRIES: u64 = 4;
/// With each so many inputs, the cost allowed grows by as much again, for goals that no cheap
/// input meets.
const INPUTS_PER_GROWTH: u64 = 500;

/// What has become of a passing case that the corpus lacked.
#[derive(Debug, Serialize, Deserialize)]
pub struct SaveNote {
    /// The edge case or the mistake that it is kept for.
    pub goal: String,
    /// Where it was saved and what for, or why it could not be.
    pub note: String,
    pub is_saved: bool,
    /// The indexes of the edge cases that it shows.
    pub edges: Vec<usize>,
}

pub struct Seeder {
    spec: Arc<Spec>,
    corpus: Corpus,
    budget: Budget,
    lacking: Mutex<Vec<Goal>>,
    /// Spares every input the lock once nothing is lacking.
    complete: AtomicBool,
    offered: AtomicU64,
    save_notes: Mutex<Vec<SaveNote>>,
}

impl Seeder {
    /// It saves what covers a goal that none of the stored `cases` does.
    pub(super) fn new(spec: &Arc<Spec>, corpus: &Corpus, budget: Budget, cases: &[Stored]) -> Self {
        let mut lacking = if corpus.folder.is_some() { Goal::all(spec) } else { Vec::new() };
        // A costly case is taken at its word, or every worker of a fuzzer would start seconds late.
        let is_costly = |case: &&Stored| spec.cost(&case.input) > budget.cost / FEWEST_TRIES;
        for case in cases.iter().filter(is_costly) {
            lacking.retain(|goal| !goal.is_claimed_by(spec, case));
        }
        lacking.retain(|goal| !goal.covered_by(spec, cases));
        Self {
            spec: Arc::clone(spec),
            corpus: corpus.clone(),
            budget,
            complete: AtomicBool::new(lacking.is_empty()),
            lacking: Mutex::new(lacking),
            offered: AtomicU64::new(0),
            save_notes: Mutex::default(),
        }
    }

    pub(super) fn take_save_notes(&self) -> Vec<SaveNote> {
        std::mem::take(&mut lock(&self.save_notes))
    }

    /// Shrinks and saves an input for whatever it covers that is lacking.
    pub fn offer(
        &self,
        reference: &mut Reference,
        input: &Input,
        answer: &Answer,
        edges: &[usize],
    ) -> Result<()> {
        let spec = &self.spec;
        if self.complete.load(Relaxed) {
            return Ok(());
        }
        let growth = 1 + self.offered.fetch_add(1, Relaxed) / INPUTS_PER_GROWTH;
        if spec.cost(input) / growth > self.budget.cost / FEWEST_TRIES {
            return Ok(());
        }
        let mut claimed = self.claim(input, answer, |goal| match goal {
            Goal::Edge(edge) => edges.contains(&edge),
            Goal::Mistake(_) => goal.met_by(spec, input, answer),
        });
        let mut cases = Vec::new();
        while let Some((goal, start, mut answer)) = claimed.pop() {
            let smallest =
                shrink(spec, start.clone(), self.budget, &Clock::real(), &mut |input| {
                    let Some(kept) = Goal::kept_by(&[goal], spec, reference, &start, input)? else {
                        return Ok(false);
                    };
                    answer = kept;
                    Ok(true)
                })?
                .smallest;
            // It may cover more by chance. That too gets its own smallest input and its name.
            let is_met = |goal: Goal| goal.met_by(spec, &smallest, &answer);
            claimed.extend(self.claim(&smallest, &answer, is_met));
            cases.push((goal, goal.new_case(spec, &smallest, &answer)));
        }
        // Where two goals end on one input, an edge case makes the better name.
        cases.sort_by_cached_key(
            |(goal, _)| if let Goal::Edge(edge) = goal { *edge as i64 } else { i64::MAX },
        );
        if let Err(error) = self.save(&cases) {
            for (goal, case) in &cases {
                self.note(&format!("warning: not saved ({error}):"), false, *goal, case);
            }
        }
        Ok(())
    }

    /// Takes the lacking goals that are met, so that no other thread works on them.
    fn claim(
        &self,
        input: &Input,
        answer: &Answer,
        is_met: impl Fn(Goal) -> bool,
    ) -> Vec<(Goal, Input, Answer)> {
        let mut lacking = lock(&self.lacking);
        let met = lacking.extract_if(.., |goal| is_met(*goal));
        let claimed = met.map(|goal| (goal, input.clone(), answer.clone())).collect();
        self.complete.store(lacking.is_empty(), Relaxed);
        claimed
    }

    fn save(&self, cases: &[(Goal, Stored)]) -> Result<(), CorpusError> {
        let spec = &self.spec;
        if cases.is_empty() {
            return Ok(());
        }
        let Some(mut writer) = self.corpus.open(spec)? else { return Ok(()) };
        // Another process may have been quicker.
        let still_lacking: Vec<_> =
            cases.iter().filter(|(goal, _)| !goal.covered_by(spec, &writer.cases)).collect();
        for (goal, case) in still_lacking {
            if let (path, true) = writer.add_unless_held(goal.name(spec), case.clone())? {
                self.note(&format!("saved {path} for"), true, *goal, case);
            }
        }
        Ok(())
    }

    fn note(&self, what_happened: &str, is_saved: bool, goal: Goal, case: &Stored) {
        let (goal, input) = (goal.label(&self.spec), case.input.in_short());
        let note = format!("{what_happened} {goal}: {input}");
        let edges = self.spec.edges_shown(&case.input, &case.answer);
        lock(&self.save_notes).push(SaveNote { goal, note, is_saved, edges });
    }
}
